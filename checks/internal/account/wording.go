package account

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// saying is what each row of a series has at one place, in the page's own words. A row may have nothing.
type saying struct {
	rows  []*row
	spans map[*row]Span
	texts map[*row]string
}

// vocabulary is a saying read as the wording of a field: "Bezahlt" for paid, "Yes" for true.
type vocabulary struct {
	field *field
	// usual gives the wording of each value, and odd the rows that have another.
	usual map[string]string
	odd   []*row
	// bits is the evidence for it, of which repeats comes from rows that agree.
	bits, repeats float64
}

// checkWordings learns how the page words states and flags, and reports a row that has the wording of another.
func (a *audit) checkWordings(s *series) {
	fields := filter(first(s.collection.fields, maxFields), func(f *field) bool { return f.categorical() && !f.many && len(f.holders) > 1 })
	if len(s.shown) < minSayings || len(fields) == 0 {
		return
	}
	sayings := a.sayings(s)
	for _, said := range sayings {
		var best *vocabulary
		for _, f := range fields {
			v := a.readAs(s, said, f)
			if best == nil || cmp.Or(len(best.odd)-len(v.odd), cmp.Compare(v.bits, best.bits)) > 0 && v.bits > 0 || best.bits <= 0 {
				best = v
			}
		}
		if best.bits >= telling || best.bits > 0 && len(best.odd) == 0 {
			for _, r := range said.rows {
				if v := r.record.own(best.field); v != nil && !slices.Contains(best.odd, r) {
					a.credit(mention{Span: said.spans[r], value: v, form: wording})
				}
			}
		}
		if len(best.odd) > 0 && len(best.odd) <= maxOddWordings && (best.bits > best.repeats+telling || !said.followsOrder(s)) {
			a.accuseWording(said, best, half(len(fields)*(len(sayings)+1)))
		}
	}
}

// The length of a wording, in tokens.
const (
	maxSayingTokens = 8
	// maxBadgeTokens is that of one which counts even where most rows have it.
	maxBadgeTokens = 3
)

// sayings returns the places of a series where several rows have words that are no value of theirs.
func (a *audit) sayings(s *series) (all []*saying) {
	byPlace := map[string]*saying{}
	for _, r := range s.shown {
		nth := map[string]int{}
		heads := filter(r.heads, func(head Span) bool { return r.claims[a.trimmed(head).From] == nil })
		// What fills a cell by itself counts even if most rows say the same.
		alone := filter(r.spans, func(cell Span) bool {
			unclaimed := r.claims[cell.From] == nil && r.claims[cell.To-1] == nil
			return unclaimed && cell.size() <= maxBadgeTokens && !a.Runs[cell.From].Aside && a.Runs[cell.From].Target == ""
		})
		left := filter(a.leftovers(r), func(s Span) bool { return !slices.ContainsFunc(alone, s.overlaps) })
		for _, span := range slices.Concat(left, alone, heads) {
			text := strings.Join(words(a.in(span)), " ")
			if !a.speaks(span.From) && span.size() == 1 {
				text = a.Tokens[span.From].Text
			}
			if text == "" || span.size() > maxSayingTokens || len(within(a.figures.plain, span)) > 0 && span.From >= r.spans[0].From {
				continue
			}
			path := a.placeOf(r, span, textKind)[exactPath]
			nth[path]++
			key := fmt.Sprint(path, nth[path])
			if byPlace[key] == nil {
				byPlace[key] = &saying{s.shown, map[*row]Span{}, map[*row]string{}}
				all = append(all, byPlace[key])
			}
			byPlace[key].spans[r], byPlace[key].texts[r] = span, text
		}
	}
	return first(filter(all, func(said *saying) bool {
		texts := valuesOf(said.texts)
		return len(texts) >= minRepeats && (len(texts) < len(s.shown) || !every(texts, func(text string) bool { return text == texts[0] }))
	}), maxSayings)
}

