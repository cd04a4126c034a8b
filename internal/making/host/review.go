package host

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// Told is what a host has to say of one output.
type Told struct {
	Invalid  []results.Finding
	Blockers []results.Blocker
	Notes    []results.Note
}

// Review gathers what was found in building the page and what its script told in some captures. It
// points the errors in their consoles at the lines of the output.
func (p *Page) Review(captures []*capture.Capture) (told Told) {
	for _, fault := range p.Faults {
		told.addFault(fault)
	}
	for _, note := range p.Notes {
		told.Notes = append(told.Notes, results.Note{Check: "page", Message: note})
	}
	for _, shot := range captures {
		ready := false
		for i := range shot.Console {
			if message := &shot.Console[i]; message.Level == "host" {
				ready = told.add(message.Text) || ready
			} else {
				p.locate(message)
			}
		}
		// A page that hung, or that lacks a file which we kept from it, never had its chance.
		if p.Awaited != "" && !ready && shot.DOM != nil && !shot.LacksScript() {
			told.addFault(Fault{Message: p.Awaited})
		}
	}
	return told
}

func (t *Told) addFault(fault Fault) {
	if fault.Line > 0 {
		fault.Message += " (line " + strconv.Itoa(fault.Line) + ")"
	}
	t.Invalid = append(t.Invalid, results.Finding{Message: fault.Message, Line: fault.Line})
}

// maxTold is the most characters of one message from a page's script.
const maxTold = 1000

// add takes in one event of the bridge, and reports whether it says that the page is ready.
func (t *Told) add(encoded string) (ready bool) {
	var event struct {
		Kind string
		Fault
	}
	_ = json.Unmarshal([]byte(encoded), &event) // what is not the bridge's has no kind
	if runes := []rune(event.Message); len(runes) > maxTold {
		event.Message = string(runes[:maxTold]) + "…"
	}
	switch event.Kind {
	case "invalid":
		t.addFault(event.Fault)
	case "blocked":
		t.Blockers = append(t.Blockers, results.Blocker{Cause: event.Message})
	case "note":
		t.Notes = append(t.Notes, results.Note{Check: "page", Message: event.Message})
	}
	return event.Kind == "ready"
}

var stackPlace = regexp.MustCompile(`(?m)^(.+):(\d+):(\d+)$`)

// locate gives a message the innermost place that is the output's. A place in the host's own page or
// files would say nothing to the output's author, and is dropped.
func (p *Page) locate(message *capture.Message) {
	if p.View != "" {
		return
	}
	if message.URL == "" || strings.HasPrefix(message.URL, Address("")) {
		message.URL, message.Line = "", 0
	}
	if p.Locate == nil {
		return
	}
	for _, place := range stackPlace.FindAllStringSubmatch(message.Stack, -1) {
		line, _ := strconv.Atoi(place[2])
		column, _ := strconv.Atoi(place[3])
		if found := p.Locate(place[1], line, column); found > 0 {
			message.URL, message.Line = "", found
			return
		}
	}
}
