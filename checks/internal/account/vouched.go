package account

import "slices"

// Vouched is what the judge of a page's claims knows, and its account does not.
type Vouched struct {
	// Drawn has the paths of the values that a chart draws to scale.
	Drawn map[string]bool
	// Derived has the first token of each figure that surely follows from the data, though it is no value of it.
	// It is true for one whose whole column does.
	Derived map[int]bool
}

// heed drops the findings that rest on figures which are rightly worked out, or that a chart answers.
func (a *audit) heed(v Vouched) {
	a.findings = slices.DeleteFunc(a.findings, func(f Finding) bool {
		cleared := f.Rule == NoAnswer && len(v.Drawn) > 0
		if f.Rule == Invented && len(f.Places) > 0 { // the figure that it names is one of a column of sums or the like
			cleared = slices.ContainsFunc(within(a.figures.plain, f.Places[0]), func(at *figure) bool { return v.Derived[at.From] && at.Span == f.Places[0] })
		}
		if places := f.accuses(); !cleared && (f.lone || f.Rule == Invented) {
			var figures []*figure
			for _, at := range places {
				figures = append(figures, filter(within(a.figures.plain, at), func(f *figure) bool { return f.kind == numberKind })...)
			}
			cleared = len(figures) > 0 && every(figures, func(at *figure) bool {
				inColumn, derived := v.Derived[at.From]
				return inColumn || derived && f.lone
			})
		}
		if cleared {
			delete(a.faulty, f.value)
		}
		return cleared
	})
	a.drawn = v.Drawn
}

// accuses returns the text that a finding says is wrong.
func (f Finding) accuses() []Span {
	switch {
	case f.Absent || f.Rule == Selection || f.Rule == ruleOrder || f.Rule == NoAnswer:
		return nil
	case f.row != nil:
		return f.row.spans
	}
	return first(f.Places, 1)
}
