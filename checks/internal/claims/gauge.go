package claims

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// gauge is one way to read the marks of a series as numbers.
type gauge struct {
	// values are in the unit of the ticks, in percent of a whole, or else in pixels.
	values []float64
	// fine is how far a right mark may be off, and coarse how far off a wrong one is.
	fine, coarse float64
	// floor is the size up to which a mark may stand for anything less, and ceiling that from which it may for more.
	floor, ceiling float64
	scale          derive.Scale
	dress          derive.Dress
	// axis is the scale that it was read from, if there is one.
	axis *chart.Scale
}

// How exactly marks are read, in pixels and in shares of the longest.
const (
	leastSlack  = 1.5
	fineShare   = 0.005
	coarseShare = 0.04
	// stubSize is that of a bar which is only there to be seen.
	stubSize = 8.0
	// minLinear is the least number of marks that show a scale with an unknown base.
	minLinear = 4
	percent   = 100.0
)

// gauges returns the ways to read a series, the likeliest first.
func (s *series) gauges() (all []gauge) {
	sizes, ends := make([]float64, len(s.marks)), make([]float64, len(s.marks))
	floating := false
	for i, m := range s.marks {
		sizes[i], ends[i] = m.End-m.Start, m.End
		floating = floating || s.Kind != chart.Line && sizes[i] != 0 && math.Abs(m.Start-s.base()) > leastSlack
	}
	hasSizes := s.Kind != chart.Line || s.Stacked
	for i := range s.Scales {
		axis := &s.Scales[i]
		switch bySize := s.gauge(sizes, axis, 0); {
		case axis.Ticks == nil:
			all = append(all, bySize)
		case s.Stacked || floating:
			all = append(all, bySize, s.gauge(ends, axis, axis.Zero))
		default:
			all = append(all, s.gauge(ends, axis, axis.Zero))
		}
	}
	if len(s.marks) == 1 || slices.ContainsFunc(all, func(g gauge) bool { return g.axis.Ticks != nil }) {
		return all
	}
	if hasSizes {
		all = append(all, s.gauge(sizes, nil, 0))
		all[len(all)-1].scale = derive.Proportional
	}
	if s.Kind != chart.Slices && !s.Stacked && len(s.marks) >= minLinear {
		// Raised off 0, so that no point counts as negative.
		all = append(all, s.gauge(ends, nil, slices.Max(ends)-2*slices.Min(ends)))
		all[len(all)-1].scale = derive.Linear
	}
	return all
}

// base is where the first bar that has a size starts.
func (s *series) base() float64 {
	for _, m := range s.marks {
		if m.End != m.Start {
			return m.Start
		}
	}
	return 0
}

func (s *series) gauge(pixels []float64, axis *chart.Scale, zero float64) gauge {
	g := gauge{axis: axis, ceiling: math.Inf(1)}
	perPixel, slack := 1.0, leastSlack
	if axis != nil {
		perPixel, slack, g.dress = axis.PerPixel, max(slack, axis.Slack), tickDress(axis.Ticks)
	}
	if axis != nil && axis.Ticks == nil {
		perPixel, g.dress, g.ceiling = perPixel*percent, derive.Percent, percent
	}
	extent := 0.0
	for i, px := range pixels {
		g.values = append(g.values, zero+perPixel*px)
		if m := s.marks[i]; s.Kind == chart.Line && !s.Stacked {
			extent = slices.Max(first(pixels, maxScan)) - slices.Min(first(pixels, maxScan))
		} else {
			extent = max(extent, math.Abs(m.End-m.Start))
		}
	}
	perPixel = math.Abs(perPixel)
	g.fine, g.coarse = (slack+fineShare*extent)*perPixel, (2*slack+coarseShare*extent)*perPixel
	if s.Kind == chart.Bars && (axis == nil || axis.Ticks == nil) && zero == 0 {
		g.floor = stubSize * perPixel
	}
	return g
}

func tickDress(ticks []chart.Label) derive.Dress {
	for _, tick := range ticks {
		tokens := lex.Tokenize(tick.Text)
		if strings.Contains(tick.Text, "%") {
			return derive.Percent
		} else if slices.ContainsFunc(tokens.Read(lex.Style{}), func(r lex.Reading) bool { return r.Currency != "" }) {
			return derive.Money
		}
	}
	return derive.Unknown
}

