package browser

import (
	"strings"

	"github.com/uiproof/uiproof/capture"
)

// Sight is what a person can see and use after an action of a [Trial], with what the action did.
type Sight struct {
	Controls []Control
	// Lines has the text, but for that which changes by itself.
	Lines []Line
	// Overlay is the place of a layer that keeps a person from the page, and Panel that of any open dialog.
	Overlay, Panel Place
	// Elements counts those that are shown. Of those, Unlisted are items in the middle of long lists, which are not looked into.
	Elements, Unlisted int
	Frames             int
	Canvas             bool

	// Obstacle says why the action could not be done.
	Obstacle string
	Change   Change
	// Effects name what else a person would notice: see scripts/page/effects.js and scripts/trial/move.js.
	Effects []string
	// Heard is set if a handler hears clicks on the control, and HearsKeys if one hears the keys of the whole page.
	Heard, HearsKeys bool
	// Errors are the exceptions that the action led to.
	Errors []capture.Message
	// Told is what the page's host had to say.
	Told []capture.Message
}

// Change says how far the change reaches that an action made to the page.
type Change int

// The changes. Any change of text is one Elsewhere.
const (
	Unchanged Change = iota
	InItself
	AmongItsLike
	Elsewhere
)

// Place names an element by its tag and rank at each level, as in "/main1/ul2/li3".
type Place string

// Within reports whether a place is another, or lies in it.
func (p Place) Within(outer Place) bool {
	rest, ok := strings.CutPrefix(string(p), string(outer))
	return ok && (rest == "" || rest[0] == '/')
}

// Line is the text that one element has of its own.
type Line struct {
	Place Place
	Text  string
	// After is the number of controls that come before it.
	After int
}

// Control is something that can be used.
type Control struct {
	// Kind is "button", "link", "toggle", "slider", "text", "picker", "select", or "guess" for what only looks like a control.
	Kind string
	// Type is that of an input or a button, and else the tag.
	Type, Role string
	// Hints has the words around it, and its id and the like.
	Name, Hints string
	Place       Place
	// Path is its place without the ranks, which its like share.
	Path string
	// Form identifies its form, and Group its set of radio buttons.
	Form, Group string

	// Native is set if the browser gives it its keys. Reachable is set if the keyboard gets to it, or to something that stands for it.
	Native, Reachable bool
	// Holds is set for a guess with controls in it, and Handles for one with a handler of its own.
	Holds, Handles bool

	Disabled, Covered, Selected, Required bool
	// Value is a field's, and for a select the index of its option. Options are a select's, where one that
	// cannot be chosen is empty, or those that a field suggests.
	Value   string
	Options []string
	// Limits has a field's min, max, step, pattern, placeholder, minlength and maxlength.
	Limits map[string]string
}

// Move is one action of a [Trial].
type Move struct {
	// Control is an index into the last sight's, or -1 for an action on none.
	Control int
	// How is "click", "fill", "pick", "press", "wait", or "outside" for a click in the window's corner.
	How string
	// Value is the text to fill, the value or the option's index to pick, or the key to press.
	Value string
}
