package report

import (
	"slices"
	"sort"
	"strings"

	"github.com/maruel/natural"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
)

// maxMatches is the most lines on how values were matched that the terminal gets for one run.
const maxMatches = 200

// matches prints the notes that say how values were matched, which a run has only if they were asked for.
func (t terminal) matches(all []entry) {
	for _, scenario := range all {
		for _, run := range scenario.Runs {
			notes := slices.DeleteFunc(slices.Clone(run.Notes), func(note results.Note) bool { return !note.Explains })
			if len(notes) == 0 {
				continue
			}
			sort.SliceStable(notes, func(i, j int) bool { return natural.Less(notes[i].Path, notes[j].Path) })
			t.line("\n%s  %s, run %d", t.bold("How values were matched"), plain.Line(scenario.name), run.Index)
			shown, more := first(notes, maxMatches)
			for i, note := range shown {
				if i == 0 || shown[i-1].Path != note.Path {
					t.line("  %s", plain.Line(note.Path))
				}
				where := ""
				if len(note.Viewports) < len(run.Screenshots) {
					where = t.faint(" (" + plain.Line(strings.Join(note.Viewports, ", ")) + ")")
				}
				head, reasons, _ := strings.Cut(note.Message, "\n")
				t.line("    %s%s", plain.Line(head), where)
				for reason := range strings.Lines(reasons) {
					t.line("      %s", plain.Line(strings.TrimSpace(reason)))
				}
			}
			t.more(more, "  ")
		}
	}
}
