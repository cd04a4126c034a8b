package main

import (
	"embed"
	"html/template"
	"log"
	"net/http"
	"sync"
)

//go:embed pages static
var files embed.FS

var pages = template.Must(template.ParseFS(files, "pages/*.html"))

type server struct {
	bug, commit string
	routes      *http.ServeMux

	// mutex is held through each request.
	mutex     sync.Mutex
	sessions  map[string]stage
	sandboxes map[string]*sandbox
}

func newServer(bug, commit string) *server {
	s := &server{bug: bug, commit: commit, routes: http.NewServeMux(), sessions: map[string]stage{}, sandboxes: map[string]*sandbox{}}
	if bug == staleCommit {
		s.commit = "0ddc0de5c0ffee0ddc0de5c0ffee0ddc0de5c0ff"
	}
	s.routes.Handle("GET /static/", http.FileServerFS(files))
	s.routes.HandleFunc("GET /login", func(w http.ResponseWriter, r *http.Request) { s.showForm(w, r, "login", "") })
	s.routes.HandleFunc("POST /login", s.takePassword)
	s.routes.HandleFunc("GET /two-factor", func(w http.ResponseWriter, r *http.Request) { s.showForm(w, r, "two-factor", "") })
	s.routes.HandleFunc("POST /two-factor", s.takeCode)
	s.routes.HandleFunc("GET /{$}", s.loggedIn(func(w http.ResponseWriter, _ *http.Request) { render(w, "home", nil) }))
	for pattern, handler := range map[string]func(http.ResponseWriter, *http.Request, *sandbox){
		"GET /settings":              s.showSettings,
		"PUT /api/settings":          s.saveSettings,
		"GET /customers":             s.showCustomers,
		"GET /api/customers":         s.listCustomers,
		"GET /customers/{id}":        s.showCustomer,
		"DELETE /api/customers/{id}": s.deleteCustomer,
	} {
		s.routes.HandleFunc(pattern, s.loggedIn(func(w http.ResponseWriter, r *http.Request) { handler(w, r, s.sandboxOf(w, r)) }))
	}
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w.Header().Set("X-Commit-Sha", s.commit)
	w.Header().Set("Cache-Control", "no-store")
	s.routes.ServeHTTP(w, r)
}

func render(w http.ResponseWriter, page string, data any) {
	if err := pages.ExecuteTemplate(w, page+".html", data); err != nil {
		log.Print(err)
	}
}

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

func setCookie(w http.ResponseWriter, name, value string) {
	http.SetCookie(w, &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
}
