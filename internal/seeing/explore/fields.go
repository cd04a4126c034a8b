package explore

import (
	"context"
	"slices"
	"strconv"
)

// maxOptions is how many other options of a select are tried.
const maxOptions = 3

// tryField gives a field some values. One that filters or sorts is then set back, so that the other controls have the whole page to act on.
func (e *explorer) tryField(ctx context.Context, s *subject, c *control) {
	for _, use := range e.valuesFor(c) {
		if e.stale && !e.reach(ctx, s) {
			return
		}
		e.attempt(ctx, s, nil, use)
	}
	if c.Kind == "text" && isSearch(c) && !s.any((*outcome).reaches) && !e.stale {
		e.attempt(ctx, s, e.valuesFor(c)[:1], stepOn(c, "press", "Enter"))
	}
	if s.filters() && !e.stale {
		back := stepOn(c, "pick", c.Value)
		if c.Kind == "text" {
			back.how = "fill"
		}
		e.attempt(ctx, s, nil, back)
	}
}

// filters reports whether a field changes which records are shown, or their order.
func (s *subject) filters() bool {
	return s.any((*outcome).rearranges) || isSearch(s.control) && s.any((*outcome).reaches)
}

// filtersAtOnce leaves out the text fields that wait for Enter or a button.
func (s *subject) filtersAtOnce() bool {
	return s.filters() && (s.Kind != "text" || s.tries[0].reaches())
}

// valuesFor returns the steps that each give a field another value than it has.
func (e *explorer) valuesFor(c *control) (steps []step) {
	switch c.Kind {
	case "select":
		for i, option := range c.Options {
			if option != "" && strconv.Itoa(i) != c.Value && (i > 0 || !isPrompt(option)) {
				steps = append(steps, stepOn(c, "pick", strconv.Itoa(i)))
			}
		}
		// Of two like selects, such as From and To, each ends on its own option.
		steps = spread(steps, maxOptions)
		twins := slices.DeleteFunc(slices.Clone(e.now.controls), func(other *control) bool { return other.index >= c.index || !slices.Equal(other.Options, c.Options) })
		if len(twins) > 0 && len(steps) > 1 && steps[len(steps)-1].value == twins[0].Value {
			slices.Reverse(steps)
		}
		return steps
	case "picker":
		return []step{stepOn(c, "pick", e.pickedValue(c))}
	}
	use := stepOn(c, "fill", "")
	use.value, use.guessed = e.typedValue(c)
	return []step{use}
}

// fillFor gives a value to each field that a button may read, and returns the steps that a fresh page would need for that.
func (e *explorer) fillFor(ctx context.Context, button *control) (steps []step) {
	if !button.isButton() || button.Kind == "link" {
		return nil
	}
	ticked := map[string]bool{}
	for _, c := range e.now.controls {
		s := e.subjectOf(c.key)
		asked := c.Kind == "toggle" && !ticked[c.Group] && (c.Required || c.Group != "" && !e.now.hasChoice(c.Group))
		if !c.isField() && !asked || s != nil && s.filtersAtOnce() || !slices.Contains(e.now.readersOf(c), e.now.usableOrNot(button.key)) {
			continue
		}
		use, untouched := click(c), !c.Selected
		if c.isField() {
			first := c
			if s != nil {
				first = s.control
			}
			values := e.valuesFor(first)
			if len(values) == 0 {
				continue
			}
			use, untouched = values[len(values)-1], c.Value == first.Value
		}
		ticked[c.Group] = c.Group != ""
		if untouched && !e.stale {
			e.do(ctx, use)
		}
		steps = append(steps, use)
	}
	return steps
}

func (v *view) hasChoice(group string) bool {
	return slices.ContainsFunc(v.controls, func(c *control) bool { return c.Group == group && c.Selected })
}

// readersOf returns the buttons that may read a field or a choice: those of its form, or else the nearest that follow it.
func (v *view) readersOf(field *control) (buttons []*control) {
	nearest := 0
	for _, c := range v.controls {
		inOtherRow := c.row != "" && !field.Place.Within(c.row)
		if c.Kind != "button" && c.Kind != "guess" || c.Covered || c.Role == "tab" || c.Type == "summary" || inOtherRow || c.Place.Within(field.Place) {
			continue
		}
		// The other options of a choice do not read it.
		if c.Path == field.Path && nearness(c.Place, field.Place) >= nearness(field.Place, field.Place)-2 {
			continue
		}
		near := nearness(c.Place, field.Place)
		switch {
		case field.Form != "" && c.Form == field.Form:
			near = len(field.Place)
		case c.index < field.index && !commits(c):
			continue
		case commits(c) && c.Form == field.Form:
			buttons = append(buttons, c)
			continue
		}
		if near > nearest {
			nearest, buttons = near, slices.DeleteFunc(buttons, func(b *control) bool { return !commits(b) })
		}
		if near == nearest {
			buttons = append(buttons, c)
		}
	}
	return buttons
}
