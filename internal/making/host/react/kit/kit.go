// Package kit holds the components that a model's TSX expects at "@/components/ui", and their theme.
//
// They are written for uiproof on Radix, with the module names, exports, props and theme variables of
// shadcn/ui. One source serves React 18 and 19, Tailwind 3.4 and 4, and recharts 2 and 3.
package kit

import (
	"embed"
	"encoding/json"
	"io/fs"
	"strings"
)

//go:embed src
var sources embed.FS

//go:embed packages.json
var packages []byte

// Sources returns each module's text by its path below "@/", such as "components/ui/card.tsx".
func Sources() map[string]string {
	texts := map[string]string{}
	must(fs.WalkDir(sources, "src", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := sources.ReadFile(path)
		texts[strings.TrimPrefix(path, "src/")] = string(text)
		return err
	}))
	return texts
}

// Packages returns the version range of each npm package that the sources import. It leaves out react,
// react-dom, lucide-react and recharts, whose versions the host chooses.
func Packages() map[string]string {
	var ranges map[string]string
	must(json.Unmarshal(packages, &ranges))
	return ranges
}

// must is for errors that only a broken build can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
