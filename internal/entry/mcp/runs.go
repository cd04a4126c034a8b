package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/decode"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func (s *server) addRunTools() {
	addTool(s, "check_html", "Render one HTML page, React component or UI spec at desktop and mobile size, and check that it shows its data, adds no wrong or made-up figures, is accessible, fits and runs without errors. Needs no app and no key.", s.checkHTML)
	addTool(s, "run_scenarios", "Sample the generators of a uiproof.toml on its scenarios, check every page and apply the gates. It may call the models and commands that the config names.", s.runScenarios)
	addTool(s, "smoke", "Open pages of a running app, and report each one's title, final URL, console errors, accessibility and layout.", s.smoke)
	addTool(s, "verify_suite", "Run saved flows against a running app: a TOML suite, a logic2b JSON suite, or a checks.json.", s.verifySuite)
	addTool(s, "verification_run_tests", "Run the project's own Playwright tests against a running app. Do this before writing new checks.", s.runTests)
	addTool(s, "verification_check_browser", "Have another model carry out plain-language checks on a running app, under an arbiter that accepts only evidence. "+
		"It needs a provider's key in the server's environment; without one, use check_start.", s.checkBrowser)
}

// common holds the arguments of every tool that has a result.
type common struct {
	Cwd         string `json:"cwd,omitempty" jsonschema:"The project's folder, inside the root. Its uiproof.toml, if any, gives the settings."`
	Screenshots bool   `json:"screenshots,omitempty" jsonschema:"Also return up to four screenshots, those of failures first"`
}

// reach holds the arguments that say how to reach a running app.
type reach struct {
	BaseURL       string   `json:"baseUrl,omitempty" jsonschema:"The origin of the running app, such as http://localhost:3000. The default is app.url in uiproof.toml."`
	AllowOrigins  []string `json:"allowOrigins,omitempty" jsonschema:"Further origins that its pages may reach"`
	PreviewCommit string   `json:"previewCommit,omitempty" jsonschema:"The commit that the app serves, if it does not say so itself"`
}

func (r reach) app() harness.App {
	return harness.App{URL: r.BaseURL, AllowOrigins: r.AllowOrigins, PreviewCommit: r.PreviewCommit}
}

// entry is a call of package harness. dir is the project's folder, and the options hold its settings.
type entry func(dir string, options harness.Options) (*harness.Result, error)

// produce has an entry write its result into the project's folder of results, under the record's id.
func (s *server) produce(cwd string, progress func(harness.Progress), work entry) (*harness.Result, error) {
	dir, err := s.folder(cwd)
	if err != nil {
		return nil, err
	}
	options := harness.Options{Browser: s.browser, Warm: &s.warm, Progress: progress}
	if options.Config, err = s.settings(dir); err != nil {
		return nil, err
	}
	if options.Out, err = s.resolve(dir, filepath.Join(resultsFolder, results.NewID(time.Now()))); err != nil {
		return nil, err
	}
	result, err := work(dir, options)
	if err != nil {
		return nil, err
	}
	if named := filepath.Join(filepath.Dir(options.Out), result.Record.ID); os.Rename(options.Out, named) == nil {
		result.Folder = results.Folder(named)
	}
	return result, nil
}

func (s *server) run(c call, in common, work entry) (*sdk.CallToolResult, error) {
	result, err := s.produce(in.Cwd, c.progress, work)
	if err != nil {
		return nil, err
	}
	return answer(result.Folder, result.Record, in.Screenshots, c.overdue()...)
}

// showing holds the argument that says how much of its data a page must show.
type showing struct {
	Show scenarios.Show `json:"show,omitempty" jsonschema:"auto lets a page leave out whole fields and records, and checks what it does show: use it for raw API data. all demands every value. The default is the config's, or all."`
}

