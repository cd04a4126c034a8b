package chart

import (
	"math"
	"strings"
	"unicode"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
)

const (
	// touching is the gap up to which two texts on a line are one, as "$" and "12" are.
	touching = 1.5
	// slightTurn is the angle below which a text counts as level.
	slightTurn = 0.1
	// turnDepth is how many elements around a text are asked whether they turn it.
	turnDepth = 3
)

// label is a text with what is known of it.
type label struct {
	Label
	// angle is how far it is turned, clockwise.
	angle float64
	// drawn is set for text in an svg or on a canvas.
	drawn bool
	// amount is nil unless the text is one number, with at most a sign, a currency and a unit.
	amount *amount
	// taken is set once it has a part in the chart that is being read.
	taken bool
}

func (l *label) free() bool    { return !l.taken }
func (l *label) numeric() bool { return l.amount != nil }
func (l *label) turned() bool  { return math.Abs(l.angle) > slightTurn }
func (l *label) node() int     { return l.Nodes[0] }

// wordy reports whether it may be a name.
func (l *label) wordy() bool {
	return !l.numeric() && strings.ContainsFunc(l.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (l *label) hasDigit() bool { return strings.ContainsFunc(l.Text, unicode.IsDigit) }

// unit is empty for a text that is no number.
func (l *label) unit() string {
	if l.amount == nil {
		return ""
	}
	return l.amount.unit
}

// public is the zero Label for no label.
func (l *label) public() Label {
	if l == nil {
		return Label{}
	}
	return l.Label
}

func publicLabels(labels []*label) []Label { return collect(labels, (*label).public) }

func take(labels ...*label) {
	for _, l := range labels {
		if l != nil {
			l.taken = true
		}
	}
}

func (l *label) append(o *label, between string) {
	l.Text, l.Nodes, l.Box = l.Text+between+o.Text, append(l.Nodes, o.Nodes...), l.Box.Union(o.Box)
}

// repeatedBy finds a text that is drawn twice in one place, once as its own outline.
func (l *label) repeatedBy(o *label) bool {
	return l.Box.Contains(o.Box.Center()) && strings.TrimFunc(l.Text, isBlank) == strings.TrimFunc(o.Text, isBlank)
}

// labels returns the readable texts in an element, in the order of the document.
func (p *page) labels(element int) (labels []*label) {
	for i := element; i < p.End(element); i++ {
		next := p.textAt(i)
		if next == nil {
			continue
		}
		if len(labels) > 0 && last(labels).repeatedBy(next) {
			last(labels).Nodes = append(last(labels).Nodes, i)
			continue
		}
		if len(labels) > 0 {
			if between, joined := p.seam(last(labels), next); joined {
				last(labels).append(next, between)
				continue
			}
		}
		labels = append(labels, next)
	}
	for _, l := range labels {
		l.amount = p.amountOf(strings.TrimFunc(l.Text, isBlank)) // the kind of space in a number matters
		l.Text = strings.Join(strings.FieldsFunc(l.Text, isBlank), " ")
	}
	return labels
}

// textAt returns all of a text node of which some can be read, so that a name which is cut short is known whole.
func (p *page) textAt(i int) *label {
	node := &p.Nodes[i]
	if node.Tag != "" || node.Style == nil || strings.TrimFunc(node.Text, isBlank) == "" {
		return nil
	}
	var box capture.Rect
	for _, part := range p.Text(i).Spans {
		if part.Cause == scene.Readable {
			box = box.Union(part.Box)
		}
	}
	if box.Empty() {
		return nil
	}
	l := &label{Label: Label{Text: node.Text, Nodes: []int{i}, Box: box}, drawn: p.InSVG(i) || p.onCanvas(i)}
	for at, depth := node.Parent, 0; at >= 0 && depth < turnDepth && p.Nodes[at].Tag != "svg"; at, depth = p.Nodes[at].Parent, depth+1 {
		l.angle += p.ownTransform(at).angle()
	}
	if !strings.HasPrefix(node.Style.WritingMode, "horizontal") {
		l.angle = math.Pi / 2
	}
	return l
}

// isBlank counts the space of no width, with which some drawings break their lines.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' }

func (p *page) onCanvas(text int) bool {
	return p.Nodes[p.Nodes[text].Parent].Tag == capture.CanvasText
}

// seam reports whether a text goes on from the one before it, and what stands between them.
func (p *page) seam(before, next *label) (between string, joined bool) {
	a, b := last(before.Nodes), next.node()
	if p.onCanvas(a) || p.onCanvas(b) {
		return "", false
	}
	sameLine := ys(before.Box).shared(ys(next.Box)) > min(before.Box.H, next.Box.H)/2
	touch := sameLine && near(before.Box.Right(), next.Box.X, touching)
	if p.InSVG(b) {
		isText := func(i int) bool { return p.Nodes[i].Tag == "text" }
		if !touch {
			between = " "
		}
		// A name and its value on two lines stay apart.
		parted := !touch && (p.amountOf(next.Text) == nil) != (p.amountOf(before.Text) == nil) && strings.ContainsAny(before.Text+next.Text, "%$€£")
		return between, p.Closest(a, isText) == p.Closest(b, isText) && !parted
	}
	spaced := strings.TrimRightFunc(before.Text, unicode.IsSpace) != before.Text || strings.TrimLeftFunc(next.Text, unicode.IsSpace) != next.Text
	inline := p.Nodes[p.Nodes[a].Parent].Style != nil && p.Nodes[a].Style.Display == "inline" || p.Nodes[b].Style.Display == "inline"
	if p.Nodes[a].Parent == p.Nodes[b].Parent && b-a <= 2 && p.Nodes[b-1].Tag == "" {
		return "", true
	}
	return "", touch && inline && !spaced
}
