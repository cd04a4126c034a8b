package account

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// What speaks for and against a text standing in the place of a lone one that the page lacks.
var (
	underItsLabel  = source{"it follows a label that is the field's key", 7}
	amongSiblings  = source{"it stands between values of the same object", 4}
	besideSibling  = source{"it stands beside a value of the same object", 2}
	inOneLine      = source{"it is on the same line as such a value", 2}
	nextToSibling  = source{"it comes just before or after such a value", 1}
	inDataOrder    = source{"the data has the value between those two", 2}
	mostlyShown    = source{"the page shows most of that object", 2}
	sameShape      = source{"it is written like the value", 2}
	otherShape     = source{"it is written unlike the value", -6}
	pagesOwnText   = source{"it has a word of the keys, the prompt or the page's other text", -6}
	headsSomething = source{"it is styled as a label or a control", -5}
)

// maxNameTokens is the length of the longest text that is taken for a name.
const maxNameTokens = 8

// statement is a segment of the page, with the lone value that it shows, if any.
type statement struct {
	Span
	value *value
	// known is set if any of it is accounted for.
	known bool
}

// statements cuts the page into the texts of the data and what stands between them.
func (a *audit) statements() (all []statement) {
	shows := map[int]mention{}
	for token, m := range a.shows {
		if m != nil {
			shows[token] = *m
		}
	}
	for _, at := range a.anchors {
		for token := at.From; token < at.To && !at.inner && at.bits() >= telling; token++ {
			if _, known := shows[token]; !known {
				shows[token] = mention{Span: at.Span, value: at.term.values[0]}
			}
		}
	}
	for _, cell := range a.cellsOf(Span{0, len(a.Tokens)}) {
		for _, segment := range a.segments(cell) {
			for token := segment.From; token < segment.To; {
				m, known := shows[token]
				s := Span{token, token + 1}
				for s.To < segment.To && shows[s.To].value == m.value {
					s.To++
				}
				token = s.To
				if n := len(all) - 1; known && n >= 0 && all[n].value == m.value {
					all[n].To = s.To
				} else if a.trimmed(s).size() > 0 && !a.Runs[s.From].Aside {
					all = append(all, statement{a.trimmed(s), m.value, known || a.settled[s.From]})
				}
			}
		}
	}
	return all
}

// checkReplaced looks for a text from nowhere in the place of a lone one that the page lacks.
func (a *audit) checkReplaced(vignettes []*vignette) {
	statements, shown := a.statements(), map[*value]bool{}
	for _, m := range a.credited {
		shown[m.value] = true
	}
	candidates := slices.Clone(first(a.lone().values, maxValuesTried))
	for _, v := range first(vignettes, maxVignettesTried) {
		candidates = append(candidates, first(v.record.values, maxRecordValues)...)
	}
	lacking := filter(candidates, func(v *value) bool { return v.isName() && !shown[v] && !a.faulty[v] && len(a.placesOf(v)) == 0 })
	uses := map[string]int{}
	for _, word := range words(a.Tokens) {
		uses[word]++
	}
	for i, s := range statements {
		if len(lacking) == 0 || !a.mayBeName(s) {
			continue
		}
		var best weighing
		var likeliest *value
		for _, v := range lacking {
			if w := a.weighReplacement(statements, i, v, shown); w != nil && (best == nil || w.total() > best.total()) {
				best, likeliest = w, v
			}
		}
		if best == nil {
			continue
		}
		said := words(a.in(s.Span))
		known := func(word string) bool {
			return a.isKeyWord(word) || a.prompt.words[word] || hint.Is(hint.StandIn, word)
		}
		best.addIf(slices.ContainsFunc(said, known) || every(said, func(word string) bool { return uses[word] > 1 }), pagesOwnText)
		best.addIf(a.isLabelOrControl(s.Span), headsSomething)
		a.remark(likeliest, "%s may stand in its place:%s", a.quote(s.Span), best)
		if best.total() >= strong {
			a.report(likeliest, ruleMissing, fmt.Sprintf("expected %s%s, found %s", show(likeliest.text), a.whose(likeliest), a.quote(s.Span)), s.Span)
		}
	}
}

// mayBeName reports whether a statement is a short text that nothing accounts for, with no moment in it.
func (a *audit) mayBeName(s statement) bool {
	if s.known || s.size() > maxNameTokens || len(words(a.in(s.Span))) == 0 {
		return false
	}
	return every(within(a.figures.plain, s.Span), func(f *figure) bool { return f.kind == numberKind })
}

