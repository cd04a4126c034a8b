package account

import (
	"math"
	"slices"
	"time"
)

// Reading is what an account has made of a page's text, for those that judge the rest of it.
type Reading struct {
	*Page
	// Figures are the plain readings of its numbers and moments, in order.
	Figures []Figure
	// Quotes are the texts of the data that it shows, in order.
	Quotes []Quote
	// Listings are its repeated structures that show records.
	Listings []Listing
	// NoAnswer is set if it presents next to none of the data.
	NoAnswer bool
}

// Figure is a number or a part of a moment.
type Figure struct {
	Span
	// Numbers are the ways to read it as one, the likeliest first. A time of day may have some too.
	Numbers []Number
	// Moment is nil for a number.
	Moment *Moment
	// Digits are those that it is written with.
	Digits string
	// Percent is set before a percent sign, and Money beside a currency.
	Percent, Money bool
	// Shows is the value that the account takes it for, and Factor what takes that from the data to the page.
	// Sure is set if its column bears that out.
	Shows  Ref
	Factor float64
	Sure   bool
	// Told is set if it is part of a text of the data, and Faulty if a finding is about it.
	Told, Faulty bool
}

// Number is an amount with no sign, known to within a step. It may be read as positive, negative or both.
type Number struct {
	Amount, Step       float64
	Positive, Negative bool
	// Measures is the kind of quantity that it is an amount of, in the first unit of that kind. It is empty for
	// the number as it is written.
	Measures string
}

// Moment is a date, a month, a time of day or a day of the week. What it does not say is -1.
type Moment struct {
	Year, Month, Day, Hour, Minute int
	Weekday                        time.Weekday
}

// Ref names a value. Its Field is a pattern, and is empty for none.
type Ref struct {
	Field, Path string
	Record      int
}

// Quote is a place where a page shows a text, with one value of each field that has it.
type Quote struct {
	Span
	Values []Ref
}

// Listing is rows that show records of one list.
type Listing struct {
	Pattern string
	Rows    []Row
}

// Row shows one record. Rows with the same Group lie side by side.
type Row struct {
	Spans         []Span
	Record, Group int
}

func (v *value) ref() Ref { return Ref{v.field.pattern, v.path, v.record.order} }

// PromptFigures returns the numbers of the prompt.
func (d *Data) PromptFigures() (all []Figure) {
	for _, f := range filter(d.prompt.figures, func(f *figure) bool { return f.kind == numberKind }) {
		all = append(all, f.export(nil))
	}
	return all
}

func (a *audit) reading() *Reading {
	r := &Reading{Page: a.Page, NoAnswer: slices.ContainsFunc(a.findings, func(f Finding) bool { return f.Rule == NoAnswer })}
	faulty, sure := a.faultyTokens(), make([]*mention, len(a.Tokens))
	for _, s := range a.series {
		listing := Listing{Pattern: s.collection.pattern}
		for _, shown := range filter(s.shown, func(r *row) bool {
			return !r.stranger && r.record != nil && (a.named(r, nil) || r.score >= minBorrowerScore)
		}) {
			listing.Rows = append(listing.Rows, Row{shown.spans, shown.record.order, shown.group.block})
		}
		for _, shown := range filter(s.shown, func(r *row) bool { return !r.stranger }) {
			for _, c := range s.columns {
				m, ok := c.agreeing[shown]
				for token := m.From; ok && token < m.To && (c.regular || c.support >= veryStrong || m.figure == nil); token++ {
					sure[token] = &m
				}
			}
		}
		if listing.Rows != nil {
			r.Listings = append(r.Listings, listing)
		}
	}
	for _, f := range a.figures.plain {
		out := f.export(within(a.figures.readings, Span{f.From, f.From + 1}))
		out.Told, out.Faulty = a.quoted[f.From] || a.quoted[f.To-1], slices.Contains(faulty[f.From:f.To], true)
		for _, m := range []*mention{a.shows[f.From], a.shows[f.To-1], sure[f.From], sure[f.To-1]} {
			if m != nil && m.figure == nil {
				out.Told = true
			} else if m != nil {
				out.Shows, out.Factor, out.Sure = m.value.ref(), m.form.factor, m == sure[f.From] || m == sure[f.To-1] || m.kind() != numberKind
			}
		}
		r.Figures = append(r.Figures, out)
	}
	refs := map[*term][]Ref{}
	for _, at := range filter(a.anchors, func(at anchor) bool { return at.figure == nil && !at.inner }) {
		if refs[at.term] == nil {
			for _, v := range at.term.values {
				if !slices.ContainsFunc(refs[at.term], func(ref Ref) bool { return ref.Field == v.field.pattern }) {
					refs[at.term] = append(refs[at.term], v.ref())
				}
			}
		}
		r.Quotes = append(r.Quotes, Quote{at.Span, refs[at.term]})
	}
	return r
}

// faultyTokens marks what a finding says is wrong, and the rows that are made up.
func (a *audit) faultyTokens() []bool {
	faulty := make([]bool, len(a.Tokens))
	for _, f := range a.findings {
		for _, at := range f.accuses() {
			for token := at.From; token < at.To; token++ {
				faulty[token] = true
			}
		}
	}
	return faulty
}

// export gives a figure with the other readings that start where it does.
func (f *figure) export(others []*figure) Figure {
	out := Figure{Span: f.Span, Digits: f.digits, Percent: f.percent, Money: f.currency != ""}
	for _, reading := range slices.Concat([]*figure{f}, others) {
		if reading.kind != numberKind || reading.To < f.To-1 || reading.To < f.To && f.kind != numberKind {
			continue
		}
		numbers := []Number{{Amount: reading.amount, Step: reading.step}}
		for _, q := range reading.quantities {
			numbers = append(numbers, Number{Amount: q.amount, Step: q.step, Measures: q.measures})
		}
		for _, n := range numbers {
			n.Positive, n.Negative = reading.positive, reading.negative
			if !math.IsNaN(n.Amount) && !slices.Contains(out.Numbers, n) { // one of several units has no amount as written
				out.Numbers = append(out.Numbers, n)
			}
		}
	}
	if f.kind != numberKind {
		out.Moment = f.exportMoment()
	}
	return out
}

func (f *figure) exportMoment() *Moment {
	m := &Moment{-1, -1, -1, -1, -1, -1}
	switch f.kind {
	case clockKind:
		m.Hour, m.Minute = f.hour, f.minute
	case weekdayKind:
		m.Weekday = f.weekday
	case dateKind:
		m.Month, m.Day = f.month, f.day
	default:
		m.Month = f.month
	}
	if f.year > 0 {
		m.Year = f.year
	}
	return m
}
