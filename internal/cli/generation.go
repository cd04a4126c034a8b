package cli

import (
	"github.com/spf13/cobra"
)

func generationCommands() []*cobra.Command { return nil }

func addGenerationFlags(*cobra.Command, *runner) {}
