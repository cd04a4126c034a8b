package flow

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func (s *Session) assert(ctx context.Context, step scenarios.Step) Outcome {
	var extra Outcome
	var err error
	switch step.Assert {
	case "list":
		extra.Rows, err = s.readList(ctx, step)
	case "screenshot":
		extra.Screenshot, err = s.window.Screenshot(ctx)
	case "axe":
		extra.Detail, err = s.audit(ctx, step)
	case "console":
		err = s.console(ctx)
	case "response":
		err = s.retry(ctx, step, func() error { return s.response(step) })
	case "sent":
		err = s.retry(ctx, step, func() error { return s.sent(step) })
	case "popup":
		err = s.retry(ctx, step, func() error { return s.popup(step) })
	case "download":
		err = s.retry(ctx, step, func() error { return s.download(step) })
	case "fidelity":
		err = s.fidelity(ctx, step)
	default:
		// Anything is absent from a list that is being fetched again, so an absence counts only afterwards.
		absence := step.Assert == "hidden" || step.Assert == "count" && *step.Count == 0 || step.Assert == "order" && len(step.Texts) == 0
		if absence && !s.setup.Dialect.skipSettling {
			err = s.quiesce(ctx)
		}
		if err == nil {
			look := s.looker(step)
			err = s.retry(ctx, step, func() error { return look(ctx, step) })
		}
	}
	// To assert the address of the login page is to ask for it.
	if step.Assert == "url" && err == nil {
		s.expected = append(slices.Clip(s.expected), step)
	}
	outcome := s.outcome(ctx, "flow/assertion", s.guard(ctx, err, true))
	outcome.Rows, outcome.Screenshot = extra.Rows, extra.Screenshot
	if outcome.Verdict == results.Passed {
		outcome.Detail = s.setup.Mask(extra.Detail)
	}
	return outcome
}

// looker returns what looks once at an assertion about the page's present state, or nil for any other.
func (s *Session) looker(step scenarios.Step) func(context.Context, scenarios.Step) error {
	switch step.Assert {
	case "visible", "text", "value", "description", "attribute", "checked", "unchecked", "enabled", "disabled", "focused":
		return s.lookAtOne
	case "hidden":
		return s.lookForNone
	case "count", "order":
		return s.lookAtAll
	case "url", "title", "overflow":
		return s.lookAtPage
	}
	return nil
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }

// compare checks a text against a step's equals or contains, after tidying what is expected.
func compare(step scenarios.Step, got string, tidy func(string) string) error {
	if step.Equals != nil && got == tidy(*step.Equals) || step.Equals == nil && strings.Contains(got, tidy(step.Contains)) {
		return nil
	}
	return unmetf("it is %.300q", got)
}

func asIs(text string) string { return text }

// compareText checks an element's text. A style that changes its case does not count against it.
func (s *Session) compareText(step scenarios.Step, element browser.Element) error {
	if s.setup.Dialect.compareAllText {
		return compare(step, element.Content, collapse)
	}
	lower := func(text string) string { return strings.ToLower(collapse(text)) }
	joined := func(text string) string { return strings.Join(strings.Fields(text), "") }
	if compare(step, lower(element.Text), lower) == nil && compare(step, joined(element.Content), joined) == nil {
		return nil
	}
	err := compare(step, element.Text, collapse)
	if err != nil && element.Reading.Lost != "" {
		return unmetf("%s, and %s", err, describeLost(element))
	}
	return err
}

func (s *Session) lookAtOne(ctx context.Context, step scenarios.Step) error {
	var element browser.Element
	var err error
	if step.Assert == "visible" || step.Assert == "text" && !s.setup.Dialect.compareAllText {
		element, err = s.oneSeen(ctx, step.Target)
	} else {
		element, err = s.one(ctx, step.Target, step.Attribute)
	}
	if err != nil {
		return err
	}
	switch step.Assert {
	case "text":
		return s.compareText(step, element)
	case "value":
		if element.Value == nil {
			return unmetf("%s has no value", element.Tag)
		}
		err = compare(step, *element.Value, asIs)
		if err != nil && element.Secret {
			return unmetf("the password field holds something else")
		}
	case "description":
		var description string
		description, err = s.window.Description(ctx, element)
		if err == nil {
			err = compare(step, description, collapse)
		}
	case "attribute":
		err = compareAttribute(step, element.Attribute)
	default:
		err = compareState(step.Assert, element)
	}
	return err
}

