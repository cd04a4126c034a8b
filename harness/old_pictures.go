package harness

import (
	"fmt"
	"os"
	"path"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/results"
)

// keepOldPictures names the baseline's pictures of the scenarios that got worse, and copies them into the
// evidence. A result that is gated again has only those that were copied before.
func (g gating) keepOldPictures(record *results.Record, folder results.Folder) error {
	var source *os.Root
	if g.picturesDir != "" {
		source, _ = os.OpenRoot(g.picturesDir) // a baseline needs none
	}
	if source != nil {
		defer source.Close()
	}
	dir, worse := fmt.Sprintf("evidence/_baseline/%.12s", digest(g.baseline.Encode())), map[[2]string]bool{}
	for _, change := range record.Baseline.Changes {
		for _, run := range change.Affected {
			worse[[2]string{run.Scenario, run.Generator}] = true
		}
	}
	for _, scenario := range record.Scenarios {
		if record.Shard == nil && !worse[[2]string{scenario.ID, scenario.Generator}] { // a shard cannot know which
			continue
		}
		for _, viewport := range record.Viewports {
			name := baseline.PictureName(scenario.ID, scenario.Generator, viewport.ID)
			kept := path.Join(dir, name)
			if content := readWithin(source, name); content != nil {
				if err := folder.WriteFile(kept, content); err != nil {
					return err
				}
			}
			if _, err := os.Stat(folder.Path(kept)); err == nil && path.Dir(path.Dir(path.Dir(kept))) == dir {
				record.Baseline.Pictures = append(record.Baseline.Pictures, results.OldPicture{Scenario: scenario.ID, Generator: scenario.Generator, Viewport: viewport.ID, File: kept})
			}
		}
	}
	return nil
}

// readWithin returns a plain file of a folder, which may be nil, or else nil.
func readWithin(root *os.Root, name string) []byte {
	if root == nil || checkFile(root, name) != nil {
		return nil
	}
	file, err := root.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := datafile.ReadFrom(name, file)
	return content
}
