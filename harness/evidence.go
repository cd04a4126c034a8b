package harness

import (
	"bytes"
	"encoding/json"
	"image/png"
	"io"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/results"
)

// saveEvidence writes the screenshots and the log of a page below dir, and names them in its run.
func saveEvidence(folder results.Folder, dir string, views []checks.View, run *results.Run) error {
	type log struct {
		Console  []capture.Message `json:"console,omitempty"`
		Requests []capture.Request `json:"requests,omitempty"`
	}
	logs := map[string]log{}
	for _, view := range views {
		id, shot := view.Viewport.ID, view.Capture
		if len(shot.Console)+len(shot.Requests) > 0 && !view.Viewport.LayoutOnly {
			logs[id] = log{shot.Console, shot.Requests}
		}
		size, err := png.DecodeConfig(bytes.NewReader(shot.Screenshot))
		cited := slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return slices.Contains(f.Viewports, id) })
		if err != nil || view.Viewport.LayoutOnly && !cited {
			continue
		}
		file := dir + "/" + id + ".png"
		if err := folder.WriteFile(file, shot.Screenshot); err != nil {
			return err
		}
		run.Screenshots = append(run.Screenshots, results.Screenshot{Viewport: id, File: file, Width: size.Width, Height: size.Height})
	}
	if len(logs) == 0 {
		return nil
	}
	run.Logs = append(run.Logs, dir+"/log.json")
	return writeJSON(folder, dir+"/log.json", logs)
}

// saveSource writes a page's HTML below dir. As .txt, a click on the file shows it and cannot run it.
func saveSource(folder results.Folder, dir, markup string, run *results.Run) error {
	run.Source, run.SourceHash = dir+"/source.html.txt", digest(markup)
	return folder.WriteFile(run.Source, []byte(markup))
}

func writeJSON(folder results.Folder, name string, value any) error {
	return folder.Write(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}
