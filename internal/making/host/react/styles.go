package react

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/react/kit"
	"github.com/uiproof/uiproof/internal/making/host/tailwind"
)

// styles is the CSS of a program.
type styles struct {
	tailwind.Options
	// read lists the project's stylesheets that are in it.
	read []string
}

// addStyles gathers the settings' stylesheets and all of the output's, since a reply may leave out the
// file that imports them.
func (p *program) addStyles() {
	for _, name := range p.setup.CSS {
		p.addStylesheet(p.setup.Path(name))
	}
	for i, f := range p.files {
		switch {
		case strings.HasSuffix(f.name, ".module.css"):
			p.styles.Output += string(api.Transform(f.source(), api.TransformOptions{Loader: api.LoaderLocalCSS, Sourcefile: localPrefix(i)}).Code)
		case path.Ext(f.name) == ".css":
			p.styles.Output += p.linkDirectives(place{fromOutput, f.name}, f.source())
		case stem(f.name) == "tailwind.config":
			p.styles.Output += fmt.Sprintf("@config %q;\n", p.add(place{fromOutput, f.name}).id)
		}
	}
}

// localPrefix starts the class names of the CSS module that is the output's file i.
func localPrefix(i int) string { return fmt.Sprint("file", i) }

func (p *program) addStylesheet(file string) {
	if real, err := filepath.EvalSymlinks(file); err == nil {
		file = real
	}
	if slices.Contains(p.styles.read, file) {
		return
	}
	p.styles.read = append(p.styles.read, file)
	css, err := tailwind.Stylesheet(p.ctx, p.setup, p.input.Bundles, file)
	p.block(err)
	css = p.linkDirectives(place{fromProject, file}, css)
	p.styles.Project += css
}

var moduleDirective = regexp.MustCompile(`@(plugin|config)\s+["']([^"'\n]+)["']`)

// linkDirectives adds the modules that a stylesheet names, and has it name them as the page does.
func (p *program) linkDirectives(at place, css string) string {
	sheet := &module{place: at, script: &script{source: css}}
	return moduleDirective.ReplaceAllStringFunc(css, func(directive string) string {
		match := moduleDirective.FindStringSubmatch(directive)
		target, err := p.resolve(at, match[2])
		if err != nil {
			p.blame(sheet, host.Fault{Message: err.Error(), Line: sheet.lineOf(match[2], "")})
			return directive
		}
		return fmt.Sprintf("@%s %q", match[1], p.add(target).id)
	})
}

// ofTailwind3 matches what works only with Tailwind 3 and its theme, whose variables are not whole colours.
var ofTailwind3 = regexp.MustCompile(`@tailwind base|hsla?\(var\(--`)

// tailwindMajor is the version that is set, or else the one that the project or the output is written for.
func (p *program) tailwindMajor() int {
	version := strings.TrimLeft(tailwind.Wanted(p.setup), "^~=")
	isThree := strings.HasPrefix(version, "3")
	if version == "" {
		isThree = ofTailwind3.MatchString(cmp.Or(p.styles.Project, p.input.Output)) && !strings.Contains(p.styles.Project+p.styles.Output, "@theme")
	}
	if isThree {
		return cmp.Or(p.setup.Tailwind, 3)
	}
	return cmp.Or(p.setup.Tailwind, 4)
}

var fontVariable = regexp.MustCompile(`var\((--font-[\w-]+)\)`)

func (p *program) tailwindOptions() tailwind.Options {
	options := p.styles.Options
	if p.tailwindMajor() == 3 {
		options.Theme, options.Preset = kit.Theme3()
	} else {
		options.Theme = kit.Theme4()
	}
	// A framework would declare these for its web fonts. Without them, text falls back to a serif.
	css := options.Project + options.Output
	for _, match := range fontVariable.FindAllStringSubmatch(css, -1) {
		family := "system-ui, sans-serif"
		if strings.Contains(match[1], "mono") {
			family = "monospace"
		}
		if !strings.Contains(css, match[1]+":") {
			options.Theme += fmt.Sprintf(":where(:root) { %s: %s; }\n", match[1], family)
		}
	}
	return options
}
