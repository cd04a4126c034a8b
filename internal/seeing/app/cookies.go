package app

import (
	"net/http"
	"strings"
)

// withCookies sends and stores cookies byte for byte, as a browser does. Go's own client drops the
// quotes from a value such as JSON, quotes one that has a comma, and refuses a name such as "a[b]".
type withCookies struct {
	next http.RoundTripper
	jar  http.CookieJar
}

func (c withCookies) RoundTrip(request *http.Request) (*http.Response, error) {
	var pairs []string
	for _, cookie := range c.jar.Cookies(request.URL) {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	if len(pairs) > 0 {
		request = request.Clone(request.Context())
		request.Header.Set("Cookie", strings.Join(pairs, "; "))
	}
	response, err := c.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	for _, line := range response.Header.Values("Set-Cookie") {
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, named := strings.Cut(pair, "=")
		if cookie, err := http.ParseSetCookie("name=value;" + attributes); err == nil && named && strings.TrimSpace(name) != "" {
			cookie.Name, cookie.Value = strings.TrimSpace(name), strings.TrimSpace(value)
			c.jar.SetCookies(request.URL, []*http.Cookie{cookie})
		}
	}
	return response, nil
}
