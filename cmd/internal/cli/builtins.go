package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// addBuiltins adds cobra's help and completion, with examples, and makes them
// refuse a name that they don't know.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	root.InitDefaultCompletionCmd("completion")
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  tilerec help derive"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if len(args) > 0 && subcommand(root, args[0]) == nil {
					return unknownCommand(root, args[0])
				}
				return nil
			}
		case "completion":
			cmd.Example = "  source <(tilerec completion bash)\n  tilerec completion fish > ~/.config/fish/completions/tilerec.fish"
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				if len(args) > 0 {
					return fmt.Errorf("unknown shell %q; %s", args[0], suggest(args[0], commandNames(cmd)))
				}
				return cmd.Help()
			}
		}
	}
}
