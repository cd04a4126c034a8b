package mcp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	at "github.com/uiproof/uiproof/internal/judging/agent/agenttest"
	"github.com/uiproof/uiproof/internal/tests/npmtest"
)

const (
	passed, failed, blocked = `"status":"passed",`, `"status":"failed",`, `"status":"blocked",`

	fare = `<!doctype html><html lang="en"><title>Fare</title><main><h1>Fare</h1><p>Oslo: $98</p></main></html>`
	// patient settings keep a slow machine from failing a page.
	patient = "[browser]\ntimeout = '60s'\n[flow]\ntimeout = '500ms'\n"
)

func start(t *testing.T) *client {
	c := connect(t, t.TempDir())
	c.write("uiproof.toml", patient)
	return c
}

func TestToolsTakeNoKeysAndNoCommands(t *testing.T) {
	c := start(t)
	must(t, c.requests.Encode(args{"list": true}))
	var names []string
	for _, tool := range c.receive().Tools {
		names = append(names, tool.Name)
		for name := range tool.InputSchema.Properties {
			if regexp.MustCompile(`(?i)api|token|secret|env|command|exec|script|^browser`).MatchString(name) {
				t.Errorf("%s takes %s", tool.Name, name)
			}
		}
	}
	want := strings.Fields(`check_act check_assert check_finish check_html check_snapshot check_start run_scenarios smoke
		verification_check_browser verification_get_report verification_run_tests verify_report verify_suite`)
	if slices.Sort(names); !slices.Equal(names, want) {
		t.Errorf("the tools are %v", names)
	}
	c.call("verification_check_browser", args{"checks": []any{at.Check}, "apiKey": "x"}, "error: ", "apiKey")
	c.call("check_html", args{}, "error: html: is required")
	c.call("check_html", args{"html": "page.html"}, "error: html: give the page itself")
	c.call("check_html", args{"html": fare, "data": args{"id": "x91", "price": 9800}, "fields": args{"id": "ignore", "price": "cents"}}, passed, "did not look for id")
}

func TestCheckHTMLTakesShowAndExpect(t *testing.T) {
	c, data := start(t), args{"fares": []any{args{"city": "Oslo", "price": 98}}}
	c.call("check_html", args{"html": fare, "data": args{"price": "$89"}}, `"feedback":"1. `, `"score":0`)
	c.call("check_html", args{"html": fare, "show": "some"}, `error: show must be "all" or "auto", not "some"`)
	c.call("check_html", args{"html": fare, "data": data, "expect": []any{args{"record": "fares"}}}, `error: expect: unknown key "[0].record"; did you mean "records"?`)
	c.call("check_html", args{"html": fare, "data": data, "expect": `{"records": "fares", "sort": "prize"}`}, "error: ", `expect[0].sort: no record has "prize"`)
	r := c.call("check_html", args{"html": fare, "data": data, "show": "auto", "expect": args{"records": "fares", "sort": "price", "limit": 1}}, passed)
	c.call("verification_get_report", args{"runId": r.Summary.RunID, "format": "results"}, `"show": "auto"`)
}

func TestCheckHTMLTakesWhatIsAlwaysAdded(t *testing.T) {
	c, data := start(t), args{"city": "Oslo", "price": 98}
	page := strings.Replace(fare, "</main>", "<p>Rated 4.8 stars</p></main>", 1)
	c.call("check_html", args{"html": page, "data": data}, passed, "claims/unsupported")
	c.call("check_html", args{"html": page, "data": data, "alwaysAdded": []any{"Top rated"}}, "error: ", `"Top rated" has no digit`)
	r := c.call("check_html", args{"html": page, "data": data, "alwaysAdded": []any{"Rated 4.8 stars"}}, passed)
	c.call("verification_get_report", args{"runId": r.Summary.RunID, "format": "results"}, `"origin": "config"`)
}

func TestCheckHTMLAndItsReport(t *testing.T) {
	c := start(t)
	if r := c.call("check_html", args{"html": fare, "data": `{"price": "$98"}`}, passed); len(r.Content) != 1 {
		t.Errorf("%d parts were not asked for", len(r.Content)-1)
	}
	r := c.call("check_html", args{"html": fare, "data": args{"city": "Oslo", "price": "$986"}, "screenshots": true}, failed)
	if fix := r.Summary.Fix; r.IsError || len(fix) == 0 || fix[0].Rule != "fidelity/missing" || !strings.Contains(fix[0].Message, "$986") || fix[0].Fix == "" {
		t.Errorf("got %+v", r.Summary)
	}
	if size, err := png.DecodeConfig(bytes.NewReader(r.Content[1].Data)); err != nil || size.Width != 1280 || len(r.Content) != 3 {
		t.Errorf("got %d parts, and a screenshot of %+v: %v", len(r.Content), size, err)
	}

	id := r.Summary.RunID
	c.call("verification_get_report", args{"runId": id}, failed, "$986")
	c.call("verification_get_report", args{"runId": id, "format": "markdown"}, "uiproof: failed")
	c.call("verification_get_report", args{"runId": id, "format": "manifest"}, `"report.html": "`)
	c.call("verification_get_report", args{"runId": "none"}, "error: there is no run none")
	record := c.call("verification_get_report", args{"runId": id, "format": "results"}, `"id": "`+id).Content[0].Text

	must(t, os.RemoveAll(filepath.Join(c.root, "uiproof-results")))
	c.call("verify_report", json.RawMessage(record), failed, "$986", "No evidence was read")
	for report, want := range map[string]string{
		strings.ReplaceAll(record, `"failed"`, `"passed"`):       "the findings and the policy make it failed",
		strings.Replace(record, `"schema": 1`, `"schema": 2`, 1): "upgrade uiproof",
		`{"schemaVersion": 1}`:                                   `needs "suite"`,
		`{"file": "results.json"}`:                               "must be the content of",
	} {
		if r := c.call("verify_report", json.RawMessage(report), want); r.Code != -32602 {
			t.Errorf("%s: the code is %d", want, r.Code)
		}
	}
}

