package chart_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
)

// The scene is made once, as the checks share theirs, so what it works out of texts is not counted.
func BenchmarkRead(b *testing.B) {
	pool := browsertest.Start(b, browsertest.Quick)
	for _, kind := range []struct {
		name, cell string
		rows       []int
	}{
		{"no charts", `<span style="background:#eee">%d in stock</span>`, []int{100, 10000}},
		{"a bar in each row", `<div style="background:#eee;width:200px"><div style="background:teal;height:8px;width:%d%%"></div></div>`, []int{100, 1000, 10000}},
		{"a sparkline in each row", `<svg width="90" height="24"><path d="M0 9l20 5l20 -9l20 .%dl20 4" fill="none" stroke="teal"/></svg>`, []int{100, 1000, 10000}},
	} {
		for _, rows := range kind.rows {
			b.Run(fmt.Sprintf("%s/%d rows", kind.name, rows), func(b *testing.B) {
				var html strings.Builder
				for i := range rows {
					fmt.Fprintf(&html, "<tr><td>Item %d<td>"+kind.cell, i, i*37%100)
				}
				s := scene.New(render(b, pool, "<!doctype html><table>"+html.String(), viewports[0])[0])
				if found := len(chart.Read(s, "en")) > 0; found == (kind.name == "no charts") {
					b.Fatalf("has charts: %t", found)
				}
				for b.Loop() {
					chart.Read(s, "en")
				}
			})
		}
	}
}
