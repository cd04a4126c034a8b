package react

import (
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/reply"
)

var (
	// codeLine matches the start of a line that only code would have.
	codeLine = regexp.MustCompile(`(?m)^(?:import\s*(?:["'{*]|\w+\s*(?:,|from\s)|type\s)|export\s+(?:default|const|function|async|class|type|interface|let|enum|[{*])|` +
		`["']use \w+["']|(?:const|let|var)\s+(?:[{\[]|\w+\s*[=:])|(?:async\s+)?function\s+\w+\s*[(<]|class\s+\w+\s+extends|type\s+\w+\s*[=<]|interface\s+\w+|module\.exports|//|/\*)`)
	// lastLine matches a line that can end a file.
	lastLine = regexp.MustCompile(`(?m)^(?:[})\]]+;?|export default [\w.()]+;?|\S.*(?:[})];|[>)] ?}))[ \t]*$`)
	// bodiless matches a last line with a function's signature alone, which TypeScript may accept.
	bodiless = regexp.MustCompile(`\n(?:export )?(?:default )?(?:async )?function\b(?:[^\n(]*|[^\n]*\))\n\z`)
	// statement matches a line that is code, however it starts.
	statement = regexp.MustCompile(`(?m)[;{]$|\bfrom ["']`)
	// prose matches the start of a sentence, a heading, a list or a closing tag.
	prose = regexp.MustCompile(`^\s*(?:[#*\d-]|</\w|[\p{Lu}\p{Lo}][\pL'’]*[,:!]?(?: [^\s=(]|\n))`)
)

const endsMidway = "the code ends in the middle of a statement"

// tidy gives a source plain line ends, no empty lines around it, and no margin.
func tidy(source string) string {
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(source, "\r\n", "\n"), " \t\r\n"), "\n")
	for len(lines) > 1 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	margin := strings.TrimSuffix(lines[0], strings.TrimLeft(lines[0], " \t"))
	for i := range lines {
		lines[i] = strings.TrimPrefix(lines[i], margin)
	}
	return strings.Join(lines, "\n") + "\n"
}

func startsWithCode(text string) bool {
	start := codeLine.FindStringIndex(strings.TrimLeft(text, " \t\r\n"))
	return start != nil && start[0] == 0
}

// bare takes a source from a text without fences, which may have words before and after it.
func bare(text string) reply.Output {
	text = tidy(text)
	start := codeLine.FindStringIndex(text)
	if start == nil && !hasJSX.MatchString(text) {
		return reply.Output{}
	}
	fault := lastFault(text)
	if fault != nil && start != nil && start[0] > 0 && !statement.MatchString(text[:start[0]]) {
		text = text[start[0]:]
		fault = lastFault(text)
	}
	if bodiless.MatchString("\n" + text) {
		return reply.Output{Text: text, Cut: endsMidway}
	}
	if fault == nil {
		return reply.Output{Text: text}
	}
	ends := lastLine.FindAllStringIndex(text, -1)
	for _, end := range slices.Backward(ends) {
		code, rest := text[:end[1]]+"\n", text[end[1]:]
		if prose.MatchString(rest) && !startsWithCode(rest) && lastFault(code) == nil {
			return reply.Output{Text: code, MovedOn: true}
		}
	}
	endsWell := len(ends) > 0 && ends[len(ends)-1][1] == len(text)-1 && !strings.HasSuffix(text, ")\n")
	if !endsWell && stopsEarly(fault, text) {
		return reply.Output{Text: text, Cut: endsMidway}
	}
	return reply.Output{Text: text}
}

// lastFault returns the last syntax error of an output's last file, or nil.
func lastFault(output string) *api.Message {
	files := splitFiles(output)
	last := files[len(files)-1]
	if !bundle.IsScript(last.name) {
		return nil
	}
	errs := api.Transform(last.source(), api.TransformOptions{Loader: loaderFor(last.name)}).Errors
	if len(errs) == 0 {
		return nil
	}
	return &errs[len(errs)-1]
}

func stopsEarly(fault *api.Message, text string) bool {
	atEnd := fault.Location != nil && fault.Location.Line >= strings.Count(text, "\n")
	return atEnd || strings.Contains(fault.Text, "end of file")
}
