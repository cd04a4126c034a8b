package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/claims"
	"github.com/uiproof/uiproof/checks/internal/fidelity"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Page is one sample, with all that is known about it.
type Page struct {
	// Truncated says how the generator's output was cut off, and is empty if it is whole.
	Truncated string
	// Invalid holds the reasons, under page/invalid, why the output did not build or validate.
	Invalid []results.Finding
	// Views is empty for an output that is too broken to show.
	Views []View
	// Varied holds the page again with other data.
	Varied []Variation
}

// View is a page in one state: at one viewport, as it loads or after some actions.
type View struct {
	Viewport results.Viewport
	// Capture is nil if there was no page to look at.
	Capture *capture.Capture
	// Way is nil for a page that was simply loaded.
	Way *Way
}

// Way is how a state was reached.
type Way struct {
	// After lists the actions that led there.
	After []string
	// Picture names the state's own screenshot. Its findings are marked there, and not on that of the page as it loads.
	Picture string
	// Marks are the places there of a finding that has none, and Steps the actions as a scenario would have them.
	Marks []results.Box
	Steps string
	// LogOnly is set if only the console and the requests were captured there.
	LogOnly bool
	// These were found on the way, such as a step that failed.
	Findings []results.Finding
	Notes    []results.Note
	Blockers []results.Blocker
}

func (v View) way() *Way { return cmp.Or(v.Way, &Way{}) }

// Outcome is what the checks saw on a page, over all its states.
type Outcome struct {
	Findings []results.Finding
	Notes    []results.Note
	Blockers []results.Blocker
	// Checked names the checks that gave an answer in some state.
	Checked []string
	// Fidelity is nil if there was no data to look for, or no page to look at.
	Fidelity *results.Fidelity
	// Additions say how the figures that are no plain values, and the charts, were accounted for.
	Additions []results.Addition
	// Structure counts the page's parent>child pairs of tags at its first viewport.
	Structure map[string]int
}

// Checker checks the pages of one scenario. It is safe for concurrent use.
type Checker struct{ *prepared }

// prepared is behind a pointer so that a Checker stays comparable.
type prepared struct {
	set       Set
	catalogue results.Catalogue
	scenario  *scenarios.Scenario
	matcher   *fidelity.Matcher
	// grounds returns what a page's claims may rest on. It is nil without data.
	grounds func() *claims.Data
	// explained selects the data paths to leave notes on, and is nil for none.
	explained func(path string) bool
}

// New prepares the built-in checks for a scenario.
func New(scenario scenarios.Scenario) (*Checker, error) { return Builtin().For(scenario) }

// For prepares the checks for a scenario.
func (s Set) For(scenario scenarios.Scenario) (c *Checker, err error) {
	c = &Checker{&prepared{catalogue: s.Catalogue(), scenario: &scenario}}
	// What went wrong as the page ran is often the cause of the rest, so it is told first.
	for _, ofLog := range []bool{true, false} {
		c.set = append(c.set, slices.DeleteFunc(slices.Clone(s), func(check Check) bool { return (check.Needs == NeedsLog) != ofLog })...)
	}
	c.matcher, err = fidelity.New(scenario)
	if err != nil {
		return nil, err
	}
	if data := c.matcher.Account(); data != nil {
		c.grounds = sync.OnceValue(func() *claims.Data { return claims.Compile(data, allAsked(scenario), scenario.AlwaysAdded) })
	}
	return c, nil
}

// allAsked is what the user wrote in a conversation, up to its prompt.
func allAsked(scenario scenarios.Scenario) string {
	var asked []string
	for _, message := range scenario.Messages {
		if message.Role == "user" {
			asked = append(asked, message.Content)
		}
	}
	return strings.Join(append(asked, scenario.Prompt), "\n")
}

// Check is [Checker.CheckContext] with no way to cancel it.
func (c *Checker) Check(page Page) Outcome { return c.CheckContext(context.Background(), page) }

