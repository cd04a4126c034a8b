package claims

import (
	"cmp"
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/derive"
)

// dataFit is how the marks of a series compare with a formula.
type dataFit struct {
	gauge gauge
	derive.Answer
	cues *context
	// off are the marks that plainly differ, and unknown those with a size for which it has no result.
	off, unknown []int
	agreeing     int
}

// chartFaultBits is the support that a formula needs before marks are reported by it.
const chartFaultBits = 6.0

// holds reports whether a formula is more than chance, so that the marks which differ from it are wrong.
func (f *dataFit) holds() bool {
	if f == nil || f.Best == nil {
		return false
	}
	someOff := len(f.off) > 0
	return f.Best.Support >= bitsIf(someOff, chartFaultBits) && f.agreeing > len(f.off) && f.agreeing > int(f.gauge.scale)+oneIf(someOff)
}

func (f *dataFit) whole() bool { return f.holds() && len(f.off) == 0 }

// farFetched is the rarity of a formula that counts for less than a caption.
const farFetched = 10.0

// chartDepth is how far the search goes for a series, and unorderedDepthCut how much less for marks in any order.
const chartDepth, unorderedDepthCut = 16.0, 4.0

// fitData returns the best fit of any of some gauges, with marks that have their records by some keys.
func (j *judge) fitData(s *series, gauges []gauge, keys [][]derive.Part, unordered bool) (best *dataFit) {
	if len(keys) == 0 && len(s.marks) > 1 {
		return nil
	}
	for _, g := range gauges {
		fit := &dataFit{gauge: g, cues: newContext(slices.Clone(s.named))}
		if g.axis != nil && g.axis.Title.Text != "" {
			fit.cues = newContext(slices.Concat(j.cluesOfTitle(s, g.axis.Title, inCaption), s.named))
		}
		list := operandList{wanted: g.dress}
		j.addCommon(&list)
		if len(s.marks) == 1 {
			fit.cues = newContext(s.marks[0].clues())
		}
		if unordered {
			fit.gauge.values = slices.SortedFunc(slices.Values(g.values), func(a, b float64) int { return cmp.Compare(math.Abs(b), math.Abs(a)) })
		}
		fit.Answer = j.solver.Solve(derive.Question{Targets: fit.gauge.targets(), Dress: g.dress, Cues: fit.cues.cues(), Keys: keys,
			Operands: list.operands, Scale: g.scale, Unordered: unordered, Depth: chartDepth - bitsIf(unordered, unorderedDepthCut)})
		fit.count()
		if best == nil || fit.Best != nil && (best.Best == nil || fit.Best.Support > best.Best.Support) {
			best = fit
		}
		if best.whole() {
			break
		}
	}
	return best
}

func (f *dataFit) count() {
	if f.Best == nil {
		return
	}
	for i, value := range f.Best.Values {
		switch {
		case math.IsNaN(value) || math.IsInf(value, 0):
			if math.Abs(f.gauge.values[i]) > f.gauge.coarse {
				f.unknown = append(f.unknown, i)
			}
		case f.Best.Agrees[i]:
			f.agreeing++
		case f.gauge.differs(i, f.Best.Form.Show(value), 0):
			f.off = append(f.off, i)
		}
	}
}
