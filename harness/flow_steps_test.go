package harness_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func TestFramesFilesAndHistoryWorkInAPageAndInAView(t *testing.T) {
	const controls = `<p role="status" id="out"></p>
<label>Voucher <input type="file" onchange="this.files[0].text().then((text) => out.textContent = text)"></label>
<button onclick="location.hash = 'next'; onhashchange = () => out.textContent = location.hash || 'first'">Next</button>
<button onclick="Object.assign(document.createElement('a'), {download: 'kettles.txt', href: self.URL.createObjectURL(new Blob([list.textContent]))}).click()">Export</button>
<a href="https://shop.test/help" target="_blank">Help</a>
<div style="height: 900px"></div><iframe title="Pay" srcdoc="<html lang='en'><label>Holder <input></label>"></iframe>`
	status, holder := &scenarios.Target{Role: "status"}, &scenarios.Target{Label: "Holder"}
	steps := []scenarios.Step{
		{Action: "upload", Target: &scenarios.Target{Label: "Voucher"}, Value: new("voucher.txt")},
		{Assert: "text", Target: status, Equals: new("half price")},
		{Action: "fill", Target: holder, Value: new("Ada")},
		{Assert: "value", Target: holder, Equals: new("Ada")},
		{Action: "click", Target: &scenarios.Target{Text: "Next"}},
		{Assert: "text", Target: status, Equals: new("#next")},
		{Action: "back"},
		{Assert: "text", Target: status, Equals: new("first")},
	}
	opening := []scenarios.Step{
		{Action: "click", Target: &scenarios.Target{Text: "Export"}},
		{Assert: "download", Name: "kettles.txt", Contains: "Iron Heron"},
		{Action: "click", Target: &scenarios.Target{Text: "Help"}},
		{Assert: "popup", Equals: new("https://shop.test/help")},
	}
	for _, host := range []string{"html", "mcp-app"} {
		t.Run(host, func(t *testing.T) {
			config := oneViewport()
			config.Host, config.Dir, config.Flow.Timeout = host, t.TempDir(), time.Minute
			if err := os.WriteFile(filepath.Join(config.Dir, "voucher.txt"), []byte("half price"), 0o644); err != nil {
				t.Fatal(err)
			}
			input := ofKettles(viewWith(handshake+drawResult, controls))
			input.Scenario.Steps = steps
			if host == "html" { // a view's sandbox allows neither
				input = ofKettles(viewWith("draw("+kettles+")", controls))
				input.Scenario.Steps = slices.Concat(opening, steps)
			}
			if run := checkOne(t, engineFor(t, config), input); len(run.Flows) != 1 || run.Flows[0].Verdict != results.Passed {
				t.Errorf("%s\n%+v", told(run), run.Flows)
			}
		})
	}
}
