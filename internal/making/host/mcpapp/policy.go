package mcpapp

import (
	"slices"
	"strings"
)

// Domains are the origins that a view's resource declares under _meta.ui.csp.
type Domains struct {
	Connect  []string `json:"connectDomains,omitempty"`
	Resource []string `json:"resourceDomains,omitempty"`
	Frame    []string `json:"frameDomains,omitempty"`
	BaseURI  []string `json:"baseUriDomains,omitempty"`
}

// policy returns the specification's default content security policy, widened by the domains.
func (d Domains) policy() string {
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self' 'unsafe-inline'" + sources(d.Resource, ""),
		"style-src 'self' 'unsafe-inline'" + sources(d.Resource, ""),
		"img-src 'self' data:" + sources(d.Resource, ""),
		"media-src 'self' data:" + sources(d.Resource, ""),
		"font-src" + sources(d.Resource, " 'none'"),
		"connect-src" + sources(d.Connect, " 'none'"),
		"frame-src" + sources(d.Frame, " 'none'"),
		"base-uri" + sources(d.BaseURI, " 'self'"),
		"object-src 'none'",
	}, "; ")
}

// sources lists some origins, each after a space. One that could add a keyword or a directive is left out.
func sources(origins []string, otherwise string) string {
	origins = slices.DeleteFunc(slices.Clone(origins), func(origin string) bool {
		return origin == "" || strings.ContainsFunc(origin, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`;,'"`, r) })
	})
	if len(origins) == 0 {
		return otherwise
	}
	return " " + strings.Join(origins, " ")
}
