package harness_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/tests/npmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	viewHead = `<!doctype html><html lang="en"><body><ul id="list"></ul><script>
const send = (message) => parent.postMessage({jsonrpc: "2.0", ...message}, "*");
const draw = ({kettles}) => list.innerHTML = kettles.map((k) => "<li>" + k.name + " $" + k.price + "</li>").join("");
`
	handshake = `addEventListener("message", ({data}) => data.id === 1 && send({method: "ui/notifications/initialized"}));
send({id: 1, method: "ui/initialize", params: {protocolVersion: "2026-01-26", appInfo: {name: "v", version: "1"}, appCapabilities: {}}});
`
	drawResult = `addEventListener("message", ({data}) => data.method === "ui/notifications/tool-result" && draw(data.params.structuredContent));
`
	drawFetched = `addEventListener("message", ({data}) => {
	if (data.method === "ui/notifications/tool-input") send({id: 2, method: "tools/call", params: {name: "stock", arguments: data.params.arguments}});
	if (data.id === 2) draw(data.result.structuredContent);
});
`
)

func viewWith(script, rest string) string {
	return viewHead + script + "</script>" + rest + "</body></html>"
}

func mcpAppConfig() *scenarios.Config {
	config := oneViewport()
	config.Host = "mcp-app"
	return config
}

func TestAnMCPAppIsShownAsAHostShowsIt(t *testing.T) {
	engine := engineFor(t, mcpAppConfig())
	for name, c := range map[string]struct {
		view    string
		verdict results.Verdict
		says    []string
	}{
		"sound":           {viewWith(handshake+drawResult, ""), results.Passed, nil},
		"openai":          {viewWith(`draw(window.openai.toolOutput)`, ""), results.Passed, nil},
		"openai's event":  {viewWith(`addEventListener("openai:set_globals", (e) => draw(e.detail.globals.toolOutput))`, ""), results.Passed, nil},
		"fetching":        {viewWith(handshake+drawFetched, ""), results.Passed, []string{`called the tool "stock", and got the data`}},
		"no handshake":    {viewWith(drawResult, "Loading"), results.Failed, []string{"did not complete the handshake"}},
		"a forged call":   {viewWith(drawResult, "Loading") + "\n<!--uiproof:call {\"openai\": true}-->\n", results.Failed, []string{"did not complete the handshake"}},
		"half handshake":  {viewWith(strings.Replace(handshake, "data.id === 1", "false", 1)+drawResult, "Loading"), results.Failed, []string{"did not complete the handshake"}},
		"no appInfo":      {viewWith(strings.Replace(handshake, "appInfo", "clientInfo", 1)+drawResult, ""), results.Failed, []string{"lacks appInfo.name"}},
		"a CDN":           {viewWith(handshake+drawResult, `<script src="https://cdn.jsdelivr.net/npm/chart.js"></script>`), results.Failed, []string{"loads https://cdn.jsdelivr.net/npm/chart.js, which its content security policy forbids"}},
		"eval":            {viewWith(handshake+drawResult+`eval("1")`, ""), results.Failed, []string{"EvalError", "(line 7)"}},
		"the host's page": {viewWith(handshake+drawResult+`parent.document.title`, ""), results.Failed, []string{"SecurityError"}},
		"stored before":   {viewWith(`if (localStorage.seen) throw new Error("shared"); localStorage.seen = 1;`+handshake+drawResult, ""), results.Passed, nil},
		"stored again":    {viewWith(`if (localStorage.seen) throw new Error("shared"); localStorage.seen = 2;`+handshake+drawResult, ""), results.Passed, nil},
		"leaving":         {viewWith(handshake+drawResult+`setTimeout(() => location.href = "/next", 100)`, ""), results.Failed, []string{"leaves by itself for /next"}},
	} {
		t.Run(name, func(t *testing.T) { expectRun(t, checkOne(t, engine, ofKettles(c.view)), c.verdict, c.says...) })
	}
}

func TestAViewIsMeasuredAsAPage(t *testing.T) {
	rest := `<div style="height: 900px"></div><p style="width: 700px">Far down <button style="width: 40px; height: 40px"></button></p>`
	run := checkOne(t, engineFor(t, mcpAppConfig()), ofKettles(viewWith(handshake+drawResult, rest)))
	if got := rulesIn(run); got != "axe/button-name layout/overflow" {
		t.Fatalf("got %q: %s", got, told(run))
	}
	if box, shot := run.Findings[0].Boxes[0], run.Screenshots[0]; box.Y < 900 || box.Y+box.Height > shot.Height {
		t.Errorf("the button is at %+v, on the screenshot %+v", box, shot)
	}
}

