package checks

import (
	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// checkFault reports what kept the browser from showing the page, or from measuring all of it.
func checkFault(shot *capture.Capture, out sheet) {
	for _, note := range shot.Notes {
		out.note("page", "", note)
	}
	switch {
	case shot.Fault != nil:
		out.find(results.Finding{Rule: "page/" + string(shot.Fault.Kind), Message: shot.Fault.Detail})
	case shot.DOMError != "":
		out.block("", shot.DOMError)
	case shot.DOM == nil:
		out.block("", "the capture holds no page")
	}
}
