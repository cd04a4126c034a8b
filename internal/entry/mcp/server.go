// Package mcp serves uiproof to coding agents over the Model Context Protocol. Its tools call the
// same functions of package harness as the command line does, and keep the browser warm between calls.
//
// No argument is a key or a command, and every path in one must lie inside the root.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/version"
)

// Options say where the server works.
type Options struct {
	Root string
	// Browser is the browser's program, or empty to find one.
	Browser string
	// ClientTimeout is when the client gives up on a call. Zero takes what is known of the client.
	ClientTimeout time.Duration
	// PlainImages leaves the structured content out of answers with images, for any client.
	PlainImages bool
}

type server struct {
	sdk     *sdk.Server
	root    string
	browser string
	given   habits
	warm    harness.Browsers
	// life ends with the server, and working counts the open checks, which must be written before it goes.
	life    context.Context
	working sync.WaitGroup
	// verifying is held by the one run of tests or of model checks that may be under way.
	verifying sync.Mutex
	open      openChecks
}

const instructions = `uiproof checks web interfaces in a real browser. After you change or generate one, prove that it works: check_html for a page by itself, smoke for a route of the running app, verification_run_tests and verify_suite for the tests that exist, and check_start to try the change yourself.
status "failed" means that the page is wrong: correct what "fix" lists, and call again. "blocked" means that nothing was learnt: remove the cause in "errors". Neither is a pass.`

// Serve answers one client until it leaves or ctx ends. It then ends all work, and the browser.
func Serve(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	root, err := filepath.Abs(options.Root)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if info, missing := os.Stat(root); err != nil || missing != nil || !info.IsDir() {
		return fmt.Errorf("--root %s is not a folder", options.Root)
	}
	life, end := context.WithCancel(ctx)
	s := &server{root: root, browser: options.Browser, life: life, given: habits{options.ClientTimeout, options.PlainImages},
		sdk: sdk.NewServer(&sdk.Implementation{Name: "uiproof", Version: version.String()}, &sdk.ServerOptions{Instructions: instructions})}
	s.addRunTools()
	s.addCheckTools()
	s.addReportTools()
	err = s.sdk.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(watched{in, end}), Writer: unclosed{out}, MaxLineLength: maxMessage})
	left := life.Err() != nil && ctx.Err() == nil
	end()
	s.working.Wait()
	s.warm.Close()
	if left || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// maxMessage leaves room for the largest page that is rendered, with its data.
const maxMessage = 64 << 20

// watched ends the work when the client has gone, since the SDK waits for every call to return.
type watched struct {
	io.Reader
	gone func()
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil {
		w.gone()
	}
	return n, err
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
