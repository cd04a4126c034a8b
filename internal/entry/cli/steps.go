package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
)

func stepsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "steps DIR",
		Short:   "Print the actions behind what exploring found, as steps for a scenario",
		Example: "  uiproof steps results",
		Args:    folders(1, 1, "one folder of results"),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			record, err := results.Folder(dirs[0]).Load()
			if err != nil {
				return err
			}
			var printed []string
			for _, scenario := range record.Scenarios {
				for _, run := range scenario.Runs {
					for _, finding := range run.Findings {
						if key := scenario.ID + finding.Steps; finding.Steps != "" && !slices.Contains(printed, key) {
							printed = append(printed, key)
							fmt.Fprintf(cmd.OutOrStdout(), "# %s, run %d\n# %s\n%s\n\n", plain.Line(scenario.ID), run.Index, plain.Line(finding.Rule+": "+finding.Message), finding.Steps)
						}
					}
				}
			}
			if len(printed) == 0 {
				fmt.Fprintln(cmd.ErrOrStderr(), "No finding has steps. Those of a run with --explore do.")
			}
			return nil
		},
	}
}
