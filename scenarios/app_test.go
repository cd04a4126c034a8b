package scenarios

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAppSettingsAreValidated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "uiproof.toml")
	for table, want := range map[string]string{
		`url = "http://localhost:3000/app"`:                    `app.url: expected an origin with no path`,
		`url = "http://localhost:0"`:                           `app.url: port 0 stands for a free port, which needs app.start`,
		`start = ["serve"]`:                                    `app.url: is required with app.start`,
		`url = "https://example.com", start = ["serve"]`:       `app.url: must be on this machine`,
		`allow_origins = ["example.com"]`:                      `app.allow_origins[0]: expected an http or https URL`,
		`ca_file = "ca.pem"`:                                   `ca.pem does not exist`,
		`routes_command = []`:                                  `app.routes_command: must list the program`,
		`project_files = ["/src"]`:                             `app.project_files[0]: must be a path or a pattern`,
		`login = {}`:                                           `app.login.username: give either username or username_env`,
		`login = { username = "a", route = "login" }`:          `app.login.route: must start with a single "/"`,
		`login = { username = "a", password_env = "hunter2" }`: `app.login.password_env: must be the name of an environment variable`,
		`login = { username = "a", password = "hunter2" }`:     `unknown key "app.login.password"`,
	} {
		if err := os.WriteFile(path, []byte("app = { "+table+" }"), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadSettings(path); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s", table, err, want)
		}
	}
}
