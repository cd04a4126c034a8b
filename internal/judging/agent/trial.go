package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/origin"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// maxMoves is the most actions and assertions of one check.
const maxMoves = 200

// Trial is one check under way, in a fresh context. It is over once it has a verdict. Its methods
// are not for concurrent use.
type Trial struct {
	setup    flow.Setup
	session  *flow.Session
	controls controls
	record   results.Check
	// steps has the step of each move, and actions the place of each action among the moves.
	steps   []scenarios.Step
	actions []int
	// files holds the evidence until it is saved, by the names that the record has for it.
	files map[string][]byte
	// notes are those of the calls to the model.
	notes []string
}

// Begin opens the check's start page, and an untouched copy of it. If that fails, the trial is
// over already. In any case it must be ended, by [Trial.Finish] or [Trial.Stop].
func Begin(ctx context.Context, setup flow.Setup, check scenarios.Check) *Trial {
	setup.Scenario.Steps, setup.Scenario.Route = nil, cmp.Or(check.StartPath, setup.Scenario.Route, "/")
	if setup.App == nil {
		setup.Scenario.Route = "/" // a generated page has no other
	}
	setup.KeepDownloads = true
	t := &Trial{setup: setup, controls: controls{setup: setup}, record: Untried(check), files: map[string][]byte{}}
	var opened flow.Outcome
	t.controls.follow(ctx, setup.Scenario.Route, func() { t.session, opened = flow.Open(ctx, setup) })
	if opened.Verdict != results.Passed {
		t.Stop(ctx, results.CodeNavigation, "the start page did not load: "+opened.Detail)
	}
	return t
}

// Untried returns the record of a check that has not begun.
func Untried(check scenarios.Check) results.Check {
	return results.Check{ID: check.ID, Name: check.Name, Intent: check.Intent, PassCondition: check.PassCondition,
		ObserveOnly: check.ObserveOnly, Verdict: results.NotTested, Moves: []results.Move{}}
}

// Over reports whether the check has its verdict.
func (t *Trial) Over() bool { return t.record.Verdict != results.NotTested }

// Step carries out an action or an assertion. An error means that the step makes no sense, and
// that nothing was done. A step that leaves the allowed origins ends the trial.
func (t *Trial) Step(ctx context.Context, step scenarios.Step) (results.Move, error) {
	if err := step.Validate(); err != nil {
		return results.Move{}, err
	} else if step.ValueEnv != "" {
		return results.Move{}, errors.New("a plain-language check has no access to secrets; give the text as value")
	} else if step.Action == "upload" { // the page could tell the model which file to send it
		return results.Move{}, errors.New("a plain-language check has no access to files; upload works only in the steps of a config")
	} else if step.Action == "navigate" && !strings.HasPrefix(step.URL, "/") && !strings.Contains(step.URL, ":") {
		return results.Move{}, errors.New(`url must be a path that starts with "/"`)
	} else if t.Over() {
		return results.Move{}, errors.New("the check is over")
	}
	step = t.portable(step)
	move := results.Move{Kind: step.Action + step.Assert, Text: t.setup.Mask(flow.Describe(step))}
	var outcome flow.Outcome
	leaving := step.Action == "navigate" && t.outside(step.URL)
	switch {
	case step.Assert != "":
		assertion := t.session.Assert(ctx, step)
		move.ID, outcome = assertion.ID, assertion.Outcome
		move.AlreadyTrue = outcome.Verdict == results.Passed && t.controls.hold(ctx, step)
		move.Screenshot = t.photograph(ctx, move.ID)
	case leaving:
		outcome = flow.Outcome{Verdict: results.Blocked, Detail: "it is not among the allowed origins"}
	case step.Action == "navigate":
		t.controls.follow(ctx, step.URL, func() { outcome = t.act(ctx, step) })
	default:
		outcome = t.act(ctx, step)
	}
	move.Verdict, move.Detail = outcome.Verdict, outcome.Detail
	t.steps, t.record.Moves = append(t.steps, step), append(t.record.Moves, move)
	t.blameServer()
	move = t.record.Moves[len(t.record.Moves)-1]
	if leaving {
		t.Stop(ctx, results.CodeNavigation, "the check tried to leave the allowed origins, for "+step.URL)
	}
	t.stopIfLeft(ctx)
	if len(t.steps) == maxMoves {
		t.Stop(ctx, results.CodeBudget, fmt.Sprintf("there was no verdict after %d steps", maxMoves))
	}
	return move, nil
}

