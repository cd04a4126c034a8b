package assets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/uiproof/uiproof/internal/base/webfile"
	"github.com/uiproof/uiproof/internal/making/libraries"
)

// Page answers one page's requests for files of other hosts.
type Page struct {
	// HTML is the page as it is to be shown.
	HTML string

	// Own has the files of the page's host, by their addresses.
	Own map[string]webfile.File

	store     *Store
	libraries *libraries.Page
}

// Open readies the store for a page.
func (s *Store) Open(ctx context.Context, source string) *Page {
	page := &Page{HTML: source, store: s}
	if s.Libraries != nil {
		page.libraries = s.Libraries.Page(source)
		page.HTML = page.withoutMootHashes(ctx, source)
	}
	return page
}

// Libraries lists the packages that the page has been served so far, as "name@version".
func (p *Page) Libraries() []string {
	if p.libraries == nil {
		return nil
	}
	return p.libraries.Served()
}

// Get returns the file at an address, or an error that says how to make it available. What the
// config maps or allows comes before a known library.
func (p *Page) Get(ctx context.Context, address string) (webfile.File, error) {
	if file, own := p.Own[address]; own {
		return file, nil
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return webfile.File{}, err
	}
	if !libraries.Own(parsed) {
		if file, configured, err := p.store.get(ctx, address, parsed); configured {
			return file, err
		}
	}
	if p.libraries != nil {
		file, err := p.library(ctx, parsed)
		if !errors.Is(err, libraries.ErrNoLibrary) {
			return file, err
		}
	}
	return webfile.File{}, fmt.Errorf("pages reach no network. To fetch it once and record it, add to the config:\n"+
		"  [network]\n  allow = [%q]\nor serve a local copy:\n  [network.map]\n  %q = \"path/to/file\"", parsed.Host, address)
}

func (p *Page) library(ctx context.Context, address *url.URL) (webfile.File, error) {
	file, err := p.libraries.Get(ctx, address)
	if missing, ok := errors.AsType[libraries.NotFound](err); ok {
		return webfile.File{Status: http.StatusNotFound, Note: missing.Reason}, nil
	}
	switch {
	case err != nil:
		return webfile.File{}, err
	case file.Redirect != "":
		return webfile.File{Status: http.StatusFound, Location: file.Redirect}, nil
	case len(file.Body) > webfile.MaxSize:
		return webfile.File{}, errTooLarge
	}
	return webfile.File{Status: http.StatusOK, Type: webfile.MediaType(file.Name, file.Body), Body: file.Body, Rebuilt: file.Rebuilt, Note: file.Note}, nil
}

var integrityAttribute = regexp.MustCompile(`(?i)([\s"'])integrity(\s*=)`)

// withoutMootHashes renames the integrity attribute of each library that we serve in other bytes
// than its CDN does, since even the right hash would fail. Nothing in the text moves.
func (p *Page) withoutMootHashes(ctx context.Context, source string) string {
	if !strings.Contains(strings.ToLower(source), "integrity") {
		return source
	}
	var out strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(source)); ; {
		kind := tokens.Next()
		raw := string(tokens.Raw())
		if kind == html.ErrorToken {
			if !errors.Is(tokens.Err(), io.EOF) {
				return source
			}
			return out.String() + raw
		}
		isTag := kind == html.StartTagToken || kind == html.SelfClosingTagToken
		if isTag && integrityAttribute.MatchString(raw) && p.rebuilds(ctx, tokens.Token()) {
			raw = integrityAttribute.ReplaceAllString(raw, "${1}data-hash$2")
		}
		out.WriteString(raw)
	}
}

func (p *Page) rebuilds(ctx context.Context, tag html.Token) bool {
	for _, attribute := range tag.Attr {
		if attribute.Key != "src" && attribute.Key != "href" {
			continue
		}
		address := strings.TrimSpace(attribute.Val)
		if strings.HasPrefix(address, "//") {
			address = "https:" + address
		}
		file, err := p.Get(ctx, address)
		return err == nil && file.Rebuilt
	}
	return false
}
