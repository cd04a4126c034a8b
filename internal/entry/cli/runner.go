package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/scenarios"
)

// runner holds the flags of every command that renders pages.
type runner struct {
	output
	options harness.Options
}

func (r *runner) addFlags(cmd *cobra.Command) {
	r.output.addFlags(cmd)
	addBrowserFlag(cmd, &r.options.Browser)
	cmd.Flags().IntVar(&r.options.Jobs, "jobs", 0, "render `N` pages at once (default: suits the machine)")
	cmd.Flags().BoolVar(&r.options.Explore, "explore", false, "try each page's controls; on a running app only if the config allows it")
	cmd.Flags().BoolVar(&r.options.Sweep, "sweep", false, "also check the layout at widths from 320 to 1440")
}

func (r *runner) run(cmd *cobra.Command, config *scenarios.Config) error {
	r.options.Config = config
	return r.call(cmd, harness.Run)
}

// call gives the flags to one of the harness's entry points, and shows the result.
func (r *runner) call(cmd *cobra.Command, entry func(context.Context, harness.Options) (*harness.Result, error)) error {
	for name, value := range map[string]int{"jobs": r.options.Jobs, "runs": r.options.Runs} {
		if cmd.Flags().Changed(name) && value < 1 {
			return fmt.Errorf("--%s must be at least 1", name)
		}
	}
	show, done := r.progress(cmd)
	r.options.Out, r.options.Progress = r.dir, show
	result, err := entry(cmd.Context(), r.options)
	done()
	if err != nil {
		return err
	}
	return r.finish(cmd, result)
}
