package fidelity

import (
	"strings"
	"testing"

	"github.com/uiproof/uiproof/scenarios"
)

func findingsFor(t *testing.T, scenario scenarios.Scenario, texts ...string) []Finding {
	t.Helper()
	data, err := New(scenario)
	if err != nil {
		t.Fatal(err)
	}
	return data.Check(Page{Scene: pageOf(texts...)}, nil).Findings
}

func TestAdvice(t *testing.T) {
	const instant, story = `"2026-03-09T18:47:00Z"`, `"The ferry leaves from the north pier whenever the tide allows it."`
	as := func(form string) scenarios.Field { return scenarios.Field{As: scenarios.Texts{form}} }
	for _, c := range []struct {
		name, value, shown string
		set                scenarios.Field
		want               string
	}{
		{name: "seconds", value: "1773082020", shown: "9 March 2026", want: `"epoch"`},
		{name: "milliseconds", value: "1773082020000", shown: "18:47", want: `"epoch"`},
		{name: "a large number that is no time", value: "1773082020", shown: "9 June 2026"},
		{name: "date alone", value: instant, shown: "9 March 2026", want: `"date"`},
		{name: "time alone", value: instant, shown: "6:47 PM", want: `"time"`},
		{name: "another time", value: `"2026-03-09T18:47:00"`, shown: "9 March 2026, 18:41"},
		{name: "month", value: `"2026-03-09"`, shown: "March 2026", want: `"month"`},
		{name: "the month of another year", value: `"2026-03-09"`, shown: "March 2025"},
		{name: "abbreviated", value: "12480300", shown: "12.5M", want: `"abbreviated"`},
		{name: "wrongly abbreviated", value: "12480300", shown: "12.9M"},
		{name: "teaser", value: story, shown: "The ferry leaves from the no…", want: `"teaser"`},
		{name: "another text cut short", value: story, shown: "The bus leaves from the squa…"},
		{name: "the minor unit of the currency", value: `12510, "currency": "KWD"`, shown: "KWD 12.51", want: "{ minor_units = 3 }"},
		{name: "a currency without one", value: `1999, "currency": "JPY"`, shown: "JPY 19.99"},

		{name: "cents are set", value: "199900", shown: "$19.99", set: scenarios.Field{MinorUnits: 2}},
		{name: "percent is set", value: "0.00255", shown: "25.5", set: scenarios.Field{Percent: true}},
		{name: "the zone is set", value: instant, shown: "9 March 2026, 18:47", set: scenarios.Field{TimeZone: "Europe/Berlin"}},
		{name: "the form is set", value: `"2026-03-09"`, shown: "March 2025", set: as("month")},
	} {
		t.Run(c.name, func(t *testing.T) {
			findings := findingsFor(t, scenarios.Scenario{Data: []byte(`{"x": ` + c.value + `}`), Fields: map[string]scenarios.Field{"x": c.set}}, c.shown)
			if len(findings) != 1 {
				t.Fatalf("findings = %+v, want one", findings)
			}
			if fix := findings[0].Fix; c.want == "" && fix != "" || c.want != "" && !strings.HasSuffix(fix, `fields = { "x" = `+c.want+" }") {
				t.Errorf("the advice is %q, want %q", fix, c.want)
			}
		})
	}
}
