package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/uiproof/uiproof/internal/base/keyboard"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/scenarios"
)

// leaves reports whether an action ends the page, and with it the requests that are under way.
func leaves(step scenarios.Step) bool {
	return step.Action == "navigate" || step.Action == "reload" || step.Action == "back"
}

func (s *Session) act(ctx context.Context, step scenarios.Step) error {
	if leaves(step) {
		if err := s.quiesce(ctx); err != nil {
			return err
		}
		s.lateScript = ""
	}
	log := s.window.Log()
	s.popupsAtAction, s.downloadsAtAction = len(log.Popups), len(log.Downloads)
	s.acted, s.loggedAtAction = append(s.acted, len(log.Exchanges)), len(log.Console)
	if len(s.acted) == 1 {
		s.heard = len(log.Console)
	}
	switch step.Action {
	case "navigate":
		return s.navigate(ctx, step.URL)
	case "reload":
		return s.load(ctx, s.window.Reload)
	case "back":
		return s.load(ctx, s.back)
	case "upload":
		return s.upload(ctx, step)
	case "text-scale":
		return s.window.ScaleText(ctx, step.Percent)
	case "check", "uncheck":
		return s.check(ctx, step)
	case "fill":
		if step.Value == nil {
			secret, set := os.LookupEnv(step.ValueEnv)
			if !set {
				return fmt.Errorf("the environment variable %s is not set", step.ValueEnv)
			}
			step.Value = &secret
		}
	}
	if step.Target == nil {
		if _, err := s.awaitScripts(ctx, step); err != nil {
			return err
		}
		return s.use(ctx, step, nil)
	}
	return s.retry(ctx, step, func() error {
		element, err := s.usable(ctx, step)
		if err != nil {
			return err
		}
		return s.use(ctx, step, &element)
	})
}

// usable returns the target of an action, unless the action needs it enabled and it is not.
func (s *Session) usable(ctx context.Context, step scenarios.Step) (browser.Element, error) {
	element, err := s.hydrated(ctx, step)
	if err == nil && element.Disabled && step.Action != "hover" && step.Action != "scroll" {
		err = unmetf("it is disabled")
	}
	return element, err
}

// use makes one try at an action. The element is nil for a step without a target.
func (s *Session) use(ctx context.Context, step scenarios.Step, element *browser.Element) error {
	switch step.Action {
	case "click":
		s.chosen = cmp.Or(element.Link, s.chosen)
		return s.window.Click(ctx, *element)
	case "hover":
		return s.window.Hover(ctx, *element)
	case "fill":
		return s.window.Fill(ctx, *element, *step.Value)
	case "select":
		return s.window.Pick(ctx, *element, *step.Value)
	case "press":
		return s.press(ctx, step.Key, element)
	}
	if step.To == "" {
		return s.window.Reveal(ctx, *element)
	}
	_, err := s.window.Scroll(ctx, element, step.To)
	return err
}

func (s *Session) press(ctx context.Context, combination string, element *browser.Element) error {
	keys, err := keyboard.Parse(combination)
	if err == nil && element != nil {
		// The focus comes first, since it is what brings a skip link into view.
		err = s.window.Focus(ctx, *element)
		if err == nil && !s.setup.Dialect.pressInPlace {
			err = s.window.Reveal(ctx, *element)
		}
	}
	if err != nil {
		return err
	}
	return s.window.Press(ctx, keys)
}

// check clicks a box once if it is not yet as it should be, and waits for it to follow.
func (s *Session) check(ctx context.Context, step scenarios.Step) error {
	want, clicked := step.Action == "check", false
	return s.retry(ctx, step, func() error {
		element, err := s.hydrated(ctx, step)
		switch {
		case clicked && errors.As(err, new(absent)): // a filtered list drops what was ticked
			return nil
		case err != nil:
			return err
		case element.Checked == nil:
			return unmetf("%s is no checkbox, radio button or switch", element.Tag)
		case *element.Checked == want:
			return nil
		case clicked:
			return unmetf("it was clicked, and did not change")
		case element.Disabled:
			return unmetf("it is disabled")
		}
		if err := s.window.Click(ctx, element); err != nil {
			return err
		}
		clicked = true
		return unmetf("it was clicked, and did not change")
	})
}

func (s *Session) navigate(ctx context.Context, to string) error {
	base, _ := url.Parse(s.asked) // it was written from a URL
	address, err := base.Parse(to)
	if strings.HasPrefix(to, "/") && !strings.HasPrefix(to, "//") {
		address, err = url.Parse(s.window.Origin() + to)
	}
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return fmt.Errorf("%q is neither a route nor an http or https URL", to)
	}
	s.asked, s.chosen = address.String(), address.String()
	return s.load(ctx, func(ctx context.Context) error { return s.window.Navigate(ctx, address.String()) })
}

func (s *Session) back(ctx context.Context) error {
	address, err := s.window.Back(ctx)
	s.chosen = cmp.Or(address, s.chosen)
	return err
}

// load starts a navigation, lets the page settle and says whether it is the page that was asked for.
func (s *Session) load(ctx context.Context, start func(context.Context) error) error {
	from := len(s.window.Log().Exchanges)
	err := start(ctx)
	last, _ := browser.LastDocument(s.window.Log().Exchanges[from:])
	switch {
	case s.derailed():
		err = nil // the guard has the better reason
	case errors.Is(err, browser.ErrNoPage):
		return fmt.Errorf("%s is no page: %w", cmp.Or(last.URL, s.asked), err)
	case err != nil:
	case s.setup.Dialect.skipSettling || last.Status >= http.StatusBadRequest && !s.expects(last):
		err = s.window.AwaitDocument(ctx)
	default:
		s.rested, err = s.window.Settle(ctx)
	}
	if err := s.guard(ctx, err, true); err != nil {
		return err
	}
	last, _ = browser.LastDocument(s.window.Log().Exchanges[from:])
	if last.Status >= http.StatusBadRequest && !s.expects(last) {
		return unmet{rule: "page/status", text: answered(last)}
	}
	return nil
}
