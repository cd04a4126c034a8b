// Package slow shortens the tests that take minutes. "make test" runs a part of each, with -short, and
// "make test-slow" runs them whole. It finds them by their names, which start with TestSlow.
package slow

import (
	"strings"
	"testing"
)

// Shortened reports whether a slow test should run only a part of its cases.
func Shortened(t *testing.T) bool {
	t.Helper()
	if !strings.HasPrefix(t.Name(), "TestSlow") {
		t.Fatal(`name this test TestSlow…, or it will never run whole`)
	}
	return testing.Short()
}

// Runs reports whether to run the case at an index. A shortened test runs one in every so many.
func Runs(t *testing.T, index, every int) bool {
	t.Helper()
	return !Shortened(t) || index%every == 0
}

// OnlyWhole leaves a test that has no useful part to "make test-slow".
func OnlyWhole(t *testing.T) {
	t.Helper()
	if Shortened(t) {
		t.Skip(`"make test-slow" runs it`)
	}
}
