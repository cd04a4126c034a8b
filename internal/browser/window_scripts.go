package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/uiproof/uiproof/internal/login"
)

var (
	//go:embed scripts/target.js
	targetScript string
	//go:embed scripts/act.js
	actScript string
	//go:embed scripts/outline.js
	outlineScript string
)

// windowScript returns what runs in the isolated world of every frame of a window. settle.js keeps
// the top document from navigating, which a flow must be free to do, so it is told of no top.
func (o Options) windowScript(state *login.State) string {
	var storage []login.Storage
	if state != nil {
		storage = state.Origins
	}
	saved, _ := json.Marshal(storage) // plain values cannot fail
	const borrowed = "{ allElements, finishAnimations, nextFrame, prepare }"
	return fmt.Sprintf("const %s = ((top) => {%s\nreturn %[1]s;})(null);\n%[3]s\ndeferAxe(() => {%s});\nrestoreStorage(%s);",
		borrowed, settleScript, auditScript+targetScript+actScript+outlineScript, o.axeScript(), saved)
}
