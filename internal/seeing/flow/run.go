package flow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// evidenceTime is how long the evidence of a flow may take, even when its own time is up.
const evidenceTime = 5 * time.Second

// Result is all that a scenario showed at one viewport. Its texts are masked.
type Result struct {
	Flow     results.Flow
	Findings []results.Finding
	Notes    []results.Note
	Blockers []results.Blocker
	// Capture and Visit are those of a running app's page. They are nil unless it could be opened.
	Capture *capture.Capture
	Visit   *results.Visit
	// Console and Requests are those of the whole flow, as the checks read them.
	Console  []capture.Message
	Requests []capture.Request

	// Screenshot and HTML show the page as it was left, and Shots holds those of screenshot steps by index.
	Screenshot []byte
	HTML       string
	Shots      map[int][]byte
	Log        Log
}

// Log is the course of a flow.
type Log struct {
	Steps []string `json:"steps,omitempty"`
	browser.Log
}

// Untested returns a scenario's steps as a flow that has not run.
func Untested(scenario scenarios.Scenario, viewport results.Viewport) results.Flow {
	flow := results.Flow{Viewport: viewport.ID, Verdict: results.NotTested}
	for _, step := range scenario.Steps {
		flow.Steps = append(flow.Steps, results.Step{ID: step.ID, Text: Describe(step), Verdict: results.NotTested})
	}
	return flow
}

// Run opens a page and carries out its scenario's steps, up to the first that does not pass. A page
// of a running app is also captured for the checks: as it opens, or after its steps in a dialect
// that does not let it settle first.
func Run(ctx context.Context, setup Setup) *Result {
	r := &runner{Result: &Result{Flow: Untested(setup.Scenario, setup.Viewport), Shots: map[int][]byte{}}, setup: setup, started: time.Now()}
	var opened Outcome
	r.session, opened = Open(ctx, setup)
	r.reportPage(opened)
	if r.session == nil {
		return r.Result
	}
	defer r.session.Close()
	if setup.App != nil && !r.lost && !r.session.window.Blank() {
		if visit, err := r.session.Visit(ctx); err == nil {
			r.Visit = &visit
		}
	}
	early := !setup.Dialect.skipSettling
	if opened.Verdict == results.Passed && early {
		r.capture(ctx)
	}
	if !r.stopped && len(setup.Scenario.Steps) > 0 {
		r.steps(ctx)
	}
	r.keepEvidence(ctx)
	if opened.Verdict == results.Passed && !early && ctx.Err() == nil {
		r.capture(ctx)
	}
	r.closeLog()
	return r.Result
}

type runner struct {
	*Result
	setup   Setup
	session *Session
	started time.Time
	// actions holds the index of each action that was begun.
	actions []int
	// serverErrors are those that have been reported.
	serverErrors []ServerError
	// stopped ends the steps, and lost says that the page no longer answers.
	stopped, lost bool
}

func (r *runner) find(rule, message string) {
	r.Findings = append(r.Findings, results.Finding{Rule: rule, Message: message, Viewports: []string{r.setup.Viewport.ID}})
	r.lost = r.lost || rule == "page/hung" || rule == "page/crashed"
}

func (r *runner) note(check, message string) {
	r.Notes = append(r.Notes, results.Note{Check: check, Message: message, Viewports: []string{r.setup.Viewport.ID}})
}

// reportPage records an outcome that concerns the page as a whole.
func (r *runner) reportPage(outcome Outcome) {
	switch outcome.Verdict {
	case results.Failed:
		r.find(outcome.Rule, outcome.Detail)
	case results.Blocked:
		r.Blockers = append(r.Blockers, results.Blocker{Cause: outcome.Detail})
	default:
		return
	}
	r.stopped = true
}

