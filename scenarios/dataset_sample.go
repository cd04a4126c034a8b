package scenarios

import (
	"container/heap"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
)

// sample keeps the rows whose ids draw the lowest lots, or all if its size is zero. A row's lot depends on
// nothing else, so most of a sample stays when the file grows or is sorted.
type sample struct {
	size int
	// rows is a heap with the highest lot on top.
	rows  []row
	bytes int
}

func (s *sample) offer(next row, seed int) {
	sum := sha256.Sum256(fmt.Append(nil, seed, "\x00", next.ID))
	next.lot = binary.BigEndian.Uint64(sum[:])
	heap.Push(s, next)
	if s.size > 0 && len(s.rows) > s.size {
		heap.Pop(s)
	}
}

func (s *sample) inOrder() []row {
	return slices.SortedFunc(slices.Values(s.rows), func(a, b row) int { return a.number - b.number })
}

func (s *sample) Len() int           { return len(s.rows) }
func (s *sample) Less(i, j int) bool { return s.rows[i].lot > s.rows[j].lot }
func (s *sample) Swap(i, j int)      { s.rows[i], s.rows[j] = s.rows[j], s.rows[i] }

func (s *sample) Push(next any) {
	s.rows = append(s.rows, next.(row))
	s.bytes += next.(row).size()
}

func (s *sample) Pop() any {
	last := s.rows[len(s.rows)-1]
	s.rows, s.bytes = s.rows[:len(s.rows)-1], s.bytes-last.size()
	return last
}

func (r row) size() int {
	size := len(r.Prompt) + len(r.Data)
	if r.Output != nil {
		size += len(*r.Output)
	}
	for _, message := range r.Messages {
		size += len(message.Content)
	}
	return size
}
