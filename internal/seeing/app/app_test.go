package app

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	stdlog "log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q does not hold %q", text, part)
		}
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(http.ResponseWriter, *http.Request) {}

func open(t *testing.T, options Options) *App {
	t.Helper()
	if options.Config == nil {
		options.Config = &scenarios.Config{Dir: t.TempDir()}
	}
	a, err := Open(t.Context(), options)
	check(t, err)
	t.Cleanup(func() { a.Close() })
	return a
}

func write(t *testing.T, dir, name, content string) {
	check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

func TestOnlyADeadAppOrAGatewayIsDown(t *testing.T) {
	dead := httptest.NewServer(nil)
	dead.Close()
	down := open(t, Options{URL: dead.URL, Route: "/?token=s3cret"}).Down
	if contains(t, down, "nothing answers at "+dead.URL, "start the app"); strings.Contains(down, "s3cret") {
		t.Error(down)
	}
	for status, want := range map[int]bool{200: false, 302: false, 401: false, 404: false, 500: false, 502: true, 503: true, 504: true} {
		address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/") // a loop, for 302
			w.WriteHeader(status)
		})
		if down := open(t, Options{URL: address}).Down; strings.Contains(down, fmt.Sprint("answered ", status)) != want || (down != "") != want {
			t.Errorf("%d: %q", status, down)
		}
	}
	contains(t, open(t, Options{URL: strings.Replace(serve(t, answer), "http", "https", 1)}).Down, "write the URL with http://")
}

func TestRedirectsStayWithinTheOrigins(t *testing.T) {
	visits := make(chan string, 9)
	other := serve(t, func(_ http.ResponseWriter, r *http.Request) { visits <- r.URL.Path })
	address := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other+"/there", http.StatusFound) })
	a := open(t, Options{URL: address})
	for _, target := range []string{address, other} {
		_, err := a.Get(t.Context(), nil, target)
		if _, outside := errors.AsType[*OutsideError](err); !outside || len(visits) > 0 || a.Down != "" {
			t.Fatalf("%v; %d visits; down: %s", err, len(visits), a.Down)
		}
		contains(t, err.Error(), "--allow-origin "+other)
	}
	page, err := open(t, Options{URL: address, AllowOrigins: []string{other}}).Get(t.Context(), nil, address)
	if check(t, err); page.URL.String() != other+"/there" {
		t.Error(page.URL)
	}
}

func TestDevelopmentCA(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(answer))
	server.Config.ErrorLog = stdlog.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	contains(t, open(t, Options{URL: server.URL}).Down, "ca_file")

	config := &scenarios.Config{Dir: t.TempDir(), App: scenarios.App{CAFile: "ca.pem"}}
	write(t, config.Dir, "ca.pem", "\ufeff"+string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	a, key := open(t, Options{URL: server.URL, Config: config}), sha256.Sum256(server.Certificate().RawSubjectPublicKeyInfo)
	if a.Down != "" || !slices.Equal(a.TrustedKeys, []string{base64.StdEncoding.EncodeToString(key[:])}) {
		t.Errorf("down: %q; keys: %v", a.Down, a.TrustedKeys)
	}
	write(t, config.Dir, "ca.pem", "a key, perhaps")
	_, err := Open(t.Context(), Options{URL: server.URL, Config: config})
	contains(t, fmt.Sprint(err), "holds no certificate")
}

