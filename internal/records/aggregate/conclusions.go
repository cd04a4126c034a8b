package aggregate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const passRateMeasure = "pass_rate"

// duel is one measure of two generators, with a table for each scenario. Side A is the subject.
type duel struct {
	subject, against *entrant
	measure          string
	faults           stats.Strata
	// further has a table for each scenario in which both have further runs.
	further stats.Strata
	// wentFurther is set once faults has those tables too, and so no longer one for each scenario.
	wentFurther bool
}

// conclusions tests each pair of generators on the pass rate, and then on each check. The pass rates
// are one family of tests and the checks another, each with Bonferroni's correction.
func conclusions(ranked []*entrant, record *results.Record) []results.Conclusion {
	var rates, checks []duel
	for i, higher := range ranked {
		for _, lower := range ranked[i+1:] {
			subject, against := higher, lower
			if slices.Contains(record.Reference, higher.name) && !slices.Contains(record.Reference, lower.name) {
				subject, against = lower, higher
			}
			rates = append(rates, newDuel(subject, against, passRateMeasure))
			for _, check := range observed.Catalogue(record) {
				if d := newDuel(subject, against, check.ID); slices.ContainsFunc(slices.Concat(d.faults, d.further), stats.Table.Informative) {
					checks = append(checks, d)
				}
			}
		}
	}
	var all []results.Conclusion
	for _, d := range rates {
		all = append(all, d.conclude(stats.Alpha/float64(len(rates))))
	}
	for _, d := range checks {
		if conclusion := d.conclude(stats.Alpha / float64(len(checks))); conclusion.Outcome != results.Indistinguishable {
			all = append(all, conclusion)
		}
	}
	return all
}

func newDuel(subject, against *entrant, measure string) duel {
	checked := func(run *results.Run) bool { return measure == passRateMeasure || observed.Checked(run, measure) }
	faulty := func(run *results.Run) bool {
		if measure == passRateMeasure {
			return failed(run)
		}
		return checked(run) && counted(run, measure) > 0
	}
	d := duel{subject: subject, against: against, measure: measure}
	table := func(a, b []*results.Run) stats.Table {
		return stats.Table{A: countRuns(a, faulty), OfA: countRuns(a, checked), B: countRuns(b, faulty), OfB: countRuns(b, checked)}
	}
	for i := range subject.runs {
		a, moreA := byLook(subject.runs[i])
		b, moreB := byLook(against.runs[i])
		d.faults = append(d.faults, table(a, b))
		if len(moreA) > 0 && len(moreB) > 0 {
			d.further = append(d.further, table(moreA, moreB))
		}
	}
	return d
}

// conclude takes a second look, with the further runs, if the first leaves a duel open. Each look has half of the
// threshold. The second is exact too, since scenarios get further runs for their totals and not for who leads.
func (d duel) conclude(threshold float64) results.Conclusion {
	if !d.subject.mayGoFurther || !d.against.mayGoFurther {
		return d.look(threshold)
	}
	conclusion := d.look(threshold / 2)
	if conclusion.Outcome == results.Indistinguishable && len(d.further) > 0 {
		d.faults, d.wentFurther = slices.Concat(d.faults, d.further), true
		conclusion = d.look(threshold / 2)
	}
	return conclusion
}

// byRow reports whether there are several scenarios, and each has one run a side.
func (d duel) byRow() bool {
	return len(d.faults) > 1 && !slices.ContainsFunc(d.faults, func(t stats.Table) bool { return t.OfA != 1 || t.OfB != 1 })
}

// rowsApart says in how many rows only one side passed. The test rests on those alone.
func (d duel) rowsApart() string {
	var won, lost int
	for _, t := range d.faults {
		won, lost = won+max(t.B-t.A, 0), lost+max(t.A-t.B, 0)
	}
	return fmt.Sprintf("; row by row, only %s passed %d, and only %s %d", d.subject.name, won, d.against.name, lost)
}

