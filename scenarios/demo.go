package scenarios

import (
	"embed"
	"io/fs"
	"path/filepath"
)

//go:embed demo
var demoFiles embed.FS

// Demo returns the scenarios of the demo. The config has no generators: the pages are in
// package fixtures.
func Demo() (*Config, error) {
	config, err := read("demo/uiproof.toml", func(path string) ([]byte, error) {
		return fs.ReadFile(demoFiles, filepath.ToSlash(path))
	})
	if err != nil {
		return nil, err
	}
	config.Dir, config.Generators = "", nil
	return config, nil
}
