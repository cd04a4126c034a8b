package cli

import (
	"github.com/spf13/cobra"
)

func gatingCommands() []*cobra.Command { return nil }

func addGatingFlags(*cobra.Command, *runner) {}
