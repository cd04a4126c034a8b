package flow

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/scenarios"
)

// hydrated returns the target of an action, once the scripts that may bring it to life have come.
func (s *Session) hydrated(ctx context.Context, step scenarios.Step) (browser.Element, error) {
	element, err := s.one(ctx, step.Target, "")
	if err != nil {
		return element, err
	}
	if waited, err := s.awaitScripts(ctx, step); err != nil || !waited {
		return element, err
	}
	return s.one(ctx, step.Target, "")
}

// awaitScripts waits once in an action, for as long as its timeout, for the scripts that are loading.
// One that has let that time pass is not waited for again, since it may never end.
func (s *Session) awaitScripts(ctx context.Context, step scenarios.Step) (waited bool, err error) {
	pending := s.window.PendingScripts()
	if len(pending) == 0 || s.waitedAt == len(s.acted) || slices.Contains(pending, s.lateScript) || step.Action == "scroll" || s.setup.Dialect.skipSettling {
		return false, nil
	}
	s.waitedAt = len(s.acted)
	for deadline := time.Now().Add(s.timeout(step)); len(pending) > 0; pending = s.window.PendingScripts() {
		if time.Now().After(deadline) {
			s.lateScript = pending[0]
			break
		}
		if err := browser.Pause(ctx, 20*time.Millisecond); err != nil {
			return false, err
		}
		// What has come has yet to run, and may ask for more.
		if len(s.window.PendingScripts()) == 0 {
			if _, err := s.window.Settle(ctx); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// withLateScript adds to a failure that the page lacks a script, or lacked it at an action.
func (s *Session) withLateScript(err error) error {
	failure, failed := pageFailed(err)
	const advice = "to wait longer for it, raise flow.timeout"
	switch pending := s.window.PendingScripts(); {
	case !failed || s.setup.Dialect.skipSettling:
		return err
	case s.lateScript != "":
		failure.text += fmt.Sprintf("; an action may have been lost, since the script %.200s was still loading; %s", s.lateScript, advice)
	case len(pending) > 0:
		failure.text += fmt.Sprintf("; the script %.200s is still loading; %s", pending[0], advice)
	default:
		return err
	}
	return failure
}
