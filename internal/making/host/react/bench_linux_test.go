package react_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/react/kit"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// BenchmarkSample checks one page in five forms by turns, so that a busy machine slows all alike. The
// HTML is the very markup that React rendered: with the CSS that Tailwind made for it, with that and a
// script that does nothing, or with Tailwind 4 or 3 from its CDN. Every sample differs from the last.
func BenchmarkSample(b *testing.B) {
	source, err := os.ReadFile("testdata/orders.tsx")
	if err != nil {
		b.Fatal(err)
	}
	chart := `<ResponsiveContainer height={200}><BarChart data={data.orders}><XAxis dataKey="id" /><YAxis /><Bar dataKey="total" /></BarChart></ResponsiveContainer>`
	withChart := `import { Bar, BarChart, ResponsiveContainer, XAxis, YAxis } from "recharts";` + strings.Replace(string(source), "{/* chart */}", chart, 1)
	b.Run("table", func(b *testing.B) { compareForms(b, string(source)) })
	b.Run("chart", func(b *testing.B) { compareForms(b, withChart) })
}

func compareForms(b *testing.B, source string) {
	engine := start(b, scenarios.Host{})
	var orders []string
	for i := range 12 {
		orders = append(orders, fmt.Sprintf(`{"id": "A-%d", "tea": %q, "status": "Shipped", "total": %d}`, 101+i, []string{"Smoked Birch", "River Mint", "Amber Oolong"}[i%3], 40+7*i))
	}
	data := `{"orders": [` + strings.Join(orders, ",") + `]}`
	css, markup := rendered(b, engine, source, data)
	document := func(head string) string {
		return `<!doctype html><html lang="en"><head><meta name="viewport" content="width=device-width, initial-scale=1"><title>Orders</title>` + head + "</head><body>" + markup + "</body></html>"
	}
	css3, config3 := kit.Theme3()
	forms := []struct {
		name, host, text string
		wall, cpu        time.Duration
	}{
		{name: "react", host: "react", text: source},
		{name: "static", host: "html", text: document("<style>" + css + "</style>")},
		{name: "scripted", host: "html", text: document("<style>" + css + "</style><script>0</script>")},
		{name: "cdn4", host: "html", text: document(`<script src="https://cdn.jsdelivr.net/npm/@tailwindcss/browser@4.3.5"></script><style type="text/tailwindcss">` + kit.Theme4() + "</style>")},
		{name: "cdn3", host: "html", text: document(`<script src="https://cdn.tailwindcss.com"></script><script>tailwind.config = ` + config3 + "</script><style>" + css3 + "</style>")},
	}
	const warmUp, inARow = 1, 3
	for round := range warmUp + b.N {
		for i := range forms {
			form, began, used := &forms[i], time.Now(), processorTime(os.Getpid())
			for n := range inARow {
				text := strings.Replace(form.text, "<h1 ", fmt.Sprintf(`<h1 id="s%d-%d" `, round, n), 1)
				outcome, err := engine.Check(b.Context(), harness.Input{Page: harness.Page{HTML: text, Host: form.host}, Scenario: scenarios.Scenario{Data: []byte(data)}})
				if err != nil || outcome.Run.Verdict != results.Passed {
					b.Fatalf("%s: %v\n%s", form.name, err, told(outcome.Run))
				}
			}
			if round >= warmUp {
				form.wall, form.cpu = form.wall+time.Since(began), form.cpu+processorTime(os.Getpid())-used
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, form := range forms {
		b.ReportMetric(float64(form.wall.Milliseconds())/float64(b.N*inARow), form.name+"-ms")
		b.ReportMetric(float64(form.cpu.Milliseconds())/float64(b.N*inARow), form.name+"-cpu-ms")
	}
}

var loggedPiece = regexp.MustCompile(`piece:([\w+/=]+)`)

// rendered has a component's page log its own styles and markup, in pieces that the console keeps whole.
func rendered(b *testing.B, engine *harness.Engine, source, data string) (css, markup string) {
	const logger = `setTimeout(() => {
		const all = btoa(unescape(encodeURIComponent(document.querySelector("style").textContent + "\0" + document.getElementById("root").outerHTML)));
		for (const piece of all.match(/.{1,1600}/g)) console.log("piece:" + piece);
	}, 2500);`
	outcome, err := engine.Check(b.Context(), harness.Input{Page: harness.Page{HTML: source + logger, Host: "react"}, Scenario: scenarios.Scenario{Data: []byte(data)}})
	if err != nil {
		b.Fatal(err)
	}
	var encoded string
	for _, match := range loggedPiece.FindAllSubmatch(outcome.Evidence[path.Join(path.Dir(outcome.Run.Source), "log.json")], -1) {
		encoded += string(match[1])
	}
	all, err := base64.StdEncoding.DecodeString(encoded)
	css, markup, _ = strings.Cut(string(all), "\x00")
	if err != nil || !strings.HasSuffix(markup, "</main></div>") {
		b.Fatalf("the page did not log itself: %v\n%s", err, told(outcome.Run))
	}
	return css, host.WithoutLines(markup)
}

// processorTime is that of a process and all below it, also those that have ended.
func processorTime(pid int) (total time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	_, after, _ := strings.Cut(string(stat), ") ")
	if fields := strings.Fields(after); len(fields) > 14 {
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			total += processorTime(id)
		}
	}
	return total
}
