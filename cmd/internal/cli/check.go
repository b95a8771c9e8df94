package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/check"
	"github.com/tilerec/tilerec/reports"
)

type checkFlags struct {
	problemFlags
	board, main, format string
}

func (a *app) checkCommand() *cobra.Command {
	flags := checkFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Check a hand derivation, line by line",
		Long: `Check reads a derivation from FILE, or from standard input, as it was written:
plain text, Markdown, LaTeX or a few lines of a program. It names the first wrong
line, the least n at which it fails, and the likely repair.

With --board, each line is held to the true counts. Without, each step must
follow from the lines above it. The exit code is 0 if the text is right, 1 if it
is wrong, and 2 if a line could not be read or there was nothing to check.

` + boardHelp,
		Example: `  tilerec check steps.txt --board 3xn
  tilerec check solution.py --board 2xn --tiles domino,L3 --format md`,
		Args: fileArg,
		RunE: a.job(func(ctx context.Context, args []string) error { return a.check(ctx, sourceOf(args), flags) }),
	}
	cmd.Flags().StringVar(&flags.board, "board", "", "the `BOARD` whose tilings the text counts")
	cmd.Flags().StringVar(&flags.main, "main", "", "the `NAME` of the sequence that is the count, such as f or dp[n][3]")
	addProblemFlags(cmd, &flags.problemFlags)
	choiceFlag(cmd, &flags.format, "format", "how to write the report", "text", "json", "md")
	return cmd
}

func (a *app) check(ctx context.Context, file source, flags checkFlags) error {
	problem, err := a.problem(flags.problemFlags, flags.board)
	if err == nil && problem.Board != "" {
		_, err = problem.Canonical() // before waiting for input
	}
	if err != nil {
		return err
	}
	text, err := a.readText(file)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return file.blame(&derive.InputError{Message: "it is empty; write one equation on each line, as in f(n) = f(n-1) + f(n-2)"})
	}
	if problem.Board == "" && problem != (derive.Problem{}) && !strings.Contains(text, "board") {
		return errors.New("--tiles, --wrap and --rule need a board; add one, as in --board 3xn")
	}
	report, err := check.Check(ctx, text, check.Options{Problem: problem, Main: flags.main, Derive: a.options()})
	if err != nil {
		return err
	}
	switch flags.format {
	case "json":
		err = reports.CheckJSON(a.out, report)
	case "md":
		err = reports.CheckMarkdown(a.out, report)
	default:
		err = reports.CheckText(a.out, report, a.inColour())
	}
	return cmp.Or(err, map[check.Verdict]error{check.Wrong: verdict(exitFalse), check.Unread: verdict(exitInput)}[report.Verdict])
}

// inColour reports whether the result goes to a terminal that wants colour; see no-color.org.
func (a *app) inColour() bool {
	return (a.outputPath == "" || a.outputPath == "-") && isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
