package cli

import (
	"github.com/spf13/cobra"
	"github.com/tilerec/tilerec/linalg/roots"
	"github.com/tilerec/tilerec/reports"
)

// addDetailFlags adds the flags that say how much of a recurrence to print.
func addDetailFlags(cmd *cobra.Command, d *reports.Detail) {
	flags := cmd.Flags()
	flags.Var(intIn(&d.Digits, 1, roots.MaxDigits), "digits", "give the growth rate to `N` significant digits (default 20)")
	flags.BoolVar(&d.NoInitial, "no-initial", false, "leave out the initial terms")
	flags.BoolVar(&d.Full, "full", false, "don't shorten long text")
}
