package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/muesli/termenv"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/results"
)

//go:embed page/page.html page/*.css page/*.js
var pageFiles embed.FS

var pageTemplate = template.Must(template.ParseFS(pageFiles, "page/page.html"))

// pageData is all that the page's scripts know. page/types.d.ts describes it to them.
type pageData struct {
	// Record has no findings that are off, and its scenarios are in the order of entries.
	Record       results.Record    `json:"record"`
	Names        []string          `json:"names"`
	Tally        string            `json:"tally"`
	CaveatsTitle string            `json:"caveatsTitle"`
	Caveats      []string          `json:"caveats"`
	App          string            `json:"app,omitempty"`
	Rules        map[string]string `json:"rules"`
	// Large is set if the causes lead.
	Large bool `json:"large,omitempty"`
	// RowGates are named with their generators.
	RowGates []results.Gate `json:"rowGates,omitempty"`
	// Coverage has an item for each scenario, which is null if it has none.
	Coverage []*coverageTexts `json:"coverage"`
	// Marks has the name and the worst mark of each gate, over the scenarios that count.
	Marks [][2]string `json:"marks,omitempty"`
	// Standings is the leaderboard's table, with its header.
	Standings [][]string `json:"standings,omitempty"`
	// Trees holds each distinct data. A run has the key of its own in place of its data.
	Trees map[string]dataNode `json:"trees"`
	// Additions has those of the runs, which have none left in Record.
	Additions additionLists `json:"additions"`
	evidence
}

// dataNode is a value of a scenario's data. It travels as text, since a script would round big numbers.
type dataNode struct {
	Key   string     `json:"key"`
	Path  string     `json:"path"`
	Text  *string    `json:"text,omitempty"`
	Items []dataNode `json:"items,omitempty"`
}

// writeHTML writes a page that needs no server. Its policy lets only our own script run, and that
// script puts whatever came from a page into the document as text.
func writeHTML(w io.Writer, folder results.Folder, record *results.Record) error {
	page := newPageData(folder, record)
	data, err := json.Marshal(page) // escapes <, > and &
	if err != nil {
		return err
	}
	var summary strings.Builder
	newTerminal(&summary, termenv.WithProfile(termenv.Ascii)).summary(record)
	script := joinFiles("page/*.js") + "start();\n"
	hash := sha256.Sum256([]byte(script))
	return pageTemplate.Execute(w, map[string]any{
		"Verdict": title(record.Verdict), "Tally": headline(record), "LeftOut": page.leftOut(), "Summary": strings.TrimSpace(summary.String()),
		"Policy": fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; style-src 'unsafe-inline'; img-src 'self' file: data:; base-uri 'none'; form-action 'none'",
			base64.StdEncoding.EncodeToString(hash[:])),
		"Style": template.CSS(joinFiles("page/*.css")), "Script": template.JS(script), "Data": template.JS(data),
	})
}

var leftOutTag = regexp.MustCompile(`<meta name="linked-pictures" content="(\d+)">`)

// linkedPictures returns how many pictures a folder's report only links to, as its head says.
func linkedPictures(folder results.Folder) (n int) {
	file, err := os.Open(folder.Path(HTMLFile))
	if err != nil {
		return 0
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 2<<10)) // what cannot be read says nothing
	if match := leftOutTag.FindSubmatch(head); match != nil {
		n, _ = strconv.Atoi(string(match[1]))
	}
	return n
}

func joinFiles(pattern string) string {
	var all strings.Builder
	names, _ := fs.Glob(pageFiles, pattern) // embedded files cannot fail
	for _, name := range names {
		content, _ := pageFiles.ReadFile(name)
		all.Write(content)
	}
	// A browser hashes the script with plain line ends, whatever the checkout had.
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}

