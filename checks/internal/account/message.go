package account

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// How much a message says.
const (
	maxSeparateFindings = 4  // missing values or records that each get their own finding
	maxQuotedTokens     = 40 // tokens that are quoted of a page without an answer
	maxNameParts        = 16 // words of a value by which a record is called
	maxAddressParts     = 4  // the same, for an address
	centDigits          = 2  // decimals of an amount in cents
)

var figureLike = regexp.MustCompile(`^\S*\d\S*$`)

// show writes a value for a message. Words get quotes, and figures do not need them.
func show(text string) string {
	if figureLike.MatchString(text) && len(text) <= maxFigureLength {
		return text
	}
	return scene.Quote(text)
}

func (a *audit) quote(s Span) string { return show(a.Quote(s)) }

// expected writes a value, and what it comes to in a form where that is hard to see.
func expected(v *value, f form) string {
	switch {
	case f == cents:
		return strconv.FormatFloat(v.number*cents.factor, 'f', centDigits, 64)
	case f.zone != nil && len(f.zone.times(v)) > 0 && (v.numeric || f.zone != asWritten):
		return v.text + " (" + f.zone.times(v)[0].Format(time.DateTime+" MST") + ")"
	}
	return show(v.text)
}

// fieldName returns a value's path from its record on.
func fieldName(v *value) string {
	parts := strings.Split(v.field.pattern, "].")
	return parts[len(parts)-1]
}

// topMeritBit is the bit of the most important merit of a name. Each lesser one has the next bit down.
const topMeritBit = 8

// nameOf returns what a record is called: its name or title, or else what the page shows that best tells it apart.
func (a *audit) nameOf(r *record) string {
	merit := func(v *value) (merit int) {
		longAddress := v.target != "" && v.phrase != nil && len(v.parts) > maxAddressParts
		if v.flag || longAddress || len(v.parts) > maxNameParts {
			return 0
		}
		last := v.field.words[max(len(v.field.words)-1, 0):]
		// From the least to the most important.
		for _, has := range []bool{len(v.field.words) == 1, !v.code, !hint.Any(hint.Identifier, last), v.field.holders[v.text] == 1, v.phrase != nil, hint.Any(hint.Name, last), a.isOnPage(v)} {
			merit = merit>>1 | oneIf(has)<<topMeritBit
		}
		return merit
	}
	if len(r.values) == 0 {
		return r.path
	}
	best := slices.MaxFunc(first(r.values, maxRecordValues), func(p, q *value) int { return merit(p) - merit(q) })
	if best.numeric && best.moment != nil {
		return best.moment.Format(time.DateTime)
	}
	return show(best.text)
}

func (a *audit) isOnPage(v *value) bool {
	if a.anchored == nil {
		a.anchored = map[*term]bool{}
		for _, at := range a.anchors {
			a.anchored[at.term] = a.anchored[at.term] || !at.inner && at.bits() >= slight && at.term.form != link
		}
	}
	return slices.ContainsFunc(a.index.termsOf[v], func(t *term) bool { return a.anchored[t] })
}

// whose says which record a value is of, if there are several.
func (a *audit) whose(v *value) string {
	if len(v.record.collection.records) == 1 {
		return ""
	}
	return forRecord(a.nameOf(v.record), v)
}

// forRecord adds the name of a record to a message, unless the value is that name.
func forRecord(name string, v *value) string {
	if name == show(v.text) {
		return ""
	}
	return " for " + name
}

func nameOfList(path string) string {
	if path == "" {
		return "the data"
	}
	return path
}

// shownWith says that a value stands with another record than its own.
func (a *audit) shownWith(v *value, other, own *record) string {
	if a.nameOf(own) == show(v.text) {
		return show(v.text) + " is shown with the values of " + a.nameOf(other)
	}
	return show(v.text) + " is shown with " + a.nameOf(other) + ", but belongs to " + a.nameOf(own)
}
