package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	// optionsFile is written before any work, so that even a killed run is resumed as it was started.
	optionsFile   = "evidence/_options.json"
	optionsSchema = 1
)

// keptOptions are the options that say what a run covers and how it is decided.
type keptOptions struct {
	Schema     int            `json:"schema"`
	Scenarios  []string       `json:"scenarios,omitempty"`
	Generators []string       `json:"generators,omitempty"`
	Tags       []string       `json:"tags,omitempty"`
	Runs       int            `json:"runs,omitempty"`
	MaxRuns    int            `json:"max_runs,omitempty"`
	Label      string         `json:"label,omitempty"`
	Repair     *int           `json:"repair,omitempty"`
	ShardIndex int            `json:"shard_index,omitempty"`
	ShardCount int            `json:"shard_count,omitempty"`
	Baseline   string         `json:"baseline,omitempty"`
	NoBaseline bool           `json:"no_baseline,omitempty"`
	Reference  string         `json:"reference,omitempty"`
	Record     string         `json:"record,omitempty"`
	Pairwise   bool           `json:"pairwise,omitempty"`
	Sweep      bool           `json:"sweep,omitempty"`
	Explore    bool           `json:"explore,omitempty"`
	Show       scenarios.Show `json:"show,omitempty"`
}

// keep writes the options into a folder of results, unless all are at their defaults.
func (o Options) keep(folder results.Folder) error {
	kept := keptOptions{Scenarios: o.OnlyScenarios, Generators: o.OnlyGenerators, Tags: o.OnlyTags, Runs: o.Runs, MaxRuns: o.MaxRuns, Label: o.Label, Repair: o.Repair,
		ShardIndex: o.Shard.Index, ShardCount: o.Shard.Count,
		Baseline: o.Baseline, NoBaseline: o.NoBaseline, Reference: o.Reference, Record: o.Record, Pairwise: o.Pairwise, Sweep: o.Sweep, Explore: o.Explore, Show: o.Show}
	if _, err := os.Stat(folder.Path(optionsFile)); err != nil && reflect.ValueOf(kept).IsZero() {
		return nil
	}
	kept.Schema = optionsSchema
	content, _ := json.MarshalIndent(kept, "", "  ") // plain values cannot fail
	return folder.WriteFile(optionsFile, append(content, '\n'))
}

func loadKeptOptions(folder results.Folder) (kept keptOptions, err error) {
	path := folder.Path(optionsFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return kept, nil
	} else if err != nil {
		return kept, err
	}
	err = json.Unmarshal(content, &kept)
	if kept.Schema > optionsSchema {
		return kept, fmt.Errorf("%s has format %d, and this uiproof reads up to %d; upgrade uiproof", path, kept.Schema, optionsSchema)
	} else if err != nil || kept.Schema < 1 {
		return kept, fmt.Errorf("%s is damaged; delete it, and give the run's options again", path)
	}
	return kept, nil
}

// resumed fills in the options of the run that is being resumed, and notes which.
func (o Options) resumed() (Options, error) {
	if o.Resume == "" {
		return o, nil
	}
	kept, err := loadKeptOptions(results.Folder(o.Resume))
	if err != nil {
		return o, fmt.Errorf("Options.Resume: %w", err)
	}
	if o.Recheck != "" { // it writes no recording and buys no comparison unless it is asked to
		kept.Record, kept.Pairwise = "", false
	}
	if flags := kept.restore(&o); len(flags) > 0 {
		o.notes = append(slices.Clip(o.notes), "resumed with the earlier run's "+strings.Join(flags, " "))
	}
	return o, nil
}

// restore sets the options that are not given again, and returns them as flags.
func (k keptOptions) restore(o *Options) (flags []string) {
	restoreAll(&flags, &o.OnlyScenarios, k.Scenarios, "--scenario ")
	restoreAll(&flags, &o.OnlyGenerators, k.Generators, "--generator ")
	restoreAll(&flags, &o.OnlyTags, k.Tags, "--tag ")
	if k.Repair != nil {
		restoreOne(&flags, &o.Repair, k.Repair, fmt.Sprint("--repair ", *k.Repair))
	}
	restoreOne(&flags, &o.Label, k.Label, "--label "+k.Label)
	restoreOne(&flags, &o.MaxRuns, k.MaxRuns, fmt.Sprint("--max-runs ", k.MaxRuns))
	restoreOne(&flags, &o.Runs, k.Runs, fmt.Sprint("--runs ", k.Runs))
	restoreOne(&flags, &o.Shard, Shard{k.ShardIndex, k.ShardCount}, fmt.Sprintf("--shard %d/%d", k.ShardIndex, k.ShardCount))
	if o.Baseline == "" && !o.NoBaseline {
		restoreOne(&flags, &o.Baseline, k.Baseline, "--baseline "+k.Baseline)
		restoreOne(&flags, &o.NoBaseline, k.NoBaseline, "--no-baseline")
	}
	restoreOne(&flags, &o.Reference, k.Reference, "--reference "+k.Reference)
	restoreOne(&flags, &o.Record, k.Record, "--record "+k.Record)
	restoreOne(&flags, &o.Pairwise, k.Pairwise, "--pairwise")
	restoreOne(&flags, &o.Sweep, k.Sweep, "--sweep")
	restoreOne(&flags, &o.Explore, k.Explore, "--explore")
	restoreOne(&flags, &o.Show, k.Show, "--show "+string(k.Show))
	return flags
}

func restoreAll(flags, given *[]string, kept []string, flag string) {
	if len(*given) > 0 {
		return
	}
	*given = kept
	for _, value := range kept {
		*flags = append(*flags, flag+value)
	}
}

func restoreOne[T comparable](flags *[]string, given *T, kept T, flag string) {
	var zero T
	if *given == zero && kept != zero {
		*given, *flags = kept, append(*flags, flag)
	}
}

// keepRegated brings the options that came with saved evidence in line with the result made from it.
func keepRegated(folder results.Folder, given Options, whole bool) error {
	kept, err := loadKeptOptions(folder)
	if err != nil {
		return usage(err)
	}
	if whole {
		kept.ShardIndex, kept.ShardCount = 0, 0
	}
	kept.restore(&given)
	return given.keep(folder)
}
