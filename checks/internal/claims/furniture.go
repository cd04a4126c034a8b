package claims

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/results"
)

// findFurniture settles the numbers that claim nothing about the data.
func (j *judge) findFurniture() {
	j.always.Find(j.Tokens, func(_, from, to int) {
		for _, c := range filter(j.claimsIn(account.Span{From: from - 1, To: to}), func(c *claim) bool { return c.To > from }) {
			c.settle(results.FromConfig, "the product always adds it")
		}
	})
	for _, c := range filter(j.claims, (*claim).open) {
		if source, why := j.furniture(c); why != "" {
			c.settle(source, why)
			if len(c.Digits) != yearDigits || c.Money {
				c.operand = &j.solver.Written([]float64{c.amount()}, c.dress)[0]
			}
		}
	}
}

// Numbers that may be something else than an amount.
const (
	firstYear, lastYear = 1900, 2100
	yearDigits          = 4
	minCodeDigits       = 3
	maxPage             = 999
	// roundDigits is the most that a bound which a page has chosen has before its zeros.
	roundDigits = 2
)

// scaleTops are the usual ends of scales, and the usual bases of rates.
var scaleTops = []float64{4, 5, 10, 20, 100, 1000, 100_000}

// calendarFactors turn a month, a week or a day into a year, and a share into a percentage.
var calendarFactors = []float64{12, 52, 365, 100}

func (j *judge) furniture(c *claim) (source results.Origin, why string) {
	before, after := j.beside(c, c.From-1), j.beside(c, c.To)
	amount, bare := c.Numbers[0].Amount, c.dress == derive.Whole && c.To == c.From+1
	inText, alike := j.tables.InText(amount, before, after)
	switch {
	case alike && (j.hasWordBeside(c) || c.Percent):
		return results.FromData, "it stands in a text of the data"
	case bare && j.isCode(c, before, inText):
		return results.FromData, "it is part of a text of the data"
	case c.dress == derive.Whole && isYear(*c.Figure, j.Tokens):
		return results.Furniture, "a year"
	case j.isInMoment(c):
		return results.Furniture, "part of a date or a time"
	case c.Numbers[0].Step == 1 && !c.Money && j.isOrdinal(c, before, after):
		return results.Furniture, "a place in an order"
	case j.Runs[c.From].Control && j.isSetting(c, bare):
		return results.Furniture, "part of a control"
	case slices.Contains(scaleTops, amount) && j.standsAsBase(c, before) && !c.Money:
		return results.Furniture, "the end of a scale, or the base of a rate"
	case after == "-" && j.Tokens[c.To].Gap == lex.Glued && (c.measures == "time" || hint.Is(hint.Period, j.beside(c, c.To+1))):
		return results.Furniture, "the length of a period"
	case bare && before == "×" && slices.Contains(calendarFactors, amount):
		return results.Furniture, "a factor of the calendar"
	case c.measures == "time" && j.isRelative(c):
		return results.Furniture, "a time from the present, which the data does not give"
	}
	if j.isChosen(c) && j.inPrompt(c) {
		return results.FromPrompt, promptNumber
	}
	return results.Furniture, j.choiceOf(c)
}

// hasWordBeside reports whether a figure has a neighbour in its cell that is not a symbol.
func (j *judge) hasWordBeside(c *claim) bool {
	isWord := func(token int) bool { return j.beside(c, token) != "" && j.Tokens[token].Kind != lex.Symbol }
	return isWord(c.From-1) || isWord(c.To)
}

// isCode reports whether a bare number is part of a text of the data, such as an order number.
func (j *judge) isCode(c *claim, before string, inText bool) bool {
	if len(c.Digits) < minCodeDigits || hint.Is(hint.Working, before) {
		return false
	}
	looksLikeCode := len(c.Digits) > minCodeDigits || before == "#" || c.Digits[0] == '0'
	return inText || looksLikeCode && j.tables.InCode(c.Digits)
}

// isSetting reports whether a number on a control picks a page or a length of time.
func (j *judge) isSetting(c *claim, bare bool) bool {
	picksPage := bare && c.Numbers[0].Amount <= maxPage && j.isPaging(c)
	return picksPage || c.measures == "time" && isRound(c)
}

// standsAsBase finds the last number of "per 100", "4.5 / 5" and "out of 10".
func (j *judge) standsAsBase(c *claim, before string) bool {
	afterScore := j.isWhole(c) && j.claims[c.order-1].dress == derive.Decimal
	return means(before, hint.Working, "per") || afterScore || means(j.beside(c, c.From-2), hint.Working, "total-of")
}

// choiceOf says what a number is, if it is part of a name: of a date, a range or a field.
func (j *judge) choiceOf(c *claim) string {
	for _, it := range j.itemsNear(c.Span) {
		if it.choice != "" && it.From < c.To && c.From < it.To {
			return it.choice
		}
	}
	return ""
}

func (j *judge) isChosen(c *claim) bool { return j.choiceOf(c) != "" }

// isPaging finds a bare number on a control, "Show 10 more" and "25 per page".
func (j *judge) isPaging(c *claim) bool {
	words := wordsOf(j.Tokens[j.cellOf(c.From).From:j.cellOf(c.From).To])
	return len(words) == 0 || len(words) <= maxLabelWords && slices.ContainsFunc(words, func(word string) bool { return means(word, hint.Working, "rise", "per", "top") })
}

