// Package results defines the versioned record of a uiproof run and the folder that holds it.
//
// A record is plain data. Checks fill in what they saw, package gates fills in every verdict and
// level, and package report only shows them. Paths in a record are relative to its folder and use
// forward slashes. Every field named Sentence is ready to show as it is.
package results

import (
	"encoding/json"
	"slices"
	"time"
)

// Schema is the format version that this build writes.
const Schema = 1

// Verdict is an outcome. The zero value is never a pass.
type Verdict string

// The verdicts. A whole record is never NotTested.
const (
	Passed    Verdict = "passed"
	Failed    Verdict = "failed"
	Blocked   Verdict = "blocked"
	NotTested Verdict = "not-tested"
)

// Record is the content of results.json.
type Record struct {
	Schema  int     `json:"schema"`
	ID      string  `json:"id"`
	Verdict Verdict `json:"verdict"`
	// Reasons say why the verdict is not a pass, the weightiest first.
	Reasons     []string  `json:"reasons,omitempty"`
	Started     time.Time `json:"started"`
	DurationMS  int64     `json:"duration_ms"`
	Interrupted bool      `json:"interrupted,omitempty"`
	// Label is the user's name for the run, and Commit that of the repository which holds its config.
	Label    string   `json:"label,omitempty"`
	Commit   string   `json:"commit,omitempty"`
	Versions Versions `json:"versions"`
	// Catalogue describes the checks that the record was made with. The first release wrote none.
	Catalogue Catalogue `json:"catalogue,omitempty"`
	// RulesHash identifies the [browser] and [axe] settings together.
	RulesHash string     `json:"rules_hash"`
	Viewports []Viewport `json:"viewports"`
	Policy    Policy     `json:"policy"`
	// Notes concern the whole record, such as axe rules that were switched off.
	Notes []string `json:"notes,omitempty"`
	// App is the running app that scenarios with a route were tested on, and Suite the logic2b
	// suite that they came from.
	App   *App   `json:"app,omitempty"`
	Suite *Suite `json:"suite,omitempty"`
	// Shard is set when the record holds one part of a run. Its verdict speaks for that part alone.
	Shard *Shard `json:"shard,omitempty"`
	// LeftOut names what the config has and the run did not ask for.
	LeftOut LeftOut `json:"left_out,omitzero"`
	// Reference names the generators that are there only to be compared with. Their scenarios have
	// verdicts, but count neither in the record's verdict nor in its reasons.
	Reference []string `json:"reference,omitempty"`
	// Baseline is set when a baseline was named.
	Baseline *BaselineComparison `json:"baseline,omitempty"`
	// Leaderboard is set when there are several generators, except in a shard.
	Leaderboard *Leaderboard `json:"leaderboard,omitempty"`
	// RowGates are the gates on the share of scenarios that pass, for each generator that counts.
	RowGates []RowGate `json:"row_gates,omitempty"`
	// Slices has the pass rate of each tag and generator: first that of all rows, and then the worst tag.
	Slices []Slice `json:"slices,omitempty"`
	// Repairs has an entry for each generator that may repair its pages.
	Repairs []Repairs `json:"repairs,omitempty"`
	// Causes are what the runs that count have wrong, the weightiest first. MoreCauses counts those that were cut.
	Causes     []Cause `json:"causes,omitempty"`
	MoreCauses int     `json:"more_causes,omitempty"`
	// Scenarios has one entry for each scenario and generator.
	Scenarios []Scenario `json:"scenarios"`
}

