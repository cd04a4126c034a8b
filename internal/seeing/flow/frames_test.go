package flow_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/flow"
)

const payment = `<label>Holder <input></label><p style="color:#fff">Secret</p><label>Receipt <input type="file" onchange="out.textContent = this.files[0].name"></label>
<div style="height:900px"></div><button onclick="out.textContent = 'Paid'">Pay</button><p role="status" id="out"></p><button>Help</button>
<a href="/terms" target="_blank">Terms</a> <a href="data:,paid" download="receipt.txt">Save</a> <a href="/next">Next</a>
<iframe title="Inner" srcdoc="<button onclick='this.textContent = 1'>Deep</button>"></iframe>`

// isolating returns a browser that gives each site a process of its own, as Chrome does.
func isolating(t *testing.T) string {
	t.Helper()
	found, err := browser.Find("")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nexec %q --site-per-process \"$@\"\n", found), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTargetsEnterFrames(t *testing.T) {
	t.Setenv("UIPROOF_BROWSER", isolating(t))
	framed := routes{"/pay": page(payment), "/next": page("Thanks"), "/ghost": page("Ghost")}
	other := serve(t, framed).URL
	for name, origin := range map[string]string{"same origin": "", "other origin": other, "other site": strings.Replace(other, "127.0.0.1", "localhost", 1)} {
		t.Run(name, func(t *testing.T) {
			framed["/"] = page(`<button onclick="this.textContent = 'Helped'">Help</button><iframe src="` + origin + `/ghost" style="opacity:0"></iframe>
<div style="height:800px"></div><div data-testid="box"><iframe title="Card" src="` + origin + `/pay" style="height:700px;padding:20px;border:9px solid;scale:.8"></iframe></div>`)
			own := serve(t, framed).URL
			setup := setupFor(t, patient(), own, other, strings.Replace(other, "127.0.0.1", "localhost", 1))
			setup.KeepDownloads = true
			session := open(t, setup)
			play(t, session, `
action = "fill", target.label = "Holder", value = "Ada"
assert = "value", target = { label = "Holder", within.test_id = "box" }, equals = "Ada"
action = "click", target = { role = "button", name = "Pay" }
assert = "text", target.role = "status", equals = "Paid"
action = "click", target.text = "Deep"
assert = "visible", target.text = "1"
action = "upload", target.label = "Receipt", value = "a.txt"
assert = "text", target.role = "status", equals = "a.txt"
assert = "visible", target.text = "Secret" => failed flow/assertion text "Secret" is in the page, but it is the colour of its background
assert = "visible", target.text = "Ghost" => failed flow/assertion text "Ghost" is in the page, but it is transparent
action = "click", target.label = "Holdr" => failed flow/action there is no field "Holdr"; the page has "Holder", "Receipt"
action = "click", target.text = "Help"
assert = "visible", target.text = "Helped"
action = "press", target.label = "Holder", key = "m"
assert = "value", target.label = "Holder", equals = "Adam"
assert = "count", target = { role = "button", within = { role = "iframe", name = "Card" } }, count = 2
assert = "count", target = { role = "button", within = { role = "iframe", nth = 1 } }, count = 0
action = "click", target.text = "Terms"
assert = "popup", contains = "/terms"
action = "click", target.text = "Save"
assert = "download", name = "receipt.txt", equals = "paid"`)
			if outline, err := session.Outline(t.Context()); !strings.Contains(outline, `iframe "Card"`) || !strings.Contains(outline, `  textbox "Holder" value="Adam"`) {
				t.Errorf("%v:\n%s", err, outline)
			}
			play(t, session, `
action = "click", target.text = "Next"
assert = "visible", target.text = "Thanks"`)
		})
	}
}

func TestOddFramesAreSearchedLikeAnyOther(t *testing.T) {
	t.Parallel()
	play(t, open(t, live(t, routes{"/": page(`<iframe></iframe><iframe src="https://refused.invalid/"></iframe><iframe src="/none"></iframe>
<iframe src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><text y='20'>Drawn</text></svg>"></iframe><iframe src="data:text/xml,<a>b</a>"></iframe>
<iframe id="written"></iframe><script>written.contentDocument.write('<body contenteditable aria-label="Letter">Dear'); written.contentDocument.close()</script>`),
		"/none": status(http.StatusNoContent)})), `
assert = "hidden", target.role = "dialog"
assert = "hidden", target.label = "Name"
assert = "visible", target.text = "Drawn"
action = "fill", target.label = "Letter", value = "Hello"
assert = "value", target.label = "Letter", equals = "Hello"`)
}

func TestFramesThatAreCoveredOrRunNoScripts(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/": page(`<iframe sandbox srcdoc="<label>Plain <input></label>"></iframe><iframe hidden srcdoc="Away"></iframe><iframe src="/" width="0"></iframe>
<div style="position:relative"><iframe srcdoc="<button>Under</button>"></iframe><div id="veil" style="position:absolute;inset:0"></div></div>`)})
	play(t, open(t, setup), `
action = "fill", target.label = "Plain", value = "a"
assert = "value", target.label = "Plain", equals = "a"
assert = "hidden", target.text = "Away"
action = "click", target.text = "Under" => failed flow/action a click there lands on <div id="veil">`)
	setup.Dialect = flow.Logic2b
	play(t, open(t, setup), `assert = "count", target.label = "Plain", count = 0`)
}
