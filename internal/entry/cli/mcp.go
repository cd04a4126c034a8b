package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/internal/entry/mcp"
)

func mcpCommand() *cobra.Command {
	var options mcp.Options
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve uiproof's tools to a coding agent over MCP, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcp.Serve(cmd.Context(), options, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&options.Root, "root", ".", "keep every path that a tool is given, and every result, inside `DIR`")
	cmd.Flags().Func("client-timeout", "end each call in time for a client that gives up after `TIME` (default: 300s for Codex)", setTime(&options.ClientTimeout, time.Second))
	cmd.Flags().BoolVar(&options.PlainImages, "plain-images", false, "leave structuredContent out of answers with screenshots, for a client that would drop them")
	addBrowserFlag(cmd, &options.Browser)
	return cmd
}
