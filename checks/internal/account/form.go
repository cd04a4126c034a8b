package account

import "slices"

// form is a way in which a page can present a value. It costs the bits that it takes to choose it, so
// that a far-fetched one needs more agreement before it is believed. Its name is the one that
// `fields` knows it by.
type form struct {
	name string
	cost float64
	// factor takes a number from the data to the page, and unit is the one that the data counts in.
	factor float64
	unit   *unit
	// zone is the one in which an instant is shown.
	zone *zone
}

// The forms of a text.
var (
	verbatim  = form{name: "verbatim"}
	markdown  = form{name: "markdown", cost: 1}
	teaser    = form{name: "teaser", cost: 1}
	shortened = form{name: "shortened", cost: 3}
	link      = form{name: "link"}
	wording   = form{name: "wording"}
)

// The forms of a number. Any of them may also be rounded or abbreviated.
var (
	plain       = form{name: "number", factor: 1}
	cents       = form{name: "cents", cost: 2, factor: 1e-2}
	percent     = form{name: "percent", cost: 1, factor: 1e2}
	basisPoints = form{name: "cents", cost: 4, factor: 1e-2}
	// scaled are those where only a heading tells the unit, if anything does.
	scaled = []form{
		cents,
		{name: "percent", cost: 5, factor: 1e2},
		{name: "converted", cost: 5, factor: 1e-3},
		{name: "converted", cost: 7, factor: 1e-6},
		{name: "converted", cost: 7, factor: 1.0 / 60},
		{name: "converted", cost: 7, factor: 1.0 / 3600},
	}
)

// What it costs to suppose that a number was rounded, that its sign was put in other ways, or that it
// is in another unit than the one beside it.
const (
	roundingCost   = 1.0
	signCost       = 1.0
	conversionCost = 3.0
)

// The names of the forms of a moment, which are its parts.
const (
	asDate    = "date"
	asTime    = "time"
	asMonth   = "month"
	asYear    = "year"
	asWeekday = "weekday"
)

// family returns the form that stands for all those that one column may mix. A text is cut short only
// where it is long, and a number is held to one form.
func (f form) family() form {
	if slices.Contains([]form{markdown, teaser, shortened}, f) {
		return verbatim
	}
	return f
}

func (f form) String() string {
	switch {
	case f.unit != nil:
		return "converted from " + f.unit.names[0]
	case f.zone != nil:
		return f.name + " " + f.zone.String()
	}
	return f.name
}
