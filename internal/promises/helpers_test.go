package promises

import (
	"encoding/json"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recode passes a value through JSON.
func recode[T any](t *testing.T, value any) (into T) {
	check(t, json.Unmarshal(must(json.Marshal(value)), &into))
	return into
}