// reportStep records the outcome of a step. One that was only undecided does not end the flow.
func (r *runner) reportStep(index int, outcome Outcome) {
	step := &r.Flow.Steps[index]
	step.Verdict, step.Detail, step.Rows = outcome.Verdict, outcome.Detail, outcome.Rows
	r.Log.Steps = append(r.Log.Steps, strings.TrimSuffix(fmt.Sprintf("%.3fs step %d %s: %s: %s", time.Since(r.started).Seconds(), index+1, step.Verdict, step.Text, step.Detail), ": "))
	if outcome.Screenshot != nil {
		r.Shots[index] = outcome.Screenshot
	}
	message := fmt.Sprintf("%s: %s", r.name(index), outcome.Detail)
	switch outcome.Verdict {
	case results.Failed:
		r.find(outcome.Rule, message)
		r.Flow.Verdict, r.stopped = results.Failed, true
	case results.Blocked:
		r.Blockers = append(r.Blockers, results.Blocker{Check: "flow", Cause: message})
		if r.Flow.Verdict != results.Failed {
			r.Flow.Verdict = results.Blocked
		}
		r.stopped = r.stopped || !strings.HasPrefix(outcome.Detail, errUndecided.Error())
	}
}

func (r *runner) name(index int) string {
	step := r.Flow.Steps[index]
	if step.ID != "" {
		return fmt.Sprintf("step %d (%s: %s)", index+1, step.ID, step.Text)
	}
	return fmt.Sprintf("step %d (%s)", index+1, step.Text)
}

func (r *runner) steps(ctx context.Context) {
	steps := r.setup.Scenario.Steps
	r.Flow.Verdict = results.Passed
	// fresh is set until the first action on a page that was just loaded.
	held, fresh := map[int]bool{}, true
	for i := 0; i < len(steps) && !r.stopped; i++ {
		if steps[i].Assert != "" {
			r.reportStep(i, r.session.assert(ctx, steps[i]))
			r.Flow.Steps[i].AlreadyTrue = held[i] && r.Flow.Steps[i].Verdict == results.Passed
			continue
		}
		if leaves(steps[i]) {
			r.finish(ctx)
		}
		r.blameServer()
		if r.stopped {
			break
		}
		if fresh {
			r.lookPastReload(ctx, i, held)
		}
		fresh, r.session.expected = leaves(steps[i]), following(steps, i)
		// After a reload, or a change of size, to be as before is the very point.
		if !slices.Contains([]string{"navigate", "reload", "back", "text-scale", "scroll"}, steps[i].Action) {
			for j, assertion := range r.session.expected {
				held[i+1+j] = assertion.Assert != "overflow" && r.session.Holds(ctx, assertion)
			}
		}
		r.actions = append(r.actions, i)
		r.reportStep(i, r.session.Do(ctx, steps[i]))
	}
	if !r.stopped {
		r.finish(ctx)
	}
	r.blameServer()
	r.pointOutUnproven()
}

// lookPastReload notes which assertions after the next reload hold before any action. They are there
// to show that a change was kept, and cannot if an earlier run has left it behind.
func (r *runner) lookPastReload(ctx context.Context, from int, held map[int]bool) {
	steps := r.setup.Scenario.Steps
	reload := from + slices.IndexFunc(steps[from:], leaves)
	if reload <= from || steps[reload].Action != "reload" || r.setup.Repeat ||
		!slices.ContainsFunc(steps[from:reload], func(step scenarios.Step) bool {
			return slices.Contains([]string{"fill", "select", "check", "uncheck", "upload"}, step.Action)
		}) {
		return
	}
	for j, assertion := range following(steps, reload) {
		held[reload+1+j] = assertion.Assert != "overflow" && r.session.Holds(ctx, assertion)
	}
}

// finish blames errors since the last action on that action.
func (r *runner) finish(ctx context.Context) {
	if len(r.actions) == 0 {
		return
	}
	if outcome := r.session.Finish(ctx); outcome.Verdict != results.Passed {
		r.reportStep(r.actions[len(r.actions)-1], outcome)
	}
}

