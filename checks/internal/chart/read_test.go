package chart_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/making/assets"
	"github.com/uiproof/uiproof/internal/making/libraries"
	"github.com/uiproof/uiproof/internal/making/npm"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

var viewports = []results.Viewport{
	{ID: "desktop", Width: 1280, Height: 800, LayoutOnly: true},
	{ID: "mobile", Width: 390, Height: 844, LayoutOnly: true},
}

// realLibraries come from the machine's npm registry, as those of a user's run do.
var realLibraries = sync.OnceValue(func() *libraries.Server { return libraries.New(npm.New(npm.Options{Dir: "."}), nil) })

func render(tb testing.TB, pool *browser.Pool, html string, at ...results.Viewport) []*capture.DOM {
	tb.Helper()
	files := (&assets.Store{Dir: tb.TempDir(), Libraries: realLibraries()}).Open(tb.Context(), html)
	captures, err := pool.Render(tb.Context(), browser.Page{HTML: files.HTML, Assets: files, Viewports: at})
	if err != nil {
		tb.Fatal(err)
	}
	var doms []*capture.DOM
	for _, shot := range captures {
		if shot.DOM == nil || slices.ContainsFunc(shot.Console, func(m capture.Message) bool { return m.Level == "exception" }) {
			tb.Fatalf("the page failed: %v %s %v", shot.Fault, shot.DOMError, shot.Console)
		}
		doms = append(doms, shot.DOM)
	}
	return doms
}

func testPage(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name+".html"))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// wantedChart is what a card of a page in testdata states of a chart in it.
type wantedChart struct {
	Series              []wantedSeries
	Empty, Unread, Flat bool
}

type wantedSeries struct {
	Kind, Name string
	Values     []float64
	Categories []string
	Captions   []float64
	Stacked    bool
	// Relative is set where the page gives no scale, and Sparse where its axis leaves labels out.
	Relative, Sparse bool
}

func TestSlowRead(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, name := range []string{"css", "svg", "lookalikes", "chartjs", "echarts", "recharts", "d3", "vega"} {
		t.Run(name, func(t *testing.T) {
			if strings.Contains(testPage(t, name), "https://") { // a library is slow to build
				slow.OnlyWhole(t)
			}
			for i, dom := range render(t, pool, testPage(t, "kit")+testPage(t, name), viewports...) {
				t.Run(viewports[i].ID, func(t *testing.T) { checkCards(t, dom) })
			}
		})
	}
}

func checkCards(t *testing.T, dom *capture.DOM) {
	s := scene.New(dom)
	charts := chart.Read(s, "en")
	if diff := cmp.Diff(charts, chart.Read(scene.New(dom), "en")); diff != "" {
		t.Errorf("a second reading differs:\n%s", diff)
	}
	cards, placed, worst := 0, 0, 0.0
	for i, node := range s.Nodes {
		var want []wantedChart
		if json.Unmarshal([]byte(node.Attrs["data-want"]), &want) != nil {
			continue
		}
		got := slices.DeleteFunc(slices.Clone(charts), func(c chart.Chart) bool { return !s.Within(c.Node, i) })
		cards, placed = cards+1, placed+len(got)
		v := verifier{T: t, title: node.Attrs["data-title"]}
		if len(got) != len(want) {
			v.fail("has %d charts, want %d", len(got), len(want))
			continue
		}
		for n := range want {
			v.chart(got[n], want[n])
		}
		worst = max(worst, v.worst)
	}
	if cards == 0 || placed < len(charts) {
		t.Errorf("the page has %d cards, and %d charts in none of them", cards, len(charts)-placed)
	}
	t.Logf("in %d cards, the worst mark is off by %.2f pixels", cards, worst)
}

// verifier compares the charts of one card with what it states.
type verifier struct {
	*testing.T
	title string
	// worst is the furthest that a mark is off, in pixels.
	worst float64
}