// beside returns a token if it is in the cell of a claim.
func (j *judge) beside(c *claim, token int) string {
	if cell := j.cellOf(c.From); token < cell.From || token >= cell.To {
		return ""
	}
	return j.Tokens[token].Text
}

func (j *judge) cellOf(token int) account.Span { return j.Blocks[j.CellOf[token]].Span }

// isYear finds four digits with no mark among them.
func isYear(f account.Figure, tokens lex.Tokens) bool {
	amount := f.Numbers[0].Amount
	return len(tokens[f.To-1].Text) == yearDigits && len(f.Digits) == yearDigits && amount >= firstYear && amount <= lastYear
}

// isInMoment finds the numbers of "47:12", "20h14", "2024/25" and "16–18 Uhr".
func (j *judge) isInMoment(c *claim) bool {
	joins := func(mark, other int) bool {
		gluedDigits := j.beside(c, other) != "" && j.Tokens[other].Kind == lex.Digits && j.Tokens[mark].Gap == lex.Glued && j.Tokens[mark+1].Gap == lex.Glued
		return gluedDigits && (j.Tokens[mark].Text == ":" || j.Tokens[mark].Text == "/" && len(j.Tokens[other].Text) == yearDigits)
	}
	next := j.figureAt(c.To+1, j.cellOf(c.From).To)
	hasDecimals := c.To-c.From == len("1.5") && strings.Contains(".,", j.Tokens[c.From+1].Text)
	isClock := c.measures == "time" && c.To-c.From > 1 && j.Tokens[c.To-1].Kind == lex.Digits && !hasDecimals
	dotted := j.beside(c, c.To) == "." && c.To-c.From == len("d.m")
	twoPairs := len(c.Digits) == len("ddmm") && len(j.Tokens[c.From].Text) == len(j.Tokens[c.To-1].Text)
	isDate := dotted && twoPairs && c.Digits[0] == '0'
	joined := joins(c.From-1, c.From-2) || joins(c.To, c.To+1)
	startsRange := j.beside(c, c.To) == "-" && next != nil && next.Moment != nil
	return isDate || isClock || joined || startsRange
}

func (j *judge) inPrompt(c *claim) bool {
	return slices.ContainsFunc(j.prompt, func(f account.Figure) bool { return len(f.Numbers) > 0 && f.Numbers[0].Amount == c.Numbers[0].Amount })
}

// isOrdinal finds "#1", "2nd", "Page 3 of 9" and "1 = never".
func (j *judge) isOrdinal(c *claim, before, after string) bool {
	const ofReach = 3 // from "page" to the number of pages
	glued := j.Tokens.At(c.To).Gap == lex.Glued
	counted := hint.Is(hint.Counter, before) || hint.Is(hint.Counter, j.beside(c, c.From-ofReach)) && j.Tokens[c.From-ofReach+1].Kind == lex.Digits
	circled := strings.ContainsFunc(j.Quote(c.Span), func(r rune) bool { return unicode.Is(unicode.No, r) })
	suffixed := glued && (strings.HasSuffix(j.Quote(j.written(c)), "º") || hint.Is(hint.Ordinal, after))
	marked := before == "#" && len(c.Digits) < minCodeDigits || after == "="
	return circled || suffixed || marked || counted
}

// isRelative finds "3 days ago" and "in 2 hours".
func (j *judge) isRelative(c *claim) bool {
	const reach = 3
	return hint.Is(hint.Hence, j.beside(c, c.From-1)) || slices.ContainsFunc(j.Tokens[c.To:min(c.To+reach, j.cellOf(c.From).To)], func(t lex.Token) bool { return hint.Is(hint.Ago, t.Text) })
}

// isRound reports whether a number is one that a page may choose as a bound: 30, 3.5, 12, or 31 and 499 beside those.
func isRound(c *claim) bool {
	const dozens, hundreds = 24, 100
	digits, _ := strconv.Atoi(c.Digits)
	return digits <= dozens && c.Numbers[0].Step == 1 || slices.ContainsFunc([]int{digits, digits - 1, digits + 1}, func(n int) bool {
		significant := strings.TrimRight(strconv.Itoa(n), "0")
		twoDigits := n == digits && len(significant) == roundDigits
		return len(significant) <= 1 || twoDigits && (significant[1] == '5' || n >= hundreds)
	})
}

func isShort(c *claim) bool { return len(strings.Trim(c.Digits, "0")) <= roundDigits || isRound(c) }

// minRun is the least length of a run of numbers that is taken for a scale, and for a numbering that does not start at 1.
const minRun = 3

// numbering says what some numbers that are set alike are, if they go in equal steps.
func (j *judge) numbering(claims []*claim) string {
	const places = 1e6 // leave out the noise of binary arithmetic
	steps := map[float64]int{}
	for i, c := range claims[1:] {
		steps[math.Round((c.amount()-claims[i].amount())*places)/places]++
	}
	whole := !slices.ContainsFunc(claims, func(c *claim) bool { return c.dress != derive.Whole })
	// Places in a ranking may be shared, and a calendar starts again with each month.
	if whole && (len(claims) > minRun || claims[0].amount() == 1) && most(steps[1], len(claims)-1) {
		return "a number in a row of numbers"
	}
	alone := !slices.ContainsFunc(claims, func(c *claim) bool { return len(j.claimsIn(j.cellOf(c.From))) > 1 || !isShort(c) })
	if alone && len(claims) >= minRun && len(steps) == 1 && steps[0] == 0 {
		return "a step of a scale"
	}
	return ""
}