func TestCommit(t *testing.T) {
	repository := &scenarios.Config{Dir: t.TempDir()}
	for _, args := range []string{"init -q", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -q --allow-empty -m first"} {
		check(t, exec.Command("git", append([]string{"-C", repository.Dir}, strings.Fields(args)...)...).Run())
	}
	head, stale := HeadCommit(t.Context(), repository.Dir), "0000000aa"
	meta := func(commit string) string { return `<head><META content="` + commit + `" name=commit-sha></head>` }
	for _, c := range []struct {
		header, body, flag string
		config             *scenarios.Config
		want               string
	}{
		{strings.ToUpper(head[:7]), meta(stale), stale, repository, "confirmed header"},
		{"dev", meta(head), stale, repository, "confirmed meta"},
		{"", "", head, repository, "confirmed flag"},
		{stale, "", head, repository, "mismatched header"},
		{head[:6], "<body>" + meta(head), "", repository, "unknown "},
		{"", "<!--" + meta(head) + "-->", "", repository, "unknown "},
		{head, "", "", nil, "unknown header"},
	} {
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				http.Redirect(w, r, "/login", http.StatusFound)
				return
			}
			w.Header().Set("X-Commit-Sha", c.header)
			fmt.Fprint(w, "<!doctype html>", c.body)
		})
		record, _ := open(t, Options{URL: address, PreviewCommit: c.flag, Config: c.config}).Close()
		if got := record.Commit; string(got.Alignment)+" "+got.Source != c.want || (len(record.Blockers) > 0) != (got.Alignment == results.CommitMismatched) {
			t.Errorf("got %+v, want %s", record, c.want)
		}
	}
	_, err := Open(t.Context(), Options{URL: serve(t, answer), PreviewCommit: "main", Config: repository})
	contains(t, fmt.Sprint(err), `"main" is not a commit`)
}

func TestProjectFiles(t *testing.T) {
	config := &scenarios.Config{Dir: t.TempDir(), App: scenarios.App{URL: serve(t, answer), ProjectFiles: []string{"app/[id]/page.tsx", "src", "./*.css"}}}
	for _, name := range []string{"app/[id]/page.tsx", "src/a.js", "src/b/c.js", "src/.cache/x", "src/node_modules/y", "site.css"} {
		write(t, config.Dir, name, "")
	}
	before, _ := open(t, Options{Config: config}).Close()
	if files := before.Project.Files; len(files) != 4 || files[1].Path != "site.css" || !strings.HasPrefix(files[0].SHA256, "e3b0c442") || before.Blockers != nil {
		t.Fatalf("%+v %v", before.Project, before.Blockers)
	}
	a := open(t, Options{Config: config})
	for _, name := range []string{"src/a.js", "src/new.js", "src/.cache/x"} {
		write(t, config.Dir, name, "edited")
	}
	check(t, os.Remove(filepath.Join(config.Dir, "site.css")))
	after, _ := a.Close()
	if contains(t, fmt.Sprint(after.Blockers), "site.css, src/a.js and src/new.js changed during the run"); after.Project.Fingerprint != before.Project.Fingerprint {
		t.Error("the fingerprint is not that from before the run")
	}
	_, err := Open(t.Context(), Options{Config: config})
	contains(t, fmt.Sprint(err), `no file matches "./*.css"`)
}

func TestMask(t *testing.T) {
	t.Setenv("STRIPE_KEY", "sk_test_12345678")
	t.Setenv("UIPROOF_PASSWORD", "p@ss w")
	a := open(t, Options{URL: serve(t, answer), Config: &scenarios.Config{App: scenarios.App{Login: &scenarios.Login{}}}})
	for text, want := range map[string]string{
		"GET http://localhost/a?token=abc&page=2 gave 500": "GET http://localhost/a?token=[hidden]&page=[hidden] gave 500",
		`<a href="/a?x=1&amp;y=2#top">`:                    `<a href="/a?x=[hidden]&amp;y=[hidden]#top">`,
		"at f (http://localhost/a.js?v=9:12:3)":            "at f (http://localhost/a.js?v=[hidden]:12:3)",
		"went to /done#access_token=abc.":                  "went to /done#access_token=[hidden].",
		"/reset?0123456789abcdef and /a?debug":             "/reset?[hidden] and /a?debug",
		"postgres://me:pw@db/app":                          "postgres://[hidden]@db/app",
		`{"url":"say \"/a?b=c\""}`:                         `{"url":"say \"/a?b=[hidden]\""}`,
		"typed p@ss w, sent p%40ss+w, sk_test_12345678":    "typed [hidden], sent [hidden], [hidden]",
		"Is it and/or? x=1. See /docs#setup":               "Is it and/or? x=1. See /docs#setup",
	} {
		if got := a.Mask(text); got != want || a.Mask(got) != want {
			t.Errorf("got %s, then %s; want %s", got, a.Mask(got), want)
		}
	}
}
