package app

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/uiproof/uiproof/internal/base/origin"
)

const (
	maxSitemaps = 50
	// maxSitemapSize is the protocol's limit, after unzipping.
	maxSitemapSize = 50 << 20
)

var (
	// usualSitemaps are tried whether or not robots.txt names them.
	usualSitemaps = []string{"/sitemap.xml", "/sitemap.xml.gz"}
	sitemapLine   = regexp.MustCompile(`(?im)(?:^|\r|\x{feff})[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+)`)
	errNoSitemap  = errors.New("there is no sitemap")
)

// routesOfSitemaps takes only the paths of the URLs that it meets, which usually name the production host.
func (a *App) routesOfSitemaps(ctx context.Context, jar http.CookieJar) Routes {
	list, queue := Routes{Source: "sitemap"}, slices.Clone(usualSitemaps)
	named := map[string]bool{}
	add := func(addresses []string) {
		for _, route := range routesOf(addresses) {
			if !named[route] && !slices.Contains(usualSitemaps, route) {
				queue = append(queue, route)
			}
			named[route] = true
		}
	}
	add(a.sitemapsOfRobots(ctx, jar))
	var unread []string
	for i := 0; i < len(queue); i++ {
		if i == len(usualSitemaps)+maxSitemaps {
			list.mayLack(fmt.Sprintf("only the first %d sitemaps were read", maxSitemaps))
			break
		}
		pages, sitemaps, err := a.readSitemap(ctx, jar, queue[i])
		if err != nil && (named[queue[i]] || !errors.Is(err, errNoSitemap)) {
			unread = append(unread, queue[i])
		}
		list.Routes = append(list.Routes, routesOf(pages)...)
		add(sitemaps)
	}
	if len(unread) > 0 {
		list.mayLack(a.someOf(unread) + " could not be read")
	}
	return list
}

func (a *App) sitemapsOfRobots(ctx context.Context, jar http.CookieJar) (addresses []string) {
	if page, err := a.Get(ctx, jar, a.Origin+"/robots.txt"); err == nil && page.Status == http.StatusOK {
		for _, match := range sitemapLine.FindAllSubmatch(page.Body, -1) {
			addresses = append(addresses, string(match[1]))
		}
	}
	return addresses
}

// readSitemap returns the URLs in one file, in any of the protocol's formats, gzipped or not.
func (a *App) readSitemap(ctx context.Context, jar http.CookieJar, route string) (pages, sitemaps []string, err error) {
	page, err := a.Get(ctx, jar, a.Origin+route)
	switch {
	case errors.As(err, new(*OutsideError)):
		return nil, nil, errNoSitemap
	case err != nil:
		return nil, nil, err
	case page.Status/100 == 4 && page.Status != http.StatusTooManyRequests:
		return nil, nil, errNoSitemap
	case page.Status != http.StatusOK:
		return nil, nil, fmt.Errorf("status %d", page.Status)
	}
	content, err := unzipped(page.Body)
	if err != nil {
		return nil, nil, err
	}
	content = bytes.TrimSpace(bytes.TrimPrefix(content, []byte("\ufeff")))
	if bytes.HasPrefix(content, []byte("http")) {
		return strings.Fields(string(content)), nil, nil
	}
	return parseSitemap(content)
}

func unzipped(content []byte) ([]byte, error) {
	if !bytes.HasPrefix(content, []byte{0x1f, 0x8b}) {
		return content, nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	if content, err = io.ReadAll(io.LimitReader(reader, maxSitemapSize+1)); len(content) > maxSitemapSize {
		return nil, errors.New("it is too large")
	}
	return content, err
}

// parseSitemap reads XML: a sitemap, an index, or an RSS or Atom feed. Of one that breaks off, it
// returns the start with the error.
func parseSitemap(content []byte) (pages, sitemaps []string, err error) {
	var file struct {
		XMLName  xml.Name
		Pages    []string `xml:"url>loc"`
		Sitemaps []string `xml:"sitemap>loc"`
		Items    []string `xml:"channel>item>link"`
		Entries  []struct {
			Rel  string `xml:"rel,attr"`
			Href string `xml:"href,attr"`
		} `xml:"entry>link"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel // a bare & in a URL is common
	err = decoder.Decode(&file)
	if !slices.Contains([]string{"urlset", "sitemapindex", "rss", "feed"}, file.XMLName.Local) {
		return nil, nil, errNoSitemap // such as the page that an app has for every path
	}
	for _, link := range file.Entries {
		if link.Rel == "" || link.Rel == "alternate" {
			file.Items = append(file.Items, link.Href)
		}
	}
	return append(file.Pages, file.Items...), file.Sitemaps, err
}

func routesOf(addresses []string) (routes []string) {
	for _, address := range addresses {
		address = strings.TrimSpace(address)
		if u, err := url.Parse(address); err == nil && address != "" && origin.CheckRoute(u.RequestURI()) == nil {
			routes = append(routes, u.RequestURI())
		}
	}
	return routes
}
