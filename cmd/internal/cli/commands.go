package cli

import "github.com/spf13/cobra"

// commands lists the subcommands, in the order of the help.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.deriveCommand(),

		// prove

		// check

		// solve

		// count

		// terms

		// guess

		// graph

		// code

		a.verifyCommand(),
	}
}
