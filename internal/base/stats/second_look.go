package stats

import "math"

// LookAlpha is the share of [Alpha] that each look gets where there may be two.
const LookAlpha = Alpha / 2

// screenP is the p-value at which a rise in the first runs is worth further ones.
const screenP = 0.2

// Screened reports whether a table's rise is marked enough for further runs, such as from 0 of 3 to 2 of 3.
func (t Table) Screened() bool { return Reaches(Strata{t}.P(), screenP) }

// Contends reports whether a fault is neither too rare nor too common in a table to give a significant
// rise, if side B had most runs. It does not look at which side has the faults.
func (t Table) Contends(most int) bool {
	faults := int(math.Round(float64(t.A+t.B) * float64(t.OfA+most) / float64(t.OfA+t.OfB)))
	extreme := Table{max(faults-most, 0), t.OfA, min(faults, most), most}
	return Reaches(extreme.chance(extreme.B), Alpha)
}

// SecondLook is a table whose side B got further runs because its first ones were [Table.Screened].
type SecondLook struct {
	// All counts the first runs and the further ones.
	All Table
	// First is the number of first runs, and Most the number of all that were planned.
	First, Most int
}

// rateSteps is the number of true rates at which P looks for the worst case.
const rateSteps = 200

// P is the chance of passing the screen and ending with so clear a rise if the sides are alike, divided by the
// chance that the first runs [Table.Contends], at the true rate of faults that makes this ratio highest.
//
// Take it for significant if P × (1 + the other tests that contend) ≤ α. A test's chance of a false alarm is then at most
// α × the mean of [it contends] / (all that contend), and over independent tests those add up to α at most.
func (s SecondLook) P() float64 {
	ofA, seen := s.All.OfA, Strata{s.All}.P()
	toScreen := leastRises(ofA, s.First, screenP)
	toMatch := leastRises(ofA, s.All.OfB, seen)
	contends := make([]bool, ofA+s.First+1)
	for faults := range contends {
		contends[faults] = Table{faults, ofA, 0, s.First}.Contends(s.Most)
	}
	worst := negligible
	for step := range rateSteps {
		rate := math.Pow(math.Sin(math.Pi/2*(float64(step)+0.5)/rateSteps), 2) // finer towards 0 and 1
		first, atLeast := binomial(s.First, rate), binomial(s.All.OfB-s.First, rate)
		for k := len(atLeast) - 2; k >= 0; k-- {
			atLeast[k] += atLeast[k+1]
		}
		risk, share := 0.0, 0.0
		for a, chance := range binomial(ofA, rate) {
			for b := toScreen[a]; b <= s.First; b++ {
				if lacking := max(toMatch[a]-b, 0); lacking < len(atLeast) {
					risk += chance * first[b] * atLeast[lacking]
				}
			}
		}
		for faults, chance := range binomial(ofA+s.First, rate) {
			if contends[faults] {
				share += chance
			}
		}
		if risk > negligible {
			worst = max(worst, risk/share)
		}
	}
	return min(worst, 1)
}

// leastRises returns, for each number of faults on side A, the fewest on side B that reach a p-value.
// That is more than ofB where none do.
func leastRises(ofA, ofB int, p float64) []int {
	least, b := make([]int, ofA+1), 0
	for a := range least {
		for b <= ofB && !Reaches(Strata{{a, ofA, b, ofB}}.P(), p) {
			b++
		}
		least[a] = b
	}
	return least
}

// binomial returns the chance of each number of faults in n runs.
func binomial(n int, rate float64) []float64 {
	chances := make([]float64, n+1)
	for k := range chances {
		chances[k] = math.Exp(logChoose(n, k) + float64(k)*math.Log(rate) + float64(n-k)*math.Log1p(-rate))
	}
	return chances
}
