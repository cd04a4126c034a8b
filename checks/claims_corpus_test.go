package checks_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

// claimPages returns, for each page of some corpora, its clean case and then its faults in totals and charts.
// With -short it returns every sixteenth page.
func claimPages(t *testing.T, patterns ...string) (pages [][]corpusCase) {
	for _, pattern := range patterns {
		cases := allCasesIn(t, pattern)
		for _, clean := range slices.DeleteFunc(slices.Clone(cases), func(c corpusCase) bool { return c.Expect != "clean" }) {
			pages = append(pages, append([]corpusCase{clean}, slices.DeleteFunc(slices.Clone(cases), func(c corpusCase) bool {
				return c.dir != clean.dir || c.Scenario != clean.Scenario || c.Page != clean.Page || !slices.Contains(claimKinds, c.Kind)
			})...))
		}
	}
	if !slow.Shortened(t) {
		return pages
	}
	var few [][]corpusCase
	for chunk := range slices.Chunk(pages, 16) {
		few = append(few, chunk[0])
	}
	return few
}

// flag returns, for each case of a page, its findings of fidelity and claims at both viewports that the clean page lacks.
// Warnings count.
func flag(t *testing.T, pool *browser.Pool, page []corpusCase) (flagged [][]results.Finding) {
	for _, c := range page {
		var found []results.Finding
		for _, viewport := range []results.Viewport{desktop, mobile} {
			if len(found) > 0 && c.Expect != "clean" {
				break
			}
			found = append(found, findingsOf(check(t, pool, c.scenario(t), c.html(t), viewport), "fidelity/", "claims/", "page/blank")...)
			found = slices.DeleteFunc(found, func(f results.Finding) bool {
				return len(flagged) > 0 && slices.ContainsFunc(flagged[0], func(old results.Finding) bool { return old.Message == f.Message })
			})
		}
		flagged = append(flagged, found)
	}
	return flagged
}

// TestSlowClaimsCorpus runs the labelled dashboards that claims was developed on. Those that it gets wrong are listed, so
// that any change shows.
func TestSlowClaimsCorpus(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	known := strings.Fields(readFile(t, "testdata/claims/known-failures.txt"))
	for _, page := range claimPages(t, "testdata/show-auto/api-payloads", "testdata/claims/*") {
		t.Run(page[0].name(), func(t *testing.T) {
			t.Parallel()
			for i, found := range flag(t, pool, page) {
				c := page[i]
				switch right, listed := (len(found) == 0) == (c.Expect == "clean"), slices.Contains(known, c.name()); {
				case !right && !listed:
					t.Errorf("%s is judged wrongly: %s %v", c.name(), c.Note, found)
				case right && listed:
					t.Errorf("%s is judged rightly, and listed as a failure", c.name())
				}
			}
		})
	}
}

// TestSlowClaimsHeldOut scores dashboards that claims is never tuned on. It names no case, so that none is looked at.
func TestSlowClaimsHeldOut(t *testing.T) {
	slow.OnlyWhole(t)
	pool := browsertest.Start(t, browsertest.Quick)
	var mu sync.Mutex
	flagged, total, errors := map[string]int{}, map[string]int{}, 0
	t.Run("pages", func(t *testing.T) {
		for _, page := range claimPages(t, "testdata/claims-held-out") {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				found := flag(t, pool, page)
				mu.Lock()
				defer mu.Unlock()
				for i, c := range page {
					flagged[c.Kind], total[c.Kind] = flagged[c.Kind]+min(len(found[i]), 1), total[c.Kind]+1
				}
				if slices.ContainsFunc(found[0], func(f results.Finding) bool { return f.Rule != "claims/unsupported" }) {
					errors++
				}
			})
		}
	})
	caught, faults := 0, 0
	for _, kind := range claimKinds {
		caught, faults = caught+flagged[kind], faults+total[kind]
		t.Logf("%s: caught %d of %d", kind, flagged[kind], total[kind])
	}
	t.Logf("caught %d of %d faults, with false alarms on %d of %d pages, %d of them errors", caught, faults, flagged["clean"], total["clean"], errors)
	if caught < heldOutCaught || flagged["clean"] > heldOutAlarms {
		t.Errorf("want at least %d caught and at most %d false alarms, as docs/claims.md states", heldOutCaught, heldOutAlarms)
	}
}

const heldOutCaught, heldOutAlarms = 64, 10
