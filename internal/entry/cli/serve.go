package cli

import (
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/entry/serve"
	"github.com/uiproof/uiproof/scenarios"
)

func serveCommand() *cobra.Command {
	options := serve.Options{Timeout: time.Minute}
	var configFile string
	var bodyMiB int
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Check outputs over HTTP, as a guard or a grader",
		Long: `Answers POST /v1/check with a verdict, a score, findings and feedback for the model. /openapi.json
describes it. An address that other machines can reach needs a token in ` + serve.TokenVariable + `.`,
		Example: "  uiproof serve --listen 127.0.0.1:8787 -c uiproof.toml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if options.Queue < 0 || options.Queue > 100_000 || bodyMiB < 1 || bodyMiB > datafile.MaxSize>>20 {
				return errors.New("--queue must be from 0 to 100000, and --max-body from 1 to 32")
			}
			if cmd.Flags().Changed("config") {
				if options.Engine.Config, err = scenarios.LoadSettings(configFile); err != nil {
					return err
				}
			}
			options.Token, options.MaxBody, options.Log = strings.TrimSpace(os.Getenv(serve.TokenVariable)), int64(bodyMiB)<<20, cmd.ErrOrStderr()
			if err = serve.Run(cmd.Context(), options); errors.Is(err, serve.ErrNoEngine) {
				return exit{exitBlocked, err}
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Listen, "listen", "127.0.0.1:8787", "listen on `HOST:PORT`")
	flags.StringVarP(&configFile, "config", "c", "", "take the show, hosts, viewports, checks, gates and other settings from `FILE`")
	flags.IntVar(&options.Queue, "queue", 32, "let `N` requests wait while the browser is busy, and answer more with 429")
	flags.Func("timeout", "give each request `TIME`, with its wait (default 1m)", setTime(&options.Timeout, time.Second))
	flags.IntVar(&bodyMiB, "max-body", 8, "refuse a request of more than `N` MiB")
	flags.Func("jobs", "render `N` pages at once (default: suits the machine)", setCount(&options.Engine.Jobs))
	addBrowserFlag(cmd, &options.Engine.Browser)
	return cmd
}
