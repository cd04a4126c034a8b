package playwright

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

var (
	colours    = regexp.MustCompile("\x1b\\[[0-9;]*m")
	noBrowser  = regexp.MustCompile(`browserType\.(?:launch|connect)\w*:|Executable doesn't exist|Host system is missing dependencies`)
	noAnswer   = regexp.MustCompile(`ERR_CONNECTION_\w+|ERR_NAME_NOT_RESOLVED|ERR_ADDRESS_UNREACHABLE|ECONNREFUSED|ECONNRESET|ENOTFOUND|EAI_AGAIN|NS_ERROR_(?:CONNECTION_REFUSED|UNKNOWN_HOST)|Could not connect to`)
	stackFrame = regexp.MustCompile(`(?m)^\s+at .*\n?`)
)

func uncoloured(text string) string { return strings.TrimSpace(colours.ReplaceAllString(text, "")) }

// message is the error of an attempt. After a timeout, the later errors say what it was waiting for.
func (a attempt) message() string {
	text := a.Error.String()
	for i, further := range a.Errors {
		if i > 0 || text == "" {
			text += "\n" + stackFrame.ReplaceAllString(further.String(), "")
		}
	}
	return uncoloured(text)
}

// outcome is what a test's results amount to.
type outcome struct {
	verdict  results.Verdict
	code     results.Code
	reason   string
	setAside bool
}

// outcome is [test.outcome] under the config's failOnFlakyTests.
func (r *Report) outcome(t test, origin string) outcome {
	found := t.outcome(origin)
	if first := slices.IndexFunc(t.Results, attempt.failed); r.failsOnFlaky && t.Status == "flaky" && found.verdict == results.Passed {
		reason := "it passed only when tried again, and the Playwright config sets failOnFlakyTests"
		if first >= 0 {
			reason += ": " + t.Results[first].message()
		}
		return outcome{results.Failed, results.CodeError, reason, false}
	}
	return found
}

// unexplained returns a cause if Playwright called the run failed, and nothing that was read shows it.
func (r *Report) unexplained(origin string) []string {
	shows := func(t test) bool {
		found := r.outcome(t, origin)
		return found.verdict != results.Passed && !found.setAside
	}
	if r.red == "" || len(r.errors) > 0 || slices.ContainsFunc(r.tests, shows) {
		return nil
	}
	return []string{r.red + `, but no test in its report failed; run "npx playwright test" to see why`}
}

func (a attempt) failed() bool { return a.Status == "failed" || a.Status == "timedOut" }

// outcome tells a fault of the app from one of the machine. origin is empty if it is not known.
func (t test) outcome(origin string) outcome {
	var last attempt
	if len(t.Results) > 0 {
		last = t.Results[len(t.Results)-1]
	}
	message := last.message()
	asserted := strings.Contains(message, "expect(")
	failedBefore := slices.IndexFunc(t.Results, attempt.failed)
	switch {
	case t.leftOut != "":
		return outcome{results.NotTested, "", t.leftOut, t.filtered}
	case last.Status == "interrupted":
		return outcome{results.Blocked, results.CodeInterrupted, "the test was interrupted", false}
	case t.Status == "skipped" && t.ExpectedStatus == "skipped":
		return outcome{results.NotTested, "", t.skipReason(), true}
	case t.Status == "skipped" || len(t.Results) == 0:
		return outcome{results.NotTested, "", "Playwright did not run it, as happens after an earlier failure or an interruption", false}
	case t.Status == "expected" || t.Status == "flaky":
		return outcome{verdict: results.Passed}
	case t.Status != "unexpected":
		return outcome{results.Blocked, results.CodeError, "Playwright gives it the unknown status " + cmp.Or(t.Status, `""`), false}
	case last.Status == "skipped" && failedBefore >= 0:
		t.Results = t.Results[:failedBefore+1] // the retry of a serial group never reached it
		return t.outcome(origin)
	case !asserted && noBrowser.MatchString(message):
		return outcome{results.Blocked, results.CodeBrowser,
			"Playwright's browser did not start; install it, or set launchOptions.executablePath to process.env.UIPROOF_BROWSER: " + message, false}
	case noAnswer.MatchString(message) && names(message, origin):
		return outcome{results.Blocked, results.CodeUnavailable, "the app did not answer: " + message, false}
	case last.Status == "timedOut":
		return outcome{results.Failed, results.CodeTimeout, message, false}
	case asserted:
		return outcome{results.Failed, results.CodeAssertion, message, false}
	}
	return outcome{results.Failed, results.CodeError, cmp.Or(message, "the test is marked with test.fail(), and did not fail"), false}
}

// names reports whether a text has the origin in it, and not just one that starts alike.
func names(text, origin string) bool {
	return origin != "" && regexp.MustCompile(regexp.QuoteMeta(origin)+`(?:$|[^\w.:-])`).MatchString(text)
}

func (t test) skipReason() string {
	for _, annotation := range t.Annotations {
		if (annotation.Type == "skip" || annotation.Type == "fixme") && annotation.Description != "" {
			return "the project skips it: " + string(annotation.Description)
		}
	}
	return "the project skips it"
}
