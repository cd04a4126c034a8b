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

// windowScript returns what runs in the isolated world of every frame of a window.
func (o Options) windowScript(state *login.State) string {
	var storage []login.Storage
	if state != nil {
		storage = state.Origins
	}
	saved, _ := json.Marshal(storage) // plain values cannot fail
	return fmt.Sprintf("%s\ndeferAxe(() => {%s});\nrestoreStorage(%s);",
		settleScript+auditScript+targetScript+actScript+outlineScript, o.axeScript(), saved)
}
