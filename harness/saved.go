package harness

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/records/intact"
	"github.com/uiproof/uiproof/results"
)

// saved is a result that was written earlier. It may come from anywhere, such as a CI job on a
// stranger's branch, so nothing is read through it from outside its folder.
type saved struct {
	dir    string
	record *results.Record
	// evidence maps the name of each file in the new folder to its name in this one.
	evidence map[string]string
}

// loadSaved reads a result and makes sure that it is whole and unchanged. If prefix is not empty, the
// evidence will move to a folder of that name, and the record names it so from now on.
func loadSaved(dir, prefix string) (*saved, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name a folder that uiproof wrote", dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, name := range []string{"results.json", "manifest.json"} {
		if err := checkFile(root, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
	}
	s := &saved{dir: dir, evidence: map[string]string{}}
	if s.record, err = results.Folder(dir).Load(); err != nil {
		return nil, err
	}
	if err := checkRecord(s.record); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", dir, err)
	}
	keep := func(own string) string {
		name := path.Join("evidence", prefix, strings.TrimPrefix(own, "evidence/"))
		s.evidence[name] = own
		return name
	}
	for _, name := range evidenceNames(s.record) {
		if !fs.ValidPath(*name) || !filepath.IsLocal(*name) || !strings.HasPrefix(*name, "evidence/") || strings.Contains(*name, `\`) {
			return nil, fmt.Errorf("%s is damaged: it names %q, which is no place for evidence", dir, *name)
		}
		if err := checkFile(root, *name); err != nil {
			return nil, fmt.Errorf("%s is incomplete: %w", dir, err)
		}
		*name = keep(*name)
	}
	// Evidence that the record does not name holds the paid answers that --resume needs.
	err = fs.WalkDir(root.FS(), "evidence", func(name string, file fs.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() && name != "evidence" && name != baselineCopy && !strings.HasPrefix(file.Name(), ".") {
			keep(name)
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return s, intact.Check(results.Folder(dir))
}

// checkFile makes sure that a name leads to a plain file within a folder.
func checkFile(root *os.Root, name string) error {
	info, err := root.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	} else if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", name)
	}
	return err
}

// checkRecord refuses what uiproof never writes, and what would be counted wrongly.
func checkRecord(record *results.Record) error {
	for name, level := range record.Policy.Levels {
		if level != results.Error && level != results.Warn && level != results.Off {
			return fmt.Errorf("its policy gives %s the level %q", name, level)
		}
	}
	seen := map[[2]string]bool{}
	for _, scenario := range record.Scenarios {
		key, last := [2]string{scenario.ID, scenario.Generator}, 0
		if seen[key] {
			return fmt.Errorf("it lists %s (%s) twice", scenario.ID, scenario.Generator)
		}
		seen[key] = true
		for _, run := range scenario.Runs {
			if run.Index <= last {
				return fmt.Errorf("the runs of %s (%s) are out of order", scenario.ID, scenario.Generator)
			}
			last = run.Index
		}
	}
	return nil
}

// evidenceNames returns the places in a record that name a file of evidence.
func evidenceNames(record *results.Record) []*string {
	var names []*string
	for _, scenario := range record.Scenarios {
		for i := range scenario.Runs {
			names = append(names, scenario.Runs[i].Evidence()...)
		}
	}
	if record.Baseline != nil {
		for i := range record.Baseline.Pictures {
			names = append(names, &record.Baseline.Pictures[i].File)
		}
	}
	if record.App != nil && record.App.Log != "" {
		names = append(names, &record.App.Log)
	}
	return names
}

// ownBaseline returns the baseline that the result was compared with, or nil.
func (s *saved) ownBaseline() (*baseline.Baseline, error) {
	if s.record.Baseline == nil {
		return nil, nil
	}
	var kept *baseline.Baseline
	content, err := s.readFile(baselineCopy)
	if err == nil {
		kept, err = baseline.Parse(content)
	}
	if err != nil {
		return nil, fmt.Errorf("the copy of the baseline in %s: %w", s.dir, err)
	}
	return kept, nil
}

func (s *saved) readFile(name string) (content []byte, err error) {
	err = s.read(name, func(file io.Reader) error {
		content, err = datafile.ReadFrom(name, file)
		return err
	})
	return content, err
}

func (s *saved) read(name string, use func(io.Reader) error) error {
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := checkFile(root, name); err != nil {
		return err
	}
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file)
}

// gather makes the folder for a new result, with the evidence of the saved ones in it.
func gather(lock *results.Lock, out, id string, sources ...*saved) (results.Folder, error) {
	folder, err := lock.Create(outDir(out, id))
	if err != nil {
		return "", usage(err)
	}
	for _, source := range sources {
		for name, own := range source.evidence {
			err := source.read(own, func(file io.Reader) error {
				return folder.Write(name, func(w io.Writer) error {
					_, err := io.Copy(w, file)
					return err
				})
			})
			if err != nil {
				return "", usage(err)
			}
		}
	}
	return folder, nil
}

func newID() string { return results.NewID(time.Now()) }