func newPageData(folder results.Folder, record *results.Record) pageData {
	data := pageData{Record: *record, Names: []string{}, Tally: headline(record), CaveatsTitle: caveatsTitle(record), App: appLine(record),
		Large: large(record), RowGates: rowGates(record),
		Caveats: append([]string{}, caveats(record)...), Rules: map[string]string{}, Trees: map[string]dataNode{}}
	// A record of the first release has no catalogue, and its rules are described as they are now.
	for _, rule := range slices.Concat(checks.Builtin().Catalogue().Rules(), record.Catalogue.Rules(), gates.ScenarioRules()) {
		data.Rules[rule.ID] = rule.Doc
	}
	if record.Leaderboard != nil {
		header, rows := standings(record.Leaderboard)
		data.Standings = append([][]string{header}, rows...)
	}
	for _, gate := range foldGates(slices.DeleteFunc(entries(record), func(e entry) bool { return e.reference })) {
		data.Marks = append(data.Marks, [2]string{gate.Name, mark(gate)})
	}
	for _, gate := range data.RowGates {
		data.Marks = append(data.Marks, [2]string{gate.Name, mark(gate)})
	}
	data.Record.Catalogue, data.Record.Scenarios = nil, []results.Scenario{}
	for _, scenario := range entries(record) {
		data.Coverage = append(data.Coverage, newCoverageTexts(scenario.Runs))
		data.Names, data.Record.Scenarios = append(data.Names, scenario.name), append(data.Record.Scenarios, forPage(scenario.Scenario))
		data.addTrees(scenario.Data, data.Record.Scenarios[len(data.Record.Scenarios)-1].Runs)
	}
	data.Additions = takeAdditions(data.Record.Scenarios)
	data.evidence = gatherEvidence(folder, &data.Record)
	return data
}

// addTrees gives each run of a scenario the key of its data's tree.
func (d *pageData) addTrees(shared json.RawMessage, runs []results.Run) {
	keyOf := func(data json.RawMessage) json.RawMessage {
		sum := sha256.Sum256(data)
		key := hex.EncodeToString(sum[:6])
		if _, known := d.Trees[key]; !known {
			tree, err := datatree.ParseJSON(data)
			if err != nil {
				return nil
			}
			d.Trees[key] = newDataNode(tree, "data", nil)
		}
		return json.RawMessage(strconv.Quote(key))
	}
	sharedKey := keyOf(shared)
	name := func(run *results.Run) {
		if run.Data == nil {
			run.Data = sharedKey
		} else {
			run.Data = keyOf(run.Data)
		}
	}
	for i := range runs {
		name(&runs[i])
		for j := range runs[i].Attempts {
			name(&runs[i].Attempts[j].Run)
		}
	}
}

// forPage returns a copy of a scenario without what the page does not show.
func forPage(scenario results.Scenario) results.Scenario {
	scenario.Data, scenario.Gates, scenario.Runs = nil, append([]results.Gate{}, scenario.Gates...), append([]results.Run{}, scenario.Runs...)
	for i := range scenario.Runs {
		run := &scenario.Runs[i]
		trimRun(run)
		run.Attempts = slices.Clone(run.Attempts)
		for j := range run.Attempts {
			trimRun(&run.Attempts[j].Run)
			run.Attempts[j].Run.Additions = nil
		}
	}
	return scenario
}

func trimRun(run *results.Run) {
	shown := []results.Finding{}
	for _, finding := range run.Findings {
		if finding.Level != results.Off {
			shown = append(shown, finding)
		} else if finding.Path != "" && results.CheckOf(finding.Rule) != "claims" {
			// Only its path is kept, so that the data tree does not call the value found.
			shown = append(shown, results.Finding{Level: results.Off, Path: finding.Path, Turn: finding.Turn})
		}
	}
	order := []results.Level{results.Error, results.Warn, results.Off}
	slices.SortStableFunc(shown, func(a, b results.Finding) int { return slices.Index(order, a.Level) - slices.Index(order, b.Level) })
	run.Findings, run.Notes, run.Structure = shown, append([]results.Note{}, run.Notes...), nil
}

func newDataNode(node *datatree.Node, key string, path datatree.Path) dataNode {
	out := dataNode{Key: key, Path: path.String()}
	if node.Kind != datatree.Null && node.Kind != datatree.List && node.Kind != datatree.Object {
		out.Text = &node.Text
	}
	for i, item := range node.Items {
		child := path.Child(node, i)
		out.Items = append(out.Items, newDataNode(item, child[len(path):].String(), child))
	}
	return out
}
