package report

import (
	"encoding/base64"
	"image"
	"io/fs"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/uiproof/uiproof/internal/base/thumb"
	"github.com/uiproof/uiproof/results"
)

const (
	// pictureRoom is how many bytes of pictures the page carries within it.
	pictureRoom = 8 << 20
	// smallPNG is the size up to which a copy would save too little to be worth its time.
	smallPNG = 60 << 10
	// A close-up is at most closeUpWidth wide, and has closeUpShape times the width of its picture as its height.
	closeUpWidth, closeUpShape = 960, 0.75
	// The copy of a whole picture is halved if it would be larger than maxCopy bytes.
	maxCopy = 200 << 10
)

// picture is a screenshot, as far as the page holds it.
type picture struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Whole is a data URL, maybe of a smaller copy. Without it there may be a Part.
	Whole string `json:"whole,omitempty"`
	Part  *part  `json:"part,omitempty"`

	name  string
	bytes int
	// focus is the middle of its weightiest mark, from the top.
	focus int
}

// part is a band across a picture.
type part struct {
	URL    string `json:"url"`
	Y      int    `json:"y"`
	Height int    `json:"height"`
}

// album chooses the pictures that the page carries.
type album struct {
	evidence
	files fs.FS
	room  int
}

// fill takes every picture as it is if those of the urgent runs fit. If they do not, each such run first gets a
// close-up, and then compact copies for as long as there is room.
func (a *album) fill(urgent, others []*results.Run, comparison *results.BaselineComparison) {
	a.room = pictureRoom
	var leads, wanted, old []*picture
	size := 0
	for _, run := range urgent {
		own := a.list(run)
		if len(own) > 0 {
			leads, wanted = append(leads, own[0]), append(wanted, own[1:]...)
		}
	}
	if comparison != nil {
		for _, before := range comparison.Pictures {
			old = append(old, a.add(before.File, ".jpg")...)
		}
	}
	for _, p := range slices.Concat(leads, wanted, old) {
		size += p.bytes
	}
	if size > a.room {
		a.take(leads, a.closeUp)
		a.take(old, a.original)
		a.take(slices.Concat(leads, wanted), a.compact)
	} else {
		a.take(slices.Concat(leads, wanted, old), a.original)
	}
	wanted = nil
	for _, run := range others {
		wanted = append(wanted, a.list(run)...)
	}
	a.take(wanted, a.original)
	for name, p := range a.Pictures {
		if p.Whole == "" {
			a.link(name)
		}
	}
}

// list returns the pictures of a run that are new to the album, first the one that shows its first finding.
func (a *album) list(run *results.Run) (own []*picture) {
	for _, finding := range run.Findings {
		file, boxes := finding.Picture, finding.Marks
		if len(finding.Boxes) > 0 {
			if i := slices.IndexFunc(run.Screenshots, func(shot results.Screenshot) bool { return shot.Viewport == finding.Boxes[0].Viewport }); i >= 0 {
				file, boxes = run.Screenshots[i].File, finding.Boxes
			}
		}
		for _, p := range a.add(file, ".png") {
			if own = append(own, p); len(boxes) > 0 {
				p.focus = boxes[0].Y + min(boxes[0].Height/2, p.Width/4)
			}
		}
	}
	for _, name := range run.Evidence() {
		own = append(own, a.add(*name, ".png")...)
	}
	return own
}

// add returns a picture unless it is known, or is no sound file of its kind.
func (a *album) add(name, kind string) []*picture {
	if a.Pictures[name] != nil || path.Ext(name) != kind {
		return nil
	}
	info, err := fs.Stat(a.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := a.files.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _, err := image.DecodeConfig(file)
	if err != nil {
		return nil
	}
	a.Pictures[name] = &picture{Width: size.Width, Height: size.Height, name: name, bytes: int(info.Size())}
	return []*picture{a.Pictures[name]}
}

// copied is a picture in some form. band is nil if it is whole.
type copied struct {
	content []byte
	kind    string
	band    *part
}

// take gives pictures the room in their order. They are made a few at a time, until some in a row do not fit.
func (a *album) take(pictures []*picture, form func(*picture) copied) {
	for batch := range slices.Chunk(pictures, 4*runtime.GOMAXPROCS(0)) {
		made, before := make([]copied, len(batch)), a.room
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, p := range batch {
			group.Go(func() error {
				if p.Whole == "" {
					made[i] = form(p)
				}
				return nil
			})
		}
		_ = group.Wait()
		for i, c := range made {
			a.keep(batch[i], c)
		}
		if a.room == before && a.room < maxCopy {
			return
		}
	}
}

// keep gives a picture a copy, if that fits. A whole one frees the room of its close-up.
func (a *album) keep(p *picture, c copied) {
	freed := 0
	if p.Part != nil {
		freed = base64.StdEncoding.DecodedLen(len(p.Part.URL))
	}
	if len(c.content) == 0 || len(c.content) > a.room+freed {
		return
	}
	a.room += freed - len(c.content)
	address := "data:image/" + c.kind + ";base64," + base64.StdEncoding.EncodeToString(c.content)
	if p.Part = c.band; c.band != nil {
		p.Part.URL = address
	} else {
		p.Whole = address
	}
}

func (a *album) original(p *picture) copied {
	if p.bytes > a.room {
		return copied{}
	}
	content, _ := fs.ReadFile(a.files, p.name) // what cannot be read is only linked
	return copied{content: content, kind: map[string]string{".png": "png", ".jpg": "jpeg"}[path.Ext(p.name)]}
}

func (a *album) decoded(p *picture) image.Image {
	content, _ := fs.ReadFile(a.files, p.name)
	decoded, _ := thumb.Decode(content) // what cannot be read is only linked
	return decoded
}

func (a *album) closeUp(p *picture) copied {
	decoded := a.decoded(p)
	if decoded == nil {
		return copied{}
	}
	height := min(p.Height, int(closeUpShape*float64(p.Width)))
	y := max(0, min(p.focus-height/2, p.Height-height))
	return copied{thumb.JPEG(decoded, image.Rect(0, y, p.Width, y+height), closeUpWidth), "jpeg", &part{Y: y, Height: height}}
}

func (a *album) compact(p *picture) copied {
	if p.bytes <= smallPNG {
		return a.original(p)
	}
	decoded := a.decoded(p)
	if decoded == nil {
		return copied{}
	}
	content := thumb.JPEG(decoded, decoded.Bounds(), p.Width)
	if len(content) > maxCopy {
		content = thumb.JPEG(decoded, decoded.Bounds(), max(p.Width-1, closeUpWidth/2))
	}
	if len(content) >= p.bytes {
		return a.original(p)
	}
	return copied{content: content, kind: "jpeg"}
}
