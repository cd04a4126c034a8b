package selection_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/selection"
)

const offers = `{"data": {"offers": [
	{"id": 9007199254740993, "stops": 0, "price": {"total": "180.34"}, "tags": ["wifi"]},
	{"id": 9007199254740992, "stops": 1, "price": {"total": "99.00"}, "tags": []},
	{"id": 3, "stops": 0, "price": {"total": "1000"}, "tags": ["meal", "wifi"]},
	{"id": 4, "stops": 0, "price": {"total": "180.340"}, "tags": []}]}, "none": []}`

func parse(t *testing.T, data string) *datatree.Node {
	t.Helper()
	root, err := datatree.ParseJSON([]byte(data))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestStandings(t *testing.T) {
	t.Setenv("SELECTION_TEST", "set")
	// want has the count, then each record's standing (wanted, tied, past the limit or rejected) and rank.
	for _, c := range []struct {
		name, data, records, where, sort string
		limit                            int
		want                             string
	}{
		{"all", offers, "data.offers", "", "", 0, "4: w0 w0 w0 w0"},
		{"cheapest", offers, ".data.offers[]", ".stops == 0", "price.total", 2, "2: w0 r3 p2 w0"},
		{"a tie across the limit", offers, "data.offers", "", ".price.total", 2, "2: t1 w0 p3 t1"},
		{"descending", offers, "data.offers", "", "-price.total", 1, "1: p1 p3 w0 p1"},
		{"a limit with no sort", offers, "data.offers", ".stops == 0", "", 2, "2: t0 r3 t0 t0"},
		{"a limit that all fit", offers, "data.offers", ".stops == 0", "", 5, "3: w0 r3 w0 w0"},
		{"long numbers", offers, "data.offers", ".id > 9007199254740992", "", 0, "1: w0 r1 r1 r1"},
		{"long numbers in order", offers, "data.offers", "", "id", 0, "4: w3 w2 w0 w1"},
		{"several results", offers, "data.offers", `.tags[] == "wifi"`, "", 0, "2: w0 r2 w0 r2"},
		{"select", offers, "data.offers", `select((.price.total | tonumber) < 100)`, "", 0, "1: r1 w0 r1 r1"},
		{"a field that may be absent", offers, "data.offers", ".sold? != true", "", 0, "4: w0 w0 w0 w0"},
		{"one field of two is absent", offers, "data.offers", ".sold or .stops == 1", "", 0, "1: r1 w0 r1 r1"},
		{"no environment", offers, "data.offers", "env.SELECTION_TEST", "", 0, "0: r0 r0 r0 r0"},
		{"an empty list", offers, "none", ".a == 1", "b", 3, "0:"},
		{"an index", offers, "data.offers[2].tags", "", "-.", 0, "2: w1 w0"},
		{"a key with a dot", `{"a.b": [{"c.d": 2}, {"c.d": 1}]}`, "a.b", "", "c.d", 0, "2: w1 w0"},
		{"instants", `["2026-03-09T12:00:00+09:00", "2026-03-09T04:00Z", "2026-03-08 22:00:00-05:00"]`, "", "", ".", 0, "3: w0 w2 w0"},
		{"prices", `["$1,248", "$864.50", "-$5", 900]`, "", "", ".", 0, "4: w3 w1 w0 w2"},
		{"durations", `["PT10H", "PT9H30M", "P1D", "PT570M"]`, ".", "", ".", 0, "4: w2 w0 w3 w0"},
		{"text", `["Zoe", "émile", "adam", "ADAM"]`, "[]", "", ".", 0, "4: w3 w2 w0 w0"},
		{"absent last", `[{"a": null}, {"a": 2}, {}, {"a": 1}]`, "", "", "a", 0, "4: w2 w1 w2 w0"},
		{"absent last, descending", `[{"a": null}, {"a": 2}, {}, {"a": 1}]`, "", "", "-a", 0, "4: w2 w0 w2 w1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			list, err := selection.Evaluate(parse(t, c.data), c.records, c.where, c.sort, c.limit)
			if err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprintf("%d:", list.Count)
			for _, record := range list.Records {
				got += fmt.Sprintf(" %c%d", "wtpr"[record.Standing], record.Rank)
			}
			if got != c.want || list.Sorted != (c.sort != "") {
				t.Errorf("got %q, sorted %v; want %q", got, list.Sorted, c.want)
			}
		})
	}
}

