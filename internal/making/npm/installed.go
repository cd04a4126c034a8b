package npm

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/uiproof/uiproof/internal/base/npmname"
)

// Installed returns a package from a node_modules folder of the user's, or nil. It has no Integrity, and
// its Dir is the real one, which may lie elsewhere.
func Installed(nodeModules, name string) *Package {
	dir, err := filepath.EvalSymlinks(filepath.Join(nodeModules, filepath.FromSlash(name)))
	if err != nil || !npmname.Valid(name) {
		return nil
	}
	found := &Package{Name: name, Dir: dir, Root: filepath.Dir(nodeModules)}
	if found.readManifest() != nil {
		return nil
	}
	found.Version = found.Manifest.Version
	return found
}

func (p *Package) readManifest() error {
	content, err := os.ReadFile(filepath.Join(p.Dir, "package.json"))
	if err != nil {
		return err
	}
	// Old packages have lists where objects belong. Such a field is left empty.
	err = json.Unmarshal([]byte(strings.TrimPrefix(string(content), "\ufeff")), &p.Manifest)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
		return fmt.Errorf("its package.json is not valid: %w", err)
	}
	return nil
}
