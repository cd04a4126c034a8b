package host_test

import (
	"testing"

	"github.com/uiproof/uiproof/internal/making/host"
)

func TestTheLineOfAnElementOfAPlainPage(t *testing.T) {
	const page = "<!-- <td>\n-->\n<TABLE>\n<tr><td>Ash<td\n class=price>$98\n<tr><td>Elm<td id=last>$12</table><svg><rect/></svg>"
	for _, c := range []struct {
		script, selector, quoted string
		want                     int
	}{
		{"", "table > tbody > tr:nth-of-type(1) > td.price", "", 4},
		{"", "svg > rect", "", 6},
		{"", "td", "", 0},
		{"", "td:::", "", 0},
		{"<script></script>", "td.price", "found $12", 0},
		{"<script></script>", "td.price", "found $98", 4},
		{"<script></script>", "#last", "", 6},
	} {
		if got := host.NewPlainLines(page+c.script).Of(c.selector, c.quoted); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
