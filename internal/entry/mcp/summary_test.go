package mcp

import (
	"slices"
	"testing"

	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

func TestCoverageIsNoFault(t *testing.T) {
	record := rt.Record(nil, rt.Scenario("flights", rt.Showing("offers[].price")), rt.Scenario("hotels", rt.Run()))
	gates.Decide(record)
	s := summarize(record)
	want := []item{{ID: "flights", Status: results.Passed, Coverage: "3 of 50 offers, 1 of 14 fields"}, {ID: "hotels", Status: results.Passed}}
	if !slices.Equal(s.Checks, want) || len(s.Fix)+len(s.Warnings)+len(s.Errors)+len(s.Notes) > 0 {
		t.Errorf("got %+v", s)
	}
}
