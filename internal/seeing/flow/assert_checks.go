package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/scenarios"
)

// console fails on an error since the first action, or since the last such assertion.
func (s *Session) console(ctx context.Context) error {
	if err := s.quiesce(ctx); err != nil {
		return err
	}
	log := s.window.Log()
	var texts []string
	for _, message := range log.Console[s.heard:] {
		if message.Level == "error" || message.Level == "exception" {
			texts = append(texts, fmt.Sprintf("%.200q", message.Text))
		}
	}
	s.heard = len(log.Console)
	if len(texts) > 0 {
		return unmetf("it has %s", some(texts))
	} else if log.Cut {
		return errors.New("the page logged or requested too much for new errors to be kept")
	}
	return nil
}

// errUndecided blocks one step, and lets the flow go on.
var errUndecided = errors.New("axe could not decide")

// audit fails on any violation. What axe cannot decide is remarked on, unless the dialect has it block the step.
func (s *Session) audit(ctx context.Context, step scenarios.Step) (remark string, err error) {
	dialect := s.setup.Dialect
	list := func(found []capture.AxeRule) string {
		names := make([]string, len(found))
		for i, rule := range found {
			names[i] = rule.ID
			if len(rule.Elements) > 0 {
				names[i] += fmt.Sprintf(" at %.80s", rule.Elements[0].Selector)
			}
		}
		return some(names)
	}
	err = s.retry(ctx, step, func() error {
		found, err := s.window.Audit(ctx, dialect.axeTags, step.Disable)
		switch {
		case err != nil:
			return err
		case len(found.Violations) > 0:
			return unmet{text: "it finds " + list(found.Violations), final: dialect.axeOnce}
		case len(found.Incomplete) == 0:
			return nil
		}
		err = fmt.Errorf("%w %s", errUndecided, list(found.Incomplete))
		if !dialect.undecidedBlocks {
			remark, err = err.Error(), nil
		}
		return err
	})
	return remark, err
}

// fidelity runs the check of that name on the page as it stands.
func (s *Session) fidelity(ctx context.Context, step scenarios.Step) error {
	// The step's data may be a small part of the page, so it says nothing about the other figures there.
	set := slices.DeleteFunc(checks.Builtin(), func(check checks.Check) bool { return check.ID == "claims" })
	checker, err := set.For(scenarioOf(step, s.setup.Scenario))
	if err != nil {
		return err
	}
	return s.retry(ctx, step, func() error {
		shot, err := s.window.Layout(ctx)
		if err != nil {
			return err
		}
		shot.Axe = &capture.Axe{}
		outcome := checker.Check(checks.Page{Views: []checks.View{{Capture: shot}}})
		var faults []string
		for _, finding := range outcome.Findings {
			if strings.HasPrefix(finding.Rule, "fidelity/") {
				faults = append(faults, words.Finding(finding))
			}
		}
		switch {
		case len(faults) > 0:
			return unmetf("%s", some(slices.Compact(faults)))
		case len(outcome.Blockers) > 0:
			return errors.New(outcome.Blockers[0].Cause)
		case outcome.Fidelity == nil:
			return errors.New("there is no data to look for")
		}
		return nil
	})
}

// scenarioOf returns what a fidelity step holds the page to. Data that a step lists is there to be
// shown, so such a step does not inherit show = "auto".
func scenarioOf(step scenarios.Step, scenario scenarios.Scenario) scenarios.Scenario {
	if step.Data != nil {
		scenario.Data, scenario.Fields, scenario.Show, scenario.Expect = step.Data, step.Fields, scenarios.ShowAll, nil
	}
	scenario.Show = cmp.Or(step.Show, scenario.Show)
	if step.Expect != nil {
		scenario.Expect = step.Expect
	}
	return scenario
}
