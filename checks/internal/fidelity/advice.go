package fidelity

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/scenarios"
)

// form is another way to show a value, which a rule under fields allows.
type form struct {
	// when says in which case the rule is the right one, and rule is as the config writes it.
	when, rule string
	// isSet reports whether a field has the rule already.
	isSet func(*scenarios.Field) bool
}

// namedForm is one that a field lists under "as".
func namedForm(name, when string) form {
	return form{when, strconv.Quote(name), func(f *scenarios.Field) bool { return slices.Contains(f.As, name) }}
}

var (
	epochForm       = namedForm("epoch", "If the number is a Unix time")
	dateForm        = namedForm("date", "If its date alone will do")
	timeForm        = namedForm("time", "If its time alone will do")
	monthForm       = namedForm("month", "If its month will do")
	abbreviatedForm = namedForm("abbreviated", "If the page may abbreviate it")
	teaserForm      = namedForm("teaser", "If the page may cut it short")

	idForm      = form{"If this is an id that the page need not show", `"ignore"`, func(f *scenarios.Field) bool { return f.Ignore }}
	percentForm = form{"If the data is a share and the page a percentage", `"percent"`, func(f *scenarios.Field) bool { return f.Percent }}
	zoneForm    = form{"If the page shows another time zone", `{ time_zone = "Europe/Berlin" }`, func(f *scenarios.Field) bool { return f.TimeZone != "" }}
)

const centDigits = 2

func minorForm(digits int) form {
	f := form{"If the data counts in cents", `"cents"`, func(f *scenarios.Field) bool { return f.MinorUnits != 0 }}
	if digits != centDigits {
		f.when, f.rule = "If the data counts in its currency's minor unit", fmt.Sprintf("{ minor_units = %d }", digits)
	}
	return f
}

func roundForm(decimals int) form {
	return form{"If the page may round it", fmt.Sprintf("{ round = %d }", decimals), func(f *scenarios.Field) bool { return f.Round != nil && *f.Round <= decimals }}
}

// adviceFor returns the line of config for a value. It is empty for no form, and for one that the value has.
func (f form) adviceFor(v *value) string {
	if f.rule == "" || f.isSet(v.rule) {
		return ""
	}
	return fmt.Sprintf("%s, give it this rule: fields = { %q = %s }", f.when, v.pattern, f.rule)
}

var idLike = regexp.MustCompile(`^(?:[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}|[0-9a-f]{16,}|[a-z]{2,6}_[a-zA-Z0-9]{6,}|#[0-9a-fA-F]{6})$`)

// generalAdvice goes by a value's key and looks, where the page has no trace of it.
func (e *examination) generalAdvice(v *value) string {
	last := v.field.words[max(len(v.field.words)-1, 0):]
	switch {
	case idLike.MatchString(v.text) || hint.Any(hint.Identifier, last):
		return idForm.adviceFor(v)
	case v.term.kind == numberKind && hint.Any(hint.MinorUnits, last):
		return minorForm(centDigits).adviceFor(v)
	case e.pageClues().hasCanvas:
		return "Show the value as text. The page has a canvas, and a bar or a tooltip there does not show a value."
	}
	return ""
}
