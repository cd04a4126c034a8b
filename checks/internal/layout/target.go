package layout

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var smallTargetRule = Rule{
	Rule: results.Rule{ID: "layout/small-target", Level: results.Warn,
		Doc: "A control is smaller than 24 by 24 pixels and crowds another. As in WCAG 2.5.8, well-spaced targets, links in a sentence, controls that the browser sizes, and targets with a large equivalent are fine.",
		Fix: "Make the control at least 24 by 24 pixels, or space it out.",
		Ask: "Make every control at least 24 by 24 pixels."},
	Find: findSmallTargets,
}

// minTarget is the side that WCAG 2.5.8 asks of a target, in pixels.
const minTarget = 24

type target struct {
	node int
	box  capture.Rect
}

func (t target) small() bool { return t.box.W < minTarget-0.5 || t.box.H < minTarget-0.5 }

// findSmallTargets reports controls that fail WCAG 2.5.8: under 24 by 24 pixels, and so close to
// another that a circle of that size around the one reaches the other.
func findSmallTargets(s *scene.Scene) (faults []Fault) {
	var targets []target
	large, tallest := map[string]bool{}, 0.0
	for _, i := range controls(s) {
		t := target{i, s.Nodes[i].Box}
		for j := i + 1; j < s.End(i); j++ { // a link around a picture, or one stretched over its card
			if s.Nodes[j].Tag != "" && s.Nodes[j].Style != nil {
				t.box = t.box.Union(s.Nodes[j].Box.Intersect(s.Reach(j)))
			}
		}
		t.box = t.box.Intersect(s.Reach(i))
		if t.box.W > 2 && t.box.H > 2 && s.BoxCover(i, t.box) < 0 {
			targets, tallest = append(targets, t), max(tallest, t.box.H)
			large[s.Nodes[i].Attrs["href"]] = large[s.Nodes[i].Attrs["href"]] || !t.small()
		}
	}
	slices.SortStableFunc(targets, func(a, b target) int { return cmp.Compare(a.box.Y, b.box.Y) })
	for _, t := range targets {
		if href := s.Nodes[t.node].Attrs["href"]; !t.small() || len(href) > 1 && large[href] || exempt(s, t.node) {
			continue
		}
		first := sort.Search(len(targets), func(i int) bool { return targets[i].box.Y >= t.box.Y-tallest-minTarget })
		for _, other := range targets[first:] {
			if other.box.Y > t.box.Bottom()+minTarget {
				break
			}
			if other.node != t.node && s.MoveTogether(t.node, other.node) && crowds(t, other) && !s.Within(t.node, other.node) {
				faults = append(faults, Fault{t.node, fmt.Sprintf("%s is %.0f×%.0f px and too close to %s; targets need 24×24 px or room around them",
					describe(s, t.node), t.box.W, t.box.H, describe(s, other.node)), []capture.Rect{t.box}})
				break
			}
		}
	}
	return faults
}

func crowds(t, other target) bool {
	x, y := t.box.Center()
	if ox, oy := other.box.Center(); other.small() && math.Hypot(x-ox, y-oy) < minTarget-0.5 {
		return true
	}
	return math.Hypot(max(other.box.X-x, 0, x-other.box.Right()), max(other.box.Y-y, 0, y-other.box.Bottom())) < minTarget/2-0.5
}

// exempt covers the criterion's exceptions for a target in a sentence, one that the browser has
// sized, and one whose label is a large enough target for it.
func exempt(s *scene.Scene, i int) bool {
	node := &s.Nodes[i]
	if slices.ContainsFunc(s.Labels(i), func(label int) bool { return !(target{box: s.Nodes[label].Box}).small() }) {
		return true
	}
	if kind := s.InputType(i); node.Style.Appearance == "auto" && (kind == "checkbox" || kind == "radio" || kind == "range" || kind == "file" ||
		node.Style.FontSize == "13.3333px" && node.Box.H >= 18.5) {
		return true
	}
	if !strings.HasPrefix(node.Style.Display, "inline") {
		return false
	}
	block := s.Closest(node.Parent, func(j int) bool { return s.Nodes[j].Style == nil || s.Nodes[j].Style.Display != "inline" })
	for j := block + 1; block >= 0 && j < s.End(block); j++ {
		switch other := &s.Nodes[j]; {
		case other.Tag != "" && (s.IsControl(j) || other.Style == nil || other.Style.Display != "inline"):
			j = s.End(j) - 1
		case other.Tag == "" && len(strings.Trim(other.Text, " \n\t·|•/,-–")) > 1:
			return true
		}
	}
	return false
}
