// Package flow carries out steps on a page, generated or live, and says honestly how each went.
//
// A [Session] drives one page step by step. [Run] takes a session through a scenario's steps. A step
// fails only if the page is wrong; what could not be done or seen is blocked.
package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/login"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Setup says which page a session drives, and by which rules.
type Setup struct {
	Pool *browser.Pool
	// Page is a generated page. Without one, the scenario's route is opened on App, with Login if
	// that is not nil.
	Page  *browser.Page
	App   *app.App
	Login *login.State

	// Dir is the folder that the files of upload steps are relative to.
	Dir string
	// KeepDownloads saves downloads even if no step of the scenario asserts one.
	KeepDownloads bool

	// Scenario has the route, the data that fidelity looks for, and the steps of [Run].
	Scenario scenarios.Scenario
	Settings scenarios.Flow
	Viewport results.Viewport
	Dialect  Dialect
	// KnownRows, if not nil, returns how many rows a list step read in the baseline, by the step's text.
	KnownRows func(step string) int
	// Repeat is set if the same steps have just been carried out on this app, which may have kept their changes.
	Repeat bool
	// TolerateServerErrors lets [Run] go on after it has reported one.
	TolerateServerErrors bool
}

// Mask hides secrets and the values of queries in a text that will be shown or saved.
func (s Setup) Mask(text string) string {
	var typed []string
	for _, step := range s.Scenario.Steps {
		if step.ValueEnv != "" {
			typed = append(typed, os.Getenv(step.ValueEnv), url.QueryEscape(os.Getenv(step.ValueEnv)))
		}
	}
	text = secret.Mask(text, typed...)
	if s.App != nil {
		return s.App.Mask(text)
	}
	return app.Mask(text)
}

// Outcome is how a step went: passed, failed, or blocked if it could not run. Its texts are masked.
type Outcome struct {
	Verdict results.Verdict
	// Rule is what a failure is reported under.
	Rule   string
	Detail string
	// Rows is the number of rows that a list step read, and Screenshot the PNG of a screenshot step.
	Rows       int
	Screenshot []byte
}

// Assertion is an assertion that was run. Its ID is "a1", "a2" and so on, in its session.
type Assertion struct {
	ID   string
	Step scenarios.Step
	Outcome
}

// Session is one page in a fresh context. Its methods are not for concurrent use.
type Session struct {
	setup  Setup
	window *browser.Window
	// asked is the address that was last navigated to. chosen is the last that the steps meant to
	// be at, which a link can be too.
	asked, chosen string
	// expected holds the assertions that are known to follow the last action.
	expected []scenarios.Step
	// acted has, for each action so far, the number of requests that came before it.
	acted []int
	// loggedAtAction is the number of the console's messages that came before the last action.
	loggedAtAction int
	// popupsAtAction and downloadsAtAction count the same way. askedPopups has the places in the log of
	// the popups that a step has asserted.
	popupsAtAction, downloadsAtAction int
	askedPopups                       []int
	// lateScript is one that was still loading when an action on this page stopped waiting for it.
	lateScript string
	// waitedAt is the number of actions when scripts were last waited for.
	waitedAt int
	// guarded counts the requests that the rails have looked at, and heard the console's messages
	// that are no longer new.
	guarded, heard int
	assertions     int
	// rested is set if the page came to rest after it was last loaded.
	rested bool
}

// Open loads the page and lets it settle. Unless the outcome is a pass, it says why the page is
// wrong or cannot be reached. The session is nil if there is no window; any other must be closed.
func Open(ctx context.Context, setup Setup) (*Session, Outcome) {
	site := browser.Site{Page: setup.Page, Login: setup.Login, Conventions: setup.Dialect.window}
	site.KeepDownloads = setup.KeepDownloads || slices.ContainsFunc(setup.Scenario.Steps, func(step scenarios.Step) bool { return step.Assert == "download" })
	if setup.Page == nil {
		site.Origins = setup.App.Origins
	}
	s := &Session{setup: setup, expected: following(setup.Scenario.Steps, -1)}
	var err error
	s.window, err = setup.Pool.Open(ctx, site, setup.Viewport)
	if err != nil {
		return nil, s.outcome(ctx, "", err)
	}
	s.asked = s.window.Origin() + "/"
	return s, s.outcome(ctx, "", s.navigate(ctx, cmp.Or(setup.Scenario.Route, "/")))
}

// Control opens an untouched copy of the page that was last navigated to, in a fresh context. What
// [Session.Holds] there owes nothing to this session's actions, unless the server has kept them.
func (s *Session) Control(ctx context.Context) (*Session, Outcome) {
	setup := s.setup
	if route, own := strings.CutPrefix(s.asked, s.window.Origin()+"/"); own {
		setup.Scenario.Route = "/" + route
	} else {
		setup.Scenario.Route = s.asked
	}
	return Open(ctx, setup)
}

// Close throws the page away.
func (s *Session) Close() { s.window.Close() }

// Do carries out one action.
func (s *Session) Do(ctx context.Context, step scenarios.Step) Outcome {
	if err := step.Validate(); err != nil || step.Action == "" {
		return s.outcome(ctx, "", cmp.Or(err, errors.New("the step is no action")))
	}
	if step.ValueEnv != "" { // so that what it types is masked from now on
		s.setup.Scenario.Steps = append(slices.Clip(s.setup.Scenario.Steps), step)
	}
	return s.outcome(ctx, "flow/action", s.guard(ctx, s.act(ctx, step), false))
}

