package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// judgeFilter suspects an option that names a value of the data and leaves the records with other values on the page,
// where another option of its choice does filter. It reports whether it did.
func (e *explorer) judgeFilter(s *subject) bool {
	if s.Kind != "select" && s.Group == "" {
		return false
	}
	var tries []*outcome
	for _, option := range e.subjectsWhere(func(other *subject) bool {
		return other == s || s.Kind != "select" && other.Path == s.Path && other.Group == s.Group && s.isNear(other.control, 2)
	}) {
		tries = append(tries, option.tries...)
	}
	filters := slices.ContainsFunc(tries, func(o *outcome) bool {
		left := len(e.recordsIn(o.after))
		return left > 0 && left < len(e.recordsIn(o.before))
	})
	at := slices.IndexFunc(s.tries, func(o *outcome) bool { return filters && e.ignoresValue(o) })
	if at < 0 || slices.ContainsFunc(s.tries, func(o *outcome) bool { return o.step.value == s.tries[at].step.value && !e.ignoresValue(o) }) {
		return false
	}
	use := s.tries[at].step
	e.suspect(suspicion{viewport: s.viewport, about: "dead " + s.family, short: append(slices.Clip(s.route), use), history: s.tries[at].history, marked: s.key,
		find: func(_ context.Context, last *outcome) []results.Finding {
			if !e.ignoresValue(last) || last.changesText() {
				return nil
			}
			return []results.Finding{{Rule: "controls/dead", Message: fmt.Sprintf("choosing %.40q filters nothing out, though other options do", optionOf(use))}}
		}})
	return true
}

func optionOf(use step) string {
	if use.on.Kind == "select" {
		return use.shownValue()
	}
	return use.on.Name
}

// recordsIn returns those that a view names.
func (e *explorer) recordsIn(v *view) []record {
	text := strings.Join(v.textIn(""), "\n")
	return slices.DeleteFunc(slices.Clone(e.records), func(r record) bool { return r.nameValue().text == "" || !strings.Contains(text, r.nameValue().text) })
}

// ignoresValue reports whether an option is named after a value that only some records have, and all of them are still shown.
func (e *explorer) ignoresValue(done *outcome) bool {
	shown, words := e.recordsIn(done.after), strings.Fields(strings.ToLower(optionOf(done.step)))
	// With more words, it may be a bound, as "High or above" is.
	const mostWords = 2
	if len(shown) < len(e.recordsIn(e.first)) || len(words) > mostWords {
		return false
	}
	return slices.ContainsFunc(shown, func(r record) bool {
		return slices.ContainsFunc(r.values, func(v value) bool {
			named := v.isText && (slices.Contains(words, strings.ToLower(v.text)) || strings.EqualFold(v.text, optionOf(done.step)))
			return named && slices.ContainsFunc(shown, func(other record) bool { return other.list == r.list && !strings.Contains(other.whole, `"`+v.text+`"`) })
		})
	})
}
