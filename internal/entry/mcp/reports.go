package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/formats/logic2b"
	"github.com/uiproof/uiproof/internal/records/feedback"
	"github.com/uiproof/uiproof/internal/records/intact"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

const (
	maxReportText = 60_000
	maxImages     = 4
	// maxImageSide is in pixels. Models refuse or shrink what is much larger.
	maxImageSide = 4000
)

func (s *server) addReportTools() {
	addTool(s, "verification_get_report", "Read an earlier result by its runId: as a summary, as Markdown for a pull request, or whole.", s.getReport)
	s.sdk.AddTool(&sdk.Tool{Name: "verify_report", InputSchema: json.RawMessage(`{"type":"object","additionalProperties":true}`),
		Description: "Validate and sum up a result that you supply. The arguments are the content of uiproof's results.json or of logic2b's report.json. It reads no files.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}, verifyReport)
}

// answer sums up a result in a folder, with the screenshots of its gravest runs if they are wanted.
// Any causes are added to the record's own errors.
func answer(folder results.Folder, record *results.Record, screenshots bool, causes ...string) (*sdk.CallToolResult, error) {
	s := summarize(record)
	s.Errors = append(append(s.Errors, causes...), variableAdvice(s.Errors...)...)
	s.RunID = filepath.Base(string(folder))
	s.Report = &files{folder.Path(report.HTMLFile), folder.Path("summary.md"), folder.Path("results.json"), folder.Path("manifest.json")}
	var runs []results.Run
	for _, scenario := range record.Scenarios {
		runs = append(runs, scenario.Runs...)
	}
	if len(runs) == 1 && runs[0].Source != "" && record.Scenarios[0].Route == "" {
		output, _ := readIn(folder, runs[0].Source) // without it, places are given as elements
		s.Score, s.Feedback = runs[0].Score, feedback.Writer{Catalogue: record.Catalogue, Viewports: record.Viewports}.For(&runs[0], string(output))
	}
	slices.SortStableFunc(runs, func(a, b results.Run) int { return graverFirst(a.Verdict, b.Verdict) })
	var images [][]byte
	for _, run := range runs {
		for _, name := range pictures(run) {
			if screenshots && len(images) < maxImages && path.Ext(name) == ".png" && !slices.Contains(s.Screenshots, name) {
				if content, err := readImage(folder, name); err == nil {
					images, s.Screenshots = append(images, content), append(s.Screenshots, name)
				}
			}
		}
	}
	return structured(s, images...)
}

// pictures lists a run's screenshots, those that show how its steps ended first.
func pictures(run results.Run) (names []string) {
	for _, check := range run.Checks {
		names = append(names, check.Screenshot)
	}
	for _, flow := range run.Flows {
		names = append(names, flow.Screenshot)
	}
	for _, shot := range run.Screenshots {
		names = append(names, shot.File)
	}
	return names
}

// readIn reads a file of a result. No name or link in it leads out of its folder.
func readIn(folder results.Folder, name string) ([]byte, error) {
	file, err := os.OpenInRoot(string(folder), filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return datafile.ReadFrom(name, file)
}

// readImage returns a screenshot, or the top left of one that is too large.
func readImage(folder results.Folder, name string) ([]byte, error) {
	content, err := readIn(folder, name)
	if err != nil {
		return nil, err
	}
	if size, err := png.DecodeConfig(bytes.NewReader(content)); err != nil || max(size.Width, size.Height) <= maxImageSide {
		return content, err
	}
	whole, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	var part bytes.Buffer
	err = png.Encode(&part, whole.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(image.Rect(0, 0, maxImageSide, maxImageSide)))
	return part.Bytes(), err
}

type getReportInput struct {
	RunID  string `json:"runId"`
	Format string `json:"format,omitempty" jsonschema:"summary (the default), markdown (for a pull request), results (the whole record) or manifest (the hashes of the evidence)"`
	common
}

func (s *server) getReport(_ context.Context, _ call, in getReportInput) (*sdk.CallToolResult, error) {
	dir, err := s.folder(in.Cwd)
	if err != nil {
		return nil, err
	}
	if in.RunID != filepath.Base(in.RunID) || !filepath.IsLocal(in.RunID) {
		return nil, fmt.Errorf("runId: %q is not the id of a run", in.RunID)
	}
	format := cmp.Or(in.Format, "summary")
	name, known := map[string]string{"summary": "results.json", "results": "results.json", "markdown": "summary.md", "manifest": "manifest.json"}[format]
	if !known {
		return nil, fmt.Errorf("format: %q is not summary, markdown, results or manifest", format)
	}
	file, err := s.resolve(dir, filepath.Join(resultsFolder, in.RunID, name))
	if err != nil {
		return nil, err
	}
	folder := results.Folder(filepath.Dir(file))
	if _, err := os.Stat(file); err != nil {
		return nil, fmt.Errorf("there is no run %s in %s; give the cwd that it ran with", in.RunID, filepath.Join(dir, resultsFolder))
	}
	if format == "summary" && filepath.Base(file) == name {
		record, err := folder.Load()
		if err != nil {
			return nil, err
		}
		return answer(folder, record, in.Screenshots)
	}
	content, err := readIn(folder, filepath.Base(file))
	if characters := []rune(string(content)); len(characters) > maxReportText {
		return text(fmt.Sprintf("%s\n\n[Cut at %d characters. The rest is in %s.]", string(characters[:maxReportText]), maxReportText, file)), nil
	}
	return text(string(content)), err
}

// verifyReport takes the report as its arguments. As in logic2b, a faulty one is an error of the protocol.
func verifyReport(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	tree, err := call{CallToolRequest: request}.arguments()
	var found any
	switch {
	case err != nil:
	case tree.Get("schema") != nil:
		found, err = verifyRecord(request.Params.Arguments)
	case tree.Get("schemaVersion") != nil:
		found, err = logic2b.Summarize(tree)
	default:
		err = errors.New("the arguments must be the content of uiproof's results.json, or of logic2b's report.json")
	}
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("the report is not valid: %.4000s", err)}
	}
	return structured(found)
}

// verifyRecord refuses a record whose verdicts do not follow from the rest.
func verifyRecord(content []byte) (*summary, error) {
	record := new(results.Record)
	err := json.Unmarshal(content, record)
	if record.Schema > results.Schema {
		return nil, fmt.Errorf("it has format %d, and this uiproof reads up to %d; upgrade uiproof", record.Schema, results.Schema)
	} else if err != nil {
		return nil, err
	} else if record.Schema < 1 || record.Policy.Levels == nil || record.Versions.Uiproof == "" {
		return nil, errors.New("it lacks its schema number, its policy or its versions")
	}
	if faults := intact.Contradictions(record); len(faults) > 0 {
		return nil, errors.New(words.List(faults))
	}
	gates.Decide(record) // the levels and the reasons are not taken on trust either
	s := summarize(record)
	s.Notes = append(s.Notes, "No evidence was read, so this says only that the result agrees with itself.")
	return s, nil
}