// CheckContext runs every check on every state that has what it needs.
func (c *Checker) CheckContext(ctx context.Context, page Page) Outcome {
	if c.scenario == nil { // the zero value
		c, _ = New(scenarios.Scenario{})
	}
	all := newTally(c.catalogue)
	if page.Truncated != "" {
		all.in(View{}).find(results.Finding{Rule: "page/truncated", Message: "the output was cut off: " + page.Truncated}, nil)
	}
	for _, finding := range page.Invalid {
		finding.Rule = "page/invalid"
		all.in(View{}).find(finding, func(f results.Finding) string { return fmt.Sprint(f.Line, f.Message) })
	}
	for _, view := range page.Views {
		all.in(view).addFoundOn(view.way())
	}
	if len(page.Views) == 0 && len(all.Findings) > 0 {
		c.countAsLost(ctx, all)
	}
	for _, state := range c.states(page.Views, all) {
		out := all.in(state.view)
		if out.Structure == nil && state.Capture.DOM != nil {
			out.Structure = structure(state.Capture.DOM)
		}
		for _, check := range c.set {
			if check.wants(state) && !all.gaveUp[check.ID] {
				report, err := check.run(ctx, state)
				out.add(check, report, err)
			}
		}
	}
	if len(page.Invalid) > 0 {
		all.Findings = slices.DeleteFunc(all.Findings, func(f results.Finding) bool { return slices.Contains(effectsOfInvalid, f.Rule) })
		return all.outcome()
	}
	for _, varied := range page.Varied {
		c.checkVariation(ctx, varied, all)
	}
	return all.outcome()
}

// effectsOfInvalid are not listed beside their cause. The values that are lost still count.
var effectsOfInvalid = []string{"page/blank", "fidelity/missing", "fidelity/no-answer"}

// countAsLost gives an output that could not be shown the fidelity of an empty page, and lists no value.
func (c *Checker) countAsLost(ctx context.Context, all *tally) {
	report, err := fidelityCheck.guarded(ctx, c.state(View{Capture: &capture.Capture{}}))
	if err == nil {
		all.in(View{}).countValues(report)
	}
}

// states returns the views that are fair to judge, and says why the others are not.
func (c *Checker) states(views []View, all *tally) (states []*State) {
	views = slices.DeleteFunc(slices.Clone(views), func(v View) bool { return v.Capture == nil })
	// What a page does without a file that we kept from it says nothing about the page.
	deprived := map[string]bool{}
	for _, view := range views {
		deprived[view.Viewport.ID] = all.in(view).refusals(view.Capture) || deprived[view.Viewport.ID]
	}
	var widest *State
	for _, view := range views {
		if deprived[view.Viewport.ID] {
			continue
		}
		state := c.state(view)
		states = append(states, state)
		switch shot := view.Capture; {
		case shot.DOM == nil && shot.Fault == nil && !view.way().LogOnly:
			all.in(view).block("", cmp.Or(shot.DOMError, "the capture holds no page"))
		case shot.DOM != nil && (widest == nil || view.Viewport.Width > widest.Viewport.Width):
			widest = state
		}
	}
	for _, state := range states {
		state.widest = widest
	}
	return states
}

// wants reports whether a check applies to a state. One with no DOM has its reason told already.
func (c Check) wants(state *State) bool {
	needs, shot := cmp.Or(c.Needs, NeedsDOM), state.Capture
	switch {
	case c.Run == nil || c.needsData && state.Data == nil || state.Viewport.LayoutOnly && !c.EveryViewport:
		return false
	case needs&NeedsAxe != 0 && shot.Axe == nil && shot.AxeError == "" && shot.Fault != nil:
		return false
	}
	return needs == NeedsLog || shot.DOM != nil
}

// errHung marks a check that is not asked again about the same page.
var errHung = errors.New("did not finish")

func (c Check) run(ctx context.Context, state *State) (Report, error) {
	switch {
	case c.Needs&NeedsAxe != 0 && state.Capture.Axe == nil:
		return Report{}, errors.New(cmp.Or(state.Capture.AxeError, "axe did not run"))
	case c.Needs&NeedsScreenshot != 0 && len(state.Capture.Screenshot) == 0:
		return Report{}, fmt.Errorf("the check %s needs a screenshot, and none could be taken", c.ID)
	case c.Timeout == 0:
		return c.guarded(ctx, state)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("the check %s %w within %s", c.ID, errHung, c.Timeout))
	defer cancel()
	var report Report
	done := make(chan error, 1)
	own := state.checker.state(state.view) // it may be left running, so it shares nothing that changes
	go func() {
		var err error
		report, err = c.guarded(ctx, own)
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return report, err
		}
	case <-ctx.Done():
	}
	return Report{}, context.Cause(ctx)
}

// guarded runs a check so that a bug in it costs no other its result.
func (c Check) guarded(ctx context.Context, state *State) (report Report, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			report, err = Report{}, fmt.Errorf("the check %s crashed: %v\n%s", c.ID, cause, debug.Stack())
		}
	}()
	return c.Run(ctx, state)
}
