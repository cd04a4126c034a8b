package derive

import (
	"cmp"
	"math"
	"slices"
)

// What it costs if a result lies only within a range's leeway, and if one of several targets disagrees.
const (
	leewayCost    = 4.0
	exceptionCost = 2.0
	// roundingCost is that of a small number which has lost its decimals: one below maxUnrounded.
	roundingCost, maxUnrounded = 2.0, 30
	// maxShare is the greatest share that a page is likely to show, 1,000%, and hugeShareCost that of a greater one.
	maxShare, hugeShareCost = 10.0, 5.0
)

// weigh compares the results of a formula, which are in s.results, with the targets.
func (s *search) weigh(f *formula, cost float64, covers cueMask, t trait) {
	sound := slices.IndexFunc(s.results, isSound)
	if sound < 0 {
		return
	}
	varies := slices.ContainsFunc(s.results, func(n float64) bool { return isSound(n) && !near(n, s.results[sound]) })
	lacksLeader := s.Extreme != nil && sound > 0
	mustVary := s.Extreme != nil || s.Scale != AsShown
	if lacksLeader || mustVary && !varies {
		return
	}
	if s.Dress == Percent && t.kind != anyKind && t.kind != wholeKind && math.Abs(s.results[sound]*t.factor) > maxShare {
		cost += hugeShareCost
	}
	hidesSign := f.op == rest && s.Targets[0].Sign >= 0 || f.op == growth && s.Targets[0].Sign == 0
	if len(s.sample) == 1 && s.results[0] < 0 && hidesSign {
		cost += unsaidCost
	}
	if len(s.sample) == 1 && slices.ContainsFunc(s.Taken, func(n float64) bool { return near(s.results[0], n) }) {
		s.match(f, Match{mask: covers, trait: t, cost: cost})
		return
	}
	// Of another size altogether, it is neither what a right figure would be nor what a wrong one is meant for.
	likely := cost + bitsIf(!s.isOfSize(s.results[sound], s.sample[sound], t), otherSizeCost)
	s.mass += math.Exp2(-likely)
	if s.Unordered {
		slices.SortFunc(s.results, func(a, b float64) int { return cmp.Compare(math.Abs(b), math.Abs(a)) })
	}
	if f.left.aggregate != anyOne && (len(s.rivals) < maxRivals || likely < s.rivals[len(s.rivals)-1].cost) {
		s.keepRival(s.kept(Match{mask: covers, trait: t, cost: likely}, f))
	}
	s.match(f, Match{mask: covers, trait: t, cost: cost})
}

// A result is of a figure's size if it is within sizeFactor of it.
const sizeFactor, otherSizeCost = 6.0, 4.0

func (s *search) isOfSize(result float64, i int, t trait) bool {
	if s.Scale != AsShown || s.Extreme != nil || s.Dress == Unknown {
		return true
	}
	r := s.Targets[i].Ranges[0]
	if r.Measured != (s.Measures != "" && len(t.units) > 0) {
		r = s.Targets[i].Ranges[len(s.Targets[i].Ranges)-1]
	}
	factor := t.factor
	if r.Measured && len(t.units) > 0 {
		factor = t.units[0].Size
	} else if s.Dress == Percent && t.kind > wholeKind {
		factor *= hundred
	}
	size := math.Abs(result * factor)
	incomparable := len(t.units) > 0 && (!r.Measured || t.units[0].Zero != 0)
	return incomparable || size < r.High*sizeFactor && size > r.Low/sizeFactor
}

// match keeps a formula if its results, which are in s.results, are the best so far.
func (s *search) match(f *formula, candidate Match) {
	switch {
	case s.Extreme != nil:
		candidate.Values, candidate.formula = s.results, *f
		if candidate.leads(s.wayOf(&candidate)) {
			s.leading += math.Exp2(-candidate.cost)
		}
	case s.Scale != AsShown:
		if form, ok := s.fitted(); ok {
			s.compare(candidate, f, form)
		}
	default:
		for _, form := range s.forms {
			if len(s.sample) > 1 || s.Targets[0].distance(form.Show(s.results[0]), form.Measured) < outside {
				s.compare(candidate, f, form)
			}
		}
	}
}

func (s *search) kept(m Match, f *formula) *Match {
	m.search, m.formula, m.Values = s, *f, slices.Clone(s.results)
	return &m
}

func (s *search) keepRival(m *Match) {
	at, _ := slices.BinarySearchFunc(s.rivals, m, func(a, b *Match) int { return cmp.Compare(a.cost, b.cost) })
	s.rivals = first(slices.Insert(s.rivals, at, m), maxRivals)
}

// compare keeps a formula if it is the best so far in some form.
func (s *search) compare(m Match, f *formula, form Form) {
	flipped, allowed := 0, len(s.sample)/2
	for n, i := range s.sample {
		value, target := s.results[n], &s.Targets[i]
		if len(s.sample) > 1 && !isSound(value) {
			continue
		}
		m.comparable++
		distance := target.distance(form.Show(value), form.Measured)
		// A whole number that is shown as it is has no rounding to excuse it.
		offByOne := distance == nearly && value == math.Trunc(value) && form.Factor == 1 && target.Ranges[0].Leeway <= 1
		if distance == outside || offByOne {
			m.bits -= exceptionCost
			if m.comparable-m.agreeing > allowed {
				return
			}
			continue
		}
		m.agreeing++
		m.bits = m.bits + target.Bits - bitsIf(distance == nearly, min(leewayCost, target.Bits))
		if f.directed && float64(target.Sign)*value < 0 {
			flipped++
		}
	}
	m.Form = form
	if s.Scale == AsShown {
		m.cost += form.costFor(m.trait, s.Dress)
	}
	if shown := form.Show(s.results[0]); len(s.sample) == 1 && s.Dress == Whole && math.Abs(shown) < maxUnrounded && !near(shown, math.Round(shown)) {
		m.cost += roundingCost
	}
	best := &s.best
	if flipped > m.agreeing/2 {
		best = &s.flipped
	}
	if m.agreeing > 0 && (*best == nil || m.bits-m.cost > (*best).bits-(*best).cost) {
		*best = s.kept(m, f)
	}
}

