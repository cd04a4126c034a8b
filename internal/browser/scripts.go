package browser

import (
	_ "embed"
	"fmt"
)

// worldName is the isolated world that axe and our own scripts run in.
const worldName = "uiproof"

var (
	//go:embed scripts/clock.js
	clockScript string
	//go:embed scripts/canvas.js
	canvasScript string
	//go:embed scripts/settle.js
	settleScript string
	//go:embed scripts/stay.js
	stayScript string
	//go:embed scripts/audit.js
	auditScript string
	//go:embed scripts/disclose.js
	discloseScript string
)

// pageScript returns what runs in the page's own world before its scripts.
func (o Options) pageScript() string {
	return fmt.Sprintf("(() => {%s\nnoteCanvasText();installClock({start: %d, seed: %d})})()", clockScript+canvasScript, o.Clock.UnixMilli(), int32(o.Seed))
}

// worldScript returns what runs in the isolated world of every frame. The blank page between two
// pages is spared the cost of starting axe.
func (o Options) worldScript() string {
	return stayScript + settleScript + auditScript + discloseScript + o.axeScript()
}

func (o Options) axeScript() string {
	return `
if (window !== top || location.protocol !== "about:") {
  (function () {` + o.AxeSource + `
  }).call(window);
  axe.configure({ allowedOrigins: ["<unsafe_all_origins>"] });
}`
}
