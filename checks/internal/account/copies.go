package account

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// What speaks for and against a text being a changed copy of a value.
var (
	pagesOwnWords = source{"a page often builds its own words on the data's", -8}
	wholeLine     = source{"it is all that its line says", 3}
	otherDigits   = source{"only digits differ", 6}
	otherSpelling = source{"a word is spelt nearly alike", 3}
)

// What a changed copy of a text looks like.
const (
	minCopyWords    = 2 // words of a text that can have one
	wordsPerChange  = 8 // words for which one more may differ
	maxSmallWord    = 5 // bytes of a word that only fits the text into a sentence
	minMisspeltWord = 5 // bytes of a word that can be told to be misspelt
	maxTypos        = 2 // edits that leave it nearly alike
)

// checkLoneTexts looks for a lone text that the page has with a word or a number changed,
// and for a vignette with another record's name.
func (a *audit) checkLoneTexts(vignettes []*vignette) {
	positions := map[string][]int{}
	var spoken []int
	for token := range a.Tokens {
		if a.speaks(token) {
			positions[a.Tokens[token].Text], spoken = append(positions[a.Tokens[token].Text], len(spoken)), append(spoken, token)
		}
	}
	check := func(values []*value, inside Span) {
		for _, v := range first(values, maxValuesTried) {
			if !v.isProse() || slices.ContainsFunc(a.anchorsIn(inside), func(at anchor) bool { return at.term == a.index.termsOf[v][0] }) {
				continue
			}
			if at, w := a.nearCopy(v, inside, positions, spoken); w != nil {
				a.remark(v, "%s may be a changed copy of it:%s", a.quote(at), w)
				if w.total() >= strong {
					a.report(v, ruleMissing, fmt.Sprintf("expected %s%s, found %s", show(v.text), a.whose(v), a.quote(at)), at)
				}
			}
		}
	}
	check(a.lone().values, Span{0, len(a.Tokens)})
	for _, v := range vignettes {
		check(v.record.values, v.Span)
		a.checkBorrowed(v)
	}
}

// isProse reports whether a value is a text of several words that a page would copy: no date, and no address but an email's.
func (v *value) isProse() bool {
	isLink := v.target != "" && !strings.Contains(v.text, "@")
	return len(v.parts) >= minCopyWords && !v.dated && !v.rule.Ignore && !isLink
}

// nearCopy returns the span that has most of a text's words at their places, and others for the rest.
func (a *audit) nearCopy(v *value, inside Span, positions map[string][]int, spoken []int) (at Span, best weighing) {
	for offset, word := range first(v.parts, maxCopyStarts) {
		for _, position := range first(positions[word], maxHits) {
			start := position - offset
			if start < 0 || start+len(v.parts) > len(spoken) {
				continue
			}
			s := Span{spoken[start], spoken[start+len(v.parts)-1] + 1}
			if !inside.holds(s) || a.CellOf[s.From] != a.CellOf[s.To-1] {
				continue
			}
			if w := a.weighCopy(v, s, spoken[start:start+len(v.parts)]); w != nil && (best == nil || w.total() > best.total()) {
				at, best = s, w
			}
		}
	}
	return at, best
}

// weighCopy compares a text word by word with the tokens of a span. It returns nil if they are no changed copy.
func (a *audit) weighCopy(v *value, s Span, tokens []int) (w weighing) {
	shared, slip, differing, digits, misspelt := 0.0, 0.0, 0, 0, 0
	for n, token := range tokens {
		switch want, got := v.parts[n], a.Tokens[token].Text; {
		case want == got && (a.quoted[token] || a.prompt.words[got]):
		case want == got:
			shared += textBits(a.Tokens[token : token+1])
		case a.quoted[token] || a.settled[token] || isVariant(want, got, v.parts):
			return nil
		case (n == 0 || n == len(tokens)-1) && a.isSmallWord(token):
			return nil // a small word that fits the text into a sentence
		default:
			differing++
			digits += oneIf(plainDecimal.MatchString(want) && plainDecimal.MatchString(got))
			slip += slipBits(want, got) * float64(oneIf(plainDecimal.MatchString(want)))
			misspelt += oneIf(len(want) >= minMisspeltWord && !plainDecimal.MatchString(want) && levenshtein.ComputeDistance(want, got) <= maxTypos)
		}
	}
	if differing == 0 || differing > 1+len(tokens)/wordsPerChange {
		return nil
	}
	w = weighing{{"the words that they share", min(shared, maxBits)}, pagesOwnWords}
	w.addIf(a.trimmed(a.cellAround(s.From)) == s || a.segmentFrom(s.From) == s && a.startsSegment(s.From), wholeLine)
	w.addIf(digits == differing, otherDigits)
	w.add("they differ by a typo", slip)
	w.addIf(misspelt == differing, otherSpelling)
	w.add("its label names the field", a.labelBits(a.labelOf(s), v.field))
	return w
}

// isVariant reports whether a word is the wanted one made longer or shorter, or another of the text's words.
// A number that is cut short or moved is no variant.
func isVariant(want, got string, text []string) bool {
	return strings.HasPrefix(got, want) || !plainDecimal.MatchString(got) && (strings.HasPrefix(want, got) || slices.Contains(text, got))
}

// isSmallWord reports whether a token is a short word without capitals.
func (a *audit) isSmallWord(token int) bool {
	text := a.Tokens[token].Text
	return len(text) <= maxSmallWord && a.Quote(Span{token, token + 1}) == text && !plainDecimal.MatchString(text)
}

// vignetteReach is how many tokens outside a vignette its own name may stand.
const vignetteReach = 40

// checkBorrowed reports a vignette that has another record's name in place of its own.
func (a *audit) checkBorrowed(v *vignette) {
	told := v.told()
	if len(told) < minClues || v.score < minBorrowerScore {
		return
	}
	near := func(m mention) bool { return m.overlaps(Span{v.From - vignetteReach, v.To + vignetteReach}) }
	for _, at := range a.anchorsIn(v.Span) {
		if at.figure != nil || !a.standsOutside(at) || slices.ContainsFunc(v.mentions, func(m mention) bool { return m.overlaps(at.Span) }) {
			continue
		}
		f := at.term.values[0].field
		own := v.record.own(f)
		whole := a.startsSegment(at.From) && a.trimmed(a.segmentFrom(at.From)).To <= at.To
		if own == nil || f.many || own.code || own.rule.Ignore {
			continue
		}
		if !whole || !every(at.term.values, func(w *value) bool { return w.record != a.top }) || slices.ContainsFunc(a.placesOf(own), near) {
			continue
		}
		a.report(own, ruleMissing, fmt.Sprintf("expected %s beside %s, found %s", show(own.text), a.quote(told[0].Span), a.quote(at.Span)), at.Span)
	}
}
