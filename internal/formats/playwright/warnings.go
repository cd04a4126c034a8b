package playwright

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/uiproof/uiproof/internal/base/origin"
)

// strayProjects warns of each project whose tests do not go to the origin that was passed.
func strayProjects(file, want string) (warnings []string) {
	var projects []struct{ Name, BaseURL string }
	if content, err := os.ReadFile(file); err != nil || json.Unmarshal(content, &projects) != nil {
		return nil // no test began, and the report says why
	}
	for _, project := range projects {
		got, subject := origin.Of(project.BaseURL), "the Playwright config"
		if project.Name != "" {
			subject = fmt.Sprintf("the Playwright project %q", project.Name)
		}
		if got != want {
			warnings = append(warnings, fmt.Sprintf("Warning: %s ignores the base URL %s (its own is %s), so its tests may have tested another app. Set use.baseURL to process.env.UIPROOF_BASE_URL.",
				subject, want, cmp.Or(got, "not set")))
		}
	}
	return warnings
}

// builtInReporters only show results. Any other can also fail a run.
var builtInReporters = []string{"blob", "dot", "failures", "github", "html", "json", "junit", "line", "list", "null", "perfetto"}

// unheardReporters warns of each of the config's reporters that might have failed the run.
func unheardReporters(file string) (warnings []string) {
	var names []string
	if content, err := os.ReadFile(file); err != nil || json.Unmarshal(content, &names) != nil {
		return nil // the run did not end, and the report says why
	}
	for _, name := range names {
		if !slices.Contains(builtInReporters, name) {
			warnings = append(warnings, fmt.Sprintf(`Warning: the Playwright config's reporter %q was not run. If it can fail a run, as for too little coverage, gate on "npx playwright test" too.`, name))
		}
	}
	return warnings
}
