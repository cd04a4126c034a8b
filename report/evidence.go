package report

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// How many bytes of texts the page carries within it. The rest it links to.
const (
	textRoom = 4 << 20
	maxText  = 512 << 10
)

// texts lists the endings of files that a browser shows as text and never runs, and onlyLinked those of other
// harmless files, which the page cannot carry.
var texts, onlyLinked = []string{".txt", ".json", ".jsonl", ".log"}, []string{".jpg", ".webm", ".zip"}

// evidence says where the page finds the files that the record names.
type evidence struct {
	Pictures map[string]*picture `json:"pictures"`
	// Texts holds the content of sources and logs.
	Texts map[string]string `json:"texts"`
	// Links holds a relative URL for each file that is not whole within the page.
	Links map[string]string `json:"links"`
}

// gatherEvidence gives the room to the runs that need attention first. A record can come from
// anywhere, so no name in it reaches a file outside its folder.
func gatherEvidence(folder results.Folder, record *results.Record) evidence {
	found := evidence{map[string]*picture{}, map[string]string{}, map[string]string{}}
	root, err := os.OpenRoot(string(folder))
	if err != nil {
		return found
	}
	defer root.Close()
	runs, urgent := byUrgency(record)
	found.addTexts(root.FS(), runs)
	album := album{evidence: found, files: root.FS()}
	album.fill(runs[:urgent], runs[urgent:], record.Baseline)
	return found
}

// byUrgency returns a record's runs, and the number of the first, which failed, are blocked or got worse.
func byUrgency(record *results.Record) (runs []*results.Run, urgent int) {
	worse := map[results.RunRef]bool{}
	if record.Baseline != nil {
		for _, change := range record.Baseline.Changes {
			for _, run := range change.Affected {
				worse[run] = worse[run] || change.Kind == results.Regression
			}
		}
	}
	var others []*results.Run
	for _, scenario := range record.Scenarios {
		for i := range scenario.Runs {
			if run := &scenario.Runs[i]; run.Verdict != results.Passed || worse[results.RunRef{Scenario: scenario.ID, Generator: scenario.Generator, Run: run.Index}] {
				runs = append(runs, run)
			} else {
				others = append(others, run)
			}
		}
	}
	return append(runs, others...), len(runs)
}

func (e evidence) addTexts(files fs.FS, runs []*results.Run) {
	room, seen := int64(textRoom), map[string]bool{}
	for _, run := range runs {
		for _, name := range run.Evidence() {
			isText := slices.Contains(texts, path.Ext(*name))
			if seen[*name] || !isText && !slices.Contains(onlyLinked, path.Ext(*name)) {
				continue
			}
			seen[*name] = true
			info, err := fs.Stat(files, *name)
			if err != nil || !info.Mode().IsRegular() {
				continue
			}
			if e.link(*name); !isText || info.Size() > min(room, maxText) {
				continue
			}
			if content, err := fs.ReadFile(files, *name); err == nil {
				room, e.Texts[*name] = room-info.Size(), strings.ToValidUTF8(string(content), "\uFFFD")
				delete(e.Links, *name)
			}
		}
	}
}

func (e evidence) link(name string) { e.Links[name] = "./" + (&url.URL{Path: name}).EscapedPath() }

// leftOut counts the pictures that the page does not hold whole.
func (e evidence) leftOut() (n int) {
	for _, p := range e.Pictures {
		if p.Whole == "" {
			n++
		}
	}
	return n
}
