package generate

import (
	"context"
	"fmt"
	"time"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// CheckCommand returns an error if a generator is a command whose program is not there. It runs nothing.
func CheckCommand(config *scenarios.Config, generator scenarios.Generator) (err error) {
	if len(generator.Command) > 0 {
		_, err = openCommand(config, generator)
	}
	return err
}

func openCommand(config *scenarios.Config, generator scenarios.Generator) (Func, error) {
	program := subprocess.Program{Dir: config.Dir, Words: generator.Command, Timeout: generator.WithDefaults().Timeout}
	if _, err := subprocess.Command(program.Dir, program.Words); err != nil {
		return nil, fmt.Errorf("command: %w", err)
	}
	return func(ctx context.Context, request Request) (Output, error) {
		started := time.Now()
		printed, log, err := program.Ask(ctx, request.JSON())
		if err != nil {
			return Output{Log: log}, err
		}
		text, err := datafile.HTML(printed)
		if err != nil {
			return Output{Log: log}, fmt.Errorf("the output of %q: %w", program, err)
		}
		return Output{Log: log, Text: secret.MaskPage(text), Generation: &results.Generation{LatencyMS: time.Since(started).Milliseconds()}}, nil
	}, nil
}
