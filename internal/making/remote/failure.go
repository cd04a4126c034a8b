package remote

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Error is a failed call, in words fit to show and free of secrets.
type Error struct {
	// Status is the HTTP status, or the one named by an error inside a 200. It is 0 without an answer.
	Status  int
	Message string
	// Fatal is set when every further call would fail alike, as with a bad key.
	Fatal bool
	// Billed is set when the service may have done the work of the last try, and charged for it.
	Billed bool

	// passing is set when another try may succeed, and limited when a rate limit must pass first.
	passing, limited bool
	unreachable      bool
	retryAfter       time.Duration
}

func (e *Error) Error() string { return e.Message }

// Fault is a failure that a service reports inside a successful answer.
type Fault struct {
	// Status is the one that it names or amounts to.
	Status int
	Body   []byte
}

func (f *Fault) Error() string {
	message, _ := Explain(f.Body)
	return message
}

// IsFatal reports whether an error means that further calls are pointless.
func IsFatal(err error) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Fatal
}

var (
	// Gemini answers 400 to a bad key.
	badKey = regexp.MustCompile(`(?i)API_KEY_INVALID|API key (?:not valid|expired)|valid API key`)
	// No credit, or a limit on spending or for the day. The word "quota" alone will not do: Gemini uses it
	// for a limit per minute.
	usedUp = regexp.MustCompile(`insufficient_quota|credit balance is too low|specified (?:workspace )?API usage limits|(?i:billing.hard.limit)|` +
		`(?:reached|exceeded) (?:its|your) (?:\w+ ){0,2}spend(?:ing)? (?:limit|cap)|budget_exceeded|free-models-per-day|PerDayPerProject`)
	// OpenRouter answers 402 while the calls under way could use up the credit.
	inFlight = regexp.MustCompile(`in_flight_budget|in-flight requests`)
	// OpenAI answers 429 to a request that alone is over the limit per minute.
	tooLarge = regexp.MustCompile(`Request too large`)
	// llama.cpp answers 500 to what a model cannot take, such as an image.
	unsupported = regexp.MustCompile(`\b(?:is|are) not supported\b`)
	// OpenRouter answers 403 to one flagged prompt.
	moderated = regexp.MustCompile(`(?i)moderation|flagged`)
	markup    = regexp.MustCompile(`(?is)<(?:head|style|script)\b.*?</(?:head|style|script)>|<[^>]*>`)
)

// refusal describes an answer that is a failure.
func (c *Client) refusal(status int, header http.Header, body []byte) *Error {
	said, _ := Explain(body)
	failure := &Error{Status: status, Message: strings.TrimSpace(fmt.Sprintf("%s answered %d %s", c.Name, status, http.StatusText(status)))}
	said = cmp.Or(header.Get("Location"), said)
	if said != "" {
		failure.Message += ": " + c.excerpt(said)
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden && !moderated.Match(body),
		status == http.StatusBadRequest && badKey.Match(body):
		failure.Fatal = true
		if c.KeyAdvice != "" {
			failure.Message += " (" + c.KeyAdvice + ")"
		}
	case status == http.StatusPaymentRequired && inFlight.Match(body):
		failure.passing, failure.limited = true, true
	case status == http.StatusPaymentRequired, usedUp.Match(body):
		failure.Fatal = true
	case status == http.StatusTooManyRequests:
		failure.passing, failure.limited = !tooLarge.Match(body), true
	case status == http.StatusGatewayTimeout, status == cloudflareTimeout:
		// The model works on behind a gateway that gave up, and would take as long again.
		failure.Billed = true
	case status == http.StatusNotImplemented, status == http.StatusInternalServerError && unsupported.Match(body):
	case status == http.StatusRequestTimeout, status >= 500:
		failure.passing = true
	}
	failure.passing = failure.passing && header.Get("X-Should-Retry") != "false"
	failure.retryAfter = askedWait(header, body, failure.limited)
	return failure
}

const cloudflareTimeout = 524

// Explain returns what an error's body says and the status that it names, if any. It reads an
// object, an array of them, a bare string, HTML and plain text.
func Explain(body []byte) (message string, status int) {
	body = bytes.TrimSpace(body)
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		return Explain(list[0])
	}
	if json.Unmarshal(body, &message) == nil {
		return message, 0
	}
	var object struct {
		Error, Message, Detail, Code json.RawMessage
		Metadata                     struct{ Raw json.RawMessage }
	}
	if json.Unmarshal(body, &object) != nil {
		if bytes.HasPrefix(body, []byte("<")) {
			body = markup.ReplaceAll(body, []byte(" "))
		}
		return string(body), 0
	}
	for _, part := range []json.RawMessage{object.Error, object.Message, object.Detail, object.Metadata.Raw} {
		said, named := Explain(part)
		status = cmp.Or(status, named)
		if message != "" && said != "" {
			message += ": "
		}
		message += said
	}
	if code, err := strconv.Atoi(strings.Trim(string(object.Code), `"`)); err == nil && code >= 400 && code < 600 {
		status = code
	}
	return cmp.Or(message, string(body)), status
}
