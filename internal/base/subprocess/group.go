// Package subprocess runs other programs so that neither they nor their children are left behind,
// even if we are killed, and so that no process but theirs is ever signalled.
package subprocess

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"
)

// Grace is how long a program has to end by itself, and its children to let go of its output.
const Grace = 3 * time.Second

// Command prepares a configured program with its arguments, to run in dir and with no shell.
func Command(dir string, words []string) (*exec.Cmd, error) {
	name, err := words[0], error(nil)
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name, err = filepath.Abs(filepath.Join(dir, name))
	}
	if err == nil {
		name, err = exec.LookPath(name)
	}
	if err != nil {
		return nil, fmt.Errorf(`%w; no shell is used, so list the program and each argument, such as ["node", "main.js"] or ["./main"]`, err)
	}
	command := exec.Command(name, words[1:]...)
	command.Dir = dir
	return command, nil
}

// Group is a running program with the processes that it starts. It must be ended, by [Group.Stop]
// or [Group.End].
type Group struct {
	members
	// Exited is closed when the program itself has ended, and Err then says how.
	Exited chan struct{}
	Err    error

	readers sync.WaitGroup
	pipes   []*os.File
	ending  sync.Once
}

// Start reads the output through pipes of its own, which children may outlive the program on. If
// both writers are the same, they share one.
func Start(command *exec.Cmd, stdout, stderr io.Writer) (*Group, error) {
	g := &Group{Exited: make(chan struct{})}
	ends := map[io.Writer]*os.File{stdout: nil, stderr: nil}
	for output := range ends {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer writer.Close()
		ends[output], g.pipes = writer, append(g.pipes, reader)
		g.readers.Go(func() {
			_, _ = reader.WriteTo(output) // an error only ends the log
			_ = reader.Close()
		})
	}
	command.Stdout, command.Stderr, command.WaitDelay = ends[stdout], ends[stderr], time.Second
	started := make(chan error)
	go func() {
		// Linux signals the program when the thread that started it ends, so that thread is kept.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := g.start(command)
		started <- err
		if err != nil {
			return
		}
		if err := command.Wait(); !errors.Is(err, exec.ErrWaitDelay) { // a child that holds unread input is no fault
			g.Err = err
		}
		g.reaped()
		close(g.Exited)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return g, nil
}

// Wait returns when the program has exited or ctx has ended, and reports whether it has exited.
func (g *Group) Wait(ctx context.Context) bool {
	select {
	case <-g.Exited:
		return true
	case <-ctx.Done():
		return false
	}
}

// Stop asks the group to end, and kills what is left of it after [Grace].
func (g *Group) Stop() {
	g.ending.Do(func() {
		g.interrupt()
		g.end(Grace)
	})
}

// End kills the group once the program has exited and its output is closed, or else after a time.
func (g *Group) End(patience time.Duration) { g.ending.Do(func() { g.end(patience) }) }

func (g *Group) end(patience time.Duration) {
	read := make(chan struct{})
	go func() { g.readers.Wait(); <-g.Exited; close(read) }()
	select {
	case <-read:
	case <-time.After(patience):
	}
	g.kill()
	for _, pipe := range g.pipes {
		_ = pipe.SetReadDeadline(time.Now().Add(100 * time.Millisecond)) // for a child that left the group
	}
	<-read
}
