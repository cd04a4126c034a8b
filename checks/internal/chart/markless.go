package chart

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
)

const (
	// smallestPlot is the least width of a blank area that is meant for a chart, and lowestPlot its least height.
	smallestPlot, lowestPlot = 160, 80
	// smallestSquare is the least side of one that is square.
	smallestSquare = 100
	// namingDepth is how many elements, from a drawing outward, may say that it is a chart.
	namingDepth = 3
	// noticeReach is how far from the middle of an empty plot a notice may stand.
	noticeReach = 24
	// gridLengths is the most lengths that the rules of a plot without marks have.
	gridLengths = 5
	// heatShades is the least number of colours of a heat map. A plan of seats or a calendar has fewer.
	heatShades = 9
)

var (
	chartWord = regexp.MustCompile(`(?i)chart|graph|plot|histogram|diagramm|doughnut|donut|sparkline`)
	otherWord = regexp.MustCompile(`(?i)icon|logo|placeholder|skeleton|(?:para|photo|typo|geo|auto|bio)graph|graphi`)
)

// namedChart reports whether the markup calls a drawing a chart, or an element close around it.
func (p *page) namedChart(i int) bool {
	for depth := 0; i > 0 && depth < namingDepth; i, depth = p.Nodes[i].Parent, depth+1 {
		attrs := p.Nodes[i].Attrs
		if name := attrs["id"] + " " + attrs["class"] + " " + attrs["aria-label"]; chartWord.MatchString(name) {
			return !otherWord.MatchString(name)
		}
	}
	return false
}

// markless is a drawing in which no marks were found, with what it has of a chart.
type markless struct {
	*card
	*drawing
	own, ticks, categories []*label
}

// readMarkless returns the chart that such a drawing is: an empty one, or one that cannot be read. Unread
// says why, where that is known.
func (c *card) readMarkless(unread string) (Chart, bool) {
	m := markless{card: c, drawing: c.site.drawing}
	m.findLabels()
	chart := Chart{Node: m.node, Box: m.box, Ticks: publicLabels(m.ticks), Categories: publicLabels(m.categories), Legend: c.legendLabels()}
	if len(m.ticks) == 0 && !m.hasAxisTitle() && (m.box.W < smallestPlot || m.box.H < lowestPlot) && !m.isRoundSized() {
		return chart, false
	}
	if m.partial || m.hasInk() && !m.hasPile() {
		chart.Unread = m.whyUnread(unread)
	} else {
		chart.Empty = m.whyEmpty()
	}
	if chart.Unread == "" && chart.Empty == "" {
		return chart, false
	}
	chart.Titles = publicLabels(c.titles(m.box))
	return chart, true
}

func (m *markless) findLabels() {
	m.own = filter(m.free(), func(l *label) bool { return l.drawn && m.Within(l.node(), m.node) })
	for _, d := range directions {
		for _, a := range m.axesAmong(filter(m.own, (*label).free), d, sync.OnceValue(m.rules)) {
			if len(a.ticks) >= surestTicks && (d == upward || a.ruled) {
				m.ticks = append(m.ticks, a.ticks...)
				take(a.ticks...)
			}
		}
	}
	m.findLegend(m.figures, nil, m.free())
	m.categories = edgeLabels(filter(m.own, (*label).free), m.box)
	take(m.categories...)
}

// edgeLabels returns the longest line of labels along the bottom of a drawing, or down its left side.
func edgeLabels(texts []*label, box capture.Rect) []*label {
	low := filter(texts, func(l *label) bool { return l.Box.Y > middle(box).y })
	left := filter(texts, func(l *label) bool { return l.Box.Right() < middle(box).x })
	row := sortedBy(longest(clusters(low, aligned, func(l *label) float64 { return l.Box.Y })), anchor)
	column := sortedBy(longest(linesOfText(left, upward)), func(l *label) float64 { return l.Box.Y })
	if line := longest([][]*label{row, column}); len(line) > 1 {
		return line
	}
	return nil
}

// whyUnread is empty if the drawing is not known to be a chart.
func (m *markless) whyUnread(known string) string {
	shaded := len(groups(m.all(boxForm), func(f *figure) colour { return f.colour })) >= heatShades
	switch named := m.namedChart(m.node); {
	case m.partial && (named || len(m.ticks) > 0):
		return "it is drawn in a way that leaves no trace"
	case len(m.ticks) > 0 || named && len(m.own) >= surestTicks:
		return cmp.Or(known, "its marks are of a kind that is not read")
	case shaded && len(m.categories) >= surestTicks:
		return known
	}
	return ""
}

// hasAxisTitle finds the turned words beside an axis, which remain where there are no values to make ticks of.
func (m *markless) hasAxisTitle() bool {
	return len(m.own) > 1 && slices.ContainsFunc(m.own, func(l *label) bool { return l.turned() && l.wordy() })
}

// hasPile finds labels that all lie in one place, since their marks have no size, and nothing filled.
func (m *markless) hasPile() bool {
	onFirst := func(l *label) bool { return apart(l.Box, m.own[0].Box) == 0 && near(l.Box.Y, m.own[0].Box.Y, snap) }
	piled := len(m.own) >= surestTicks && every(m.own, onFirst)
	return piled && !slices.ContainsFunc(m.figures, func(f *figure) bool { return !f.stroked && min(f.box.W, f.box.H) > snap })
}

