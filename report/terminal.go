package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/muesli/termenv"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// How much the terminal shows. The report has the rest.
const (
	maxDetailed = 6   // scenarios with their gates
	maxChanges  = 20  // regressions, and parts that are not comparable
	maxProblems = 10  // of a scenario
	maxWarnings = 3   // of a scenario
	maxMessage  = 400 // characters
)

// Terminal prints a summary of the record in the given folder. It uses colour only on a terminal,
// and never if NO_COLOR is set.
func Terminal(w io.Writer, folder results.Folder, record *results.Record) {
	t := newTerminal(w)
	if restore, err := termenv.EnableVirtualTerminalProcessing(t.Output); err == nil {
		defer func() { _ = restore() }()
	}
	t.summary(record)
	t.screenshots(folder, record)
	if n := linkedPictures(folder); n > 0 {
		t.line("%s", t.faint(fmt.Sprintf("The report has no room for %s in full; they are in %s.", words.Count(n, "picture"), plain.Line(folder.Path("evidence")))))
	}
	t.line("Report: %s", plain.Line(folder.Path(HTMLFile)))
}

type terminal struct {
	*termenv.Output
	// advised holds the advice that has been given, since once is enough.
	advised map[string]bool
}

func newTerminal(w io.Writer, options ...termenv.OutputOption) terminal {
	return terminal{termenv.NewOutput(w, options...), map[string]bool{}}
}

func (t terminal) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }
func (t terminal) bold(text string) string         { return t.String(text).Bold().String() }
func (t terminal) faint(text string) string        { return t.String(text).Faint().String() }

func (t terminal) paint(mark, text string) string {
	return t.String(text).Foreground(t.Color(signs[mark].colour)).String()
}

func (t terminal) sign(mark string) string { return t.paint(mark, cmp.Or(signs[mark].sign, "?")) }

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(text)))
}

// summary ends with the verdict, since the end of a log is what a reader sees first.
func (t terminal) summary(record *results.Record) {
	t.causes(record)
	t.scenarios(entries(record))
	t.matches(entries(record))
	if line := appLine(record); line != "" {
		t.line("\n%s  %s", t.bold("App"), plain.Line(line))
	}
	t.rows(record)
	for _, repairs := range record.Repairs {
		t.line("\n%s  %s", t.bold("Repairs"), plain.Line(repairs.Sentence))
	}
	if record.Baseline != nil {
		t.baseline(record.Baseline)
	}
	if record.Leaderboard != nil {
		t.leaderboard(record.Leaderboard)
	}
	if list := caveats(record); len(list) > 0 {
		t.line("\n%s", t.bold(caveatsTitle(record)))
		t.list(list, len(list))
	}
	head, rest := explanation(record)
	t.line("\n%s  %s %s", t.bold(t.paint(string(record.Verdict), strings.ToUpper(plain.Line(spoken(record.Verdict))))),
		hang(head, "  "), t.faint(fmt.Sprintf("(%s)", duration(record))))
	if record.Shard != nil {
		t.list([]string{record.Shard.Sentence}, 1)
	}
	if shown, more := first(rest, 6); more > 0 { // one of those may itself count errors, so a number would mislead
		rest = append(slices.Clip(shown), "and more in the report")
	}
	t.list(rest, len(rest))
}

func (t terminal) list(sentences []string, limit int) {
	shown, more := first(sentences, limit)
	for _, sentence := range shown {
		t.line("  - %s", hang(sentence, "    "))
	}
	t.more(more, "  ")
}

// hang indents the further lines of a message of ours, such as the ways to get a browser.
func hang(text, indent string) string {
	lines, _ := first(strings.Split(strings.TrimSpace(text), "\n"), 6)
	for i, line := range lines {
		lines[i] = plain.Clip(line, maxMessage)
	}
	return strings.Join(lines, "\n"+indent)
}

func (t terminal) more(n int, indent string) {
	if n > 0 {
		t.line("%s%s", indent, t.faint(fmt.Sprintf("and %d more in the report", n)))
	}
}

func (t terminal) scenarios(all []entry) {
	var passed, others []entry
	for _, scenario := range all {
		if scenario.reference && scenario.Verdict == results.Passed {
			continue // the comparison speaks for it
		} else if scenario.Verdict == results.Passed && len(all) > maxDetailed {
			passed = append(passed, scenario)
		} else {
			others = append(others, scenario)
		}
	}
	detailed := slices.DeleteFunc(slices.Clone(others), func(e entry) bool { return e.reference })
	if len(others) > maxDetailed && len(detailed) <= maxDetailed {
		others = detailed // of a reference, the comparison says enough
	} else if len(others) > maxDetailed {
		t.many(slices.DeleteFunc(all, func(e entry) bool { return e.reference }))
		return
	}
	for _, scenario := range detailed {
		t.line("\n%s %s  %s", t.sign(string(scenario.Verdict)), t.bold(plain.Line(scenario.name)), heading(scenario.Scenario))
		if visit := visitLine(scenario.Runs); visit != "" {
			t.line("  %s", plain.Clip(visit, maxMessage))
		}
		if coverage := words.Coverage(scenario.Runs...); coverage != "" {
			t.line("  Shows %s", plain.Clip(coverage, maxMessage))
		}
		if controls := words.Controls(scenario.Runs...); controls != "" {
			t.line("  %s", controls)
		}
		if scenario.TurnSummary != "" {
			t.line("  %s", capital(plain.Line(scenario.TurnSummary)))
		}
		t.gates(scenario.Gates)
		t.problems(problems(scenario.Scenario, results.Error), maxProblems)
		t.problems(problems(scenario.Scenario, results.Warn), maxWarnings)
		t.flow(scenario.Scenario)
		t.checks(scenario.Scenario)
	}
	brief := others[len(detailed):]
	if len(brief) > 0 {
		t.line("")
	}
	for _, scenario := range brief {
		t.line("%s %s  %s", t.sign(string(scenario.Verdict)), t.bold(plain.Line(scenario.name)), heading(scenario.Scenario))
		lead, _ := first(problems(scenario.Scenario, results.Error), 1)
		t.problems(lead, 1)
	}
	if len(passed) > 0 {
		t.line("")
		t.alike(passed)
		t.gates(foldGates(passed))
	}
	if lines := coverageLines(slices.Concat(brief, passed)); len(lines) > 0 {
		t.line("\n%s", t.bold("Coverage"))
		t.list(lines, maxDetailed)
	}
}