func (g *gauge) targets() (targets []derive.Target) {
	for _, value := range g.values {
		size := math.Abs(value)
		r := derive.Range{Low: size - g.fine, High: size + g.fine}
		targets = append(targets, derive.Target{Ranges: []derive.Range{r}, Bits: sizeBits + math.Log2(max(size/(2*g.fine), 1))})
		if size <= g.floor {
			targets[len(targets)-1].Ranges = []derive.Range{r, {High: size}}
		} else if size >= g.ceiling-g.fine {
			targets[len(targets)-1].Ranges = []derive.Range{r, {Low: size, High: math.Inf(1)}}
		}
	}
	discount(targets)
	// An unknown scale uses up one mark, and an unknown base another.
	for i := range first(targets, int(g.scale)) {
		targets[i].Bits = 0
	}
	return targets
}

// differs reports whether a mark is plainly not drawn at some value, which is known to within a slack.
func (g *gauge) differs(i int, value, slack float64) bool {
	size, value := math.Abs(g.values[i]), math.Abs(value)
	if size <= g.floor && value <= size || size >= g.ceiling-g.fine && value >= size {
		return false
	}
	return math.Abs(size-value) > g.coarse+slack
}

// about writes a number that was read off a chart, with no more digits than that bears.
func about(value, within float64) string {
	step := math.Pow10(int(math.Floor(math.Log10(within))))
	return grouped(math.Round(value/step)*step, max(-int(math.Log10(step)-noise), 0))
}

// exactly writes a result with the digits that matter.
func exactly(value float64) string {
	const digits = 4
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', max(digits, len(strconv.Itoa(int(value)))), 64), 64)
	return grouped(rounded, -1)
}

func grouped(value float64, decimals int) string {
	const groupDigits = 3
	whole, fraction, hasPoint := strings.Cut(strconv.FormatFloat(math.Abs(value), 'f', decimals, 64), ".")
	for at := len(whole) - groupDigits; at > 0; at -= groupDigits {
		whole = whole[:at] + "," + whole[at:]
	}
	if hasPoint {
		whole += "." + fraction
	}
	if value < 0 {
		return "−" + whole
	}
	return whole
}

func ordinalText(n int) string { return strconv.Itoa(n) }

// captionFit is how the marks of a series compare with figures that are written by them.
type captionFit struct {
	gauge gauge
	// figures has each mark's, or nil, and wholes what each is out of.
	figures, wholes []*claim
	// drawn is what each mark would say, going by its size.
	drawn         []float64
	agreeing, off []int
}

// captionFits compares a series with each column of its captions, and with each pair such as "45 of 74".
func (j *judge) captionFits(s *series, gauges []gauge) (fits []captionFit) {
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

// shareCaptions compares bars in tracks with the percentages by them, and returns nil unless most are off.
func (s *series) shareCaptions() *captionFit {
	for _, g := range filter(s.gauges(), func(g gauge) bool { return g.axis != nil && g.axis.Ticks == nil }) {
		for _, figures := range s.captions() {
			if fit := fitCaptions(g, figures, nil); len(fit.off) > len(fit.agreeing) && figures[fit.off[0]].Percent {
				return &fit
			}
		}
	}
	return nil
}

func fitCaptions(g gauge, figures, wholes []*claim) (best captionFit) {
	var known []int
	said, slack := make([]float64, len(figures)), make([]float64, len(figures))
	for i, c := range figures {
		if c == nil || wholes != nil && (wholes[i] == nil || wholes[i].amount() == 0 || wholes[i].Money != c.Money) {
			continue
		}
		n := c.Numbers[0]
		if measured := slices.IndexFunc(c.Numbers, func(n number) bool { return n.Measures == c.measures }); g.scale != derive.AsShown {
			n = c.Numbers[max(measured, 0)]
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

// formsBetween returns the scales that may take some figures to their marks.
func formsBetween(g gauge, said []float64, known []int) (forms []derive.Form) {
	if g.scale == derive.AsShown {
		if g.axis.Ticks == nil {
			return []derive.Form{{Factor: 1}}
		}
		return []derive.Form{{Factor: 1}, {Factor: 1e3}, {Factor: 1e-3}, {Factor: 1e6}, {Factor: 1e-6}}
	}
	sorted := slices.SortedFunc(slices.Values(known), func(a, b int) int { return cmp.Compare(math.Abs(g.values[b]), math.Abs(g.values[a])) })
	for _, a := range first(sorted, minLinear) {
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
