package browser_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
)

func TestAFaultCostsOnlyItsOwnPage(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		kind   capture.FaultKind
		detail string
	}{
		"loop when closed":   {`addEventListener("pagehide", () => { for (;;); })`, capture.Hung, "when it was closed"},
		"endless dialogs":    {`for (;;) alert(1)`, capture.Hung, "while it loaded"},
		"memory without end": {`for (const kept = [];;) kept.push(new Array(1e7).fill(1.5))`, capture.Crashed, "memory"},
		"reload":             {`location.reload()`, capture.Navigated, "reloads itself"},
		"another site":       {`location = "https://example.invalid/x"`, capture.Navigated, "https://example.invalid/x"},
		"blank":              {`setTimeout(() => location = "about:blank", 500)`, capture.Navigated, "about:blank"},
		"form":               {`document.body.appendChild(Object.assign(document.createElement("form"), {action: "/next"})).submit()`, capture.Navigated, "/next"},
		"hash and history":   {`location.hash = "top"; history.pushState(0, "", "/view")`, "", ""},
		"rewritten":          {`onload = () => { document.open(); document.write("<p>New"); document.close() }`, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pool := browsertest.Start(t, oneWorker, func(o *browser.Options) {
				if c.kind == capture.Hung {
					o.Timeout = 5 * time.Second
				}
			})
			fault := renderPage(t, pool, browser.Page{HTML: "<p>Text<script>" + c.script + "</script>"}).Fault
			if fault == nil {
				fault = &capture.Fault{}
			}
			if fault.Kind != c.kind || !strings.Contains(fault.Detail, c.detail) {
				t.Errorf("fault = %+v, want %q with %q", fault, c.kind, c.detail)
			}
			if got := renderedText(t, renderPage(t, pool, browser.Page{HTML: `<body><script>document.body.append("Next")</script>`})); got != "Next" {
				t.Errorf("the next page shows %q", got)
			}
		})
	}
}

func TestLimitsAreStated(t *testing.T) {
	pool := browsertest.Start(t)
	if _, err := pool.Render(t.Context(), browser.Page{HTML: strings.Repeat(" ", browser.MaxPageSize+1), Viewports: phone}); err == nil || !strings.Contains(err.Error(), "limit of 16 MiB") {
		t.Errorf("a huge page gives %v", err)
	}
	shot := renderPage(t, pool, browser.Page{HTML: "<div hidden>" + strings.Repeat("<br>", 200_001)})
	if shot.DOM != nil || !strings.Contains(shot.DOMError, "limit of 200000") {
		t.Errorf("too many elements give %q", shot.DOMError)
	}
	rows := strings.Repeat("<li><b>1</b><i>2</i><u>3</u>", 4_000)
	shot = renderPage(t, pool, browser.Page{HTML: "<ul>" + rows + `<li><img id="odd" src="data:,">` + rows + "</ul>"})
	if shot.Axe == nil || !strings.Contains(fmt.Sprint(shot.Axe.Violations), "#odd") || !strings.Contains(fmt.Sprint(shot.Notes), "axe left out 31600 of the page's") {
		t.Errorf("a long list gives %q, %q and %+v", shot.AxeError, shot.Notes, shot.Axe)
	}
	options := ""
	for i := range 200 {
		options += fmt.Sprintf(`<div role="option" id="o%d">%[1]d</div>`, i)
	}
	shot = renderPage(t, pool, browser.Page{HTML: `<div role="listbox" aria-activedescendant="o150">` + options + "</div><div hidden>" + strings.Repeat("<br>", 30_001)})
	if shot.Axe == nil || strings.Contains(fmt.Sprint(shot.Axe.Violations), "aria-valid-attr-value") {
		t.Errorf("an item that the page refers to gives %q and %+v", shot.AxeError, shot.Axe)
	}
	shot = renderPage(t, pool, browser.Page{HTML: "<div hidden>" + strings.Repeat("<p>"+strings.Repeat("<b>"+strings.Repeat("<br>", 60)+"</b>", 50), 10)})
	if shot.DOM == nil || shot.Axe != nil || !strings.Contains(shot.AxeError, "limit of 30000") {
		t.Errorf("too many elements for axe give %q", shot.AxeError)
	}
	shot = renderPage(t, pool, browser.Page{HTML: `<p style="height:20000px"><script>for (let i = 0; i < 9999; i++) console.error(i); throw "last"</script>`})
	notes := strings.Join(shot.Notes, "\n")
	if len(shot.Console) != 201 || shot.Console[200].Level != "exception" || !strings.Contains(notes, "console was cut") || !strings.Contains(notes, "cut to 390×16000") {
		t.Errorf("%d messages, notes %q", len(shot.Console), notes)
	}
}

func TestAxeFailingIsNotACleanPage(t *testing.T) {
	pool := browsertest.Start(t, oneWorker)
	shot := renderPage(t, pool, browser.Page{HTML: `<form><input name=nodeName><input name=attributes></form>`})
	if shot.DOM == nil || (shot.AxeError == "") == (shot.Axe == nil) || shot.Axe != nil && len(shot.Axe.Violations) == 0 {
		t.Errorf("axe = %v, error %q; want its violations or why it has none", shot.Axe, shot.AxeError)
	}
	if shot = renderPage(t, pool, browser.Page{HTML: `<input>`}); shot.Axe == nil || len(shot.Axe.Violations) == 0 {
		t.Errorf("on the next page, axe = %v, error %q", shot.Axe, shot.AxeError)
	}
}
