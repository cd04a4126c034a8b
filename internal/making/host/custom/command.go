package custom

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/internal/making/host"
)

type command struct {
	anyOutput
	program subprocess.Program
}

// NewCommand returns the host of a user's program.
func NewCommand(setup host.Setup) (host.Host, error) {
	program := subprocess.Program{Dir: setup.Config.Dir, Words: setup.Command, Timeout: cmp.Or(setup.Timeout, time.Minute)}
	if _, err := subprocess.Command(program.Dir, program.Words); err != nil {
		return nil, fmt.Errorf("command: %w", err)
	}
	return command{anyOutput{setup}, program}, nil
}

func (c command) Build(ctx context.Context, input host.Input) (*host.Page, error) {
	request, err := json.Marshal(map[string]any{"id": input.Scenario.ID, "output": input.Output, "data": input.Scenario.Data})
	if err != nil {
		return nil, err
	}
	printed, _, err := c.program.Ask(ctx, append(request, '\n'))
	if err != nil {
		return nil, err
	}
	text, err := datafile.HTML(printed)
	if err != nil {
		return nil, fmt.Errorf("the output of %q: %w", c.program, err)
	}
	return c.read(input, secret.MaskPage(text))
}

// read takes the program's answer: HTML, or JSON with the page, the reason why the output is invalid, or both.
func (c command) read(input host.Input, printed string) (*host.Page, error) {
	answer := struct {
		HTML, Invalid string
		Line          int
	}{HTML: printed}
	if strings.HasPrefix(strings.TrimSpace(printed), "{") {
		answer.HTML = ""
		if err := json.Unmarshal([]byte(printed), &answer); err != nil {
			return nil, fmt.Errorf(`%q printed JSON that is not like {"invalid": "why", "line": 3} or {"html": "…"}: %w`, c.program, err)
		}
	}
	page := &host.Page{}
	switch {
	case strings.Contains(answer.HTML, "<"):
		page = pageOf(input, answer.HTML)
	case answer.Invalid == "":
		return nil, fmt.Errorf(`%q printed neither a page nor {"invalid": "why"}, but %.200q`, c.program, strings.TrimSpace(printed))
	}
	if answer.Invalid != "" {
		page.Faults = []host.Fault{{Message: fmt.Sprintf("%.1000s", answer.Invalid), Line: max(answer.Line, 0)}}
	}
	return page, nil
}
