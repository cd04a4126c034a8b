package scenarios_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/scenarios"
)

func TestRequiredAndFormsHaveShortForms(t *testing.T) {
	var got []scenarios.Field
	if err := json.Unmarshal([]byte(`["required", "epoch", {"as": "teaser"}, {"as": ["epoch", "date"], "required": true}]`), &got); err != nil {
		t.Fatal(err)
	}
	want := []scenarios.Field{{Required: true}, {As: scenarios.Texts{"epoch"}}, {As: scenarios.Texts{"teaser"}}, {As: scenarios.Texts{"epoch", "date"}, Required: true}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFaultsOfAField(t *testing.T) {
	for rule, want := range map[string]string{
		`"requird"`:                            `offers: unknown rule "requird"; did you mean "required"?`,
		`"markdwn"`:                            `offers: unknown rule "markdwn"; did you mean "markdown"?`,
		`{ as = ["date", "epoc"] }`:            `"offers".as: unknown form "epoc"; did you mean "epoch"?`,
		`{ as = "cents" }`:                     `"offers".as: "cents" is a rule of its own; write minor_units = 2 or percent = true beside as`,
		`{ as = "date", exact = true }`:        `"offers": exact cannot go with a rule that changes the value`,
		`{ required = true, ignore = true }`:   `"offers": required cannot go with ignore or optional`,
		`{ required = true, optional = true }`: `"offers": required cannot go with ignore or optional`,
	} {
		wantOnlyError(t, offersScenario+"fields.offers = "+rule, "uiproof.toml: scenarios[0].fields."+want)
	}
}