// isLabelOrControl reports whether a span leads in to more, or is set as a header, a button or a link.
func (a *audit) isLabelOrControl(s Span) bool {
	leadsIn := a.Tokens.At(s.To).Text == ":" || s.To < a.segmentFrom(s.From).To && a.speaks(s.To)
	return leadsIn || a.closest(a.CellOf[s.From], "button", "th", "dt", "label", "summary", "nav") >= 0 || strings.HasPrefix(a.Runs[s.From].Look, "a.")
}

// isName reports whether a value is a short text that a page would show as it is, if at all.
func (v *value) isName() bool {
	isText := v.phrase != nil && !v.code && !v.dated && !v.numeric
	hasRule := v.rule.Ignore || len(v.rule.Map) > 0
	if !isText || hasRule || len(v.phrase) > maxNameTokens {
		return false
	}
	return !strings.Contains(v.text, "//") && namedZone(v.text, nil) == nil
}

// object is the path of the object that holds a value.
func (v *value) object() string { return v.path[:max(strings.LastIndex(v.path, "."), 0)] }

// weighReplacement returns nil if nothing ties a statement to a value.
func (a *audit) weighReplacement(statements []statement, i int, v *value, shown map[*value]bool) (w weighing) {
	s := statements[i]
	sibling := func(n int) *value {
		if n < 0 || n >= len(statements) || statements[n].value == nil || statements[n].value.object() != v.object() {
			return nil
		}
		return statements[n].value
	}
	before, after := sibling(i-1), sibling(i+1)
	together := func(n int) bool { return a.CellOf[statements[n].From] == a.CellOf[s.From] }
	labelled := i > 0 && a.isLabelOf(statements[i-1], s, v)
	w.addIf(labelled, underItsLabel)
	w.addIf(before != nil && after != nil, amongSiblings)
	w.addIf(before != nil && together(i-1) || after != nil && together(i+1), inOneLine)
	w.addIf(w == nil && (before == nil) != (after == nil), nextToSibling)
	if w == nil {
		return nil
	}
	at := func(v *value) int { return slices.Index(v.record.values, v) }
	w.addIf(before != nil && at(before) == at(v)-1 || after != nil && at(after) == at(v)+1, inDataOrder)
	siblings := filter(first(v.record.values, maxValuesTried), func(other *value) bool { return other != v && other.object() == v.object() && other.isName() })
	w.addIf(len(siblings) > 0 && every(siblings, func(other *value) bool { return shown[other] }), mostlyShown)
	alike := shapeOf(v.text).like(shapeOf(a.Quote(s.Span)))
	w.addIf(alike, sameShape)
	w.addIf(!alike, otherShape)
	return w
}

// isLabelOf reports whether a statement is a value's key, set as the label of the next.
func (a *audit) isLabelOf(label, next statement, v *value) bool {
	said := words(a.in(label.Span))
	keys := filter(v.field.words, func(key string) bool { return !hint.Is(hint.Filler, key) })
	if label.known || len(said) == 0 || len(keys) == 0 {
		return false
	}
	if !hint.SameWord(keys[len(keys)-1], said[len(said)-1]) || a.labelBits(said, v.field) < keyWordBits+furtherWordBits*float64(len(said)-1) {
		return false
	}
	cell := a.CellOf[label.From]
	inLine := cell == a.CellOf[next.From] && (a.Tokens[label.To].Text == ":" || a.Runs[label.From] != a.Runs[next.From])
	return inLine || a.closest(cell, "h1", "h2", "h3", "h4", "button", "thead") < 0 && a.trimmed(a.cellAround(label.From)) == label.Span
}

// shape is how a text is written, whatever it says.
type shape struct {
	words           int
	capital, digits bool
	script          rune
}

func shapeOf(text string) shape {
	letters := []rune(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) + " ")
	return shape{len(strings.Fields(text)), unicode.IsUpper(letters[0]), strings.ContainsFunc(text, unicode.IsDigit), letters[0] >> scriptShift}
}

// scriptShift leaves of a letter the part that tells Latin from other scripts.
const scriptShift = 10

func (s shape) like(other shape) bool {
	near := math.Abs(float64(s.words-other.words)) <= 1
	s.words, s.script, other.script = other.words, min(s.script, 1), min(other.script, 1)
	return near && s == other
}
