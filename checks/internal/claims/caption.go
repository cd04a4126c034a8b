package claims

import (
	"cmp"
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/derive"
)

// captionFit is how the marks of a series compare with figures that are written by them.
type captionFit struct {
	gauge gauge
	// figures has each mark's, or nil, and wholes what each is out of.
	figures, wholes []*claim
	// drawn is what each mark would say, going by its size.
	drawn         []float64
	agreeing, off []int
}

// accountsFor reports whether every mark that has a size is drawn to its caption. The fit may be nil.
func (f *captionFit) accountsFor(s *series) bool {
	if f == nil || len(f.off) > 0 {
		return false
	}
	return len(f.agreeing) == countOf(s.marks, (*mark).hasSize) || len(f.agreeing) >= len(s.marks)
}

// captionFits compares a series with each column of its captions, and with each pair such as "45 of 74".
func (s *series) captionFits(gauges []gauge) (fits []captionFit) {
	columns := s.captions()
	for _, g := range gauges {
		for _, figures := range columns {
			fits = append(fits, fitCaptions(g, figures, nil))
			for _, wholes := range columns {
				if &wholes[0] != &figures[0] && g.dress == derive.Percent {
					fits = append(fits, fitCaptions(g, figures, wholes))
				}
			}
		}
	}
	fits = filter(fits, func(f captionFit) bool { return len(f.agreeing)+len(f.off) > int(f.gauge.scale) })
	slices.SortStableFunc(fits, func(a, b captionFit) int {
		return cmp.Compare(len(b.agreeing)-int(b.gauge.scale)-len(b.off), len(a.agreeing)-int(a.gauge.scale)-len(a.off))
	})
	return fits
}

// shareCaptions compares bars in tracks with the percentages by them, and returns nil unless some are off.
func (s *series) shareCaptions() (best *captionFit) {
	for _, g := range filter(s.gauges(), func(g gauge) bool { return g.axis != nil && g.axis.Ticks == nil }) {
		for _, figures := range s.captions() {
			fit := fitCaptions(g, figures, nil)
			isShare := slices.ContainsFunc(figures, func(c *claim) bool { return c != nil && c.Percent && c.target.Sign == 0 })
			if isShare && (best == nil || len(fit.agreeing) > len(best.agreeing)) {
				best = &fit
			}
		}
	}
	// Bars may also be scaled so that the longest fills its track.
	if best == nil || len(best.off) == 0 || len(s.marks) > 1 && len(fitCaptions(s.proportions(), best.figures, nil).off) == 0 {
		return nil
	}
	return best
}

func fitCaptions(g gauge, figures, wholes []*claim) (best captionFit) {
	var known []int
	said, slack := make([]float64, len(figures)), make([]float64, len(figures))
	for i, c := range figures {
		if c == nil || wholes != nil && !c.mayBePartOf(wholes[i]) {
			continue
		}
		n := c.Numbers[0]
		if g.scale != derive.AsShown || c.measures == "time" {
			n = c.measured()
		}
		known, said[i], slack[i] = append(known, i), math.Copysign(n.Amount, c.amount()), n.Step/2
		if wholes != nil {
			said[i], slack[i] = percent*c.amount()/wholes[i].amount(), percent*c.Numbers[0].Step/math.Abs(wholes[i].amount())/2
			slack[i] *= bitsIf(c.dress != derive.Whole, 1)
		}
	}
	for n, form := range formsBetween(g, said, known) {
		fit := captionFit{gauge: g, figures: figures, wholes: wholes, drawn: make([]float64, len(figures))}
		for _, i := range known {
			fit.drawn[i] = (math.Abs(g.values[i]) - form.Offset) / form.Factor
			if g.differs(i, form.Show(said[i]), slack[i]*form.Factor) {
				fit.off = append(fit.off, i)
			} else {
				fit.agreeing = append(fit.agreeing, i)
			}
		}
		if n == 0 || len(fit.agreeing) > len(best.agreeing) {
			best = fit
		}
	}
	return best
}

