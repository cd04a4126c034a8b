// Package stats holds the statistics for counts of runs. The tests are exact, so they hold at three
// runs as they do at three thousand.
package stats

import (
	"cmp"
	"math"
	"slices"
)

// Alpha is the chance of a false alarm that a whole family of tests is allowed.
const Alpha = 0.05

// Table counts the runs with some fault on two sides: A of OfA, and B of OfB.
type Table struct{ A, OfA, B, OfB int }

// Informative reports whether the runs with the fault could have fallen otherwise between the sides.
func (t Table) Informative() bool {
	low, high := t.support()
	return low < high
}

// support returns the least and the most that B could be, given the table's totals.
func (t Table) support() (low, high int) { return max(0, t.A+t.B-t.OfA), min(t.A+t.B, t.OfB) }

// chance returns the hypergeometric probability that B is b.
func (t Table) chance(b int) float64 {
	return math.Exp(logChoose(t.OfB, b) + logChoose(t.OfA, t.A+t.B-b) - logChoose(t.OfA+t.OfB, t.A+t.B))
}

func logChoose(n, k int) float64 {
	all, _ := math.Lgamma(float64(n + 1))
	chosen, _ := math.Lgamma(float64(k + 1))
	rest, _ := math.Lgamma(float64(n - k + 1))
	return all - chosen - rest
}

// Strata are tables that are tested together, each side compared only within its own table.
type Strata []Table

// Sum adds the tables up.
func (s Strata) Sum() (sum Table) {
	for _, t := range s {
		sum = Table{sum.A + t.A, sum.OfA + t.OfA, sum.B + t.B, sum.OfB + t.OfB}
	}
	return sum
}

// Swapped returns the strata with the sides exchanged.
func (s Strata) Swapped() Strata {
	swapped := make(Strata, len(s))
	for i, t := range s {
		swapped[i] = Table{t.B, t.OfB, t.A, t.OfA}
	}
	return swapped
}

// Rises reports whether side B has more of the faults than its share of the runs.
func (s Strata) Rises() bool {
	excess, _ := s.excess()
	return excess > 1e-9
}

// excess returns how many more faults side B has than its share, and the variance of that number
// if the sides are alike.
func (s Strata) excess() (excess, variance float64) {
	for _, t := range s {
		if t.Informative() {
			faults, runs := float64(t.A+t.B), float64(t.OfA+t.OfB)
			share := float64(t.OfB) / runs
			excess += float64(t.B) - faults*share
			variance += faults * share * (1 - share) * (runs - faults) / (runs - 1)
		}
	}
	return excess, variance
}

// negligible is the probability below which a distribution's tails are cut, and so the smallest
// p-value. The cut keeps a test of many thousands of runs quick.
const negligible = 1e-18

// P returns the chance that side B has at least as many of the faults as it does, if the sides are
// alike. For one table this is Fisher's one-sided exact test, and for several the exact form of the
// Cochran-Mantel-Haenszel test.
func (s Strata) P() float64 {
	chances, seen := s.distribution()
	p := 0.0
	for _, chance := range chances[min(max(seen, 0), len(chances)):] {
		p += chance
	}
	return min(max(p, negligible), 1)
}

// distribution returns the chance of each number of faults on side B if the sides are alike, and
// the index that stands for the number seen, which may lie in a tail that was cut.
func (s Strata) distribution() (chances []float64, seen int) {
	chances = []float64{1}
	for _, t := range s {
		if !t.Informative() {
			continue
		}
		low, high := t.support()
		own := make([]float64, high-low+1)
		for i := range own {
			own[i] = t.chance(low + i)
		}
		own, cut := trim(own)
		seen += t.B - low - cut
		sums := make([]float64, len(chances)+len(own)-1)
		for i, a := range chances {
			for j, b := range own {
				sums[i+j] += a * b
			}
		}
		chances, cut = trim(sums)
		seen -= cut
	}
	return chances, seen
}

