package account

import (
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// What JSON looks like on a page.
const (
	minDumpKeys  = 3   // keys in one run
	maxDumpGap   = 250 // tokens between two of them
	minKeyTokens = 3   // tokens of the shortest key, with its quotes
	maxKeyTokens = 16  // tokens that are searched for its opening quote
)

// What tells an answer from a page that gives none.
const (
	enoughValues        = 4   // shown values that make any page an answer
	maxSmallData        = 16  // telling values of which one is enough to show
	maxEmptyStateValues = 16  // values beside an empty list that still make an empty state
	maxErrorStateValues = 32  // values beside an error that still make an error state
	minChartSize        = 100 // pixels that tell a chart from an icon
)

// dumps returns the spans where the page prints the data as it is stored: runs of its keys, each before a colon.
func (a *audit) dumps() (spans []Span) {
	keys, braces := 0, 0
	var run Span
	end := func() {
		if keys >= min(minDumpKeys, len(a.keys)) && keys > 0 {
			spans = append(spans, Span{a.cellAround(run.From).From, a.cellAround(run.To - 1).To})
		}
		keys = 0
	}
	for token := range a.Tokens {
		braces = max(0, braces+oneIf(a.Tokens[token].Text == "{")-oneIf(a.Tokens[token].Text == "}"))
		if a.Tokens[token].Text != ":" {
			continue
		}
		from, isKey := a.quotedKey(token)
		if !isKey && (braces > 0 || a.inPre(token)) { // elsewhere a bare key is a label
			from, isKey = a.bareKey(token)
		}
		if !isKey {
			continue
		}
		if keys > 0 && from-run.To > maxDumpGap {
			end()
		}
		if keys == 0 {
			run.From = from
		}
		run.To, keys = token+1, keys+1
	}
	end()
	return spans
}

// quotedKey returns the start of the data's key that stands in quotes before a colon, if one does.
func (a *audit) quotedKey(colon int) (from int, found bool) {
	if colon < minKeyTokens || !strings.Contains(`"'`, a.Tokens[colon-1].Text) {
		return 0, false
	}
	from = colon - minKeyTokens + 1
	for from > 0 && colon-from < maxKeyTokens && a.Tokens[from-1].Text != a.Tokens[colon-1].Text {
		from--
	}
	return from, a.keys[a.Quote(Span{from, colon - 1})]
}

// bareKey is quotedKey for a key with no quotes, as in YAML.
func (a *audit) bareKey(colon int) (from int, found bool) {
	for from = colon - 1; from >= max(0, colon-maxKeyTokens); from-- {
		if a.keys[a.Quote(Span{from, colon})] {
			return from, true
		}
	}
	return 0, false
}

func (a *audit) inPre(token int) bool {
	for b := a.CellOf[token]; b > 0; b = a.Blocks[b].Parent {
		if a.Blocks[b].Tag == "pre" {
			return true
		}
	}
	return false
}

// expectsNothing reports whether the right page is an empty or an error state.
func (a *audit) expectsNothing() bool {
	if slices.ContainsFunc(a.expectations, func(e expectation) bool { return e.Count == 0 }) || len(a.emptyLists) > 0 && !a.hasRecords() && len(a.values) <= maxEmptyStateValues {
		return true
	}
	return slices.ContainsFunc(a.values, func(v *value) bool {
		key, _, _ := strings.Cut(strings.ReplaceAll(v.path, "[", "."), ".")
		return hint.Is(hint.Failure, strings.ToLower(key)) && !v.blank() && len(a.values) <= maxErrorStateValues
	})
}

// checkAnswer reports a page that presents next to none of the data. It reports whether it did.
func (a *audit) checkAnswer() bool {
	due := filter(a.values, func(v *value) bool {
		return v.bits() >= telling && !v.rule.Ignore && !v.rule.Optional && !a.prompt.quotes(v)
	})
	if len(due) == 0 || a.expectsNothing() {
		return false
	}
	var dumps []Span
	if !hint.Any(hint.Source, slices.Collect(maps.Keys(a.prompt.words))) {
		dumps = a.dumps()
	}
	shown := a.presented(dumps)
	apology := slices.ContainsFunc(words(a.Tokens), func(word string) bool { return hint.Is(hint.Apology, word) }) && len(a.series) == 0
	needed := 1 + oneIf(len(due) > maxSmallData)
	if apology || dumps != nil {
		needed = min(enoughValues, half(len(due)+1))
	}
	drawn := slices.ContainsFunc(a.Blocks, func(b Block) bool {
		return (b.Tag == "svg" || b.Tag == "canvas") && min(b.Frame.W, b.Frame.H) >= minChartSize
	})
	switch {
	case shown >= needed || drawn && shown > 0:
		return false
	case a.strict && dumps == nil && !apology && len(due) <= maxSeparateFindings: // each is better told by itself
		return false
	case dumps != nil:
		a.add(Finding{Rule: NoAnswer, Message: "the page prints the data as raw JSON or YAML, and presents next to none of it", Places: dumps})
	case len(a.Tokens) == 0:
		a.add(Finding{Rule: NoAnswer, Message: "the page shows none of the data"})
	default:
		at := Span{0, min(len(a.Tokens), maxQuotedTokens)}
		a.add(Finding{Rule: NoAnswer, Message: "the page shows next to none of the data, such as " + show(slices.MaxFunc(first(due, maxValuesTried), byTelling).text) + "; it says " + a.quote(at), Places: []Span{at}})
	}
	return true
}

// presented counts the different values, and figures worked out from them, that the page shows outside some spans.
func (a *audit) presented(outside []Span) int {
	seen := map[string]bool{}
	counts := func(s Span) bool {
		return !slices.ContainsFunc(outside, s.overlaps) && len(seen) <= maxPresented && !strings.Contains(a.prompt.spelling, a.in(s).Spelling())
	}
	for _, m := range a.credited {
		if m.size() > 0 && (m.bits >= modest || len(a.series) > 0) && counts(m.Span) {
			seen[a.in(m.Span).Spelling()] = true
		}
	}
	for _, at := range a.anchors {
		if !at.inner && at.bits() >= telling && !a.isCommonWord(at) && counts(at.Span) {
			seen[a.in(at.Span).Spelling()] = true
		}
	}
	for _, f := range first(a.figures.plain, maxFiguresTried) {
		if len(seen) < enoughValues && f.bits >= telling && counts(f.Span) && a.sourceOf(f, nil).bits >= telling {
			seen[a.in(f.Span).Spelling()] = true
		}
	}
	return len(seen)
}

// isCommonWord reports whether an anchor is a word such as "error" or "list" within a longer text.
// Those are in many payloads, and on many pages.
func (a *audit) isCommonWord(at anchor) bool {
	oneWord := at.figure == nil && at.size() == 1 && a.Tokens[at.From].Kind == lex.Word
	return oneWord && at.term.values[0].code && a.trimmed(a.cellAround(at.From)) != at.Span
}

// byTelling orders values by how well they stand for their data in a message: names first, then other texts.
func byTelling(v, w *value) int {
	rank := func(v *value) int { return oneIf(v.isName()) + oneIf(hint.Any(hint.Name, v.field.words)) }
	return rank(v) - rank(w)
}