// mayBePartOf reports whether a figure can be a share of another, which may be nil.
func (c *claim) mayBePartOf(whole *claim) bool {
	return whole != nil && whole.amount() != 0 && whole.Money == c.Money && whole.Percent == c.Percent
}

// axisFactors take a figure to an axis that counts in thousands, in minutes or the like.
var axisFactors = []float64{1, 1e3, 1e-3, 1e6, 1e-6, 1.0 / 60, 1.0 / 3600, 1.0 / 86400}

// maxAnchors is how many of the longest marks a scale is drawn through.
const maxAnchors = 4

// formsBetween returns the scales that may take some figures to their marks.
func formsBetween(g gauge, said []float64, known []int) (forms []derive.Form) {
	if g.scale == derive.AsShown {
		if g.axis.Ticks == nil {
			return []derive.Form{{Factor: 1}}
		}
		for _, factor := range axisFactors {
			forms = append(forms, derive.Form{Factor: factor})
		}
		return forms
	}
	sorted := slices.SortedFunc(slices.Values(known), func(a, b int) int { return cmp.Compare(math.Abs(g.values[b]), math.Abs(g.values[a])) })
	for _, a := range first(sorted, maxAnchors) {
		if g.scale == derive.Proportional {
			forms = append(forms, derive.Form{Factor: math.Abs(g.values[a] / said[a])})
			continue
		}
		for _, b := range sorted[max(len(sorted)-2, 0):] {
			slope := (g.values[a] - g.values[b]) / (said[a] - said[b])
			forms = append(forms, derive.Form{Factor: slope, Offset: g.values[a] - slope*said[a]})
		}
	}
	return filter(forms, func(f derive.Form) bool { return f.Factor > 0 && !math.IsInf(f.Factor, 0) })
}

// captionColumns returns the figures that are written by the marks of each series.
func (j *judge) captionColumns() (columns []*column) {
	for _, p := range j.plots {
		for _, s := range p.series {
			var ofSeries []*column
			for _, figures := range s.captions() {
				col := &column{common: newContext(slices.Clone(s.named))}
				for i, c := range figures {
					if c != nil && c.mark == s.marks[i] {
						col.claims, col.rows = append(col.claims, c), append(col.rows, i)
					}
				}
				if len(col.claims) > 1 {
					col.keys, ofSeries = pickRows(slices.Concat(j.keysFor(s), j.keysByPlace(s, true)), col.rows), append(ofSeries, col)
				}
			}
			for _, col := range ofSeries {
				col.others = ofSeries
			}
			columns = append(columns, filter(ofSeries, (*column).open)...)
		}
	}
	return columns
}

func pickRows(keys [][]derive.Part, rows []int) (picked [][]derive.Part) {
	for _, parts := range keys {
		inRows := make([]derive.Part, len(rows))
		for i, row := range rows {
			inRows[i] = parts[row]
		}
		if slices.ContainsFunc(inRows, func(p derive.Part) bool { return p.Set != nil }) {
			picked = append(picked, inRows)
		}
	}
	return picked
}

// maxMarkFigures bounds the figures that are read by one mark.
const maxMarkFigures = 16

// captions returns, for each place among the figures of a mark, the figure of each mark there or nil.
func (s *series) captions() (columns [][]*claim) {
	type place struct {
		dress derive.Dress
		nth   int
	}
	index := map[place]int{}
	for i, m := range s.marks {
		seen := map[derive.Dress]int{}
		for _, c := range first(m.figures, maxMarkFigures) {
			dress := max(c.dress, derive.Decimal)
			at := place{dress, seen[dress]}
			seen[dress]++
			if _, known := index[at]; !known {
				index[at], columns = len(columns), append(columns, make([]*claim, len(s.marks)))
			}
			columns[index[at]][i] = c
		}
	}
	return columns
}