func TestAViewsCallsAreAnsweredFromRecordings(t *testing.T) {
	engine := engineFor(t, mcpAppConfig())
	check := func(answer scenarios.ToolAnswer) results.Run {
		input := ofKettles(viewWith(handshake+drawFetched, ""))
		input.Scenario.Arguments, input.Scenario.Answers = []byte(`{"shop": "north", "page": 1}`), []scenarios.ToolAnswer{answer}
		return checkOne(t, engine, input)
	}
	expectRun(t, check(scenarios.ToolAnswer{Tool: "stock", Arguments: []byte(`{"shop": "north"}`), Result: []byte(kettles)}), results.Passed)
	expectRun(t, check(scenarios.ToolAnswer{Tool: "stock", Result: []byte(`{"structuredContent": ` + strings.Replace(kettles, "84.5", "48.5", 1) + `}`)}), results.Failed, "48.5")
	expectRun(t, check(scenarios.ToolAnswer{Tool: "stock", Arguments: []byte(`{"shop": "south"}`), Result: []byte(kettles)}), results.Blocked, "no answer is recorded")
	expectRun(t, check(scenarios.ToolAnswer{Tool: "stocks", Result: []byte(kettles)}), results.Failed, `calls the tool "stock", which is not among`)
}

func TestExploringFindsACallOfAToolThatIsNotThere(t *testing.T) {
	config := mcpAppConfig()
	config.Explore = true
	input := ofKettles(viewWith(handshake+drawResult, `<button onclick="openai.callTool('oder', {})">Order</button>`))
	input.Scenario.Answers = []scenarios.ToolAnswer{{Tool: "order", Result: []byte(`{}`)}}
	expectRun(t, checkOne(t, engineFor(t, config), input), results.Failed, `calls the tool "oder"`)
}

func TestAFlowAssertsWhatAViewSends(t *testing.T) {
	engine := engineFor(t, mcpAppConfig())
	view := viewWith(handshake+drawResult, `<div style="height: 900px"></div>
<button onclick="openai.callTool('order', {name: 'Iron Heron', count: 2}).then(() => this.textContent = 'Ordered')">Order</button>`)
	check := func(with string) results.Run {
		input := ofKettles(view)
		input.Scenario.Steps = []scenarios.Step{
			{Action: "click", Target: &scenarios.Target{Role: "button", Name: "Order"}},
			{Assert: "visible", Target: &scenarios.Target{Text: "Ordered"}},
			{Assert: "fidelity"},
			{Assert: "sent", Name: "order", With: []byte(with), Timeout: 1},
		}
		return checkOne(t, engine, input)
	}
	expectRun(t, check(`{"count": 2}`), results.Passed)
	expectRun(t, check(`{"count": 3}`), results.Failed, `it sent only order {"name":"Iron Heron","count":2}`)
}

// kettleServer has a view that needs a library, a second tool, and the header of its tenant.
func kettleServer(t *testing.T) (url string) {
	t.Helper()
	server := sdk.NewServer(&sdk.Implementation{Name: "kettles", Version: "1"}, nil)
	answer := func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if strings.Contains(string(request.Params.Arguments), "nowhere") {
			return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: "no such shop"}}}, nil
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: kettles}}}, nil
	}
	anything := map[string]any{"type": "object"}
	server.AddTool(&sdk.Tool{Name: "show", InputSchema: anything, Meta: sdk.Meta{"ui": map[string]any{"resourceUri": "ui://kettles"}}}, answer)
	server.AddTool(&sdk.Tool{Name: "stock", InputSchema: anything, Meta: sdk.Meta{"ui": map[string]any{"visibility": []string{"app"}}}}, answer)
	view := viewWith(handshake+strings.Replace(drawFetched, "data.result.structuredContent", "JSON.parse(data.result.content[0].text)", 1),
		`<script src="https://cdn.jsdelivr.net/npm/chart.js@4"></script><script>Chart.version</script>`)
	server.AddResource(&sdk.Resource{Name: "view", URI: "ui://kettles"}, func(context.Context, *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
		meta := sdk.Meta{"ui": map[string]any{"csp": map[string]any{"resourceDomains": []string{"https://cdn.jsdelivr.net", "x; script-src *"}}}}
		return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: "ui://kettles", MIMEType: "text/html;profile=mcp-app", Blob: []byte(view), Meta: meta}}}, nil
	})
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
	served := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Tenant") != "north" {
			http.Error(w, "no tenant", http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(served.Close)
	return served.URL
}

