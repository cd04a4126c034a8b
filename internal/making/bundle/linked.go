package bundle

import (
	"regexp"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

// Linked is an import that a CommonJS build left to whoever runs it.
type Linked struct {
	// Specifier is what the code requires, and Wanted the range that its importer asks for.
	Specifier, Wanted string
	// NodeModules is the folder in which the importer would find it, if that is installed.
	NodeModules string
}

// These read esbuild's own output, before its names are shortened.
var (
	namespace  = regexp.MustCompile(`\bmodule\.exports=__toCommonJS\(([\w$]+)\)`)
	getter     = regexp.MustCompile(`"?([\w$]+)"?:\(\)=>`)
	nodeImport = regexp.MustCompile(`(__toESM\(require\("[^"]+"\)),1\)`)
)

// finishCommonJS notes what a build exports, and makes it small.
func (r *Result) finishCommonJS(entryIsCommonJS bool) error {
	if entryIsCommonJS {
		r.Exports, r.Guessed = append(exportNames(r.Code), "default"), true
	} else if match := namespace.FindStringSubmatch(r.Code); match != nil {
		name := regexp.QuoteMeta(match[1])
		for _, name := range getter.FindAllStringSubmatch(regexp.MustCompile(`__export\(`+name+`,\{[^}]*`).FindString(r.Code), -1) {
			r.Exports = append(r.Exports, name[1])
		}
		r.Reexports = regexp.MustCompile(`__reExport\(` + name + `,`).MatchString(r.Code)
	}
	slices.Sort(r.Exports)
	// Node would take all of a required module for its default export, but a linked one may have its own.
	code := nodeImport.ReplaceAllString(r.Code, "$1)")
	small := api.Transform(code, api.TransformOptions{Format: api.FormatCommonJS, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true})
	if len(small.Errors) > 0 {
		return sourceError(small.Errors[0])
	}
	r.Code = string(small.Code)
	return nil
}
