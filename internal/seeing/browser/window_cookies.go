package browser

import (
	"cmp"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/seeing/login"
)

func (s Site) restoreCookies(browser session, id proto.BrowserBrowserContextID) error {
	if s.Login == nil || len(s.Login.Cookies) == 0 {
		return nil
	}
	set := func(cookies ...login.Cookie) error {
		request := proto.StorageSetCookies{BrowserContextID: id}
		for _, cookie := range cookies {
			request.Cookies = append(request.Cookies, cookieParam(cookie))
		}
		return request.Call(browser)
	}
	err := set(s.Login.Cookies...)
	if err == nil {
		return nil
	}
	// The browser does not say which one it refuses.
	for _, cookie := range s.Login.Cookies {
		if err := set(cookie); isRefusal(err) {
			return fmt.Errorf("the browser refuses the saved cookie %q of %q; correct it or save the login again: %w", cookie.Name, cookie.Domain, err)
		}
	}
	return fmt.Errorf("setting the saved cookies: %w", err)
}

func cookieParam(cookie login.Cookie) *proto.NetworkCookieParam {
	param := &proto.NetworkCookieParam{Name: cookie.Name, Value: cookie.Value, Domain: cookie.Domain, Path: cmp.Or(cookie.Path, "/"),
		Expires: proto.TimeSinceEpoch(cookie.Expires), HTTPOnly: cookie.HTTPOnly, Secure: cookie.Secure}
	// Chromium silently drops a cookie that is "None" and not secure, which other browsers keep.
	if cookie.SameSite != "None" || cookie.Secure {
		param.SameSite = proto.NetworkCookieSameSite(cookie.SameSite)
	}
	return param
}
