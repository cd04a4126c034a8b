package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/login"
)

func routesCommand() *cobra.Command {
	var visit appVisit
	var asJSON, crawl bool
	cmd := &cobra.Command{
		Use:     "routes [FILTER]",
		Short:   "List a running app's routes, from a configured command, sitemaps or links",
		Example: "  uiproof routes --url http://localhost:3000\n  uiproof routes --url http://localhost:3000 settings",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && strings.Contains(args[0], "://") && visit.options.URL == "" { // no route holds that
				visit.options.URL, args = args[0], nil
			}
			if err := visit.load(cmd); err != nil {
				return err
			}
			return visit.with(cmd, func(a *app.App) error {
				state, err := login.Ensure(cmd.Context(), a)
				if err != nil {
					return err
				}
				list, err := a.Routes(cmd.Context(), state.Jar(), crawl)
				if err != nil {
					return err
				}
				isGate := func(route string) bool { return login.Bounce(a.Settings.Login, "/", route) != "" }
				if strings.HasSuffix(list.Source, "links") && !slices.Contains(list.Routes, "/") && slices.ContainsFunc(list.Routes, isGate) {
					list.Partial = `the app asks for a login, so the pages behind it are missing; see "uiproof login --help"`
				}
				return printRoutes(cmd, list, strings.Join(args, ""), asJSON)
			})
		},
	}
	visit.addFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the routes and their source as JSON")
	cmd.Flags().BoolVar(&crawl, "crawl", false, "also follow the app's links when a command or a sitemap gives routes")
	return cmd
}

// printRoutes prints the routes that hold filter, in any case. All else goes to standard error.
func printRoutes(cmd *cobra.Command, list app.Routes, filter string, asJSON bool) error {
	summary := fmt.Sprintf("%s from the app's %s", words.Count(len(list.Routes), "route"), list.Source)
	list.Routes = slices.DeleteFunc(list.Routes, func(route string) bool {
		return !strings.Contains(strings.ToLower(route), strings.ToLower(filter))
	})
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(list)
	}
	for _, route := range list.Routes {
		fmt.Fprintln(cmd.OutOrStdout(), plain.Line(route))
	}
	if filter != "" {
		summary += fmt.Sprintf(", %d with %q", len(list.Routes), filter)
	}
	if list.Partial != "" {
		summary += "; " + list.Partial
	}
	fmt.Fprintln(cmd.ErrOrStderr(), plain.Line(summary))
	return nil
}
