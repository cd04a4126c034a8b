// Package command makes a check of a user's program, which reads a state of a page as JSON and prints
// findings. docs/own-checks.md gives both formats.
package command

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// schema is the format of the state. It may gain keys and keep its number.
const schema = 1

type request struct {
	Schema   int               `json:"schema"`
	Scenario string            `json:"scenario"`
	Prompt   string            `json:"prompt"`
	Data     json.RawMessage   `json:"data"`
	Viewport results.Viewport  `json:"viewport"`
	After    []string          `json:"after"`
	Text     string            `json:"text"`
	Elements []checks.Element  `json:"elements"`
	Console  []capture.Message `json:"console"`
	// Screenshot is a PNG file that lasts as long as the call, or null if none could be taken.
	Screenshot *string `json:"screenshot"`
}

type answer struct {
	Findings *[]struct {
		Rule, Message, Fix, Element, Path, Value string
		Boxes                                    []capture.Rect
	}
	Notes []string
}

// Check returns a config's check with an id. An error means that its program cannot be found.
func Check(config *scenarios.Config, id string) (checks.Check, error) {
	settings := config.Checks[id]
	program := subprocess.Program{Dir: config.Dir, Words: settings.Command, Timeout: cmp.Or(settings.Timeout, setting.CheckTimeout)}
	if _, err := subprocess.Command(program.Dir, program.Words); err != nil {
		return checks.Check{}, fmt.Errorf("checks.%s.command: %w", id, err)
	}
	listing := settings.Listing(id)
	// The program is ended by its own timeout, and the check's leaves the time for that.
	return checks.Check{ID: id, Revision: listing.Revision, Rules: listing.Rules, Timeout: program.Timeout + setting.CheckTimeout,
		Run: func(ctx context.Context, state *checks.State) (checks.Report, error) {
			report, err := ask(ctx, program, state)
			if err != nil {
				return report, fmt.Errorf("the check %s: %w", id, err)
			}
			return report, nil
		}}, nil
}

func ask(ctx context.Context, program subprocess.Program, state *checks.State) (checks.Report, error) {
	question := request{Schema: schema, Scenario: state.Scenario, Prompt: state.Prompt, Data: state.Data, Viewport: state.Viewport,
		After: append([]string{}, state.After...), Text: state.Text(), Elements: state.Elements(), Console: append([]capture.Message{}, state.Capture.Console...)}
	if png := state.Capture.Screenshot; len(png) > 0 {
		dir, err := os.MkdirTemp("", "uiproof-check-")
		if err != nil {
			return checks.Report{}, err
		}
		defer os.RemoveAll(dir)
		question.Screenshot = new(filepath.Join(dir, "screenshot.png"))
		if err := os.WriteFile(*question.Screenshot, png, 0o600); err != nil {
			return checks.Report{}, err
		}
	}
	encoded, err := json.Marshal(question)
	if err != nil {
		return checks.Report{}, err
	}
	printed, _, err := program.Ask(ctx, encoded)
	if err != nil {
		return checks.Report{}, err
	}
	text, err := datafile.Text(printed)
	if err != nil {
		return checks.Report{}, fmt.Errorf("the output of %q: %w", program, err)
	}
	report, err := read(secret.Mask(text), question.Elements)
	if err != nil {
		return report, fmt.Errorf(`%q must print JSON such as {"findings": []}, and nothing else (%w); it printed %.200q`, program, err, secret.Mask(text))
	}
	return report, nil
}

func read(text string, elements []checks.Element) (report checks.Report, err error) {
	var got answer
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&got); {
	case err != nil:
		return report, err
	case got.Findings == nil:
		return report, errors.New("it has no list of findings")
	case len(bytes.TrimSpace([]byte(text[decoder.InputOffset():]))) > 0:
		return report, errors.New("more follows it")
	}
	for _, f := range *got.Findings {
		at := slices.IndexFunc(elements, func(e checks.Element) bool { return e.Selector == f.Element })
		if len(f.Boxes) == 0 && at >= 0 {
			f.Boxes = []capture.Rect{elements[at].Box}
		}
		report.Add(results.Finding{Rule: f.Rule, Message: f.Message, Fix: f.Fix, Element: f.Element, Path: f.Path, Value: f.Value}, f.Boxes...)
	}
	for _, note := range got.Notes {
		report.Note("%s", note)
	}
	return report, nil
}
