package harness

import (
	"context"
	"fmt"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// flowCap is how long one flow may take at one viewport, unless the config has a budget.
const flowCap = 2 * time.Minute

// capped ends a context after a time, with the way to recover as its cause.
func capped(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf(
		"the hard cap of %s was reached; if the app is stuck, restart it and run again, and if it is only slow, raise --budget or flow.budget", limit))
}

// runFlow opens the page that setup names at one viewport, and takes it through a task's steps. Only
// the state of an app's page has a capture.
func (e *Engine) runFlow(ctx context.Context, setup flow.Setup, t task, viewport results.Viewport) state {
	ctx, cancel := capped(ctx, max(e.config.Flow.Budget, flowCap))
	defer cancel()
	setup.Scenario, setup.Settings, setup.Viewport = t.scenario, e.config.Flow, viewport
	setup.Dir = e.config.Dir
	if viewport.LayoutOnly {
		setup.Scenario.Steps = nil
	}
	setup.TolerateServerErrors = e.policy.Level("flow/server-error") != results.Error
	setup.KnownRows = func(step string) int { return e.baseline.Rows(t.scenario.ID, t.generator, step) }
	got := flow.Run(ctx, setup)
	way := &checks.Way{Findings: got.Findings, Notes: got.Notes, Blockers: got.Blockers}
	return state{View: checks.View{Viewport: viewport, Capture: got.Capture, Way: way}, flow: got}
}

// afterSteps returns a flow's state as what the page logged on the way, labelled with the actions.
func (s state) afterSteps(scenario scenarios.Scenario) state {
	s.Capture, s.Way.LogOnly = &capture.Capture{Console: s.flow.Console, Requests: s.flow.Requests}, true
	for i, step := range s.flow.Flow.Steps {
		if scenario.Steps[i].Action != "" && step.Verdict != results.NotTested {
			s.Way.After = append(s.Way.After, step.Text)
		}
	}
	return s
}

// saveFlow writes a flow's evidence, and returns its record with the names of the files.
func saveFlow(got *flow.Result, save func(name string, content []byte) string) results.Flow {
	kept, dir := got.Flow, "flows/"+got.Flow.Viewport+"/"
	kept.Screenshot, kept.Log = save(dir+"end.png", got.Screenshot), save(dir+"flow.json", indented(got.Log))
	if kept.Verdict != results.Passed {
		kept.HTML = save(dir+"page.html.txt", []byte(got.HTML))
	}
	for index, shot := range got.Shots {
		kept.Steps[index].Screenshot = save(fmt.Sprintf("%sstep-%d.png", dir, index+1), shot)
	}
	return kept
}
