package account

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/selection"
)

// listing is a record as the page presents it.
type listing struct {
	Span
	record *record
	// group is nil for one that stands by itself, as a featured card does.
	group *group
}

// checkExpectation compares the records that the page lists, and their order, with those that were asked for.
func (a *audit) checkExpectation(e expectation, vignettes []*vignette) {
	if e.collection == nil {
		return
	}
	listed := a.mainListing(e, vignettes)
	shown := map[*record]bool{}
	for _, l := range listed {
		shown[l.record] = true
	}
	// Beside a list, a record that is only named, or only counted in a tile, is still missing from it.
	for _, v := range filter(vignettes, func(v *vignette) bool {
		return len(listed) < minRepeats || len(v.told()) >= minClues && slices.ContainsFunc(v.told(), a.isName)
	}) {
		shown[v.record.within(e.collection)] = true
	}
	for _, s := range a.series {
		for _, r := range filter(s.shown, func(r *row) bool { return len(r.told()) >= minClues && a.named(r, nil) }) {
			shown[r.record.within(e.collection)] = true
		}
	}
	// A row may hold a second record, which only its name shows. On a page with no list, a short name is enough.
	for _, at := range a.anchors {
		v, isName := at.term.values[0], at.figure == nil && !at.inner && at.term.isOneRecords()
		second := at.bits() == maxBits && a.inSeries[at.From] != nil && !a.settled[at.From]
		if isName && (second || len(listed) < minRepeats && at.bits() >= minNameBits) {
			shown[v.record.within(e.collection)] = true
		}
	}
	if len(e.collection.records) == 1 && len(a.credited) > 0 {
		shown[e.collection.records[0]] = true
	}
	var absent, tied []*record
	for _, r := range e.collection.records {
		switch item, ok := e.standings[r]; {
		case ok && item.Standing == selection.Wanted && !shown[r]:
			absent = append(absent, r)
		case ok && item.Standing == selection.Tied:
			tied = append(tied, r)
		}
	}
	slices.SortStableFunc(absent, func(p, q *record) int { return e.standings[p].Rank - e.standings[q].Rank })
	places := e.Count - countOf(e.Records, func(item selection.Record) bool { return item.Standing == selection.Wanted })
	a.reportAbsent(e, absent, places-countOf(tied, func(r *record) bool { return shown[r] }))
	for _, l := range listed {
		switch item := e.standings[l.record]; item.Standing {
		case selection.Rejected:
			a.add(Finding{Rule: Selection, Path: l.record.path, Message: fmt.Sprintf("%s is listed, but only records with `%.120s` were asked for", a.nameOf(l.record), e.Where), Places: []Span{l.Span}})
		case selection.Tied:
			places--
			if places >= 0 {
				continue
			}
			fallthrough
		case selection.PastLimit:
			a.add(Finding{Rule: Selection, Path: l.record.path, Message: fmt.Sprintf("%s is listed, but is not among the first %d%s", a.nameOf(l.record), e.Count, keyOf(item)), Places: []Span{l.Span}})
		}
	}
	if e.Sorted {
		a.checkOrder(e, listed)
	}
}

func keyOf(item selection.Record) string {
	if item.Key == "" {
		return ""
	}
	return " (" + item.Key + ")"
}

func (a *audit) reportAbsent(e expectation, absent []*record, unfilled int) {
	a.lacking += len(absent) + max(unfilled, 0)
	switch {
	case len(absent) > maxSeparateFindings:
		a.add(Finding{Rule: Selection, Path: e.Path, Message: fmt.Sprintf("%d of the %d records that were asked for are not shown, such as %s", len(absent), e.Count, a.nameOf(absent[0]))})
	case unfilled > 0 && len(absent) == 0:
		a.add(Finding{Rule: Selection, Path: e.Path, Message: fmt.Sprintf("%d records were asked for, and the page shows %d of them", e.Count, e.Count-unfilled)})
	default:
		for _, r := range absent {
			a.add(Finding{Rule: Selection, Path: r.path, Message: fmt.Sprintf("%s%s was asked for, but is not shown", a.nameOf(r), keyOf(e.standings[r]))})
		}
	}
}

