package react

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/reply"
)

// choose takes the files of a component from a reply.
func choose(parts reply.Parts) reply.Output {
	if len(parts.Blocks) == 0 || startsWithCode(parts.Text) {
		return bare(parts.Text)
	}
	var kept []block
	for _, fenced := range parts.Blocks {
		if next, ok := readBlock(fenced); ok {
			kept = keep(kept, next, parts.Text)
		}
	}
	kept = slices.DeleteFunc(kept, func(b block) bool { return b.kind == ".json" && importOf(b.name, parts.Text) == "" })
	if !slices.ContainsFunc(kept, block.isScript) {
		return reply.Output{}
	}
	var output reply.Output
	var files []file
	end := 0
	for _, b := range kept {
		files = append(files, file{name: cmp.Or(b.name, freeName(kept, b.kind)), text: b.text})
		end = max(end, strings.LastIndex(parts.Text, b.Content)+len(b.Content))
		if !b.Closed {
			output.Cut = "a code block is never closed"
		}
	}
	output.Text = bare(joinFiles(files)).Text
	output.MovedOn = output.Cut == "" && strings.Trim(parts.Text[end:], "`~ \t\r\n") != ""
	return output
}

// block is a fenced block that may be a file.
type block struct {
	reply.Block
	// name may be empty. kind is ".tsx" for any script, ".css" or ".json".
	name, kind, text string
}

func (b block) isScript() bool { return b.kind == ".tsx" }

var (
	scriptLanguages = strings.Fields("tsx jsx ts js typescript javascript react typescriptreact javascriptreact")
	otherLanguages  = strings.Fields("bash sh shell zsh console powershell cmd diff html md markdown yaml yml")
	nameInLabel     = regexp.MustCompile(fileName + `\b`)
	// notAFile matches the products whose names look like a file's.
	notAFile = regexp.MustCompile(`(?i)^(?:next|node|react|vue|chart|d3|three|day|moment|p5|tone)\.js$`)
	// ofTooling matches the files that only set up a project.
	ofTooling = regexp.MustCompile(`^(?:package(?:-lock)?\.json|[jt]sconfig.*|components\.json|(?:vite|next|postcss|eslint|webpack)\.config\..*|.*\.(?:d|test|spec|stories)\.[jt]sx?)$`)
)

func kindOf(name string) string {
	if bundle.IsScript(name) {
		return ".tsx"
	}
	return path.Ext(name)
}

func readBlock(fenced reply.Block) (b block, ok bool) {
	b = block{Block: fenced, text: tidy(fenced.Content)}
	switch {
	case slices.Contains(otherLanguages, b.Language) || strings.TrimSpace(b.text) == "" && b.Closed:
		return b, false
	case b.Language == "css" || b.Language == "json":
		b.kind = "." + b.Language
	case slices.Contains(scriptLanguages, b.Language):
		b.kind = ".tsx"
	}
	names := nameInLabel.FindAllString(b.Label, -1)
	if at := header.FindStringSubmatchIndex(b.text); at != nil && at[0] == 0 {
		names = append(names, b.text[at[4]:at[5]])
	}
	for _, name := range slices.Backward(names) {
		if !strings.Contains(name, ")") {
			name = strings.TrimLeft(name, "([")
		}
		if !notAFile.MatchString(name) && cmp.Or(b.kind, kindOf(name)) == kindOf(name) {
			b.name = cleanName(name)
			break
		}
	}
	if b.kind == "" && startsWithCode(b.text) {
		b.kind = ".tsx"
	}
	b.kind = cmp.Or(b.kind, kindOf(b.name))
	return b, b.kind != "" && !ofTooling.MatchString(path.Base(b.name))
}

var (
	hasExport    = regexp.MustCompile(`(?m)^\s*export\s|\bmodule\.exports\b`)
	hasJSX       = regexp.MustCompile(`</[\w.]*>|/>|\bcreateElement\(`)
	mountsItself = regexp.MustCompile(`\b(?:createRoot|ReactDOM\.render)\(`)
	exportedName = regexp.MustCompile(`(?m)^export\s+(?:default\s+)?(?:async\s+)?(?:(?:function|const|class)\s+)?(\w+)`)
	leavesOut    = regexp.MustCompile(`(?im)(?://|/\*)\s*(?:\.\.\.|…)\s*(?:$|\*/|\(?(?:the )?(?:rest|existing|same|other|previous))`)
	saysUsage    = regexp.MustCompile(`(?i)\busage\b|\bexample\b|\b(?:to|can|then) use\b|\buse it\b|\brender it\b`)
)

