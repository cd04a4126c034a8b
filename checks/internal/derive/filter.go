package derive

import (
	"fmt"
	"slices"
	"time"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// filter is records that a page may mean without naming them, as "revenue" means the payments that succeeded.
type filter struct {
	set  *Set
	name string
	// words would name it, and negated is set if it is all but those.
	words   []string
	negated bool
	cost    float64
	// workings are the kinds of word that would say how it compares.
	workings []string
	// usual is set if it leaves out the odd records, as pages do without saying so.
	usual bool
	// parts are the two that it combines, if it does.
	parts [2]*filter
}

// What each kind of filter costs, besides the choice among those of its kind.
const (
	kindCost       = 3.0
	commonestGain  = 1.5 // the commonest kind is the usual one to count
	allButCost     = 1.0
	twoKindsCost   = 2.5
	presenceCost   = 5.0
	signCost       = 4.0
	comparisonCost = 3.0
	weekendCost    = 7.0
	numberKindCost = 3.0

	// What it adds to a comparison if the two keys share no word.
	unrelatedFieldCost = 10.0
	unrelatedLimitCost = 5.0
	derivedLimitCost   = 5.0 // more, if the limit is not a value of the data
)

// maxMergedGap is the most by which a filter may cost more than one with the same records, and still lend it its words.
const maxMergedGap = 5.0

// addFilter adds a filter that leaves some records out, or merges it with one that has the same.
func (t *table) addFilter(f filter) {
	if f.set.size == 0 || f.set.size == t.size || len(t.filters) >= maxFilters {
		return
	}
	for _, other := range t.filters {
		if slices.Equal(other.set.rows, f.set.rows) && other.negated == f.negated {
			if f.cost > other.cost+maxMergedGap {
				return
			}
			if f.cost < other.cost {
				other.name = f.name
			}
			other.usual, other.workings = other.usual || f.usual, slices.Concat(other.workings, f.workings)
			other.words, other.cost = slices.Concat(other.words, f.words), min(other.cost, f.cost)
			return
		}
	}
	t.filters = append(t.filters, &f)
}

// addBoth adds a filter and its opposite.
func (t *table) addBoth(name, opposite string, words []string, cost float64, test func(row int) bool) {
	set := setWhere(t.size, test)
	t.addFilter(filter{set: set, name: name, words: words, cost: cost})
	t.addFilter(filter{set: t.without(set), name: opposite, words: words, negated: true, cost: cost})
}

func (t *table) addFilters(top *table) {
	if t.size <= 1 {
		return
	}
	kinds := slices.DeleteFunc(slices.Clone(t.dimensions), func(d *Dimension) bool {
		isProse := slices.ContainsFunc(d.names, func(name string) bool { return len(name) > maxKindLength })
		namesRecords := len(d.groups) == t.size && d != t.keys
		return d.isMoment || isProse || len(d.groups) > maxKinds || namesRecords
	})
	for _, d := range kinds {
		t.addKinds(d, kindCost+choiceBits(len(kinds))/2+choiceBits(len(d.groups))+bitsIf(d.numeric, numberKindCost))
	}
	for _, f := range first(t.fields, maxOptional) {
		t.addBoth(f.Pattern+" is given", f.Pattern+" is not given", f.Words, presenceCost, func(row int) bool { return f.Values[row].Path != "" })
	}
	measures := first(slices.DeleteFunc(slices.Clone(t.measures), func(m *measure) bool { return m.field == nil && m.of == nil || m.cost >= identifierCost }), maxCompared)
	for _, m := range measures {
		cost := signCost + choiceBits(len(measures))/2
		t.addFilter(filter{set: setWhere(t.size, func(row int) bool { return m.values[row] > 0 }), name: m.name + " > 0", words: m.words, cost: cost})
		t.addFilter(filter{set: setWhere(t.size, func(row int) bool { return m.values[row] == 0 }), name: m.name + " is 0", words: m.words, cost: cost + 1})
		t.addFilter(filter{set: setWhere(t.size, func(row int) bool { return m.values[row] < 0 }), name: m.name + " < 0", cost: signCost})
	}
	t.addTimeFilters(top)
	for i, m := range measures {
		for _, other := range measures[:i] {
			t.addComparison(m, other.name, slices.Concat(other.words, m.words), choiceBits(len(measures))+bitsIf(!alike(m, other), unrelatedFieldCost), func(row int) float64 { return other.values[row] })
		}
	}
	for _, limit := range first(top.measures, maxThresholds) {
		for _, m := range measures {
			t.addComparison(m, limit.name, slices.Concat(limit.words, limit.outer), choiceBits(len(measures))+bitsIf(!alike(m, limit), unrelatedLimitCost+bitsIf(limit.field == nil, derivedLimitCost)), func(int) float64 { return limit.values[0] })
		}
	}
}

// alike reports whether the keys of two measures share a word, as those of numbers that are compared mostly do.
func alike(a, b *measure) bool {
	return slices.ContainsFunc(slices.Concat(a.words, a.outer), func(word string) bool { return slices.Contains(b.words, word) || slices.Contains(b.outer, word) })
}

func (t *table) addComparison(m *measure, name string, words []string, cost float64, bound func(row int) float64) {
	for _, way := range []struct {
		sign  string
		holds func(by float64) bool
	}{{">", func(by float64) bool { return by > 0 }}, {"<", func(by float64) bool { return by < 0 }},
		{"≥", func(by float64) bool { return by >= 0 }}, {"≤", func(by float64) bool { return by <= 0 }}} {
		set := setWhere(t.size, func(row int) bool { return way.holds(m.values[row] - bound(row)) })
		t.addFilter(filter{set: set, name: m.name + " " + way.sign + " " + name, words: words, workings: []string{"above", "below", "rise", "fall"}, cost: comparisonCost + cost})
	}
}

func (t *table) addKinds(d *Dimension, cost float64) {
	commonest := slices.MaxFunc(d.groups, func(a, b *Set) int { return a.size - b.size })
	isState := hint.Any(hint.State, d.words)
	for g, set := range d.groups {
		words, name := nameWords(d.names[g]), d.name+" is "+d.names[g]
		if len(words) > maxNameWords {
			words = nil
		}
		if d.names[g] == "true" || d.names[g] == "false" {
			words = d.words
		}
		t.addFilter(filter{set: set, name: name, words: words, negated: d.names[g] == "false", cost: cost - bitsIf(set == commonest, commonestGain), usual: isState && set == commonest || d == t.keys})
		t.addFilter(filter{set: t.without(set), name: d.name + " is not " + d.names[g], words: words, negated: d.names[g] != "false", cost: cost + allButCost, usual: isState && set != commonest})
	}
	for g := range d.groups {
		for h := range g {
			// Keys that stand side by side, as "agree" and "strongly_agree" do, are often taken together.
			neighbours := d == t.keys && h == g-1
			if len(d.groups) <= maxPairedKinds || neighbours {
				t.addFilter(filter{set: either(d.groups[h], d.groups[g]), name: fmt.Sprintf("%s is %s or %s", d.name, d.names[h], d.names[g]),
					words: sharedWords(d.names[h], d.names[g]), cost: cost + bitsIf(!neighbours, twoKindsCost), usual: neighbours})
			}
		}
	}
}

func sharedWords(a, b string) []string {
	others := nameWords(b)
	return slices.DeleteFunc(nameWords(a), func(word string) bool { return !slices.Contains(others, word) })
}

func (t *table) addTimeFilters(top *table) {
	for i, l := range t.timelines {
		if i == 0 && l.hasDay {
			onWeekend := func(row int) bool {
				return l.times[row].Weekday() == time.Saturday || l.times[row].Weekday() == time.Sunday
			}
			t.addFilter(filter{set: setWhere(t.size, onWeekend), name: "it is a weekend", words: []string{"weekend"}, cost: weekendCost})
			t.addFilter(filter{set: t.without(setWhere(t.size, onWeekend)), name: "it is a weekday", words: []string{"weekday"}, cost: weekendCost})
		}
		if l.seconds == nil || l.cost > 0 {
			continue
		}
		for _, other := range slices.Concat(t.timelines[:i], first(top.timelines, maxTimelines)) {
			if other.seconds != nil && other.cost == 0 {
				t.addBoth(l.name+" is before "+other.name, l.name+" is not before "+other.name, nil, comparisonCost+1, func(row int) bool {
					return l.seconds[row] < other.seconds[min(row, len(other.seconds)-1)]
				})
			}
		}
	}
}
