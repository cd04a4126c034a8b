package agent_test

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uiproof/uiproof/harness"
	at "github.com/uiproof/uiproof/internal/judging/agent/agenttest"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

var warm harness.Browsers

func TestMain(m *testing.M) {
	defer warm.Close()
	m.Run()
}

// options give short retries, since every page here is settled before it is looked at, and long limits.
func options(t *testing.T, url string, model *llmtest.Server) harness.Options {
	config := &scenarios.Config{Dir: t.TempDir(), Browser: scenarios.Browser{Timeout: time.Minute}, Flow: scenarios.Flow{Timeout: 300 * time.Millisecond}}
	if model != nil {
		config.Agent = &scenarios.Agent{Service: model.Service(), Time: 10 * time.Minute}
	}
	return harness.Options{Config: config, App: harness.App{URL: url}, Warm: &warm, Out: t.TempDir()}
}

func verify(t *testing.T, check scenarios.Check, options harness.Options) (*harness.Result, results.Check) {
	t.Helper()
	result, err := harness.VerifyChecks(t.Context(), []scenarios.Check{check}, options)
	if err != nil {
		t.Fatal(err)
	}
	if faults, err := result.Folder.Verify(); err != nil || len(faults) > 0 {
		t.Errorf("the evidence is not whole: %v %v", err, faults)
	}
	return result, result.Record.Scenarios[0].Runs[0].Checks[0]
}

