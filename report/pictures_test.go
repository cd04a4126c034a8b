package report_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// sampled runs a generator of the main part of a page, and returns the result.
func sampled(t *testing.T, options harness.Options, main func(harness.Request) string) *harness.Result {
	t.Helper()
	options.Out, options.Config.Browser.Timeout = t.TempDir(), time.Minute
	options.Generators = map[string]harness.Generator{"ours": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
		return harness.Page{HTML: `<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width"><main><h1>Shop</h1>` +
			main(request) + "</main></html>"}, nil
	})}
	result, err := harness.Run(t.Context(), options)
	must(t, err)
	return result
}

func TestARegressionOpensItsRunsBesideTheOldPage(t *testing.T) {
	config := &scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "booking", Runs: 3}}, Gates: map[string]scenarios.Gate{"regression": {Policy: results.AnyChange}}}
	accepted := sampled(t, harness.Options{Config: config}, func(harness.Request) string { return "<p>Booked</p>" })
	file := filepath.Join(t.TempDir(), "baseline.json")
	saved, err := baseline.Accept(accepted.Record)
	must(t, err)
	must(t, os.WriteFile(file, saved.Encode(), 0o600))
	pictures, photos := results.Folder(baseline.PicturesDir(file)), results.Folder(t.TempDir())
	must(t, errors.Join(pictures.WriteFile("gone/ours/mobile.jpg", nil), photos.WriteFile("trip/a.jpg", nil), os.Symlink(string(photos), pictures.Path("link"))))
	_, err = baseline.SavePictures(file, accepted.Folder, accepted.Record)
	must(t, err)
	if left, _ := filepath.Glob(pictures.Path("*/*/*.jpg")); len(left) != 3 || !strings.Contains(left[2], "trip") {
		t.Errorf("want two new pictures and the photo behind the link, got %q", left)
	}
	widen := func(request harness.Request) string {
		return "<p>Booked</p>" + strings.Repeat("<style>main{min-width:900px}</style>", min(request.Run-1, 1))
	}
	worse := sampled(t, harness.Options{Config: config, Baseline: file}, widen)
	must(t, os.RemoveAll(worse.Folder.Path("evidence")))
	var terminal strings.Builder
	report.Terminal(&terminal, worse.Folder, worse.Record)
	wantAll(t, "the terminal", terminal.String(), "3 runs passed, but the regression gate fails")

	r := newReader(t)
	r.open(worse.Folder, "")
	r.sees(".change .alike a", "booking run 2|booking run 3")
	r.sees(`.change [aria-pressed="true"], .change .caption`, "mobile|Before the top of an accepted page|Now booking run 2")
	r.holds(`((old, now) => old.naturalWidth > 0 && old.naturalWidth <= 390 && now.naturalWidth > 900)(...document.querySelectorAll(".change img"))`)
	r.sees(".change .edge", "Beyond the 390 px screen")
	r.holds(`document.querySelectorAll(".grid .cell.failed").length === 2 && !document.querySelector("main").innerText.includes("only warn")`)
	r.press(`button[value="failed"]`)
	r.sees(".run h3", "booking run 2|booking run 3")
	r.press(".change .alike a")
	r.sees(".title .pill, .finding.selected .tags .quiet", "Regression|layout/overflow · a regression · mobile")

	must(t, os.RemoveAll(baseline.PicturesDir(file)))
	r.open(sampled(t, harness.Options{Config: config, Baseline: file}, widen).Folder, "")
	r.sees(".change .sides code", "uiproof baseline save --pictures")
}

// redMark tells whether the picture in a finding is red just above its first mark.
const redMark = `((figure) => {
	const [image, box] = ["img", ".box"].map((selector) => figure.querySelector(selector));
	const [whole, at] = [image, box].map((element) => element.getBoundingClientRect());
	const canvas = new OffscreenCanvas(whole.width, whole.height).getContext("2d");
	canvas.drawImage(image, 0, 0, whole.width, whole.height);
	const [red, green] = canvas.getImageData(at.x - whole.x + at.width / 2, at.y - whole.y - 4, 1, 1).data;
	return red > green + 60;
})(document.querySelector(".finding figure"))`

