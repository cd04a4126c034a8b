package react

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/go-sourcemap/sourcemap"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/tailwind"
)

const (
	// ownFileFrom is the size from which a package gets a file of its own, whose compiled code the browser
	// keeps from page to page. For a smaller one the request costs more than that saves.
	ownFileFrom = 16 << 10
	// outputScript has the output's modules. A place in outputLines is a line of the output itself.
	outputScript, outputLines = "output.js", "output.tsx"
)

// manifest tells scripts/runtime.js how the modules fit together: see scripts/runtime.d.ts.
type manifest struct {
	Entry         string                       `json:"entry"`
	Links         map[string]map[string]string `json:"links"`
	Icons         map[string]string            `json:"icons"`
	Router        string                       `json:"router"`
	Script        string                       `json:"script"`
	Lines         string                       `json:"lines"`
	LineAttribute string                       `json:"lineAttribute"`
}

func (p *program) page() (*host.Page, error) {
	page := &host.Page{Fed: p.input.Scenario.Data != nil, Excused: excused}
	head, err := tailwind.Compiler(p.ctx, p.setup, p.input.Bundles, page, p.tailwindMajor())
	if err != nil {
		return nil, err
	}
	runtime, err := p.input.Bundles.Build(p.ctx, bundle.Job{Entry: "runtime.js", Script: true, Files: runtimeSources()})
	if err != nil {
		return nil, err
	}
	load := func(name, code string) { head += `<script src="` + page.Add(name, code) + `"></script>` }
	var small, styles strings.Builder
	var output outputCode
	for _, m := range p.modules {
		styles.WriteString(m.built.Style)
		switch {
		case m.origin == fromRuntime || m.id == usedIcons || m.err != nil:
		case m.origin == fromOutput:
			output.add(m)
		case m.origin == fromPackage && len(m.code) >= ownFileFrom:
			load("packages/"+notInAddress.ReplaceAllString(m.id, "_")+".js", m.definition())
		default:
			small.WriteString(m.definition())
		}
		if m.origin == fromPackage && m.version() != "" && (m.id == "react" || p.isImported(m)) {
			page.Libraries = append(page.Libraries, m.packageName()+"@"+m.version())
		}
	}
	load("modules.js", runtime.Code+small.String())
	load(outputScript, output.code)
	if styles.Len() > 0 {
		head += `<link rel="stylesheet" href="` + page.Add("packages.css", styles.String()) + `">`
	}
	body := fmt.Sprintf(`<div id="root"></div><script>startReact(%s, %s)</script>`, host.Literal(p.manifest()), p.tailwindOptions().Literal())
	page.HTML, page.Locate = p.setup.Document(p.input, head, body), output.locate
	return page, nil
}

var notInAddress = regexp.MustCompile(`[^\w@/.-]`)

var runtimeSources = sync.OnceValue(func() map[string]string {
	sources := map[string]string{"runtime.js": embedded("runtime.js")}
	for _, name := range []string{"errors.js", "jsx.js", "mount.js"} {
		sources["./"+name] = embedded(name)
	}
	return sources
})

// definition puts one line before a module's code.
func (m *module) definition() string {
	return fmt.Sprintf("(self.uiproofModules ??= new Map()).set(%q, function (require, module, exports) {\n%s\n});\n", m.id, m.code)
}

var ownRouter = regexp.MustCompile(`\b(?:(?:Browser|Hash|Memory|Static)Router|RouterProvider)\b`)

func (p *program) manifest() manifest {
	described := manifest{Entry: p.entry.id, Icons: p.icons, Links: map[string]map[string]string{},
		Script: host.Address(outputScript), Lines: host.Address(outputLines), LineAttribute: host.LineAttribute}
	hasRouter := false
	for _, m := range p.modules {
		hasRouter = hasRouter || ownRouter.MatchString(m.source)
		if m.origin == fromPackage {
			continue
		}
		described.Links[m.id] = map[string]string{}
		for specifier, target := range m.links {
			described.Links[m.id][specifier] = target.id
		}
	}
	for _, name := range []string{"react-router", "react-router-dom"} {
		if p.byID[name] != nil && !hasRouter {
			described.Router = name
		}
	}
	return described
}

// outputCode is the script of the output's own modules.
type outputCode struct {
	code string
	// parts has each module's source map, with the number of lines above its code.
	parts []outputPart
}

type outputPart struct {
	above     int
	sourceMap []byte
}

func (o *outputCode) add(m *module) {
	o.parts = append(o.parts, outputPart{strings.Count(o.code, "\n") + 1, m.sourceMap})
	o.code += m.definition()
}

// locate is [host.Page.Locate].
func (o *outputCode) locate(address string, line, column int) int {
	if address == host.Address(outputLines) {
		return line
	}
	for i := len(o.parts) - 1; i >= 0 && address == host.Address(outputScript); i-- {
		if part := o.parts[i]; line > part.above {
			places, err := sourcemap.Parse("", part.sourceMap)
			if err != nil {
				return 0
			}
			_, _, found, _, _ := places.Source(line-part.above, column-1)
			return found
		}
	}
	return 0
}
