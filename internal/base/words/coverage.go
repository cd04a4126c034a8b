package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// namedLists is the most lists that a line of coverage names.
const namedLists = 3

// Coverage says how much of their data some runs of one scenario show, as in "3 of 50 offers, 6 of
// 14 fields", with a range where they differ. It is empty if none of them has coverage.
func Coverage(runs ...results.Run) string {
	var pages [][]results.Coverage
	for _, run := range runs {
		if run.Fidelity != nil && len(run.Fidelity.Coverage) > 0 {
			pages = append(pages, run.Fidelity.Coverage)
		}
	}
	if len(pages) == 0 {
		return ""
	}
	lists := listsOf(pages)
	named := len(lists)
	if named > namedLists {
		named = namedLists - 1
	}
	var parts []string
	for _, list := range lists[:named] {
		shown := spread(pages, func(c results.Coverage) int { return oneIf(c.Path == list.Path) * c.ShownRecords })
		parts = append(parts, fmt.Sprintf("%s of %d %s", shown, list.Records, listName(list, lists[:named])))
	}
	if rest := lists[named:]; len(rest) > 0 {
		shown := spread(pages, func(c results.Coverage) int { return oneIf(c.ShownRecords > 0 && indexOf(rest, c.Path) >= 0) })
		parts = append(parts, fmt.Sprintf("%s of %d other lists", shown, len(rest)))
	}
	fields := 0
	for _, page := range pages {
		fields = max(fields, sum(page, func(c results.Coverage) int { return c.Fields }))
	}
	shown := spread(pages, func(c results.Coverage) int { return len(c.ShownFields) })
	return strings.Join(append(parts, shown+" of "+Count(fields, "field")), ", ")
}

// listsOf returns the lists that have records: first those that a page shows, and outer ones before inner ones.
func listsOf(pages [][]results.Coverage) (lists []results.Coverage) {
	for _, c := range slices.Concat(pages...) {
		if at := indexOf(lists, c.Path); at >= 0 {
			lists[at].ShownRecords = max(lists[at].ShownRecords, c.ShownRecords)
		} else if c.Path != "" && c.Records > 0 {
			lists = append(lists, c)
		}
	}
	slices.SortStableFunc(lists, func(a, b results.Coverage) int {
		return cmp.Or(oneIf(b.ShownRecords > 0)-oneIf(a.ShownRecords > 0), strings.Count(a.Path, "[]")-strings.Count(b.Path, "[]"))
	})
	return lists
}

func indexOf(lists []results.Coverage, path string) int {
	return slices.IndexFunc(lists, func(c results.Coverage) bool { return c.Path == path })
}

// listName returns a list's last key, or its whole path if another list has that key too.
func listName(list results.Coverage, all []results.Coverage) string {
	key := func(c results.Coverage) string {
		return strings.TrimRight(c.Path[strings.LastIndex(c.Path, ".")+1:], "[]")
	}
	if slices.ContainsFunc(all, func(c results.Coverage) bool { return c.Path != list.Path && key(c) == key(list) }) {
		return "in " + list.Path
	}
	return cmp.Or(key(list), "records")
}

// spread writes the least and the most that a count adds up to on a page.
func spread(pages [][]results.Coverage, count func(results.Coverage) int) string {
	sums := make([]int, len(pages))
	for i, page := range pages {
		sums[i] = sum(page, count)
	}
	if least, most := slices.Min(sums), slices.Max(sums); least < most {
		return fmt.Sprintf("%d–%d", least, most)
	}
	return fmt.Sprint(sums[0])
}

func sum(page []results.Coverage, count func(results.Coverage) int) (total int) {
	for _, c := range page {
		total += count(c)
	}
	return total
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