func TestPathsStayInsideTheRoot(t *testing.T) {
	c, outside := start(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(outside, "uiproof.toml"), nil, 0o644))
	c.write("inner/note.txt", "")
	for link, to := range map[string]string{"link": outside, "inner/uiproof-results": outside, "dangling.toml": filepath.Join(outside, "new.toml")} {
		must(t, os.Symlink(to, filepath.Join(c.root, link)))
	}
	const refused = "is not inside the root"
	for _, path := range []string{"..", outside, "link"} {
		c.call("check_html", args{"html": fare, "cwd": path}, refused)
		c.call("run_scenarios", args{"config": path + "/uiproof.toml"}, refused)
		c.call("verify_suite", args{"suite": path + "/uiproof.toml"}, refused)
		c.call("verify_suite", args{"suite": "uiproof.toml", "baseline": path + "/baseline.json"}, refused)
		c.call("verification_check_browser", args{"checks": []any{at.Check}, "saveFlow": path + "/new/flow.toml"}, refused)
	}
	c.call("verification_check_browser", args{"checks": []any{at.Check}, "saveFlow": "dangling.toml"}, refused)
	c.call("check_html", args{"html": fare, "cwd": "inner"}, refused)
	c.call("verification_get_report", args{"runId": "x", "cwd": "inner"}, refused)
	c.call("verification_get_report", args{"runId": "../link"}, "is not the id of a run")
	if entries, _ := os.ReadDir(outside); len(entries) != 1 {
		t.Errorf("outside the root there is now %v", entries)
	}
}

func TestScenariosWithProgressAndCancellation(t *testing.T) {
	asked, dropped := make(chan bool), make(chan bool)
	generator := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_ = json.NewDecoder(r.Body).Decode(new(any))
		asked <- true
		<-r.Context().Done()
		close(dropped)
	}))
	defer generator.Close()
	c := start(t)
	c.write("pages/fare/1.html", fare)
	c.write("pages/fare/2.html", strings.Replace(fare, "$98", "$89", 1))
	c.write("uiproof.toml", patient+fmt.Sprintf("[generators.recorded]\nkind = 'replay'\ndir = 'pages'\n[generators.slow]\nkind = 'http'\nurl = %q\n", generator.URL)+
		"[[scenarios]]\nid = 'fare'\nprompt = 'A fare.'\nruns = 2\ndata = { price = '$98' }\n")
	r := c.call("run_scenarios", args{"generators": []string{"recorded"}}, failed, `"passed":1,"failed":1`, `"in":"fare, run 2"`)
	if !slices.Contains(r.Progress, "fare run 1: passed") && !slices.Contains(r.Progress, "fare run 2: failed") {
		t.Errorf("the progress was %q", r.Progress)
	}

	must(t, c.requests.Encode(args{"name": "run_scenarios", "arguments": args{"generators": []string{"slow"}, "runs": 1}}))
	<-asked
	must(t, c.requests.Encode(args{"cancel": true}))
	c.receive()
	<-dropped
	c.call("check_html", args{"html": fare}, passed)
}

func begin(c *client, url string, want ...string) reply {
	c.Helper()
	return c.call("check_start", args{"baseUrl": url, "id": "rename", "name": at.Check.Name, "intent": at.Check.Intent, "passCondition": at.Check.PassCondition}, want...)
}

