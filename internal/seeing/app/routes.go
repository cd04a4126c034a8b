package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/maruel/natural"

	"github.com/uiproof/uiproof/internal/base/subprocess"
)

const routesTimeout = time.Minute

// Routes is a list of an app's routes.
type Routes struct {
	// Source is "command", "sitemap" or "links", or one of the first two with " and links".
	Source string   `json:"source"`
	Routes []string `json:"routes"`
	// Partial says why there may be more routes than these.
	Partial string `json:"partial,omitempty"`
}

// mayLack adds a reason to Partial.
func (r *Routes) mayLack(why string) {
	r.Partial = strings.Trim(r.Partial+"; "+why, "; ")
}

// Routes lists the routes that the configured command prints, or else those in the sitemaps. If there
// are none, or crawl is set, it adds those that links lead to from "/". The jar holds a login's
// cookies, and may be nil.
func (a *App) Routes(ctx context.Context, jar http.CookieJar, crawl bool) (Routes, error) {
	limited, cancel := context.WithTimeoutCause(ctx, routesTimeout, fmt.Errorf("the routes were not all listed within %v", routesTimeout))
	defer cancel()
	list, err := a.gatherRoutes(limited, jar, crawl)
	if cause := context.Cause(limited); ctx.Err() != nil || cause != nil && err != nil {
		return list, cause
	} else if cause != nil {
		list.mayLack(cause.Error())
	}
	for i, route := range list.Routes {
		list.Routes[i] = a.Mask(route)
	}
	sort.Sort(natural.StringSlice(list.Routes))
	list.Routes = slices.Compact(list.Routes)
	return list, err
}

func (a *App) gatherRoutes(ctx context.Context, jar http.CookieJar, crawl bool) (list Routes, err error) {
	// A command prints patterns and routes that act, which are not for fetching.
	var mapped []string
	if len(a.Settings.RoutesCommand) == 0 {
		list = a.routesOfSitemaps(ctx, jar)
		mapped = list.Routes
	} else if list, err = a.routesOfCommand(ctx); err != nil || !crawl {
		return list, err
	}
	if len(mapped) > 0 && !crawl {
		if more := a.pagesBeside(ctx, jar, mapped); len(more) > 0 {
			list.mayLack(fmt.Sprintf("the app has pages that the sitemap lacks, such as %s; add --crawl", a.Mask(more[0])))
		}
		return list, nil
	}
	linked := a.routesOfLinks(ctx, jar, mapped)
	if len(list.Routes) == 0 {
		list.Source = linked.Source
	} else {
		list.Source += " and " + linked.Source
	}
	list.Routes = append(list.Routes, linked.Routes...)
	list.mayLack(linked.Partial)
	if len(list.Routes) == 0 {
		return list, errors.New(`the app has no sitemap, and "/" is not a page; set app.routes_command`)
	}
	return list, nil
}

// someOf names the first of some routes, and counts the rest.
func (a *App) someOf(routes []string) string {
	if len(routes) == 1 {
		return a.Mask(routes[0])
	}
	return fmt.Sprintf("%s and %d more", a.Mask(routes[0]), len(routes)-1)
}

var (
	// printedRoute is the first word of a line that is a path or a URL, as in "GET  /users/:id  users#show".
	printedRoute = regexp.MustCompile(`(?m)^(?:[^\n]*?[\s"'\x{feff}])??(?:https?://[^\s/]+)?(/(?:[^\s/"',][^\s"',]*)?)(?:[\s"',].*)?$`)
	colour       = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

func (a *App) routesOfCommand(ctx context.Context) (Routes, error) {
	list := Routes{Source: "command"}
	command, err := subprocess.Command(a.config.Dir, a.Settings.RoutesCommand)
	if err != nil {
		return list, fmt.Errorf("app.routes_command: %w", err)
	}
	stdout, stderr := &subprocess.Log{Limit: maxLog}, &subprocess.Log{Limit: maxLog}
	group, err := subprocess.Start(command, stdout, stderr)
	if err != nil {
		return list, fmt.Errorf("app.routes_command could not be run: %w", err)
	}
	group.Wait(ctx)
	group.Stop()
	if group.Err != nil {
		return list, fmt.Errorf("app.routes_command ended with %w%s", group.Err, a.lastLines(stderr))
	} else if stdout.Cut() {
		return list, fmt.Errorf("app.routes_command printed more than the limit of %d MiB", maxLog>>20)
	}
	for line := range strings.Lines(colour.ReplaceAllString(stdout.String(), "")) {
		if match := printedRoute.FindStringSubmatch(strings.TrimSpace(line)); match != nil {
			list.Routes = append(list.Routes, match[1])
		}
	}
	if len(list.Routes) == 0 {
		return list, fmt.Errorf(`app.routes_command printed no route%s; print one on each line, starting with "/"`, a.lastLines(stdout))
	}
	return list, nil
}
