package flow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/scenarios"
)

// maxListed is the most matches or texts that a message lists.
const maxListed = 8

// find returns the matches of a target. It tells the seen from the unseen only if needsSight says so.
func (s *Session) find(ctx context.Context, target *scenarios.Target, attribute string, needsSight func([]browser.Element) bool) ([]browser.Element, error) {
	if !s.setup.Dialect.visibleIfLaidOut {
		return s.window.Find(ctx, browser.Query{Target: target, Attribute: attribute, NeedsSight: needsSight})
	}
	found, err := s.window.Find(ctx, browser.Query{Target: target, Attribute: attribute})
	for i := range found {
		if found[i].Boxless {
			found[i].Unseen = "not rendered"
		}
	}
	return found, err
}

func always([]browser.Element) bool { return true }

func seen(elements []browser.Element) []browser.Element {
	return slices.DeleteFunc(slices.Clone(elements), func(e browser.Element) bool { return e.Unseen != "" })
}

// all returns the matches that count as a list: those that a person sees, or in some dialects every one.
func (s *Session) all(ctx context.Context, target *scenarios.Target, needsSight func([]browser.Element) bool) ([]browser.Element, error) {
	found, err := s.find(ctx, target, "", needsSight)
	if s.setup.Dialect.hiddenMatchesCount {
		return found, err
	}
	return seen(found), err
}

// absent is the error of a target with no match. What the page has in its place is looked up only
// once the step has given up.
type absent struct {
	unmet
	target *scenarios.Target
}

func (a absent) Unwrap() error { return a.unmet }

// one returns the only match of a target, whether or not a person can see it.
func (s *Session) one(ctx context.Context, target *scenarios.Target, attribute string) (browser.Element, error) {
	found, err := s.find(ctx, target, attribute, func(found []browser.Element) bool { return len(found) > 1 })
	if err != nil {
		return browser.Element{}, err
	}
	return s.choose(target, found)
}

// oneSeen is [Session.one] for an element that must be visible.
func (s *Session) oneSeen(ctx context.Context, target *scenarios.Target) (browser.Element, error) {
	found, err := s.find(ctx, target, "", always)
	if err != nil {
		return browser.Element{}, err
	}
	element, err := s.choose(target, found)
	switch {
	case element.Unseen != "":
		err = unmetf("%s is in the page, but it is %s", describeTarget(target), element.Unseen)
	case target.Text != "" && element.Reading.Lost != "" && element.Reading.Cause != scene.ForScreenReaders:
		err = unmetf("%s is in the page, but %s", describeTarget(target), describeLost(element))
	}
	return element, err
}

func describeLost(element browser.Element) string {
	return fmt.Sprintf("%.80q is %s", element.Reading.Lost, element.Reading.Why)
}

// choose returns the only one of a target's matches. A match that nobody can see is no rival to one that they can.
func (s *Session) choose(target *scenarios.Target, found []browser.Element) (browser.Element, error) {
	if visible := seen(found); len(visible) > 0 && !s.setup.Dialect.hiddenMatchesCount {
		found = visible
	}
	switch {
	case len(found) == 0:
		return browser.Element{}, absent{unmetf("there is no %s", describeTarget(target)), target}
	case len(found) > 1:
		return browser.Element{}, s.several(target, found)
	}
	return found[0], nil
}

func (s *Session) several(target *scenarios.Target, found []browser.Element) error {
	names := make([]string, len(found))
	for i, element := range found {
		names[i] = strings.TrimSuffix(fmt.Sprintf("%s %.60q", element.Tag, element.Text), ` ""`)
		// Matches that nobody can see count for nth too.
		if found[len(found)-1].Nth > len(found) {
			names[i] += fmt.Sprintf(" (nth = %d)", element.Nth)
		}
	}
	return unmet{"flow/ambiguous", fmt.Sprintf("%s matches %s: %s", describeTarget(target), words.Count(len(found), "element"), some(names)),
		s.setup.Dialect.severalFailAtOnce}
}

func some(items []string) string {
	if more := len(items) - maxListed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxListed], ", "), more)
	}
	return strings.Join(items, ", ")
}

func quoted(texts []string) []string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = fmt.Sprintf("%.80q", text)
	}
	return all
}

// explain adds to a missing target what the page has of its kind.
func (s *Session) explain(ctx context.Context, missing absent) error {
	target := missing.target
	if target.Nth > 1 {
		every := *target
		every.Nth = 0
		if found, err := s.window.Find(ctx, browser.Query{Target: &every}); err == nil && len(found) > 0 {
			return unmetf("%s; the page has only %d", missing.text, len(found))
		}
	}
	wanted := target.Name + target.Label + target.Text + target.TestID
	names, err := s.window.Near(ctx, target)
	switch {
	case err != nil || len(names) == 0 || wanted == "" || slices.Contains(names, wanted):
		return missing.unmet
	case len(names) <= maxListed && target.Text == "":
		return unmetf("%s; the page has %s", missing.text, some(quoted(names)))
	}
	return unmetf("%s; the nearest on the page is %q", missing.text, suggest.Nearest(wanted, names))
}
