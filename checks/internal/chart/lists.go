package chart

import (
	"cmp"
	"slices"
)

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func every[T any](items []T, test func(T) bool) bool { return count(items, test) == len(items) }

// most reports whether more than half of the items pass a test.
func most[T any](items []T, test func(T) bool) bool { return 2*count(items, test) > len(items) }

func collect[T, U any](items []T, of func(T) U) []U {
	if len(items) == 0 {
		return nil
	}
	values := make([]U, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	return values
}

// sortedBy returns a copy in which items of equal keys keep their order.
func sortedBy[T any](items []T, key func(T) float64) []T {
	sorted := slices.Clone(items)
	slices.SortStableFunc(sorted, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	return sorted
}

// least returns the first item with the lowest key, or the zero value if there is none.
func least[T any](items []T, key func(T) float64) (best T) {
	var lowest float64
	for i, item := range items {
		if k := key(item); i == 0 || k < lowest {
			best, lowest = item, k
		}
	}
	return best
}

// clusters sorts items by a key, and cuts them into runs whose keys lie within a tolerance of the run's first.
func clusters[T any](items []T, tolerance float64, key func(T) float64) (runs [][]T) {
	sorted, start := sortedBy(items, key), 0
	for i := range sorted {
		if i+1 == len(sorted) || key(sorted[i+1])-key(sorted[start]) > tolerance {
			runs, start = append(runs, sorted[start:i+1:i+1]), i+1
		}
	}
	return runs
}

// groups gathers the items of each key, in the order in which the keys first occur.
func groups[T any, K comparable](items []T, key func(T) K) (all [][]T) {
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k], all = len(all), append(all, nil)
		}
		all[index[k]] = append(all[index[k]], item)
	}
	return all
}

func longest[T any](lists [][]T) []T {
	return least(lists, func(list []T) float64 { return -float64(len(list)) })
}

// nearest returns the index of the item whose key is nearest to a value. The items are sorted by it, and are not none.
func nearest[T any](sorted []T, value float64, key func(T) float64) int {
	i, _ := slices.BinarySearchFunc(sorted, value, func(item T, v float64) int { return cmp.Compare(key(item), v) })
	if i == len(sorted) || i > 0 && value-key(sorted[i-1]) <= key(sorted[i])-value {
		return i - 1
	}
	return i
}

func itself(v float64) float64 { return v }

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// spread is how far the greatest of some values lies from the least.
func spread(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Max(values) - slices.Min(values)
}

// steps returns the differences between neighbours.
func steps(values []float64) (differences []float64) {
	for i := 1; i < len(values); i++ {
		differences = append(differences, values[i]-values[i-1])
	}
	return differences
}

// evenShare is how far the steps of an even row may differ, as a share of the usual one. Months differ by a tenth.
const evenShare = 0.2

// even reports whether sorted values are evenly spaced.
func even(values []float64) bool {
	gaps := steps(values)
	return spread(gaps) <= evenShare*median(gaps)+snap
}

func last[T any](items []T) T { return items[len(items)-1] }

// oneIf turns a condition into a term of a sum, or into a key to sort by.
func oneIf(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