type checkHTMLInput struct {
	HTML        string          `json:"html" jsonschema:"The whole page, or the output for the host"`
	Host        string          `json:"host,omitempty" jsonschema:"What shows the output: html, react (a TSX or JSX component), mcp-app, a2ui, json-render, or a host of uiproof.toml. The default is the config's, or html."`
	Data        json.RawMessage `json:"data,omitempty" jsonschema:"The values that the page must show, each with its own record"`
	Fields      json.RawMessage `json:"fields,omitempty" jsonschema:"Rules by data path, such as {\"orders[].id\": \"ignore\", \"orders[].total\": \"cents\"}"`
	Expect      json.RawMessage `json:"expect,omitempty" jsonschema:"Which records of a list the page must show, and in what order, such as [{\"records\": \"offers\", \"where\": \".stops == 0\", \"sort\": \"price\", \"limit\": 3}]. where is a jq test, and a - before the sort field descends."`
	AlwaysAdded []string        `json:"alwaysAdded,omitempty" jsonschema:"Texts that the product always adds, such as \"Free returns within 30 days\". Their figures need no source in the data."`
	Explore     bool            `json:"explore,omitempty" jsonschema:"Also try the page's buttons, fields and dialogs, and check the states that they lead to"`
	showing
	common
}

// unquoted returns a structured argument, which some clients send as text, or nil for null.
func unquoted(argument json.RawMessage) json.RawMessage {
	var inner string
	if string(argument) == "null" {
		return nil
	} else if json.Unmarshal(argument, &inner) == nil && json.Valid([]byte(inner)) && strings.ContainsAny(inner, "{[") {
		return json.RawMessage(inner)
	}
	return argument
}

func (s *server) checkHTML(ctx context.Context, c call, in checkHTMLInput) (*sdk.CallToolResult, error) {
	if html := strings.TrimSpace(in.HTML); html != "" && !strings.ContainsAny(html, "<{ \n") {
		return nil, errors.New("html: give the page itself, not its name or address")
	}
	scenario := scenarios.Scenario{Data: unquoted(in.Data), AlwaysAdded: in.AlwaysAdded}
	if fields := unquoted(in.Fields); fields != nil {
		if err := json.Unmarshal(fields, &scenario.Fields); err != nil {
			return nil, fmt.Errorf("fields: %w", err)
		}
	}
	if expect := unquoted(in.Expect); expect != nil {
		if err := decodeExpect(expect, &scenario.Expect); err != nil {
			return nil, err
		}
	}
	return s.run(c, in.common, func(_ string, options harness.Options) (*harness.Result, error) {
		options.Show, options.Explore = in.Show, in.Explore
		return harness.CheckPages(ctx, "html", []harness.Input{{Scenario: scenario, Page: harness.Page{HTML: in.HTML, Host: in.Host}}}, options)
	})
}

// decodeExpect reads a list of expectations, or a single one.
func decodeExpect(argument json.RawMessage, expect *[]scenarios.Expectation) error {
	tree, err := datatree.ParseJSON(argument)
	if err == nil {
		err = decode.Decoder{reflect.TypeOf(*expect): decode.OneOrMore}.Into(tree, expect)
	}
	if err != nil {
		return fmt.Errorf("expect: %w", err)
	}
	return nil
}

// selection holds the arguments that choose among the scenarios of a file.
type selection struct {
	Scenarios []string `json:"scenarios,omitempty" jsonschema:"Glob patterns for the ids of the scenarios to run. The default is all."`
	Runs      int      `json:"runs,omitempty" jsonschema:"How many times to run each"`
	Baseline  string   `json:"baseline,omitempty" jsonschema:"A baseline file to compare with"`
	showing
}

func (s *server) choose(dir string, in selection, options *harness.Options) (err error) {
	options.OnlyScenarios, options.Runs, options.Show = in.Scenarios, in.Runs, in.Show
	if in.Baseline != "" {
		options.Baseline, err = s.resolve(dir, in.Baseline)
	}
	return err
}

type runScenariosInput struct {
	Config     string   `json:"config,omitempty" jsonschema:"The config file. The default is uiproof.toml."`
	Generators []string `json:"generators,omitempty" jsonschema:"The names of the generators to run. The default is all."`
	selection
	reach
	common
}

func (s *server) runScenarios(ctx context.Context, c call, in runScenariosInput) (*sdk.CallToolResult, error) {
	return s.run(c, in.common, func(dir string, options harness.Options) (*harness.Result, error) {
		path, err := s.resolve(dir, cmp.Or(in.Config, "uiproof.toml"))
		if err = errors.Join(err, s.choose(dir, in.selection, &options)); err != nil {
			return nil, err
		}
		if options.Config, err = scenarios.Load(path); err != nil {
			return nil, err
		}
		options.OnlyGenerators, options.App = in.Generators, in.app()
		return harness.Run(ctx, options)
	})
}

