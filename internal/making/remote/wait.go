package remote

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// backoff returns the least wait after a failed try, which counts from 0. The default four waits for a
// rate limit add up to over a minute, whatever the service asks for: other calls use up what a short
// wait frees.
func (e *Error) backoff(try int) time.Duration {
	first, longest := 500*time.Millisecond, 30*time.Second
	if e.limited && (try > 0 || e.retryAfter <= 0) {
		first, longest = 6*time.Second, time.Minute
	}
	pause := min(first<<min(try, 10), longest)
	return pause - rand.N(pause/4)
}

// Gemini asks for a wait in the body.
var retryDelay = regexp.MustCompile(`"retryDelay":\s*"([\d.]+s)"`)

// askedWait returns how long the server asks us to wait. The end of a rate limit's window counts only if
// that limit refused the call, since many servers name it in every answer.
func askedWait(header http.Header, body []byte, limited bool) time.Duration {
	header = withHeadersOfBody(header, body)
	if wait, ok := duration(header.Get("Retry-After-Ms"), time.Millisecond); ok {
		return wait
	}
	if wait, ok := until(header.Get("Retry-After")); ok {
		return wait
	}
	if match := retryDelay.FindSubmatch(body); match != nil {
		wait, _ := time.ParseDuration(string(match[1])) // an unreadable delay is none
		return wait
	}
	if left := header.Get("X-Ratelimit-Remaining"); limited && (left == "" || left == "0") {
		wait, _ := until(header.Get("X-Ratelimit-Reset"))
		return wait
	}
	return 0
}

// withHeadersOfBody adds the headers that OpenRouter puts in an error's metadata.
func withHeadersOfBody(header http.Header, body []byte) http.Header {
	type failure struct {
		Metadata struct{ Headers map[string]json.RawMessage }
	}
	var answer struct{ Error failure }
	_ = json.Unmarshal(body, &answer) // other bodies have none
	header = header.Clone()
	for name, value := range answer.Error.Metadata.Headers {
		header.Add(name, strings.Trim(string(value), `"`))
	}
	return header
}

// until reads a date, a Unix time in seconds or milliseconds, or a number of seconds from now.
func until(value string) (time.Duration, bool) {
	if moment, err := http.ParseTime(value); err == nil {
		return time.Until(moment), true
	}
	switch number, _ := strconv.ParseFloat(value, 64); {
	case number > 1e12 && number < 1e13:
		return time.Until(time.UnixMilli(int64(number))), true
	case number > 1e9 && number < 1e10:
		return time.Until(time.UnixMilli(int64(number * 1000))), true
	}
	return duration(value, time.Second)
}

func duration(value string, unit time.Duration) (time.Duration, bool) {
	if number, err := strconv.ParseFloat(value, 64); err == nil && number >= 0 {
		return time.Duration(min(number, 1e9) * float64(unit)), true
	}
	return 0, false
}