// look doubles the one-sided p-value, since either generator could have been the better.
func (d duel) look(threshold float64) results.Conclusion {
	conclusion := results.Conclusion{Generator: d.subject.name, Against: d.against.name, Measure: d.measure, Outcome: results.Better}
	leading := d.faults
	if !leading.Rises() {
		leading, conclusion.Outcome = leading.Swapped(), results.Worse
	}
	conclusion.P = min(2*leading.P(), 1)
	sum := d.faults.Sum()
	topic, evidence := "", fmt.Sprintf("%s passed, against %d of %d", words.Of(sum.OfA-sum.A, sum.OfA), sum.OfB-sum.B, sum.OfB)
	if d.measure != passRateMeasure {
		topic, evidence = " on "+d.measure, fmt.Sprintf("findings in %s, against %d of %d", words.Of(sum.A, sum.OfA), sum.B, sum.OfB)
	} else if d.byRow() {
		evidence += d.rowsApart()
	}
	if stats.Reaches(conclusion.P, threshold) {
		conclusion.Sentence = fmt.Sprintf("%s is %s than %s%s: %s (%s).", d.subject.name, conclusion.Outcome, d.against.name, topic, evidence, words.P(conclusion.P))
		return conclusion
	}
	conclusion.Outcome = results.Indistinguishable
	conclusion.Sentence = fmt.Sprintf("%s and %s are not distinguishable by pass rate at this number of runs: %s.", d.subject.name, d.against.name, evidence)
	if d.measure == passRateMeasure && leading.Rises() && !d.wentFurther {
		conclusion.RunsNeeded = leading.RunsNeeded(threshold / 2)
		if rows := leading.TablesNeeded(threshold / 2); d.byRow() && rows > 0 {
			conclusion.Sentence += fmt.Sprintf(" If that gap is real, about %d rows would show it.", rows)
		} else if conclusion.RunsNeeded > 0 {
			conclusion.Sentence += fmt.Sprintf(" If that gap is real, about %d runs a scenario would show it.", conclusion.RunsNeeded)
		}
	}
	return conclusion
}

// headline is the conclusion on two generators, or how the first of several stands against the rest.
func headline(board *results.Leaderboard) string {
	if len(board.Standings) == 2 {
		if first := board.Conclusions[0]; first.Outcome == results.Indistinguishable && len(board.Conclusions) > 1 {
			return first.Sentence + " " + board.Conclusions[1].Sentence
		}
		return board.Conclusions[0].Sentence
	}
	leader := board.Standings[0]
	others := map[results.Outcome][]string{}
	opposite := map[results.Outcome]results.Outcome{results.Better: results.Worse, results.Worse: results.Better, results.Indistinguishable: results.Indistinguishable}
	for _, c := range board.Conclusions {
		if c.Measure == passRateMeasure && c.Generator == leader.Generator {
			others[c.Outcome] = append(others[c.Outcome], c.Against)
		} else if c.Measure == passRateMeasure && c.Against == leader.Generator {
			others[opposite[c.Outcome]] = append(others[opposite[c.Outcome]], c.Generator)
		}
	}
	var parts []string
	for _, outcome := range []results.Outcome{results.Better, results.Worse} {
		if len(others[outcome]) > 0 {
			parts = append(parts, fmt.Sprintf("%s than %s", outcome, words.List(others[outcome])))
		}
	}
	if level := others[results.Indistinguishable]; len(level) > 0 {
		parts = append(parts, "not distinguishable from "+words.List(level)+" at this number of runs")
	}
	return fmt.Sprintf("%s, with %s passed, is %s.", leader.Generator, words.Of(leader.PassRate.Runs, leader.PassRate.Of), strings.Join(parts, ", and "))
}

// Opinions sums up the pairwise judge's answers, with a sentence for each pair of generators.
func Opinions(preferences []results.Preference) []string {
	type votes struct{ first, second, neither, unanswered int }
	var pairs [][2]string
	tally := map[[2]string]*votes{}
	for _, preference := range preferences {
		pair := preference.Generators
		if tally[pair] == nil {
			pairs, tally[pair] = append(pairs, pair), &votes{}
		}
		switch v := tally[pair]; {
		case preference.Error != "":
			v.unanswered++
		case preference.Winner == pair[0]:
			v.first++
		case preference.Winner == pair[1]:
			v.second++
		default:
			v.neither++
		}
	}
	var sentences []string
	for _, pair := range pairs {
		v := tally[pair]
		sentence := fmt.Sprintf("Of %s of pages, the judge preferred %s in %d, %s in %d and neither in %d",
			words.Count(v.first+v.second+v.neither+v.unanswered, "pair"), pair[0], v.first, pair[1], v.second, v.neither)
		if v.unanswered > 0 {
			sentence += fmt.Sprintf("; it gave no answer on %d", v.unanswered)
		}
		sentences = append(sentences, sentence+".")
	}
	return sentences
}
