package fidelity

import (
	"encoding/json"
	"testing"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/scenarios"
)

// pageOf lays texts out one to a line, as the plainest page would.
func pageOf(texts ...string) *scene.Scene {
	style := &capture.Style{Display: "block", Position: "static", ZIndex: "auto", Visibility: "visible", Opacity: "1", Color: "rgb(0, 0, 0)",
		BackgroundColor: "rgba(0, 0, 0, 0)", BackgroundImage: "none", OverflowX: "visible", OverflowY: "visible", LineClamp: "none", ClipPath: "none",
		Transform: "none", Filter: "none", BackdropFilter: "none", BlendMode: "normal", TextShadow: "none", WhiteSpace: "collapse"}
	screen := capture.Rect{W: 1000, H: 1000}
	dom := &capture.DOM{Viewport: screen, Content: screen, Nodes: []capture.Node{{Tag: "html", Parent: -1, Style: style, Box: screen}}}
	for n, text := range texts {
		box := capture.Rect{Y: 20 * float64(n), W: 900, H: 18}
		dom.Nodes = append(dom.Nodes, capture.Node{Tag: "p", Style: style, Box: box},
			capture.Node{Parent: len(dom.Nodes), Text: text, Style: style, Box: box, Lines: []capture.Line{{End: len(text), Box: box}}})
	}
	return scene.New(dom)
}

// FuzzAValueIsFoundInItself holds for any text: a page that shows it as it is has not lost it.
func FuzzAValueIsFoundInItself(f *testing.F) {
	for _, seed := range []string{"$1,248.50", "-5 °C", "2026-03-09T10:00:00Z", "9:05 PM", "1 248,50 €", "C++", "★★★", "١٢٣", "10k", "+1 (555) 010",
		"3/4", "(150)", "1.2.3", "$-5", "a@b.c", "No. 5", "12h", "5 - 7", "24:00", "1,2,3", "US$ 5", "€5m", "-", "1½"} {
		f.Add(seed, "14 March, 9:30 – $5")
	}
	f.Fuzz(func(t *testing.T, value, other string) {
		encoded, _ := json.Marshal(map[string]string{"v": value})
		var decoded map[string]string
		if err := json.Unmarshal(encoded, &decoded); err != nil {
			t.Fatal(err)
		}
		data, err := New(scenarios.Scenario{Data: encoded})
		if err != nil {
			t.Fatal(err)
		}
		data.Check(Page{Scene: pageOf(other, value, other)}, nil) // must not panic
		findings := data.Check(Page{Scene: pageOf(decoded["v"])}, nil).Findings
		for _, finding := range findings {
			if finding.Lost {
				t.Errorf("%q: %s", value, finding.Message)
			}
		}
	})
}
