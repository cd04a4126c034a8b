package reference

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/entry/cli"
)

// validator returns what checks JSON against a schema in the repository.
func validator(t *testing.T, file string) func([]byte) error {
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join("../../..", file))
	if err != nil {
		t.Fatal(err)
	}
	return func(content []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestConfigSchemaFitsOurConfigsAndTheManual(t *testing.T) {
	validate := validator(t, configSchemaFile)
	check := func(text string) error {
		tree, err := datafile.ParseTOML(text)
		if err != nil {
			return err
		}
		return validate(tree.JSON())
	}
	for _, path := range []string{"../../entry/cli/starters/html.toml", "../../entry/cli/starters/host.toml", "../../../scenarios/demo/uiproof.toml"} {
		if err := check(read(t, path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, page := range manual(t) {
		for _, block := range page.blocks {
			if err := check(block.text); block.language == "toml" && err != nil {
				t.Errorf("%s: %v in:\n%s", page.name, err, block.text)
			}
		}
	}
	if err := check("sweep = true\nbrowser = { timeout = '1m30s', clock = 2026-03-09 }\ngates = { pass_rate = 0.9, fidelity = { min = 1.0 } }"); err != nil {
		t.Error(err)
	}
	for _, wrong := range []string{"viewprots = []", "gates.layuot = 'error'", "gates.layout = 'loud'", "[[scenarios]]\nid = 'a'\nruns = '3'", "[[scenarios]]\nprompt = 'a'"} {
		if check(wrong) == nil {
			t.Errorf("the schema accepts %q", wrong)
		}
	}
}

func TestResultsSchemaFitsRealResults(t *testing.T) {
	validate := validator(t, resultsSchemaFile)
	for _, c := range []struct {
		args string
		code int
	}{{"demo --compare", 0}, {"demo --browser no-such-browser", 2}} {
		var stdout, stderr bytes.Buffer
		if code := cli.Run(t.Context(), append(strings.Fields(c.args), "--json", "--out", t.TempDir()), nil, &stdout, &stderr); code != c.code {
			t.Fatalf("%s: exit code %d: %s", c.args, code, &stderr)
		}
		if err := validate(stdout.Bytes()); err != nil {
			t.Errorf("%s: %v", c.args, err)
		}
		if validate(bytes.Replace(stdout.Bytes(), []byte(`"verdict": "`), []byte(`"verdict": "x`), 1)) == nil {
			t.Error("the schema accepts an unknown verdict")
		}
	}
}