func TestAFindingHasAPictureOfItsOwnPlaceAndState(t *testing.T) {
	var items []map[string]any
	rows := ""
	for i := range 30 {
		items = append(items, map[string]any{"name": fmt.Sprintf("Lamp %c%c", 'A'+i/6, 'a'+i%6), "price": 1000 + 7*i})
		rows += fmt.Sprintf("<tr><td>%s<td>$%d", items[i]["name"], items[i]["price"])
	}
	data, _ := json.Marshal(items)
	table := "<table>" + strings.Replace(rows, "<td>$1196", `<td style="background:#f88;padding:12px">$4444`, 1) + "</table>"
	project := results.Folder(t.TempDir())
	must(t, project.WriteFile("uiproof.toml", []byte(`
		viewports = [{ id = "desktop", width = 800, height = 600 }]
		flow.timeout = "2s"
		[[scenarios]]
		id = "flow"
		runs = 1
		steps = [{ action = "click", target = { role = "button", name = "Buy" } }, { assert = "visible", target = { text = "Bought" } }]`)))
	config, err := scenarios.Load(project.Path("uiproof.toml"))
	must(t, err)
	config.Scenarios = append(config.Scenarios, scenarios.Scenario{ID: "long", Runs: 1, Data: data}, scenarios.Scenario{ID: "box", Runs: 1, Data: data})
	result := sampled(t, harness.Options{Config: config}, func(request harness.Request) string {
		return map[string]string{
			"long": "<style>tr{height:600px}</style>" + table,
			"box":  `<div tabindex="0" style="height:200px;overflow:auto">` + table + `</div><p style="height:900px">The end</p>`,
			"flow": `<button onclick="this.after(' Sold out')">Buy</button>`,
		}[request.ID]
	})
	r := newReader(t)
	for _, id := range []string{"long", "box"} {
		r.open(result.Folder, "run/"+id+"/ours/1")
		r.sees("h1, .finding figcaption span", id+" run 1|The page scrolled to this place, at desktop")
		r.holds(redMark + ` && !document.querySelector(".viewer .box")`)
	}
	r.open(result.Folder, "run/flow/ours/1")
	r.sees(".finding figcaption span, .viewer .tools > .quiet", "The window when step 2 failed, at desktop|As it loaded, before any action")
}

func TestAHeavyReportKeepsAPictureOfEveryFailedRunWhenCopiedAlone(t *testing.T) {
	const runs = 24
	var all []results.Run
	for index := 1; index <= runs; index++ {
		run := failedRun(index)
		for i := range run.Screenshots {
			run.Screenshots[i].File = fmt.Sprintf("evidence/%d-%d.png", index, i)
		}
		all = append(all, run)
	}
	record := decided(scenario("flights", all...))
	folder, random := written(t, record), rand.NewChaCha8([32]byte{21})
	for i, shot := range all[0].Screenshots {
		noise, encoded := image.NewGray(image.Rect(0, 0, shot.Width, shot.Height)), bytes.Buffer{}
		_, _ = random.Read(noise.Pix) // which no format makes small
		must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&encoded, noise))
		for _, run := range all {
			must(t, folder.WriteFile(run.Screenshots[i].File, encoded.Bytes()))
		}
	}
	must(t, report.Write(folder, record))
	var terminal strings.Builder
	report.Terminal(&terminal, folder, record)
	wantAll(t, "the terminal", terminal.String(), "The report has no room for ", folder.Path("evidence"))

	r := newReader(t)
	last := fmt.Sprint("run/flights/ours/", runs)
	r.open(folder, last)
	r.holds(`((img) => img.src.startsWith("file:") && img.naturalWidth > 0)(document.querySelector(".viewer img"))`)
	must(t, os.RemoveAll(folder.Path("evidence")))
	r.MustNavigate("about:blank")
	r.open(folder, "")
	r.press("#runs > div > div > .more")
	r.holds(fmt.Sprintf(`[...document.querySelectorAll(".run .picture image")].filter((image) => image.href.baseVal.startsWith("data:image/jpeg")).length === %d`, runs))
	r.open(folder, last)
	r.sees(".viewer .absent", fmt.Sprintf("The report had no room for this picture. It is in the folder of results, at evidence/%d-0.png.", runs))
	r.holds(`document.querySelector(".viewer .shot image").href.baseVal.startsWith("data:")`)
}

func TestAttemptsAndTurnsStandInARow(t *testing.T) {
	config := &scenarios.Config{Viewports: []results.Viewport{{ID: "desktop", Width: 800, Height: 600}}, Scenarios: []scenarios.Scenario{{ID: "fares", Prompt: "Fares", Runs: 1,
		Show: scenarios.ShowAuto, Data: []byte(`[{"name":"Ashwing","price":120,"stops":0},{"name":"Elmjet","price":98,"stops":1}]`),
		Turns: []scenarios.Turn{{Prompt: "Only <b>non-stop</b>", Expect: []scenarios.Expectation{{Where: ".stops == 0"}}}}}}}
	result := sampled(t, harness.Options{Config: config, Repair: new(1)}, func(request harness.Request) string {
		if request.Turn+request.Attempt == 0 {
			return "<ul><li>Ashwing, $210<li>Elmjet, $98</ul>"
		}
		return "<ul><li>Ashwing, $120\n<li>Elmjet, $98</ul>"
	})
	r := newReader(t)
	r.open(result.Folder, "run/fares/ours/1")
	r.sees("#pages > p b, .pages h3, .pages blockquote", "The conversation broke at turn 2.|Turn 1|Turn 1, repair 1|Turn 2|Only <b>non-stop</b>|Turn 2, repair 1")
	r.sees(".why", "Fails the fidelity gate: this run has 1 error, and may have none.")
	r.press(".pages li:last-child h3 a")
	r.sees("h1", "fares run 1, turn 2, repair 1")
	r.sees("#pages pre", "1. [1]: \"Elmjet\" is listed, but only records with `.stops == 0` were asked for. Line 2: `<li>Elmjet, $98</ul></main></html>` Apply every condition and limit of the request, and show exactly the records that meet them.")
}