func compareAttribute(step scenarios.Step, value *string) error {
	switch {
	case value == nil && step.Absent:
		return nil
	case value == nil:
		return unmetf("it is absent")
	case step.Absent:
		return unmetf("it is %.300q", *value)
	}
	return compare(step, *value, asIs)
}

func compareState(state string, element browser.Element) error {
	if element.Checked == nil && strings.HasSuffix(state, "checked") {
		return unmetf("%s is no checkbox, radio button or switch", element.Tag)
	}
	checked := element.Checked != nil && *element.Checked
	if map[string]bool{"visible": true, "checked": checked, "unchecked": !checked,
		"enabled": !element.Disabled, "disabled": element.Disabled, "focused": element.Focused}[state] {
		return nil
	}
	return unmetf("it is not %s", state)
}

func (s *Session) lookForNone(ctx context.Context, step scenarios.Step) error {
	found, err := s.find(ctx, step.Target, "", always)
	switch {
	case err != nil:
		return err
	case len(found) > 1 && s.setup.Dialect.severalFailAtOnce:
		return s.several(step.Target, found)
	case len(seen(found)) > 0:
		return unmetf("it is still visible")
	}
	return nil
}

func (s *Session) lookAtAll(ctx context.Context, step scenarios.Step) error {
	found, err := s.all(ctx, step.Target, always)
	if err != nil {
		return err
	}
	if step.Assert == "count" {
		if len(found) != *step.Count {
			return unmetf("it is %d", len(found))
		}
		return nil
	}
	texts, same := make([]string, len(found)), len(found) == len(step.Texts)
	for i, element := range found {
		texts[i] = map[bool]string{false: element.Text, true: element.Content}[s.setup.Dialect.compareAllText]
		same = same && s.compareText(scenarios.Step{Equals: &step.Texts[i]}, element) == nil
	}
	if !same {
		return unmetf("it is [%s]", some(quoted(texts)))
	}
	return nil
}

func (s *Session) lookAtPage(ctx context.Context, step scenarios.Step) error {
	facts, err := s.window.Facts(ctx)
	switch {
	case err != nil:
		return err
	case step.Assert == "url":
		return s.urlMatches(step, facts.URL)
	case step.Assert == "title":
		return compare(step, facts.Title, collapse)
	case facts.Overflow > 0:
		return unmetf("it is %dpx wider than the window", facts.Overflow)
	}
	return nil
}

func expectedText(step scenarios.Step) string { return *cmp.Or(step.Equals, &step.Contains) }

// urlMatches compares the route, unless the step spells out an origin.
func (s *Session) urlMatches(step scenarios.Step, address string) error {
	if route, own := strings.CutPrefix(address, s.window.Origin()+"/"); own && !strings.Contains(expectedText(step), "://") {
		address = "/" + route
	}
	return compare(step, address, asIs)
}

// response looks at the latest matching request since the last action.
func (s *Session) response(step scenarios.Step) error {
	var others []string
	for _, exchange := range slices.Backward(s.window.Log().Exchanges[s.lastAction():]) {
		switch {
		case !s.concerns(step, exchange):
			if carriesData(exchange) {
				others = append(others, fmt.Sprintf("%s %.100s", exchange.Method, exchange.URL))
			}
		case exchange.Status == step.Status:
			return nil
		case exchange.Open || exchange.Status == 0 && exchange.Failure == "":
			return unmetf("%s %.200s has no answer yet", exchange.Method, exchange.URL)
		default:
			// Even if the page tried again, the flow would fail on this answer.
			return unmet{text: answered(exchange), final: exchange.Status >= http.StatusInternalServerError && !s.setup.TolerateServerErrors && !s.expects(exchange)}
		}
	}
	if len(others) > 0 {
		slices.Reverse(others)
		return unmetf("the page sent no such request, only %s", some(others))
	}
	return unmetf("the page sent no request")
}
