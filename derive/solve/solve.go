package solve

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/guess"
	"github.com/tilerec/tilerec/derive/internal/notation"
	"github.com/tilerec/tilerec/linalg/far"
)

// A Solution is the shortest recurrence of a system's main sequence:
// Main(n) = Coefficients[0]·Main(n-1) + … for every n ≥ From.
type Solution struct {
	Main         string
	Written      string // Main as the text has it; dp[n][3] is renamed dp_3
	Coefficients []*big.Rat
	From         int
	Offset       int // the first n at which Main has a term
	// Sequence is nil if the system gives no initial values and needs some. The
	// recurrence is then the shortest that every solution obeys.
	Sequence *derive.Recurrence
	Missing  []string // the values that would determine Sequence, such as "a(0)"
	Skipped  []int    // lines that have an = and were not used, as they say nothing about a sequence

	table *table
	exact []*big.Rat // the coefficients, before any modulus
}

// A ContradictionError says that no sequences satisfy the system.
type ContradictionError struct {
	Line   int // a line that can't hold along with the others
	Detail string
}

func (e *ContradictionError) Error() string {
	return fmt.Sprintf("the system contradicts itself: line %d %s", e.Line, e.Detail)
}

// Solve reads a system, and solves it for the sequence main, or if that is empty
// for the first one defined.
//
// A rule with no stated range starts where its terms exist and the given values of
// its left side end. Errors are a [*ContradictionError], a [*derive.LimitError], or
// a [*derive.InputError], as when only some of the initial values are given.
func Solve(ctx context.Context, text, main string) (*Solution, error) {
	doc, err := notation.Read(ctx, text)
	if err != nil {
		return nil, err
	}
	sys, err := newSystem(doc, main)
	if err != nil {
		return nil, err
	}
	t, err := tabulate(ctx, sys)
	if err != nil {
		return nil, err
	}
	s := &Solution{Main: sys.names[sys.main], Written: doc.Sequences[sys.main], Skipped: doc.Skipped, table: t}
	s.Offset = t.offset()
	if s.Missing, err = t.missing(s.Offset); err != nil {
		return nil, err
	}
	if len(s.Missing) > 0 && len(sys.given) > 0 {
		return nil, s.missingError()
	}
	r, err := t.recurrence(ctx, s.Offset)
	if err != nil {
		return nil, err
	}
	s.exact = r.Coefficients()
	if s.Coefficients, s.From = r.Coefficients(), r.From(); len(s.Missing) == 0 {
		s.Sequence = &r
	}
	return s, nil
}

func (s *Solution) missingError() error {
	const most = 12
	names := strings.Join(s.Missing[:min(most, len(s.Missing))], ", ")
	if len(s.Missing) > most {
		names += fmt.Sprintf(" and %d more", len(s.Missing)-most)
	}
	format := "missing initial values: %s; give each as in %s = 1"
	if len(s.Missing) == 1 {
		format = "missing initial value: %s; give it as in %s = 1"
	}
	return &derive.InputError{Message: fmt.Sprintf(format, names, s.Missing[0])}
}

// Term returns Main(n), or unless modulus is nil its residue modulo any number ≥ 1.
func (s *Solution) Term(ctx context.Context, n, modulus *big.Int) (*big.Rat, error) {
	if s.Sequence == nil {
		return nil, s.missingError()
	}
	k := new(big.Int).Sub(n, big.NewInt(int64(s.Offset)))
	switch {
	case k.Sign() < 0:
		return nil, &derive.InputError{Message: fmt.Sprintf("%s starts at n = %d; ask for that term or a later one", s.Main, s.Offset)}
	case modulus == nil:
		return far.Term(ctx, s.Sequence.Series, k)
	case modulus.Sign() <= 0:
		return nil, &derive.InputError{Message: "the modulus must be at least 1"}
	}
	residue, err := far.TermMod(ctx, s.Sequence.Series, k, modulus)
	if err != nil {
		return nil, err
	}
	return new(big.Rat).SetInt(residue), nil
}

// Modulo returns the solution for Main's residues modulo a prime, whose recurrence
// may be shorter.
func (s *Solution) Modulo(ctx context.Context, p *big.Int) (*Solution, error) {
	if s.Sequence == nil {
		return nil, s.missingError()
	}
	// The table has over twice as many terms as the recurrence is long, so the fit is no guess.
	g, err := guess.Find(ctx, guess.List{Terms: s.table.sample(s.Offset, nil), Offset: s.Offset}, p)
	if err != nil {
		return nil, err
	}
	if new(big.Int).Mod(s.Sequence.Series.Den[0], p).Sign() == 0 {
		return nil, &derive.InputError{Message: fmt.Sprintf("later terms are fractions that have no value modulo %v; use another prime", p)}
	}
	g.Proved = true
	reduced := *s
	reduced.Sequence, reduced.Coefficients, reduced.From = &g.Recurrence, g.Coefficients(), g.From()
	return &reduced, nil
}
