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

// headsNothing finds a heading that is all of its card, where a card like it has content under its own.
func (p *page) headsNothing(heading int) bool {
	card := p.Nodes[heading].Parent
	if card <= 0 || p.Nodes[heading].Tag == "h1" || p.size(card) > barNodes || p.lettersIn(heading) == 0 {
		return false
	}
	for i := card + 1; i < p.End(card); i++ { // what is hidden may be folded away
		node := &p.Nodes[i]
		isHidden := node.Tag != "" && node.Style == nil && node.Tag != "script"
		if !p.Within(i, heading) && (strings.TrimSpace(node.Text) != "" || p.hasBox(i) || isHidden) {
			return false
		}
	}
	isFilledPeer := func(i int) bool {
		alike := i >= 0 && p.Nodes[i].Tag == p.Nodes[card].Tag && p.Nodes[i].Attrs["class"] == p.Nodes[card].Attrs["class"]
		return alike && p.holdsHeading(i) && p.Nodes[i].Box.H > p.Nodes[heading].Box.H+lowestPlot/2 && p.lettersIn(i) > 0
	}
	isCard := p.Framed(card) || p.Nodes[card].Tag == "section" || p.Nodes[card].Tag == "figure"
	next := p.next(card)
	endsHere := next < 0 || p.holdsHeading(next) || p.Framed(card)
	return isCard && endsHere && (isFilledPeer(p.previous(card)) || isFilledPeer(next))
}

// bareCards returns the cards of some headings as charts that may be missing, unless one is known in them already.
func (p *page) bareCards(headings []int, known []Chart) (charts []Chart) {
	for _, i := range headings {
		card := p.Nodes[i].Parent
		if titles := p.labels(i); len(titles) > 0 && !slices.ContainsFunc(known, func(c Chart) bool { return p.Within(c.Node, card) }) {
			charts = append(charts, Chart{Node: card, Box: p.Nodes[card].Box, Titles: publicLabels(titles), Empty: "has nothing under its heading", Supposed: true})
		}
	}
	return charts
}
