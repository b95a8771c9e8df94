package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/solve"
	"github.com/tilerec/tilerec/linalg/far"
	"github.com/tilerec/tilerec/reports"
)

type solveFlags struct {
	detail      reports.Detail
	format      string
	main        string
	at, modulus number
}

func (a *app) solveCommand() *cobra.Command {
	f := solveFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Solve your own system of linear recurrences",
		Long: `Solve reads a system of linear recurrences, in any notation that check reads, and
gives the minimal recurrence of one sequence with the elimination that leads there.
Rules may have constant, polynomial or geometric extra terms.

Missing initial values are named. With none at all, the answer is the recurrence
that every solution obeys. A system that contradicts itself exits with 1.`,
		Example: `  tilerec solve system.txt
  tilerec solve system.txt --main B --format json
  echo "u(0) = 1, u(n) = 2u(n-1) + 3n^2" | tilerec solve --at 10
  tilerec solve system.txt --at 1e18 --mod 1e9+7`,
		Args: fileArg,
		RunE: a.job(func(ctx context.Context, args []string) error { return a.solve(ctx, f, sourceOf(args)) }),
	}
	addDetailFlags(cmd, &f.detail)
	choiceFlag(cmd, &f.format, "format", "what to write", "text", "json")
	flags := cmd.Flags()
	flags.StringVar(&f.main, "main", "", "solve for the sequence `NAME` (default the first one defined)")
	flags.Var(&f.at, "at", "print only term `N`")
	flags.Var(&f.modulus, "mod", "give that term modulo any `M`, or the recurrence modulo a prime")
	return cmd
}

func (a *app) solve(ctx context.Context, f solveFlags, src source) error {
	if m := f.modulus.value; m != nil && m.Sign() <= 0 {
		return errors.New("--mod: the modulus must be at least 1")
	}
	text, err := a.readText(src)
	if err != nil {
		return err
	}
	solution, err := solve.Solve(ctx, text, f.main)
	switch {
	case is[*solve.ContradictionError](err):
		return negative{fmt.Errorf("%v: %w", src, err)}
	case err != nil:
		return src.blame(err)
	}
	if skipped := solution.Skipped; len(skipped) > 0 {
		a.warn(fmt.Errorf("%v: skipped as saying nothing about a sequence: line %s", src, strings.Trim(fmt.Sprint(skipped), "[]")))
	}
	switch {
	case f.at.value != nil:
		return a.solveAt(ctx, f, solution)
	case f.modulus.value != nil:
		solution, err = solution.Modulo(ctx, f.modulus.value)
		if is[*derive.InputError](err) {
			return fmt.Errorf("%w; with --at N, any modulus gives that one term", err)
		} else if err != nil {
			return err
		}
	}
	if f.format == "json" {
		return reports.SolutionJSON(ctx, a.out, solution, f.detail)
	}
	return reports.SolutionText(ctx, a.out, solution, f.detail)
}

func (a *app) solveAt(ctx context.Context, f solveFlags, solution *solve.Solution) error {
	term, err := solution.Term(ctx, f.at.value, f.modulus.value)
	if errors.Is(err, far.ErrNoInverse) {
		return fmt.Errorf("%w; use another modulus, or none", err)
	} else if err != nil {
		return err
	}
	text, err := far.Decimal(ctx, term.Num())
	if err != nil {
		return err
	}
	if !term.IsInt() {
		text += "/" + term.Denom().String()
	}
	if f.format == "json" {
		text = fmt.Sprintf(`{"format": 1, "n": "%v", "value": "%s"}`, f.at.value, text)
	}
	_, err = fmt.Fprintln(a.out, text)
	return err
}
