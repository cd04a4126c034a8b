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

var figureLike = regexp.MustCompile(`^\S*\d\S*$`)

// show writes a value for a message. Words get quotes, and figures do not need them.
func show(text string) string {
	if figureLike.MatchString(text) && len(text) <= maxMomentLength {
		return text
	}
	return scene.Quote(text)
}

func (a *audit) quote(s Span) string { return show(a.Quote(s)) }

// expected writes a value, and what it comes to in a form where that is hard to see.
func expected(v *value, f form) string {
	switch {
	case f == cents:
		return strconv.FormatFloat(v.number*cents.factor, 'f', len("00"), 64)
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

// nameOf returns what a record is called: its name or title, or else the text that best tells it apart.
func nameOf(r *record) string {
	merit := func(v *value) int {
		if v.phrase == nil || v.target != "" || v.field.many || len(v.parts) > maxLabelTokens+maxLabelTokens {
			return 0
		}
		named := len(v.field.words) > 0 && hint.Is(hint.Name, v.field.words[len(v.field.words)-1])
		isID := slices.Contains(v.field.words, "id")
		return 1 + oneIf(!isID)*(1+oneIf(!v.code)+oneIf(named)*minRepeats+oneIf(named && len(v.field.words) == 1)) + oneIf(v.field.holders[v.text] == 1)
	}
	if len(r.values) == 0 {
		return r.path
	}
	return show(slices.MaxFunc(r.values, func(p, q *value) int { return merit(p) - merit(q) }).text)
}

// whose says which record a value is of, if there are several, and else which field.
func whose(v *value) string {
	if len(v.record.collection.records) > 1 && nameOf(v.record) != show(v.text) {
		return " for " + nameOf(v.record)
	}
	return ""
}

func nameOfList(path string) string {
	if path == "" {
		return "the data"
	}
	return path
}
