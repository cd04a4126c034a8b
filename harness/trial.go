package harness

import (
	"context"

	"github.com/uiproof/uiproof/internal/judging/agent"
	"github.com/uiproof/uiproof/results"
)

// Trial is a plain-language check that is under way, for [Options.Driver] to carry out. Its verdict
// rests on the assertions that really ran, whatever the driver claims.
type Trial struct{ trial *agent.Trial }

// Snapshot returns the page's address and outline, from a line on.
func (t Trial) Snapshot(ctx context.Context, fromLine int) string {
	return t.trial.Snapshot(ctx, fromLine)
}

// Screenshot returns a PNG of the window, or nil.
func (t Trial) Screenshot(ctx context.Context) []byte { return t.trial.Screenshot(ctx) }

// Call uses the tool "act", "assert", "snapshot" or "finish", and returns its answer. The JSON arguments
// are those of the MCP tools check_act and so on.
func (t Trial) Call(ctx context.Context, tool string, arguments []byte) (string, error) {
	return t.trial.Call(ctx, tool, arguments)
}

// Stop ends the check as blocked.
func (t Trial) Stop(ctx context.Context, code results.Code, reason string) {
	t.trial.Stop(ctx, code, reason)
}

// Over reports whether the check has its verdict.
func (t Trial) Over() bool { return t.trial.Over() }

// SaveFlow writes a check that passed to a new file, as steps, and says how that went.
func (t Trial) SaveFlow(path string) string { return t.trial.SaveFlow(path) }
