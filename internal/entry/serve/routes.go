package serve

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// refusal is an answer that is no verdict.
type refusal struct {
	status  int
	Message string `json:"error"`
}

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// route is one path. handle returns nil once it has answered.
type route struct {
	method string
	// open routes need no token, so that a probe needs no secret.
	open   bool
	handle func(http.ResponseWriter, *http.Request) *refusal
}

func (s *service) routes() http.Handler {
	describe := func(w http.ResponseWriter, _ *http.Request) *refusal {
		_, _ = w.Write(description) // a caller that left needs no answer
		return nil
	}
	routes := map[string]route{
		"/v1/check":     {http.MethodPost, false, s.check},
		"/metrics":      {http.MethodGet, false, s.metrics.write},
		"/healthz":      {http.MethodGet, true, s.health},
		"/openapi.json": {http.MethodGet, true, describe},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		found, known := routes[r.URL.Path]
		refused := s.fromAnotherSite(r)
		switch {
		case refused != nil:
		case !known:
			refused = refuse(http.StatusNotFound, "there is no such path; post to /v1/check, or read /openapi.json")
		case r.Method != found.method && (r.Method != http.MethodHead || found.method != http.MethodGet):
			w.Header().Set("Allow", found.method)
			refused = refuse(http.StatusMethodNotAllowed, "%s takes only %s", r.URL.Path, found.method)
		case !found.open && !s.authorised(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			refused = refuse(http.StatusUnauthorized, `send the service's token in the header "Authorization: Bearer TOKEN"`)
		default:
			refused = found.handle(w, r)
		}
		if refused != nil {
			s.metrics.refused(refused.status)
			w.WriteHeader(refused.status)
			writeJSON(w, refused)
		}
	})
}

func writeJSON(w http.ResponseWriter, value any) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a caller that left needs no answer
}

// fromAnotherSite refuses what a web page in a person's browser could send. Such a page may also point its own
// name at this machine, so without a token the service answers only to the names of the loopback.
func (s *service) fromAnotherSite(r *http.Request) *refusal {
	if site := r.Header.Get("Sec-Fetch-Site"); r.Header["Origin"] != nil || site != "" && site != "none" {
		return refuse(http.StatusForbidden, "the service takes no requests from web pages; call it from your server")
	}
	name := (&url.URL{Host: r.Host}).Hostname()
	if address, err := netip.ParseAddr(name); s.Token == "" && !strings.EqualFold(name, "localhost") && (err != nil || !address.IsLoopback()) {
		return refuse(http.StatusForbidden, "without a token, the service answers only as localhost or a loopback address; set %s to use another name", TokenVariable)
	}
	return nil
}

func (s *service) authorised(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.Token))
	return s.Token == "" || strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}
