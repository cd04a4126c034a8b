package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/scenarios"
)

// These flags mean the same in each command that has them.

func addBrowserFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "browser", "", "use the Chromium, Chrome or Edge at `PATH` (default: UIPROOF_BROWSER, or found on the machine)")
}

func addBaselineFlags(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().Func("baseline", "compare with the baseline in `FILE`, in place of the config's", func(path string) error {
		// An unset variable in a CI script must not switch the gate off.
		options.Baseline = path
		if path == "" {
			return errors.New("name a file, or give --no-baseline")
		}
		return nil
	})
	cmd.Flags().BoolVar(&options.NoBaseline, "no-baseline", false, "compare with no baseline")
}

func addShowFlag(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().Func("show", "`MODE` auto lets a page leave out fields and records, and all demands every value (default: the config's, or all)", func(text string) error {
		options.Show = scenarios.Show(text)
		if options.Show != scenarios.ShowAll && options.Show != scenarios.ShowAuto {
			return errors.New("give all or auto")
		}
		return nil
	})
}

func addExplainFlag(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().StringArrayVar(&options.Explain, "explain", nil, "say how the data's values at `PATH` were matched, or why not (repeatable)")
}

func addLabelFlag(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().StringVar(&options.Label, "label", "", "call the result `NAME` in comparisons and trends")
}

func addPairwiseFlag(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().BoolVar(&options.Pairwise, "pairwise", false, "have the config's judge choose between the pages of each two generators")
}

func addAppFlags(cmd *cobra.Command, options *harness.Options) {
	flags, app := cmd.Flags(), &options.App
	flags.StringVar(&app.URL, "url", "", "test the app that runs at `ORIGIN` (default: app.url)")
	flags.StringArrayVar(&app.AllowOrigins, "allow-origin", nil, "also allow requests to `ORIGIN` (repeatable)")
	flags.StringVar(&app.PreviewCommit, "preview-commit", "", "say which `COMMIT` the app serves, if it does not say so itself")
	flags.StringVar(&app.Attach, "attach", "", "use a tab in the logged-in browser whose DevTools address is `CDP_URL`")
	flags.Func("app-unavailable", "test no route, and record `REASON` as why", func(reason string) error {
		app.Unavailable = reason
		if strings.TrimSpace(reason) == "" {
			return errors.New("give the reason")
		}
		return nil
	})
	flags.Func("timeout", "give each step `TIME`, such as 10s or, in milliseconds, 10000 (default 5s)", setTime(&options.Flow.Timeout, 50*time.Millisecond))
	flags.Func("budget", "cap all the work on the app at `TIME` (default: 2m for each flow, or for a whole JSON suite)", setTime(&options.Flow.Budget, time.Second))
}

// setTime reads a duration. A bare number is in milliseconds, as logic2b has it.
func setTime(into *time.Duration, least time.Duration) func(string) error {
	return func(text string) (err error) {
		if _, err := strconv.Atoi(text); err == nil {
			text += "ms"
		}
		*into, err = time.ParseDuration(text)
		if err != nil || *into < least {
			return fmt.Errorf("give a time of at least %s, such as 10s; a bare number is in milliseconds", least)
		}
		return nil
	}
}

func setCount(into *int) func(string) error {
	return func(text string) (err error) {
		*into, err = strconv.Atoi(text)
		if err != nil || *into < 1 {
			return errors.New("give a whole number of at least 1")
		}
		return nil
	}
}
