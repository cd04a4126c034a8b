package harness_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const kettles = `{"kettles": [{"name": "Copper Wren", "price": 84.5}, {"name": "Iron Heron", "price": 129.25}, {"name": "Glass Plover", "price": 61.75}]}`

// listHost shows an output whose lines are templates, such as "{name}: {price}" for each kettle or "= {total}" once.
const listHost = `<!doctype html><html lang="en"><title>Host</title><body><script>
const kettles = uiproof.data.kettles, total = kettles.reduce((sum, k) => sum + k.price, 0);
const fill = (line, values) => line.replace(/\{(\w+)\}/g, (_, key) => values[key]);
const add = (text) => Object.assign(document.body.appendChild(document.createElement("p")), {textContent: text});
uiproof.output.trim().split("\n").forEach((line, i) => {
	if (line.startsWith("?")) uiproof.invalid("unknown mark", i + 1);
	else if (line.startsWith("!")) uiproof.blocked("the renderer has no licence");
	else if (line.startsWith("=")) add(fill(line.slice(1), {total: total.toFixed(2), mean: (total / kettles.length).toFixed(2)}));
	else for (const kettle of kettles) add(fill(line.replace(/^_/, ""), kettle)).style.whiteSpace = line.startsWith("_") ? "nowrap" : "";
});
</script>`

