package trend

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// table has a header, and a row for each generator of each result. It has no column that is empty throughout.
func (t *Trend) table() [][]string {
	rows := [][]string{{"Started (UTC)", "Result", "Verdict", "Generator", "Runs passed", "At first try", "Score", "Cost", "Latency", "First cause"}}
	text := func(figure *results.Figure) string { return cmp.Or(figure, &results.Figure{}).Text }
	for _, p := range t.Points {
		first := len(rows)
		for _, s := range p.Standings {
			rows = append(rows, []string{"", "", "", s.Generator, s.PassRate.Text, cmp.Or(s.FirstTry, &results.Rate{}).Text, text(s.Score), text(s.Cost), text(s.Latency), firstOf(p.causesOf[s.Generator])})
		}
		if len(p.Standings) == 0 {
			rows = append(rows, []string{"", "", "", "", "none checked", "", "", "", "", ""})
		}
		copy(rows[first], []string{p.Started.UTC().Format("2006-01-02 15:04"), p.name(), string(p.Verdict)})
	}
	for column := len(rows[0]) - 1; column >= 0; column-- {
		if slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			continue
		}
		for i := range rows {
			rows[i] = slices.Delete(rows[i], column, column+1)
		}
	}
	return rows
}

func firstOf(causes []Cause) string {
	if len(causes) == 0 {
		return ""
	}
	return fmt.Sprintf("%s (%s)", plain.Clip(causes[0].Name, 70), words.Count(causes[0].Runs, "run"))
}

// WriteTable prints the trend for a terminal.
func (t *Trend) WriteTable(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, cells := range t.table() {
		for i, cell := range cells {
			cells[i] = plain.Line(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	_ = table.Flush() // like every other line
	for _, note := range t.Notes {
		fmt.Fprintln(w, "-", plain.Line(note))
	}
}
