package main

import (
	"cmp"
	"crypto/rand"
	"net/http"

	"github.com/pquerna/otp/totp"
)

// The one account.
const (
	email      = "demo@example.com"
	password   = "correct-horse-battery"
	totpSecret = "OVUXA4TPN5TC2ZLYMFWXA3DF"
)

// stage is how far a session has come.
type stage int

const (
	anonymous stage = iota
	needsCode
	complete
)

func (s *server) loggedIn(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		session := cookie(r, "session")
		if s.bug == loginExpires && r.URL.Path != "/" {
			delete(s.sessions, session) // it held for the check, and ends before the first real page
		}
		switch s.sessions[session] {
		case complete:
			next(w, r)
		case needsCode:
			http.Redirect(w, r, "/two-factor", http.StatusSeeOther)
		case anonymous:
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	}
}

func (s *server) showForm(w http.ResponseWriter, r *http.Request, page, problem string) {
	token := cmp.Or(cookie(r, "csrf"), rand.Text())
	setCookie(w, "csrf", token)
	render(w, page, map[string]string{"Token": token, "Problem": problem})
}

func forged(r *http.Request) bool {
	return cookie(r, "csrf") == "" || cookie(r, "csrf") != r.PostFormValue("csrf_token")
}

func (s *server) takePassword(w http.ResponseWriter, r *http.Request) {
	switch {
	case forged(r):
		http.Error(w, "The form's token is wrong.", http.StatusForbidden)
	case r.PostFormValue("email") != email || r.PostFormValue("password") != password:
		s.showForm(w, r, "login", "Wrong email or password.")
	default:
		s.advance(w, r, needsCode, "/two-factor")
	}
}

func (s *server) takeCode(w http.ResponseWriter, r *http.Request) {
	switch {
	case forged(r) || s.sessions[cookie(r, "session")] != needsCode:
		http.Error(w, "Start at the login page.", http.StatusForbidden)
	case !totp.Validate(r.PostFormValue("code"), totpSecret):
		s.showForm(w, r, "two-factor", "Wrong code.")
	default:
		s.advance(w, r, complete, "/")
	}
}

// advance replaces the session with a new one at the next stage.
func (s *server) advance(w http.ResponseWriter, r *http.Request, to stage, route string) {
	delete(s.sessions, cookie(r, "session"))
	session := rand.Text()
	s.sessions[session] = to
	setCookie(w, "session", session)
	http.Redirect(w, r, route, http.StatusSeeOther)
}