func (a *audit) readAs(s *series, said *saying, f *field) *vocabulary {
	v := &vocabulary{field: f, usual: map[string]string{}}
	type pair struct{ kind, text string }
	counts, totals, sizes := map[pair]int{}, map[string]int{}, map[string]int{}
	// A row that shows the value as it is needs no wording.
	rows := filter(said.rows, func(r *row) bool {
		return !slices.ContainsFunc(s.columns, func(c *column) bool { return c.field == f && c.agreeing[r].value != nil })
	})
	for _, r := range rows {
		counts[pair{f.kindOf(r.record), said.texts[r]}]++
		totals[said.texts[r]]++
		sizes[f.kindOf(r.record)]++
	}
	// Of two wordings that a value has equally often, its own is the one that other values use less.
	merit := func(kind, text string) float64 {
		own := float64(counts[pair{kind, text}])
		return own + own/float64(totals[text]+1) - half(float64(oneIf(text == "")))
	}
	for _, r := range rows {
		kind := f.kindOf(r.record)
		if usual, known := v.usual[kind]; !known || merit(kind, said.texts[r]) > merit(kind, usual) {
			v.usual[kind] = said.texts[r]
		}
	}
	seen := map[string]bool{}
	for _, r := range rows {
		kind, text := f.kindOf(r.record), said.texts[r]
		switch {
		case text != v.usual[kind]:
			v.odd = append(v.odd, r)
		case seen[kind]:
			v.repeats += math.Log2(float64(len(rows)) / float64(totals[text]))
		case resembles(text, kind, f):
			v.bits += telling
		}
		seen[kind] = seen[kind] || text == v.usual[kind]
	}
	v.bits += v.repeats
	// The one row of its kind has no other to differ from, unless it alone has nothing there.
	if bare := filter(rows, func(r *row) bool { return said.texts[r] == "" }); len(bare) == 1 && len(v.odd) == 0 && sizes[f.kindOf(bare[0].record)] == 1 {
		if own := bare[0].record.own(f); own != nil && !own.blank() {
			v.odd = bare
		}
	}
	return v
}

// resembles reports whether a wording shares a word with the value, or with the key of a flag.
func resembles(text, value string, f *field) bool {
	own := words(lex.Tokenize(value))
	if answer := map[string]hint.Kind{"true": hint.Yes, "false": hint.No}[value]; answer != "" && hint.Is(answer, strings.ReplaceAll(text, " ", "")) {
		return true
	}
	if value == "true" {
		own = f.words
	}
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return slices.ContainsFunc(own, func(key string) bool { return hint.SameWord(key, word) })
	})
}

// followsOrder reports whether the wordings could be grades of a number or a moment, such as "Low" and "High".
func (said *saying) followsOrder(s *series) bool {
	return slices.ContainsFunc(first(s.collection.fields, maxFields), func(f *field) bool {
		size := func(r *row) float64 {
			switch v := r.record.own(f); {
			case v == nil:
				return math.Inf(-1)
			case v.moment != nil:
				return float64(v.moment.Unix())
			default:
				return v.number
			}
		}
		rows := slices.SortedStableFunc(slices.Values(said.rows), func(p, q *row) int { return cmp.Compare(size(p), size(q)) })
		seen := map[string]bool{}
		for i, r := range rows {
			changes := i > 0 && said.texts[r] != said.texts[rows[i-1]]
			if changes && (seen[said.texts[r]] || size(r) == size(rows[i-1])) {
				return false
			}
			seen[said.texts[r]] = true
		}
		return true
	})
}

func (a *audit) accuseWording(said *saying, v *vocabulary, choices int) {
	meanings := map[string]string{}
	for _, r := range said.rows {
		if kind := v.field.kindOf(r.record); !slices.Contains(v.odd, r) {
			meanings[v.usual[kind]] = kind
		}
	}
	for _, r := range v.odd {
		own, text := r.record.own(v.field), said.texts[r]
		meaning, anothers := meanings[text]
		alone := text == "" && len(said.texts) == len(said.rows)-1
		if own == nil || own.rule.Ignore || !anothers && !alone {
			continue
		}
		if text == "" && (!alone || a.mayLackWording(r, own)) {
			continue
		}
		// A heading says why its records stand together, which few of them cannot tell.
		if said.spans[r].To <= r.spans[0].From && anothers && v.repeats < telling {
			continue
		}
		w := weighing{{fmt.Sprintf("the other rows word %s alike", fieldName(own)), v.bits}}
		w.add("some field and place could line up by chance", -choiceBits(choices))
		w.add("every other row has a wording there", float64(oneIf(alone)*len(said.texts)))
		w.addIf(anothers, anothersValue)
		w.add(eachException.name, eachException.bits*float64(len(v.odd)-1))
		a.remark(own, "its row uses other words for it than the rest:%s", w)
		switch {
		case w.total() < strong:
		case alone:
			a.reportAbsence(own, fmt.Sprintf("%s is not shown for %s, though the other records show their %s", show(own.text), a.nameOf(r.record), fieldName(own)), r.span())
		default:
			a.report(own, ruleMissing, fmt.Sprintf("expected %s for %s, found %s, which the page says for %s", show(own.text), a.nameOf(r.record), a.quote(said.spans[r]), show(meaning)), said.spans[r])
		}
	}
}

// mayLackWording reports whether a row can do without words for a value: it need not show it, or says as much as the others.
func (a *audit) mayLackWording(r *row, v *value) bool {
	return v.rule.Optional || a.strict || len(a.leftovers(r)) >= a.usualLeftovers(r.series.shown)
}