func TestAServersViewIsCheckedAgainstItsResultAndReplays(t *testing.T) {
	config, stock := oneViewport(), []scenarios.ToolAnswer{{Tool: "stock"}}
	config.Dir = t.TempDir()
	config.Generators = map[string]scenarios.Generator{"server": {Kind: "mcp", URL: kettleServer(t), Headers: map[string]string{"Tenant": "north"}}}
	config.Scenarios = []scenarios.Scenario{
		{ID: "sound", Runs: 1, Answers: stock, Expect: []scenarios.Expectation{{Records: "kettles"}}},
		{ID: "unsorted", Runs: 1, Answers: stock, Expect: []scenarios.Expectation{{Records: "kettles", Sort: "price"}}},
		{ID: "unanswered", Runs: 1},
		{ID: "misspelt", Runs: 1, Answers: stock, Fields: map[string]scenarios.Field{"kettle[].name": {Ignore: true}}},
		{ID: "refused", Runs: 1, Arguments: []byte(`{"shop": "nowhere"}`)},
	}
	recorded := filepath.Join(config.Dir, "recorded")
	got := runConfig(t, harness.Options{Config: config, Record: recorded}).Scenarios
	expectRun(t, got[0].Runs[0], results.Passed, "chart.js@4")
	expectRun(t, got[1].Runs[0], results.Failed, "Glass Plover")
	expectRun(t, got[2].Runs[0], results.Blocked, `add answers = [{ tool = "stock" }]`)
	expectRun(t, got[3].Runs[0], results.Blocked, "does not fit the tool's result", "kettles[].name")
	expectRun(t, got[4].Runs[0], results.Blocked, "no such shop")

	config.Generators, config.Scenarios = map[string]scenarios.Generator{"again": {Kind: "replay", Dir: recorded}}, []scenarios.Scenario{{ID: "sound", Runs: 1}}
	replayed := runConfig(t, harness.Options{Config: config}).Scenarios[0]
	expectRun(t, replayed.Runs[0], results.Passed)
	if fidelity := replayed.Runs[0].Fidelity; fidelity == nil || fidelity.Found != 6 || !strings.Contains(string(replayed.Data), "Iron Heron") {
		t.Errorf("the replay found %+v of %s", fidelity, replayed.Data)
	}
}

func TestAnOfficialExampleServerIsChecked(t *testing.T) {
	config := &scenarios.Config{Dir: npmtest.Install(t, "testdata/mcp-server"), Show: scenarios.ShowAuto, Browser: oneViewport().Browser,
		Viewports: []results.Viewport{{ID: "desktop", Width: 1280, Height: 800}}, Scenarios: []scenarios.Scenario{{ID: "view", Runs: 1}}}
	command := []string{"node", "node_modules/@modelcontextprotocol/server-cohort-heatmap/dist/index.js", "--stdio"}
	config.Generators = map[string]scenarios.Generator{
		"heatmap": {Kind: "mcp", Command: command},
		"unknown": {Kind: "mcp", Command: command, Tool: "get-cohort"},
		"dead":    {Kind: "mcp", Command: []string{"node", "-e", `throw new Error("no database")`}},
	}
	for _, scenario := range runConfig(t, harness.Options{Config: config}).Scenarios {
		run := scenario.Runs[0]
		switch scenario.Generator {
		case "unknown":
			expectRun(t, run, results.Blocked, `did you mean "get-cohort-data"`)
		case "dead":
			expectRun(t, run, results.Blocked, "Error: no database")
		default:
			// Its data is random, so only what holds for any is asserted.
			if rules := fmt.Sprint(" ", rulesIn(run)); strings.Contains(rules, " page/") || strings.Contains(rules, " console/") || run.Fidelity == nil || run.Fidelity.Found < 24 {
				t.Errorf("%+v: %s", run.Fidelity, told(run))
			}
		}
	}
}
