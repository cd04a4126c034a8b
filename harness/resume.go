package harness

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/internal/records/journal"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// resumedRun is the run that is being resumed. The zero value stands for none.
type resumedRun struct {
	journal.Journal
	keys []journal.Key
}

// holdResumed takes the folder of a run that is resumed in place, before its pages are counted.
func holdResumed(lock *results.Lock, options Options) error {
	if !inPlace(options.Resume, options.Out) {
		return nil
	}
	opened, _, err := journal.Open(options.Resume) // no lock is put in a folder that is not ours
	if err == nil {
		err = lock.Hold(opened.Folder)
	}
	if err != nil {
		return fmt.Errorf("Options.Resume: %w", err)
	}
	return nil
}

func inPlace(resumed, out string) bool {
	return resumed != "" && (out == "" || samePlace(out, resumed))
}

// openResumed reads what an earlier run paid for, and marks the samples whose pages it has.
func openResumed(dir string, samples []*sample) (r resumedRun, err error) {
	if dir == "" {
		return r, nil
	}
	if r.Journal, r.keys, err = journal.Open(dir); err != nil {
		return r, fmt.Errorf("Options.Resume: %w", err)
	}
	for _, s := range samples {
		s.keptPage = r.has(s)
	}
	return r, nil
}

// has reports whether a sample's page was paid for already.
func (r resumedRun) has(s *sample) bool {
	return r.Folder != "" && s.source.kind == fromGenerator && r.Load(s.pageKey(), new(generate.Output))
}

// folder returns where results go: the earlier run's own folder unless another is named, which then
// gets its paid work.
func (r resumedRun) folder(lock *results.Lock, out, id string) (results.Folder, error) {
	if inPlace(string(r.Folder), out) {
		return r.Folder, r.Tidy()
	}
	folder, err := lock.Create(outDir(out, id))
	if err != nil {
		return "", err
	}
	return folder, r.CopyTo(journal.Journal{Folder: folder}, r.keys)
}

// pageKey covers all that shapes a sample's page. The run's index is part of it, so that no sample can
// stand in for another.
func (s *sample) pageKey() journal.Key {
	config := s.source.config
	config.Service, config.Repair = shaping(config.Service), 0
	request := s.request()
	request.Feedback = "" // a repair is that of its previous output, however its faults are worded
	parts := []any{s.source.name, config, request}
	if request.Instructions != "" {
		parts = append(parts, request.Instructions)
	}
	return journal.NewKey(s.scenario.ID, s.run.Index, "page", parts...)
}

// shaping leaves out the settings that only pace, price or authorise calls.
func shaping(service scenarios.Service) scenarios.Service {
	service.Calls, service.Price, service.KeyEnv = scenarios.Calls{}, nil, ""
	return service
}

// notes say what was kept and what was done again.
func (r resumedRun) notes(samples []*sample, rechecked bool) []string {
	if r.Folder == "" {
		return nil
	}
	if rechecked {
		return []string{fmt.Sprintf("checked again from the states in %s, with no browser", r.Folder)}
	}
	live := filter(samples, from(fromGenerator))
	kept := filter(live, func(s *sample) bool { return s.keptPage })
	note := fmt.Sprintf("resumed %s: kept %d of %s", r.Folder, len(kept), words.Count(len(live), "generated page"))
	if judged := filter(samples, func(s *sample) bool { return s.keptJudgement }); len(judged) > 0 {
		note += " and " + words.Count(len(judged), "judgement")
	}
	if checked := filter(samples, func(s *sample) bool { return s.keptFindings }); len(checked) > 0 {
		note += ", and kept the findings of " + words.Count(len(checked), "run")
	} else if len(kept) > 0 {
		note += ", and checked the pages again"
	}
	notes := []string{note}
	if redone := filter(live, func(s *sample) bool { return s.called }); len(redone) > 0 {
		notes = append(notes, "generated anew, as missing or blocked before: "+listRuns(redone))
	}
	pages := slices.DeleteFunc(slices.Clone(r.keys), func(key journal.Key) bool { return key.Kind() != "page" })
	if unused := len(pages) - len(kept); unused > 0 {
		notes = append(notes, fmt.Sprintf("left unused: %s made for another prompt, other data, other generator settings or runs not asked for now",
			words.Count(unused, "earlier page")))
	}
	return notes
}
