package baseline

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/thumb"
	"github.com/uiproof/uiproof/results"
)

const (
	// A picture has the top pictureScreens of a page, and is at most pictureWidth wide.
	pictureScreens = 2
	pictureWidth   = 960
)

// PicturesDir is the folder beside a baseline's file that may hold its pictures, such as baseline.pictures for baseline.json.
func PicturesDir(file string) string {
	return strings.TrimSuffix(file, filepath.Ext(file)) + ".pictures"
}

// PictureName is the name of one of them within that folder.
func PictureName(scenario, generator, viewport string) string {
	return path.Join(scenario, generator, viewport+".jpg")
}

// SavePictures keeps, beside a baseline's file, a small picture of one sample for each scenario and viewport of the
// result that it accepts. They replace all earlier ones. It returns their number.
func SavePictures(file string, folder results.Folder, record *results.Record) (saved int, err error) {
	evidence, err := os.OpenRoot(string(folder))
	if err != nil {
		return 0, err
	}
	defer evidence.Close()
	dir := results.Folder(PicturesDir(file))
	if err := removePictures(dir); err != nil {
		return 0, fmt.Errorf("%w: %w", results.ErrWrite, err)
	}
	for _, scenario := range record.Scenarios {
		if slices.Contains(record.Reference, scenario.Generator) || len(scenario.Runs) == 0 {
			continue
		}
		best := slices.MinFunc(scenario.Runs, func(a, b results.Run) int { return slices.Compare(faults(a), faults(b)) })
		for _, shot := range best.Screenshots {
			small, err := smallPicture(evidence, shot, record.Viewports)
			if err == nil {
				err = dir.WriteFile(PictureName(scenario.ID, scenario.Generator, shot.Viewport), small)
			}
			if err != nil {
				return saved, err
			}
			saved++
		}
	}
	return saved, nil
}

// removePictures follows no link out of the folder.
func removePictures(dir results.Folder) error {
	root, err := os.OpenRoot(string(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer root.Close()
	stale, _ := fs.Glob(root.FS(), "*/*/*.jpg") // the pattern is valid
	for _, name := range stale {
		err = errors.Join(err, root.Remove(name))
	}
	return err
}

// faults orders runs from the one that best shows how a page should look.
func faults(run results.Run) []int {
	if run.Verdict == results.Passed {
		return []int{0, len(run.Findings)}
	}
	return []int{1, -len(run.Screenshots), len(run.Findings)}
}

func smallPicture(evidence *os.Root, shot results.Screenshot, viewports []results.Viewport) ([]byte, error) {
	content, err := evidence.ReadFile(shot.File)
	if err != nil {
		return nil, err
	}
	picture, err := thumb.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shot.File, err)
	}
	top := image.Rect(0, 0, shot.Width, shot.Height)
	if i := slices.IndexFunc(viewports, func(v results.Viewport) bool { return v.ID == shot.Viewport }); i >= 0 {
		top.Max = image.Pt(viewports[i].Width, pictureScreens*viewports[i].Height)
	}
	return thumb.JPEG(picture, top, pictureWidth), nil
}
