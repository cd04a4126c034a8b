package login

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pquerna/otp/totp"

	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/scenarios"
)

const secret = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ" // that of RFC 6238

// shop is an app whose login page has a search, a form to sign up and then the form to log in.
type shop struct {
	sync.Mutex
	url, action, session string
	twoFactor            bool
	usedCodes            map[string]bool
	requests             []string
	posted               url.Values
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	s.requests = append(s.requests, r.Method+" "+r.URL.Path)
	admit := func() {
		s.session = fmt.Sprintf("a-long-session-value-%d", len(s.requests))
		w.Header().Add("Set-Cookie", "sid="+s.session+"; Path=/; HttpOnly; Secure; SameSite=Strict; Max-Age=3600")
		w.Header().Add("Set-Cookie", "nonce=; Max-Age=0")
		w.Header().Add("Set-Cookie", "foreign=1; Domain=example.com")
		http.Redirect(w, r, "/", http.StatusFound)
	}
	const codePage = `<form method=post action=/code><input type=password name=otp_attempt></form>`
	switch session, _ := r.Cookie("sid"); r.Method + " " + r.URL.Path {
	case "GET /login":
		w.Header().Set("Set-Cookie", "nonce=n1")
		fmt.Fprint(w, `<html><form><input name=q></form>
			<form method=post action=/join><input name=email><input type=password name=pw autocomplete=new-password></form>
			<form id=f method=POST enctype="multipart/form-data" action="`+s.action+`"><input type=hidden name=token value="a&amp;b">
			<input name=trap><input name="user[email]"><input type=password name="user[pw]"><input type=checkbox name=remember checked>
			<input type=checkbox name=news><input name=off disabled><select name=lang><option>de<option selected value=en>English</select>
			<button name=go value=1></button><button name=other></button></form><input form=f type=hidden name=outside value=yes>`)
	case "POST /session":
		_, noNonce := r.Cookie("nonce")
		if r.FormValue("token") != "a&b" || noNonce != nil || r.Header.Get("Origin") != s.url {
			w.WriteHeader(http.StatusForbidden)
		} else if s.posted = r.PostForm; r.FormValue("user[pw]") != "pä ss&word" {
			fmt.Fprintf(w, `<html><p class="form-error">No account has the password %s</p>`, r.FormValue("user[pw]"))
		} else if s.twoFactor {
			fmt.Fprint(w, codePage)
		} else {
			admit()
		}
	case "POST /code":
		if code := r.FormValue("otp_attempt"); totp.Validate(code, secret) && !s.usedCodes[code] {
			s.usedCodes[code] = true
			admit()
		} else {
			fmt.Fprint(w, codePage)
		}
	case "GET /":
		if session == nil || session.Value != s.session {
			http.Redirect(w, r, "/login?next=/", http.StatusFound)
		}
		fmt.Fprint(w, `<form method=post><input name=voucher_code></form><form method=post><input type=password name=confirm></form>`)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openShop(t *testing.T) (*shop, *app.App) {
	t.Setenv("UIPROOF_PASSWORD", "pä ss&word")
	t.Setenv("UIPROOF_TOTP_SECRET", secret)
	s := &shop{action: "session", usedCodes: map[string]bool{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	a, err := app.Open(t.Context(), app.Options{URL: server.URL,
		Config: &scenarios.Config{Dir: t.TempDir(), App: scenarios.App{Login: &scenarios.Login{Username: "ada@example.com"}}}})
	check(t, err)
	t.Cleanup(func() { a.Close() })
	return s, a
}

func TestTheFormIsSentAsABrowserSendsIt(t *testing.T) {
	s, a := openShop(t)
	state, err := Ensure(t.Context(), a)
	check(t, err)
	want, _ := url.ParseQuery("token=a%26b&trap=&user[email]=ada@example.com&user[pw]=pä+ss%26word&remember=on&lang=en&go=1&outside=yes")
	if diff := cmp.Diff(want, s.posted); diff != "" {
		t.Error(diff)
	}
	expires := state.Cookies[0].Expires
	if diff := cmp.Diff([]Cookie{{"sid", s.session, "127.0.0.1", "/", expires, true, true, "Strict"}}, state.Cookies); diff != "" || expires < float64(time.Now().Unix()) {
		t.Error(expires, diff)
	}
	if got := a.Mask("sid=" + s.session); got != "sid=[hidden]" {
		t.Error(got)
	}
	info, err := os.Stat(a.Settings.StorageState)
	if check(t, err); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Error(info.Mode())
	}
	if ignored, _ := os.ReadFile(filepath.Join(filepath.Dir(a.Settings.StorageState), ".gitignore")); string(ignored) != "*\n" {
		t.Error("the cookies are not kept out of git")
	}
}

func TestALoginIsReusedAfterOneCheckUntilItExpires(t *testing.T) {
	s, a := openShop(t)
	s.twoFactor = true
	first, err := Ensure(t.Context(), a)
	check(t, err)
	s.requests = nil
	again, err := Ensure(t.Context(), a)
	if check(t, err); !cmp.Equal(first, again) || !cmp.Equal(s.requests, []string{"GET /"}) {
		t.Errorf("requests: %v; state: %v", s.requests, again)
	}
	s.session = "ended" // and the present code has been used
	renewed, err := Ensure(t.Context(), a)
	if check(t, err); renewed.Cookies[0].Value != s.session {
		t.Error(renewed)
	}
}

func TestWhyALoginFails(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the password left the app") }))
	defer other.Close()
	for want, spoil := range map[string]func(*shop, *app.App){
		"set UIPROOF_PASSWORD to the password":           func(*shop, *app.App) { t.Setenv("UIPROOF_PASSWORD", "") },
		`it says "No account has the password [hidden]"`: func(_ *shop, a *app.App) { t.Setenv("UIPROOF_PASSWORD", "wrong"); a.Hide("wrong") },
		"set UIPROOF_TOTP_SECRET":                        func(*shop, *app.App) { t.Setenv("UIPROOF_TOTP_SECRET", "") },
		"is not a TOTP secret":                           func(*shop, *app.App) { t.Setenv("UIPROOF_TOTP_SECRET", "118811") },
		"refused the two-factor code":                    func(*shop, *app.App) { t.Setenv("UIPROOF_TOTP_SECRET", "AAAAAAAA") },
		"/about opens without a login":                   func(_ *shop, a *app.App) { a.Settings.Login.CheckRoute = "/about" },
		"has no form with a password field":              func(_ *shop, a *app.App) { a.Settings.Login.Route = "/about" },
		"one of: trap, user[email]":                      func(_ *shop, a *app.App) { a.Settings.Login.UsernameField = "name" },
		"--allow-origin " + other.URL:                    func(s *shop, _ *app.App) { s.action = other.URL },
	} {
		s, a := openShop(t)
		s.twoFactor = true
		spoil(s, a)
		_, err := Ensure(t.Context(), a)
		if _, missing := os.Stat(a.Settings.StorageState); !strings.Contains(fmt.Sprint(err), want) || missing == nil {
			t.Errorf("got %v, want %s and no file", err, want)
		}
	}
}

func TestAStateThatPlaywrightSaved(t *testing.T) {
	_, a := openShop(t)
	a.Settings.Login, a.Settings.StorageState = nil, filepath.Join(t.TempDir(), "state.json")
	for content, want := range map[string]string{
		`{"cookies": [{"name": "old", "expires": 5.5}, {"name": "a", "value": "b", "domain": ".example.com", "path": "/", "expires": -1, "sameSite": "Lax"}],
		  "origins": [{"origin": "http://localhost", "localStorage": [{"name": "k", "value": "v"}]}]}`: "&{[{a b .example.com / -1 false false Lax}] [{http://localhost [{k v}]}]} <nil>",
		`{"name": "my-package"}`: "is not a storage state",
	} {
		check(t, os.WriteFile(a.Settings.StorageState, []byte(content), 0o600))
		if got := fmt.Sprint(Ensure(t.Context(), a)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCodesOfRFC6238(t *testing.T) {
	for text, want := range map[string]string{
		secret: "287082",
		" gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n":        "287082",
		"otpauth://totp/Shop:ada?digits=8&secret=" + secret: "94287082",
	} {
		if device, valid := newAuthenticator(text); !valid || device.code(time.Unix(59, 0)) != want {
			t.Errorf("%q: valid is %v", text, valid)
		}
	}
}

func TestBounce(t *testing.T) {
	unusual := &scenarios.Login{Route: "/entrar", TwoFactorRoute: "/codigo/"}
	for _, c := range []struct {
		settings            *scenarios.Login
		asked, landed, want string
	}{
		{nil, "/settings", "/users/sign_in?next=/settings", "login page (/users/sign_in)"},
		{nil, "/#/settings", "/#/login?next=x", "login page (/#/login)"},
		{nil, "/settings", "/two-factor-challenge/", "two-factor page"},
		{unusual, "/settings", "/entrar/", "the login has expired"},
		{unusual, "/settings", "/codigo", "two-factor page (/codigo)"},
		{unusual, "/entrar?x=1", "/codigo", ""},
		{nil, "/login", "/login", ""},
		{nil, "/old", "/blog/how-to-login", ""},
		{nil, "/old", "/search?from=/login", ""},
	} {
		if got := Bounce(c.settings, "http://localhost"+c.asked, "http://localhost"+c.landed); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s to %s: %q", c.asked, c.landed, got)
		}
	}
}

func TestCookiesAreSentAndStoredByteForByte(t *testing.T) {
	const saved, set = `prefs={"a":"b c","d":[1,2]}; quoted="x"; city=Zürich`, `user[id]={"n": 1}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/enter" {
			w.Header().Set("Set-Cookie", set+"; Path=/; HttpOnly")
			http.Redirect(w, r, "/", http.StatusFound)
			return
		}
		fmt.Fprint(w, r.Header.Get("Cookie"))
	}))
	defer server.Close()
	a, err := app.Open(t.Context(), app.Options{URL: server.URL, Config: &scenarios.Config{Dir: t.TempDir()}})
	check(t, err)
	defer a.Close()
	state := &State{}
	for pair := range strings.SplitSeq(saved, "; ") {
		name, value, _ := strings.Cut(pair, "=")
		state.Cookies = append(state.Cookies, Cookie{Name: name, Value: value, Domain: "127.0.0.1", Path: "/", Expires: -1})
	}
	jar := newJar(state)
	page, err := a.Get(t.Context(), jar, server.URL+"/enter")
	check(t, err)
	if got := string(page.Body); got != saved+"; "+set {
		t.Errorf("the app got %s", got)
	}
	if last := jar.state(nil).Cookies[3]; last.Name+"="+last.Value != set || !last.HTTPOnly {
		t.Errorf("stored %+v", last)
	}
}
