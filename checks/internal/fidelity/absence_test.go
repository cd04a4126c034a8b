package fidelity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/scenarios"
)

// offers returns 30 records, and for each a line with its name and price.
func offers() (scenario scenarios.Scenario, lines []string) {
	var records []string
	for n := range 30 {
		name, price := fmt.Sprintf("Line %c%c", 'A'+n/5, 'a'+n%5), 1201+37*n
		records = append(records, fmt.Sprintf(`{"name": %q, "price": %d, "gate": "G%03dX", "stops": %d}`, name, price, n, n%2))
		lines = append(lines, fmt.Sprintf("%s costs $%d", name, price))
	}
	scenario.Data = []byte(`{"offers": [` + strings.Join(records, ", ") + `]}`)
	return scenario, lines
}

func listedAndLost(findings []Finding) (listed []Finding, lost int) {
	for _, f := range findings {
		if lost += count(f.Lost); !f.Unlisted {
			listed = append(listed, f)
		}
	}
	return listed, lost
}

func TestManyAbsencesAreSaidOnceAndFaultsStayListed(t *testing.T) {
	scenario, lines := offers()
	lines[2] = strings.Replace(lines[2], "$1275", "$1257", 1)
	listed, lost := listedAndLost(findingsFor(t, scenario, lines[:4]...))
	if len(listed) != 2 {
		t.Fatalf("listed = %+v, want the summary and the wrong price", listed)
	}
	const summary = "the page leaves out 112 values, in whole records or fields: 26 of the 30 records of offers[]; offers[].gate, offers[].stops"
	if listed[0].Message != summary || !strings.HasSuffix(listed[0].Fix, `show = "auto"`) || listed[0].Lost {
		t.Errorf("the summary is %+v", listed[0])
	}
	if listed[1].Path != "offers[2].price" || lost != 113 {
		t.Errorf("%d values are lost and %s is listed, want 113 and offers[2].price", lost, listed[1].Path)
	}
}

func TestAFewAbsencesKeepTheirPaths(t *testing.T) {
	scenario, lines := offers()
	scenario.Fields = map[string]scenarios.Field{"offers[].stops": {Ignore: true}}
	if listed, lost := listedAndLost(findingsFor(t, scenario, lines[2:]...)); len(listed) != 34 || lost != 34 {
		t.Errorf("%d of %d lost values are listed, want all 34 of one field and two records", len(listed), lost)
	}
}

func TestAFieldInAnotherFormIsNotAbsent(t *testing.T) {
	scenario, lines := offers()
	for n, line := range lines {
		lines[n] = line[:len(line)-2] + "." + line[len(line)-2:]
	}
	listed, _ := listedAndLost(findingsFor(t, scenario, lines[:4]...))
	if len(listed) != 5 || !strings.Contains(listed[1].Fix, `"cents"`) {
		t.Errorf("listed = %+v, want the summary and four prices with advice", listed)
	}
}

func TestAutoIsNotAdvisedForAPageWithoutData(t *testing.T) {
	scenario, _ := offers()
	if listed, lost := listedAndLost(findingsFor(t, scenario, "Loading")); len(listed) != 1 || strings.Contains(listed[0].Fix, "auto") || lost != 120 {
		t.Errorf("%d values are lost, and listed = %+v", lost, listed)
	}
}
