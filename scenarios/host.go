package scenarios

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/npmname"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// Host is a [hosts.NAME] table: it says how an output and its data become a page. A table that is named
// after a built-in host holds that host's settings.
type Host struct {
	// Kind is the built-in host that this one is a version of: "html", "react", "mcp-app", "a2ui" or
	// "json-render". A host with a Page or a Command needs none.
	Kind string `json:"kind,omitempty"`
	// Instructions tell a model how to write for the host, at the end of the default template.
	Instructions string `json:"instructions,omitempty"`

	// Packages sets the version of npm packages, and lets an output import further ones.
	Packages map[string]string `json:"packages,omitempty"`
	// Tailwind is 3 or 4. The default is 4.
	Tailwind int `json:"tailwind,omitempty"`
	// Imports points the start of an import, such as "@/components", at a file or folder of the project.
	Imports map[string]string `json:"imports,omitempty"`
	// CSS lists stylesheets of the project.
	CSS Texts `json:"css,omitempty"`
	// NodeModules is a folder of installed packages, which are used in place of those from the registry.
	NodeModules string `json:"node_modules,omitempty"`
	// Catalog is a module with the project's own components, for "a2ui" and "json-render".
	Catalog string `json:"catalog,omitempty"`

	// Domains are the origins that an MCP App may load from and connect to, as in its resource's _meta.ui.csp.
	Domains Texts `json:"domains,omitempty"`

	// Page is an HTML file whose script reads uiproof.output and uiproof.data.
	Page string `json:"page,omitempty"`
	// Command is a program that reads the output and the data as JSON, and prints the page.
	Command []string `json:"command,omitempty"`
	// Timeout bounds one run of the command. The default is 1 minute.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// keysOfHost lists what each kind of host reads, beside kind and instructions.
var keysOfHost = map[string][]string{
	"html":        {},
	"react":       {"packages", "tailwind", "imports", "css", "node_modules"},
	"mcp-app":     {"domains"},
	"a2ui":        {"packages", "imports", "css", "node_modules", "catalog"},
	"json-render": {"packages", "imports", "css", "node_modules", "catalog"},
	"page":        {"page"},
	"command":     {"command", "timeout"},
}

// builtinHosts need no table.
var builtinHosts = []string{"html", "react", "mcp-app", "a2ui", "json-render"}

// HostNamed returns the settings of a host, with their Kind filled in. That is "page" or "command" for a
// host that has one. The error names the hosts that there are.
func (c *Config) HostNamed(name string) (Host, error) {
	host, configured := c.Hosts[name]
	switch {
	case host.Kind != "":
	case slices.Contains(builtinHosts, name):
		host.Kind = name
	case host.Page != "":
		host.Kind = "page"
	case len(host.Command) > 0:
		host.Kind = "command"
	case !configured:
		names := slices.Concat(builtinHosts, slices.Sorted(maps.Keys(c.Hosts)))
		return host, fmt.Errorf("unknown host %q%s", name, suggest.Hint(name, names))
	}
	return host, nil
}

func (c *Config) validateHosts(p *problems) {
	c.validateHostName(p, "host", c.Host)
	p.vary("vary", c.Vary)
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(c.Hosts)) {
		key := "hosts." + name
		p.id(key, name, seen)
		host, _ := c.HostNamed(name)
		if host.Kind == "" {
			p.add(key, "needs a page, a command, or a kind (%s)", strings.Join(builtinHosts, ", "))
			continue
		}
		p.oneOf(key+".kind", host.Kind, slices.Sorted(maps.Keys(keysOfHost)))
		if valid, known := keysOfHost[host.Kind]; known {
			p.strayKeys(key, host, host.Kind, append([]string{"instructions"}, valid...))
			c.validateHost(p, key, host)
		}
	}
}

func (c *Config) validateHostName(p *problems, key, name string) {
	if _, err := c.HostNamed(cmp.Or(name, "html")); err != nil {
		p.add(key, "%v", err)
	}
}

func (c *Config) validateHost(p *problems, key string, host Host) {
	if host.Tailwind != 0 && host.Tailwind != 3 && host.Tailwind != 4 {
		p.add(key+".tailwind", "must be 3 or 4")
	}
	for _, name := range slices.Sorted(maps.Keys(host.Packages)) {
		if !npmname.Valid(name) {
			p.add(key+".packages", `%q is not the name of a package; write it like { "lucide-react" = "0.462" }`, name)
		}
	}
	for _, start := range slices.Sorted(maps.Keys(host.Imports)) {
		c.validateExists(p, fmt.Sprintf("%s.imports.%q", key, start), host.Imports[start])
	}
	for _, path := range host.CSS {
		c.validateExists(p, key+".css", path)
	}
	for _, setting := range [][2]string{{"node_modules", host.NodeModules}, {"catalog", host.Catalog}, {"page", host.Page}} {
		if setting[1] != "" {
			c.validateExists(p, key+"."+setting[0], setting[1])
		}
	}
	for _, domain := range host.Domains {
		if !strings.Contains(domain, "://") || strings.ContainsAny(domain, " ;,'\"\t\r\n") {
			p.add(key+".domains", `%q is not an origin; write it like "https://cdn.jsdelivr.net"`, domain)
		}
	}
	if host.Kind == "page" && host.Page == "" || host.Kind == "command" && (len(host.Command) == 0 || host.Command[0] == "") {
		p.add(key+"."+host.Kind, "is required")
	}
}

func (c *Config) validateExists(p *problems, key, path string) {
	if _, err := os.Stat(c.Resolve(path)); err != nil {
		p.add(key, "%s does not exist%s", c.Resolve(path), nearestFile(c.Resolve(path)))
	}
}

// mayBringData reports whether an output can come with its own data, as a server's view does with its tool's result.
func (c *Config) mayBringData() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Generators)), func(generator Generator) bool {
		host, _ := c.HostNamed(cmp.Or(generator.Host, c.Host))
		return generator.Kind == "mcp" || generator.Kind == "replay" && host.Kind == "mcp-app"
	})
}

func (p *problems) vary(key string, kinds Texts) {
	for _, kind := range kinds {
		p.oneOf(key, kind, setting.Variations())
	}
}

// ToolAnswer is a recorded answer to a view's call of a tool.
type ToolAnswer struct {
	Tool string `json:"tool"`
	// Arguments, if set, limit the answer to the calls that have them.
	Arguments json.RawMessage `json:"arguments,omitempty"`
	// Result is a whole tool result, with content or structuredContent, or else the structured content alone.
	// Without it, a generator of kind "mcp" asks its server.
	Result json.RawMessage `json:"result,omitempty"`
}

func (s Scenario) validateTools(p *problems, key string) {
	p.object(key+".arguments", s.Arguments)
	for i, answer := range s.Answers {
		key := fmt.Sprintf("%s.answers[%d]", key, i)
		if answer.Tool == "" {
			p.add(key+".tool", "is required")
		}
		p.object(key+".arguments", answer.Arguments)
		if answer.Result != nil && !json.Valid(answer.Result) {
			p.add(key+".result", "is not JSON")
		}
	}
}

// object checks that a value, if there is one, is a JSON object.
func (p *problems) object(key string, value json.RawMessage) {
	if value != nil && json.Unmarshal(value, new(map[string]any)) != nil {
		p.add(key, `must be a table, such as { city = "Lyon" }`)
	}
}
