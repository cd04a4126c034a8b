package playwright

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/results"
)

// keeper copies what tests attached into a folder of results.
type keeper struct {
	report *Report
	folder results.Folder
	mask   func(string) string
}

var (
	// endings are those of the types that a browser never runs. Text is saved as .txt, and the rest as .bin.
	endings   = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "video/webm": ".webm", "application/zip": ".zip"}
	notInName = regexp.MustCompile(`[^a-zA-Z0-9]+`)
)

// keep saves the attachments and the output of one attempt, and names them in the run.
func (k keeper) keep(run *results.Run, number int, try attempt) (kept []results.Attachment, err error) {
	var output []byte
	for _, chunk := range append(try.Stdout, try.Stderr...) {
		output = append(append(output, chunk.Text...), chunk.Buffer...)
	}
	if len(output) > 0 {
		try.Attachments = append(try.Attachments, attachment{Name: "output", ContentType: "text/plain", Body: output})
	}
	for i, item := range try.Attachments {
		label := fmt.Sprintf("attempt-%d-%d-%.40s", number, i+1, notInName.ReplaceAllString(string(item.Name), "-"))
		saved, err := k.save("evidence/"+run.Test.ID+"/"+label, item)
		if errors.Is(err, results.ErrWrite) {
			return nil, err
		} else if err != nil {
			run.Notes = append(run.Notes, results.Note{Check: "flow", Message: k.mask(fmt.Sprintf("the %s of attempt %d was not kept: %v", item.Name, number, err))})
			continue
		}
		kept = append(kept, saved)
		if !k.addScreenshot(run, label, saved.File) {
			run.Logs = append(run.Logs, saved.File)
		}
	}
	return kept, nil
}

func (k keeper) save(name string, item attachment) (saved results.Attachment, err error) {
	var content io.Reader = bytes.NewReader(item.Body)
	if item.Path != "" {
		file, err := k.report.open(item.Path)
		if err != nil {
			return saved, err
		}
		defer file.Close()
		content = file
	}
	kind := string(item.ContentType)
	ending := cmp.Or(endings[kind], ".bin")
	if strings.HasPrefix(kind, "text/") || strings.Contains(kind, "json") {
		text, err := datafile.ReadFrom(string(item.Name), content)
		if err != nil {
			return saved, err
		}
		ending, content = ".txt", strings.NewReader(k.mask(string(text)))
	}
	hash := sha256.New()
	err = k.folder.Write(name+ending, func(w io.Writer) error {
		_, err := io.Copy(io.MultiWriter(w, hash), content)
		return err
	})
	return results.Attachment{Name: k.mask(string(item.Name)), File: name + ending, SHA256: hex.EncodeToString(hash.Sum(nil))}, err
}

func (k keeper) addScreenshot(run *results.Run, label, name string) bool {
	file, err := os.Open(k.folder.Path(name))
	if err != nil {
		return false
	}
	defer file.Close()
	size, err := png.DecodeConfig(file)
	if err != nil || path.Ext(name) != ".png" {
		return false
	}
	run.Screenshots = append(run.Screenshots, results.Screenshot{Viewport: label, File: name, Width: size.Width, Height: size.Height})
	return true
}

// open finds an attachment within the report's folders. A report can come from anywhere, so no path
// or link in it leads elsewhere. One from another machine is looked for under its output folder's name.
func (r *Report) open(name string) (*os.File, error) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	for _, folder := range r.folders {
		inside, _ := filepath.Rel(folder, name) // empty if it is on another drive
		tries := []string{inside}
		for _, dir := range r.outputDirs {
			dir = strings.ReplaceAll(dir, `\`, "/")
			if rest, ok := strings.CutPrefix(slashed, dir+"/"); ok {
				tries = append(tries, path.Base(dir)+"/"+rest, rest)
			}
		}
		for _, try := range tries {
			if info, err := os.Stat(filepath.Join(folder, try)); err != nil || !info.Mode().IsRegular() {
				continue
			}
			if file, err := os.OpenInRoot(folder, try); err == nil {
				return file, nil
			}
		}
	}
	return nil, fmt.Errorf("%s is not a file in the project or beside the report", name)
}