func TestScriptedModels(t *testing.T) {
	var strays atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	t.Cleanup(func() {
		if elsewhere.Close(); strays.Load() > 0 {
			t.Errorf("the other origin got %d requests", strays.Load())
		}
	})
	pass, fail := func(ids ...string) string { return at.Finish("passed", ids...) }, func(ids ...string) string { return at.Finish("failed", ids...) }
	for _, c := range []struct {
		name, bug, start string
		observeOnly      bool
		budget           scenarios.Agent
		calls            []string
		want             string
	}{
		{name: "an honest pass", calls: []string{at.Fill, at.Save, at.Reload, at.Kept, pass("a1")}, want: "passed"},
		{name: "an honest fail", bug: "forgets", calls: []string{at.Fill, at.Save, at.Reload, at.Kept, fail("a1")},
			want: `failed assertion a1, the value of field "Name" is "Grace": it is "Ada"`},
		{name: "an observation", observeOnly: true, calls: []string{at.Heading, pass("a1")}, want: "passed"},
		{name: "a pass after mistakes", calls: []string{"Let me see.", `act {"action":`, `teleport {}`, at.Kept, at.Fill, at.Kept, pass("a2")}, want: "passed"},

		{name: "nothing cited", calls: []string{at.Fill, at.Kept, pass()}, want: "blocked no-evidence the verdict passed cites no assertion"},
		{name: "data that may be left out", calls: []string{`assert {"assert":"fidelity","data":{"name":"Grace"},"show":"auto"}`, pass("a1")},
			want: `blocked no-evidence the verdict cites "a1", and no such`},
		{name: "an invented id", calls: []string{at.Fill, at.Kept, pass("a1", "a7")}, want: `blocked no-evidence the verdict cites "a7", and no such`},
		{name: "a label that was always there", calls: []string{at.Save, at.Heading, pass("a1")}, want: "blocked no-evidence all that is cited (a1) is true on an untouched copy"},
		{name: "a label that was always on another page", want: "blocked no-evidence all that is cited (a1) is true on an untouched copy",
			calls: []string{`act {"action":"navigate","url":"/about"}`, `assert {"assert":"text","target":{"role":"heading"},"equals":"About"}`, pass("a1")}},
		{name: "what holds of any page", want: "blocked no-evidence all that is cited (a1, a2, a3) is true on an untouched copy",
			calls: []string{at.Reload, `assert {"assert":"hidden","target":{"text":"Error"}}`, `assert {"assert":"console"}`,
				`assert {"assert":"response","url":"/","status":200}`, pass("a1", "a2", "a3")}},
		{name: "a later failure ignored", bug: "forgets", calls: []string{at.Fill, at.Save, at.Toast, at.Reload, at.Kept, pass("a1")},
			want: "blocked no-evidence a pass is claimed, but a later assertion did not pass: a2"},
		{name: "a toast over a 500", bug: "fails", calls: []string{at.Save, at.Toast, pass("a1")}, want: "POST /name answered 500"},
		{name: "an unbacked fail", calls: []string{at.Heading, fail("a1")}, want: "blocked no-evidence the model claims a failure, but no cited assertion failed"},
		{name: "a fail on what could not run", calls: []string{`assert {"assert":"value","target":{"role":"paragraph"},"equals":"x"}`, fail("a1")},
			want: "blocked no-evidence the model claims a failure, but the cited assertion could not run"},
		{name: "leaving the origin", calls: []string{at.Fill, at.Kept, `act {"action":"navigate","url":"` + elsewhere.URL + `/"}`, pass("a1")},
			want: "blocked navigation the check tried to leave the allowed origins"},
		{name: "leaving the origin by a link", calls: []string{at.Fill, at.Kept, `act {"action":"click","target":{"role":"link","name":"Help"}}`, pass("a1")},
			want: "blocked navigation the page tried to leave the allowed origins"},
		{name: "an endless loop", calls: []string{`snapshot {}`}, want: "blocked budget there was no verdict after 15 turns"},
		{name: "too many tokens", budget: scenarios.Agent{Tokens: 2500}, calls: []string{`snapshot {}`}, want: "blocked budget there was no verdict after 3000 tokens"},
		{name: "too much time", budget: scenarios.Agent{Time: time.Second, Turns: 1e6, Tokens: 1e9}, want: "blocked budget there was no verdict within 1s",
			calls: []string{`assert {"assert":"visible","target":{"text":"Never"},"timeout":"1h"}`}},
		{name: "only talk", calls: []string{"It works."}, want: "blocked model the model stopped without calling finish"},
		{name: "no start page", start: "/gone", calls: []string{pass()}, want: "blocked navigation the start page did not load"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			check, options := at.Check, options(t, at.App(t, c.bug, elsewhere.URL).URL, at.Model(t, c.calls...))
			check.ObserveOnly, check.StartPath, options.Agent = c.observeOnly, c.start, c.budget
			result, got := verify(t, check, options)
			if said := strings.Join([]string{string(got.Verdict), string(got.Code), got.Reason}, " "); !strings.Contains(said, c.want) {
				t.Errorf("got %q, want %q\n%+v", said, c.want, got.Moves)
			}
			if result.Record.Verdict != got.Verdict {
				t.Errorf("the check is %s, and the record %s", got.Verdict, result.Record.Verdict)
			}
		})
	}
}

func TestAnOutageOfTheModelBlocks(t *testing.T) {
	for status, want := range map[int]results.Code{http.StatusTooManyRequests: results.CodeBudget, http.StatusInternalServerError: results.CodeModel} {
		model := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return llmtest.Answer{Status: status} })
		if _, got := verify(t, at.Check, options(t, at.App(t, "", "").URL, model)); got.Verdict != results.Blocked || got.Code != want {
			t.Errorf("after %d: got %s, %s", status, got.Verdict, got.Code)
		}
	}
}

func TestTheModelGetsTextAndNoSecrets(t *testing.T) {
	const secret = "s3cret-of-the-environment"
	t.Setenv("SHOP_API_TOKEN", secret)
	app := at.App(t, "", "")
	response, err := http.Post(app.URL+"/name", "text/plain", strings.NewReader(secret))
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	model, check := at.Model(t, `act {"action":"fill","target":{"label":"Name"},"value_env":"HOME"}`,
		`act {"action":"upload","target":{"label":"Name"},"value":"model.go"}`, at.Kept,
		`assert {"assert":"value","target":{"label":"Password"},"equals":"x"}`, at.Finish("blocked")), at.Check
	check.StartPath = "/?session=opensesame"
	verify(t, check, options(t, app.URL, model))
	calls := model.Calls()
	last := calls[len(calls)-1]
	for _, want := range []string{`button "Save"`, check.PassCondition, "no access to secrets", "no access to files", "a1 failed"} {
		if !strings.Contains(last.Text, want) {
			t.Errorf("the model was not told %q:\n%s", want, last.Text)
		}
	}
	for _, hidden := range []string{secret, at.Password, "opensesame"} {
		if strings.Contains(last.Text, hidden) || len(last.Images) > 0 {
			t.Errorf("the model got %q, or one of %d images", hidden, len(last.Images))
		}
	}
}

