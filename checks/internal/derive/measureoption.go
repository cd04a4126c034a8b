package derive

import "slices"

type measureOption struct {
	choice
	// measure is nil until a combination is first used.
	measure *measure
	combination
	trait trait
	// directed is set if it is a change over time.
	directed bool
}

func (s *search) measureChoice(m *measure, cost float64) choice {
	if m.left == nil {
		return s.named(cost, m.words, m.outer)
	}
	return s.choose(cost, s.measureChoice(m.left, 0).mask|s.measureChoice(m.right, 0).mask|s.namedAs(m))
}

// namedAs returns the cues that are like the words by which the page has called a measure.
func (s *search) namedAs(m *measure) cueMask { return s.named(0, nil, s.calledBy[m]).mask }

// tierShares are those of combining two measures, and three.
var tierShares = []float64{0.5, 0.06}

// combinations are the operations within a record, with what each costs. Ordered is set if it matters which comes first.
var combinations = []struct {
	op       operation
	cost     float64
	ordered  bool
	workings []string
}{
	{times, 1.5, false, []string{"sum"}}, {over, 2, true, []string{"share", "per"}}, {minus, 2, true, []string{"rest", "change", "rise", "fall"}},
	{plus, 2, false, []string{"sum"}}, {growth, 2, true, []string{"change", "rise", "fall"}}, {rest, 4, true, []string{"rest", "share"}},
	{partOf, 4.5, true, []string{"share"}}, {lessBy, 3, true, nil}, {moreBy, 3, true, nil}, {lessRate, 3, true, nil}, {moreRate, 3, true, nil}, {netOf, 5, true, nil},
}

// combinedGain is taken off those costs, which are then apportioned.
const combinedGain = 1.0

// tierDepths are the bits that a search must have left before it combines two measures, and three.
var tierDepths = []float64{1, 12}

// tierMeasures are how many plain measures each tier combines.
var tierMeasures = []int{maxCombined, 8}

// deepen adds the combinations of measures that some bits can pay for.
func (s *search) deepen(o *options, depth float64) {
	for ; o.tier < len(tierDepths) && depth >= tierDepths[o.tier]; o.tier++ {
		plain := slices.DeleteFunc(slices.Clone(o.plain), func(m measureOption) bool {
			needsCue := m.measure.cost >= identifierCost || m.measure.isDuration() && m.measure.cost > durationCost
			return m.measure == ones || m.measure.isScore || needsCue && m.mask == 0
		})
		plain = first(plain, tierMeasures[o.tier])
		lefts := plain
		if o.tier > 0 {
			sortChoices(o.combined, (*measureOption).own)
			lefts = first(o.combined, maxMeasures)
		}
		workings := make([]cueMask, len(combinations))
		for i, c := range combinations {
			workings[i] = s.working(c.workings...)
		}
		added := make([]measureOption, 0, len(lefts)*len(plain)*len(combinations)/2*(o.tier+1))
		for i := range lefts {
			s.resolve(&lefts[i])
			for n := range plain {
				added = s.appendCombined(added, &lefts[i], &plain[n], o.tier > 0 || n > i, workings)
				if o.tier > 0 {
					added = s.appendCombined(added, &plain[n], &lefts[i], false, workings)
				}
			}
		}
		apportion(added, tierShares[o.tier], (*measureOption).own)
		o.combined = slices.Concat(o.combined, added)
		s.offer(o)
	}
}

// includes reports whether a combination has a measure already.
func (m *measure) includes(part *measure) bool { return m.left == part || m.right == part }

func (s *search) resolve(m *measureOption) {
	if m.measure == nil {
		m.measure = s.combine(m.left, m.op, m.right)
	}
}

func (s *search) appendCombined(list []measureOption, left, right *measureOption, unorderedToo bool, workings []cueMask) []measureOption {
	if left.measure == right.measure || left.measure.includes(right.measure) || right.measure.includes(left.measure) {
		return list
	}
	for i, c := range combinations {
		mismatch := c.op.mismatch(left.trait, right.trait)
		if !c.ordered && !unorderedToo || c.op >= lessBy && mismatch > 0 {
			continue
		}
		cost := left.cost + right.cost + c.cost - combinedGain + mismatch
		cost += bitsIf(c.op == growth && workings[i] == 0, unsaidCost) + bitsIf((c.op == growth || c.op == minus) && left.trait.earlier && !right.trait.earlier, 2*wrongWayCost)
		list = append(list, measureOption{choice: s.choose(cost, left.mask|right.mask|workings[i]),
			combination: combination{left.measure, right.measure, c.op}, trait: c.op.trait(left.trait, right.trait), directed: c.op == growth || c.op == minus && right.trait.earlier && !left.trait.earlier})
	}
	return list
}
