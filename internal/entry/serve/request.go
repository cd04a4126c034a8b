package serve

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/decode"
	"github.com/uiproof/uiproof/internal/base/export"
	"github.com/uiproof/uiproof/scenarios"
)

// request has no key that names a file, a command or an address.
type request struct {
	Output      string                  `json:"output"`
	Host        string                  `json:"host"`
	Prompt      string                  `json:"prompt"`
	Data        json.RawMessage         `json:"data"`
	Show        scenarios.Show          `json:"show"`
	Expect      []scenarios.Expectation `json:"expect"`
	Fields      json.RawMessage         `json:"fields"`
	AlwaysAdded []string                `json:"always_added"`
	Locale      string                  `json:"locale"`
	Explore     *bool                   `json:"explore"`
	Screenshots bool                    `json:"screenshots"`

	fields map[string]scenarios.Field
}

var decoder = decode.Decoder{reflect.TypeFor[[]scenarios.Expectation](): decode.OneOrMore}

func parseRequest(body []byte) (asked request, err error) {
	text, err := datafile.Text(body)
	if err != nil {
		return asked, fmt.Errorf("the body: %w", err)
	}
	tree, err := datatree.ParseJSON([]byte(text))
	if err != nil {
		return asked, fmt.Errorf("the body is not JSON: %w", err)
	}
	given := &datatree.Node{Kind: datatree.Object}
	for i, key := range tree.Keys {
		switch value := tree.Items[i]; {
		case value.Kind == datatree.Null:
		case key == "output" && (value.Kind == datatree.Object || value.Kind == datatree.List): // a spec of a JSON host
			given.Add(key, &datatree.Node{Kind: datatree.String, Text: string(value.JSON())})
		case key == "data": // a tool's result is often JSON in a text
			if value, err = export.Data(value); err != nil {
				return asked, fmt.Errorf("data: %w", err)
			}
			given.Add(key, value)
		default:
			given.Add(key, value)
		}
	}
	if err := decoder.Into(given, &asked); err != nil {
		return asked, err
	}
	if given.Get("output") == nil {
		return asked, errors.New(`output: is required; send JSON such as {"output": "<h1>Lamp</h1>", "data": {"name": "Lamp"}}`)
	}
	if asked.Fields != nil {
		if err := json.Unmarshal(asked.Fields, &asked.fields); err != nil {
			return asked, fmt.Errorf("fields: %w", err)
		}
	}
	return asked, nil
}

// input also says which of the request's rules its data has no use for.
func (r request) input() (harness.Input, []string) {
	scenario, notes := scenarios.Scenario{Prompt: r.Prompt, Data: r.Data, Show: r.Show, Expect: r.Expect, Fields: r.fields,
		AlwaysAdded: r.AlwaysAdded, Locale: r.Locale, Explore: r.Explore}.Fitted()
	return harness.Input{Scenario: scenario, Page: harness.Page{HTML: r.Output, Host: r.Host}}, notes
}
