package stats_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uiproof/uiproof/internal/base/stats"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func table(a, ofA, b, ofB int) stats.Table { return stats.Table{A: a, OfA: ofA, B: b, OfB: ofB} }

func TestFishersTeaTasting(t *testing.T) {
	near(t, "three cups of four", stats.Strata{table(1, 4, 3, 4)}.P(), 17.0/70, 1e-12)
	near(t, "all four cups", stats.Strata{table(0, 4, 4, 4)}.P(), 1.0/70, 1e-12)
}

// The rabbits cured by delayed and by immediate penicillin at five doses, from Agresti's Categorical
// Data Analysis. The manual of R's mantelhaen.test gives 0.020 one-sided and 0.040 two-sided.
func TestAgrestisRabbits(t *testing.T) {
	rabbits := stats.Strata{table(0, 5, 0, 6), table(0, 6, 3, 6), table(2, 6, 6, 6), table(6, 6, 5, 6), table(5, 5, 2, 2)}
	near(t, "one-sided p", rabbits.P(), 0.020, 0.0005)
	near(t, "two-sided p", 2*rabbits.P(), 0.040, 0.0005)
	if !rabbits.Rises() || rabbits.Swapped().Rises() {
		t.Error("immediate penicillin cured more")
	}
}

// The examples of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
func TestNewcombesIntervals(t *testing.T) {
	for _, c := range []struct {
		k, n      int
		low, high float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {29, 29, 0.8830, 1}} {
		low, high := stats.Wilson(c.k, c.n)
		near(t, "low", low, c.low, 0.00005)
		near(t, "high", high, c.high, 0.00005)
	}
}

func randomStrata(random *rand.Rand) stats.Strata {
	strata := make(stats.Strata, 1+random.IntN(3))
	for i := range strata {
		ofA, ofB := random.IntN(5), random.IntN(5)
		strata[i] = table(random.IntN(ofA+1), ofA, random.IntN(ofB+1), ofB)
	}
	return strata
}

// tails counts every way to place each table's faults, and returns the chance of each number of
// faults on side B or more.
func tails(strata stats.Strata) map[int]float64 {
	ways := map[int]float64{0: 1}
	for _, s := range strata {
		next := map[int]float64{}
		for faulty := range uint(1) << (s.OfA + s.OfB) {
			if bits.OnesCount(faulty) == s.A+s.B {
				for sum, n := range ways {
					next[sum+bits.OnesCount(faulty>>s.OfA)] += n
				}
			}
		}
		ways = next
	}
	chances := map[int]float64{}
	for least := range ways {
		all := 0.0
		for sum, n := range ways {
			if all += n; sum >= least {
				chances[least] += n
			}
		}
		chances[least] /= all
	}
	return chances
}

func TestPAgreesWithCountingEveryAssignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		strata := randomStrata(random)
		near(t, "p", strata.P(), tails(strata)[strata.Sum().B], 1e-9)
	}
}

func TestLargeTables(t *testing.T) {
	// The normal approximation with continuity correction is good to three places here: z = 139/139.8.
	near(t, "p", stats.Strata{table(10_900, 100_000, 11_040, 100_000)}.P(), 0.1600, 0.001)
	near(t, "a certain rise", stats.Strata{table(0, 100_000, 50_000, 100_000)}.P(), 0, 1e-15)
	near(t, "a certain fall", stats.Strata{table(50_000, 100_000, 0, 100_000)}.P(), 1, 1e-6)
}

func TestThresholdIsTheHighestThatKeepsToAlpha(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		family, possible := make([]stats.Strata, random.IntN(30)), []map[int]float64{}
		for i := range family {
			family[i] = randomStrata(random)
			possible = append(possible, tails(family[i]))
		}
		falseAlarms := func(threshold float64) (sum float64) {
			for _, ps := range possible {
				chance := 0.0
				for _, p := range ps {
					if stats.Reaches(p, threshold) {
						chance = max(chance, p)
					}
				}
				sum += chance
			}
			return sum
		}
		threshold := stats.Threshold(family, stats.Alpha)
		for _, ps := range possible {
			for _, p := range ps {
				if allowed := stats.Reaches(falseAlarms(p), stats.Alpha); allowed != stats.Reaches(p, threshold) {
					t.Fatalf("threshold %v, but %v would give %v false alarms", threshold, p, falseAlarms(p))
				}
			}
		}
	}
}

func TestRunsNeeded(t *testing.T) {
	for _, c := range []struct {
		table     stats.Table
		threshold float64
		want      int
	}{
		{table(0, 3, 3, 3), 0.025, 4}, // 1/70
		{table(0, 3, 3, 3), 0.001, 7}, // 1/3432; six runs give 1/924
		{table(0, 3, 1, 3), 0.05, 11}, // 4 of 11 gives 0.045
		{table(100, 900, 101, 900), 0.05, 0},
	} {
		if got := (stats.Strata{c.table}).RunsNeeded(c.threshold); got != c.want {
			t.Errorf("%v at %v needs %d runs, want %d", c.table, c.threshold, got, c.want)
		}
	}
}

func TestRunsNeededForManyScenarios(t *testing.T) {
	at := func(n int) stats.Strata {
		strata := slices.Repeat(stats.Strata{table(n/2, n, n/2, n)}, 50)
		strata[0] = table(0, n, n, n)
		return strata
	}
	n := at(2).RunsNeeded(0.05)
	if at(n).P() > 0.05 || at(n*4/5).P() < 0.05 {
		t.Errorf("%d runs give p = %v, and a fifth fewer %v", n, at(n).P(), at(n*4/5).P())
	}
}

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		a, b []float64
		want stats.Table
		cut  float64
	}{
		{[]float64{1, 2, 3}, []float64{4, 5, 6}, table(0, 3, 3, 3), 3},
		{[]float64{1, 1}, []float64{20, 20, 20, 20}, table(0, 2, 4, 4), 1},
		{[]float64{7, 7}, []float64{7}, table(0, 2, 0, 1), 7},
	} {
		if got, cut := stats.Split(c.a, c.b); got != c.want || cut != c.cut {
			t.Errorf("Split(%v, %v) = %v at %v, want %v at %v", c.a, c.b, got, cut, c.want, c.cut)
		}
	}
}

func TestAllPassIsUnbiased(t *testing.T) {
	const n, length, p = 8, 3, 0.7
	expected := 0.0
	for outcome := range uint(1) << n {
		k := bits.OnesCount(outcome)
		expected += math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k)) * stats.AllPass(k, n, length)
	}
	near(t, "expected estimate", expected, p*p*p, 1e-12)
}

func TestCentreAndSpread(t *testing.T) {
	values := []float64{9, 2, 4, 4, 4, 5, 5, 7}
	near(t, "mean", stats.Mean(values), 5, 0)
	near(t, "even median", stats.Median(values), 4.5, 0)
	near(t, "odd median", stats.Median(values[:3]), 4, 0)
	near(t, "deviation", stats.Deviation(values), math.Sqrt(32.0/7), 1e-12)
}
