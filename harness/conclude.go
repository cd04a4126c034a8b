package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/internal/records/causes"
	"github.com/uiproof/uiproof/internal/records/further"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// baselineCopy is where a result keeps the baseline that it was compared with, so that it can be
// merged or gated again on a machine that does not have the file. No scenario's id starts with "_".
const baselineCopy = "evidence/_baseline.json"

// gating is what a record is decided with, beside its policy.
type gating struct {
	// baseline is nil if there is none, and baselineFile is where the user had it.
	baseline     *baseline.Baseline
	baselineFile string
	// picturesDir is where the baseline's pictures would be, unless it is a saved result's own copy.
	picturesDir string
	scope       scope
	// merging is set if the record is made of shards.
	merging bool
	// pairwise is the judge that compares generators, and nil if none does. It spends from budget.
	pairwise *scenarios.Judge
	budget   *llm.Budget
	// preferences are answers that the judge gave earlier.
	preferences []results.Preference
}

// apply takes on the baseline and the pairwise judge that the options name. An error is the user's to fix.
func (g *gating) apply(options Options, generators int) error {
	config := options.Config
	if config != nil {
		g.budget = llm.NewBudget(config.Budget)
	}
	if options.Pairwise {
		switch {
		case config == nil || config.Judge == nil:
			return errors.New("Options.Pairwise needs a config with a [judge] table")
		case generators < 2:
			return errors.New("Options.Pairwise needs two or more generators")
		case g.scope.Shard != nil:
			return errors.New(`a shard has only some of the pages; give Options.Pairwise to "uiproof merge"`)
		}
		g.pairwise = config.Judge
	}
	if options.NoBaseline && options.Baseline != "" {
		return errors.New("give Options.Baseline or Options.NoBaseline, not both")
	}
	g.baselineFile = options.baselineFile()
	if g.baselineFile == "" {
		return nil
	}
	var err error
	g.picturesDir = baseline.PicturesDir(g.baselineFile)
	g.baseline, err = baseline.Load(g.baselineFile)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf(`baseline %w; to make it, run with Options.NoBaseline, and save that result as %s with "uiproof baseline save"`, err, g.baselineFile)
	} else if err != nil {
		return fmt.Errorf("baseline %w", err)
	}
	return nil
}

// conclude compares a record with its baseline, decides it, sums it up and writes it with its views.
func (g gating) conclude(ctx context.Context, record *results.Record, folder results.Folder) (*Result, error) {
	g.scope.set(record)
	if record.Shard != nil {
		record.Scenarios = slices.DeleteFunc(record.Scenarios, func(s results.Scenario) bool { return len(s.Runs) == 0 })
	}
	if g.merging {
		if dropped := further.Trim(record, g.baseline); dropped > 0 {
			record.Notes = append(record.Notes, fmt.Sprintf("%s from the shards did not count, since the merged result was clear without them", words.Count(dropped, "further run")))
		}
	}
	record.Notes = append(slices.DeleteFunc(record.Notes, func(note string) bool { return strings.HasPrefix(note, furtherNote) }), furtherNotes(record)...)
	if g.baseline != nil {
		if err := folder.WriteFile(baselineCopy, g.baseline.Encode()); err != nil {
			return nil, err
		}
		record.Baseline = g.baseline.Compare(record)
		record.Baseline.File, record.Baseline.Copy = g.baselineFile, baselineCopy
		if err := g.keepOldPictures(record, folder); err != nil {
			return nil, err
		}
	}
	gates.Decide(record)
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		if scenario.Route == "" {
			markRepeats(scenario.Runs)
		}
		scenario.Aggregates = aggregate.Scenario(scenario.Runs)
	}
	record.Slices, record.Repairs = aggregate.Slices(record), aggregate.Repairs(record)
	record.Causes, record.MoreCauses = causes.Rank(record)
	if record.Shard == nil {
		generated := *record
		generated.Scenarios = slices.DeleteFunc(slices.Clone(record.Scenarios), func(s results.Scenario) bool { return s.Route != "" })
		record.Leaderboard = aggregate.Leaderboard(&generated)
	}
	if board := record.Leaderboard; board != nil {
		board.Preferences = g.preferences
		if g.pairwise != nil {
			board.Preferences = askPairwise(ctx, g.pairwise, g.budget, record, folder)
		}
		board.Opinions = aggregate.Opinions(board.Preferences)
	}
	return publish(record, folder)
}

// publish writes a decided record with its views.
func publish(record *results.Record, folder results.Folder) (*Result, error) {
	if err := folder.Save(record); err != nil {
		return nil, err
	}
	if err := report.Write(folder, record); err != nil {
		return nil, err
	}
	return &Result{Record: record, Folder: folder}, nil
}

// markRepeats points out samples that repeat an earlier one, which can mean a cache in the generator.
func markRepeats(runs []results.Run) {
	first := map[string]int{}
	for i, run := range runs {
		runs[i].SameAs = first[run.SourceHash]
		if runs[i].SameAs == 0 && run.SourceHash != "" {
			first[run.SourceHash] = run.Index
		}
	}
}