// heading counts a scenario's runs. Where none failed and the scenario does, it names the gate.
func heading(scenario results.Scenario) string {
	anyFailed := slices.ContainsFunc(scenario.Runs, func(run results.Run) bool { return run.Verdict == results.Failed })
	at := slices.IndexFunc(scenario.Gates, func(gate results.Gate) bool { return gate.Level == results.Error && gate.Verdict == results.Failed })
	if anyFailed || at < 0 {
		return tally(scenario)
	}
	return fmt.Sprintf("%s, but the %s gate fails", tally(scenario), plain.Line(scenario.Gates[at].Name))
}

// many sums up scenarios that are too many to show. Their causes say what is wrong with them.
func (t terminal) many(all []entry) {
	t.line("")
	for _, verdict := range verdictOrder {
		if some := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return e.Verdict != verdict }); len(some) > 0 {
			t.alike(some)
		}
	}
	t.gates(foldGates(all))
}

// alike counts scenarios with one verdict, and names the first.
func (t terminal) alike(all []entry) {
	var names []string
	for _, scenario := range all {
		names = append(names, plain.Line(scenario.name))
	}
	verdict := all[0].Verdict
	t.line("%s %s  %s", t.sign(string(verdict)), t.bold(words.Count(len(all), "scenario")+" "+spoken(verdict)), some(names, 3))
}

func (t terminal) gates(gates []results.Gate) {
	nameWidth, valueWidth := 0, 0
	for _, gate := range gates {
		nameWidth, valueWidth = max(nameWidth, len(gate.Name)), max(valueWidth, utf8.RuneCountInString(measured(gate)))
	}
	for _, gate := range gates {
		limit := "needs " + gate.Limit
		if gate.Level == results.Warn {
			limit += ", only warns"
		}
		t.line("  %s %s  %s  %s", t.sign(mark(gate)), pad(plain.Line(gate.Name), nameWidth), pad(plain.Line(measured(gate)), valueWidth), t.faint(plain.Line(limit)))
	}
}

func (t terminal) problems(all []problem, limit int) {
	shown, more := first(all, limit)
	for _, p := range shown {
		colour, rule := string(results.Failed), plain.Line(p.Rule)
		if p.Level == results.Warn {
			colour, rule = warned, rule+" (warning)"
		} else if !p.isFinding() {
			colour = string(results.Blocked)
		}
		head := p.who() + "  " + t.paint(colour, rule)
		if where := place(p.Finding); where != "" {
			head += "  " + t.bold(plain.Clip(where, 120))
		}
		t.line("    %s  %s", head, hang(what(p.Finding), "      "))
		if advice := cmp.Or(p.HelpURL, p.Fix); p.Level == results.Error && advice != "" && !t.advised[advice] {
			t.advised[advice] = true
			t.line("      %s", t.faint("→ "+plain.Clip(advice, maxMessage)))
		}
	}
	t.more(more, "    ")
}

func (t terminal) baseline(baseline *results.BaselineComparison) {
	t.line("\n%s  %s", t.bold("Baseline"), plain.Line(baseline.Sentence))
	for _, kind := range []results.ChangeKind{results.Regression, results.Unsettled, results.Improvement} {
		limit := maxWarnings
		if kind == results.Regression {
			limit = maxChanges
		}
		shown, more := first(slices.DeleteFunc(slices.Clone(baseline.Changes), func(c results.Change) bool { return c.Kind != kind }), limit)
		for _, change := range shown {
			t.line("  %s %s: %s", t.sign(changeMark(change)), kind, plain.Clip(change.Sentence, maxMessage))
		}
		t.more(more, "    ")
	}
	t.notComparable(baseline.NotComparable)
	t.list(baseline.Notes, len(baseline.Notes))
}

func (t terminal) notComparable(all []results.NotComparable) {
	shown, more := first(all, maxChanges)
	for _, item := range shown {
		t.line("  %s %s", t.sign(warned), plain.Line(item.Sentence))
	}
	t.more(more, "    ")
}

func (t terminal) leaderboard(board *results.Leaderboard) {
	t.line("\n%s  %s", t.bold("Comparison"), plain.Line(board.Sentence))
	if header, rows := standings(board); len(rows) > 0 {
		t.table(header, rows)
	}
	t.list(conclusions(board), maxProblems)
	t.list(board.Opinions, maxProblems)
	t.notComparable(board.NotComparable)
}

func (t terminal) table(header []string, rows [][]string) {
	table := tabwriter.NewWriter(t, 0, 0, 2, ' ', 0)
	for _, cells := range append([][]string{header}, rows...) {
		for i, cell := range cells {
			cells[i] = plain.Line(cell)
		}
		fmt.Fprintln(table, "  "+strings.Join(cells, "\t"))
	}
	_ = table.Flush() // like every line of the summary
}
