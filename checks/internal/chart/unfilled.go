package chart

import (
	"regexp"
	"slices"
	"strings"
)

// holderName finds the id or the class of an element that is there to hold a chart, and not a part of one.
var holderName = regexp.MustCompile(`(?i)(?:chart|graph|plot|histogram|doughnut|donut|\bpie|\bbars)(?:[-_]?(?:\d+|container|wrap|wrapper|box|area))?(?: |$)`)

// isUnfilled finds an element that is meant to show a chart and paints none: one that is named so and has nothing in
// it, or one whose conic gradient the browser has rejected.
func (p *page) isUnfilled(i int) bool {
	node := &p.Nodes[i]
	if node.Box.W < smallestSquare || node.Style.BackgroundImage != "none" || p.isLifted(i) {
		return false
	}
	if strings.Contains(node.Attrs["style"], "conic-gradient(") {
		return node.Box.H >= smallestSquare
	}
	if !p.isBare(i) || p.size(i) > 2 || p.size(i) == 2 && p.Nodes[i+1].Tag != "" {
		return false
	}
	name := node.Attrs["id"] + " " + node.Attrs["class"]
	isStill := node.Style.AnimationCount != "infinite"
	return holderName.MatchString(name) && !otherWord.MatchString(name) && isStill && !p.fillOf(i).visible()
}

// unfilledCharts returns those in sight that have room for a chart, or are all that follows a heading.
func (p *page) unfilledCharts(elements []int) (charts []Chart) {
	for _, i := range elements {
		box, before := p.Nodes[i].Box, p.previous(i)
		endsCard := before >= 0 && p.isHeading(before) && p.next(i) < 0
		inSight := !p.Reach(i).Empty() && apart(box, p.Reach(i)) == 0
		covered := slices.ContainsFunc(p.sites, func(o *site) bool { return !o.box.Intersect(box).Empty() })
		if !inSight || covered || box.H < lowestPlot && !endsCard {
			continue
		}
		c := p.cardOf(&site{node: i, box: box})
		explained := slices.ContainsFunc(c.texts, func(l *label) bool { return l.wordy() && !p.Within(l.node(), i) && encloses(box, l.Box) })
		if !explained {
			charts = append(charts, Chart{Node: i, Box: box, Titles: publicLabels(c.titles(box)), Empty: "is blank"})
		}
	}
	return charts
}
