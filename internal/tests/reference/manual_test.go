package reference

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/entry/cli"
)

// page is a page of the manual, named by its path from the root.
type page struct {
	name, text string
	blocks     []block
}

// block is fenced code. A word after its language is the file that the reader saves it as.
type block struct{ language, file, text string }

var fenced = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```")

func manual(t *testing.T) (pages []page) {
	names, _ := filepath.Glob("../../../docs/*.md") // fails only for a bad pattern
	ofHosts, _ := filepath.Glob("../../../docs/hosts/*.md")
	for _, name := range append(slices.Concat(names, ofHosts), "../../../README.md", "../../../CONTRIBUTING.md") {
		p := page{name: strings.TrimPrefix(filepath.ToSlash(name), "../../../"), text: strings.ReplaceAll(read(t, name), "\r", "")}
		for _, match := range fenced.FindAllStringSubmatch(p.text, -1) {
			p.blocks = append(p.blocks, block{match[1], match[2], match[3]})
		}
		pages = append(pages, p)
	}
	return pages
}

var (
	link       = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnID  = regexp.MustCompile(`[^\w -]`)
	commandUse = regexp.MustCompile("(?m)(?:^|`|\\$ |-- |run: )uiproof ([a-z][^`#>|\n]*)(?:[`#>|]|$)")
	goTest     = regexp.MustCompile(`go test (\S+) [^\x60\n]*?-(run|bench) (\w+)`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, p := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(p.text, -1) {
			path := filepath.Join("../../..", p.name)
			if match[1] != "" {
				path = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", p.name, err)
			} else if match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, path), -1), func(title []string) bool {
				return strings.ReplaceAll(notInAnID.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == match[2]
			}) {
				t.Errorf("%s: %s has no heading for #%s", p.name, path, match[2])
			}
		}
	}
}

// This also covers the commands in running text, and those that cannot be run here.
func TestTheManualNamesRealCommandsAndBenchmarks(t *testing.T) {
	for _, p := range manual(t) {
		for _, match := range commandUse.FindAllStringSubmatch(p.text, -1) {
			if prose := strings.HasPrefix(match[0], "uiproof") && !slices.ContainsFunc(p.blocks, func(b block) bool { return strings.Contains(b.text, match[0]) }); prose {
				continue
			}
			root := cli.Command()
			root.InitDefaultCompletionCmd("completion")
			command, rest, err := root.Find(strings.Fields(match[1]))
			if err == nil {
				command.InitDefaultHelpFlag()
				err = command.ParseFlags(rest)
			}
			if err != nil && !strings.Contains(err.Error(), "needs an argument") {
				t.Errorf("%s: uiproof %s: %v", p.name, match[1], err)
			}
		}
		for _, match := range goTest.FindAllStringSubmatch(p.text, -1) {
			files, _ := filepath.Glob(filepath.Join("../../..", match[1], "*_test.go"))
			function := "func " + map[string]string{"bench": "Benchmark"}[match[2]] + match[3]
			if !slices.ContainsFunc(files, func(file string) bool { return strings.Contains(read(t, file), function) }) {
				t.Errorf("%s: %s has no %s", p.name, match[1], function)
			}
		}
	}
}
