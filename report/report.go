// Package report shows a record: on a terminal, as a page, as Markdown, as JUnit XML and to GitHub
// Actions.
//
// It recomputes nothing: every verdict comes from the record. Text from a page, its data or a model
// stays text in every view.
package report

import (
	"io"

	"github.com/uiproof/uiproof/results"
)

// HTMLFile is the name of the page that [Write] adds to a folder.
const HTMLFile = "report.html"

// Write adds report.html, summary.md and junit.xml to a record's folder, and then the manifest of
// all that the folder holds.
func Write(folder results.Folder, record *results.Record) error {
	for name, fill := range map[string]func(io.Writer) error{
		HTMLFile:     func(w io.Writer) error { return writeHTML(w, folder, record) },
		"summary.md": func(w io.Writer) error { return writeMarkdown(w, record) },
		"junit.xml":  func(w io.Writer) error { return writeJUnit(w, record) },
	} {
		if err := folder.Write(name, fill); err != nil {
			return err
		}
	}
	return folder.WriteManifest()
}