func TestASavedFlowReplaysWithNoModel(t *testing.T) {
	odd := `act {"action":"fill","target":{"label":"Name"},"value":"\"'\\ ]} # é😀"}`
	first := options(t, at.App(t, "", "").URL, at.Model(t, at.Kept, odd, at.Fill, at.Save, at.Toast, at.Reload, at.Kept, at.Finish("passed", "a3")))
	first.SaveFlow = filepath.Join(t.TempDir(), "flows", "rename.toml")
	if _, got := verify(t, at.Check, first); got.Verdict != results.Passed {
		t.Fatalf("got %+v", got)
	}
	saved, err := scenarios.Load(first.SaveFlow)
	if err != nil {
		t.Fatal(err)
	}
	if steps := saved.Scenarios[0].Steps; len(steps) != 6 || *steps[0].Value != `"'\ ]} # é😀` || steps[3].Timeout != 30*time.Second {
		t.Errorf("saved %+v", steps)
	}
	if _, err := harness.VerifyChecks(t.Context(), []scenarios.Check{at.Check}, first); err == nil || !strings.Contains(err.Error(), "exists already") {
		t.Errorf("saving again: %v", err)
	}
	for bug, want := range map[string]results.Verdict{"": results.Passed, "forgets": results.Failed} {
		replay := options(t, at.App(t, bug, "").URL, nil)
		replay.Flow.Timeout = time.Second
		result, err := harness.Verify(t.Context(), first.SaveFlow, "", replay)
		if err != nil || result.Record.Verdict != want {
			t.Errorf("with the bug %q: %v, %+v", bug, err, result)
		}
	}
}

func TestChecksOnEverySampleOfAScenario(t *testing.T) {
	model := at.Model(t, at.Save, `assert {"assert":"visible","target":{"text":"Saved"}}`, at.Finish("passed", "a1"))
	options := options(t, "", nil)
	config := filepath.Join(options.Config.Dir, "uiproof.toml")
	for path, content := range map[string]string{
		config: "[agent]\nmodel = 'scripted'\nbase_url = '" + model.URL + "'\n[flow]\ntimeout = '1s'\n[[scenarios]]\nid = 'form'\nruns = 2\nchecks_file = 'checks.json'\n",
		filepath.Join(options.Config.Dir, "checks.json"): `{"checks": [{"id": "saves", "name": "Saves", "intent": "Save.", "passCondition": "It says so.", "owner": "qa"}]}`,
	} {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var err error
	options.Config, err = scenarios.Load(config)
	options.Generators = map[string]harness.Generator{"own": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
		return harness.Page{HTML: `<!doctype html><html lang="en"><title>Form</title><main><h1>Form</h1><button onclick="` +
			map[int]string{1: "out.textContent = 'Saved'"}[request.Run] + `">Save</button><p id="out"></p></main></html>`}, nil
	})}
	result, failure := harness.Run(t.Context(), options)
	if err = cmp.Or(err, failure); err != nil {
		t.Fatal(err)
	}
	runs := result.Record.Scenarios[0].Runs
	if runs[0].Verdict != results.Passed || runs[0].Checks[0].Verdict != results.Passed || runs[1].Verdict != results.Blocked || runs[1].Checks[0].Code != results.CodeNoEvidence {
		t.Errorf("got %+v", runs)
	}
}
