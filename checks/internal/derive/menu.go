package derive

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// menu is the options for one step in making a formula. They are grouped by the cues that they account for, so that
// the least that a formula can still come to is known at each step, and little is tried in vain.
type menu[T any] struct {
	label  *label
	groups []group[T]
	// after gives the least that the later steps add, less all that the formula then accounts for.
	after func(cueMask) float64
	least map[cueMask]float64
}

// group is options with one mask, the cheapest first. Its choice is that of the first.
type group[T any] struct {
	choice
	options []*T
	costs   []float64
}

func newMenu[T any](l *label, options []T, of func(*T) *choice, after func(cueMask) float64) *menu[T] {
	m := &menu[T]{label: l, after: after, least: map[cueMask]float64{}}
	index := map[cueMask]int{}
	l.tries += len(options)
	for i := range options {
		c := of(&options[i])
		g, known := index[c.mask]
		if !known {
			g = len(m.groups)
			index[c.mask] = g
			m.groups = append(m.groups, group[T]{choice: *c})
		}
		m.groups[g].options = append(m.groups[g].options, &options[i])
	}
	for i := range m.groups {
		g := &m.groups[i]
		slices.SortStableFunc(g.options, func(a, b *T) int { return cmp.Compare(of(a).cost, of(b).cost) })
		for _, option := range g.options {
			g.costs = append(g.costs, of(option).cost)
		}
		g.choice = l.choose(g.costs[0], g.mask)
	}
	slices.SortStableFunc(m.groups, func(a, b group[T]) int { return cmp.Compare(a.low, b.low) })
	return m
}

// bound is the least that this step and the later ones add to a formula that accounts for some cues so far.
func (m *menu[T]) bound(mask cueMask) float64 {
	least, known := m.least[mask]
	if known {
		return least
	}
	least, without := never, m.after(mask)
	for i := range m.groups {
		g := &m.groups[i]
		if g.low+without >= least {
			break
		}
		least = min(least, g.cost+m.after(mask|g.mask))
	}
	m.least[mask] = least
	return least
}

// within yields the options with which a formula can stay within a limit, and the formula's choices with each.
func (m *menu[T]) within(before choice, limit float64) iter.Seq2[*T, choice] {
	return func(yield func(*T, choice) bool) {
		without := m.after(before.mask)
		for i := range m.groups {
			g := &m.groups[i]
			if before.cost+g.low+without > limit {
				return
			}
			left := limit - before.cost - m.after(before.mask|g.mask)
			for n := 0; n < len(g.costs) && g.costs[n] <= left; n++ {
				if !yield(g.options[n], choice{cost: before.cost + g.costs[n], mask: before.mask | g.mask}) {
					return
				}
			}
		}
	}
}

// apportion raises the costs of a list alike, so that its choices together are at most as likely as some share.
func apportion[T any](list []T, share float64, of func(*T) *choice) {
	mass := 0.0
	for i := range list {
		mass += math.Exp2(-of(&list[i]).cost)
	}
	extra := max(math.Log2(mass/share), 0)
	for i := range list {
		c := of(&list[i])
		c.cost, c.low = c.cost+extra, c.low+extra
	}
}

// sortChoices puts first those that cost the least, for what they account for.
func sortChoices[T any](list []T, of func(*T) *choice) {
	order, lows := make([]int, len(list)), make([]float64, len(list))
	for i := range list {
		order[i], lows[i] = i, of(&list[i]).low
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(lows[a], lows[b]), a-b) })
	unsorted := slices.Clone(list)
	for i, at := range order {
		list[i] = unsorted[at]
	}
}

func (c *choice) own() *choice { return c }
