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

// longestMonth is the greatest number of a day.
const longestMonth = 31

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
		if day := j.claimAt(to, end); day != nil && m.Weekday >= 0 && day.dress == derive.Whole && day.amount() <= longestMonth && day.To == end {
			m.Day, to = int(day.amount()), day.To
		}
		return derive.Stretch{From: m, To: m}, to, true
	case f != nil && len(f.Digits) == yearDigits && f.To == token+1 && !f.Percent && len(f.Numbers) > 0:
		m := anyTime
		m.Year = int(f.Numbers[0].Amount)
		return derive.Stretch{From: m, To: m}, f.To, m.Year >= firstYear && m.Year <= lastYear
	case token+1 < end && j.Tokens[token+1].Kind == lex.Digits:
		n, _ := strconv.Atoi(j.Tokens[token+1].Text)
		s, ok = derive.Months(j.Tokens[token].Text, n)
		return s, token + 2, ok && (j.Tokens.At(token-1).Kind != lex.Digits || j.Tokens[token].Gap == lex.NewCell || j.Tokens[token+1].Gap == lex.Glued && j.Tokens[token].Gap > lex.Seam)
	}
	return s, token, false
}

// isForeignMonth finds an English word that is the name of a month only in another language, such as "out".
func (j *judge) isForeignMonth(f *account.Figure) bool {
	bare := f.Moment.Month > 0 && f.Moment.Day < 0 && f.Moment.Year < 0 && j.Tokens[f.From].Kind == lex.Word
	inEnglish := j.Language == "" || strings.HasPrefix(j.Language, "en")
	return bare && hint.Is(hint.Plain, j.Tokens[f.From].Text) || bare && inEnglish && !strings.HasPrefix(strings.ToLower(time.Month(f.Moment.Month).String()), j.Tokens[f.From].Text)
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
		return []item{start}
	}
	whole := derive.Stretch{From: from.From, To: until.To}
	if (whole.From.Year < 0) != (whole.To.Year < 0) {
		whole.From.Year, whole.To.Year = -1, -1
	}
	ranged := named(whole, account.Span{From: token, To: last})
	// "14:00–16:00" may end before its last hour.
	if whole.To.Hour > whole.From.Hour && whole.To.Minute == 0 {
		whole.To.Hour, whole.To.Minute = whole.To.Hour-1, 59
		ranged.parts = slices.Concat(named(whole, ranged.Span).parts, ranged.parts)
	}
	ending := named(until, account.Span{From: to + 1, To: last})
	start.sure, ending.sure = false, false
	return []item{ranged, start, ending}
}
