// Package checks turns the states of a page into findings. It is pure: no browser, no files, no clock.
//
// A check is a value. It reports what it saw and leaves the verdict to package gates. Where it cannot
// tell, it leaves a note. Where its input is missing it is blocked, and does not report a clean page.
package checks

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Builtin returns our own checks, in the order in which they are shown.
func Builtin() Set {
	return Set{
		pageCheck,
		fidelityCheck,
		claimsCheck,
		axeCheck,
		consoleCheck,
		layoutCheck,
		controlsCheck,
		flowCheck,
	}
}

// Check finds one family of faults.
type Check struct {
	// ID is made of small letters, digits and "-".
	ID string
	// Revision counts from 1. Raise it whenever the check would judge the same page differently, so that
	// its findings are not compared with those of an older baseline. A new rule needs no new revision.
	Revision int
	// Rules are all that it may report, each named "ID/name". With none, it has one that is named ID and fails a run.
	Rules []results.Rule
	// Needs says what it reads. It is run on every state that has that. Zero stands for NeedsDOM.
	Needs Needs
	// EveryViewport runs it also at the viewports that are only there for layout.
	EveryViewport bool
	// Timeout bounds one call of Run. For a check that is added to a set, the default is 30 s.
	Timeout time.Duration
	// Run looks at one state, which it must not change. It is called from several goroutines at once.
	// An error, a panic or a timeout blocks this check alone.
	Run func(ctx context.Context, state *State) (Report, error)

	// identify tells a rule's findings at one data path apart. The default is by element and message.
	identify func(results.Finding) string
	// needsData is set if it has nothing to say of a scenario without any.
	needsData bool
	// unlimited lists all its findings, and not only the first few of each rule.
	unlimited bool
}

// byElement makes one finding of a fault whose message has other figures at each viewport.
func byElement(f results.Finding) string { return cmp.Or(f.Element, f.Message) }

// Needs is a set of parts of a capture.
type Needs uint8

// The parts. Every state has a log, also that of a page that hung.
const (
	NeedsDOM Needs = 1 << iota
	NeedsLog
	NeedsAxe
	NeedsScreenshot
)

// Report is what a check saw in one state.
type Report struct {
	Findings []results.Finding
	// Notes say what it could not tell. They never gate.
	Notes []results.Note

	// values has the paths of those that count for fidelity, and lost the findings that cost one.
	values    []string
	lost      []results.Finding
	coverage  []results.Coverage
	additions []results.Addition
}

// Add reports a finding, with the places to mark on the screenshot. It needs a Message, and a Rule
// unless the check has only one.
func (r *Report) Add(finding results.Finding, places ...capture.Rect) {
	finding.Boxes = append(finding.Boxes, boxesAt(places...)...)
	r.Findings = append(r.Findings, finding)
}

// boxesAt rounds places outwards, and leaves out those that are not on the screenshot.
func boxesAt(places ...capture.Rect) (boxes []results.Box) {
	for _, box := range places {
		if !box.Empty() && box.Right() > 0 && box.Bottom() > 0 {
			x, y := int(math.Floor(box.X)), int(math.Floor(box.Y))
			boxes = append(boxes, results.Box{X: x, Y: y, Width: int(math.Ceil(box.Right())) - x, Height: int(math.Ceil(box.Bottom())) - y})
		}
	}
	return boxes
}

// Note says something that the check could not tell.
func (r *Report) Note(format string, args ...any) {
	r.Notes = append(r.Notes, results.Note{Message: fmt.Sprintf(format, args...)})
}

// Set is the checks of a run.
type Set []Check

// With returns the set with a user's checks added, or says what is wrong with one.
func (s Set) With(added ...Check) (Set, error) {
	s = slices.Clone(s)
	for _, check := range added {
		check.Rules, check.Timeout = check.listing().Rules, cmp.Or(check.Timeout, setting.CheckTimeout)
		if check.Run == nil || check.Timeout < 0 {
			return nil, fmt.Errorf("the check %q needs a function to run, and a timeout that is not negative", check.ID)
		}
		if _, taken := s.Catalogue().Check(check.ID); taken {
			return nil, fmt.Errorf("there are two checks named %q", check.ID)
		}
		if err := scenarios.ValidateListing(check.listing()); err != nil {
			return nil, fmt.Errorf("the check %q: %w", check.ID, err)
		}
		s = append(s, check)
	}
	return s, nil
}

// Catalogue describes the checks, for the packages that gate, compare and show their findings.
func (s Set) Catalogue() (catalogue results.Catalogue) {
	for _, check := range s {
		catalogue = append(catalogue, check.listing())
	}
	return catalogue
}

// listing describes a check with its defaults filled in.
func (c Check) listing() results.Listing {
	listing := results.Listing{ID: c.ID, Revision: cmp.Or(c.Revision, 1), Rules: slices.Clone(c.Rules)}
	if len(c.Rules) == 0 {
		listing.Rules = []results.Rule{{ID: c.ID}}
	}
	for i := range listing.Rules {
		listing.Rules[i].Level = cmp.Or(listing.Rules[i].Level, results.Error)
	}
	return listing
}
