package chart

import (
	"math"

	"github.com/uiproof/uiproof/capture"
)

func (d *drawing) rules() []capture.Rect {
	return collect(d.all(ruleForm), func(f *figure) capture.Rect { return f.box })
}

// rules returns the thin lines that may be gridlines or tick marks.
func (p *plot) rules() (rules []capture.Rect) {
	for _, f := range p.spare {
		if f.form == ruleForm || f.form == boxForm && min(f.box.W, f.box.H) <= 2*snap {
			rules = append(rules, f.box)
		}
	}
	return append(rules, p.borders(p.element)...)
}

// borders returns the edges of the elements that have a border on one side or two, and the elements that are thin lines.
func (p *page) borders(element int) (rules []capture.Rect) {
	for i := element; i < p.End(element); i++ {
		node := &p.Nodes[i]
		if node.Tag == "" || p.InSVG(i) || p.Hidden(i) != "" {
			continue
		}
		box, inner := node.Box, node.Client
		if min(box.W, box.H) <= 2*snap {
			if min(box.W, box.H) > 0 {
				rules = append(rules, box)
			}
			continue
		}
		if inner.Empty() || inner.X > 0 && inner.Y > 0 {
			continue
		}
		if inner.Y > 0 {
			rules = append(rules, capture.Rect{X: box.X, Y: box.Y, W: box.W, H: inner.Y})
		}
		if inner.X > 0 {
			rules = append(rules, capture.Rect{X: box.X, Y: box.Y, W: inner.X, H: box.H})
		}
		if below := math.Round(box.H - inner.Bottom()); below >= 1 {
			rules = append(rules, capture.Rect{X: box.X, Y: box.Bottom() - below, W: box.W, H: below})
		}
	}
	return rules
}
