// Package host says what a host is, and holds what all hosts share. A host turns a generator's output and
// its data into a page. Each has a package below this one, and package kinds chooses among them.
//
// An output that does not build or validate is the generator's failure, and gives a page with faults. An
// error means that the host itself could not work, and blocks the run.
package host

import (
	"context"
	"encoding/json"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/webfile"
	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/reply"
	"github.com/uiproof/uiproof/scenarios"
)

// Host shows one kind of output. It is safe for concurrent use.
type Host interface {
	// Find takes the output out of a reply, past reasoning and chatter. Its text is empty if there is none.
	// Finding it again in that text gives the same text.
	Find(text string) reply.Output
	// Extension is that of a file with this output, such as ".tsx".
	Extension(output string) string
	// Instructions tell a model how to write for the host. They end the default template.
	Instructions(hasData bool) string
	// Build makes the page of an output that Find gave, which is neither empty nor cut off.
	Build(ctx context.Context, input Input) (*Page, error)
}

// Setup is what a host is made from. Making one starts nothing and fetches nothing.
type Setup struct {
	Name string
	scenarios.Host
	// Config resolves the settings' paths.
	Config *scenarios.Config
}

// Input is an output with all that it is shown with.
type Input struct {
	Output string
	// Scenario has the data, which is nil if there is none.
	Scenario scenarios.Scenario
	// Varied is set if that data was changed on purpose, and replaces any that came with the output.
	Varied bool
	// Bundles builds from the packages that also serve CDN libraries, at the versions recorded for them.
	Bundles *bundle.Cache
}

// Page is what the browser is given for an output.
type Page struct {
	// HTML is empty if the output is too broken to show.
	HTML string
	// Files answers the page's requests, by their whole address: see [Address].
	Files map[string]webfile.File
	// Dir, if not empty, serves the page's relative addresses in place of the output's own folder.
	Dir string
	// View, if not empty, is the document of a frame that fills the page, and is checked in its place under
	// the content security policy ViewPolicy. It is served at the page's origin without "around.".
	View, ViewPolicy string
	// Faults make the output invalid. The page's script can add more, with uiproof.invalid.
	Faults []Fault
	// Awaited, if not empty, is the fault of a page whose script never calls uiproof.ready.
	Awaited string
	// Notes say what the user should know of how the output was shown.
	Notes []string
	// Libraries lists the packages that went into it, as "name@version".
	Libraries []string
	// Fed is set if the host hands the scenario's data to the output, so that other data should give another page.
	Fed bool
	// Data is what the output itself was made from. It stands in for a scenario's that is missing.
	Data json.RawMessage

	// Locate returns the line of the output that a place in one of Files was compiled from, or 0. All count from 1.
	Locate func(address string, line, column int) int
	// Excused reports whether an axe violation is the doing of the host or its renderer. Nil excuses none.
	Excused func(rule string, element capture.AxeElement) bool
}

// Fault is a reason why an output is invalid.
type Fault struct {
	Message string `json:"message"`
	// Line is that of the output, from 1, or 0 if it has none.
	Line int `json:"line"`
}

// Invalid returns the page of an output that cannot be shown at all.
func Invalid(faults ...Fault) *Page { return &Page{Faults: faults} }

// LineAttribute gives the line of the output that an element was written on. Findings at or inside the
// element name that line. axe keeps an attribute with a colon out of its selectors.
const LineAttribute = "uiproof:line"

// Avoidable is a reason why a host could not work that another output would not meet.
type Avoidable struct{ Cause, Feedback string }

func (a Avoidable) Error() string { return a.Cause }
