package a2ui

import (
	"fmt"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// lowerer rewrites the decorators of a catalogue's Lit elements, which browsers do not run. It keeps its last result.
type lowerer struct {
	mu       sync.Mutex
	from, to string
}

func (l *lowerer) lower(code string) (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if code != l.from {
		result := api.Transform(code, api.TransformOptions{MinifyWhitespace: true, Supported: map[string]bool{"decorators": false}})
		if len(result.Errors) > 0 {
			return "", fmt.Errorf("compiling the catalogue's decorators: %s", result.Errors[0].Text)
		}
		l.from, l.to = code, string(result.Code)
	}
	return l.to, nil
}
