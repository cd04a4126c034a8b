// Package promises holds the tests of what a release promises: that every name which a program can
// use stays, and that every file which a user has stored opens whole.
//
// surface.txt lists the names, and "go generate" adds new ones to it; no line may ever leave it. Each
// testdata/format-N was written by a uiproof of that format, and is never edited. Format 2 raised the number of
// baselines alone, and its folder holds only what is new.
package promises

//go:generate go test -run Surface -update
