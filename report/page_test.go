package report_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// reader is a person with a report open.
type reader struct {
	testing.TB
	*rod.Page
}

func newReader(t testing.TB) reader {
	t.Helper()
	path, err := browser.Find("")
	must(t, err)
	launch := launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0)
	address, err := launch.Launch()
	must(t, err)
	chromium := rod.New().ControlURL(address).WithPanic(func(cause any) { t.Fatal(cause) }).MustConnect()
	t.Cleanup(func() {
		_ = chromium.Close()
		launch.Cleanup()
	})
	return reader{t, chromium.MustPage().MustSetViewport(1280, 800, 1, false).Timeout(5 * time.Minute)}
}

func (r reader) open(folder results.Folder, fragment string) {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(folder.Path(report.HTMLFile)), "/")
	r.MustNavigate((&url.URL{Scheme: "file", Path: path, Fragment: fragment}).String()).MustWaitLoad()
}

// becomes waits for a function to return true, in this document or the one that a link is loading.
func (r reader) becomes(function string, arguments ...any) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if got, err := r.Eval(function, arguments...); err == nil && got.Value.Bool() {
			return true
		}
	}
	return false
}

// sees waits until the visible elements that match a selector read as wanted, with | between them.
func (r reader) sees(selector, want string) {
	r.Helper()
	const read = `(selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility())
		.map((e) => e.innerText.replace(/\s+/g, " ").trim()).join("|")`
	if !r.becomes(`(selector, want) => (`+read+`)(selector) === want`, selector, want) {
		r.Fatalf("%s reads %q, want %q", selector, r.MustEval(read, selector).Str(), want)
	}
}

func (r reader) holds(condition string) {
	r.Helper()
	if !r.becomes(`() => !!(` + condition + `)`) {
		r.Fatalf("not so: %s", condition)
	}
}

func (r reader) press(selector string) {
	r.Helper()
	r.holds("document.querySelector(`" + selector + "`)?.checkVisibility()")
	r.MustElement(selector).MustClick()
}

const focusInView = `((at) => at.top >= 0 && at.bottom <= innerHeight &&
	document.activeElement.contains(document.elementFromPoint(at.x + at.width / 2, at.y + at.height / 2)))(document.activeElement.getBoundingClientRect())`

func TestFilterOpenARunAndFollowAFinding(t *testing.T) {
	r, folder := newReader(t), written(t, mixedRecord())
	must(t, os.RemoveAll(folder.Path("evidence"))) // a small report needs no other file
	r.open(folder, "")
	r.sees("h1", "Failed")
	r.sees(".run h3", "flights run 2|flights run 3|flights run 4|flights run 1|hotels run 1")
	r.press(`button[value="blocked"]`)
	r.sees(".run .cause", "the provider is down")
	r.press(`button[value="all"]`)
	r.MustElement("input").MustInput("hotel")
	r.sees(".run h3", "hotels run 1")
	r.MustElement("input").MustSelectAllText().MustInput("$719")
	r.sees(".run h3", "flights run 2")
	r.MustElement("select").MustSelect("layout/overflow")
	r.sees(".run .message", "the page is 40 px wider than the viewport")

	r.press(".run h3 a")
	r.sees("h1", "flights run 2")
	r.holds(`document.querySelector(".shot img").naturalWidth === 1280`)
	r.sees(".leaf", "id 12345678901234567890 not checked|name Ash Air unseen|price $98 found|name Elm Air found|price $719 missing")
	r.sees(".console code", "<b>slow</b> (line 2)")

	for _, width := range []int{1280, 390} {
		r.MustSetViewport(width, 800, 1, false)
		// The second finding is far down the other viewport's screenshot.
		r.press(".finding:nth-child(2) button")
		r.sees(`.viewer [aria-pressed="true"], .box.selected`, "mobile 2 findings|2")
		r.holds(`document.activeElement.closest(".box.selected") && ` + focusInView)
		r.holds(`((box, shot) => Math.abs((box.x - shot.x) / shot.width - 0.1) + Math.abs((box.y - shot.y) / shot.height - 0.9) < 0.005)(
			...[".box.selected", ".shot img"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`)
		r.press(`.viewer button[value="desktop"]`)
		r.press(".box .pin")
		r.sees(".finding.selected .message", `"$719" is not on the page`)
		r.holds(`document.activeElement.closest(".finding.selected") && ` + focusInView)
	}
	r.press(".finding.warn button")
	r.press(".finding.warn .link")
	r.sees(".listing :focus", "<table>")

	r.MustNavigateBack()
	r.sees(".run h3", "flights run 2")
	r.holds(`document.activeElement.matches(".run h3 a")`)
}