// Generators returns the names of the record's generators, in the order in which they appear.
func (r *Record) Generators() []string {
	var names []string
	for i := range r.Scenarios {
		if name := r.Scenarios[i].Generator; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Versions names the engines behind a record.
type Versions struct {
	Uiproof string `json:"uiproof"`
	Browser string `json:"browser"`
	Axe     string `json:"axe"`
}

// Viewport is one screen on which pages are rendered. Sizes are CSS pixels.
type Viewport struct {
	ID     string `json:"id"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Dark makes the page see prefers-color-scheme: dark.
	Dark bool `json:"dark,omitempty"`
	// TextScale sets the root font size, in percent of the page's own. Zero leaves it alone.
	TextScale int `json:"text_scale,omitempty"`
	// LayoutOnly limits the viewport to the page and layout rules, as in a sweep of widths.
	LayoutOnly bool `json:"layout_only,omitempty"`
}

// Scenario holds the runs of one generator on one scenario.
type Scenario struct {
	ID        string  `json:"id"`
	Generator string  `json:"generator"`
	Verdict   Verdict `json:"verdict"`
	// Tolerated is set if it failed only its pass rate, and a gate on rows allows that.
	Tolerated bool     `json:"tolerated,omitempty"`
	Tags      []string `json:"tags,omitempty"`
	// Repair is the most repairs that a page may get.
	Repair int `json:"repair,omitempty"`
	// MaxRuns is set if further runs could be taken, up to that number in all.
	MaxRuns int `json:"max_runs,omitempty"`
	// Hash identifies what was asked for: the prompt, the data and the rules for showing it.
	Hash   string          `json:"hash"`
	Prompt string          `json:"prompt,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
	// Route is set for a page of a running app. The generator is then "app".
	Route string `json:"route,omitempty"`
	// Show is "auto" if the page may leave out fields and records, and else empty.
	Show string `json:"show,omitempty"`
	// CheckIDs names the checks that apply to the scenario. The first release did not write it.
	CheckIDs []string `json:"check_ids,omitempty"`
	// Unchecked lists the data paths that fidelity does not look for.
	Unchecked []string `json:"unchecked,omitempty"`
	// Replayed is set when the pages were read from files or from a running app, so that
	// a change is a fact and not chance.
	Replayed bool `json:"replayed,omitempty"`
	Aggregates
	Gates []Gate `json:"gates"`
	Runs  []Run  `json:"runs"`
}

// Run is one sample, with all its viewports together.
type Run struct {
	// Index counts from 1.
	Index   int     `json:"index"`
	Verdict Verdict `json:"verdict"`
	// Score is from 0 to 1, and nil for a run that is blocked or not tested.
	Score *float64 `json:"score,omitempty"`
	// Further is set for a run that was taken because the first ones left something open.
	Further bool `json:"further,omitempty"`
	// Skipped says why the run was not tested.
	Skipped string `json:"skipped,omitempty"`
	// Checked names the checks that looked at the page and gave an answer, so that no finding means no
	// fault. The first release did not write it.
	Checked []string `json:"checked,omitzero"`
	// Blockers name what could not be checked.
	Blockers []Blocker `json:"blockers,omitempty"`
	// Fidelity is nil when there is no data to look for, or no page to look at.
	Fidelity *Fidelity `json:"fidelity,omitempty"`
	// Additions say how the page's charts, and its figures that are no plain values of the data, were
	// accounted for. One that could not be is a finding.
	Additions []Addition `json:"additions,omitempty"`
	Findings  []Finding  `json:"findings"`
	// Notes say what a check could not tell. They never gate.
	Notes []Note `json:"notes"`
	// File is where the page was read from, if anywhere, as the config or the command named it.
	File string `json:"file,omitempty"`
	// Visit is set for a page of a running app.
	Visit *Visit `json:"visit,omitempty"`
	// Controls is set if the page was explored.
	Controls *Controls `json:"controls,omitempty"`
	// Flows has the scenario's steps at each viewport.
	Flows []Flow `json:"flows,omitempty"`
	// Checks are the plain-language checks of the page.
	Checks []Check `json:"checks,omitempty"`
	// Test is set if the run is one of a project's own Playwright tests.
	Test *Test `json:"test,omitempty"`
	// Host names what turned the output into a page, unless that is plain HTML.
	Host string `json:"host,omitempty"`
	// Data is what the page was checked against, if that came with the output and is not the scenario's.
	Data json.RawMessage `json:"data,omitempty"`
	// Source is the evidence file with the generator's output, and SourceHash its SHA-256.
	Source     string `json:"source,omitempty"`
	SourceHash string `json:"source_hash,omitempty"`
	// Libraries lists the npm packages that were served for the page's host and its CDN addresses, as "name@version".
	Libraries []string `json:"libraries,omitempty"`
	// SameAs is the index of an earlier run with the very same page.
	SameAs int `json:"same_as,omitempty"`
	// Structure counts the page's parent>child pairs of tags, to compare samples by.
	Structure   map[string]int `json:"structure,omitempty"`
	Screenshots []Screenshot   `json:"screenshots,omitempty"`
	// Logs are further evidence files, such as the console and the requests.
	Logs       []string    `json:"logs,omitempty"`
	Generation *Generation `json:"generation,omitempty"`
	Judgement  *Judgement  `json:"judge,omitempty"`
	// Attempts has every page of a run with repairs or turns, in order. The run itself is then its last page, with
	// the findings of the last attempt of every turn, and with the tokens, time and cost of all.
	Attempts []Try `json:"attempts,omitempty"`
}

// Evidence returns each place in the run that names a file of evidence.
func (r *Run) Evidence() []*string {
	names := []*string{&r.Source}
	for i := range r.Logs {
		names = append(names, &r.Logs[i])
	}
	for i := range r.Screenshots {
		names = append(names, &r.Screenshots[i].File)
	}
	for i := range r.Findings {
		names = append(names, &r.Findings[i].Picture)
	}
	for i := range r.Flows {
		flow := &r.Flows[i]
		names = append(names, &flow.Screenshot, &flow.HTML, &flow.Log)
		for j := range flow.Steps {
			names = append(names, &flow.Steps[j].Screenshot)
		}
	}
	for i := range r.Checks {
		names = append(names, r.Checks[i].evidence()...)
	}
	names = append(names, r.Test.evidence()...)
	for i := range r.Attempts {
		names = append(names, r.Attempts[i].Run.Evidence()...)
	}
	return slices.DeleteFunc(names, func(name *string) bool { return *name == "" })
}

// Controls counts those of a page. Of repeated ones, only the few that were chosen count.
type Controls struct {
	Tried   int `json:"tried"`
	Working int `json:"working"`
	// Undecided are those of Tried with no clear result. Unreached were seen and not tried.
	Undecided int `json:"undecided,omitempty"`
	Unreached int `json:"unreached,omitempty"`
}

// Blocker is a reason why a check gave no answer.
type Blocker struct {
	// Check is the check that could not run. Empty means all of them.
	Check string `json:"check,omitempty"`
	Cause string `json:"cause"`
	// Feedback says how the page could do without what was lacking, if it could.
	Feedback string `json:"feedback,omitempty"`
}

// Fidelity counts the data's values that were shown rightly at every viewport. Under show = "auto",
// Total has only those that were shown or should have been.
type Fidelity struct {
	Total int `json:"total"`
	Found int `json:"found"`
	// Missing holds the values that were not, whether absent, unseen or misplaced.
	Missing []string `json:"missing"`
	// Coverage says how much of the data the page chose to show, at any viewport. It is set under show = "auto".
	Coverage []Coverage `json:"coverage,omitempty"`
}

// Coverage is how much of one list of records a page shows.
type Coverage struct {
	// Path is the list's pattern, such as "offers[]". It is empty for the values outside all lists, which count as one record.
	Path         string `json:"path"`
	Records      int    `json:"records"`
	ShownRecords int    `json:"shown_records"`
	Fields       int    `json:"fields"`
	// ShownFields holds the patterns of the fields that are shown, such as "offers[].price".
	ShownFields []string `json:"shown_fields"`
}

// Finding is one fault that a check saw.
type Finding struct {
	Rule string `json:"rule"`
	// Level is what the policy makes of the finding.
	Level Level `json:"level,omitempty"`
	// Path is the data path concerned, and Value the value that it holds.
	Path      string   `json:"path,omitempty"`
	Value     string   `json:"value,omitempty"`
	Viewports []string `json:"viewports"`
	// Turn counts from 1, and is set if the scenario has turns.
	Turn int `json:"turn,omitempty"`
	// After lists the actions that led to the state with the fault. It is empty for the page as it loads.
	After   []string `json:"after,omitempty"`
	Message string   `json:"message"`
	// Fix says what to do about it.
	Fix string `json:"fix,omitempty"`
	// Element is a CSS selector, and Snippet the start of that element's HTML.
	Element string `json:"element,omitempty"`
	Snippet string `json:"snippet,omitempty"`
	// Impact is axe's rating: minor, moderate, serious or critical.
	Impact  string `json:"impact,omitempty"`
	HelpURL string `json:"help_url,omitempty"`
	// Line is the line of the generator's output, from 1.
	Line  int   `json:"line,omitempty"`
	Boxes []Box `json:"boxes,omitempty"`
	// Picture is the evidence file that shows the fault where the run's screenshots do not, and Marks are its places
	// on that. Caption says what it shows, unless After does.
	Picture string `json:"picture,omitempty"`
	Caption string `json:"caption,omitempty"`
	Marks   []Box  `json:"marks,omitempty"`
	// Steps has the actions of After as TOML, to paste into a scenario. It is set for what exploring found.
	Steps string `json:"steps,omitempty"`
}

// Addition is a figure that a page adds to its data, or a series of one of its charts, with how it was accounted for.
type Addition struct {
	// Text is the figure as the page writes it, or what the page calls the series.
	Text   string `json:"text"`
	Origin Origin `json:"origin"`
	// Explanation says where it comes from, or how it is worked out.
	Explanation string `json:"explanation"`
	Boxes       []Box  `json:"boxes,omitempty"`
}

// Origin is where a figure comes from.
type Origin string

// The origins. Furniture claims nothing: a row's number, a tick of an axis, a year in the footer.
const (
	FromData   Origin = "data"
	FromPrompt Origin = "prompt"
	FromConfig Origin = "config"
	Derived    Origin = "derived"
	FromChart  Origin = "chart"
	Furniture  Origin = "furniture"
)

// Box is a place on the screenshot of a viewport, in its pixels.
type Box struct {
	Viewport string `json:"viewport"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
}

// Note is something that a check could not tell.
type Note struct {
	Check     string   `json:"check"`
	Path      string   `json:"path,omitempty"`
	Viewports []string `json:"viewports,omitempty"`
	Message   string   `json:"message"`
	// Explains is set for a note that was asked for, on how the value at Path was matched.
	Explains bool `json:"explains,omitempty"`
}

// Screenshot is a PNG of the whole page at one viewport.
type Screenshot struct {
	Viewport string `json:"viewport"`
	File     string `json:"file"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
}
