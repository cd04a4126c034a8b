// Package claims judges what a page adds to its data: the figures that are no plain values, and the charts.
//
// A figure either claims nothing, as a year or a page number does, or follows from the data by a formula that
// package derive finds. The words, names and figures around it say which formula. Figures that are set alike share
// one formula, and so do the marks of a chart. The rest are weighed one by one. docs/claims.md explains the method.
//
// The files, by job:
//
//   - Reading figures: claim.go, and furniture.go for those that claim nothing.
//   - Reading words: names.go cuts a cell into items, with times.go and bounds.go. listed.go finds the rows of records.
//   - What a figure is about: companion.go finds the cells that label it, context.go weighs their clues, and
//     operands.go collects the figures that it may be worked out from.
//   - Columns: column.go finds them, columnkeys.go gives their rows records, and columnsolve.go finds their formulas.
//   - Single figures: lone.go finds their formulas, doubt.go weighs what speaks against one, and stated.go tells what
//     a label states. excuse.go finds those that get only a note. superlative.go checks words such as "Cheapest",
//     and bill.go the sums at the foot of a bill.
//   - Charts: plot.go reads their labels, markkeys.go gives their marks records, and gauge.go reads marks as numbers.
//     caption.go compares those with the figures by them and fit.go with the data. otherseries.go finds a series that is not
//     what its labels say, and chart.go gives the verdicts.
//   - Findings: message.go for figures and chartmessage.go for charts. format.go writes their numbers.
package claims

import (
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/results"
)

// The rules.
const (
	Wrong       = "claims/wrong"
	Chart       = "claims/chart"
	Unsupported = "claims/unsupported"
)

// Data is what a page's claims may rest on. It is safe for concurrent use.
type Data struct {
	tables       *derive.Data
	prompt       []account.Figure
	promptTokens lex.Tokens
	// promptWords has the prompt's words and their topics.
	promptWords map[string]bool
	// always has the texts that the product always adds.
	always lex.Phrases
	// hasEmptyList is set if a list of the data has no items.
	hasEmptyList bool
}

// Compile prepares a scenario's data and prompt, and the texts that need no source.
func Compile(data *account.Data, prompt string, always []string) *Data {
	d := &Data{tables: derive.Compile(data.Lists()), prompt: data.PromptFigures(), promptTokens: lex.Tokenize(prompt), promptWords: map[string]bool{},
		hasEmptyList: data.HasEmptyList()}
	for _, word := range wordsOf(d.promptTokens) {
		d.promptWords[word] = true
		for _, topic := range hint.Meanings(hint.Topic, word) {
			d.promptWords["topic "+topic] = true
		}
	}
	for _, f := range d.prompt {
		d.promptWords[f.Digits] = true
	}
	for _, text := range always {
		if tokens := lex.Tokenize(text); len(tokens) > 0 {
			d.always.Add(tokens)
		}
	}
	return d
}

// Result is the judgement of one page.
type Result struct {
	Findings []Finding
	Notes    []string
	// Additions say how each figure that is not a plain value, and each series of a chart, was accounted for.
	Additions []Addition
	account.Vouched
}

// Finding is a fault with its places. Node is the ID of the first one's node.
type Finding struct {
	results.Finding
	Places []capture.Rect
	Node   int
	// Figure is the text of the figure that it is about, if it is about one.
	Figure string
}

// AccountsFor reports whether a figure has a source wherever a page shows it.
func (r Result) AccountsFor(figure string) bool {
	return slices.ContainsFunc(r.Additions, func(a Addition) bool { return a.Text == figure }) &&
		!slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Figure == figure })
}

// Addition is a figure with its place.
type Addition struct {
	results.Addition
	Place capture.Rect
}

// judge is the work on one page.
type judge struct {
	*Data
	*account.Reading
	solver *derive.Solver
	// claims are the page's numbers, in order.
	claims []*claim
	// solved are those outside all columns that have a formula, and dissenters those that depart from their column's.
	solved     []*claim
	dissenters []dissenter
	// rowAt gives the row of records that a token is in.
	rowAt []*listedRow
	plots []*plot
	// spanOf gives the text of a node, by its ID.
	spanOf map[int]account.Span

	items      map[int][]item
	companions map[int][]companion
	shown      map[listedGroup][]derive.Part
	cellCounts []int
	// sharedWords are those of the page that the data's keys have.
	sharedWords map[string]bool
	// hasWeeks is set if the page speaks of weeks.
	hasWeeks bool

	Result
}

// Judge accounts for the figures and the charts of a page.
func (d *Data) Judge(page *account.Reading, drawings []Drawing) Result {
	j := &judge{Data: d, Reading: page, solver: d.tables.NewSolver(), Result: Result{Vouched: account.Vouched{Drawn: map[string]bool{}, Derived: map[int]bool{}}},
		items: map[int][]item{}, companions: map[int][]companion{}, shown: map[listedGroup][]derive.Part{}}
	if page.NoAnswer && len(drawings) == 0 {
		return j.Result
	}
	j.hasWeeks = slices.ContainsFunc(page.Tokens, isWeek)
	j.findRows()
	j.findClaims()
	j.findPlots(drawings)
	j.findFurniture()
	columns := j.findColumns()
	// What is accounted for makes the rest easier, so the plain cases go first.
	for _, depth := range passDepths {
		j.solveColumns(columns, depth)
		j.solveLone(depth)
	}
	j.solveColumns(columns, lastColumnDepth)
	j.judgeColumns(columns)
	j.judgePlots()
	j.acceptBills()
	j.judgeBills()
	j.judgeLone()
	j.judgeSuperlatives()
	j.listFigures()
	if page.NoAnswer && len(j.Drawn) == 0 { // fidelity says so, and the rest follows from that
		j.Findings = filter(j.Findings, func(f Finding) bool { return f.Rule == Chart })
	}
	slices.SortStableFunc(j.Findings, func(a, b Finding) int { return oneIf(a.Rule == Unsupported) - oneIf(b.Rule == Unsupported) })
	return j.Result
}

// passDepths are the bits to which each pass searches.
var passDepths = []float64{8, 13}

const lastColumnDepth = 20.0

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func bitsIf(condition bool, bits float64) float64 { return bits * float64(oneIf(condition)) }

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }

func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func countOf[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		n += oneIf(test(item))
	}
	return n
}

// most reports whether a part is at least two thirds of a whole.
func most(part, whole int) bool { return part > 0 && part >= 2*(whole-part) }
