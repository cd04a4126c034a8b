// Package bundle builds scripts for the browser from sources in memory and npm packages, with esbuild.
//
// A build reads nothing of the machine but the packages in the cache and the job's [Project]. Its sources
// can import only the packages that the job lists, and those only what they depend on.
package bundle

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/uiproof/uiproof/internal/making/npm"
)

// Job describes one build.
type Job struct {
	// Entry is what to build, written as an import: a key of Files or of the project's Imports, or a
	// package with an optional path. A stylesheet gives only Style, with its whitespace kept.
	Entry string
	// Files holds sources by the name that imports them. The extension gives the language, by default
	// JavaScript. A name such as "fs" also replaces that module for every package.
	Files map[string]string
	// Packages gives a range for each package that Entry and Files may import. Other packages that
	// import it get the same version, so there is one copy.
	Packages map[string]string
	// Project has the user's own files and packages. Its own files may import any installed package.
	Project Project `json:",omitzero"`
	// CommonJS makes a minified CommonJS module, which requires what Link keeps out by its address.
	CommonJS bool `json:",omitzero"`
	// Script makes a classic script, in place of an ES module.
	Script bool
	// Development sets NODE_ENV to "development".
	Development bool
	// Link can keep an import of a package out of an ES module, by giving the address to load it from.
	// Name must then change whenever its answers do, since the cache cannot compare functions.
	Link func(Import) (address string) `json:"-"`
	Name string
}

// Import is a package's use of another package, or of itself.
type Import struct {
	From *npm.Package
	// Name is the package, and Path the module inside it, if any.
	Name, Path string
	// Wanted is the range that From asks for.
	Wanted string
}

// Result is a finished build.
type Result struct {
	Code string
	// Style holds the CSS that the code imports.
	Style string
	// HasDefault is set for an ES module with a default export.
	HasDefault bool
	// Uses lists the packages that went into it.
	Uses []Use
	// Exports lists what a CommonJS build exports. With Reexports it also has those of some Links, and
	// with Guessed only running it would tell.
	Exports            []string
	Reexports, Guessed bool
	// Links lists what a CommonJS build requires.
	Links []Linked

	// read has the project's files that went into it.
	read map[string]stamp
}

// Use is a package as it was asked for, with the version that this gave. An installed one has no Integrity.
type Use struct{ Name, Wanted, Version, Integrity string }

func useOf(found *npm.Package, wanted string) Use {
	return Use{found.Name, wanted, found.Version, found.Integrity}
}

// Error is a fault in the sources, as opposed to a package that could not be had.
type Error struct {
	// File is a key of the job's Files, or a file of a package or the project. It is empty for a fault in Entry itself.
	File string
	// Line counts from 1.
	Line int
	Text string
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Text
	}
	return fmt.Sprintf("%s, line %d: %s", e.File, e.Line, e.Text)
}

// Build carries out a job. A CommonJS entry becomes an ES module with named exports.
func Build(ctx context.Context, packages *npm.Client, job Job) (Result, error) {
	result, commonJS, err := run(ctx, packages, job, "")
	if err == nil && job.CommonJS && !job.isStylesheet() {
		err = result.finishCommonJS(commonJS)
		return result, err
	}
	if err != nil || job.Script || !commonJS {
		return result, err
	}
	result, _, err = run(ctx, packages, job, wrapCommonJS(job.Entry, result.Code))
	return result, err
}

// run builds the job's entry, or else a wrapper that imports it.
func run(ctx context.Context, packages *npm.Client, job Job, wrapper string) (result Result, commonJS bool, err error) {
	dir, err := packages.CacheDir()
	if err != nil {
		return result, false, err
	}
	imports := &resolver{ctx: ctx, client: packages, job: job, wrapper: wrapper, used: map[Use]bool{},
		places: map[string]*npm.Package{}, read: map[string]stamp{}, links: map[Linked]bool{}}
	options := job.options()
	options.AbsWorkingDir, options.Plugins = dir, []api.Plugin{{Name: "uiproof", Setup: imports.setup}}
	built := api.Build(options)
	if imports.unavailable != nil {
		return result, false, imports.unavailable
	}
	if len(built.Errors) > 0 {
		fault := sourceError(built.Errors[0])
		if own := filepath.Join(dir, fault.File); imports.isOwn(own) {
			fault.File = own
		}
		return result, false, fault
	}
	for _, file := range built.OutputFiles {
		if strings.HasSuffix(file.Path, ".css") {
			result.Style = string(file.Contents)
		} else {
			result.Code = string(file.Contents)
		}
	}
	result.Uses, result.Links, result.read = imports.uses(), imports.linked(), imports.read
	commonJS, result.HasDefault, err = describe(built.Metafile)
	return result, commonJS, err
}

// embedded are the extensions of files that become data URLs.
var embedded = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".woff", ".woff2", ".ttf", ".otf", ".eot"}

func (job Job) isStylesheet() bool { return strings.HasSuffix(job.Entry, ".css") }

func (job Job) options() api.BuildOptions {
	mode, format := `"production"`, api.FormatESModule
	if job.Development {
		mode = `"development"`
	}
	if job.Script {
		format = api.FormatIIFE
	}
	if job.CommonJS {
		format = api.FormatCommonJS
	}
	asData := map[string]api.Loader{}
	for _, extension := range embedded {
		asData[extension] = api.LoaderDataURL
	}
	options := api.BuildOptions{
		EntryPoints: []string{entryPoint}, Outfile: "bundle.js", Bundle: true, Metafile: true,
		Platform: api.PlatformBrowser, Format: format, JSX: api.JSXAutomatic, Loader: asData, TsconfigRaw: "{}",
		// Names stay, for readable errors and for libraries that look at them.
		MinifyWhitespace: true, LegalComments: api.LegalCommentsNone, LogLevel: api.LogLevelSilent,
		Define: map[string]string{"process.env.NODE_ENV": mode, "process.env": "{}", "global": "globalThis", "__dirname": `"/"`},
	}
	if job.isStylesheet() {
		options.Outfile = "bundle.css"
		// Tailwind's directives are not CSS, and their spaces matter.
		options.MinifyWhitespace, options.Conditions, options.MainFields = false, []string{"style"}, []string{"style", "main"}
	}
	return options
}

func sourceError(message api.Message) *Error {
	fault := &Error{Text: message.Text}
	if at := message.Location; at != nil {
		fault.File, fault.Line = strings.TrimPrefix(at.File, inMemory+":"), at.Line
		if _, inPackage, ok := strings.Cut(at.File, "/node_modules/"); ok {
			fault.File = inPackage
		}
	}
	return fault
}

// describe reads esbuild's account of a build.
func describe(metafile string) (commonJS, hasDefault bool, err error) {
	var meta struct {
		Inputs  map[string]struct{ Format string }
		Outputs map[string]struct {
			EntryPoint string
			Exports    []string
		}
	}
	err = json.Unmarshal([]byte(metafile), &meta)
	output := meta.Outputs["bundle.js"]
	for _, name := range output.Exports {
		hasDefault = hasDefault || name == "default"
	}
	return meta.Inputs[output.EntryPoint].Format == "cjs" && !strings.HasSuffix(output.EntryPoint, ".json"), hasDefault, err
}

// quote writes a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}
