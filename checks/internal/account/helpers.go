package account

import "slices"

// half rounds a whole number towards zero.
func half[T int | float64](n T) T { return n / 2 }

// most reports whether a part is at least half of a whole, and nearlyAll whether three quarters.
func most(part, whole int) bool      { return part >= whole-part }
func nearlyAll(part, whole int) bool { return most(part-(whole-part), whole) }

func countOf[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }

func valuesOf[K comparable, V any](m map[K]V) (values []V) {
	for _, v := range m {
		values = append(values, v)
	}
	return values
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
