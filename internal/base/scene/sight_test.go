package scene_test

import (
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
)

// open renders a body on a screen of 400 by 300, and returns its scene and the element with the id "it".
func open(t *testing.T, pool *browser.Pool, body string) (*scene.Scene, int) {
	t.Helper()
	page := browser.Page{HTML: `<!doctype html><html lang="en"><body style="font:16px/20px monospace">` + body, Viewports: []results.Viewport{{ID: "small", Width: 400, Height: 300}}}
	shots, err := pool.Render(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	s := scene.New(shots[0].DOM)
	if s.ByID("it") < 0 {
		t.Fatal(`no element has the id "it"`)
	}
	return s, s.ByID("it")
}

func styled(css string) string { return `<p id=it style="` + css + `">Ferry to the islands</p>` }

func lid(css string) string {
	return `<div id=lid style="position:absolute;inset:0;` + css + `"></div>`
}

func TestWhatIsInSightAndWhyNot(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range []struct {
		name, body string
		cause      scene.Cause
		why        string
	}{
		{"plain", styled(""), scene.Readable, ""},
		{"far down the page", styled("margin-top:5000px"), scene.Readable, ""},
		{"far along a scroller", `<div style="overflow:auto;width:300px">` + styled("margin-left:900px;width:250px"), scene.Readable, ""},
		{"faint", styled("opacity:.3"), scene.Readable, ""},
		{"white on a dark ancestor", `<div style="background:#123">` + styled("color:#fff"), scene.Readable, ""},
		{"white with a shadow", styled("color:#fff;text-shadow:0 0 2px #000"), scene.Readable, ""},
		{"under a clear layer", styled("") + lid(""), scene.Readable, ""},
		{"over a layer", styled("position:relative;z-index:1") + lid("background:#eee"), scene.Readable, ""},
		{"visible in a hidden parent", `<div style="visibility:hidden">` + styled("visibility:visible"), scene.Readable, ""},
		{"placed out of a clipping parent", `<div style="height:0;overflow:hidden">` + styled("position:fixed"), scene.Readable, ""},

		{"not rendered", styled("display:none"), scene.Undrawn, "not rendered (display: none)"},
		{"hidden", styled("visibility:hidden"), scene.Undrawn, "hidden (visibility: hidden)"},
		{"opacities multiply", `<div style="opacity:.2">` + styled("opacity:.2"), scene.Undrawn, "transparent"},
		{"clear ink", styled("color:transparent"), scene.Undrawn, "transparent"},
		{"white on white", styled("color:#fefefe"), scene.Undrawn, "the colour of its background"},
		{"blurred", styled("filter:blur(6px)"), scene.Undrawn, "blurred"},
		{"tiny", styled("font-size:4px"), scene.Undrawn, "too small to read"},
		{"turned away", styled("transform:rotateY(180deg);backface-visibility:hidden"), scene.Undrawn, "on the back of a card"},
		{"in closed details", "<details><summary>More</summary>" + styled(""), scene.Undrawn, "inside a closed panel"},
		{"left of the page", styled("position:absolute;left:-999px"), scene.OffScreen, "off-screen, where no scrolling goes"},
		{"fixed below the screen", styled("position:fixed;top:400px") + `<div style="height:2000px"></div>`, scene.OffScreen, "off-screen, where no scrolling goes"},
		{"clipped", `<div id=box style="height:40px;overflow:hidden">` + styled("margin-top:80px"), scene.Clipped, "clipped by #box"},
		{"for screen readers", styled("position:absolute;width:1px;height:1px;overflow:hidden"), scene.ForScreenReaders, "for screen readers only"},
		{"covered", styled("") + lid("background:#eee"), scene.Covered, "covered by #lid"},

		{"a field", `<input id=it value="Oban">`, scene.Readable, ""},
		{"a covered field", `<input id=it value="Oban">` + lid("background:#eee"), scene.Covered, "covered by #lid"},
		{"a box with no text", `<div id=it style="height:20px;background:teal"></div>`, scene.Readable, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s, it := open(t, pool, c.body)
			if got := s.Sight(it); got.Cause != c.cause || got.Why != c.why {
				t.Errorf("sight = %+v, want cause %d, %q", got, c.cause, c.why)
			}
		})
	}
}

func TestTextThatIsPartlyRead(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range []struct {
		name, body string
		cause      scene.Cause
	}{
		{"ellipsis", styled("width:11ch;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"), scene.Ellipsis},
		{"line clamp", styled("width:9ch;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:1;overflow:hidden"), scene.Ellipsis},
		{"second line clipped", styled("width:9ch;height:20px;overflow:hidden"), scene.Clipped},
		{"end covered", styled("") + lid("left:12ch;background:#eee"), scene.Covered},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s, it := open(t, pool, c.body)
			got := s.Read(it)
			if got.Whole || got.Cause != c.cause || !strings.HasPrefix(got.Text, "Ferry to") || strings.Contains(got.Text, "islands") {
				t.Errorf("reading = %+v, want only its start, and cause %d", got, c.cause)
			}
			if s.Sight(it).Cause != scene.Readable {
				t.Error("an element is in sight if some of its text is")
			}
		})
	}
}

func TestReadJoinsInlineTextAndPartsBlocks(t *testing.T) {
	s, it := open(t, browsertest.Start(t, browsertest.Quick), `<div id=it><b>Fer</b>ry<p>to<br>Oban</p><span hidden>Cancelled</span></div>`)
	if got := s.Read(it); got.Text != "Ferry to Oban" || got.Lost != "" {
		t.Errorf("reading = %+v, want the three words, and no loss in what is put away", got)
	}
}

func TestWhatMovesWithThePage(t *testing.T) {
	s, it := open(t, browsertest.Start(t, browsertest.Quick), `<nav style="position:fixed"><a id=pinned href=#>Menu</a></nav><p id=it>Times</p>
		<div style="overflow:auto;height:40px"><p id=inner style="height:200px">Fares</p></div><div style="height:2000px"></div>`)
	pinned, inner := s.ByID("pinned"), s.ByID("inner")
	if !s.Fixed(pinned) || s.Fixed(it) {
		t.Error("only what is in the fixed bar stays in place")
	}
	if !s.ScrollsWithPage(it) || s.ScrollsWithPage(inner) {
		t.Error("what is in a scroller scrolls with that, and the rest with the page")
	}
	if s.MoveTogether(it, pinned) || s.MoveTogether(it, inner) || !s.MoveTogether(it, s.Nodes[inner].Parent) {
		t.Error("the paragraph moves with the scroller's box, and with neither its content nor the bar")
	}
}
