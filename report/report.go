// Package report shows a record. It recomputes nothing: every verdict comes from the record.
package report

import (
	"fmt"
	"html/template"
	"io"

	"github.com/uiproof/uiproof/results"
)

var page = template.Must(template.New("").Parse(`<!doctype html><html lang="en"><meta charset="utf-8"><title>uiproof: {{.Verdict}}</title>
<main><h1>{{.Verdict}}</h1>{{range .Scenarios}}<h2>{{.ID}}</h2>{{range .Runs}}<h3>Run {{.Index}}: {{.Verdict}}</h3>
<ul>{{range .Findings}}<li>{{.Rule}} {{.Path}} {{.Message}}{{end}}</ul>
{{range .Screenshots}}<img src="{{.File}}" alt="{{.Viewport}}" height="300">{{end}}{{end}}{{end}}</main></html>`))

// Write adds the views of a record to its folder.
func Write(folder results.Folder, record *results.Record) error {
	if err := folder.Write("report.html", func(w io.Writer) error { return page.Execute(w, record) }); err != nil {
		return err
	}
	return folder.WriteManifest()
}

// Terminal prints a summary of the record in the given folder.
func Terminal(w io.Writer, folder results.Folder, record *results.Record) {
	for _, scenario := range record.Scenarios {
		fmt.Fprintf(w, "%s (%s): %s\n", scenario.ID, scenario.Generator, scenario.Verdict)
		for _, gate := range scenario.Gates {
			fmt.Fprintf(w, "  %-10s %-10s %s, limit %s\n", gate.Name, gate.Verdict, gate.Value, gate.Limit)
		}
		for _, run := range scenario.Runs {
			for _, finding := range run.Findings {
				fmt.Fprintf(w, "  run %d %s %s %s %s %v\n", run.Index, finding.Level, finding.Rule, finding.Path, finding.Message, finding.Viewports)
			}
			for _, blocker := range run.Blockers {
				fmt.Fprintf(w, "  run %d blocked: %s\n", run.Index, blocker.Cause)
			}
		}
	}
	fmt.Fprintf(w, "%s. Report: %s\n", record.Verdict, folder.Path("report.html"))
}
