package browser_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
)

func drawingOf(t *testing.T, pool *browser.Pool, script string) *capture.Drawing {
	t.Helper()
	shot := renderPage(t, pool, browser.Page{HTML: `<canvas id=c></canvas><script>const pen = () => c.getContext("2d"); ` + script + `</script>`})
	renderedText(t, shot)
	return shot.DOM.Nodes[slices.IndexFunc(shot.DOM.Nodes, func(n capture.Node) bool { return n.Tag == "canvas" })].Drawing
}

func TestWhatIsPaintedOnACanvas(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	unmoved := [6]float64{1, 0, 0, 1, 0, 0}
	square := capture.Shape{Path: "M0 0L10 0L10 10L0 10Z", Matrix: unmoved, Color: "#000000", Alpha: 1}
	with := func(change func(*capture.Shape)) []capture.Shape {
		shape := square
		change(&shape)
		return []capture.Shape{shape}
	}
	for name, c := range map[string]struct {
		script string
		want   []capture.Shape
	}{
		"a clear starts again":  {`pen().fillRect(50, 50, 5, 5); pen().clearRect(0, 0, 300, 150); pen().fillRect(0, 0, 10, 10)`, []capture.Shape{square}},
		"a resize starts again": {`pen().scale(3, 3); pen().fillRect(5, 5, 5, 5); c.width = 300; pen().fillRect(0, 0, 10, 10)`, []capture.Shape{square}},
		"a transform that is restored": {`pen().save(); pen().scale(2, 2); pen().rect(0, 0, 5, 5); pen().restore(); pen().fill()`,
			[]capture.Shape{square}},
		"a dashed stroke": {`const p = pen(); p.scale(2, 2); p.setLineDash([3, 1]); p.strokeStyle = "red"; p.globalAlpha = 0.5; p.strokeRect(0, 0, 5, 5)`,
			with(func(s *capture.Shape) { s.Color, s.Alpha, s.LineWidth, s.Dash = "#ff0000", 0.5, 2, []float64{6, 2} })},
		"a gradient": {`const g = pen().createLinearGradient(0, 0, 0, 9); g.addColorStop(0, "#0000"); g.addColorStop(1, "teal"); pen().fillStyle = g; pen().fillRect(0, 0, 10, 10)`,
			with(func(s *capture.Shape) { s.Color = "#008080" })},
		"a clip": {`pen().rect(2, 2, 4, 4); pen().clip(); pen().fillRect(0, 0, 10, 10)`,
			with(func(s *capture.Shape) { s.Clip = &capture.Rect{X: 2, Y: 2, W: 4, H: 4} })},
		"an arc": {`pen().arc(50, 50, 10, 0, Math.PI); pen().lineTo(NaN, 0); pen().fill()`,
			with(func(s *capture.Shape) { s.Path = "M60 50A10 10 0 0 1 50 60A10 10 0 0 1 40 50" })},
		"a Path2D": {`const path = new Path2D("m1 1h5"); path.lineTo(9, 9); pen().translate(7, 0); pen().fill(path); path.lineTo(0, 0)`,
			with(func(s *capture.Shape) { s.Path, s.Matrix[4] = "m1 1h5L9 9", 7 })},
		"the end of a long animation with labels": {`(function frame(now) { pen().clearRect(0, 0, 300, 150); for (const y of [20, 40, 60, 80]) pen().fillText(y, 20, y);
			pen().fillRect(0, 0, 10, Math.min(now / 450, 10)); if (now < 4500) requestAnimationFrame(frame) })(0)`, []capture.Shape{square}},
	} {
		t.Run(name, func(t *testing.T) {
			want := &capture.Drawing{Width: 300, Height: 150, Shapes: c.want, Used: true}
			if diff := cmp.Diff(want, drawingOf(t, pool, c.script), cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestACanvasSaysWhatWasNotNoted(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	if blank := drawingOf(t, pool, ""); blank == nil || blank.Used || blank.Partial {
		t.Errorf("a canvas that nothing drew on has %+v", blank)
	}
	for _, script := range []string{
		`c.getContext("webgl")`,
		`c.transferControlToOffscreen()`,
		`pen().putImageData(new ImageData(9, 9), 0, 0)`,
		`for (let i = 0; i < 20000; i++) pen().fillRect(i % 300, 0, 1, 1)`,
	} {
		if got := drawingOf(t, pool, script); !got.Partial || len(got.Shapes) > 5000 {
			t.Errorf("%s: partial is %t, with %d shapes", script, got.Partial, len(got.Shapes))
		}
	}
}
