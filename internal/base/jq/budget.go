package jq

import (
	"context"
	"errors"
	"runtime/metrics"
	"time"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

const (
	baseSteps     = 1_000_000
	stepsPerValue = 1_000
	maxHeapGrowth = 512 << 20
	// slowStep is shorter than any step that takes much memory. Only after one is the heap measured.
	slowStep = 2 * time.Millisecond
)

// Budget is a context that ends a runaway expression. gojq asks for Done before each step, so it can
// count steps, which a busy machine does not change as it would a time limit.
type Budget struct {
	context.Context
	cancel   context.CancelCauseFunc
	steps    int
	maxHeap  uint64
	lastStep time.Time
}

// NewBudget returns the budget for all the work on some data.
func NewBudget(data *datatree.Node) *Budget {
	b := &Budget{steps: baseSteps, maxHeap: heapSize() + maxHeapGrowth, lastStep: time.Now()}
	b.Context, b.cancel = context.WithCancelCause(context.Background())
	data.Walk(func(datatree.Path, *datatree.Node) { b.steps += stepsPerValue })
	return b
}

// Done counts a step.
func (b *Budget) Done() <-chan struct{} {
	now := time.Now()
	if b.steps--; b.steps < 0 {
		b.cancel(errors.New("it takes too many steps; look for a loop that does not end"))
	} else if now.Sub(b.lastStep) > slowStep && heapSize() > b.maxHeap {
		b.cancel(errors.New("it takes too much memory; look for a loop that does not end"))
	}
	b.lastStep = now
	return b.Context.Done()
}

// Err says which limit was passed, if any was.
func (b *Budget) Err() error { return context.Cause(b.Context) }

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
