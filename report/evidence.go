package report

import (
	"encoding/base64"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// How many bytes of evidence the page carries within it. The rest it links to.
const (
	imageRoom = 6 << 20
	textRoom  = 4 << 20
	maxText   = 512 << 10
)

// inert lists the endings of files that a browser shows and never runs.
var inert = []string{".png", ".txt", ".json", ".jsonl", ".log"}

// onlyLinked lists the endings of other such files, which the page cannot carry.
var onlyLinked = []string{".jpg", ".webm", ".zip"}

// evidence says where the page finds the files that the record names.
type evidence struct {
	// Images holds screenshots as data URLs.
	Images map[string]string `json:"images"`
	// Texts holds the content of sources and logs.
	Texts map[string]string `json:"texts"`
	// Links holds a relative URL for each file that is not within the page.
	Links map[string]string `json:"links"`
}

// gatherEvidence gives the room to the runs that did not pass first. A record can come from
// anywhere, so no name in it reaches a file outside its folder.
func gatherEvidence(folder results.Folder, scenarios []results.Scenario) evidence {
	found := evidence{map[string]string{}, map[string]string{}, map[string]string{}}
	root, err := os.OpenRoot(string(folder))
	if err != nil {
		return found
	}
	defer root.Close()
	var runs []results.Run
	for _, scenario := range scenarios {
		runs = append(runs, scenario.Runs...)
	}
	slices.SortStableFunc(runs, func(a, b results.Run) int {
		return slices.Index(verdictOrder, a.Verdict) - slices.Index(verdictOrder, b.Verdict)
	})
	files, seen := root.FS(), map[string]bool{}
	images, texts := int64(imageRoom), int64(textRoom)
	// take returns a file's content if there is room for it, and else links to it.
	take := func(name string, room *int64, limit int64) ([]byte, bool) {
		carried := slices.Contains(inert, path.Ext(name))
		if seen[name] || !carried && !slices.Contains(onlyLinked, path.Ext(name)) {
			return nil, false
		}
		seen[name] = true
		info, err := fs.Stat(files, name)
		if err != nil || !info.Mode().IsRegular() {
			return nil, false
		}
		if carried && info.Size() <= min(*room, limit) {
			if content, err := fs.ReadFile(files, name); err == nil {
				*room -= info.Size()
				return content, true
			}
		}
		found.Links[name] = "./" + (&url.URL{Path: name}).EscapedPath()
		return nil, false
	}
	for _, run := range runs {
		for _, name := range run.Evidence() {
			if path.Ext(*name) != ".png" {
				if content, ok := take(*name, &texts, maxText); ok {
					found.Texts[*name] = strings.ToValidUTF8(string(content), "\uFFFD")
				}
			} else if content, ok := take(*name, &images, imageRoom); ok {
				found.Images[*name] = "data:image/png;base64," + base64.StdEncoding.EncodeToString(content)
			}
		}
	}
	return found
}
