package harness

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/results"
)

// Report writes the saved result in dir to a new folder, with fresh views and no browser.
//
// Of the options it reads Out, Config (its gates, baseline and judge), Baseline, NoBaseline and
// Pairwise. With any but Out, the result is gated again, and keeps its own policy and baseline
// unless they are replaced. An error wraps [ErrUsage] or [results.ErrWrite].
func Report(ctx context.Context, dir string, options Options) (*Result, error) {
	source, err := loadSaved(dir, "")
	if err != nil {
		return nil, usage(err)
	}
	record := source.record
	if options.Config != nil || options.Baseline != "" || options.NoBaseline || options.Pairwise {
		return regate(ctx, record, options, source)
	}
	if record.Baseline != nil {
		if _, err := source.ownBaseline(); err != nil {
			return nil, usage(err)
		}
		source.evidence[baselineCopy], record.Baseline.Copy = baselineCopy, baselineCopy
	}
	var lock results.Lock
	defer lock.Release()
	folder, err := gather(&lock, options.Out, newID(), source)
	if err != nil {
		return nil, err
	}
	return publish(record, folder)
}

// regate decides a record that is made of saved results, and writes it with their evidence.
func regate(ctx context.Context, record *results.Record, options Options, sources ...*saved) (*Result, error) {
	g := gating{scope: scope{record.Shard, record.LeftOut, record.Reference}, merging: record.Shard == nil && sources[0].record.Shard != nil}
	if err := g.apply(options, len(record.Generators())); err != nil {
		return nil, usage(err)
	}
	if g.baseline == nil && !options.NoBaseline {
		if err := g.keepBaseline(sources); err != nil {
			return nil, usage(err)
		}
	}
	if options.Config != nil {
		catalogue := slices.Concat(checks.Builtin().Catalogue(), record.Catalogue)
		for id, check := range options.Config.Checks {
			catalogue = append(catalogue, check.Listing(id))
		}
		record.Policy = gates.PolicyFor(catalogue, options.Config.Gates)
	}
	if record.Leaderboard != nil {
		g.preferences = record.Leaderboard.Preferences
	}
	record.ID, record.Label = newID(), cmp.Or(options.Label, record.Label)
	var lock results.Lock
	defer lock.Release()
	folder, err := gather(&lock, options.Out, record.ID, sources...)
	if err != nil {
		return nil, err
	}
	if err := keepRegated(folder, options, record.Shard == nil); err != nil {
		return nil, err
	}
	return g.conclude(ctx, record, folder)
}

// keepBaseline takes on the baseline that saved results were compared with. All must have the same.
func (g *gating) keepBaseline(sources []*saved) error {
	for i, source := range sources {
		own, err := source.ownBaseline()
		switch {
		case err != nil:
			return err
		case i == 0 && own != nil:
			g.baseline, g.baselineFile = own, source.record.Baseline.File
		case (own == nil) != (g.baseline == nil) || own != nil && !bytes.Equal(own.Encode(), g.baseline.Encode()):
			return fmt.Errorf("%s and %s were run with different baselines; choose one with Options.Baseline, or give Options.NoBaseline", sources[0].dir, source.dir)
		}
	}
	return nil
}
