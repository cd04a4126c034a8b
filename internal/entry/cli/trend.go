package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/records/trend"
	"github.com/uiproof/uiproof/results"
)

func trendCommand() *cobra.Command {
	var file string
	var asJSON, open bool
	cmd := &cobra.Command{
		Use:   "trend DIR...",
		Short: "Show pass rate, causes, cost and latency over results in time",
		Long: `Prints a table of the results in the order in which they were started, and writes it with plots to
one HTML file. Name each result, or a folder that holds several. Only their results.json is read.`,
		Example: "  uiproof trend uiproof-results\n  uiproof trend monday tuesday --out trend.html",
		Args:    folders(1, math.MaxInt, "one or more folders of results"),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			found, err := trend.Load(dirs)
			if err != nil {
				return err
			}
			if err := results.Folder(filepath.Dir(file)).Write(filepath.Base(file), found.WriteHTML); err != nil {
				return err
			}
			if open {
				if err := openFile(file); err != nil {
					printError(cmd.ErrOrStderr(), fmt.Errorf("the plots were not opened: %w", err))
				}
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				return encoder.Encode(found)
			}
			found.WriteTable(cmd.OutOrStdout())
			fmt.Fprintln(cmd.OutOrStdout(), "Plots:", plain.Line(file))
			return nil
		},
	}
	cmd.Flags().StringVar(&file, "out", "uiproof-trend.html", "write the plots to `FILE`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the figures as JSON in place of the table")
	cmd.Flags().BoolVar(&open, "open", false, "open the plots in your browser")
	return cmd
}
