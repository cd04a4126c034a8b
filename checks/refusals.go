package checks

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// analyticsMissed matches the error of a page that calls an analytics script which it did not get.
var analyticsMissed = regexp.MustCompile(`\b(?:_?gaq?|gtag|dataLayer|plausible|fathom|umami|sa_event|goatcounter|_paq|va|analytics|mixpanel|amplitude|posthog|heap|hj|clarity|FS|Sentry|fbq|ttq|ym) is not (?:defined|a function)`)

// refusals notes the requests that we refused, and reports whether the page needed one of them.
func (s sheet) refusals(shot *capture.Capture) (needed bool) {
	for _, request := range shot.Requests {
		subject := fmt.Sprintf("the %s %.300s", strings.ToLower(request.Type), request.URL)
		switch {
		case request.Rebuilt && failedItsHash(request, shot.Console):
			s.block("", subject+" was served from npm in other bytes than the CDN's, so the page's integrity hash cannot be checked; add its host to network.allow")
			needed = true
		case request.Refused == "":
			if request.Note != "" && request.Status < http.StatusBadRequest {
				s.note("console", subject+": "+request.Note)
			}
		case missed(request, shot.Console):
			s.addBlocker(results.Blocker{Cause: subject + " was refused: " + request.Refused,
				Feedback: "The page needs " + subject + ", which cannot be loaded. Write the page without it."})
			needed = true
		case request.StandIn:
			s.note("console", subject+" was refused, and a grey picture stood in for it")
		default:
			s.note("console", subject+" was refused, and the page was checked without it")
		}
	}
	return needed
}

// missed reports whether a page cannot be judged without the answer to a refused request.
func missed(request capture.Request, console []capture.Message) bool {
	threw := func(matches func(string) bool) bool {
		return slices.ContainsFunc(console, func(message capture.Message) bool { return message.Level == "exception" && matches(message.Text) })
	}
	switch request.Type {
	case "Script":
		return !request.Analytics || threw(analyticsMissed.MatchString)
	case "Stylesheet":
		return !fontSheet(request.URL)
	case "Fetch", "XHR":
		return threw(func(text string) bool { return strings.Contains(text, "Failed to fetch") })
	}
	return false
}

func failedItsHash(request capture.Request, console []capture.Message) bool {
	return slices.ContainsFunc(console, func(message capture.Message) bool {
		return strings.Contains(message.Text, "'integrity' attribute for resource '"+request.URL+"'")
	})
}

var iconFamily = regexp.MustCompile(`Material(?:\+|%20)(?:Icons|Symbols)`)

// fontSheet reports whether a stylesheet comes from a service that serves nothing but @font-face rules.
// One with icons is more than that: without it, their names show as words.
func fontSheet(address string) bool {
	if iconFamily.MatchString(address) {
		return false
	}
	_, rest, _ := strings.Cut(address, "://")
	for _, service := range []string{"fonts.googleapis.com/css", "fonts.bunny.net/css", "use.typekit.net/", "api.fontshare.com/"} {
		if strings.HasPrefix(rest, service) {
			return true
		}
	}
	return false
}
