package browser_test

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
)

// The first frame paints the canvas red, and each later one paints a background over it.
func TestOnlyHiddenFramesAreSkipped(t *testing.T) {
	pool := browsertest.Start(t)
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	const gradient = `const g = pen.createLinearGradient(0, 0, 300, 0); pen.fillStyle = g; `
	for name, c := range map[string]struct {
		background string
		want       color.RGBA
	}{
		"opaque":                 {`pen.fillStyle = "blue"`, blue},
		"an opaque gradient":     {gradient + `g.addColorStop(0, "#00f"); g.addColorStop(1, "rgb(0, 0, 255)")`, blue},
		"a clear colour":         {`pen.fillStyle = "rgba(0, 0, 255, 0)"`, red},
		"a partly clear one":     {gradient + `g.addColorStop(0.5, "#00f0"); g.addColorStop(1, "#00f")`, red},
		"a gradient of nothing":  {gradient, red},
		"a gradient of no width": {`const g = pen.createLinearGradient(5, 5, 5, 5); g.addColorStop(0, "#00f"); pen.fillStyle = g`, red},
		"no alpha":               {`pen.fillStyle = "blue"; pen.globalAlpha = 0`, red},
		"a filter":               {`pen.fillStyle = "blue"; pen.filter = "opacity(0)"`, red},
		"from behind":            {`pen.fillStyle = "blue"; pen.globalCompositeOperation = "destination-over"`, red},
		"a clip":                 {`pen.fillStyle = "blue"; pen.beginPath(); pen.rect(100, 0, 200, 150); pen.clip()`, red},
	} {
		t.Run(name, func(t *testing.T) {
			shot := renderPage(t, pool, browser.Page{HTML: `<body style="margin:0"><canvas id=c></canvas><script>
				const pen = c.getContext("2d"); let frames = 0;
				requestAnimationFrame(function frame() {
					if (frames) { ` + c.background + ` } else pen.fillStyle = "red";
					pen.fillRect(0, 0, 300, 150);
					if (++frames < 40) requestAnimationFrame(frame);
				})</script>`})
			picture, err := png.Decode(bytes.NewReader(shot.Screenshot))
			if err != nil {
				t.Fatal(err)
			}
			if got := color.RGBAModel.Convert(picture.At(10, 10)); got != c.want {
				t.Errorf("the canvas is %v, want %v", got, c.want)
			}
		})
	}
}

func TestPromisesAndMessagesEndBetweenSkippedFrames(t *testing.T) {
	shot := renderPage(t, browsertest.Start(t, browsertest.Quick), browser.Page{HTML: `<canvas id=c></canvas><p id=p></p><script>
		let frames = 0, done = 0, early = 0;
		const { port1, port2 } = new MessageChannel();
		port1.onmessage = () => done++;
		requestAnimationFrame(async function frame() {
			c.getContext("2d").clearRect(0, 0, 300, 150);
			if (done !== frames++) early++;
			p.textContent = frames + " frames, " + early + " early";
			if (frames < 50) requestAnimationFrame(frame);
			for (let i = 0; i < 100; i++) await 0;
			if (frames % 20) done++; else port2.postMessage(0);
		})</script>`})
	if got := renderedText(t, shot); got != "50 frames, 0 early" {
		t.Error(got)
	}
}

func TestAPageSeesAWindowOfTheViewportsSize(t *testing.T) {
	shot := renderPage(t, browsertest.Start(t, browsertest.Quick), browser.Page{HTML: `<p id=p style="margin:700px 0 0 300px;width:50px">-</p><script>
		new IntersectionObserver(([seen]) => p.textContent = [innerWidth, innerHeight, outerWidth, outerHeight, seen.isIntersecting]).observe(p)</script>`})
	if got := renderedText(t, shot); got != "390,844,390,844,true" {
		t.Error(got)
	}
}
