package bundle

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/uiproof/uiproof/internal/making/npm"
	"github.com/uiproof/uiproof/results"
)

// revision is part of each cached build's name. Raise it when a job would give other code, as with a new esbuild.
const revision = 3

// Cache builds a job once, and keeps the result in memory and beside the packages. A job with a project
// is kept only in memory, until one of its files is edited.
type Cache struct {
	Packages *npm.Client

	builds sync.Map // file name → *cached
}

type cached struct {
	sync.Mutex
	result *Result
}

// Build is like the function of that name. A result is used again for as long as its ranges stand
// for the same packages.
func (c *Cache) Build(ctx context.Context, job Job) (Result, error) {
	dir, err := c.Packages.CacheDir()
	if err != nil {
		return Result{}, err
	}
	description, _ := json.Marshal(job) // plain values cannot fail
	folder, name := results.Folder(dir), fmt.Sprintf("bundles/%d-%x", revision, sha256.Sum256(description))
	slot, _ := c.builds.LoadOrStore(name, &cached{})
	entry := slot.(*cached)
	entry.Lock()
	defer entry.Unlock()
	if entry.result != nil && !entry.result.edited() {
		return *entry.result, nil
	}
	result, ok := c.read(ctx, folder.Path(name))
	if !ok {
		result, err = Build(ctx, c.Packages, job)
		if err != nil {
			return result, err
		}
	}
	if !ok && job.Project.empty() {
		_ = folder.Write(name, func(w io.Writer) error { return gob.NewEncoder(w).Encode(result) }) // without it, the next run builds again
	}
	entry.result = &result
	return result, nil
}

func (r *Result) edited() bool {
	for file, was := range r.read {
		if stampOf(file) != was {
			return true
		}
	}
	return false
}

// read asks for each package of a saved build, which also records its version as a build would.
func (c *Cache) read(ctx context.Context, path string) (result Result, ok bool) {
	file, err := os.Open(path)
	if err != nil {
		return result, false
	}
	defer file.Close()
	if gob.NewDecoder(file).Decode(&result) != nil {
		return result, false
	}
	for _, use := range result.Uses {
		found, err := c.Packages.Get(ctx, use.Name, use.Wanted)
		if err != nil || useOf(found, use.Wanted) != use {
			return result, false
		}
	}
	return result, true
}
