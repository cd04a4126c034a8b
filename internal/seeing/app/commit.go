package app

import (
	"context"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/uiproof/uiproof/results"
)

// maxHead is how far into a page its meta tag is looked for.
const maxHead = 512 << 10

var hexCommit = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

// commitIn returns the commit that a text is, or "".
func commitIn(text string) string {
	return hexCommit.FindString(strings.ToLower(strings.TrimSpace(text)))
}

func commitInHeader(header http.Header) results.Commit {
	return results.Commit{Served: commitIn(header.Get("X-Commit-Sha")), Source: "header"}
}

// commitOf reads no further than the page's head, since its body may be streamed slowly.
func commitOf(response *http.Response) results.Commit {
	served := commitInHeader(response.Header)
	if kind := response.Header.Get("Content-Type"); served.Served != "" || kind != "" && !strings.Contains(strings.ToLower(kind), "html") {
		return served
	}
	tokens := html.NewTokenizer(io.LimitReader(response.Body, maxHead))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.EndTagToken && token.Data == "head" || token.Type == html.StartTagToken && token.Data == "body" {
			break
		}
		attributes := map[string]string{}
		for _, attribute := range token.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		if token.Data == "meta" && strings.EqualFold(attributes["name"], "commit-sha") {
			return results.Commit{Served: commitIn(attributes["content"]), Source: "meta"}
		}
	}
	return results.Commit{}
}

// HeadCommit returns HEAD of the repository that holds dir, or "" if there is none, or no git.
func HeadCommit(ctx context.Context, dir string) string {
	git := exec.CommandContext(ctx, "git", "rev-parse", "--verify", "--quiet", "HEAD")
	git.Dir = dir
	output, _ := git.Output()
	return commitIn(string(output))
}

// align compares a served commit with HEAD. What the app says outranks what the flag says of it.
func align(commit results.Commit, preview, head string) results.Commit {
	if commit.Served == "" {
		commit = results.Commit{Served: commitIn(preview), Source: "flag"}
	}
	switch commit.Head = head; {
	case commit.Served == "":
		commit.Alignment, commit.Source = results.CommitUnknown, ""
	case head == "":
		commit.Alignment = results.CommitUnknown
	case strings.HasPrefix(head, commit.Served):
		commit.Alignment = results.CommitConfirmed
	default:
		commit.Alignment = results.CommitMismatched
	}
	return commit
}
