package fidelity

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var figureLike = regexp.MustCompile(`^\S*\d\S*$`)

// show writes a value for a message. Words get quotes, and figures do not need them.
func show(text string) string {
	if figureLike.MatchString(text) && len(text) <= longestFigure {
		return text
	}
	return scene.Quote(text)
}

// fieldName returns a value's path from its record on.
func fieldName(v *value) string {
	parts := strings.Split(v.pattern, "].")
	return parts[len(parts)-1]
}

// nameOf returns what a record is called: its name or title, its key, or failing those its first value.
func (j *verdicts) nameOf(r *record) string {
	if len(r.values) == 0 {
		return "another record"
	}
	key, best := j.layouts[r.collection].key, 0
	for _, v := range r.values {
		if words := v.field.words; len(words) == 1 && hint.Naming(words[0]) > best {
			key, best = v.field, hint.Naming(words[0])
		}
	}
	return show(r.values[max(slices.IndexFunc(r.values, func(v *value) bool { return v.field == key }), 0)].text)
}

func (j *verdicts) whose(v *value) string {
	if v.record.collection == nil {
		return fieldName(v)
	}
	return fieldName(v) + " of " + j.nameOf(v.record)
}

// explain says why a value has no occurrence. One that may be left out gets no finding.
func (e *examination) explain(v *value) Finding {
	switch {
	case v.optional:
		return Finding{}
	case e.absences().folds(v):
		return Finding{Finding: results.Finding{Rule: "fidelity/missing", Message: show(v.text) + " is left out"}, Unlisted: true}
	}
	if f, probed := e.absent.probed[v]; probed {
		return f
	}
	f, _ := e.investigate(v)
	return f
}

// judgeUnseen works out the judgement that the page would get if all its text could be read.
func (e *examination) judgeUnseen() {
	all := flatten(e.root, true)
	e.unseen = e.verdicts
	if all.text != e.text {
		e.unseen = judge(newSearch(e.data, all, e.locale))
	}
}

// investigate looks for what has become of a value. It is traced if the page has it hidden, misplaced,
// changed or in another form.
func (e *examination) investigate(v *value) (f Finding, traced bool) {
	misplaced, isMisplaced := e.misplaced(v)
	if o, ok := e.unseen.chosen[v]; ok {
		// A hidden copy in a tooltip or for another screen does not explain a wrong value in sight.
		sight := e.unseen.sight(o.at.stretch)
		if _, wrong := e.inItsSlot(v); sight.Cause != scene.Readable && (sight.Cause >= scene.Clipped || !isMisplaced && !wrong) {
			f = e.unseen.finding("fidelity/unseen", fmt.Sprintf("%s is in the page, but it is %s", show(v.text), sight.Why), o.at.stretch)
			if sight.Cause == scene.Ellipsis && v.term.evidence == longText {
				f.Fix = teaserForm.adviceFor(v)
			}
			return f, true
		}
	}
	if isMisplaced {
		return misplaced, true
	}
	return e.missing(v)
}

// misplaced looks for the value with another record that has no use for it.
func (e *examination) misplaced(v *value) (Finding, bool) {
	l := e.layouts[v.record.collection]
	if l == nil || l.home(v.record) == nil {
		return Finding{}, false
	}
	for _, o := range e.found[v.term.id] {
		if e.claims[o.core] != nil || !o.usable(v.field) || o.choice || o.loose {
			continue
		}
		owners := l.owners[placed{v.field, o}]
		if v.field == l.key {
			owners = slices.DeleteFunc(slices.Clone(l.instancesIn(e.cellOf[o.from])), func(in *instance) bool { return in.mark != o })
		}
		for _, in := range owners {
			if len(owners) > 1 || !l.hasNoUseFor(in, v) {
				continue
			}
			message := fmt.Sprintf("%s is shown with %s, but belongs to %s", show(v.text), e.nameOf(in.record), e.nameOf(v.record))
			if v.field == l.key {
				message = fmt.Sprintf("%s is shown with the values of %s", show(v.text), e.nameOf(in.record))
			}
			places := []stretch{o.stretch}
			if at, ok := e.inItsSlot(v); ok {
				places = append(places, at)
			}
			return e.finding("fidelity/misplaced", message, places...), true
		}
	}
	// Under the wrong heading, it is the record that has moved, and the heading is not spare.
	home := l.home(v.record)
	if other := l.otherValue(home, v); other != nil && len(e.found[v.term.id]) > 0 && len(l.owners[placed{v.field, other}]) > 1 {
		return e.finding("fidelity/misplaced", fmt.Sprintf("%s is shown under %s, but belongs under %s",
			e.nameOf(v.record), show(e.quote(other.stretch)), show(v.text)), home.mark.stretch), true
	}
	return Finding{}, false
}

