package app

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/scenarios"
)

// site serves pages by path. A page may be a redirect, and one that must not be fetched is "!".
func site(t *testing.T, pages map[string]string) string {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		page, found := pages[r.URL.Path]
		switch target, moved := strings.CutPrefix(page, "-> "); {
		case page == "!":
			t.Errorf("%s was fetched", r.URL.Path)
		case page == "500":
			w.WriteHeader(http.StatusInternalServerError)
		case page == "429":
			w.WriteHeader(http.StatusTooManyRequests)
		case moved:
			http.Redirect(w, r, target, http.StatusFound)
		case found:
			fmt.Fprint(w, page)
		default:
			http.NotFound(w, r)
		}
	})
}

func routes(t *testing.T, address string, command ...string) string {
	return listed(t, address, false, command...)
}

func listed(t *testing.T, address string, crawl bool, command ...string) string {
	list, err := open(t, Options{URL: address, Config: &scenarios.Config{App: scenarios.App{RoutesCommand: command}}}).Routes(t.Context(), nil, crawl)
	if err != nil {
		return err.Error()
	}
	return strings.TrimSpace(fmt.Sprintf("%s %v %s", list.Source, list.Routes, list.Partial))
}

func TestRoutes(t *testing.T) {
	other := site(t, map[string]string{"/": "!"})
	linked := site(t, map[string]string{
		"/": `<html><a href="a/10?x=1#y"></a><a href="/a/9"></a><a href="/old"></a><a href="/gone"></a><a href="/file"></a><a href="mailto:a@b"></a>
			<a href="/logout"></a><a href="/bye">Sign out</a><a href="/a/9/delete"></a><a href="/away"></a><a href="` + other + `"></a>`,
		"/a/9": `<html><base href="/deep/"><a href="er"></a>`, "/a/10": "500", "/deep/er": `<html><a href="/"></a>`,
		"/old": "-> /new", "/new": "<html>", "/file": "%PDF-", "/away": "-> " + other,
		"/logout": "!", "/bye": "!", "/a/9/delete": "!", "/sitemap.xml": "<html>the page of every path",
	})
	mapped := site(t, map[string]string{
		"/sitemap.xml": `<sitemapindex><sitemap><loc>` + other + `/part.xml</loc></sitemap><sitemap><loc>/sitemap.xml</loc></sitemap><sitemap><loc>/lost.xml</loc></sitemap></sitemapindex>`,
		"/part.xml":    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc> ` + other + `/b?id=1 </loc></url><url><loc>` + other + `</loc></url></urlset>`,
	})
	table := "\ufeff/first\r\n> app@1.0.0 routes\n  Prefix Verb URI\n  user GET  \x1b[32m/users/:id\x1b[0m  admin/users#show /no\nGET|HEAD / home\n  \"/json\",\n// a comment\nand/or\nhttp://localhost:3000/full"
	for _, c := range [][2]string{
		{routes(t, linked), "links [/ /a/9 /a/10 /deep/er /new]"},
		{routes(t, mapped), "sitemap [/ /b?id=[hidden]] /lost.xml could not be read"},
		{routes(t, mapped, as("printer", table)...), "command [/ /first /full /json /users/:id]"},
		{routes(t, mapped, as("printer", "usage: x")...), `app.routes_command printed no route (it last printed: usage: x); print one on each line, starting with "/"`},
		{routes(t, mapped, as("crasher")...), "app.routes_command ended with exit status 7 (it last printed: Error: cannot find module)"},
		{routes(t, site(t, nil)), `the app has no sitemap, and "/" is not a page; set app.routes_command`},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}

func TestEndlessLinksAreCutAndSaidToBe(t *testing.T) {
	contains(t, routes(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<html><a href="a/"></a><a href="b/"></a>`)
	})), "only the first 200 pages")
}

func zipped(t *testing.T, text string) string {
	var content strings.Builder
	writer := gzip.NewWriter(&content)
	fmt.Fprint(writer, text)
	check(t, writer.Close())
	return content.String()
}

func urlset(paths ...string) string {
	return "<urlset><url><loc>https://shop.test" + strings.Join(paths, "</loc></url><url><loc>https://shop.test") + "</loc></url></urlset>"
}

func TestEveryKindOfSitemapIsRead(t *testing.T) {
	for want, pages := range map[string]map[string]string{
		"sitemap [/atom /caf%C3%A9 /rss /text /zipped]": {
			"/robots.txt": "\ufeffSitemap: https://shop.test/a.xml.gz\r\nUser-agent: *\r\n# Sitemap: /old.xml\r\n sitemap : /b.txt # all\nSITEMAP:/rss\nSitemap: /atom\nSitemap: /latin",
			"/a.xml.gz":   zipped(t, urlset("/zipped")), "/old.xml": "!",
			"/b.txt": "\ufeffhttps://shop.test/text\r\n\r\n",
			"/rss":   `<rss><channel><link>https://shop.test/no</link><item><link>https://shop.test/rss</link></item></channel></rss>`,
			"/atom":  `<feed><entry><link href="https://shop.test/atom"/><link rel="edit" href="https://shop.test/no"/></entry></feed>`,
			"/latin": `<?xml version="1.0" encoding="ISO-8859-1"?>` + urlset("/caf\xe9"),
		},
		"sitemap [/a?b=[hidden]&c=[hidden]]":                     {"/sitemap.xml.gz": zipped(t, urlset("/a?b=1&c=2"))},
		"sitemap [/a] /sitemap.xml could not be read":            {"/sitemap.xml": strings.TrimSuffix(urlset("/a"), "</urlset>")},
		"links [/ /a] /sitemap.xml and 1 more could not be read": {"/sitemap.xml": "500", "/robots.txt": "Sitemap: /lost", "/": `<html><a href="a"></a>`, "/a": "<html>"},
		"links [/] /a could not be fetched":                      {"/": `<html><a href="a"></a>`, "/a": "429"},
	} {
		if got := routes(t, site(t, pages)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAShortSitemapIsSaidToBeAndLinksAddToIt(t *testing.T) {
	pages := map[string]string{
		"/sitemap.xml": urlset("/", "/island", "/logout"), "/logout": "!",
		"/": `<html><a href="/file"></a><a href="/explore"></a>`, "/file": "%PDF-", "/explore": "<html>",
		"/island": `<html><a href="/cave"></a>`, "/cave": "<html>",
	}
	short := site(t, pages)
	whole := site(t, map[string]string{"/sitemap.xml": urlset("/", "/explore"), "/": pages["/"], "/file": "%PDF-", "/explore": "!"})
	for _, c := range [][2]string{
		{routes(t, whole), "sitemap [/ /explore]"},
		{routes(t, short), "sitemap [/ /island /logout] the app has pages that the sitemap lacks, such as /explore; add --crawl"},
		{listed(t, short, true), "sitemap and links [/ /cave /explore /island /logout]"},
		{listed(t, short, true, as("printer", "/users/:id")...), "command and links [/ /explore /users/:id]"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}