// whyEmpty is empty if the drawing is not known to be a chart, or is meant to be without marks.
func (m *markless) whyEmpty() string {
	if m.explainsItself() || m.isOverlay() || m.isUnderlay() {
		return ""
	}
	named, ruled := m.namedChart(m.node), len(m.all(ruleForm)) > 0
	switch {
	case len(m.ticks) > 0 && (ruled || len(m.categories) > 0):
	case ruled && len(m.categories) > 0 && (named || len(m.categories) >= surestTicks):
	case ruled && m.hasAxisTitle(), m.hasPile():
	case len(m.legend) > 1 && m.legend[0].name.drawn:
	case m.failed > 0 && len(m.texts) > 0, m.hasLabelsUnderNothing():
	case len(m.legend) > 1 && len(m.all(sectorForm)) > 0: // only the track of a ring
	case named && len(m.own) < surestTicks, m.isVacant():
		return "is blank"
	default:
		return ""
	}
	return "has no marks"
}

// isRoundSized reports whether the drawing is about square, and as large as a pie is.
func (m *markless) isRoundSized() bool {
	return min(m.box.W, m.box.H) >= smallestSquare && near(m.box.W, m.box.H, m.box.W*evenShare)
}

// hasLabelsUnderNothing finds a row of evenly spaced names along the bottom, with no text in the room above it.
func (m *markless) hasLabelsUnderNothing() bool {
	if len(m.categories) < surestTicks || len(m.figures) > 0 {
		return false
	}
	return even(collect(m.categories, anchor)) && every(m.own, func(l *label) bool { return l.Box.Y > middle(m.box).y })
}

// isVacant finds a drawing that has a title or a legend, and nothing in it but a total. A canvas needs the
// legend, since it may be there to be drawn on.
func (m *markless) isVacant() bool {
	hasShape := slices.ContainsFunc(m.Nodes[m.node:m.End(m.node)], func(node capture.Node) bool { return geometry[node.Tag] != nil || node.Tag == "use" })
	if len(m.figures) > 0 || hasShape || len(m.own) >= surestTicks || len(m.own) > 0 && len(m.legend) <= 1 {
		return false
	}
	return len(m.legend) > 1 || m.Nodes[m.node].Tag == "svg" && len(m.fresh().titles(m.box)) > 0
}

// hasInk reports whether the drawing has anything in it but rules, grounds and the samples of its legend.
func (m *markless) hasInk() bool {
	// Gridlines and tick marks come in a few lengths. Rules of more are thin bars.
	if len(clusters(m.all(ruleForm), aligned, func(f *figure) float64 { return max(f.box.W, f.box.H) })) > gridLengths {
		return true
	}
	samples := samplesOf(m.legend)
	return slices.ContainsFunc(m.figures, func(f *figure) bool {
		switch {
		case samples[f]:
			return false
		case f.form == boxForm:
			return !m.isBackdrop(f) && !coincide(f.box, m.box) && !f.box.Empty()
		case f.form == ruleForm:
			return !f.colour.muted() && !f.dashed && f.box.W < m.box.W/2
		case f.form == sectorForm:
			return f.sweep > 0 && (!f.whole() || !f.colour.grey())
		}
		return true
	})
}

// explainsItself reports whether words in the middle of the drawing say why it is empty.
func (m *markless) explainsItself() bool {
	return slices.ContainsFunc(m.free(), func(l *label) bool {
		return l.wordy() && !l.hasDigit() && m.box.H >= lowestPlot && apart(l.Box, around(middle(m.box), 0)) < noticeReach
	})
}

// isOverlay finds a layer over or under other content, such as one for connectors, confetti or a pointer.
func (m *markless) isOverlay() bool {
	if m.layered {
		return false
	}
	parent := m.Nodes[m.node].Parent
	shared := m.picturesIn(parent) > 1 || m.lettersIn(parent) > m.lettersIn(m.node)
	return m.Nodes[m.node].Style.Position == "fixed" || m.isLifted(m.node) && shared
}

// isUnderlay finds a drawing that is only the ground of marks which are drawn over it.
func (m *markless) isUnderlay() bool {
	parent, over := m.Nodes[m.node].Parent, 0
	for i := parent + 1; i < min(m.End(parent), m.End(m.node)+cardNodes); i++ {
		if node := &m.Nodes[i]; m.hasBox(i) && !m.Within(i, m.node) && m.Hidden(i) == "" && encloses(m.box, node.Box) {
			over += int(oneIf(m.Framed(i) && m.isBare(i) && !m.isSample(i)))
		}
	}
	overlaps := func(o *site) bool { return o.node != m.node && !o.box.Intersect(m.box).Empty() }
	return over >= surestTicks || slices.ContainsFunc(m.sites, overlaps)
}

func (m *markless) isSample(i int) bool {
	return slices.ContainsFunc(m.legend, func(e *entry) bool { return e.samples[0].node == i })
}
