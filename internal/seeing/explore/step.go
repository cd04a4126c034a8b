package explore

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/internal/seeing/browser"
)

// step is an action that can be done again on a fresh page. key is empty for one on no control.
type step struct {
	key, how, value string
	// on is the control as it was when the step was made.
	on *control
	// guessed is set for words that were typed into a field which may have wanted a number.
	guessed bool
}

func stepOn(c *control, how, value string) step {
	return step{key: c.key, how: how, value: value, on: c}
}

func click(c *control) step { return stepOn(c, "click", "") }

// shownValue is the step's value as a person sees it.
func (s step) shownValue() string {
	if index, err := strconv.Atoi(s.value); err == nil && s.on != nil && s.on.Kind == "select" && index >= 0 && index < len(s.on.Options) {
		return s.on.Options[index]
	}
	return s.value
}

func (s step) String() string {
	switch {
	case s.how == "click":
		return fmt.Sprint("click ", s.on)
	case s.how == "press" && s.on != nil:
		return fmt.Sprintf("press %s on %s", s.value, s.on)
	case s.how == "press":
		return "press " + s.value
	case s.how == "wait":
		return "wait"
	case s.how == "outside":
		return "click outside"
	case s.on.Kind == "select":
		return fmt.Sprintf("select %.40q in %s", s.shownValue(), s.on)
	}
	return fmt.Sprintf("fill %s with %.40q", s.on, s.value)
}

func say(steps []step) (texts []string) {
	for _, s := range steps {
		texts = append(texts, s.String())
	}
	return texts
}

// outcome is what a step did.
type outcome struct {
	step step
	// history has all the steps since the page was loaded, with this one last.
	history       []step
	before, after *view
	// unanswered is set if the page sent or opened what we do not answer, and leaves also if it tried to go elsewhere.
	unanswered, leaves bool
}

func (o *outcome) has(effect string) bool { return slices.Contains(o.after.Effects, effect) }

// threw leaves out what may follow from an answer that we kept from the page.
func (o *outcome) threw() bool { return len(o.after.Errors) > 0 && (!o.unanswered || o.has("throw")) }

// faint are the effects that do not show that a control has done its job.
var faint = []string{"focus", "invalid", "storage", "throw"}

// reaches reports whether anything followed beyond the control and its like.
func (o *outcome) reaches() bool {
	return o.after.Change == browser.Elsewhere || slices.ContainsFunc(o.after.Effects, func(effect string) bool { return !slices.Contains(faint, effect) })
}

// silent reports whether nothing at all followed.
func (o *outcome) silent() bool {
	return o.after.Change == browser.Unchanged && len(o.after.Effects) == 0 && len(o.after.Errors) == 0
}

func (o *outcome) changesText() bool { return !sameText(o.before, o.after) }

// lines returns the texts that came and those that went.
func (o *outcome) lines() (added, removed []string) {
	return beyond(o.after, o.before), beyond(o.before, o.after)
}

// beyond returns the texts that one view has more often than another.
func beyond(v, other *view) (texts []string) {
	counts := map[string]int{}
	for _, line := range other.Lines {
		counts[line.Text]++
	}
	for _, line := range v.Lines {
		if counts[line.Text]--; counts[line.Text] < 0 {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

// rearranges reports whether the step sorted, filtered or paged: some text is elsewhere or gone, and next to none is new.
func (o *outcome) rearranges() bool {
	added, removed := o.lines()
	const fewLines = 2
	if len(removed) > len(added)+1 {
		return true
	}
	moved := 0
	for i := range min(len(o.before.Lines), len(o.after.Lines)) {
		if o.before.Lines[i].Text != o.after.Lines[i].Text {
			moved++
		}
	}
	return len(o.before.Lines) == len(o.after.Lines) && moved > len(added)+fewLines
}