// trim cuts the tails off a distribution, and returns the length of the lower one.
func trim(chances []float64) ([]float64, int) {
	start, end := slices.IndexFunc(chances, func(p float64) bool { return p > negligible }), len(chances)
	for chances[end-1] <= negligible {
		end--
	}
	return chances[start:end], start
}

// Reaches reports whether a p-value is at or under a threshold, allowing for rounding.
func Reaches(p, threshold float64) bool { return p <= threshold*(1+1e-9) }

// Threshold returns the p-value that a test of the family must reach: the highest at which the
// tests' chances of a false alarm add up to no more than alpha. This is Bonferroni's correction
// for discrete tests. Each is charged only for the p-values that its totals allow, so the many
// tests that could never reach the threshold cost nothing.
func Threshold(family []Strata, alpha float64) float64 {
	type outcome struct{ p, chance float64 }
	var outcomes []outcome
	for _, test := range family {
		chances, _ := test.distribution()
		p := 0.0
		for _, chance := range slices.Backward(chances) {
			p += chance
			if Reaches(p, alpha) {
				outcomes = append(outcomes, outcome{p, chance})
			}
		}
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.p, b.p) })
	threshold, spent := negligible, 0.0
	for i, o := range outcomes {
		spent += o.chance
		if !Reaches(spent, alpha) {
			break
		}
		if i+1 == len(outcomes) || !Reaches(outcomes[i+1].p, o.p) {
			threshold = o.p
		}
	}
	return threshold
}

// MostRuns is the largest answer of [Strata.RunsNeeded].
const MostRuns = 1000

// RunsNeeded returns about how many runs on each side of each table would bring P to the threshold,
// if the shares stayed as they are. It returns 0 if [MostRuns] would not.
func (s Strata) RunsNeeded(threshold float64) int {
	fewest := MostRuns
	for _, t := range s {
		fewest = min(fewest, t.OfA, t.OfB)
	}
	larger := make(Strata, len(s))
	for n := fewest; n < MostRuns; {
		n = min(n+max(1, n/8), MostRuns)
		scale := func(part, whole int) int { return int(math.Round(float64(part*n) / float64(max(whole, 1)))) }
		for i, t := range s {
			larger[i] = Table{scale(t.A, t.OfA), n, scale(t.B, t.OfB), n}
		}
		if Reaches(larger.roughP(), threshold) {
			return n
		}
	}
	return 0
}

// TablesNeeded returns about how many tables like these would bring P to the threshold, or 0 if there is no rise.
func (s Strata) TablesNeeded(threshold float64) int {
	excess, variance := s.excess()
	if excess <= 0 {
		return 0
	}
	// With k times the tables, k × excess − ½ must reach z × √(k × variance).
	spread := math.Sqrt2 * math.Erfcinv(2*threshold) * math.Sqrt(variance)
	root := (spread + math.Sqrt(spread*spread+2*excess)) / (2 * excess)
	return max(int(math.Ceil(root*root*float64(len(s)))), len(s)+1)
}

// roughP is P, by the normal approximation where the counts are so large that it is close.
func (s Strata) roughP() float64 {
	if excess, variance := s.excess(); variance > 25 {
		return math.Erfc((excess-0.5)/math.Sqrt(2*variance)) / 2
	}
	return s.P()
}

// Split turns two samples into a table of the values above a cut, as Mood's median test does. The
// cut is the value that divides both samples together most evenly.
func Split(a, b []float64) (table Table, cut float64) {
	all := slices.Sorted(slices.Values(slices.Concat(a, b)))
	best := math.MaxInt
	for i, value := range all {
		imbalance := max(2*(i+1)-len(all), len(all)-2*(i+1))
		if (i+1 == len(all) || all[i+1] > value) && imbalance < best {
			best, cut = imbalance, value
		}
	}
	above := func(values []float64) (n int) {
		for _, value := range values {
			if value > cut {
				n++
			}
		}
		return n
	}
	return Table{above(a), len(a), above(b), len(b)}, cut
}
