package mcp_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestScreenshotsReachAClientThatPrefersStructuredContent(t *testing.T) {
	for name, flags := range map[string][]string{"codex-mcp-client": nil, "unheard-of": {"--plain-images"}} {
		t.Setenv("CLIENT_NAME", name)
		c := connect(t, t.TempDir(), flags...)
		c.write("uiproof.toml", patient)
		r := c.call("check_html", args{"html": fare, "screenshots": true}, passed)
		if r.Summary.Status != "" || len(r.Content) != 3 || r.Content[1].Type != "image" {
			t.Errorf("%s got %d parts beside %+v", name, len(r.Content), r.Summary)
		}
		if r := c.call("check_html", args{"html": fare}); r.Summary.Status != "passed" {
			t.Errorf("with no images, %s got %+v", name, r.Summary)
		}
		c.leave()
	}
}

func TestACallAnswersBeforeItsClientGivesUp(t *testing.T) {
	endless := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer endless.Close()
	c := connect(t, t.TempDir(), "--client-timeout", "2s")
	c.write("uiproof.toml", fmt.Sprintf("[generators.slow]\nkind = 'http'\nurl = %q\n[[scenarios]]\nid = 'fare'\nprompt = 'A fare.'\n", endless.URL))
	r := c.call("run_scenarios", args{}, `"status":"blocked"`, "within the client's 2 s")
	c.call("verification_get_report", args{"runId": r.Summary.RunID}, `"status":"blocked"`)
}

func TestAMissingVariableIsLookedForInTheClientsSettings(t *testing.T) {
	t.Setenv("SHOP_MODEL_KEY", "")
	c := connect(t, t.TempDir())
	c.write("uiproof.toml", "[generators.ours]\nkind = 'model'\nmodel = 'any'\nbase_url = 'http://127.0.0.1:1'\nkey_env = 'SHOP_MODEL_KEY'\n[[scenarios]]\nid = 'fare'\nprompt = 'A fare.'\n")
	c.call("run_scenarios", args{}, "name SHOP_MODEL_KEY in its settings")
}
