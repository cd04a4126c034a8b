package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/internal/base/origin"
)

const (
	// maxCrawled is how many pages are fetched to follow their links, and crawlers how many at once.
	maxCrawled = 200
	crawlers   = 4
	// maxSampled is how many links are tried to see whether a sitemap lacks pages.
	maxSampled = 8
)

// acts matches the routes that may change something when they are fetched.
var acts = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:(?:log|sign)[-_ ]?(?:out|off)|delete|destroy|remove|unsubscribe)(?:$|[^a-z])`)

// crawl is one walk along an app's links.
type crawl struct {
	app *App
	jar http.CookieJar
	// seen has every route that has been or will be fetched.
	seen map[string]bool
	// pages answered with HTML, or failed on the server: those most need testing. failed gave no answer.
	pages, failed []string
}

// newCrawl returns a crawl with the routes that it starts at.
func (a *App) newCrawl(jar http.CookieJar) (*crawl, []string) {
	c := &crawl{app: a, jar: jar, seen: map[string]bool{"/": true}}
	if login := a.Settings.Login; login != nil {
		c.seen[login.CheckRoute] = true // a public front page may not link to the pages behind the login
	}
	return c, slices.Sorted(maps.Keys(c.seen))
}

// routesOfLinks fetches pages breadth first. When no link is left, it goes on from the known routes.
func (a *App) routesOfLinks(ctx context.Context, jar http.CookieJar, known []string) Routes {
	list, fetched := Routes{Source: "links"}, 0
	c, level := a.newCrawl(jar)
	starts := len(level)
	for len(level) > 0 && ctx.Err() == nil {
		if fetched+len(level) > maxCrawled {
			list.mayLack(fmt.Sprintf("only the first %d pages were fetched; for all routes, set app.routes_command", maxCrawled))
			c.visit(ctx, level[:maxCrawled-fetched])
			break
		}
		fetched += len(level)
		if level = c.visit(ctx, level); len(level) == 0 {
			level = c.unseen(slices.DeleteFunc(pathsOf(known), acts.MatchString))
		}
	}
	if len(c.failed) > 0 {
		list.mayLack(a.someOf(c.failed) + " could not be fetched")
	} else if len(c.seen) == starts && len(c.pages) == 1 {
		list.mayLack(`the page's HTML has no links; if scripts add them, set app.routes_command`)
	}
	list.Routes = c.pages
	return list
}

// pagesBeside returns some of the pages that are one link from the start, and not among the known routes.
func (a *App) pagesBeside(ctx context.Context, jar http.CookieJar, known []string) []string {
	paths := pathsOf(known)
	isKnown := func(route string) bool { return slices.Contains(paths, route) }
	c, starts := a.newCrawl(jar)
	linked := slices.DeleteFunc(c.visit(ctx, starts), isKnown)
	c.visit(ctx, linked[:min(len(linked), maxSampled)])
	return slices.DeleteFunc(c.pages, isKnown)
}

func pathsOf(routes []string) (paths []string) {
	for _, route := range routes {
		path, _, _ := strings.Cut(route, "?")
		paths = append(paths, path)
	}
	return paths
}

// visit fetches routes, and returns the new ones that they link to.
func (c *crawl) visit(ctx context.Context, routes []string) []string {
	pages, errs, slots := make([]*Page, len(routes)), make([]error, len(routes)), make(chan struct{}, crawlers)
	var all sync.WaitGroup
	for i, route := range routes {
		slots <- struct{}{}
		all.Go(func() {
			pages[i], errs[i] = c.app.Get(ctx, c.jar, c.app.Origin+route)
			<-slots
		})
	}
	all.Wait()
	var linked []string
	for i, page := range pages {
		switch {
		case errors.As(errs[i], new(*OutsideError)), errs[i] != nil && ctx.Err() != nil:
		case errs[i] != nil, page.Status == http.StatusTooManyRequests:
			c.failed = append(c.failed, routes[i])
		case c.app.isOwnPage(page):
			c.pages = append(c.pages, cmp.Or(page.URL.EscapedPath(), "/"))
			linked = append(linked, c.app.links(page)...)
		}
	}
	return c.unseen(linked)
}

// unseen returns the routes that are new, in order, and counts them as seen.
func (c *crawl) unseen(routes []string) (fresh []string) {
	for _, route := range slices.Sorted(slices.Values(routes)) {
		if !c.seen[route] {
			c.seen[route], fresh = true, append(fresh, route)
		}
	}
	return fresh
}

func (a *App) isOwnPage(page *Page) bool {
	isHTML := page.Status/100 == 2 && strings.Contains(page.Header.Get("Content-Type"), "html")
	return origin.Of(page.URL.String()) == a.Origin && (isHTML || page.Status >= http.StatusInternalServerError)
}

// links returns the paths on the app that a page links to, but for those that act or download.
func (a *App) links(page *Page) (routes []string) {
	document := page.Document()
	for _, link := range document.Find("a[href], area[href]").Not("[download], [data-method], [data-turbo-method]").EachIter() {
		u, err := page.Resolve(document, link.AttrOr("href", ""))
		if err == nil && origin.Of(u.String()) == a.Origin && !acts.MatchString(u.Path) && !acts.MatchString(link.Text()) {
			routes = append(routes, cmp.Or(u.EscapedPath(), "/"))
		}
	}
	return routes
}