// blameServer fails each action after which the server failed, whatever the page made of that.
func (r *runner) blameServer() {
	for _, failure := range r.session.ServerErrors() {
		index := r.actions[failure.Action]
		if slices.ContainsFunc(r.serverErrors, func(e ServerError) bool { return e.Action == failure.Action }) || r.Flow.Steps[index].Verdict != results.Passed {
			continue
		}
		r.serverErrors = append(r.serverErrors, failure)
		if r.setup.TolerateServerErrors {
			r.Flow.Steps[index].Detail = failure.Detail
			r.find("flow/server-error", fmt.Sprintf("%s: %s", r.name(index), failure.Detail))
			continue
		}
		r.reportStep(index, Outcome{Verdict: results.Failed, Rule: "flow/server-error", Detail: failure.Detail})
		// It is the cause of whatever else failed, so it is told first.
		last := len(r.Findings) - 1
		r.Findings = slices.Concat(r.Findings[last:], r.Findings[:last])
	}
}

// pointOutUnproven names each action of which no assertion shows an effect.
func (r *runner) pointOutUnproven() {
	steps := r.setup.Scenario.Steps
	for _, index := range r.actions {
		already, proven := 0, false
		for j, assertion := range following(steps, index) {
			if r.Flow.Steps[index+1+j].AlreadyTrue {
				already++
			} else if !slices.Contains([]string{"console", "overflow", "axe", "screenshot"}, assertion.Assert) {
				proven = true
			}
		}
		if already > 0 && !proven && leaves(steps[index]) {
			r.find("flow/already-true", r.name(index)+": its assertions were already true when the page was opened, so nothing shows that a change was kept")
		} else if already > 0 && !proven {
			r.find("flow/already-true", r.name(index)+": its assertions were already true before this action")
		}
	}
}

func (r *runner) capture(ctx context.Context) {
	if r.setup.App == nil || r.lost {
		return
	}
	var err error
	if r.setup.Dialect.skipSettling {
		r.session.rested, err = r.session.window.Settle(ctx)
	}
	if err == nil {
		r.Capture, err = r.session.window.Capture(ctx)
	}
	r.reportPage(r.session.outcome(ctx, "", err))
	if err == nil && !r.session.rested {
		r.Capture.Notes = append(r.Capture.Notes, "the page was still busy or empty when it was measured")
	}
}

func (r *runner) keepEvidence(ctx context.Context) {
	if r.lost || r.session.window.Blank() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), evidenceTime)
	defer cancel()
	var err error
	if len(r.Flow.Steps) > 0 || r.Capture == nil {
		r.Screenshot, err = r.session.Screenshot(ctx)
	}
	if err == nil && (r.setup.App != nil || r.Flow.Verdict != results.Passed) {
		r.HTML, err = r.session.HTML(ctx)
	}
	if err != nil {
		r.note("page", "some evidence is missing: "+r.setup.Mask(err.Error()))
	}
}

// closeLog tells of what the page was kept from doing, and gives the capture the whole log.
func (r *runner) closeLog() {
	r.Log.Log = r.session.Log()
	var kept []string
	for i, popup := range r.Log.Popups {
		if !slices.Contains(r.session.askedPopups, i) {
			kept = append(kept, fmt.Sprintf("a popup for %.200s was blocked", popup))
		}
	}
	for _, exchange := range r.Log.Exchanges {
		// Where they do not block, the checks tell of these.
		if exchange.Refused != "" && !exchange.Main && r.setup.Dialect.refusalsBlock {
			kept = append(kept, fmt.Sprintf("the request for %.200s was refused: %s", exchange.URL, exchange.Refused))
		}
	}
	for _, message := range kept[:min(len(kept), maxListed)] {
		if !r.setup.Dialect.refusalsBlock {
			r.note("flow", message)
			continue
		}
		r.Blockers = append(r.Blockers, results.Blocker{Check: "flow", Cause: message})
		if r.Flow.Verdict == results.Passed {
			r.Flow.Verdict = results.Blocked
		}
	}
	heard := cmp.Or(r.Capture, &capture.Capture{})
	r.session.window.CopyLog(heard)
	r.session.maskConsole(heard.Console)
	for i := range heard.Requests {
		heard.Requests[i].URL = r.setup.Mask(heard.Requests[i].URL)
	}
	r.Console, r.Requests = heard.Console, heard.Requests
}

func (s *Session) maskConsole(messages []capture.Message) {
	for i, message := range messages {
		messages[i].Text, messages[i].URL = s.setup.Mask(message.Text), s.setup.Mask(message.URL)
	}
}
