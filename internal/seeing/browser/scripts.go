package browser

import (
	"embed"
	"fmt"
	"strings"
)

// worldName is the isolated world that axe and our own scripts run in.
const worldName = "uiproof"

//go:embed scripts/*.js scripts/page/*.js scripts/trial/*.js
var scriptFiles embed.FS

// scripts joins the named files of the scripts folder.
func scripts(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		source, err := scriptFiles.ReadFile("scripts/" + name + ".js")
		if err != nil {
			panic(err) // the names are ours, and the files are built in
		}
		joined.Write(source)
	}
	return joined.String()
}

// pageScript returns what runs in the page's own world before its scripts, in every frame and worker.
func (o Options) pageScript() string {
	return fmt.Sprintf("(() => {%s\ninstall({start: %d, seed: %d})})()",
		scripts("page/hooks", "page/clock", "page/fixed", "page/timers", "page/waits", "page/workers", "page/webgl", "page/overdraw", "page/canvas", "page/paths", "page/shapes", "page/install"),
		o.Clock.UnixMilli(), int32(o.Seed))
}

// worldScript returns what runs in the isolated world of every frame. The blank page between two
// pages, and the page around a view, are spared the cost of starting axe.
func (o Options) worldScript(use tabUse) string {
	if use == forTrials {
		return scripts("settle", "stay", "scroll", "audit", "names", "target", "act") + scripts(trialScripts...)
	}
	return scripts("settle", "stay", "scroll", "changes", "audit", "disclose") + o.axeScript()
}

func (o Options) axeScript() string {
	return `
if (window !== top || (location.protocol !== "about:" && !framesView(location.origin))) {
  (function () {` + o.AxeSource + `
  }).call(window);
  axe.configure({ allowedOrigins: ["<unsafe_all_origins>"] });
}`
}
