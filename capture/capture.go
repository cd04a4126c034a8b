// Package capture is plain data about one page rendered at one viewport.
//
// A capture holds everything that the checks need, so that they run without a browser. A part that
// could not be captured is absent and has its cause recorded; it is never filled with a guess.
package capture

import "slices"

// Capture is what the browser saw.
type Capture struct {
	// Fault is set when the page hung, crashed or left. The other parts may then be absent.
	Fault *Fault
	// DOM is the page once it has settled. It is nil after some faults, or with a DOMError.
	DOM      *DOM
	DOMError string
	// Opened holds the page again after each tab, disclosure or wait that showed more of it.
	Opened []Opened
	// SearchError says why the search for what the page lacks was cut short, so that it may yet show it.
	SearchError string
	// Axe is nil when axe was not asked for, or with an AxeError.
	Axe      *Axe
	AxeError string
	Console  []Message
	Requests []Request
	// Screenshot is a PNG of the whole page, one pixel to a CSS pixel.
	Screenshot []byte
	// Notes say where a limit cut the capture short.
	Notes []string
}

// LacksScript reports whether a script was kept from the page, other than one that only counts visits.
func (c *Capture) LacksScript() bool {
	return slices.ContainsFunc(c.Requests, func(r Request) bool { return r.Type == "Script" && r.Refused != "" && !r.Analytics })
}

// FaultKind is a way in which a page can make itself impossible to read.
type FaultKind string

// The kinds of fault.
const (
	Hung      FaultKind = "hung"
	Crashed   FaultKind = "crashed"
	Navigated FaultKind = "navigated"
)

// Fault is a failure of the page itself, not of the browser.
type Fault struct {
	Kind   FaultKind
	Detail string
}

// Opened is the page after a control was used, or after more of its time had passed.
type Opened struct {
	// Control is the ID of the node that was clicked, or 0 when all <details> were opened or nothing was.
	Control int
	DOM     *DOM
}

// Axe is the output of axe-core.
type Axe struct {
	Violations []AxeRule `json:"violations"`
	// Incomplete holds the rules that axe could not decide.
	Incomplete []AxeRule `json:"incomplete"`
}

// AxeRule is one axe rule with the elements that it concerns.
type AxeRule struct {
	ID      string `json:"id"`
	Help    string `json:"help"`
	HelpURL string `json:"helpUrl"`
	// Count is the number of elements, of which Elements holds the first.
	Count    int          `json:"count"`
	Elements []AxeElement `json:"elements"`
}

// AxeElement is an element that an axe rule concerns.
type AxeElement struct {
	Selector string `json:"selector"`
	HTML     string `json:"html"`
	Impact   string `json:"impact"`
	Summary  string `json:"summary"`
	Box      Rect   `json:"box"`
}

// Message is a line of the console.
type Message struct {
	// Level is "exception" for an uncaught error or rejection, else "error", "warning" or "log". A page's
	// host tells of an "action" that leaves the view, and of a "host" matter such as an invalid output.
	Level string `json:"level"`
	Text  string `json:"text"`
	// URL is the script that wrote it, and empty for the page itself. Line counts from 1.
	URL  string `json:"url,omitempty"`
	Line int    `json:"line,omitempty"`
	// Stack has a line "address:line:column" for each call that led to an error, the innermost first.
	Stack string `json:"-"`
}

// Request is something that the page asked for.
type Request struct {
	Method string `json:"method"`
	// URL is only a path when it points at the page's own origin.
	URL string `json:"url"`
	// Type is the browser's name for the kind of resource, such as "Script" or "Image".
	Type   string `json:"type"`
	Status int    `json:"status,omitempty"`
	// Refused says why uiproof, and not the page, is the reason that there was no answer.
	Refused string `json:"refused,omitempty"`
	// Analytics is set for a refused request to a service that only counts visits.
	Analytics bool `json:"analytics,omitempty"`
	// StandIn is set for a refused picture that a plain one took the place of.
	StandIn bool `json:"stand_in,omitempty"`
	// Rebuilt is set for a library that was served in other bytes than its CDN may send.
	Rebuilt bool `json:"rebuilt,omitempty"`
	// Note says why a library was not found, or what the answer lacks.
	Note string `json:"note,omitempty"`
}
