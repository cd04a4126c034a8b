package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// recordDir returns the folder in which a generator's pages are to be recorded, or "". Several live
// generators get a sub-folder each.
func recordDir(options Options, s *source, chosen choice) (string, error) {
	if options.Record == "" {
		return "", nil
	}
	live := slices.DeleteFunc(slices.Clone(chosen.generators), func(name string) bool { return findSource(options, name).kind != fromGenerator })
	if len(live) == 0 {
		return "", errors.New("Options.Record needs a live generator, and this one replays files")
	}
	dirOf := func(name string) string {
		if len(live) == 1 {
			return options.Record
		}
		return filepath.Join(options.Record, name)
	}
	if s.kind == fromLog {
		return "", nil
	}
	if s.kind == fromRecordings {
		if i := slices.IndexFunc(live, func(name string) bool { return samePlace(dirOf(name), s.recorded.dir) }); i >= 0 {
			return "", fmt.Errorf("it replays the folder that Options.Record would write; add Options.OnlyGenerators %s", live[i])
		}
		return "", nil
	}
	dir := dirOf(s.name)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return "", fmt.Errorf("Options.Record %s: it is a file, and recordings need a folder", dir)
	}
	check := fixtures.CheckRecordableOutputs
	if s.host.isHTML() {
		check = fixtures.CheckRecordable
	}
	for _, scenario := range chosen.scenarios {
		if err := check(os.DirFS(dir), scenario.ID); err != nil {
			return "", fmt.Errorf("Options.Record %s: %w", dir, err)
		}
	}
	return dir, nil
}

// samePlace reports whether two paths, which need not exist, name one folder.
func samePlace(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// record keeps a sample's page for replay, if that is asked for.
func (s *sample) record(page *generated) error {
	if s.source.recordDir == "" {
		return nil
	}
	recording := fixtures.Recording{HTML: page.Text, Cut: page.Cut, Prompt: s.scenario.Prompt, Data: s.scenario.Data}
	if !page.host.isHTML() {
		recording.Host, recording.Extension = page.host.name, page.host.Extension(page.Text)
	}
	if s.run.Generation != nil {
		recording.Model = s.run.Generation.Model
	}
	if s.asked.Chat != nil {
		return fixtures.RecordLater(s.source.recordDir, s.scenario.ID, s.run.Index, fixtures.LaterPage{Turn: s.asked.Turn, Attempt: s.asked.Attempt}, recording)
	}
	return fixtures.Record(s.source.recordDir, s.scenario.ID, s.run.Index, recording)
}

// setAsideOldRecordings keeps the pages that this run did not renew from being replayed as its own.
// Those of other shards stay. The error is a failure to write.
func setAsideOldRecordings(samples []*sample) error {
	for _, group := range bySeries(filter(samples, func(s *sample) bool { return s.source.recordDir != "" })) {
		missing, first, last := map[int]bool{}, group[0], group[0].planned()
		for _, s := range group {
			missing[s.run.Index], last = !s.arrived, max(last, s.run.Index)
		}
		moved, err := fixtures.SetAside(first.source.recordDir, first.scenario.ID, func(run int) bool {
			return run >= 1 && run <= last && !missing[run]
		})
		if err != nil {
			return fmt.Errorf("%w: %w", results.ErrWrite, err)
		}
		first.setAside = moved
	}
	return nil
}

// recordingNotes says where pages were recorded, and which runs have none.
func recordingNotes(samples []*sample) []string {
	var notes []string
	for _, group := range bySource(samples) {
		dir := group[0].source.recordDir
		if dir == "" {
			continue
		}
		missing := filter(group, func(s *sample) bool { return !s.arrived })
		note := fmt.Sprintf(`recorded %d of %s; replay them with kind = "replay" and dir = %q`,
			len(group)-len(missing), words.Count(len(group), "page"), filepath.ToSlash(dir))
		if len(missing) > 0 {
			note += ". Not recorded: " + listRuns(missing)
		}
		old := 0
		for _, series := range group[0].source.series {
			old += series.setAside
		}
		if old > 0 {
			note += fmt.Sprintf(". Moved %s to its folder _earlier", words.Count(old, "old page"))
		}
		notes = append(notes, note)
	}
	return notes
}
