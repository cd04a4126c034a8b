package host

import (
	"path/filepath"

	"github.com/uiproof/uiproof/internal/making/bundle"
)

// CatalogImport is the name under which [Setup.Project] has the catalog.
const CatalogImport = "project:catalog"

// Project returns the user's own code as the settings name it, for a [bundle.Job].
func (s Setup) Project() bundle.Project {
	project := bundle.Project{Imports: map[string]string{}}
	for start, path := range s.Imports {
		project.Imports[start] = s.Path(path)
	}
	if s.Catalog != "" {
		project.Imports[CatalogImport] = s.Path(s.Catalog)
	}
	if s.NodeModules != "" {
		project.NodeModules = s.Path(s.NodeModules)
	}
	return project
}

// Path makes a path of the settings absolute.
func (s Setup) Path(path string) string {
	absolute, err := filepath.Abs(s.Config.Resolve(path))
	if err != nil { // the working folder is gone
		return path
	}
	return absolute
}
