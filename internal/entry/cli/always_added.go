package cli

import (
	"encoding/json"
	"errors"
	"regexp"

	"github.com/uiproof/uiproof/scenarios"
)

var alwaysAddedKey = regexp.MustCompile(`(?m)^scenarios\[0\]\.always_added\[\d+\]`)

// validateAlwaysAdded names the faults of the values of --always-added by that flag.
func validateAlwaysAdded(texts []string, data json.RawMessage) error {
	if len(texts) == 0 {
		return nil
	} else if data == nil {
		return errors.New("--always-added needs --data: only the figures of a page with data are checked")
	}
	config := scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "page", Data: data, AlwaysAdded: texts}}}
	if err := config.Validate(); err != nil {
		return errors.New(alwaysAddedKey.ReplaceAllString(err.Error(), "--always-added"))
	}
	return nil
}
