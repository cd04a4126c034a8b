package report_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/results"
)

// choosing returns a scenario under show = "auto" whose runs show the prices of one offer, two offers and so on.
func choosing(id string, runs ...results.Run) results.Scenario {
	for i, run := range runs {
		run.Fidelity.Coverage = []results.Coverage{
			{Records: 1, Fields: 1},
			{Path: "offers[]", Records: 2, ShownRecords: i + 1, Fields: 2, ShownFields: []string{"offers[].price"}},
		}
	}
	chosen := scenario(id, runs...)
	chosen.Show, chosen.Unchecked = "auto", nil
	return chosen
}

func TestTextViewsGiveCoverageOnce(t *testing.T) {
	var many []results.Scenario
	for i := range 8 {
		many = append(many, choosing(fmt.Sprint("s", i), cleanRun(1)))
	}
	const caveat = `Under show = "auto", pages may leave out whole fields and records: `
	about := regexp.MustCompile(`(?m)^.*(?:fields|\bCoverage|more in the report).*$`)
	one := textViews(t, decided(choosing("flights", cleanRun(1), cleanRun(2))))
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"terminal": {one["terminal"], []string{"  Shows 1–2 of 2 offers, 1 of 3 fields", "  - " + caveat + "flights."}},
		"markdown": {one["markdown"], []string{"- " + caveat + "flights.", "### Coverage", "- flights: 1–2 of 2 offers, 1 of 3 fields"}},
		"many scenarios": {textViews(t, decided(many...))["terminal"], []string{"Coverage",
			"  - s0: 1 of 2 offers, 1 of 3 fields", "  - s1: 1 of 2 offers, 1 of 3 fields", "  - s2: 1 of 2 offers, 1 of 3 fields",
			"  - s3: 1 of 2 offers, 1 of 3 fields", "  - s4: 1 of 2 offers, 1 of 3 fields", "  - s5: 1 of 2 offers, 1 of 3 fields",
			"  and 2 more in the report", "  - " + caveat + "s0, s1, s2, s3, s4 and 3 more."}},
	} {
		if diff := cmp.Diff(c.want, about.FindAllString(c.text, -1)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestThePageCallsNothingFoundThatMayBeLeftOut(t *testing.T) {
	r, folder := newReader(t), written(t, decided(choosing("flights", cleanRun(1), failedRun(2))))
	r.open(folder, "")
	r.sees(".run .about > .quiet", "2 of 4 values right · shows 2 of 2 offers, 1 of 3 fields · 1 warning|4 of 4 values right · shows 1 of 2 offers, 1 of 3 fields")
	r.sees(".why", "Fails the fidelity gate: this run has 2 of 4 values right, and it needs 100% in every run.")
	r.sees(".folds .sentences li", "its pages show 1–2 of 2 offers, 1 of 3 fields")
	r.open(folder, "run/flights/ours/1")
	r.sees(".coverage li", "offers[] 1 of 2 records, 1 of 2 fields price|Outside the lists 0 of 1 field")
	r.sees(".leaf", "id 12345678901234567890 left out|name Ash Air left out|price $98 no finding|name Elm Air left out|price $719 no finding")
	r.open(folder, "run/flights/ours/2")
	r.sees(".leaf", "id 12345678901234567890 left out|name Ash Air unseen|price $98 found|name Elm Air left out|price $719 missing")
}
