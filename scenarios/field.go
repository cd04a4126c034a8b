package scenarios

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// Field says how the values at a path pattern are to be shown. In the config, "ignore", "optional",
// "required", "exact", "percent", "cents" and the name of a form are short for the table with that one setting.
type Field struct {
	// Ignore leaves the values unchecked.
	Ignore bool `json:"ignore,omitempty"`
	// Optional lets a page leave the values out. Where they are shown, they must be in the right place.
	Optional bool `json:"optional,omitempty"`
	// Required demands the values of every record that is shown, also under [ShowAuto].
	Required bool `json:"required,omitempty"`
	// As lists forms, such as "epoch" or "teaser", that the values may take. Under [ShowAuto] they may take any.
	As Texts `json:"as,omitempty"`
	// Exact demands the very characters of the value, with no other case or format.
	Exact bool `json:"exact,omitempty"`
	// MinorUnits is the number of decimals that the value counts in: 2 shows 1999 as 19.99.
	MinorUnits int `json:"minor_units,omitempty"`
	// Percent shows a share as a percentage: 0.25 as 25%.
	Percent bool `json:"percent,omitempty"`
	// Round accepts the value rounded to this many decimals or more. -3 means thousands.
	Round *int `json:"round,omitempty"`
	// TimeZone is the zone in which an instant is shown.
	TimeZone string `json:"time_zone,omitempty"`
	// Map gives, for a value, the texts that stand for it. An empty text lets the page show nothing.
	Map map[string]Texts `json:"map,omitempty"`
}

// forms are the names that As takes.
var forms = []string{"epoch", "year", "month", "weekday", "date", "time", "rounded", "abbreviated", "converted", "wording", "shortened", "teaser", "markdown", "link"}

// UnmarshalJSON reads a rule as the config does, short forms included.
func (f *Field) UnmarshalJSON(content []byte) error {
	tree, err := datatree.ParseJSON(content)
	if err != nil {
		return err
	}
	return decoder.Into(tree, f)
}

// Texts is a list of alternatives. In the config, a single text needs no brackets.
type Texts []string

func textsShorthand(node *datatree.Node) (*datatree.Node, error) {
	if node.Kind == datatree.String {
		return &datatree.Node{Kind: datatree.List, Items: []*datatree.Node{node}}, nil
	}
	return node, nil
}

func fieldShorthand(node *datatree.Node) (*datatree.Node, error) {
	if node.Kind != datatree.String {
		return node, nil
	}
	table := &datatree.Node{Kind: datatree.Object}
	switch names := []string{"ignore", "optional", "required", "exact", "percent", "cents"}; {
	case node.Text == "cents":
		table.Add("minor_units", &datatree.Node{Kind: datatree.Number, Text: "2"})
	case slices.Contains(names, node.Text):
		table.Add(node.Text, &datatree.Node{Kind: datatree.Bool, Text: "true"})
	case slices.Contains(forms, node.Text):
		table.Add("as", node)
	default:
		return nil, fmt.Errorf("unknown rule %q%s", node.Text, suggest.Hint(node.Text, slices.Concat(names, forms)))
	}
	return table, nil
}

func validateFields(p *problems, key string, fields map[string]Field, data *datatree.Node) {
	if len(fields) == 0 {
		return
	}
	var paths []string
	patterns := map[string]bool{}
	data.Walk(func(path datatree.Path, _ *datatree.Node) {
		if len(path) > 0 {
			paths, patterns[path.Pattern()] = append(paths, path.String()), true
		}
	})
	for _, text := range slices.Sorted(maps.Keys(fields)) {
		key, field := fmt.Sprintf("%s.%q", key, text), fields[text]
		if !slices.ContainsFunc(paths, datatree.NewPattern(text).Match) {
			p.add(key, "the pattern matches nothing in the data%s", suggest.Hint(text, slices.Sorted(maps.Keys(patterns))))
		}
		field.validate(p, key)
	}
}

func (f Field) validate(p *problems, key string) {
	p.between(key+".minor_units", float64(f.MinorUnits), 0, 18)
	p.timeZone(key+".time_zone", f.TimeZone)
	if f.Round != nil {
		p.between(key+".round", float64(*f.Round), -12, 18)
	}
	for _, form := range f.As {
		if form == "cents" || form == "percent" {
			p.add(key+".as", "%q is a rule of its own; write minor_units = 2 or percent = true beside as", form)
		} else if !slices.Contains(forms, form) {
			p.add(key+".as", "unknown form %q%s", form, suggest.Hint(form, forms))
		}
	}
	rescaled := f.MinorUnits != 0 || f.Percent || f.Round != nil
	if f.Exact && (rescaled || f.TimeZone != "" || len(f.As) > 0) {
		p.add(key, "exact cannot go with a rule that changes the value")
	}
	if f.Required && (f.Ignore || f.Optional) {
		p.add(key, "required cannot go with ignore or optional")
	}
}

// sharedFields are rules for many scenarios, of which each takes those that match its data.
type sharedFields struct {
	rules    map[string]Field
	patterns map[string]datatree.Pattern
}

func newSharedFields(rules map[string]Field) sharedFields {
	shared := sharedFields{rules, map[string]datatree.Pattern{}}
	for text := range rules {
		shared.patterns[text] = datatree.NewPattern(text)
	}
	return shared
}

func (s sharedFields) fitting(data []byte) map[string]Field {
	fitting := map[string]Field{}
	root, err := datatree.ParseJSON(data)
	if err != nil {
		return fitting
	}
	root.Walk(func(path datatree.Path, _ *datatree.Node) {
		for text, pattern := range s.patterns {
			if _, known := fitting[text]; !known && len(path) > 0 && pattern.Match(path.String()) {
				fitting[text] = s.rules[text]
			}
		}
	})
	return fitting
}
