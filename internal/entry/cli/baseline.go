package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/intact"
	"github.com/uiproof/uiproof/results"
)

func baselineCommand() *cobra.Command {
	var to string
	var pictures bool
	save := &cobra.Command{
		Use:     "save RESULTS_DIR --to FILE",
		Short:   "Accept a result as the point that later runs are compared with",
		Example: "  uiproof baseline save results --to baseline.json",
		Args:    folders(1, 1, "one folder of results"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if to == "" {
				return errors.New("name the baseline's file with --to")
			}
			return saveBaseline(cmd.OutOrStdout(), results.Folder(args[0]), to, pictures)
		},
	}
	save.Flags().StringVar(&to, "to", "", "write the baseline to `FILE`, in place of any baseline there")
	save.Flags().BoolVar(&pictures, "pictures", false, "keep a small picture of each scenario beside the file, so that a report can show before and after")
	cmd := &cobra.Command{
		Use:   "baseline",
		Short: "Accept a result as the point that later runs are compared with",
		// Without this, a mistyped subcommand would print the help and exit 0.
		RunE: func(*cobra.Command, []string) error {
			return fmt.Errorf(`the command is "uiproof baseline %s"`, save.Use)
		},
	}
	cmd.AddCommand(save)
	return cmd
}

func saveBaseline(out io.Writer, folder results.Folder, path string, pictures bool) error {
	record, err := folder.Load()
	if err != nil {
		return err
	}
	if err := intact.Check(folder); err != nil {
		return err
	}
	accepted, err := baseline.Accept(record)
	if err != nil {
		return fmt.Errorf("%s cannot be a baseline: %w", folder, err)
	}
	replaced, err := replaceable(path, record)
	if err != nil {
		return err
	}
	if err := results.Folder(filepath.Dir(path)).WriteFile(filepath.Base(path), accepted.Encode()); err != nil {
		return err
	}
	w := new(strings.Builder)
	fmt.Fprintf(w, "Accepting %s, which %s:\n\n%s\n", folder, outcomeOf(record), accepted)
	if replaced != nil {
		// The gate may be off, but a person who replaces a baseline wants to see what changes.
		delete(record.Policy.Levels, "regression")
		difference := replaced.Compare(record)
		fmt.Fprintf(w, "It replaces an earlier baseline. %s\n", difference.Sentence)
		for _, change := range difference.Changes {
			if change.Kind != results.Unsettled {
				fmt.Fprintf(w, "  %s: %s\n", change.Kind, change.Sentence)
			}
		}
		for _, gap := range difference.NotComparable {
			fmt.Fprintf(w, "  not comparable: %s\n", gap.Sentence)
		}
		fmt.Fprintln(w)
	}
	// Pictures that are there already would show another result than the file counts.
	if info, err := os.Stat(baseline.PicturesDir(path)); pictures || err == nil && info.IsDir() {
		saved, err := baseline.SavePictures(path, folder, record)
		if err != nil {
			return fmt.Errorf("%s was saved, but not its pictures: %w", path, err)
		}
		fmt.Fprintf(w, "Kept %s in %s. Commit that folder too.\n", words.Count(saved, "picture"), baseline.PicturesDir(path))
	}
	fmt.Fprintf(w, "Saved %s. Commit it, and name it with --baseline or as baseline = \"…\" at the top of the config.", path)
	fmt.Fprintln(out, plain.Lines(w.String()))
	return nil
}

func outcomeOf(record *results.Record) string {
	if record.Verdict == results.Failed {
		return "failed (a baseline does not lift the other gates)"
	}
	if record.Verdict == results.Blocked {
		return "was blocked by its own baseline"
	}
	return string(record.Verdict)
}

// replaceable returns the baseline at a path, if there is one. It refuses to lose any other file,
// or the counts of a generator that the record left out.
func replaceable(path string, record *results.Record) (*baseline.Baseline, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; --to names the baseline's file", path)
	} else if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil, nil
	}
	replaced, err := baseline.Load(path)
	if err != nil {
		return nil, fmt.Errorf("%w\nnothing was written; delete the file if it is to be replaced", err)
	}
	for _, name := range replaced.Generators() {
		if slices.Contains(record.LeftOut.Generators, name) {
			return nil, fmt.Errorf("%s has counts for the generator %s, which --generator left out of this result; run all generators, or save to another file", path, name)
		}
	}
	return replaced, nil
}
