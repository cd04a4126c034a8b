package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// Merge joins all the shards of a run, in any order, and gates the whole as one run would have. It
// refuses shards of different runs, and missing or repeated ones. The options are as for [Report].
func Merge(ctx context.Context, dirs []string, options Options) (*Result, error) {
	shards, err := loadShards(dirs, options.Config != nil)
	if err != nil {
		return nil, usage(err)
	}
	record, err := join(shards)
	if err != nil {
		return nil, usage(err)
	}
	return regate(ctx, record, options, shards...)
}

// loadShards returns the shards of one run in their order.
func loadShards(dirs []string, newPolicy bool) ([]*saved, error) {
	if len(dirs) == 0 {
		return nil, errors.New("name the folder of each shard")
	}
	var shards []*saved
	byIndex := map[int]*saved{}
	for _, dir := range dirs {
		shard, err := loadSaved(dir, "")
		if err != nil {
			return nil, err
		}
		own := shard.record.Shard
		if own == nil {
			return nil, fmt.Errorf(`%s is not a shard; merge joins the results of runs with Options.Shard`, dir)
		}
		if own.Index < 1 || own.Index > own.Count || own.Count > maxShards {
			return nil, fmt.Errorf("%s is damaged: it says that it is shard %d of %d", dir, own.Index, own.Count)
		}
		shards = append(shards, shard)
		if why := shardMismatch(shards[0].record, shard.record, newPolicy); why != "" {
			return nil, fmt.Errorf("%s and %s are not shards of one run: %s", dirs[0], dir, why)
		}
		if other := byIndex[own.Index]; other != nil {
			return nil, fmt.Errorf("shard %d of %d is repeated, in %s and in %s", own.Index, own.Count, other.dir, dir)
		}
		byIndex[own.Index] = shard
	}
	var missing []int
	count := shards[0].record.Shard.Count
	for index := 1; index <= count; index++ {
		if byIndex[index] == nil {
			missing = append(missing, index)
		}
	}
	if len(missing) == 1 {
		return nil, fmt.Errorf("shard %d of %d is missing", missing[0], count)
	} else if len(missing) > 1 {
		return nil, fmt.Errorf("shards %s of %d are missing", words.List(missing), count)
	}
	slices.SortFunc(shards, func(a, b *saved) int { return a.record.Shard.Index - b.record.Shard.Index })
	return shards, nil
}

func shardMismatch(a, b *results.Record, newPolicy bool) string {
	switch {
	case a.Shard.Count != b.Shard.Count:
		return fmt.Sprintf("one is of %d shards and the other of %d", a.Shard.Count, b.Shard.Count)
	case a.Versions.Uiproof != b.Versions.Uiproof:
		return fmt.Sprintf("one is from uiproof %s and the other from %s", a.Versions.Uiproof, b.Versions.Uiproof)
	case a.Shard.ConfigHash != b.Shard.ConfigHash:
		return "they were run with different configs, data or flags"
	case !newPolicy && !reflect.DeepEqual(a.Policy, b.Policy):
		return "they were gated by different policies; choose one by giving a config"
	}
	return scoringMismatch(a, b)
}

// scoringMismatch says why the same page could have had other findings in one record than in another.
func scoringMismatch(a, b *results.Record) string {
	switch {
	case a.Versions.Axe != b.Versions.Axe:
		return fmt.Sprintf("one was checked by axe %s and the other by axe %s", a.Versions.Axe, b.Versions.Axe)
	case a.RulesHash != b.RulesHash:
		return "they were scored by different rules: the [browser] or [axe] settings differ"
	case len(changedChecks(a, b)) > 0:
		return "they were scored by different rules: only one has, in that revision, " + words.List(changedChecks(a, b))
	case !slices.Equal(a.Viewports, b.Viewports):
		return "they have different viewports"
	}
	return ""
}

// changedChecks returns the checks that two records do not both have with the same revision and rules.
func changedChecks(a, b *results.Record) (changed []string) {
	ours, theirs := observed.Catalogue(a), observed.Catalogue(b)
	for _, check := range slices.Concat(ours, theirs) {
		x, _ := ours.Check(check.ID)
		y, _ := theirs.Check(check.ID)
		sameRules := slices.EqualFunc(x.Rules, y.Rules, func(p, q results.Rule) bool { return p.ID == q.ID })
		if (x.Revision != y.Revision || !sameRules) && !slices.Contains(changed, check.ID) {
			changed = append(changed, check.ID)
		}
	}
	return changed
}

// combine returns a record with no scenarios that stands for several which were scored alike. It
// has the policy and the scope of the first.
func combine(sources []*saved) *results.Record {
	record := *sources[0].record
	record.Scenarios, record.Notes = nil, nil
	scope{LeftOut: record.LeftOut, Reference: record.Reference}.set(&record)
	var browsers []string
	for _, source := range sources {
		part := source.record
		if part.Started.Before(record.Started) {
			record.Started = part.Started
		}
		record.DurationMS, record.Interrupted = max(record.DurationMS, part.DurationMS), record.Interrupted || part.Interrupted
		// What keeps any part from being a pass holds for the whole.
		if part.App != nil && (record.App == nil || len(part.App.Blockers) > len(record.App.Blockers)) {
			record.App = part.App
		}
		for _, note := range part.Notes {
			if !slices.Contains(record.Notes, note) {
				record.Notes = append(record.Notes, note)
			}
		}
		if browser := part.Versions.Browser; browser != "" && !slices.Contains(browsers, browser) {
			browsers = append(browsers, browser)
		}
	}
	record.Versions.Browser = cmp.Or(browsers...)
	if len(browsers) > 1 {
		record.Notes = append(record.Notes, "the pages were rendered by different browsers, which can move a layout: "+words.List(browsers))
	}
	return &record
}

// join puts the runs of all shards in the order of their plan, and makes sure that each is there once.
func join(shards []*saved) (*results.Record, error) {
	record := combine(shards)
	parts := map[[2]string][]results.Scenario{}
	for _, shard := range shards {
		for _, scenario := range shard.record.Scenarios {
			key := [2]string{scenario.ID, scenario.Generator}
			parts[key] = append(parts[key], scenario)
		}
	}
	for _, planned := range shards[0].record.Shard.Plan {
		key := [2]string{planned.Scenario, planned.Generator}
		var whole results.Scenario
		for _, part := range parts[key] {
			part.Runs = append(whole.Runs, part.Runs...)
			whole = part
		}
		delete(parts, key)
		slices.SortFunc(whole.Runs, func(a, b results.Run) int { return a.Index - b.Index })
		first := observed.FirstRuns(&whole)
		complete := len(first) == planned.Runs
		for i, run := range first {
			complete = complete && run.Index == i+1
		}
		if !complete {
			return nil, fmt.Errorf("the shards are damaged: they do not hold each of the %d runs of %s (%s) once", planned.Runs, planned.Scenario, planned.Generator)
		}
		record.Scenarios = append(record.Scenarios, whole)
	}
	if len(parts) > 0 {
		return nil, errors.New("the shards are damaged: they hold a scenario that is not in their plan")
	}
	return record, nil
}