func TestPathsAndKeysAreThoseOfTheData(t *testing.T) {
	list, err := selection.Evaluate(parse(t, offers), ".data.offers[]", "", "price.total", 0)
	if err != nil {
		t.Fatal(err)
	}
	if want := (selection.Record{Path: "data.offers[3]", Rank: 1, Key: "180.340"}); list.Path != "data.offers" || list.Records[3] != want {
		t.Errorf("got %+v", list)
	}
}

func TestErrors(t *testing.T) {
	const lists, fields = ` (valid: data.offers, data.offers[0].tags, none)`, ` (valid: id, price.total, stops, tags[0])`
	for _, c := range []struct {
		records, where, sort string
		limit                int
		want                 string
	}{
		{"offers", "", "", 0, `records: the data has no "offers"; did you mean "data.offers"?` + lists},
		{"data", "", "", 0, `records: "data" is a table, not a list; did you mean "data.offers"?` + lists},
		{"", "", "", 0, `records: the data is a table, not a list; did you mean "none"?` + lists},
		{"data.offers[].tags", "", "", 0, `records: "data.offers[].tags" is not one list, since [] stands for any index; did you mean "data.offers[0].tags"?` + lists},
		{"data.offers", "", "", -1, `limit: -1 is negative; leave it out to ask for all records that pass`},
		{"data.offers", "", "-stop", 0, `sort: no record has "stop"; did you mean "stops"?` + fields},
		{"data.offers", "", "price", 0, `sort: "price" is a table in data.offers[0], which has no order; did you mean "price.total"?` + fields},
		{"none", ".stops ==", "", 0, `where: ".stops ==": unexpected EOF at character 10`},
		{"none", ".a == 'é'", "", 0, `where: ".a == 'é'": unexpected token "'" at character 7; jq needs double quotes`},
		{"none", ".a && .b", "", 0, `where: ".a && .b": unexpected token "&" at character 4; jq writes "and", "or" and "| not"`},
		{"none", ".a = 0", "", 0, `where: ".a = 0": = sets a field; to compare, write ==`},
		{"none", "input", "", 0, `where: "input": input(s)/0 is not allowed`},
		{"none", `include "a"; .`, "", 0, `where: "include \"a\"; .": cannot load module: "a"`},
		{"data.offers", "stops == 0", "", 0, `where: "stops == 0": function not defined: stops/0; for the field, write .stops`},
		{"data.offers", ".stop == 0", "", 0, `where: ".stop == 0": no record has "stop" (if that is as it should be, write .stop?); did you mean "stops"?` + fields},
		{"data.offers", ".stops == 0 and .price.total < 200", "", 0,
			`where: ".stops == 0 and .price.total < 200": price.total is text in the data, which jq does not compare with a number by value; write (.price.total | tonumber)`},
		{"data.offers", "1 / (.stops - 1)", "", 0, `where: "1 / (.stops - 1)" fails at data.offers[1]: cannot divide number (1) by: number (0)`},
		{"data.offers", "try repeat(1)", "", 0, `where: "try repeat(1)" fails at data.offers[0]: it takes too many steps; look for a loop that does not end`},
		{"data.offers", "def f: 1 + f; f", "", 0, `where: "def f: 1 + f; f" fails at data.offers[0]: it takes too many steps; look for a loop that does not end`},
		{"data.offers", "tojson | until(false; . + .)", "", 0, `where: "tojson | until(false; . + .)" fails at data.offers[0]: it takes too much memory; look for a loop that does not end`},
	} {
		if _, err := selection.Evaluate(parse(t, offers), c.records, c.where, c.sort, c.limit); fmt.Sprint(err) != c.want {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestALongListIsNoRunaway(t *testing.T) {
	data := "[" + strings.Repeat(`{"name": "Ada"},`, 50_000) + `{"name": "Bo"}]`
	list, err := selection.Evaluate(parse(t, data), "", `.name | ascii_downcase | test("^b")`, "name", 0)
	if err != nil || list.Count != 1 {
		t.Fatalf("got %v", err)
	}
}
