package chart_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
)

// Whatever a page draws, it is read without a panic, and into finite numbers.
func TestDamagedPages(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, name := range []string{"css", "svg", "lookalikes"} {
		damageOften(t, render(t, pool, testPage(t, "kit")+testPage(t, name), viewports[0])[0], 60)
	}
}

func damageOften(t *testing.T, dom *capture.DOM, times uint64) {
	for seed := range times {
		charts := chart.Read(scene.New(damaged(dom, rand.New(rand.NewPCG(seed, 0)))), "")
		if _, err := json.Marshal(charts); err != nil {
			t.Errorf("with the seed %d: %v", seed, err)
		}
	}
}

var oddValues = []string{"", "0", "-5", "1e308", "1e-320", "NaN", "50%", "M", "M0 0Z", "M0 0A0 0 0 1 1 0 0", "M1 1a1e300 1 0 1 1 5 5z", "0,0 0,0 0", "M9 9h80v0z", "1 1 0 0"}

// damaged returns a copy of a page in which some nodes are hidden, flattened, moved, or have odd attributes and texts.
func damaged(dom *capture.DOM, random *rand.Rand) *capture.DOM {
	copied := *dom
	copied.Nodes = slices.Clone(dom.Nodes)
	odd := func() string { return oddValues[random.IntN(len(oddValues))] }
	rarity := 8 << random.IntN(5)
	for i := range copied.Nodes[1:] {
		node := &copied.Nodes[i+1]
		if node.Style == nil {
			continue
		}
		style := *node.Style
		switch random.IntN(rarity) {
		case 0:
			style.Visibility = "hidden"
		case 1:
			node.Box.W = 0
		case 2:
			node.Box.H = 0
		case 3:
			node.Box = dom.Nodes[random.IntN(len(dom.Nodes))].Box
		case 4:
			style.StrokeDashArray, style.StrokeDashOffset, style.StrokeWidth = odd(), odd(), odd()
		case 5:
			node.Attrs = maps.Clone(node.Attrs)
			if names := slices.Sorted(maps.Keys(node.Attrs)); len(names) > 0 {
				node.Attrs[names[random.IntN(len(names))]] = odd()
			}
		case 6:
			if node.Tag == "" {
				node.Text = odd()
				node.Lines = []capture.Line{{End: len(node.Text), Box: node.Box}}
			}
		}
		if node.Drawing != nil {
			drawing := *node.Drawing
			drawing.Shapes = slices.DeleteFunc(slices.Clone(drawing.Shapes), func(capture.Shape) bool { return random.IntN(rarity) < 4 })
			node.Drawing = &drawing
		}
		node.Style = &style
	}
	return &copied
}
