package browser_test

import (
	"bytes"
	"image/png"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
)

func TestTheScreenshotShowsTheLastFrameOfAnAnimation(t *testing.T) {
	pool := browsertest.Start(t)
	for name, script := range map[string]string{
		"WebGL without end": `const gl = c.getContext("webgl");
			(function frame(now) { gl.clearColor(now < 2000, now >= 2000, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); requestAnimationFrame(frame) })(0)`,
		"WebGL that ends": `const gl = c.getContext("webgl2"), colour = new Float32Array([1, 0, 0, 1]);
			(function frame(now) { colour.set([now < 1000, now >= 1000]); gl.clearBufferfv(gl.COLOR, 0, colour); colour.fill(0, 0, 3); if (now < 1000) requestAnimationFrame(frame) })(0)`,
		"a canvas that an observer clears": `const pen = c.getContext("2d"); pen.fillStyle = "#0f0"; pen.fillRect(0, 0, 300, 150); document.body.insertAdjacentHTML("afterbegin", "<noscript><p style='height: 99px'>Off</noscript>");
			new ResizeObserver(([{contentRect}]) => contentRect.width < 200 && c.remove()).observe(document.body); matchMedia("(max-width: 200px)").onchange = () => c.remove()`,
		"a canvas that a resize clears": `const pen = c.getContext("2d"); onresize = () => c.width = 300;
			(function frame() { pen.fillStyle = "#0f0"; pen.fillRect(0, 0, 300, 150); requestAnimationFrame(frame) })()`,
	} {
		t.Run(name, func(t *testing.T) {
			shot := renderPage(t, pool, browser.Page{HTML: `<body style="height:3000px"><canvas id=c></canvas><script>` + script + `</script>`})
			picture, err := png.Decode(bytes.NewReader(shot.Screenshot))
			if err != nil {
				t.Fatal(err)
			}
			if r, g, b, _ := picture.At(50, 50).RGBA(); r != 0 || g != 0xffff || b != 0 {
				t.Errorf("the canvas is %v, want green; console %v", picture.At(50, 50), shot.Console)
			}
		})
	}
}

// The shader keeps the process that draws for all pages busy for minutes.
func TestSlowAPageThatStallsTheBrowserCostsOnlyItself(t *testing.T) {
	slow.OnlyWhole(t)
	pool := browsertest.Start(t, oneWorker, func(o *browser.Options) { o.Timeout = 2 * time.Second })
	captures, err := pool.Render(t.Context(), browser.Page{Viewports: phone, HTML: `<canvas id=c width=2000 height=2000></canvas><script>
		const gl = c.getContext("webgl"), program = gl.createProgram();
		for (const [type, text] of [[gl.VERTEX_SHADER, "attribute vec2 p; void main() { gl_Position = vec4(p, 0, 1); }"],
			[gl.FRAGMENT_SHADER, "precision highp float; void main() { float h = 0.; for (int i = 0; i < 900000; i++) h = sin(h + gl_FragCoord.x); gl_FragColor = vec4(h); }"]]) {
			const shader = gl.createShader(type); gl.shaderSource(shader, text); gl.compileShader(shader); gl.attachShader(program, shader);
		}
		gl.linkProgram(program); gl.useProgram(program); gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
		gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
		gl.enableVertexAttribArray(0); gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0); gl.drawArrays(gl.TRIANGLES, 0, 3)</script>`})
	if err == nil && captures[0].Fault != nil {
		t.Errorf("a page whose script is not running has the fault %v", captures[0].Fault)
	}
	next := renderPage(t, pool, browser.Page{HTML: `<body><script>document.body.append("Next")</script>`})
	if got := renderedText(t, next); got != "Next" || len(next.Screenshot) == 0 {
		t.Errorf("the next page shows %q, with the notes %q", got, next.Notes)
	}
}
