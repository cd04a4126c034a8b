package harness

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/judging/agent"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// series is the samples of one scenario from one source.
type series struct {
	scenario scenarios.Scenario
	source   *source
	checker  *checks.Checker
	// result describes the series, and has no runs. samples has those that fall to this shard.
	result  results.Scenario
	samples []*sample
	// setAside counts the old recordings that were not renewed.
	setAside int
}

// planned is the number of its first runs, over all shards.
func (s *series) planned() int {
	if s.source.kind == fromLog {
		return 1
	}
	return s.scenario.RunCount()
}

func (s *series) summary() results.Scenario {
	result := s.result
	for _, sample := range s.samples {
		run := sample.run
		if sample.unaffordable && run.Further {
			continue
		}
		// The first data that came with an output is the scenario's, and only other data stays with its run.
		if result.Data == nil && run.Data != nil {
			result.Data, result.CheckIDs = run.Data, append(slices.Clip(result.CheckIDs), "claims")
		}
		if bytes.Equal(run.Data, result.Data) {
			run.Data = nil
		}
		result.Runs = append(result.Runs, run)
	}
	return result
}

// sample is one run on its way from its request to its findings. One goroutine has it at a time.
type sample struct {
	*series
	run results.Run
	// file is where its page was read from, if anywhere.
	file string
	// taken is set once it has begun, called if a generator was asked, and arrived if it has a page.
	taken, called, arrived bool
	// unaffordable is set if the budget was spent before its turn.
	unaffordable bool
	// These are set for what the run that is resumed had made already.
	keptPage, keptFindings, keptJudgement bool
	// remarks are for the record's notes, where the runs that share one are listed together.
	remarks []string
}

// newRun returns a run as it stands until it has been checked.
func newRun(index int, scenario scenarios.Scenario, config *scenarios.Config) results.Run {
	run := results.Run{Index: index, Skipped: "the run was interrupted", Checked: []string{}, Findings: []results.Finding{}, Notes: []results.Note{}}
	for _, viewport := range config.AllViewports() {
		if len(scenario.Steps) > 0 && !viewport.LayoutOnly {
			run.Flows = append(run.Flows, flow.Untested(scenario, viewport))
		}
	}
	for _, check := range scenario.Checks {
		run.Checks = append(run.Checks, agent.Untried(check))
	}
	return run
}

// adopt fills in a run with what was found on its page, which other runs may share.
func adopt(run *results.Run, found results.Run) {
	found.Index, found.Further, found.Generation, found.File = run.Index, run.Further, run.Generation, run.File
	found.Findings, found.Notes, found.Logs = append(run.Findings, found.Findings...), append(run.Notes, found.Notes...), append(run.Logs, found.Logs...)
	if found.Flows == nil {
		found.Flows = run.Flows
	}
	if found.Checks == nil {
		found.Checks = run.Checks
	}
	*run = found
	noteChecked(run)
}

// noteChecked completes the list of the checks that answered on a run, once its steps are over too.
func noteChecked(run *results.Run) {
	checked := append([]string{}, run.Checked...)
	if observed.FlowAnswered(run) && !slices.Contains(checked, "flow") {
		checked = append(checked, "flow")
	}
	run.Checked = slices.DeleteFunc(checked, func(check string) bool {
		_, blocked := observed.Blocker(run, check)
		return blocked || run.Skipped != ""
	})
}

func (s *sample) request() generate.Request {
	return generate.Request{ID: s.scenario.ID, Prompt: s.scenario.Prompt, Data: s.scenario.Data, Run: s.run.Index, Messages: s.scenario.Messages,
		Arguments: s.scenario.Arguments, Answers: s.scenario.Answers, Instructions: s.source.instructions(s.scenario)}
}

// ownRequest is what a Go generator is asked.
func (s *sample) ownRequest() Request {
	return Request{ID: s.scenario.ID, Prompt: s.scenario.Prompt, Data: s.scenario.Data, Run: s.run.Index, Messages: s.scenario.Messages}
}

func (s *sample) block(cause error) {
	s.run.Skipped, s.run.Blockers = "", []results.Blocker{{Cause: cause.Error()}}
}

func from(kind sourceKind) func(*sample) bool {
	return func(s *sample) bool { return s.source.kind == kind }
}

func filter(samples []*sample, keep func(*sample) bool) []*sample {
	return slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return !keep(s) })
}

// groupBy sorts samples into the groups that each names, in the order of first mention.
func groupBy[K comparable](samples []*sample, keysOf func(*sample) []K) (keys []K, groups [][]*sample) {
	places := map[K]int{}
	for _, s := range samples {
		for _, key := range keysOf(s) {
			if _, ok := places[key]; !ok {
				places[key], keys, groups = len(keys), append(keys, key), append(groups, nil)
			}
			groups[places[key]] = append(groups[places[key]], s)
		}
	}
	return keys, groups
}

func bySource(samples []*sample) [][]*sample {
	_, groups := groupBy(samples, func(s *sample) []string { return []string{s.source.name} })
	return groups
}

func bySeries(samples []*sample) [][]*sample {
	_, groups := groupBy(samples, func(s *sample) []*series { return []*series{s.series} })
	return groups
}

// remarkNotes gives each remark once, with the runs that it concerns.
func remarkNotes(samples []*sample) []string {
	remarks, groups := groupBy(samples, func(s *sample) []string { return s.remarks })
	for i := range remarks {
		remarks[i] += ": " + listRuns(groups[i])
	}
	return remarks
}

// listRuns names runs briefly, as in "flights (v2) runs 1–3, 7".
func listRuns(samples []*sample) string {
	const most = 10
	var parts []string
	groups := bySeries(samples)
	for _, group := range groups[:min(len(groups), most)] {
		parts = append(parts, fmt.Sprintf("%s (%s) %s", group[0].result.ID, group[0].source.name, listIndexes(group)))
	}
	if len(groups) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(groups)-most))
	}
	return strings.Join(parts, "; ")
}

func listIndexes(samples []*sample) string {
	var spans []string
	for start, i := 0, 1; i <= len(samples); i++ {
		if i < len(samples) && samples[i].run.Index == samples[i-1].run.Index+1 {
			continue
		}
		span := fmt.Sprint(samples[start].run.Index)
		if i-1 > start {
			span += fmt.Sprintf("–%d", samples[i-1].run.Index)
		}
		spans, start = append(spans, span), i
	}
	if len(samples) == 1 {
		return "run " + spans[0]
	}
	return "runs " + strings.Join(spans, ", ")
}
