package subprocess_test

import (
	"context"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/base/subprocess"
)

// TestMain lets the test binary play a chain of processes. Each starts the next, and the last
// argument is an address to which the end of the chain stays connected while it lives.
func TestMain(m *testing.M) {
	if len(os.Args) < 4 || os.Args[1] != "as" {
		os.Exit(m.Run())
	}
	next := as(os.Args[3:]...)
	switch os.Args[2] {
	case "uiproof":
		_, _, err := subprocess.Program{Words: next, Timeout: time.Hour}.Ask(context.Background(), []byte("request"))
		log.Fatal(err)
	case "generator":
		_, _ = io.ReadAll(os.Stdin)
		log.Fatal(exec.Command(next[0], next[1:]...).Run())
	case "stubborn":
		signal.Ignore(syscall.SIGTERM, syscall.SIGHUP)
		fallthrough
	default:
		connection, err := net.Dial("tcp", os.Args[3])
		if err != nil {
			log.Fatal(err)
		}
		_, _ = io.ReadAll(connection)
	}
}

func as(roles ...string) []string {
	self, _ := os.Executable()
	return append([]string{self, "as"}, roles...)
}

// expectEnd starts a chain, ends it once its last process runs, and waits for that one to go.
func expectEnd(t *testing.T, start func(address string) (end func())) {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	end, deadline := start(listener.Addr().String()), time.Now().Add(time.Minute)
	_ = listener.SetDeadline(deadline)
	connection, err := listener.Accept()
	end()
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	_ = connection.SetDeadline(deadline)
	if _, err := io.ReadAll(connection); os.IsTimeout(err) {
		t.Error("the child is still running")
	}
}

func TestChildrenEndWhenWeAreKilled(t *testing.T) {
	for _, child := range []string{"ordinary", "stubborn"} {
		expectEnd(t, func(address string) func() {
			words := as("uiproof", "generator", "generator", child, address)
			command := exec.Command(words[0], words[1:]...)
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			return func() { _, _ = command.Process.Kill(), command.Wait() }
		})
	}
}

func TestChildrenEndWhenACallIsCancelled(t *testing.T) {
	expectEnd(t, func(address string) func() {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_, _, _ = subprocess.Program{Words: as("generator", "stubborn", address), Timeout: time.Hour}.Ask(ctx, nil)
		}()
		return cancel
	})
}
