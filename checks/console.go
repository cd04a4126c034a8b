package checks

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/uiproof/uiproof/results"
)

var consoleCheck = Check{ID: "console", Revision: 1, Needs: NeedsLog, Run: checkConsole, Rules: []results.Rule{
	{ID: "console/exception", Level: results.Error,
		Doc: "A script threw an error, or rejected a promise, and nothing caught it.",
		Fix: "Fix the script at the line given.",
		Ask: "Use only names that are defined and elements that exist when the script runs, and check for null before reading a field."},
	{ID: "console/error", Level: results.Warn,
		Doc: "The page called console.error, or the browser logged an error about it.",
		Fix: "Fix what the message reports.",
		Ask: "Make sure that the page logs no errors."},
	{ID: "console/request", Level: results.Warn,
		Doc: "A request of the page failed, such as one for a file that does not exist.",
		Fix: "Correct the address or add the file. For a 5xx answer, fix the server.",
		Ask: "Refer to no file or address that is not in the data."},
}}

func checkConsole(_ context.Context, state *State) (report Report, _ error) {
	for _, message := range state.Capture.Console {
		if message.Level != "exception" && message.Level != "error" {
			continue
		}
		finding := results.Finding{Rule: "console/" + message.Level, Message: cmp.Or(message.Text, "(an empty message)")}
		switch {
		case message.URL != "" && message.Line > 0:
			finding.Message += fmt.Sprintf(" (%.200s, line %d)", message.URL, message.Line)
		case message.Line > 0:
			finding.Message, finding.Line = fmt.Sprintf("%s (line %d)", finding.Message, message.Line), message.Line
		}
		report.Add(finding)
	}
	for _, request := range state.Capture.Requests {
		if request.Status < http.StatusBadRequest {
			continue
		}
		message := fmt.Sprintf("%s %.200s answered %d %s", request.Method, request.URL, request.Status, http.StatusText(request.Status))
		if request.Note != "" {
			message += ": " + request.Note
		}
		report.Add(results.Finding{Rule: "console/request", Message: message})
	}
	return report, nil
}
