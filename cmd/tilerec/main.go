// Tilerec finds, proves and explains the minimal linear recurrence for the
// tilings of a strip, and checks derivations made by hand.
//
// Run "tilerec help" for the commands.
package main

import (
	"os"

	"github.com/tilerec/tilerec/cmd/internal/cli"
)

func main() { os.Exit(cli.Main()) }
