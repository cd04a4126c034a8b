package scenarios

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/origin"
)

// App says how to reach a running app.
type App struct {
	// URL is the app's origin. With Start, port 0 stands for a free port.
	URL string `json:"url,omitempty"`
	// AllowOrigins lists the other origins that pages may reach, and URL if it is not on this machine.
	AllowOrigins []string `json:"allow_origins,omitempty"`
	// CAFile is a PEM file with a development CA to trust.
	CAFile string `json:"ca_file,omitempty"`
	// Start is a program and its arguments that serve URL. The port is in PORT, and replaces {{port}}.
	Start []string `json:"start,omitempty"`
	// StartTimeout is how long Start may take to answer. The default is 1 minute.
	StartTimeout time.Duration `json:"start_timeout,omitempty"`
	// RoutesCommand is a program and its arguments that print the app's routes, one on a line.
	RoutesCommand []string `json:"routes_command,omitempty"`
	// ProjectFiles lists files, or patterns such as "src/**", that are hashed before and after a run.
	ProjectFiles []string `json:"project_files,omitempty"`
	// StorageState is the file with the login's cookies, in Playwright's format. With Login, the
	// default is .uiproof/storage-state.json.
	StorageState string `json:"storage_state,omitempty"`
	// ExploreMayChangeData lets Explore try the app's controls, which may change or delete what it has stored.
	ExploreMayChangeData bool `json:"explore_may_change_data,omitempty"`
	// Login is nil unless uiproof is to log in through the app's own form.
	Login *Login `json:"login,omitempty"`
}

// Login describes an app's login form. Secrets come from the environment alone.
type Login struct {
	// Route is the page with the form. The default is /login.
	Route string `json:"route,omitempty"`
	// TwoFactorRoute is the page that asks for a code. It is needed only if its name is an unusual one.
	TwoFactorRoute string `json:"two_factor_route,omitempty"`
	// CheckRoute is a page that needs a login. The default is /.
	CheckRoute string `json:"check_route,omitempty"`
	// Username is the name or email address to log in with. UsernameEnv names a variable that holds it.
	Username    string `json:"username,omitempty"`
	UsernameEnv string `json:"username_env,omitempty"`
	// PasswordEnv names the variable with the password. The default is UIPROOF_PASSWORD.
	PasswordEnv string `json:"password_env,omitempty"`
	// TOTPSecretEnv names the variable with the TOTP secret. The default is UIPROOF_TOTP_SECRET.
	TOTPSecretEnv string `json:"totp_secret_env,omitempty"`
	// UsernameField and CodeField are the names of those inputs, for a form where they are not found.
	UsernameField string `json:"username_field,omitempty"`
	CodeField     string `json:"code_field,omitempty"`
}

// WithDefaults returns the settings with every zero value filled in.
func (a App) WithDefaults() App {
	a.StartTimeout = cmp.Or(a.StartTimeout, time.Minute)
	if a.Login != nil {
		login := *a.Login
		login.Route, login.CheckRoute = cmp.Or(login.Route, "/login"), cmp.Or(login.CheckRoute, "/")
		login.PasswordEnv = cmp.Or(login.PasswordEnv, "UIPROOF_PASSWORD")
		login.TOTPSecretEnv = cmp.Or(login.TOTPSecretEnv, "UIPROOF_TOTP_SECRET")
		a.Login, a.StorageState = &login, cmp.Or(a.StorageState, ".uiproof/storage-state.json")
	}
	return a
}

func (c *Config) validateApp(p *problems) {
	app := c.App.WithDefaults()
	switch own, err := origin.Parse(app.URL); {
	case app.URL == "" && app.Start != nil:
		p.add("app.url", `is required with app.start; "http://localhost:0" picks a free port`)
	case app.URL == "":
	case err != nil:
		p.add("app.url", "%v", err)
	case app.Start == nil && strings.HasSuffix(own, ":0"):
		p.add("app.url", "port 0 stands for a free port, which needs app.start")
	case app.Start != nil && !origin.Loopback(own):
		p.add("app.url", "must be on this machine, since app.start serves it")
	}
	for i, address := range app.AllowOrigins {
		if _, err := origin.Parse(address); err != nil {
			p.add(fmt.Sprintf("app.allow_origins[%d]", i), "%v", err)
		}
	}
	if _, err := os.Stat(c.Resolve(app.CAFile)); app.CAFile != "" && err != nil {
		p.add("app.ca_file", "%s does not exist%s", c.Resolve(app.CAFile), nearestFile(c.Resolve(app.CAFile)))
	}
	p.program("app.start", app.Start)
	p.program("app.routes_command", app.RoutesCommand)
	for i, pattern := range app.ProjectFiles {
		if pattern == "" || filepath.IsAbs(pattern) || pattern[0] == '/' {
			p.add(fmt.Sprintf("app.project_files[%d]", i), "must be a path or a pattern from the config's folder")
		}
	}
	if app.Login != nil {
		p.login("app.login.", *app.Login)
	}
}

func (p *problems) program(key string, command []string) {
	if command != nil && (len(command) == 0 || command[0] == "") {
		p.add(key, `must list the program and its arguments, such as ["npm", "run", "dev"]`)
	}
}

func (p *problems) login(key string, login Login) {
	for _, setting := range [][2]string{{"route", login.Route}, {"two_factor_route", login.TwoFactorRoute}, {"check_route", login.CheckRoute}} {
		if err := origin.CheckRoute(setting[1]); setting[1] != "" && err != nil {
			p.add(key+setting[0], "%v", err)
		}
	}
	if (login.Username == "") == (login.UsernameEnv == "") {
		p.add(key+"username", "give either username or username_env")
	}
	for _, setting := range [][2]string{{"username_env", login.UsernameEnv}, {"password_env", login.PasswordEnv}, {"totp_secret_env", login.TOTPSecretEnv}} {
		if setting[1] != "" && !variableName.MatchString(setting[1]) {
			p.add(key+setting[0], "must be the name of an environment variable, in capitals, and never the secret itself")
		}
	}
}
