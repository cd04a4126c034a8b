package claims

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

var anyTime = account.Moment{Year: -1, Month: -1, Day: -1, Hour: -1, Minute: -1, Weekday: -1}

// longestMonth is the greatest number of a day, and lastMinute that of a minute.
const longestMonth, lastMinute = 31, 59

// mayBeDay reports whether a claim, which may be nil, can be a day of a month.
func (c *claim) mayBeDay() bool {
	return c != nil && c.dress == derive.Whole && c.amount() <= longestMonth
}

// mayBeYear reports whether a figure is one token of four digits.
func mayBeYear(f *account.Figure) bool {
	return len(f.Digits) == yearDigits && f.To == f.From+1 && !f.Percent && len(f.Numbers) > 0
}

// stretchAt reads one date, month, quarter or the like.
func (j *judge) stretchAt(token, end int) (s derive.Stretch, to int, ok bool) {
	f := j.figureAt(token, end)
	switch {
	case f != nil && f.Moment != nil && j.isForeignMonth(f):
	case f != nil && f.Moment != nil:
		m, to := *f.Moment, f.To
		if date := j.figureAt(to+oneIf(j.Tokens.At(to).Kind == lex.Symbol), end); m.Weekday >= 0 && date != nil && date.Moment != nil && date.Moment.Day > 0 {
			m, to = *date.Moment, date.To
		}
		if day := j.claimAt(to, end); m.Weekday >= 0 && day.mayBeDay() && day.To == end {
			m.Day, to = int(day.amount()), day.To
		}
		return derive.Stretch{From: m, To: m}, to, true
	case f != nil && mayBeYear(f):
		m := anyTime
		m.Year = int(f.Numbers[0].Amount)
		return derive.Stretch{From: m, To: m}, f.To, m.Year >= firstYear && m.Year <= lastYear
	case token+1 < end && j.Tokens[token+1].Kind == lex.Digits:
		n, _ := strconv.Atoi(j.Tokens[token+1].Text)
		s, ok = derive.Months(j.Tokens[token].Text, n)
		afterNumber := j.Tokens.At(token-1).Kind == lex.Digits && j.Tokens[token].Gap != lex.NewCell
		standsApart := j.Tokens[token+1].Gap == lex.Glued && j.Tokens[token].Gap > lex.Seam
		return s, token + 2, ok && (!afterNumber || standsApart)
	}
	return s, token, false
}

// isForeignMonth finds an English word that is the name of a month only in another language, such as "out".
func (j *judge) isForeignMonth(f *account.Figure) bool {
	bare := f.Moment.Month > 0 && f.Moment.Day < 0 && f.Moment.Year < 0 && j.Tokens[f.From].Kind == lex.Word
	if !bare {
		return false
	}
	word, english := j.Tokens[f.From].Text, strings.ToLower(time.Month(f.Moment.Month).String())
	return hint.Is(hint.Plain, word) || j.inEnglish() && !strings.HasPrefix(english, word)
}

// timesAt reads a time, or a range of two. Its ends are names too, as in "Jan → Dec".
func (j *judge) timesAt(token, end int) []item {
	from, to, ok := j.stretchAt(token, end)
	if !ok {
		return nil
	}
	named := func(s derive.Stretch, at account.Span) item {
		it := item{Span: at, parts: j.solver.During(s, j.Quote(at)), sure: true, choice: "part of a date"}
		if j.solver.IsKey(j.Tokens[at.To-1].Text) { // as in share_2020
			it.words = []string{j.Tokens[at.To-1].Text}
		}
		return it
	}
	start := named(from, account.Span{From: token, To: to})
	until, last, ok := j.stretchAt(to+1, end)
	if day := cmp.Or(j.claimAt(to+1, end), j.claimAt(to, end)); !ok && day != nil && from.From.Day > 0 && day.Numbers[0].Amount <= longestMonth {
		until, last, ok = from, day.To, true
		until.To.Day = int(day.Numbers[0].Amount)
	}
	if !ok || !hint.Is(hint.Through, j.Tokens[to].Text) || (from.From.Hour < 0) != (until.To.Hour < 0) || (from.From.Weekday < 0) != (until.To.Weekday < 0) {
		start.parts = slices.Concat(start.parts, j.weekFrom(from.From, start.Span))
		return []item{start}
	}
	whole := derive.Stretch{From: from.From, To: until.To}
	if (whole.From.Year < 0) != (whole.To.Year < 0) {
		whole.From.Year, whole.To.Year = -1, -1
	}
	ranged := named(whole, account.Span{From: token, To: last})
	// "14:00–16:00" may end before its last hour.
	if whole.To.Hour > whole.From.Hour && whole.To.Minute == 0 {
		whole.To.Hour, whole.To.Minute = whole.To.Hour-1, lastMinute
		ranged.parts = slices.Concat(named(whole, ranged.Span).parts, ranged.parts)
	}
	ending := named(until, account.Span{From: to + 1, To: last})
	start.sure, ending.sure = false, false
	return []item{ranged, start, ending}
}

// unsaidWeekCost is that of taking a date for its week, if only another cell of the page speaks of weeks.
const unsaidWeekCost = 3.0

// weekFrom returns the week that a date may stand for, as in "Week of 3 March".
func (j *judge) weekFrom(day account.Moment, at account.Span) []derive.Part {
	if day.Day <= 0 || day.Month <= 0 || day.Hour >= 0 || !j.hasWeeks {
		return nil
	}
	const reach = 3 // tokens from "week" to its date
	said := slices.ContainsFunc(j.Tokens[max(j.cellOf(at.From).From, at.From-reach):at.From], isWeek)
	parts := j.solver.WeekFrom(day, j.Quote(at))
	for i := range parts {
		parts[i].Cost += bitsIf(!said, unsaidWeekCost)
	}
	return parts
}

func isWeek(t lex.Token) bool { return t.Kind == lex.Word && means(t.Text, hint.Period, "week") }
