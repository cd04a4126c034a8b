package baseline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

// showing returns n runs that all show a name, and of which the first k show the fields too.
func showing(k, n int, fields ...string) []results.Run {
	runs := make([]results.Run, n)
	for i := range runs {
		runs[i] = rt.Showing("name")
		if i < k {
			runs[i] = rt.Showing(append(fields, "name")...)
		}
	}
	return runs
}

func TestAFieldThatIsGone(t *testing.T) {
	const price, stops = "flights: the field price was shown in ", "flights: the field stops was shown in "
	for name, c := range map[string]struct {
		record        func(...results.Run) *results.Record
		before, after []results.Run
		want          []string
	}{
		"each is named": {replayed, showing(3, 3, "price", "stops"), showing(0, 3),
			[]string{"regression " + price + "3 of 3 runs, and now in 0 of 3", "regression " + stops + "3 of 3 runs, and now in 0 of 3"}},
		"in fewer replayed runs":    {replayed, showing(3, 3, "price"), showing(2, 3, "price"), []string{"regression " + price + "3 of 3 runs, and now in 2 of 3"}},
		"another number of runs":    {replayed, showing(1, 2, "price"), showing(2, 4, "price"), nil},
		"a new field is no change":  {replayed, showing(0, 3), showing(3, 3, "price"), nil},
		"a blocked run hides none":  {replayed, showing(2, 2, "price"), append(showing(1, 1, "price"), rt.Blocked("outage")), nil},
		"a baseline with no fields": {replayed, rt.Runs(0, 3), showing(0, 3), nil},
		"a sure loss of two": {live, showing(5, 5, "price", "stops"), showing(0, 5),
			[]string{"regression " + price + "5 of 5 runs, and now in 0 of 5 (p = 0.004)", "regression " + stops + "5 of 5 runs, and now in 0 of 5 (p = 0.004)"}},
		"a sure gain":      {live, showing(0, 5), showing(5, 5, "price"), nil},
		"a varying choice": {live, showing(2, 3, "price"), showing(1, 3, "price"), nil},
		"a loss that could be chance": {live, showing(2, 2, "price"), showing(0, 2),
			[]string{"unsettled " + price + "2 of 2 runs, and now in 0 of 2, which could be chance; about 3 runs a scenario, here and in the baseline, would settle it"}},
	} {
		t.Run(name, func(t *testing.T) {
			after := c.record(c.after...)
			wantChanges(t, compare(t, c.record(c.before...), after), c.want...)
			if regressed := len(c.want) > 0 && strings.HasPrefix(c.want[0], "regression"); regressed != (after.Verdict == results.Failed) {
				t.Errorf("the verdict is %s", after.Verdict)
			}
		})
	}
}

func TestAFieldIsPooledOverScenarios(t *testing.T) {
	record := func(k int) *results.Record {
		runs := showing(k, 2, "price")
		return rt.Record(lenient, rt.Scenario("a", runs...), rt.Scenario("b", runs...), rt.Scenario("c", runs...))
	}
	wantChanges(t, compare(t, record(2), record(0)),
		"regression 3 scenarios together: the field price was shown in 6 of 6 runs, and now in 0 of 6 (p = 0.0046), in a, b and c")
}

func TestFieldsAreComparedOnlyWhereFidelityIs(t *testing.T) {
	for name, edit := range map[string]func(*results.Record){
		"off":             func(r *results.Record) { r.Policy = gates.Policy(rt.Gates{"fidelity": {Level: results.Off}}) },
		"a viewport less": func(r *results.Record) { r.Viewports = r.Viewports[1:] },
		"revised": func(r *results.Record) {
			r.Catalogue[slices.IndexFunc(r.Catalogue, func(c results.Listing) bool { return c.ID == "fidelity" })].Revision++
		},
	} {
		t.Run(name, func(t *testing.T) {
			after := replayed(showing(0, 3)...)
			edit(after)
			wantChanges(t, compare(t, replayed(showing(3, 3, "price")...), after))
		})
	}
}

func TestFieldsInTheFile(t *testing.T) {
	record := live(showing(2, 3, "price")...)
	gates.Decide(record)
	accepted := accept(t, record)
	if got := accepted.String(); got != "flights (v1): 3 runs, no findings\n  shows name and price\n" {
		t.Errorf("got\n%s", got)
	}
	_, err := baseline.Parse([]byte(strings.Replace(string(accepted.Encode()), `"price": 2`, `"price": 4`, 1)))
	if want := `the baseline is damaged: scenario "flights": the counts of its fields do not fit its 3 runs`; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}