// hasNoUseFor reports whether an instance firmly shows another record, which does not have a value too.
func (l *layout) hasNoUseFor(in *instance, v *value) bool {
	return in.record != nil && in.record != v.record && l.holdsFirmly(in, v.field) &&
		!slices.ContainsFunc(in.record.values, func(w *value) bool { return w.term == v.term && w.field == v.field })
}

// inItsSlot returns what the value's record shows where the other records show that field.
func (j *verdicts) inItsSlot(v *value) (stretch, bool) {
	l := j.layouts[v.record.collection]
	if l == nil || l.home(v.record) == nil {
		return stretch{}, false
	}
	return j.inSlotOf(l, l.home(v.record), v)
}

func (j *verdicts) inSlotOf(l *layout, in *instance, v *value) (stretch, bool) {
	h := l.habitOf(in, v.field)
	if !h.settled || in.region < 0 {
		return stretch{}, false
	}
	at, _, ok := l.contentAt(j.cellOf[in.mark.from], h.slot, v.term.kind)
	for t := at.from; t < at.to && ok; t++ {
		ok = j.claims[t] == nil
	}
	return at, ok
}

// isTemplate reports whether a cell says what the page says again and again, and the data does not: a
// button or a label that has moved up into the place of a lost value.
func (s *search) isTemplate(at stretch) bool {
	return !s.hasData(at) && strings.Count(s.text, s.text[s.tokens[at.from].Start:s.tokens[at.to-1].End]) >= surePattern
}

func (e *examination) missing(v *value) (f Finding, traced bool) {
	l := e.layouts[v.record.collection]
	var home *instance
	where := ""
	if l != nil && len(v.record.collection.records) > 1 {
		home = l.home(v.record)
		if v.field != l.key && e.nameOf(v.record) != show(v.text) {
			where = " for " + e.nameOf(v.record)
		}
	}
	near, ok := e.inItsSlot(v)
	if !ok || v.term.kind == textKind && e.isTemplate(near) {
		near, ok = e.nearest(v)
	}
	all := e.found[v.term.id]
	switch choice := slices.IndexFunc(all, func(o *occurrence) bool { return o.choice }); {
	case ok:
		f = e.finding("fidelity/missing", fmt.Sprintf("expected %s%s, found %s", show(v.text), where, show(e.quote(near))), near)
	case choice >= 0:
		f = e.finding("fidelity/missing", fmt.Sprintf("%s is among the options%s, but is not the one selected", show(v.text), where), all[choice].stretch)
	case len(all) > 0 && !slices.ContainsFunc(all, func(o *occurrence) bool { return !o.mentioned() }):
		f = e.finding("fidelity/missing", fmt.Sprintf("%s is not shown%s, only mentioned in %s", show(v.text), where, show(all[0].within.phrases[0])), all[0].stretch)
	case !slices.ContainsFunc(all, func(o *occurrence) bool { return o.usable(v.field) && !o.loose }):
		f = e.finding("fidelity/missing", fmt.Sprintf("%s%s is not on the page", show(v.text), where))
	case where != "":
		f = e.finding("fidelity/missing", fmt.Sprintf("%s is not shown%s, only elsewhere", show(v.text), where))
	default:
		f = e.finding("fidelity/missing", fmt.Sprintf("%s is shown fewer times than the data has it", show(v.text)))
	}
	if len(f.Places) == 0 && home != nil {
		around := e.finding("", "", home.mark.stretch)
		f.Element = around.Element
		if len(around.Places) > 0 && home.firm {
			f.Places = append(f.Places, l.boxOf(home))
		}
	}
	if v.otherHalf != nil && !v.dayOfInstant && !ok {
		f.Message = "the time of " + f.Message
	}
	if !ok {
		near = stretch{}
	}
	other, reworded := e.formOf(v, near)
	f.Fix = cmp.Or(other.adviceFor(v), e.generalAdvice(v))
	return f, ok || reworded
}

// standings put the ranks of options in words.
var standings = [...]string{
	inSlot:          "where the other records have this field",
	inHome:          "with its record",
	inOtherInstance: "where its record is shown again",
	unplaced:        "and belongs to no record",
	open:            "where the layout does not say whose it is",
	lastResort:      "only as part of something else, or in a loose reading",
}

// remarks says where each selected value was found.
func (e *examination) remarks(selected func(path string) bool) (notes []results.Note) {
	for _, v := range e.data.values {
		if selected == nil || v.name || !selected(v.path) {
			continue
		}
		message := "it was not found unchanged with its record"
		if o := e.chosen[v]; o.at != nil {
			message = fmt.Sprintf("it is found as %s, %s", show(e.quote(o.at.stretch)), standings[o.rank])
		}
		notes = append(notes, results.Note{Path: v.path, Message: message, Explains: true})
	}
	return notes
}
