package fidelity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// contradictions reports values that were found, and that the page gainsays all the same.
func (e *examination) contradictions(l *layout, report func(*value, Finding)) {
	e.oddCurrency(l.collection, report)
	agreeing := 0
	var moved []*instance
	for _, r := range l.collection.records {
		home := l.home(r)
		if home == nil {
			continue
		}
		if l.withItsParent(home, r) {
			agreeing++
		} else if e.withOtherParent(l, r) {
			moved = append(moved, home)
		}
		for _, v := range r.values {
			if e.chosen[v].at != nil && !v.optional {
				e.gainsaid(l, v, report)
				e.crossedOut(l, v, report)
			}
		}
		e.reordered(r, report)
		e.unnamed(l, r, report)
		e.misnamed(l, r, report)
	}
	if agreeing < len(moved) {
		return // the page groups them in some other way
	}
	for _, in := range moved {
		if v := l.keyOf(in.record); v != nil && !v.optional {
			report(v, e.finding("fidelity/misplaced", fmt.Sprintf("%s is shown with %s, but belongs to %s",
				show(v.text), e.nameOf(l.parents[in.mark][0].record), e.nameOf(in.record.parent)), in.mark.stretch))
		}
	}
}

// withItsParent reports whether an instance stands with the parent of a record.
func (l *layout) withItsParent(in *instance, r *record) bool {
	return slices.ContainsFunc(l.parents[in.mark], func(p *instance) bool { return p.record == r.parent })
}

// withOtherParent reports whether a record stands firmly with one other parent, and nowhere with its own, which is shown.
func (j *verdicts) withOtherParent(l *layout, r *record) bool {
	parents := l.parents[l.home(r).mark]
	if len(parents) != 1 || !parents[0].firm || parents[0].record == nil {
		return false
	}
	return j.layouts[l.collection.parent].home(r.parent) != nil && !slices.ContainsFunc(l.shown[r], func(in *instance) bool { return l.withItsParent(in, r) })
}

func (l *layout) keyOf(r *record) *value {
	if i := slices.IndexFunc(r.values, func(v *value) bool { return v.field == l.key }); i >= 0 {
		return r.values[i]
	}
	return nil
}

// gainsaid reports a figure that is right in one place, such as a summary, and wrong in another.
func (e *examination) gainsaid(l *layout, v *value, report func(*value, Finding)) {
	if v.term.kind == textKind || v.dayOfInstant && e.chosen[v].shared {
		return
	}
	for _, in := range l.shown[v.record] {
		if !l.habitOf(in, v.field).strict() || len(l.linksOf(in, v)) > 0 || l.displaced(in, v) {
			continue
		}
		at, ok := e.inSlotOf(l, in, v)
		if !ok {
			continue
		}
		// A chart may round what a table gives in full.
		if shown := e.figures[at.from]; v.term.kind == numberKind && shown != nil && roundsTo(v.term.number(), numberOf(shown.Key)) {
			continue
		}
		report(v, e.finding("fidelity/missing", fmt.Sprintf("expected %s for %s, found %s", show(v.text), e.nameOf(v.record), show(e.quote(at))), at))
	}
}

// roundsTo reports whether a number, cut down to as many significant digits as another has, is that one.
func roundsTo(exact, short lex.Decimal) bool {
	digits := len(strings.Trim(strings.ReplaceAll(string(short), ".", ""), "-0"))
	whole, _, _ := strings.Cut(string(exact), ".")
	return slices.Contains(exact.Rounded(digits-len(strings.TrimLeft(whole, "-0"))), short)
}

// unnamed reports a record whose row lacks its name, which only a summary or a menu has.
func (e *examination) unnamed(l *layout, r *record, report func(*value, Finding)) {
	key, strays := l.keyOf(r), []stretch{}
	for _, v := range r.values {
		o, found := e.chosen[v]
		if !found || v.mayBeLeftOut() || o.rank != open {
			continue
		}
		if (!o.shared || len(e.found[v.term.id]) == 1) && l.inUnmarkedRow(v, o.at) {
			strays = append(strays, o.at.stretch)
		}
	}
	if key != nil && len(strays) > 0 && most(len(strays), len(r.values)-len(l.home(r).links)-1) {
		slices.SortFunc(strays, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
		report(key, e.finding("fidelity/missing", fmt.Sprintf("%s is not shown with its own values, only elsewhere", show(key.text)), strays[0]))
	}
}

// inUnmarkedRow reports whether a value stands as all the other records' do in some family, which has no mark for its own.
func (l *layout) inUnmarkedRow(v *value, at *occurrence) bool {
	for id, h := range l.habits {
		if id.field != v.field || !h.inRegion() || h.right < len(l.collection.records)-1 {
			continue
		}
		if h.shapes[l.shapeAt(at)] && !slices.ContainsFunc(l.shown[v.record], func(in *instance) bool { return in.family == id.family }) {
			return true
		}
	}
	return false
}

// misnamed reports a record that stands under the name of another, where its name is only its key
// in the data. Such a name may be left out or reworded, but not given away.
func (e *examination) misnamed(l *layout, r *record, report func(*value, Finding)) {
	name, home := r.values[0], l.home(r)
	if !name.name || !name.term.telling() || len(name.term.fields) > 1 {
		return
	}
	if !home.firm || slices.ContainsFunc(l.shown[r], func(in *instance) bool { return len(l.linksOf(in, name)) > 0 }) {
		return
	}
	for _, o := range e.found[name.term.id] {
		other := l.byRegion[l.regionOf(l.nearestMarked(e.cellOf[o.from]))]
		if other == nil || other.record == nil || other.family != home.family || !o.plain() {
			continue
		}
		if otherName := other.record.values[0]; len(l.linksOf(other, otherName)) == 0 && len(e.found[otherName.term.id]) > 0 {
			report(name, e.finding("fidelity/misplaced", fmt.Sprintf("%s is shown with the values of %s", show(name.text), show(otherName.text)), o.stretch))
			return
		}
	}
}
