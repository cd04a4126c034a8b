// Command app is a small customer directory to try uiproof on. It has a login with TOTP, and bugs
// that can be switched on one at a time.
package main

import (
	"cmp"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// The bugs.
const (
	settingReverts  = "setting-reverts"
	saveFails       = "save-fails"
	deleteIgnored   = "delete-ignored"
	shortList       = "short-list"
	wrongRecord     = "wrong-record"
	dialogOffScreen = "dialog-off-screen"
	staleCommit     = "stale-commit"
	loginExpires    = "login-expires"
)

var bugs = []string{settingReverts, saveFails, deleteIgnored, shortList, wrongRecord, dialogOffScreen, staleCommit, loginExpires}

func main() {
	port := flag.String("port", cmp.Or(os.Getenv("PORT"), "8080"), "listen on this port of 127.0.0.1")
	bug := flag.String("bug", os.Getenv("BUG"), "switch on one of: "+strings.Join(bugs, ", "))
	flag.Parse()
	if *bug != "" && !slices.Contains(bugs, *bug) {
		log.Fatalf("unknown bug %q; the bugs are %s", *bug, strings.Join(bugs, ", "))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+*port)
	if err != nil {
		log.Fatal(err)
	}
	// A real app takes its commit from its build. Outside a repository, this one names none.
	commit, _ := exec.Command("git", "rev-parse", "HEAD").Output()
	log.Printf("serving http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, newServer(*bug, strings.TrimSpace(string(commit)))))
}