func TestKeyboardLinksAndComparisons(t *testing.T) {
	record := comparedRecord()
	record.Scenarios[0].Runs[1].Findings[1].Viewports = []string{"mobile"} // so that only there the two sides differ
	r, folder := newReader(t), written(t, record)
	r.open(folder, "run/flights/ours/2/2")
	r.sees(".finding.selected .message", "it is transparent")
	r.press(".steps a")
	r.sees("h1, .verdict .lead", "Failed|rival and ours cannot be told apart See the comparison")
	r.sees("#baseline .lead", "1 regression against the baseline")
	r.sees(`.sides .caption, .beside [aria-pressed="true"]`, "mobile|rival run 1, the first of 2|ours run 2, the worst of 2")
	r.press(`.beside button[value="desktop"]`)
	r.holds(`[...document.querySelectorAll(".sides img")].map(({ naturalWidth }) => naturalWidth).join() === "1280,1280"`)
	r.sees(".changes li, .notice li", "Regression flights lost its price more often|hotels is not in the baseline")
	r.holds(`[...document.querySelectorAll(".plot .range")].map(({ style }) => style.left + style.width).join() === "34%66%,10%80%"`)
	r.MustElement(".theme").MustFocus()
	r.Keyboard.MustType(input.Tab, input.Tab, input.Tab, input.ArrowRight, input.ArrowDown, input.Enter)
	r.sees("h1", "flights (rival) run 2")
}

func TestNothingFromAPageRunsInTheReport(t *testing.T) {
	r, folder := newReader(t), written(t, markupRecord())
	if strings.Contains(content(t, folder, report.HTMLFile), "from outside the folder") {
		t.Error("the report holds a file from outside its folder")
	}
	for _, fragment := range []string{"", "run/flights/ours/1"} {
		r.open(folder, fragment)
		r.holds(`document.querySelector("#overview")?.hidden === ` + fmt.Sprint(fragment != ""))
		r.MustEval(`() => document.querySelectorAll("details").forEach((details) => { details.open = true })`)
		r.holds(`document.querySelector("main").innerText.includes("</script><img src=x")`)
		r.holds(`document.title !== "ran" && !document.querySelector("[onerror], main script, a:not([href^='#'])")`)
	}
	r.press("button.addition")
	r.holds(`document.querySelector(".box.accounted .pin").title.includes("</script><img src=x") && !document.querySelector("[onerror]")`)
	r.sees(".listing :first-child", "<script>document.title = 'ran'</script>")
	r.MustEval(`() => document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }))`)
	r.holds(`document.title !== "ran"`)

	must(t, proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(r))
	r.open(written(t, mixedRecord()), "")
	wantAll(t, "the page without scripts", r.MustElement("pre").MustText(), "offers[1].price", "FAILED")
}

func TestATextBeyondTheRoomIsLinked(t *testing.T) {
	const source = "evidence/source.html.txt"
	record := mixedRecord()
	folder := written(t, record)
	must(t, folder.WriteFile(source, []byte(content(t, folder, source)+strings.Repeat(" ", 600<<10))))
	must(t, report.Write(folder, record))
	r := newReader(t)
	r.open(folder, "run/flights/ours/2")
	r.press("#source a")
	r.holds(`document.contentType === "text/plain" && document.title !== "ran"`)
}

func TestOurReportPassesOurChecks(t *testing.T) {
	pages := map[string]string{
		"failed":   content(t, written(t, mixedRecord()), report.HTMLFile),
		"compared": content(t, written(t, comparedRecord()), report.HTMLFile),
		"many":     content(t, written(t, manyRecord()), report.HTMLFile),
	}
	pages["run"] = strings.Replace(pages["failed"], "<head>", `<head><script>location.hash = "run/flights/ours/2"</script>`, 1)
	pages["pages"] = strings.Replace(content(t, written(t, repairedRecord()), report.HTMLFile), "<head>", `<head><script>location.hash = "run/flights/ours/1"</script>`, 1)
	config := &scenarios.Config{}
	config.Viewports = append(config.AllViewports(), results.Viewport{ID: "dark", Width: 1280, Height: 800, Dark: true})
	for id := range pages {
		config.Scenarios = append(config.Scenarios, scenarios.Scenario{ID: id, Runs: 1})
	}
	config.Browser.Timeout = time.Minute
	result, err := harness.Run(t.Context(), harness.Options{Config: config, Out: t.TempDir(), Generators: map[string]harness.Generator{
		"report": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
			return harness.Page{HTML: pages[request.ID]}, nil
		})}})
	must(t, err)
	for _, scenario := range result.Record.Scenarios {
		if run := scenario.Runs[0]; run.Verdict != results.Passed || len(run.Findings) > 0 {
			t.Errorf("%s is %s: %+v %+v", scenario.ID, run.Verdict, run.Blockers, run.Findings)
		}
	}
}

// BenchmarkReport measures a result of 2,000 runs.
func BenchmarkReport(b *testing.B) {
	record := largeRecord()
	r, folder := newReader(b), written(b, record)
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			must(b, report.Write(folder, record))
		}
	})
	const painted = `() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			r.open(folder, "")
			r.MustEval(painted)
		}
	})
	b.Run("search", func(b *testing.B) {
		for b.Loop() {
			r.MustElement("input").MustSelectAllText().MustInput("scenario-1 $719")
			r.MustEval(painted)
		}
	})
}
