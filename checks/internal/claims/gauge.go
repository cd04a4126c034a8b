package claims

import (
	"math"
	"slices"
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

// hasTicks reports whether the values are in the unit of an axis with ticks.
func (g *gauge) hasTicks() bool { return g.scale == derive.AsShown && g.axis.Ticks != nil }

// How exactly marks are read, in pixels and in shares of the longest.
const (
	leastSlack  = 1.5
	fineShare   = 0.005
	coarseShare = 0.04
	// stubSize is that of a bar which is only there to be seen.
	stubSize = 8.0
	// minLinear is the least number of marks that show a scale with an unknown base.
	minLinear = 4
	// maxExtentPoints bounds the points from which the height of a line is taken.
	maxExtentPoints = 400
	percent         = 100.0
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
	// Bars that start anywhere, with no axis, are mostly stretches of time.
	if floating && s.Kind == chart.Bars && !s.Stacked && !slices.ContainsFunc(s.Scales, func(axis chart.Scale) bool { return axis.Ticks != nil }) {
		return nil
	}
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
		all = append(all, s.proportions())
	}
	if s.Kind != chart.Slices && !s.Stacked && len(s.marks) >= minLinear && (len(s.Scales) == 0 || s.hasMiddleSizes()) {
		// Raised off 0, so that no point counts as negative.
		all = append(all, s.gauge(ends, nil, slices.Max(ends)-2*slices.Min(ends)))
		all[len(all)-1].scale = derive.Linear
	}
	return all
}

// hasMiddleSizes reports whether some mark is far from both the shortest and the longest. If none is, an unknown
// base fits any values.
func (s *series) hasMiddleSizes() bool {
	g := s.proportions()
	low, high := slices.Min(g.values), slices.Max(g.values)
	margin := min(2*g.coarse, (high-low)/minLinear)
	return slices.ContainsFunc(g.values, func(size float64) bool { return size > low+margin && size < high-margin })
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
			extent = slices.Max(first(pixels, maxExtentPoints)) - slices.Min(first(pixels, maxExtentPoints))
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

// proportions reads marks by their sizes alone.
func (s *series) proportions() gauge {
	sizes := make([]float64, len(s.marks))
	for i, m := range s.marks {
		sizes[i] = m.End - m.Start
	}
	g := s.gauge(sizes, nil, 0)
	g.scale = derive.Proportional
	return g
}
