package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
)

// maxAnnotations is the number of errors that GitHub shows for one step.
const maxAnnotations = 10

var (
	escapeData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHubActions prints a record's annotations to the log, and adds its summary to the step's.
// Outside GitHub Actions it does nothing.
func GitHubActions(log io.Writer, record *results.Record) error {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	annotate(log, record)
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return cmp.Or(writeMarkdown(file, record), file.Close())
}

// annotate gives errors only for what keeps the record from passing, and one warning for the rest.
func annotate(log io.Writer, record *results.Record) {
	command := func(kind, title, place string, lines ...string) {
		shown, _ := first(lines, maxRows)
		fmt.Fprintf(log, "::%s %stitle=%s::%s\n", kind, place, escapeProperty.Replace(plain.Clip(title, 200)), escapeData.Replace(joinLines(shown)))
	}
	if record.Verdict != results.Passed {
		head, rest := explanation(record)
		command("error", "uiproof "+spoken(record.Verdict), "", append([]string{head}, rest...)...)
	}
	room := maxAnnotations - 1
	for _, scenario := range entries(record) {
		if scenario.reference || scenario.Tolerated || scenario.Verdict == results.Passed {
			continue
		}
		shown, _ := first(problems(scenario.Scenario, results.Error), room)
		room -= len(shown)
		for _, p := range shown {
			lines := []string{plain.Clip(strings.TrimPrefix(place(p.Finding)+": ", ": ")+what(p.Finding), maxMessage)}
			if p.Fix != "" {
				lines = append(lines, plain.Clip(p.Fix, maxMessage))
			}
			command("error", fmt.Sprintf("%s, %s: %s", scenario.name, p.who(), p.Rule), inWorkspace(p.file, p.Line), lines...)
		}
	}
	if notes := slices.Concat(notCompared(record), caveats(record)); len(notes) > 0 {
		command("warning", "uiproof: "+strings.ToLower(caveatsTitle(record)), "", notes...)
	}
}

// inWorkspace returns the properties that pin an annotation to a file of the repository, if it is one.
func inWorkspace(file string, line int) string {
	absolute, err := filepath.Abs(filepath.FromSlash(file))
	if err != nil || file == "" {
		return ""
	}
	relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return fmt.Sprintf("file=%s,line=%d,", escapeProperty.Replace(plain.Line(filepath.ToSlash(relative))), max(line, 1))
}