func (v *verifier) fail(format string, values ...any) {
	v.Helper()
	v.Errorf("%s: %s", v.title, fmt.Sprintf(format, values...))
}

func (v *verifier) chart(got chart.Chart, want wantedChart) {
	if (got.Empty != "") != want.Empty || (got.Unread != "") != want.Unread || got.Flat != want.Flat {
		v.fail("is empty %q, unread %q, flat %t; want %t, %t, %t", got.Empty, got.Unread, got.Flat, want.Empty, want.Unread, want.Flat)
		return
	}
	isTitle := func(l chart.Label) bool { return l.Text == v.title }
	isCaptioned := func(s chart.Series) bool {
		return len(s.Marks) == 1 && (isTitle(s.Marks[0].Category) || slices.ContainsFunc(s.Marks[0].Captions, isTitle))
	}
	if !slices.ContainsFunc(got.Titles, isTitle) && !slices.ContainsFunc(got.Series, isCaptioned) {
		v.fail("has the titles %v", got.Titles)
	}
	if len(got.Series) != len(want.Series) && !want.Flat {
		v.fail("has %d series, want %d", len(got.Series), len(want.Series))
		return
	}
	for i, series := range want.Series {
		// Libraries paint their series in different orders.
		if at := slices.IndexFunc(got.Series, func(s chart.Series) bool { return s.Name.Text == series.Name }); at >= 0 && series.Name != "" {
			i = at
		} else if series.Name != "" {
			v.fail("has no series %q", series.Name)
			continue
		}
		v.series(got.Series[i], series)
	}
}

func (v *verifier) series(got chart.Series, want wantedSeries) {
	kind := [...]string{chart.Bars: "bars", chart.Line: "line", chart.Slices: "slices"}[got.Kind]
	if kind != want.Kind || len(got.Marks) != len(want.Values) || got.Stacked != want.Stacked {
		v.fail("has %s with %d marks, stacked %t; want %s, %d, %t", kind, len(got.Marks), got.Stacked, want.Kind, len(want.Values), want.Stacked)
		return
	}
	if (len(got.Scales) == 0) != want.Relative {
		v.fail("has %d scales", len(got.Scales))
		return
	}
	scale := scaleOf(got, want)
	for i, mark := range got.Marks {
		value := scale.Zero + scale.PerPixel*mark.End
		if mark.Start != 0 {
			value = scale.PerPixel * (mark.End - mark.Start)
		}
		off := math.Abs(value-want.Values[i]) / scale.PerPixel
		v.worst = max(v.worst, off)
		if !(off >= 0 && off <= scale.Slack) {
			v.fail("mark %d is %.4g, want %.4g: off by %.1f pixels, with a slack of %.1f", i, value, want.Values[i], off, scale.Slack)
			return
		}
		name := mark.Category.Text
		leftOut := name == "" && want.Sparse && i > 0
		if i < len(want.Categories) && name != want.Categories[i] && !leftOut {
			v.fail("mark %d is called %q, want %q", i, name, want.Categories[i])
			return
		}
		if i < len(want.Captions) && (len(mark.Captions) == 0 || mark.Captions[0].Text != fmt.Sprint(want.Captions[i])) {
			v.fail("mark %d has the captions %v, want %v", i, mark.Captions, want.Captions[i])
			return
		}
	}
}

// scaleOf returns the likeliest scale, or where there is none, the one that the first marks imply.
func scaleOf(got chart.Series, want wantedSeries) chart.Scale {
	if !want.Relative {
		return got.Scales[0]
	}
	const slack = 1.5
	first := got.Marks[0]
	if got.Kind != chart.Line {
		return chart.Scale{PerPixel: want.Values[0] / (first.End - first.Start), Slack: slack}
	}
	perPixel := (want.Values[1] - want.Values[0]) / (got.Marks[1].End - first.End)
	return chart.Scale{Zero: want.Values[0] - perPixel*first.End, PerPixel: perPixel, Slack: slack}
}
