package scenarios

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/export"
	"github.com/uiproof/uiproof/internal/base/words"
)

// notes say what of a file did not become a scenario. skipped has the faults of the unusable rows.
func (r *reading) notes(skipped []string) (notes []string) {
	note := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	ignored, taken, faulty := r.rows.ignored(), len(r.taken.rows), len(skipped)+r.broken
	note(ignored != "", "%s", ignored)
	note(r.passed < r.read, "%d of %s pass its test under where", r.passed, words.Count(r.read, "item"))
	for _, reason := range slices.Sorted(maps.Keys(r.leftOut)) {
		note(true, "left out %s whose %s", words.Count(r.leftOut[reason], "item"), reason)
	}
	note(taken < r.offered, "a sample of %d from %s was taken, with seed = %d", taken, words.Count(r.offered, "item"), r.Seed)
	note(faulty > 0, "left out %s, such as %s", words.Count(faulty, "unusable item"), cmp.Or(r.firstBroken, cmp.Or(skipped...)))
	return notes
}

func (r *reading) whyAllAreLeftOut() string {
	if r.leftOut[noText] == 0 {
		return "each ends with the call of a tool"
	}
	return "each ends with the call of a tool, or has no text in the user's last message"
}

// doubtNotes count the rows that share a doubt.
func doubtNotes(rows []row) (notes []string) {
	numbers := map[export.Doubt][]int{}
	for _, row := range rows {
		for _, doubt := range row.doubts {
			numbers[doubt] = append(numbers[doubt], row.number)
		}
	}
	for _, doubt := range slices.Sorted(maps.Keys(numbers)) {
		items := slices.Compact(numbers[doubt])
		which := fmt.Sprintf("item %d has", items[0])
		if len(items) > 1 {
			which = fmt.Sprintf("%d items, such as item %d, have", len(items), items[0])
		}
		notes = append(notes, which+" "+string(doubt))
	}
	return notes
}