type smokeInput struct {
	URLs []string `json:"urls" jsonschema:"Whole URLs of one app, or routes such as /settings with baseUrl"`
	reach
	common
}

func (s *server) smoke(ctx context.Context, c call, in smokeInput) (*sdk.CallToolResult, error) {
	return s.run(c, in.common, func(_ string, options harness.Options) (*harness.Result, error) {
		options.App = in.app()
		return harness.Smoke(ctx, in.URLs, options)
	})
}

type verifySuiteInput struct {
	Suite string `json:"suite" jsonschema:"The suite's file"`
	selection
	reach
	common
}

func (s *server) verifySuite(ctx context.Context, c call, in verifySuiteInput) (*sdk.CallToolResult, error) {
	return s.run(c, in.common, func(dir string, options harness.Options) (*harness.Result, error) {
		path, err := s.resolve(dir, in.Suite)
		if err = errors.Join(err, s.choose(dir, in.selection, &options)); err != nil {
			return nil, err
		}
		options.App = in.app()
		return harness.Verify(ctx, path, dir, options)
	})
}

// callLimit ends a long verification before the ten minutes that a client may allow. One that is known
// to allow less has all its calls ended sooner.
const callLimit = 540 * time.Second

var errBusy = errors.New("another verification is under way, and two would disturb each other; wait for it, or cancel it")

type runTestsInput struct {
	Project         []string `json:"project,omitempty" jsonschema:"The Playwright projects to run. The default is all."`
	Grep            string   `json:"grep,omitempty" jsonschema:"Run only the tests whose title matches this regular expression"`
	TimeoutSeconds  *int     `json:"timeoutSeconds,omitempty" jsonschema:"From 1 to 3600. The default is 540."`
	InstallBrowsers bool     `json:"installBrowsers,omitempty" jsonschema:"Has no effect: nothing is downloaded. The tests get the machine's browser in UIPROOF_BROWSER."`
	reach
	common
}

func (s *server) runTests(ctx context.Context, c call, in runTestsInput) (*sdk.CallToolResult, error) {
	tests := harness.PlaywrightTests{Projects: in.Project, Grep: in.Grep, Timeout: callLimit}
	if seconds := in.TimeoutSeconds; seconds != nil && (*seconds < 1 || *seconds > 3600) {
		return nil, errors.New("timeoutSeconds: must be from 1 to 3600")
	} else if seconds != nil {
		tests.Timeout = time.Duration(*seconds) * time.Second
	}
	if !s.verifying.TryLock() {
		return nil, errBusy
	}
	defer s.verifying.Unlock()
	return s.run(c, in.common, func(dir string, options harness.Options) (*harness.Result, error) {
		tests.Dir, options.App = dir, in.app()
		return harness.Playwright(ctx, tests, options)
	})
}

type checkBrowserInput struct {
	Checks   []scenarios.Check `json:"checks" jsonschema:"From 1 to 20. Each has an id (small letters, digits and -), a name, an intent (what to do) and a passCondition (what must then be true)."`
	Provider string            `json:"provider,omitempty" jsonschema:"openai, gemini, anthropic, openrouter or ollama. The default is agent.provider in uiproof.toml."`
	Model    string            `json:"model,omitempty" jsonschema:"The default is agent.model in uiproof.toml."`
	SaveFlow string            `json:"saveFlow,omitempty" jsonschema:"A new .toml file in which to save the checks that pass, for verify_suite to replay with no model"`
	reach
	common
}

func (s *server) checkBrowser(ctx context.Context, c call, in checkBrowserInput) (*sdk.CallToolResult, error) {
	if !s.verifying.TryLock() {
		return nil, errBusy
	}
	defer s.verifying.Unlock()
	return s.run(c, in.common, func(dir string, options harness.Options) (_ *harness.Result, err error) {
		if in.SaveFlow != "" {
			if options.SaveFlow, err = s.resolve(dir, in.SaveFlow); err != nil {
				return nil, err
			}
		}
		options.App, options.Agent.Provider, options.Agent.Model, options.Flow.Budget = in.app(), in.Provider, in.Model, callLimit
		return harness.VerifyChecks(ctx, in.Checks, options)
	})
}
