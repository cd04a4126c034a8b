package react

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
)

// file is one file of an output.
type file struct {
	name, text string
	// above is the number of the output's lines before it.
	above int
}

const (
	unnamedFile = "App.tsx"
	fileName    = `[\w@~./()\[\]-]*\w\.(?:[jt]sx?|css|json)`
)

var (
	// header matches a comment that is only a file's name. Find writes them with "file:".
	header = regexp.MustCompile(`(?im)^(?://|/\*)[ \t=-]*(file(?:name)?:|path:)?[ \t]*(` + fileName + `)[ \t=-]*(?:\*/)?[ \t\r]*$`)
	// localImport matches the import of something other than a package, in a source that may not compile.
	localImport = regexp.MustCompile(`(?:from|import)\s*\(?["']((?:\.{0,2}|@|~|src)/[^"'\n]+)["']`)
)

// joinFiles writes files as one text, from which splitFiles gets them back.
func joinFiles(files []file) string {
	if len(files) == 1 {
		return files[0].text
	}
	var texts []string
	for _, f := range files {
		texts = append(texts, "// file: "+f.name+"\n"+f.text)
	}
	return strings.Join(texts, "\n")
}

// splitFiles takes an output apart at its headers. Plain names may only be the headings of one file, so
// they count only if one of them is imported.
func splitFiles(output string) []file {
	headers := header.FindAllStringSubmatchIndex(output, -1)
	isPlain := func(at []int) bool { return at[2] < 0 }
	if !slices.ContainsFunc(headers, func(at []int) bool { return isPlain(at) && importOf(output[at[4]:at[5]], output) != "" }) {
		headers = slices.DeleteFunc(headers, isPlain)
	}
	var files []file
	name, start := unnamedFile, 0
	add := func(end int) {
		files = slices.DeleteFunc(files, func(f file) bool { return f.name == name })
		files = append(files, file{name, output[start:end], strings.Count(output[:start], "\n")})
	}
	for _, at := range headers {
		empty := strings.TrimSpace(output[start:at[0]]) == ""
		if !empty {
			add(at[0])
		}
		if !empty || start == 0 { // else the file repeats its own name
			name = cleanName(output[at[4]:at[5]])
		}
		start = at[1]
	}
	add(len(output))
	return files
}

func cleanName(name string) string {
	return strings.TrimPrefix(path.Clean("/"+strings.TrimLeft(name, "@~")), "/")
}

// stem is a file's name without what its spellings differ in: folder, extension, case and dashes.
func stem(name string) string {
	base := path.Base(name)
	if bundle.IsScript(base) {
		base = strings.TrimSuffix(base, path.Ext(base))
	}
	return strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(base))
}

// importOf returns the import by which a source seems to mean a file, or "".
func importOf(name, source string) string {
	for _, match := range localImport.FindAllStringSubmatch(source, -1) {
		if stem(match[1]) == stem(name) || stem(name) == "index" && stem(match[1]) == stem(path.Dir(name)) {
			return match[1]
		}
	}
	return ""
}