// Assert retries an assertion until it holds or its time is up. One whose target matches several
// elements could not run, and is blocked.
func (s *Session) Assert(ctx context.Context, step scenarios.Step) Assertion {
	s.assertions++
	assertion := Assertion{ID: fmt.Sprint("a", s.assertions), Step: step}
	if err := step.Validate(); err != nil || step.Assert == "" {
		assertion.Outcome = s.outcome(ctx, "", cmp.Or(err, errors.New("the step is no assertion")))
		return assertion
	}
	assertion.Outcome = s.assert(ctx, step)
	if assertion.Rule == "flow/ambiguous" {
		assertion.Verdict = results.Blocked
	}
	return assertion
}

// Holds looks once at whether an assertion is true now, and changes nothing. It is false for those
// that are about more than the page's present state: response, sent, popup, download, console,
// list, axe, screenshot and fidelity.
func (s *Session) Holds(ctx context.Context, step scenarios.Step) bool {
	look := s.looker(step)
	return look != nil && step.Validate() == nil && look(ctx, step) == nil
}

// Screenshot returns a PNG of what is in the window.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) { return s.window.Screenshot(ctx) }

// Outline returns a compact accessibility snapshot: a line for each role and text, with the very
// names that targets match. It is masked, and shows no password.
func (s *Session) Outline(ctx context.Context) (string, error) {
	outline, err := s.window.Outline(ctx)
	return s.setup.Mask(outline), err
}

// HTML returns the page as it is now, masked.
func (s *Session) HTML(ctx context.Context) (string, error) {
	markup, err := s.window.HTML(ctx)
	return s.setup.Mask(markup), err
}

// Visit says where the window is.
func (s *Session) Visit(ctx context.Context) (results.Visit, error) {
	facts, err := s.window.Facts(ctx)
	last, _ := browser.LastDocument(s.window.Log().Exchanges)
	return results.Visit{URL: s.setup.Mask(facts.URL), Title: s.setup.Mask(facts.Title), Status: last.Status}, err
}

// Log returns the requests, console messages, popups, downloads and dialogs so far, masked.
func (s *Session) Log() browser.Log {
	log := s.window.Log()
	for i := range log.Exchanges {
		log.Exchanges[i].URL = s.setup.Mask(log.Exchanges[i].URL)
	}
	s.maskConsole(log.Console)
	for i := range log.Downloads {
		log.Downloads[i].Name = s.setup.Mask(log.Downloads[i].Name)
	}
	for _, texts := range [][]string{log.Popups, log.Dialogs} {
		for i := range texts {
			texts[i] = s.setup.Mask(texts[i])
		}
	}
	return log
}

// unmet says how the page differs from what a step needs. A step tries again unless it is final.
type unmet struct {
	// rule, if not empty, replaces the step's own.
	rule  string
	text  string
	final bool
}

func (u unmet) Error() string { return u.text }

func unmetf(format string, args ...any) unmet { return unmet{text: fmt.Sprintf(format, args...)} }

// pageFailed reports whether an error is the page's fault, and returns it as what was unmet.
func pageFailed(err error) (unmet, bool) {
	if fault, ok := errors.AsType[browser.Fault](err); ok {
		return unmet{"page/" + string(fault.Kind), fault.Detail, true}, true
	} else if obstacle, ok := errors.AsType[browser.Obstacle](err); ok {
		return unmet{text: string(obstacle)}, true
	}
	return errors.AsType[unmet](err)
}

func (s *Session) outcome(ctx context.Context, rule string, err error) Outcome {
	if err == nil {
		return Outcome{Verdict: results.Passed}
	}
	if failure, failed := pageFailed(err); failed {
		return Outcome{Verdict: results.Failed, Rule: cmp.Or(failure.rule, rule), Detail: s.setup.Mask(failure.text)}
	}
	return Outcome{Verdict: results.Blocked, Detail: s.setup.Mask(cmp.Or(context.Cause(ctx), err).Error())}
}

func (s *Session) timeout(step scenarios.Step) time.Duration {
	return cmp.Or(step.Timeout, s.setup.Settings.StepTimeout())
}

// retry tries until the step's time is up. Its last try begins after that, so a slow machine cannot
// fail a page that it never saw in its final state.
func (s *Session) retry(ctx context.Context, step scenarios.Step, try func() error) error {
	deadline := time.Now().Add(s.timeout(step))
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, 100*time.Millisecond) {
		last := !time.Now().Before(deadline)
		err := try()
		if failure, failed := pageFailed(err); last || failure.final || !failed && !errors.Is(err, browser.ErrMoved) || s.derailed() {
			return err
		}
		if err := browser.Pause(ctx, wait); err != nil {
			return err
		}
	}
}

// following returns the assertions between a step and the next action.
func following(steps []scenarios.Step, index int) []scenarios.Step {
	end := index + 1
	for end < len(steps) && steps[end].Assert != "" {
		end++
	}
	return steps[index+1 : end]
}