// act also waits for what the action sets off, so that the next snapshot shows it.
func (t *Trial) act(ctx context.Context, step scenarios.Step) flow.Outcome {
	t.actions = append(t.actions, len(t.steps))
	outcome := t.session.Do(ctx, step)
	if outcome.Verdict == results.Passed && slices.Contains([]string{"click", "press", "select", "check", "uncheck"}, step.Action) {
		outcome.Detail = t.session.Finish(ctx).Detail
	}
	return outcome
}

// portable takes the app's origin out of a step, so that a saved flow works on any port.
func (t *Trial) portable(step scenarios.Step) scenarios.Step {
	if t.setup.App == nil {
		return step
	}
	route := func(address string) string {
		if rest, own := strings.CutPrefix(address, t.setup.App.Origin); own && (rest == "" || rest[0] == '/') {
			return cmp.Or(rest, "/")
		}
		return address
	}
	step.URL = route(step.URL)
	if step.Assert == "url" && step.Equals != nil {
		step.Equals = new(route(*step.Equals))
	}
	return step
}

// outside reports whether an address names an origin, or a scheme, that is not allowed.
func (t *Trial) outside(address string) bool {
	if strings.HasPrefix(address, "//") {
		address = "http:" + address
	}
	scheme, _, absolute := strings.Cut(address, ":")
	if !absolute || strings.ContainsAny(scheme, "/?#") {
		return false
	}
	return origin.Of(address) == "" || t.setup.App == nil || !t.setup.App.Origins.Allows(address)
}

func (t *Trial) stopIfLeft(ctx context.Context) {
	log := t.session.Log()
	left := slices.DeleteFunc(log.Popups, func(address string) bool {
		return origin.Of(address) == "" || t.setup.App == nil || !t.outside(address)
	})
	for _, exchange := range log.Exchanges {
		if exchange.Main && exchange.Refused != "" {
			left = append(left, exchange.URL)
		}
	}
	if len(left) > 0 {
		t.Stop(ctx, results.CodeNavigation, fmt.Sprintf("the page tried to leave the allowed origins, for %.200s", left[0]))
	}
}

// blameServer marks each action after which the server failed, unless a response assertion passed on that very status.
func (t *Trial) blameServer() {
	for _, at := range t.actions {
		t.record.Moves[at].ServerError = ""
	}
	for _, failure := range t.session.ServerErrors() {
		at, expected := t.actions[failure.Action], false
		for i := at + 1; i < len(t.steps) && t.steps[i].Action == ""; i++ {
			expected = expected || t.steps[i].Assert == "response" && t.record.Moves[i].Verdict == results.Passed &&
				strings.Contains(failure.Detail, fmt.Sprint(" answered ", t.steps[i].Status))
		}
		if !expected {
			t.record.Moves[at].ServerError = failure.Detail
		}
	}
}

// Finish hands a claim to the arbiter, and ends the trial. It does nothing to one that is over.
func (t *Trial) Finish(ctx context.Context, claim results.Claim) {
	if t.Over() {
		return
	}
	claim.Summary, claim.Cited = t.setup.Mask(fmt.Sprintf("%.2000s", claim.Summary)), append([]string{}, claim.Cited...)
	t.record.Claim = &claim
	last := t.session.Finish(ctx)
	t.blameServer()
	t.stopIfLeft(ctx)
	ruling := Arbitrate(t.record)
	if ctx.Err() != nil || last.Verdict == results.Blocked || last.Verdict == results.Failed && ruling.Verdict == results.Passed {
		t.Stop(ctx, results.CodeNavigation, last.Detail)
	}
	t.end(ctx, ruling)
}

// Stop ends the trial as blocked, unless it is over. If ctx has ended, that is the reason.
func (t *Trial) Stop(ctx context.Context, code results.Code, reason string) {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		code, reason = results.CodeBudget, context.Cause(ctx).Error()
	} else if ctx.Err() != nil {
		code, reason = results.CodeInterrupted, "the check was interrupted"
	}
	t.end(ctx, Ruling{results.Blocked, code, reason})
}

func (t *Trial) end(ctx context.Context, ruling Ruling) {
	if t.Over() {
		return
	}
	t.record.Verdict, t.record.Code, t.record.Reason = ruling.Verdict, ruling.Code, t.setup.Mask(ruling.Reason)
	if t.session != nil {
		t.keepEvidence(ctx)
		t.session.Close()
	}
	t.controls.close()
}
