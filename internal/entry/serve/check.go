package serve

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
)

// statusLeft is the usual code in logs for a caller that did not wait. Nobody gets it.
const statusLeft = 499

func (s *service) check(w http.ResponseWriter, r *http.Request) *refusal {
	if r.ContentLength > s.MaxBody {
		return s.tooLarge()
	}
	select {
	case s.accepted <- struct{}{}:
		defer func() { <-s.accepted }()
	default:
		if r.Header.Get("Expect") == "" { // a caller that reads only once it has sent all would get a reset
			_, _ = io.CopyN(io.Discard, r.Body, s.MaxBody)
		}
		w.Header().Set("Retry-After", "1")
		return refuse(http.StatusTooManyRequests, "the queue is full; try again")
	}
	started := time.Now()
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, s.MaxBody))
	if tooLarge := new(http.MaxBytesError); errors.As(err, &tooLarge) {
		return s.tooLarge()
	} else if errors.Is(err, os.ErrDeadlineExceeded) {
		return s.tooSlow()
	} else if err != nil {
		return refuse(http.StatusBadRequest, "the body could not be read: %v", err)
	}
	asked, err := parseRequest(body)
	if err != nil {
		return refuse(http.StatusBadRequest, "%v", err)
	}
	input, notes := asked.input()
	outcome, err := s.engine.Check(ctx, input)
	switch {
	case errors.Is(err, harness.ErrUsage):
		return refuse(http.StatusBadRequest, "%s", strings.ReplaceAll(err.Error(), "scenarios[0].", ""))
	case err != nil && time.Since(started) >= s.Timeout:
		return s.tooSlow()
	case err != nil:
		return refuse(statusLeft, "%v", err)
	}
	if outcome.Run.Verdict == results.Blocked {
		if refused := s.unready(r); refused != nil {
			return refused
		}
	}
	s.metrics.checked(&outcome.Run, time.Since(started))
	writeJSON(w, newAnswer(outcome, notes, asked.Screenshots))
	return nil
}

func (s *service) health(w http.ResponseWriter, r *http.Request) *refusal {
	refused := s.unready(r)
	if refused == nil {
		writeJSON(w, map[string]string{"status": "ok"})
	}
	return refused
}

// unready refuses while the browser has died and does not start again. The cause goes to the log, since a probe needs no token.
func (s *service) unready(r *http.Request) *refusal {
	err := s.engine.Ready(context.WithoutCancel(r.Context())) // a probe's patience must not bound the start
	if err == nil {
		return nil
	}
	s.log.Print(err)
	return refuse(http.StatusServiceUnavailable, "the browser does not start, so no page can be checked; the service's log has the cause")
}

func (s *service) tooLarge() *refusal {
	return refuse(http.StatusRequestEntityTooLarge, "the body is larger than the limit of %d bytes", s.MaxBody)
}

func (s *service) tooSlow() *refusal {
	return refuse(http.StatusGatewayTimeout, "the request was not done within the limit of %s, so there is no verdict", s.Timeout)
}
