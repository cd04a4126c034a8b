package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Time   string       `xml:"time,attr"`
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases  []junitCase `xml:"testcase"`
	Output string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// newCase makes a test case. The first of the lines is its message.
func newCase(name string, verdict results.Verdict, lines []string) junitCase {
	test, outcome := junitCase{Name: plain.Line(name)}, &junitOutcome{Message: spoken(verdict), Text: joinLines(lines)}
	if len(lines) > 0 {
		outcome.Message = plain.Clip(lines[0], maxMessage)
	}
	switch verdict {
	case results.Passed:
	case results.Failed:
		test.Failure = outcome
	case results.NotTested:
		test.Skipped = outcome
	default:
		test.Error = outcome
	}
	return test
}

func joinLines(lines []string) string { return plain.Lines(strings.Join(lines, "\n")) }

func (c *junitCounts) count(test junitCase) {
	switch c.Tests++; {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}

func (s *junitSuites) add(name string, cases []junitCase, output []string) {
	suite := junitSuite{junitCounts{Name: plain.Line(name)}, cases, joinLines(output)}
	for i, test := range cases {
		cases[i].Class = suite.Name
		suite.count(test)
		s.count(test)
	}
	s.Suites = append(s.Suites, suite)
}

// writeJUnit writes a suite for each scenario and generator. It holds a failure exactly when the
// record failed, and an error when the record is blocked.
func writeJUnit(w io.Writer, record *results.Record) error {
	suites := junitSuites{junitCounts: junitCounts{Name: "uiproof"}, Time: fmt.Sprintf("%.3f", float64(record.DurationMS)/1000)}
	for _, scenario := range entries(record) {
		var gates []string
		for _, gate := range scenario.Gates {
			gates = append(gates, gateLine(gate))
		}
		suites.add(scenario.ID+"."+scenario.Generator, junitCases(scenario), gates)
	}
	// What no run or gate accounts for, such as an interruption, gets a case of its own.
	var whole []junitCase
	for _, gate := range rowGates(record) {
		whole = append(whole, newCase(gate.Name, gate.Verdict, []string{gateLine(gate)}))
	}
	if record.Verdict == results.Failed && suites.Failures == 0 || record.Verdict == results.Blocked && suites.Errors == 0 {
		whole = append(whole, newCase("verdict", record.Verdict, record.Reasons))
	}
	if notes := slices.Concat(attemptLines(record), caveats(record), comparisonNotes(record)); len(whole)+len(notes) > 0 {
		suites.add("uiproof", whole, notes)
	}
	encoded, err := xml.MarshalIndent(suites, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	}
	return err
}

// junitCases has a case for each run, and for each gate that does not follow from single runs.
func junitCases(scenario entry) (cases []junitCase) {
	add := func(name string, verdict results.Verdict, lines, output []string) {
		if verdict != results.Passed && scenario.reference {
			verdict, lines = results.NotTested, append([]string{spoken(verdict) + ", but the generator is only for reference"}, lines...)
		} else if verdict == results.Failed && (scenario.Verdict != results.Failed || scenario.Tolerated) || verdict == results.Blocked && scenario.Verdict == results.Passed {
			verdict, lines = results.NotTested, append([]string{spoken(verdict) + ", but within what the policy allows"}, lines...)
		}
		cases = append(cases, newCase(name, verdict, lines))
		cases[len(cases)-1].Output = joinLines(output)
	}
	for _, run := range scenario.Runs {
		describe := func(level results.Level, prefix string) (lines []string) {
			for _, p := range problems(results.Scenario{Runs: []results.Run{run}}, level) {
				lines = append(lines, prefix+strings.TrimSpace(p.Rule+" "+place(p.Finding))+": "+what(p.Finding))
			}
			return lines
		}
		add(fmt.Sprintf("run %d", run.Index), run.Verdict, describe(results.Error, ""), append(describe(results.Warn, "warning: "), flowLines(run)...))
	}
	for _, gate := range scenario.Gates {
		own := slices.ContainsFunc(gates.ScenarioRules(), func(rule results.Rule) bool { return rule.ID == gate.Name })
		if own && gate.Level == results.Error {
			add(gate.Name, gate.Verdict, []string{strings.TrimSuffix(fmt.Sprintf("%s, needs %s: %s", gate.Value, gate.Limit, gate.Detail), ": ")}, nil)
		}
	}
	return cases
}

// comparisonNotes says what a record is a part of, how its comparisons ended, and what they left out.
func comparisonNotes(record *results.Record) (notes []string) {
	if record.Shard != nil {
		notes = append(notes, record.Shard.Sentence)
	}
	if record.Baseline != nil {
		notes = append(notes, record.Baseline.Sentence)
	}
	if record.Leaderboard != nil {
		notes = append(notes, record.Leaderboard.Sentence)
	}
	return append(notes, notCompared(record)...)
}

func notCompared(record *results.Record) (sentences []string) {
	var all []results.NotComparable
	if record.Baseline != nil {
		all = record.Baseline.NotComparable
	}
	if record.Leaderboard != nil {
		all = slices.Concat(all, record.Leaderboard.NotComparable)
	}
	for _, item := range all {
		sentences = append(sentences, item.Sentence)
	}
	return sentences
}
