package gates_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// rows has a scenario for each letter: p passes, f fails and b is blocked. A capital has the tag "vip".
func rows(letters string, shares map[string]float64) *results.Record {
	changes := rt.Gates{}
	for name, share := range shares {
		changes[name] = scenarios.Gate{Min: &share}
	}
	record := rt.Record(changes)
	for i, letter := range strings.Split(letters, "") {
		scenario := rt.Scenario(fmt.Sprint("r", i), map[string]results.Run{"p": rt.Run(), "f": rt.Run(price), "b": rt.Blocked("down")}[strings.ToLower(letter)])
		if letter < "a" {
			scenario.Tags = []string{"vip"}
		}
		record.Scenarios = append(record.Scenarios, scenario)
	}
	return record
}

func TestGatesOnRows(t *testing.T) {
	type shares = map[string]float64
	for _, c := range []struct {
		letters string
		shares  shares
		want    string
	}{
		{"pppf", shares{"rows": 0.75}, "passed []"},
		{"ppff", shares{"rows": 0.75}, "failed [gate rows: 2 of 4 rows (50%) passed, and the limit is 75%]"},
		{"ppfb", shares{"rows": 0.75}, "blocked [r3, run 1: blocked: down]"},
		{"pffb", shares{"rows": 0.75}, "failed [gate rows: 1 of 4 rows (25%) passed, and the limit is 75% r3, run 1: blocked: down]"},
		{"ppPF", shares{"rows": 0.75, "rows/vip": 1}, "failed [gate rows/vip: 1 of 2 rows (50%) passed, and the limit is 100%]"},
		{"ppPF", shares{"rows/vip": 0.5}, "passed []"},
		{"pfPF", shares{"rows/vip": 0.5}, `failed [r1, run 1: offers[0].price: "$98" is not on the page (fidelity/missing)]`},
		{"pp", shares{"rows/vip": 0.5}, "blocked [gate rows/vip: there are no rows]"},
	} {
		record := rows(c.letters, c.shares)
		gates.Decide(record)
		if got := fmt.Sprint(record.Verdict, " ", record.Reasons); got != c.want {
			t.Errorf("%s under %v\n got %s\nwant %s", c.letters, c.shares, got, c.want)
		}
		if failed := record.Scenarios[len(c.letters)-1]; record.Verdict == results.Passed && !failed.Tolerated {
			t.Errorf("%s under %v: the failed row is not marked as tolerated", c.letters, c.shares)
		}
	}
}

func TestAShardLeavesItsFailedRowsToTheWhole(t *testing.T) {
	for letters, want := range map[string]results.Verdict{"pp": results.Passed, "pf": results.Blocked, "ff": results.Blocked} {
		record := rows(letters, map[string]float64{"rows": 0.5, "rows/vip": 0.5})
		record.Shard = &results.Shard{Index: 1, Count: 2}
		if gates.Decide(record); record.Verdict != want {
			t.Errorf("%s: %s, %v", letters, record.Verdict, record.Reasons)
		}
	}
}
