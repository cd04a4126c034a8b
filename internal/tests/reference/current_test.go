package reference

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/axerules"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

var update = flag.Bool("update", false, "write the generated files")

const (
	configSchemaFile  = "docs/schemas/config.schema.json"
	resultsSchemaFile = "docs/schemas/results.schema.json"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	t.Chdir("../../..")
	for path, want := range map[string]string{
		"scenarios/builtin.txt": strings.Join(gateNames(), "\n") + "\n",
		"docs/rules.md":         rulesPage(),
		configSchemaFile:        encode(t, configSchema(t)),
		resultsSchemaFile:       encode(t, resultsSchema(t)),
	} {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is out of date; run: go generate ./internal/tests/reference", path)
		}
	}
}

// gateNames lists all that a gate can name without a check of the user's own.
func gateNames() []string {
	names := append(checks.Builtin().Catalogue().Names(), "pass_rate", "rows", "score")
	for _, rule := range gates.ScenarioRules() {
		names = append(names, rule.ID)
	}
	for _, id := range axerules.IDs {
		names = append(names, "axe/"+id)
	}
	return slices.Sorted(slices.Values(names))
}

func rulesPage() string {
	var page strings.Builder
	page.WriteString(`<!-- Written by "go generate ./internal/tests/reference" from the checks themselves. -->

# Rules

Every finding names one of these rules, and ` + "`uiproof explain RULE`" + ` prints the same text. A rule at level
` + "`error` fails its run, one at `warn` is only reported, and one at `off` is not shown. To change a level, name\nthe rule or its whole check:" + `

` + "```toml\n[gates]\nlayout = \"error\"\n\"axe/color-contrast\" = \"error\"\n\"console/request\" = \"off\"\n```\n")
	cell := strings.NewReplacer("|", `\|`, "<", "&lt;").Replace
	heading := ""
	for _, rule := range append(checks.Builtin().Catalogue().Rules(), gates.ScenarioRules()...) {
		check := "`" + results.CheckOf(rule.ID) + "`"
		if rule.ID != "axe" && !strings.Contains(rule.ID, "/") {
			check = "Gates on a whole scenario"
		}
		if check != heading {
			heading = check
			fmt.Fprintf(&page, "\n## %s\n\n| Rule | Default | What it finds | What to do |\n| --- | --- | --- | --- |\n", heading)
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", rule.ID, rule.Level, cell(rule.Doc), cell(rule.Fix))
	}
	return page.String()
}

func encode(t *testing.T, schema *jsonschema.Schema) string {
	encoded, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded) + "\n"
}

func enum[T any](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

// reflector describes each key with the comment of its Go field.
func reflector(t *testing.T) *jsonschema.Reflector {
	r := &jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: func(typ reflect.Type) *jsonschema.Schema {
		switch typ {
		case reflect.TypeFor[results.Verdict]():
			return enum(results.Passed, results.Failed, results.Blocked, results.NotTested)
		case reflect.TypeFor[results.Level]():
			return enum(results.Error, results.Warn, results.Off)
		case reflect.TypeFor[results.RegressionPolicy]():
			return enum(results.AnyChange, results.SignificantChange)
		case reflect.TypeFor[results.ChangeKind]():
			return enum(results.Regression, results.Unsettled, results.Improvement)
		case reflect.TypeFor[results.Outcome]():
			return enum(results.Better, results.Worse, results.Indistinguishable)
		case reflect.TypeFor[results.Origin]():
			return enum(results.FromData, results.FromPrompt, results.FromConfig, results.Derived, results.FromChart, results.Furniture)
		case reflect.TypeFor[scenarios.Show]():
			return enum(scenarios.ShowAll, scenarios.ShowAuto)
		case reflect.TypeFor[time.Duration]():
			return &jsonschema.Schema{Type: "string", Pattern: `^(0|([0-9.]+(ns|us|µs|ms|s|m|h))+)$`}
		case reflect.TypeFor[time.Time]():
			return &jsonschema.Schema{Type: "string", Pattern: `^[0-9]{4}-[0-9]{2}-[0-9]{2}`}
		}
		return nil
	}}
	for _, dir := range []string{"results", "scenarios"} {
		if err := r.AddGoComments("github.com/uiproof/uiproof", dir); err != nil {
			t.Fatal(err)
		}
	}
	for name, comment := range r.CommentMap {
		r.CommentMap[name] = strings.Join(strings.Fields(comment), " ")
	}
	return r
}

// resultsSchema allows further keys, since a format can gain some and keep its number.
func resultsSchema(t *testing.T) *jsonschema.Schema {
	r := reflector(t)
	r.AllowAdditionalProperties = true
	schema := r.Reflect(&results.Record{})
	schema.Title = "uiproof results.json"
	schema.Properties.Value("schema").Const = results.Schema
	return schema
}

func configSchema(t *testing.T) *jsonschema.Schema {
	schema := reflector(t).Reflect(&scenarios.Config{})
	schema.Title, schema.Description = "uiproof.toml", ""
	form := enum("epoch", "year", "month", "weekday", "date", "time", "rounded", "abbreviated", "converted", "wording", "shortened", "teaser", "markdown", "link")
	as := schema.Definitions["Field"].Properties.Value("as")
	as.Ref, as.AnyOf = "", []*jsonschema.Schema{form, {Type: "array", Items: form}}
	for _, name := range []string{"Scenario", "Dataset", "Tag", "Turn", "Step"} {
		expect := schema.Definitions[name].Properties.Value("expect")
		*expect = jsonschema.Schema{Description: expect.Description, AnyOf: []*jsonschema.Schema{expect.Items, {Type: "array", Items: expect.Items}}}
	}
	// These are the short forms that the config's decoder takes.
	for name, short := range map[string][]*jsonschema.Schema{
		"Gate":        {enum(results.Error, results.Warn, results.Off), {Type: "number"}},
		"CommandRule": {enum(results.Error, results.Warn, results.Off)},
		"Field":       {enum("ignore", "optional", "required", "exact", "percent", "cents"), form},
		"Texts":       {{Type: "string"}},
		"Widths":      {{Type: "boolean"}},
	} {
		schema.Definitions[name] = &jsonschema.Schema{AnyOf: append(short, schema.Definitions[name])}
	}
	// With checks of the user's own, a gate can have other names.
	known := jsonschema.NewProperties()
	known.Set("gates", &jsonschema.Schema{PropertyNames: &jsonschema.Schema{AnyOf: []*jsonschema.Schema{enum(gateNames()...), {Pattern: "^rows/."}}}})
	schema.If, schema.Else = &jsonschema.Schema{Required: []string{"checks"}}, &jsonschema.Schema{Properties: known}
	schema.Definitions["Generator"].Properties.Value("kind").Enum = enum("replay", "model", "command", "http", "mcp").Enum
	schema.Definitions["Price"].Required = nil
	return schema
}
