// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the valid name closest to a wrong one, or "" if there are none.
func Nearest(wrong string, valid []string) string {
	wrong = strings.ToLower(wrong)
	best, least := "", 0
	for _, name := range slices.Sorted(slices.Values(valid)) {
		lower := strings.ToLower(name)
		distance := 2 * levenshtein.ComputeDistance(wrong, lower)
		if len(wrong) > 2 && len(lower) > 2 && (strings.Contains(lower, wrong) || strings.Contains(wrong, lower)) {
			distance /= 4 // a forgotten prefix is nearer than its length says
		}
		if best == "" || distance < least {
			best, least = name, distance
		}
	}
	return best
}

// Hint returns the end of an error message: the nearest name and, if they are few, all of them.
func Hint(wrong string, valid []string) string {
	switch {
	case len(valid) == 0:
		return ""
	case len(valid) == 1 || len(valid) > 12:
		return fmt.Sprintf("; did you mean %q?", Nearest(wrong, valid))
	}
	return fmt.Sprintf("; did you mean %q? (valid: %s)", Nearest(wrong, valid), strings.Join(valid, ", "))
}

// Misspelt returns the valid name that a wrong one is a slip of, if it is that close to one.
func Misspelt(wrong string, valid []string) (meant string, near bool) {
	for _, name := range valid {
		if isSwap(strings.ToLower(wrong), name) {
			return name, true
		}
	}
	meant = Nearest(wrong, valid)
	return meant, meant != "" && levenshtein.ComputeDistance(strings.ToLower(wrong), meant) <= len(meant)/4
}

// isSwap reports whether a name is another with two neighbouring letters swapped. That is one slip, but two edits.
func isSwap(wrong, name string) bool {
	for i := 1; i < len(name); i++ {
		if wrong == name[:i-1]+name[i:i+1]+name[i-1:i]+name[i+1:] {
			return true
		}
	}
	return false
}
