package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const (
	// maxMarkdown is in bytes. GitHub takes a comment of up to 65,536 characters.
	maxMarkdown = 60_000
	maxRows     = 20
)

var (
	markup = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;")
	// GitHub makes mentions, links and emoji after it has read the escapes. A word joiner stops that.
	automatic = regexp.MustCompile(`(?i)[@#]\w|:[a-z/+]|www\.|\bgh-\d`)
	blockSign = regexp.MustCompile(`^(?:[-+=#]|\d+[.)](?: |$))`)
	backticks = regexp.MustCompile("`+")
)

// prose returns text as Markdown that shows it as it is.
func prose(text string) string {
	text = markup.Replace(strings.TrimSpace(plain.Clip(text, maxMessage)))
	text = automatic.ReplaceAllStringFunc(text, func(match string) string { return match[:1] + "\u2060" + match[1:] })
	return blockSign.ReplaceAllStringFunc(text, func(match string) string {
		sign := strings.TrimLeft(match, "0123456789")
		return strings.TrimSuffix(match, sign) + `\` + sign
	})
}

// code returns text as a code span, for use outside tables.
func code(text string) string {
	text, fence := plain.Clip(text, 120), "`"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

type markdown struct{ strings.Builder }

func (m *markdown) line(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

func (m *markdown) list(sentences []string, limit int) {
	shown, more := first(sentences, limit)
	for _, sentence := range shown {
		m.line("- %s", prose(sentence))
	}
	m.more(more)
}

func (m *markdown) more(n int) {
	if n > 0 {
		m.line("- and %d more in the report", n)
	}
}

func (m *markdown) table(header []string, rows [][]string) {
	m.line("\n| %s |\n|%s", strings.Join(header, " | "), strings.Repeat(" --- |", len(header)))
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = prose(cell)
		}
		m.line("| %s |", strings.Join(cells, " | "))
	}
	m.line("")
}

// writeMarkdown writes a summary that fits a pull request's comment, the weightiest part first.
func writeMarkdown(w io.Writer, record *results.Record) error {
	var m markdown
	head, rest := explanation(record)
	m.line("## %s uiproof: %s\n\n%s\n", signs[string(record.Verdict)].emoji, prose(spoken(record.Verdict)), prose(head))
	if record.Shard != nil {
		m.list([]string{record.Shard.Sentence}, 1)
	}
	m.list(rest, 5)
	m.list(attemptLines(record), 5)
	m.causes(record)
	m.rows(record)
	all := entries(record)
	m.problems(all)
	m.flows(record, all)
	m.checks(all)
	if list := caveats(record); len(list) > 0 {
		m.line("\n### %s\n", caveatsTitle(record))
		m.list(list, len(list))
	}
	m.comparisons(record)
	m.gates(all)
	if lines := coverageLines(all); len(lines) > 0 {
		m.line("\n### Coverage\n")
		m.list(lines, maxRows)
	}
	text := m.String()
	if len(text) > maxMarkdown {
		text = text[:strings.LastIndexByte(text[:maxMarkdown], '\n')] + "\n\nThe summary is cut here. The report has the rest.\n"
	}
	engines := slices.DeleteFunc([]string{"uiproof " + record.Versions.Uiproof, record.Versions.Browser, "axe-core " + record.Versions.Axe},
		func(name string) bool { return name == "" || name == "axe-core " })
	_, err := fmt.Fprintf(w, "%s\n<sub>%s. Screenshots and details are in %s.</sub>\n", text, prose(strings.Join(engines, ", ")), HTMLFile)
	return err
}

func (m *markdown) problems(all []entry) {
	var lines []string
	hidden := 0
	for _, scenario := range all {
		if scenario.reference {
			continue
		}
		shown, more := first(problems(scenario.Scenario, results.Error), min(maxProblems, maxRows-len(lines)))
		hidden += more
		for _, p := range shown {
			line := fmt.Sprintf("- **%s**, %s: %s", prose(scenario.name), p.who(), code(p.Rule))
			if where := place(p.Finding); where != "" && (p.Path != "" || where != "html") {
				line += " at " + code(where)
			}
			lines = append(lines, line+": "+prose(what(p.Finding)))
		}
	}
	if len(lines) > 0 {
		m.line("\n<details><summary>%s, with run and place</summary>\n\n%s", words.Count(len(lines)+hidden, "problem"), strings.Join(lines, "\n"))
		m.more(hidden)
		m.line("\n</details>")
	}
}

func (m *markdown) comparisons(record *results.Record) {
	notComparable := func(all []results.NotComparable) {
		shown, more := first(all, maxRows)
		for _, item := range shown {
			m.line("- %s %s", signs[warned].emoji, prose(item.Sentence))
		}
		m.more(more)
	}
	if baseline := record.Baseline; baseline != nil {
		m.line("\n### Baseline\n\n%s\n", prose(baseline.Sentence))
		shown, more := first(baseline.Changes, maxRows)
		for _, change := range shown {
			m.line("- %s %s: %s", signs[changeMark(change)].emoji, prose(string(change.Kind)), prose(change.Sentence))
		}
		m.more(more)
		notComparable(baseline.NotComparable)
		m.list(baseline.Notes, maxRows)
	}
	if board := record.Leaderboard; board != nil {
		m.line("\n### Comparison\n\n%s", prose(board.Sentence))
		if header, rows := standings(board); len(rows) > 0 {
			m.table(header, rows)
		}
		m.list(slices.Concat(conclusions(board), board.Opinions), maxRows)
		notComparable(board.NotComparable)
	}
}

// gates writes a table with a row for each scenario and a column for each gate.
func (m *markdown) gates(all []entry) {
	shown, more := first(all, maxRows)
	columns := foldGates(shown)
	if len(columns) == 0 {
		return
	}
	header, rows := []string{"Scenario"}, [][]string{{"Needs"}}
	for _, gate := range columns {
		header, rows[0] = append(header, prose(gate.Name)), append(rows[0], fmt.Sprintf("%s (%s)", gate.Limit, gate.Level))
	}
	for _, scenario := range shown {
		row := []string{signs[string(scenario.Verdict)].emoji + " " + scenario.name}
		for _, column := range columns {
			cell := ""
			if i := slices.IndexFunc(scenario.Gates, func(g results.Gate) bool { return g.Name == column.Name }); i >= 0 {
				cell = signs[mark(scenario.Gates[i])].emoji + " " + measured(scenario.Gates[i])
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	m.line("\n### Gates")
	m.table(header, rows)
	m.more(more)
}
