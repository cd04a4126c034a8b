// Package reference holds the tests that keep the generated parts of the manual current: the JSON
// Schemas, from the Go types, and docs/rules.md, from the catalogue of rules. To write them again:
//
//	go generate ./internal/reference
package reference

//go:generate go test -run Current -update
