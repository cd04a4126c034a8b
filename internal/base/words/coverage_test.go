package words_test

import (
	"testing"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

func TestCoverage(t *testing.T) {
	list := func(path string, shown, records, shownFields, fields int) results.Coverage {
		return results.Coverage{Path: path, Records: records, ShownRecords: shown, Fields: fields, ShownFields: make([]string, shownFields)}
	}
	page := func(lists ...results.Coverage) results.Run {
		return results.Run{Fidelity: &results.Fidelity{Coverage: lists}}
	}
	for want, runs := range map[string][]results.Run{
		"":                                  {{}, page()},
		"3 of 50 offers, 6 of 14 fields":    {page(list("", 1, 1, 1, 3), list("data.offers[]", 3, 50, 5, 11), list("warnings[]", 0, 0, 0, 0))},
		"3–5 of 50 records, 6 of 14 fields": {page(list("[]", 5, 50, 6, 14)), {}, page(list("[]", 3, 50, 6, 14))},
		"0–1 of 1 field":                    {page(list("", 1, 1, 1, 1)), page(list("", 0, 1, 0, 1))},
		"1 of 2 in a.items[], 0 of 3 in b.items[], 1 of 2 fields": {page(list("b.items[]", 0, 3, 0, 1), list("a.items[]", 1, 2, 1, 1))},
		"3 of 50 offers, 2 of 9 hotels, 1 of 3 other lists, 3 of 10 fields": {page(list("links[]", 0, 4, 0, 2), list("offers[]", 3, 50, 1, 2),
			list("offers[].legs[]", 4, 90, 1, 2), list("offers[].fees[]", 0, 70, 0, 2), list("hotels[]", 2, 9, 1, 2))},
	} {
		if got := words.Coverage(runs...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUncheckedSpeaksOfBooleansOnlyWhereTheyNeedAMap(t *testing.T) {
	record := &results.Record{Scenarios: []results.Scenario{{Show: "auto", Unchecked: []string{"a[0].b"}}, {}}}
	if got, want := words.Unchecked(record), "Fidelity did not look for a[].b. It leaves out such values as are ignored, null or empty."; got != want {
		t.Errorf("got %q", got)
	}
}
