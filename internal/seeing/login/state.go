package login

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/seeing/app"
)

// State is a login in Playwright's storage-state format.
type State struct {
	Cookies []Cookie `json:"cookies"`
	// Origins is filled only in a file that another tool saved.
	Origins []Storage `json:"origins"`
}

// Cookie has the fields of the DevTools protocol's Network.CookieParam.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot if the cookie is sent to subdomains too.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in Unix seconds, or -1 for a cookie that lasts as long as the browser.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	// SameSite is "Strict", "Lax" or "None".
	SameSite string `json:"sameSite"`
}

// Storage is the localStorage of one origin.
type Storage struct {
	Origin       string `json:"origin"`
	LocalStorage []Item `json:"localStorage"`
}

// Item is an entry of localStorage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (c Cookie) expired() bool { return c.Expires >= 0 && c.Expires <= float64(time.Now().Unix()) }

func load(file string) (*State, error) {
	tree, err := datafile.Load(file)
	if err != nil {
		return nil, err
	}
	state := &State{}
	if tree.Get("cookies") == nil || json.Unmarshal(tree.JSON(), state) != nil {
		return nil, fmt.Errorf(`%s is not a storage state: it must hold "cookies" as Playwright saves them`, file)
	}
	for i, cookie := range state.Cookies {
		state.Cookies[i].Expires = cmp.Or(cookie.Expires, -1)
	}
	state.Cookies = slices.DeleteFunc(state.Cookies, Cookie.expired)
	return state, nil
}

// save replaces the file at once with one that only its owner can read. A folder that it has to
// make is kept out of git.
func (s *State) save(file string) error {
	dir := filepath.Dir(file)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o644)); err != nil {
			return err
		}
	}
	temporary, err := os.CreateTemp(dir, ".state-*") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	encoder := json.NewEncoder(temporary)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(s), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), file)
}

// hideIn keeps the state's values out of an app's outputs. Short ones are settings such as "dark".
func (s *State) hideIn(a *app.App) {
	const shortest = 16
	for _, cookie := range s.Cookies {
		if len(cookie.Value) >= shortest {
			a.Hide(cookie.Value)
		}
	}
	for _, storage := range s.Origins {
		for _, item := range storage.LocalStorage {
			if len(item.Value) >= shortest && !strings.Contains(item.Value, " ") {
				a.Hide(item.Value)
			}
		}
	}
}

// Jar returns the cookies for requests that no browser sends. A nil state has none.
func (s *State) Jar() http.CookieJar { return newJar(s) }

// jar is a cookie jar that can list its cookies with their attributes.
type jar struct {
	*cookiejar.Jar
	mutex   sync.Mutex
	cookies []Cookie
}

var sameSites = map[http.SameSite]string{http.SameSiteStrictMode: "Strict", http.SameSiteLaxMode: "Lax", http.SameSiteNoneMode: "None"}

func newJar(state *State) *jar {
	inner, _ := cookiejar.New(nil) // it never fails
	j := &jar{Jar: inner}
	if state == nil {
		return j
	}
	j.cookies = slices.Clone(state.Cookies)
	for _, saved := range state.Cookies {
		host, shared := strings.CutPrefix(saved.Domain, ".")
		cookie := &http.Cookie{Name: saved.Name, Value: saved.Value, Path: saved.Path, Secure: saved.Secure}
		if shared {
			cookie.Domain = host
		}
		inner.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{cookie})
	}
	return j
}

func (j *jar) SetCookies(u *url.URL, cookies []*http.Cookie) {
	j.Jar.SetCookies(u, cookies)
	j.mutex.Lock()
	defer j.mutex.Unlock()
	for _, sent := range cookies {
		cookie, valid := cookieFrom(u, sent)
		if !valid {
			continue
		}
		j.cookies = slices.DeleteFunc(j.cookies, func(old Cookie) bool {
			return old.Name == cookie.Name && old.Domain == cookie.Domain && old.Path == cookie.Path
		})
		if !cookie.expired() {
			j.cookies = append(j.cookies, cookie)
		}
	}
}

// cookieFrom stores a Set-Cookie header as a browser does. It is not valid for a foreign domain.
func cookieFrom(u *url.URL, sent *http.Cookie) (cookie Cookie, valid bool) {
	host := strings.ToLower(u.Hostname())
	cookie = Cookie{Name: sent.Name, Value: sent.Value, Domain: host, Path: sent.Path, Expires: -1,
		HTTPOnly: sent.HttpOnly, Secure: sent.Secure, SameSite: cmp.Or(sameSites[sent.SameSite], "Lax")}
	if !strings.HasPrefix(cookie.Path, "/") {
		cookie.Path = path.Dir(cmp.Or(u.Path, "/"))
	}
	if sent.MaxAge != 0 {
		cookie.Expires = float64(time.Now().Unix() + int64(sent.MaxAge))
	} else if !sent.Expires.IsZero() {
		cookie.Expires = float64(max(sent.Expires.Unix(), 0))
	}
	domain := strings.ToLower(strings.TrimPrefix(sent.Domain, "."))
	if strings.Contains(host, ":") {
		cookie.Domain = "[" + host + "]"
	} else if _, err := netip.ParseAddr(host); err != nil && domain != "" && (domain != host || strings.Contains(host, ".")) {
		cookie.Domain = "." + domain
	}
	return cookie, domain == "" || strings.HasSuffix("."+host, "."+domain)
}

func (j *jar) state(origins []Storage) *State {
	return &State{Cookies: append([]Cookie{}, j.cookies...), Origins: append([]Storage{}, origins...)}
}