func writeFiles(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range files {
		if err := results.Folder(dir).WriteFile(name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func listConfig(t *testing.T) *scenarios.Config {
	t.Helper()
	config := oneViewport()
	config.Dir, config.Host = writeFiles(t, map[string]string{"host.html": listHost}), "list"
	config.Hosts = map[string]scenarios.Host{"list": {Page: "host.html", Instructions: "Write lines."}}
	config.Scenarios = []scenarios.Scenario{{ID: "kettles", Prompt: "List them.", Data: []byte(kettles), Runs: 1}}
	return config
}

func engineFor(t *testing.T, config *scenarios.Config) *harness.Engine {
	t.Helper()
	engine, err := harness.NewEngine(t.Context(), harness.Options{Config: config})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func ofKettles(output string) harness.Input {
	return harness.Input{Scenario: scenarios.Scenario{Data: []byte(kettles)}, Page: harness.Page{HTML: output}}
}

func rulesIn(run results.Run) string {
	var rules []string
	for _, finding := range run.Findings {
		rules = append(rules, finding.Rule)
	}
	return strings.Join(slices.Compact(rules), " ")
}

func TestAUsersPageIsGivenTheOutputAndTheData(t *testing.T) {
	engine := engineFor(t, listConfig(t))
	for _, c := range []struct {
		output  string
		verdict results.Verdict
		rules   string
		says    []string
	}{
		{"Sure:\n```\n{name} </script><!-- ${price}\n```\nEnjoy.", results.Passed, "", nil},
		{"{name} ${price}\n? what", results.Failed, "page/invalid", []string{"unknown mark (line 2)"}},
		{"! x", results.Blocked, "", []string{"blocker: the renderer has no licence"}},
		{"```\n{name} ${pri", results.Failed, "page/truncated", []string{"never closed"}},
	} {
		run := checkOne(t, engine, ofKettles(c.output))
		expectRun(t, run, c.verdict, c.says...)
		if rulesIn(run) != c.rules || run.Host != "list" {
			t.Errorf("%q has the findings %q under the host %q", c.output, rulesIn(run), run.Host)
		}
	}
	input := ofKettles("x")
	input.Page.Host = "lists"
	if _, err := engine.Check(t.Context(), input); !errors.Is(err, harness.ErrUsage) || !strings.Contains(err.Error(), `did you mean "list"`) {
		t.Errorf("an unknown host gives %v", err)
	}
}

func TestAUsersCommandTellsAnInvalidOutputFromItsOwnFailure(t *testing.T) {
	config := oneViewport()
	config.Dir, config.Host = writeFiles(t, map[string]string{"host.js": `
const {output, data} = JSON.parse(require("fs").readFileSync(0, "utf8"));
if (output === "crash") throw new Error("out of ink");
const page = data.kettles.map((k) => "<p>" + k.name + " $" + k.price).join("");
console.log({good: page, bad: JSON.stringify({invalid: "no such tag", line: 1}), mute: "done"}[output]);`}), "ours"
	config.Hosts = map[string]scenarios.Host{"ours": {Command: []string{"node", "host.js"}}}
	engine := engineFor(t, config)
	expectRun(t, checkOne(t, engine, ofKettles("good")), results.Passed)
	expectRun(t, checkOne(t, engine, ofKettles("crash")), results.Blocked, "the host ours", "out of ink")
	expectRun(t, checkOne(t, engine, ofKettles("mute")), results.Blocked, "neither a page nor")
	bad := checkOne(t, engine, ofKettles("bad"))
	expectRun(t, bad, results.Failed, "no such tag (line 1)")
	if len(bad.Findings) != 1 || bad.Fidelity == nil || bad.Fidelity.Found != 0 || bad.Fidelity.Total != 6 {
		t.Errorf("an invalid output must be one finding and lose its six values: %+v, %+v", bad.Findings, bad.Fidelity)
	}
}

func TestOtherDataShowsWhatIsNotBound(t *testing.T) {
	config := listConfig(t)
	config.Vary, config.Show = setting.Variations(), scenarios.ShowAuto
	engine := engineFor(t, config)
	for output, want := range map[string]string{
		"=Kettles\n{name} ${price}\n=Total ${total}":                               "",
		"=Kettles\n=Copper Wren $84.50\n=Iron Heron $129.25\n=Glass Plover $61.75": "fidelity/hard-coded",
		"=Kettles\n{name} ${price}\n=Total $275.50":                                "fidelity/hard-coded",
		"=Kettles\n{name} ${price}\n=Average ${mean}":                              "fidelity/placeholder",
		"{name} ${price}":            "page/blank",
		"=Kettles\n_{name} ${price}": "layout/overflow",
	} {
		outcome, err := engine.Check(t.Context(), ofKettles(output))
		if err != nil {
			t.Fatal(err)
		}
		if got := rulesIn(outcome.Run); got != want || len(outcome.Run.Blockers) > 0 {
			t.Errorf("%q: want %q, got %q: %s", output, want, got, told(outcome.Run))
		}
		for _, finding := range outcome.Run.Findings {
			if len(outcome.Evidence[finding.Picture]) == 0 || len(finding.Boxes) > 0 {
				t.Errorf("%q: %+v has no picture of its own state", output, finding)
			}
		}
	}
	input := ofKettles("<p>Copper Wren $84.50")
	input.Page.Host = "html"
	expectRun(t, checkOne(t, engine, input), results.Passed, "its data was not varied")
}

func runConfig(t *testing.T, options harness.Options) *results.Record {
	t.Helper()
	if options.Resume == "" && options.Out == "" {
		options.Out = t.TempDir()
	}
	result, err := harness.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Record
}

func TestAModelIsToldOfItsHostAndItsOutputIsRecorded(t *testing.T) {
	server := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
		if call.Number == 2 {
			return llmtest.Finish("{name} ${price}", "length")
		}
		return llmtest.Say("<think>A list.</think>Here:\n```\n{name} ${price}\n```")
	})
	config, service := listConfig(t), server.Service()
	service.Concurrency, config.Host, config.Scenarios[0].Runs = 1, "", 2
	config.Generators = map[string]scenarios.Generator{"m": {Kind: "model", Host: "list", Service: service}}
	recorded, out := filepath.Join(config.Dir, "recorded"), t.TempDir()
	verdicts := func(record *results.Record) string {
		runs := record.Scenarios[0].Runs
		return fmt.Sprint(runs[0].Verdict, " ", runs[0].Host, " ", rulesIn(runs[1]))
	}
	const want = "passed list page/truncated"
	if got := verdicts(runConfig(t, harness.Options{Config: config, Record: recorded, Out: out})); got != want {
		t.Errorf("live: %s", got)
	}
	if asked := server.Calls()[0].Text; !strings.HasSuffix(strings.TrimSpace(asked), "Write lines.") || strings.Contains(asked, "HTML") {
		t.Errorf("the model was asked %q", asked)
	}
	if kept, err := os.ReadFile(filepath.Join(recorded, "kettles", "1.txt")); string(kept) != "{name} ${price}\n" {
		t.Errorf("the recording is %q, %v", kept, err)
	}

	// A resumed run pays for nothing again, and sees that the host has changed.
	if err := os.WriteFile(filepath.Join(config.Dir, "host.html"), []byte(listHost+`<script>uiproof.invalid("new rule")</script>`), 0o644); err != nil {
		t.Fatal(err)
	}
	resumed := runConfig(t, harness.Options{Config: config, Resume: out})
	if got := rulesIn(resumed.Scenarios[0].Runs[0]); got != "page/invalid" || len(server.Calls()) != 2 {
		t.Errorf("resumed: %q after %d calls", got, len(server.Calls()))
	}

	replayed := listConfig(t)
	replayed.Host, replayed.Scenarios[0].Runs = "", 2
	replayed.Generators = map[string]scenarios.Generator{"r": {Kind: "replay", Dir: recorded}}
	if got := verdicts(runConfig(t, harness.Options{Config: replayed})); got != want {
		t.Errorf("replayed with the recorded host: %s", got)
	}
}

func TestAGeneratorWithInvalidOutputsRanksBelowASoundOne(t *testing.T) {
	config := listConfig(t)
	config.Scenarios[0].Runs = 4
	saying := func(broken int) harness.Generator {
		return harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
			if request.Run <= broken {
				return harness.Page{HTML: "```\n{name"}, nil
			}
			return harness.Page{HTML: "{name} ${price}"}, nil
		})
	}
	record := runConfig(t, harness.Options{Config: config, Generators: map[string]harness.Generator{"a-broken": saying(3), "b-sound": saying(0)}})
	board, _ := json.Marshal(record.Leaderboard)
	if first, second := strings.Index(string(board), "b-sound"), strings.Index(string(board), "a-broken"); first < 0 || first > second {
		t.Errorf("the leaderboard is %s", board)
	}
}

func TestAnEndpointMayAnswerWithAHostsJSON(t *testing.T) {
	answers := []string{`{"output": "{name} ${price}"}`, `["{name} ${price}"]`, `{"error": {"message": "no quota"}}`}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Run int }
		_ = json.NewDecoder(r.Body).Decode(&request)
		fmt.Fprint(w, answers[request.Run-1])
	}))
	defer server.Close()
	config := listConfig(t)
	config.Scenarios[0].Runs, config.Generators = len(answers), map[string]scenarios.Generator{"e": {Kind: "http", URL: server.URL}}
	runs := runConfig(t, harness.Options{Config: config}).Scenarios[0].Runs
	expectRun(t, runs[0], results.Passed)
	expectRun(t, runs[1], results.Passed)
	expectRun(t, runs[2], results.Blocked, "no quota")
}
