package flow

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/login"
	"github.com/uiproof/uiproof/scenarios"
)

// readGrace is how long the answer to a GET is waited for before a page is left. It may be a long poll.
const readGrace = time.Second

func answered(exchange browser.Exchange) string {
	if exchange.Status == 0 {
		return fmt.Sprintf("%s %.200s got no answer (%s)", exchange.Method, exchange.URL, exchange.Failure)
	}
	return strings.TrimSpace(fmt.Sprintf("%s %.200s answered %d %s", exchange.Method, exchange.URL, exchange.Status, http.StatusText(exchange.Status)))
}

// derailment says why a request for the window's own document leaves nothing to test, if it does.
func (s *Session) derailment(exchange browser.Exchange) error {
	switch status := exchange.Status; {
	case !exchange.Main:
	case exchange.Refused != "" && s.setup.Dialect.leavingFails:
		return unmet{"flow/action", fmt.Sprintf("the page left for %.200s: %s", exchange.URL, exchange.Refused), true}
	case exchange.Refused != "":
		return fmt.Errorf("the way to %.200s was refused: %s", exchange.URL, exchange.Refused)
	case exchange.Failure == "net::ERR_TOO_MANY_REDIRECTS":
		return unmet{"page/navigated", fmt.Sprintf("%.200s redirects without end", exchange.URL), true}
	case exchange.Failure != "" && exchange.Failure != "net::ERR_ABORTED",
		status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout && !s.expects(exchange):
		return fmt.Errorf("%s; check that the app is still running, then run again", answered(exchange))
	}
	return nil
}

func (s *Session) derailed() bool {
	return slices.ContainsFunc(s.window.Log().Exchanges[s.guarded:], func(e browser.Exchange) bool { return s.derailment(e) != nil })
}

// guard returns how a step really went. Whatever the step made of the page, it counts for nothing
// if the window was kept from its document, or is at a login page that nobody asked for. The latter
// is looked at after a failure, and after a success that is a claim about the page.
func (s *Session) guard(ctx context.Context, err error, claim bool) error {
	failure, failed := pageFailed(err)
	if err != nil && !failed || strings.HasPrefix(failure.rule, "page/") {
		return err
	}
	exchanges := s.window.Log().Exchanges
	for ; s.guarded < len(exchanges) && (!exchanges[s.guarded].Main || !exchanges[s.guarded].Open); s.guarded++ {
		if cause := s.derailment(exchanges[s.guarded]); cause != nil {
			s.guarded++
			return cause
		}
	}
	if failed || claim {
		if cause := s.bounce(ctx); cause != nil {
			return cause
		}
	}
	if missing, ok := errors.AsType[absent](err); ok {
		err = s.explain(ctx, missing)
	}
	if failed {
		for i, exchange := range exchanges {
			needed := exchange.Type == "Script" || i >= s.lastAction() && (exchange.Type == "Fetch" || exchange.Type == "XHR" || exchange.Type == "WebSocket")
			if exchange.Refused != "" && !exchange.Analytics && needed {
				return fmt.Errorf("%s, perhaps because %.200s was refused: %s", err.Error(), exchange.URL, exchange.Refused)
			}
		}
		return s.withLateScript(err)
	}
	return err
}

// lastAction returns the number of requests that came before the last action.
func (s *Session) lastAction() int {
	if len(s.acted) == 0 {
		return 0
	}
	return s.acted[len(s.acted)-1]
}

func (s *Session) bounce(ctx context.Context) error {
	if s.setup.App == nil {
		return nil
	}
	facts, err := s.window.Facts(ctx)
	if err != nil {
		return err
	}
	settings := s.setup.App.Settings.Login
	isGate := func(address string) bool { return login.Bounce(settings, "/", address) != "" }
	// Only an assertion that names the login page asks for it, not one that its query happens to satisfy.
	asserted := slices.ContainsFunc(s.expected, func(step scenarios.Step) bool {
		return step.Assert == "url" && isGate(expectedText(step)) && s.urlMatches(step, facts.URL) == nil
	})
	if cause := login.Bounce(settings, s.chosen, facts.URL); cause != "" && !asserted {
		return errors.New(cause)
	}
	// Once a flow has logged in, the way back to the login page is a bounce again.
	if !isGate(facts.URL) || asserted {
		s.chosen = facts.URL
	}
	return nil
}

// concerns reports whether a response step is about a request. Its pattern has the query only if it
// names one.
func (s *Session) concerns(step scenarios.Step, exchange browser.Exchange) bool {
	address := exchange.URL
	if !strings.Contains(step.URL, "?") {
		address, _, _ = strings.Cut(address, "?")
	}
	return fits(strings.TrimPrefix(step.URL, s.window.Origin()), address) && (step.Method == "" || strings.EqualFold(step.Method, exchange.Method))
}

// fits matches a text against a pattern in which * stands for anything.
func fits(pattern, text string) bool {
	matched, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+"$", text)
	return matched
}

// expects reports whether a response step of the scenario asks for the very status that a request got.
func (s *Session) expects(exchange browser.Exchange) bool {
	return slices.ContainsFunc(s.setup.Scenario.Steps, func(step scenarios.Step) bool {
		return step.Assert == "response" && step.Status == exchange.Status && s.concerns(step, exchange)
	})
}

func carriesData(exchange browser.Exchange) bool {
	return exchange.Main || exchange.Type == "Fetch" || exchange.Type == "XHR"
}

// quiesce waits for what the actions so far have set off, so that a save is neither cut short nor
// taken for done before the server has answered.
func (s *Session) quiesce(ctx context.Context) error {
	if len(s.acted) == 0 {
		return nil
	}
	if _, err := s.window.Settle(ctx); err != nil {
		return err
	}
	started := time.Now()
	awaited := func(exchange browser.Exchange) bool {
		limit := s.setup.Settings.StepTimeout()
		if exchange.Method == http.MethodGet {
			limit = readGrace
		}
		return exchange.Open && carriesData(exchange) && time.Since(started) < limit
	}
	for waited := false; ; waited = true {
		if !slices.ContainsFunc(s.window.Log().Exchanges[s.acted[0]:], awaited) {
			if !waited {
				return nil
			}
			_, err := s.window.Settle(ctx) // the page has yet to show what came
			return err
		}
		if err := browser.Pause(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
}

// ServerError is a request, made after an action, that the server failed.
type ServerError struct {
	// Action counts the session's actions from 0.
	Action int
	Detail string
}

// ServerErrors lists the 5xx answers, and the writes that got none, since the first action. It
// leaves out those that the scenario expects, and does not wait: [Session.Finish] does.
func (s *Session) ServerErrors() (all []ServerError) {
	for i, exchange := range s.window.Log().Exchanges {
		action, _ := slices.BinarySearch(s.acted, i+1)
		lost := exchange.Method != http.MethodGet && exchange.Failure != "" && !exchange.Main
		if action > 0 && carriesData(exchange) && (lost || exchange.Status >= http.StatusInternalServerError) && !s.expects(exchange) && s.derailment(exchange) == nil {
			all = append(all, ServerError{action - 1, s.setup.Mask(answered(exchange))})
		}
	}
	return all
}

// Finish waits for what the last actions have set off. It does not pass if they led out of the
// allowed origins or to the login page, or hung the page.
func (s *Session) Finish(ctx context.Context) Outcome {
	return s.outcome(ctx, "flow/action", s.guard(ctx, s.quiesce(ctx), true))
}
