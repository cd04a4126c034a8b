package browser

import (
	"encoding/json"
	"fmt"

	"github.com/uiproof/uiproof/internal/seeing/login"
)

// windowScript returns what runs in the isolated world of every frame of a window.
func (o Options) windowScript(state *login.State) string {
	var storage []login.Storage
	if state != nil {
		storage = state.Origins
	}
	saved, _ := json.Marshal(storage) // plain values cannot fail
	return fmt.Sprintf("%s\ndeferAxe(() => {%s});\nrestoreStorage(%s);",
		scripts("settle", "audit", "names", "target", "picks", "act", "frames", "editors", "outline"), o.axeScript(), saved)
}
