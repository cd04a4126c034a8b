package react

import (
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/uiproof/uiproof/internal/making/host"
)

// script is a source that has been compiled to CommonJS.
type script struct {
	source, code string
	sourceMap    []byte
	imports      []use
	// exports is nil if only running the script would tell.
	exports []string
	faults  []host.Fault
}

// use is an import.
type use struct {
	specifier string
	// names are the exports that it takes, and whole is set if it takes the module itself.
	names []string
	whole bool
	// late is set for import() and require(), which fail only when they are called.
	late bool
}

// jsxSource is the module of scripts/runtime.js that makes the output's elements.
const jsxSource = "uiproof"

func loaderFor(name string) api.Loader {
	switch path.Ext(name) {
	case ".ts":
		return api.LoaderTS
	case ".json":
		return api.LoaderJSON
	}
	return api.LoaderTSX
}

// source returns a file's text on the lines that it has in the output.
func (f file) source() string {
	// esbuild would read the source map that a comment names.
	return strings.Repeat("\n", f.above) + strings.ReplaceAll(f.text, "# sourceMappingURL=", "  sourceMappingURL ")
}

// These read esbuild's own output, where no string has a line break.
var (
	importStatement = regexp.MustCompile(`(?m)^(?:import (?:([^";]*?) from )?|export (\*) from )"([^"]+)"`)
	exportClause    = regexp.MustCompile(`(?m)^export \{([^}]*)\};`)
	// lateImport also matches strings, so that code which a page only shows is passed over.
	lateImport    = regexp.MustCompile(`\b(?:import|_*require)\("([^"]+)"\)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`)
	opaqueExports = regexp.MustCompile(`(?m)^(?:export \* from |export default require_)`)
)

// compile turns a source into CommonJS. With ofOutput, its elements know their lines and it has a source map.
func compile(name, source string, ofOutput bool) *script {
	compiled := &script{source: source}
	options := api.TransformOptions{Loader: loaderFor(name), Format: api.FormatESModule, JSX: api.JSXAutomatic, LegalComments: api.LegalCommentsNone,
		Define:    map[string]string{"process.env.NODE_ENV": `"production"`, "process.env": "{}", "import.meta.env": "{}"},
		Supported: map[string]bool{"template-literal": false}}
	if ofOutput {
		options.JSXDev, options.JSXImportSource = true, jsxSource
	}
	plain := api.Transform(source, options)
	if compiled.failed(plain.Errors) {
		return compiled
	}
	compiled.readImports(string(plain.Code))
	compiled.readExports(string(plain.Code))

	options.Format, options.Supported = api.FormatCommonJS, map[string]bool{"dynamic-import": false}
	if ofOutput {
		options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	} else {
		options.MinifyWhitespace, options.MinifySyntax = true, true
	}
	final := api.Transform(source, options)
	compiled.failed(final.Errors)
	compiled.code, compiled.sourceMap = string(final.Code), final.Map
	return compiled
}

// failed keeps only the first error, as the others mostly follow from it.
func (s *script) failed(errs []api.Message) bool {
	if len(errs) == 0 {
		return false
	}
	fault := host.Fault{Message: "the code does not compile: " + errs[0].Text}
	if strings.HasPrefix(errs[0].Text, "Top-level await") {
		fault.Message = "the code does not compile: await is not supported outside a function"
	}
	if errs[0].Location != nil {
		fault.Line = min(errs[0].Location.Line, strings.Count(strings.TrimRight(s.source, "\n"), "\n")+1)
	}
	s.faults = append(s.faults, fault)
	return true
}

func (s *script) readImports(code string) {
	for _, match := range importStatement.FindAllStringSubmatch(code, -1) {
		taken := use{specifier: match[3], whole: strings.Contains(match[1]+match[2], "*")}
		first, named, _ := strings.Cut(match[1], "{")
		if first = strings.TrimSpace(first); first != "" && first[0] != '*' {
			taken.names = []string{"default"}
		}
		for item := range strings.SplitSeq(strings.TrimSuffix(named, "}"), ",") {
			if words := strings.Fields(item); len(words) > 0 {
				taken.names = append(taken.names, words[0])
			}
		}
		s.imports = append(s.imports, taken)
	}
	if !strings.Contains(code, `import("`) && !strings.Contains(code, `require("`) {
		return
	}
	for _, match := range lateImport.FindAllStringSubmatch(code, -1) {
		if match[1] != "" {
			s.imports = append(s.imports, use{specifier: match[1], whole: true, late: true})
		}
	}
}

func (s *script) readExports(code string) {
	if opaqueExports.MatchString(code) {
		return
	}
	s.exports = []string{}
	for _, match := range exportClause.FindAllStringSubmatch(code, -1) {
		for item := range strings.SplitSeq(match[1], ",") {
			if words := strings.Fields(item); len(words) > 0 {
				s.exports = append(s.exports, words[len(words)-1])
			}
		}
	}
}

// lineOf returns the line on which a name is imported from a module, or else that of the import, or 0.
func (s *script) lineOf(specifier, name string) int {
	quoted := `["']` + regexp.QuoteMeta(specifier) + `["']`
	for _, pattern := range []string{`\b` + regexp.QuoteMeta(name) + `\b[^;"']*` + quoted, quoted} {
		if at := regexp.MustCompile(pattern).FindStringIndex(s.source); at != nil && (name != "" || pattern == quoted) {
			return 1 + strings.Count(s.source[:at[0]], "\n")
		}
	}
	return 0
}