func TestAClientCarriesOutACheckWithNoKey(t *testing.T) {
	c, app := start(t), at.App(t, "", "")
	c.call("smoke", args{"urls": []string{app.URL + "/about", app.URL + "/gone"}}, failed, `"title":"About"`, "page/status")

	check := begin(c, app.URL, `button "Save"`)
	c.step(check, `act {"action":"click"}`, "error: ", "click needs target")
	c.step(check, at.Fill, "done: fill", `value="Grace"`)
	c.step(check, at.Save)
	c.step(check, at.Reload)
	c.step(check, at.Kept, "a1 passed")
	if r := c.step(check, `snapshot {"screenshots":true}`, `heading "Settings"`); len(r.Content) != 2 {
		t.Error("there is no screenshot")
	}
	const finish = `finish {"verdict":"passed","summary":"Kept.","assertionIds":["a1"],"saveFlow":%q}`
	c.step(check, fmt.Sprintf(finish, "uiproof.toml"), "exists already", "still open")
	r := c.step(check, fmt.Sprintf(finish, "flows/rename.toml"), passed, "Saved what passed")
	c.step(check, at.Finish("failed"), passed, "had ended before this call")
	c.call("verify_suite", args{"suite": "flows/rename.toml", "baseUrl": at.App(t, "", "").URL}, passed)

	record, err := os.ReadFile(r.Summary.Report.Results)
	must(t, err)
	c.call("verify_report", json.RawMessage(record), passed)
	c.call("verify_report", json.RawMessage(bytes.Replace(record, []byte(`"id": "a1"`), []byte(`"id": "a2"`), 1)), "the arbiter finds it blocked")

	check = begin(c, app.URL)
	c.step(check, at.Heading, "a1 passed", "untouched copy")
	c.step(check, at.Finish("passed", "a1"), blocked, `"code":"no-evidence"`)
	app.Close()
	begin(c, app.URL, blocked, app.URL)
	c.step(reply{}, at.Reload, "error: checkId: there is no check")
}

func TestACheckThatIsLeftOpenIsWrittenAsBlocked(t *testing.T) {
	c := start(t)
	begin(c, at.App(t, "", "").URL, "checkId")
	c.leave()
	found, _ := filepath.Glob(filepath.Join(c.root, "uiproof-results", "*", "evidence", "rename"))
	if len(found) != 1 {
		t.Fatalf("the results are %v", found)
	}
	id := filepath.Base(filepath.Dir(filepath.Dir(found[0])))
	connect(t, c.root).call("verification_get_report", args{"runId": id}, blocked, `"code":"interrupted"`)
}

func TestAModelCarriesOutChecks(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-key-of-the-test")
	c, model := start(t), at.Model(t, at.Fill, at.Save, at.Reload, at.Kept, at.Finish("failed", "a1"))
	arguments := args{"baseUrl": at.App(t, "forgets", "").URL, "checks": []any{at.Check}}
	c.call("verification_check_browser", arguments, "error: ", "check_start")
	c.write("uiproof.toml", patient+fmt.Sprintf("[agent]\nprovider = 'openai'\nbase_url = %q\ntime = '10m'\n", model.URL))
	arguments["model"] = "chosen"
	c.call("verification_check_browser", arguments, failed, `"model":"scripted"`, `"title":"The name is kept"`, `"code":"assertion"`)
	if call := model.Calls()[0]; string(call.Fields["model"]) != `"chosen"` || call.Header.Get("Authorization") != "Bearer sk-key-of-the-test" {
		t.Errorf("the model was called as %s", call.Fields["model"])
	}
}

func TestPlaywright(t *testing.T) {
	project, c := npmtest.Install(t, "../../formats/playwright/testdata/project"), start(t)
	must(t, os.Symlink(filepath.Join(project, "node_modules"), filepath.Join(c.root, "node_modules")))
	c.write("web/sum.spec.js", `const { test, expect } = require("@playwright/test"); test("adds", () => expect(1 + 1).toBe(2)); test("other", () => {});`)
	c.call("verification_run_tests", args{"baseUrl": at.App(t, "", "").URL, "cwd": "web", "grep": "adds"},
		passed, `"passed":1,"failed":0,"blocked":0,"notTested":1`, "sum.spec.js › adds", "ignores the base URL")
	c.call("verification_run_tests", args{"timeoutSeconds": 0}, "error: timeoutSeconds")
}

// BenchmarkWarmCheckHTML times a demo page with its data at both viewports and at one, from the client's side.
func BenchmarkWarmCheckHTML(b *testing.B) {
	b.Run("both", func(b *testing.B) { timeCheckHTML(b, "") })
	b.Run("one", func(b *testing.B) { timeCheckHTML(b, `viewports = [{ id = "desktop", width = 1280, height = 800 }]`) })
}

func timeCheckHTML(b *testing.B, config string) {
	page, err := os.ReadFile("../../../fixtures/demo/pages/flights/1.html")
	must(b, err)
	data, err := os.ReadFile("../../../scenarios/demo/flights.json")
	must(b, err)
	c, arguments := connect(b, b.TempDir()), args{"html": string(page), "data": json.RawMessage(data)}
	c.write("uiproof.toml", config)
	c.call("check_html", arguments, `"runId"`)
	var times []float64
	for b.Loop() {
		for range 15 {
			started := time.Now()
			c.call("check_html", arguments, passed)
			times = append(times, time.Since(started).Seconds())
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-s/call")
	b.ReportMetric(times[len(times)-1], "slowest-s/call")
}
