package llm

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/uiproof/uiproof/scenarios"
)

// ErrBudget marks a call that was not made because the budget is spent.
var ErrBudget = errors.New("the budget is spent")

// Budget caps what the clients that share it spend. A nil Budget allows everything.
//
// The cost of a call is known only afterwards. So each call under way is reckoned at the dearest so
// far, and a new one waits while those could use up the rest: the cap is passed by about one call.
type Budget struct {
	limit scenarios.Budget

	mu             sync.Mutex
	settled        chan struct{}
	underWay       int
	spent, dearest scenarios.Budget
}

// NewBudget returns a budget, or nil if there is no limit.
func NewBudget(limit scenarios.Budget) *Budget {
	if limit == (scenarios.Budget{}) {
		return nil
	}
	return &Budget{limit: limit, settled: make(chan struct{})}
}

// admit waits until a call may start. One that is admitted must be settled.
func (b *Budget) admit(ctx context.Context) error {
	if b == nil {
		return nil
	}
	for {
		b.mu.Lock()
		err, settled := b.check(0), b.settled
		free := err == nil && (b.underWay == 0 || b.dearest.Tokens > 0 && b.check(b.underWay) == nil)
		if free {
			b.underWay++
		}
		b.mu.Unlock()
		if free || err != nil {
			return err
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// check returns an error if the budget would be spent after so many more calls.
func (b *Budget) check(calls int) error {
	if tokens := b.spent.Tokens + calls*b.dearest.Tokens; b.limit.Tokens > 0 && tokens >= b.limit.Tokens {
		return fmt.Errorf("%w: %d tokens used, and budget.tokens is %d", ErrBudget, tokens, b.limit.Tokens)
	}
	if cost := b.spent.Cost + float64(calls)*b.dearest.Cost; b.limit.Cost > 0 && cost >= b.limit.Cost*(1-1e-9) {
		return fmt.Errorf("%w: the calls cost %.6g, and budget.cost is %g", ErrBudget, cost, b.limit.Cost)
	}
	return nil
}

// charge counts what an admitted call has spent so far, and reports whether any of the budget is left.
func (b *Budget) charge(usage Usage) bool {
	if b == nil {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	tokens := usage.InputTokens + usage.OutputTokens
	b.spent.Tokens, b.dearest.Tokens = b.spent.Tokens+tokens, max(b.dearest.Tokens, tokens)
	if usage.Cost != nil {
		b.spent.Cost, b.dearest.Cost = b.spent.Cost+*usage.Cost, max(b.dearest.Cost, *usage.Cost)
	}
	return b.check(0) == nil
}

// settle charges the rest, and ends the call.
func (b *Budget) settle(usage Usage) {
	if b == nil {
		return
	}
	b.charge(usage)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.underWay--
	close(b.settled)
	b.settled = make(chan struct{})
}