// longestUsage is the most lines of a snippet that is taken to show a component's use, when nothing says so.
const longestUsage = 15

// keep adds a block to the files so far. It may replace one, or be left out as only a snippet.
func keep(kept []block, next block, whole string) []block {
	if next.isScript() && next.showsUseOf(kept) {
		return kept
	}
	if next.name == "" {
		next.name = next.importedName(whole)
	}
	i := slices.IndexFunc(kept, func(old block) bool { return next.isVersionOf(old) })
	switch {
	case i >= 0 && next.isSnippetBeside(kept[i]):
	case i >= 0:
		next.name = cmp.Or(next.name, kept[i].name)
		kept[i] = next
	case next.name != "" || !slices.ContainsFunc(kept, next.isSnippetBeside):
		kept = append(kept, next)
	}
	return kept
}

func (b block) exported() (names []string) {
	for _, match := range exportedName.FindAllStringSubmatch(b.text, -1) {
		if match[1] != "type" && match[1] != "interface" {
			names = append(names, match[1])
		}
	}
	return names
}

// showsUseOf reports whether a block only shows how to use an earlier one's component.
func (b block) showsUseOf(earlier []block) bool {
	firstLine, _, _ := strings.Cut(b.text, "\n")
	short := b.name == "" && strings.Count(b.text, "\n") <= longestUsage
	if !short && !saysUsage.MatchString(b.Label+"\n"+firstLine) {
		return false
	}
	for _, old := range earlier {
		for _, name := range old.exported() {
			declares := regexp.MustCompile(`\b(?:function|const|class)\s+` + name + `\b`).MatchString(b.text)
			if !declares && regexp.MustCompile(`<`+name+`\b`).MatchString(b.text) {
				return true
			}
		}
	}
	return false
}

// importedName names a block after the import that seems to mean it, or returns "".
func (b block) importedName(whole string) string {
	others := strings.Replace(whole, b.Content, "", 1)
	for _, name := range b.exported() {
		if specifier := importOf(name, others); specifier != "" && !strings.Contains(specifier, "/ui/") {
			return cleanName(strings.TrimSuffix(specifier, path.Ext(specifier))) + ".tsx"
		}
	}
	for _, match := range localImport.FindAllStringSubmatch(others, -1) {
		if !b.isScript() && path.Ext(match[1]) == b.kind {
			return cleanName(match[1])
		}
	}
	return ""
}

func (b block) isVersionOf(old block) bool {
	if b.kind != old.kind {
		return false
	}
	if b.name != "" && old.name != "" {
		return b.name == old.name || strings.HasSuffix(old.name, "/"+b.name)
	}
	return b.name == old.name || slices.ContainsFunc(b.exported(), func(name string) bool { return slices.Contains(old.exported(), name) })
}

// isSnippetBeside reports whether a script is less of a whole file than an earlier one.
func (b block) isSnippetBeside(old block) bool {
	if !b.isScript() || !old.isScript() {
		return false
	}
	if !b.Closed { // it may have been about to become one
		return !startsWithCode(b.text) && strings.Contains(strings.TrimSpace(b.text), "\n")
	}
	return b.wholeness() < old.wholeness()
}

func (b block) wholeness() int {
	switch {
	case leavesOut.MatchString(b.text) || !startsWithCode(b.text):
		return 0
	case b.name == "" && !hasJSX.MatchString(b.text):
		return 1
	case hasExport.MatchString(b.text) || mountsItself.MatchString(b.text):
		return 3
	}
	return 2
}

// freeName names a block that has none.
func freeName(kept []block, kind string) string {
	name := "App" + kind
	if slices.ContainsFunc(kept, func(b block) bool { return stem(b.name) == stem(name) }) {
		return "Main" + kind
	}
	return name
}