// How many marks at each end a scale may be taken from.
const (
	greatestMarks = 3
	leastMarks    = 2
)

// fitted returns the scale on which most results lie at their targets.
func (s *search) fitted() (best Form, ok bool) {
	most := 0
	try := func(form Form) {
		agreeing := 0
		for n, i := range s.sample {
			if s.Targets[i].distance(form.Show(s.results[n]), false) == inside {
				agreeing++
			}
		}
		if agreeing > most && form.Factor > 0 && !math.IsInf(form.Factor, 0) {
			best, most = form, agreeing
		}
	}
	size := func(n int) float64 { return s.Targets[s.sample[n]].Ranges[0].middle() }
	// The scale is taken from one of the greatest marks, or with one of the least, since any one may be wrong.
	for _, a := range first(s.bySize(), greatestMarks) {
		if s.Scale == Proportional {
			try(Form{Factor: size(a) / math.Abs(s.results[a])})
			continue
		}
		for _, b := range s.bySize()[max(len(s.sample)-leastMarks, 0):] {
			slope := (size(a) - size(b)) / (s.results[a] - s.results[b])
			try(Form{Factor: slope, Offset: size(a) - slope*s.results[a]})
		}
	}
	return best, most > len(s.sample)/2
}

func (s *search) bySize() []int {
	if s.sized == nil {
		for n := range s.sample {
			s.sized = append(s.sized, n)
		}
		slices.SortStableFunc(s.sized, func(a, b int) int {
			return cmp.Compare(s.Targets[s.sample[b]].Ranges[0].middle(), s.Targets[s.sample[a]].Ranges[0].middle())
		})
	}
	return s.sized
}

func (s *search) answer(cut bool) Answer {
	return Answer{Rival: s.finish(s.rival()), Best: s.finish(s.best), Flipped: s.finish(s.flipped), Expected: s.expected(), Cut: cut, Leads: s.leading / s.mass}
}

// finish works a match out for all targets.
func (s *search) finish(m *Match) *Match {
	if m == nil {
		return nil
	}
	if len(m.Values) < len(s.Targets) {
		m.Values = nil
		for i := range s.Targets {
			m.Values = append(m.Values, s.result(&m.formula, i))
		}
	}
	m.Rarity, m.Covers = m.cost-s.base(), append(s.cuesOf(m.mask), make([]float64, len(s.Cues)-len(s.cues))...)
	m.Support = -m.Rarity
	if len(m.Values) == 1 && s.Targets[0].distance(m.Form.Show(m.Values[0]), m.Form.Measured) == nearly {
		m.Rarity += leewayCost
	}
	for i, value := range m.Values {
		distance := s.Targets[i].distance(m.Form.Show(value), m.Form.Measured)
		m.Agrees = append(m.Agrees, distance < outside)
		if distance < outside {
			m.Support += s.Targets[i].Bits - bitsIf(distance == nearly, min(leewayCost, s.Targets[i].Bits))
		} else if !math.IsNaN(value) {
			m.Support -= exceptionCost
		}
	}
	return m
}

// rival returns the likeliest formula that is built like the best, accounts for more cues, and comes to something else.
func (s *search) rival() *Match {
	if s.best == nil {
		return nil
	}
	for _, m := range s.rivals {
		if m.mask&s.best.mask != s.best.mask || m.cost >= s.best.cost || !s.best.isLike(m) {
			continue
		}
		if s.gain(m.mask) > s.gain(s.best.mask) && !slices.EqualFunc(m.Values, first(s.best.Values, len(m.Values)), near) {
			rival := *m
			rival.Form = s.best.Form
			return &rival
		}
	}
	return nil
}

// expected returns the likeliest result. Formulas that come to the same count as one.
func (s *search) expected() *Match {
	var best *Match
	most := 0.0
	for _, m := range s.rivals {
		mass := 0.0
		for _, other := range s.rivals {
			if slices.EqualFunc(m.Values, other.Values, func(a, b float64) bool { return near(a, b) || math.IsNaN(a) && math.IsNaN(b) }) {
				mass += math.Exp2(-other.cost)
				m.AddsUp = m.AddsUp || other.formula.op == alone && other.formula.left.operand != nil && other.formula.left.operand.IsSum
			}
		}
		if mass > most {
			best, most = m, mass
		}
	}
	if best == nil {
		return nil
	}
	best.cost = -math.Log2(most)
	best.Form = slices.MinFunc(s.forms, func(a, b Form) int {
		return cmp.Or(cmp.Compare(a.costFor(best.trait, s.Dress), b.costFor(best.trait, s.Dress)), measuredFirst(a, b))
	})
	return s.finish(best)
}
