package vary_test

import (
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/vary"
)

func TestDataKeepsWhatAPageMayDependOn(t *testing.T) {
	for _, c := range []struct{ kind, data, want string }{
		{"values", `{"name":"Oak Shelf","price":148.75,"total":"20.00","stock":40,"city":"東京都"}`, `{"name":"Kao Flehs","price":108.59,"total":"14.60","stock":29,"city":"都京東"}`},
		{"values", `{"id":4711,"shopId":88,"year":2024,"at":1760000000,"count":3,"on":"2026-03-09","state":"open","currency":"EUR","url":"https://a.example/b","city":"Lyon"}`, ""},
		{"values", `{"n":12,"all":[1,1,1,1,1,1,1,1,1,1,1,1]}`, ""},
		{"values", `[{"column":"Backlog","status":"Open"},{"column":"Backlog","status":"Shipped"}]`, ""},
		{"values", `[100,73]`, `[74,53]`},
		{"empty", `{"rows":[{"a":1},{"a":2}],"at":[4.1,5.2],"weather":[{"b":1}]}`, `{"rows":[],"at":[4.1,5.2],"weather":[{"b":1}]}`},
		{"long", `[{"state":"On Hold"},{"state":"On Hold"}]`, ""},
		{"long", `{"name":"Oak Shelf"}`, `{"name":"Oak Shelf` + strings.Repeat(" Oak Shelf", 9) + `"}`},
	} {
		if got := string(vary.Data(c.kind, []byte(c.data), "Shops in Lyon")); got != c.want {
			t.Errorf("%s of %s: got %s, want %s", c.kind, c.data, got, c.want)
		}
	}
}
