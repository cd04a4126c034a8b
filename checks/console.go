package checks

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// maxListed is the most findings of one console or layout rule at one viewport.
const maxListed = 20

func checkConsole(shot *capture.Capture, out sheet) {
	listed := map[string]map[string]bool{}
	report := func(finding results.Finding) {
		if listed[finding.Rule] == nil {
			listed[finding.Rule] = map[string]bool{}
		}
		if listed[finding.Rule][finding.Message] = true; len(listed[finding.Rule]) <= maxListed {
			out.find(finding)
		} else {
			out.note("console", "", fmt.Sprintf("only the first %d findings of %s are listed", maxListed, finding.Rule))
		}
	}
	for _, message := range shot.Console {
		if message.Level != "exception" && message.Level != "error" {
			continue
		}
		finding := results.Finding{Rule: "console/" + message.Level, Message: message.Text}
		switch {
		case message.URL != "" && message.Line > 0:
			finding.Message += fmt.Sprintf(" (%.200s, line %d)", message.URL, message.Line)
		case message.Line > 0:
			finding.Message, finding.Line = fmt.Sprintf("%s (line %d)", message.Text, message.Line), message.Line
		}
		report(finding)
	}
	for _, request := range shot.Requests {
		if request.Status >= http.StatusBadRequest {
			report(results.Finding{Rule: "console/request",
				Message: fmt.Sprintf("%s %.200s answered %d %s", request.Method, request.URL, request.Status, http.StatusText(request.Status))})
		}
	}
}

// refusals notes the requests that we refused, and reports whether the page needed one of them.
func refusals(shot *capture.Capture, out sheet) (needed bool) {
	threw := false
	for _, message := range shot.Console {
		threw = threw || message.Level == "exception" && strings.Contains(message.Text, "Failed to fetch")
	}
	for _, request := range shot.Requests {
		if request.Refused == "" {
			continue
		}
		kind := strings.ToLower(request.Type)
		refused := fmt.Sprintf("the %s %.300s was refused", kind, request.URL)
		if kind == "script" || kind == "stylesheet" && !fontSheet(request.URL) || threw && (kind == "fetch" || kind == "xhr") {
			out.block("", refused+": "+request.Refused)
			needed = true
		} else {
			out.note("console", "", refused+", and the page was checked without it")
		}
	}
	return needed
}

// fontSheet reports whether a stylesheet comes from a service that serves nothing but @font-face rules.
func fontSheet(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	for _, service := range []string{"fonts.googleapis.com/css", "fonts.bunny.net/css", "use.typekit.net/", "api.fontshare.com/"} {
		if strings.HasPrefix(rest, service) {
			return true
		}
	}
	return false
}
