package claims

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

// What it takes to say that a record is not the greatest or the least.
const (
	maxSuperlatives = 24
	// extremeDepth is how unlikely a measure may be by which it is so after all.
	extremeDepth = 8.0
	// minLeads is the share of all measures, by their likelihood, that makes it right.
	minLeads = 0.12
	// maxExtremeRarity is that of the measure that the words suggest.
	maxExtremeRarity = 2.0
)

// How much is read around a superlative.
const (
	maxBadgeTokens  = 4 // of a cell that may be about a name outside its own label
	maxSubjects     = 3 // names that it may be about
	maxSubjectParts = 3 // groups that one name may mean
	maxShownSets    = 6 // sets of listed records among which it may lead
	quotedReach     = 4 // tokens on each side that a message quotes
)

// extremes has what each kind of superlative claims. Any other may mean either end.
var extremes = map[string]derive.Extreme{"greatest": {Way: 1}, "least": {Way: -1}, "fastest": {InTime: -1}, "slowest": {InTime: 1}}

// judgeSuperlatives checks marks such as "Cheapest" and "Best month".
func (j *judge) judgeSuperlatives() {
	tried := 0
	for token, t := range j.Tokens {
		ways := hint.Meanings(hint.Superlative, t.Text)
		if len(ways) == 0 || tried >= maxSuperlatives || !j.mayBeClaim(token) {
			continue
		}
		at := account.Span{From: token, To: token + 1}
		if items := j.itemsOf(j.CellOf[token]); slices.ContainsFunc(items, func(it item) bool { return it.Span == at && !it.sure }) && !j.isQuoted(token) {
			tried++
			j.judgeSuperlative(at, extremes[ways[0]])
		}
	}
}

// mayBeClaim reports whether a word stands where it can be about a record: not aside, on a control or in a table's head.
func (j *judge) mayBeClaim(token int) bool {
	return !j.Runs[token].Aside && !j.Runs[token].Control && j.closest(j.CellOf[token], "th") < 0
}

func (j *judge) isQuoted(token int) bool {
	i, _ := slices.BinarySearchFunc(j.Quotes, token+1, func(q account.Quote, from int) int { return q.From - from })
	return i > 0 && j.Quotes[i-1].To > token
}

func (j *judge) judgeSuperlative(at account.Span, extreme derive.Extreme) {
	around := j.contextAt(at)
	subjects := filter(around.clues, func(k clue) bool {
		return k.sure && k.weight >= pastFigure*inCaption && slices.ContainsFunc(k.parts, func(p derive.Part) bool { return p.Size() > 0 && !p.IsAll() })
	})
	cell := j.cellOf(at.From)
	hasSubject := len(subjects) > 0 && (subjects[0].weight >= inLabel || cell.To-cell.From <= maxBadgeTokens)
	if !hasSubject || around.leaders > 0 || j.countsLikeIt(at) > 1 {
		return
	}
	word := clue{item{Span: at, words: []string{j.Tokens[at.From].Text}}, inClause}
	var verdict *derive.Match
	var name string
	for _, subject := range first(subjects, maxSubjects) {
		ctx := newContext(slices.Concat([]clue{word}, filter(around.clues, func(k clue) bool { return k.Span != subject.Span && !j.onlyDescribes(k, at) }), j.fieldsShownBeside(at)))
		keys := j.rivalsOf(subject, at)
		for _, parts := range keys {
			answer := j.solver.Solve(derive.Question{Targets: make([]derive.Target, len(parts)), Cues: ctx.cues(), Keys: [][]derive.Part{parts}, Extreme: &extreme, Slack: extremeDepth, Depth: extremeDepth})
			if !(answer.Leads < minLeads) || answer.Cut {
				return
			}
			if m := answer.Expected; verdict == nil && m != nil && m.Rarity <= maxExtremeRarity && isMeantBy(word, ctx, m) && j.saysNoMore(ctx, m, word) {
				verdict, name = m, parts[m.Leader()].Name
			}
		}
	}
	if verdict == nil {
		return
	}
	label := account.Span{From: max(cell.From, at.From-quotedReach), To: min(cell.To, at.To+quotedReach)}
	leader := verdict.Leader()
	j.Findings = append(j.Findings, Finding{Node: j.Runs[at.From].Node, Places: []capture.Rect{j.Box(label)}, Finding: results.Finding{Rule: Wrong, Path: verdict.Field(),
		Message: fmt.Sprintf("the page says %s, but %s is %s, and %s has %s", scene.Quote(j.Quote(label)), verdict.Working(0), exactly(verdict.Values[0]), name, exactly(verdict.Values[leader]))}})
}

// isMeantBy reports whether a measure is one that a superlative can mean. "Cheapest" is about money, whatever else the data has.
func isMeantBy(word clue, ctx *context, m *derive.Match) bool {
	return !hint.Is(hint.Topic, word.words[0]) || ctx.covered(m) > 0
}

// onlyDescribes reports whether a name is just another field of the row that a superlative stands in.
func (j *judge) onlyDescribes(k clue, at account.Span) bool {
	row := j.rowAt[at.From]
	return row != nil && k.sure && k.From >= 0 && j.rowAt[k.From] == row && j.CellOf[k.From] != j.CellOf[at.From]
}

// countsLikeIt counts the cells that say the same as a superlative's in the same way. Several are a grade, and no one place.
func (j *judge) countsLikeIt(at account.Span) (n int) {
	cell := j.cellOf(at.From)
	for token, t := range j.Tokens {
		sameWord := t.Text == j.Tokens[at.From].Text && j.Runs[token].Look == j.Runs[at.From].Look
		n += oneIf(sameWord && (j.Quote(j.cellOf(token)) == j.Quote(cell) || j.rowAt[token] != nil || j.claimAt(at.To, cell.To) != nil))
	}
	return n
}

// fieldsShownBeside returns the words of the fields behind the figures that stand with a superlative.
func (j *judge) fieldsShownBeside(at account.Span) (clues []clue) {
	cells := []int{j.CellOf[at.From]}
	for _, near := range filter(j.companionsOf(cells[0]), func(c companion) bool { return c.weight > inSentence && !c.namesOnly }) {
		cells = append(cells, near.cell)
	}
	for _, cell := range cells {
		for _, c := range filter(j.claimsIn(j.Blocks[cell].Span), func(c *claim) bool { return c.match != nil }) {
			if j.rowAt[at.From] == nil && len(clues) == 0 && c.match.Words() != nil {
				clues = append(clues, clue{item{Span: c.Span, words: c.match.Words()}, almostLabel})
			}
		}
	}
	return clues
}

// maxRivals bounds the groups among which one is said to lead. Fewer than minListedRivals are a mention, and no list.
const maxRivals, minListedRivals = 2000, 3

// rivalsOf returns the lists of groups among which a name may be said to lead. Each has that name's first.
func (j *judge) rivalsOf(subject clue, at account.Span) (keys [][]derive.Part) {
	for _, p := range first(filter(subject.parts, func(p derive.Part) bool { return p.Size() > 0 }), maxSubjectParts) {
		all := j.solver.Rivals(p)
		if len(all) <= 1 || len(all) > maxRivals {
			continue
		}
		for _, shown := range first(j.shownNear(at.From), maxShownSets) {
			listed := filter(all, func(rival derive.Part) bool {
				both, ok := j.solver.Both(rival, shown)
				return ok && both.Size() > 0
			})
			if len(listed) >= minListedRivals && len(listed) < len(all) && listed[0].Set == all[0].Set {
				keys = append(keys, listed)
			}
		}
		keys = append(keys, all)
	}
	return keys
}