// mainListing returns the page's answer, in the order of reading: the series with most of the records
// that were asked for, and the featured cards that it lacks. What a page adds under another heading,
// such as the records that it left out and why, is no part of it.
func (a *audit) mainListing(e expectation, vignettes []*vignette) (best []listing) {
	asked := func(l listing) bool { return e.standings[l.record].Standing <= selection.Tied }
	richest := 0.0
	for _, s := range a.series {
		var listed []listing
		seen, answers := map[*record]bool{}, map[*group]bool{}
		for _, r := range s.shown {
			record := r.record.within(e.collection)
			if _, ok := e.standings[record]; ok && !seen[record] {
				l := listing{r.span(), record, r.group}
				seen[record], listed, answers[r.group] = true, append(listed, l), answers[r.group] || asked(l)
			}
		}
		// A group with none of them is a section of its own, unless the page gives each record a group.
		if !slices.ContainsFunc(listed, func(l listing) bool {
			return !answers[l.group] && len(l.group.rows) == 1 && countOf(listed, asked) < e.Count
		}) && e.Count > 0 {
			listed = filter(listed, func(l listing) bool { return answers[l.group] })
		}
		a.inReadingOrder(listed)
		if best == nil || cmp.Or(countOf(listed, asked)-countOf(best, asked), cmp.Compare(s.merit(), richest)) > 0 {
			best, richest = listed, s.merit()
		}
	}
	var featured []listing
	for _, v := range vignettes {
		l := listing{Span: v.Span, record: v.record.within(e.collection)}
		same := func(other listing) bool { return other.record == l.record }
		isCard := len(v.told()) >= minCardValues && a.CellOf[v.From] != a.CellOf[v.To-1]
		_, ranked := e.standings[l.record]
		isNew := !slices.ContainsFunc(best, same) && !slices.ContainsFunc(featured, same)
		leads := len(best) == 0 || l.To <= best[0].From
		wanted := asked(l) || countOf(best, asked)+len(featured) < e.Count
		if !ranked || !isCard || !isNew {
			continue
		}
		if leads && wanted {
			featured = append(featured, l)
		}
	}
	return append(featured, best...)
}

// inReadingOrder sorts the rows of each group as they are drawn, where CSS has turned them round.
func (a *audit) inReadingOrder(listed []listing) {
	for from := 0; from < len(listed); {
		to := from + 1
		for to < len(listed) && listed[to].group == listed[from].group {
			to++
		}
		rows := listed[from:to]
		top := func(l listing) float64 { return a.Box(Span{l.From, l.From + 1}).Y }
		aboveFirst := func(l listing) bool { return top(l) < top(rows[0])-half(a.Box(rows[0].Span).H) }
		if len(rows) >= minReversedRows && every(rows[1:], aboveFirst) && top(rows[len(rows)-1]) <= top(rows[1]) {
			slices.Reverse(rows)
		}
		from = to
	}
}

// misordered returns the places at which a record comes after one that it should come before. A page that
// groups its records by something else need keep the order only within each group.
func (a *audit) misordered(e expectation, listed []listing) (places []int) {
	for i := 1; i < len(listed); i++ {
		p, q := e.standings[listed[i-1].record], e.standings[listed[i].record]
		together := listed[i-1].group == listed[i].group || listed[i-1].group == nil
		if together && p.Standing != selection.Rejected && q.Standing != selection.Rejected && p.Rank > q.Rank {
			places = append(places, i)
		}
	}
	return places
}

func (a *audit) checkOrder(e expectation, listed []listing) {
	if places := a.misordered(e, listed); len(places) > 0 {
		early, late := listed[places[0]-1], listed[places[0]]
		a.add(Finding{Rule: ruleOrder, Path: e.Path, Places: []Span{early.Span, late.Span}, Message: fmt.Sprintf("%s%s comes before %s%s, against the order that was asked for",
			a.nameOf(early.record), keyOf(e.standings[early.record]), a.nameOf(late.record), keyOf(e.standings[late.record]))})
	}
}
