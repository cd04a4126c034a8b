package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/decode"
	"github.com/uiproof/uiproof/scenarios"
)

var expectKey = regexp.MustCompile(`(?m)^scenarios\[0\]\.expect\[\d+\]\.`)

// parseExpect reads the values of --expect, and tries them on the data.
func parseExpect(texts []string, data json.RawMessage) (expect []scenarios.Expectation, err error) {
	if len(texts) == 0 {
		return nil, nil
	} else if data == nil {
		return nil, errors.New("--expect needs --data")
	}
	for _, text := range texts {
		more, err := decodeExpect(text)
		if err != nil {
			return nil, fmt.Errorf(`--expect: %w; write it like 'records = "offers", where = ".stops == 0", sort = "price", limit = 3'`, err)
		}
		expect = append(expect, more...)
	}
	config := scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "page", Data: data, Expect: expect}}}
	if err := config.Validate(); err != nil {
		return nil, errors.New(expectKey.ReplaceAllString(err.Error(), "--expect: "))
	}
	return expect, nil
}

// decodeExpect takes the content of a TOML table, or a config's whole line.
func decodeExpect(text string) (expect []scenarios.Expectation, err error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "expect = ")
	switch {
	case text == "":
		return nil, errors.New("it is empty")
	case text[0] == '{':
		text = "[" + text + "]"
	case text[0] != '[':
		text = "[{" + text + "}]"
	}
	tree, err := datafile.ParseTOML("expect = " + text)
	if err != nil {
		return nil, err
	}
	for _, item := range tree.Get("expect").Items {
		var expectation scenarios.Expectation
		if err := (decode.Decoder{}).Into(item, &expectation); err != nil {
			return nil, err
		}
		expect = append(expect, expectation)
	}
	return expect, nil
}
