package report_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/internal/records/causes"
	"github.com/uiproof/uiproof/results"
)

// manyRecord has 210 runs. The commonest fault has the last name, and is in the last scenarios.
func manyRecord() *results.Record {
	var all []results.Scenario
	for i := range 70 {
		next := scenario(fmt.Sprintf("row-%02d", i), cleanRun(1), cleanRun(2), cleanRun(3))
		for j := range next.Runs {
			if i == 69 || i >= 50 && j == 0 {
				next.Runs[j].Findings = []results.Finding{{Rule: "page/blank", Message: "the page shows nothing"}}
			} else if i < 2 && j == 0 {
				next.Runs[j].Findings = []results.Finding{{Rule: "console/exception", Message: "rows is not defined"}}
			}
		}
		all = append(all, next)
	}
	record := decided(all...)
	for i := range record.Scenarios {
		record.Scenarios[i].Aggregates = aggregate.Scenario(record.Scenarios[i].Runs)
	}
	record.Causes, record.MoreCauses = causes.Rank(record)
	return record
}

func TestABigRunLeadsWithCausesThatLinkToTheirRuns(t *testing.T) {
	r := newReader(t)
	r.open(written(t, manyRecord()), "")
	r.holds(`document.querySelector("#overview > .top + *").id === "causes"`)
	r.sees(".causes .weight", "22 of 210 runs|2 of 210 runs")
	r.holds(`[...document.querySelector("select").options].map(({ text }) => text).join() === "Any rule,page/blank (22),console/exception (2)"`)
	r.sees(".grid li:first-child .name, .runs > :first-child h3", "row-69|row-69 run 1")
	r.press(`.causes li:last-child a[href^="#runs"]`)
	r.sees(".run h3", "row-00 run 1|row-01 run 1")
	r.press(`#runs [role="status"] a`)
	r.sees(`#runs [role="status"]`, "")
}

func TestAReaderKeepsTheirPlace(t *testing.T) {
	r, folder := newReader(t), written(t, manyRecord())
	r.open(folder, "runs?verdict=failed")
	r.MustElement("select").MustSelect("page/blank")
	r.holds(`location.hash === "#runs?verdict=failed&rule=page%2Fblank"`)
	r.MustReload().MustWaitLoad()
	r.sees(`#runs [role="status"]`, "22 of 210 runs match. Show all")

	r.press(".runs > :nth-child(12) h3 a")
	r.sees("h1, .position", "12 of 22|row-58 run 1")
	r.MustNavigateBack()
	r.holds(`document.activeElement.textContent === "row-58 run 1" && ` + focusInView)
	r.press(".runs > :nth-child(12) h3 a")
	r.press(".steps a:last-child")
	r.sees("h1, .position", "13 of 22|row-59 run 1")

	must(t, proto.BrowserGrantPermissions{Permissions: []proto.BrowserPermissionType{proto.BrowserPermissionTypeClipboardReadWrite, proto.BrowserPermissionTypeClipboardSanitizedWrite}}.Call(r.Browser()))
	r.press(".steps button")
	r.sees(`.steps [role="status"]`, "Copied")
	if !r.becomes(`async () => (await navigator.clipboard.readText()).endsWith("#run/row-59/ours/1?verdict=failed&rule=page%2Fblank")`) {
		t.Error("the link was not copied")
	}
	r.press(".steps a") // to a row that the list had not shown yet
	r.holds(`document.activeElement.textContent === "row-59 run 1" && ` + focusInView)

	r.open(folder, "run/row-99/ours/1")
	r.sees(`[role="alert"]`, "The link names no run of this report. It may be from another result.")
}

func TestAFindingLeadsToItsMarkItsValueAndItsLine(t *testing.T) {
	run := failedRun(1)
	run.Findings[1].Path, run.Findings[1].Viewports = "offers[90].price", []string{"desktop", "mobile"}
	run.Findings[1].Boxes = append(run.Findings[1].Boxes, results.Box{Viewport: "mobile", X: 39, Y: 2500, Width: 78, Height: 30})
	long, offers := scenario("flights", run), make([]map[string]int, 100)
	for i := range offers {
		offers[i] = map[string]int{"price": 629 + i}
	}
	long.Data, _ = json.Marshal(map[string]any{"offers": offers})
	r := newReader(t)
	r.open(written(t, decided(long)), "run/flights/ours/1/1")
	r.sees(".rest > :nth-child(-n+2) h2, .tree summary, .leaf", "Prompt|Data|100 values 2 lost")
	r.press(`.viewer button[value="mobile"]`)
	r.holds(`((at) => at.top >= 0 && at.bottom <= innerHeight)(document.querySelector(".box.selected").getBoundingClientRect())`)
	r.press(".finding.selected .link")
	r.sees(".leaf:focus", "price 719 missing")
	r.holds(focusInView)

	r.MustSetViewport(390, 800, 1, true)
	r.press(`.viewer button[value="desktop"]`)
	r.press(".viewer .enlarge")
	r.holds(`document.querySelector("dialog[open] img").width === 1280`)
	r.holds(`((at) => at.left >= 0 && at.right <= innerWidth)(document.querySelector("dialog .box.selected").getBoundingClientRect())`)
	r.press("dialog button")
	r.holds(`!document.querySelector("dialog")`)
}
