package export

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/far"
	"github.com/tilerec/tilerec/reports/internal/formula"
)

var writers = map[string]func(*sheet){
	"latex": latex, "oeis": oeis, "pari": pari, "mathematica": mathematica, "sympy": sympy,
}

// Write writes r in the named format. Only LaTeX shortens a long result, and not if
// full is set.
func Write(ctx context.Context, w io.Writer, r *derive.Result, format string, full bool) error {
	write, ok := writers[format]
	if !ok {
		return &derive.InputError{Message: fmt.Sprintf("%q is no format for export; choose from latex, oeis, pari, mathematica, sympy", format)}
	}
	s := &sheet{Result: r, ctx: ctx, w: bufio.NewWriter(w), full: full}
	if write(s); s.err != nil {
		return s.err
	}
	return s.w.Flush()
}

// A sheet is a result being written, until the first error.
type sheet struct {
	*derive.Result
	ctx  context.Context
	w    *bufio.Writer
	full bool
	err  error
}

// The most that a short result has.
const (
	shortTerms = 48  // other than 0, in the numerator or the denominator
	shortFrom  = 128 // initial terms
	shortBits  = 100 // in a coefficient
)

// shownTerms is how many terms an export displays when it is run.
const shownTerms = 20

func (s *sheet) short() bool {
	for _, p := range []linalg.Poly{s.Series.Num, s.Series.Den} {
		terms := slices.DeleteFunc(slices.Clone(p), func(c *big.Int) bool { return c.Sign() == 0 })
		if len(terms) > shortTerms || slices.ContainsFunc(terms, func(c *big.Int) bool { return c.BitLen() > shortBits }) {
			return false
		}
	}
	return s.From() <= shortFrom
}

func (s *sheet) printf(format string, args ...any) {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil {
		_, s.err = fmt.Fprintf(s.w, format, args...)
	}
}

// list writes numbers with a separator between them.
func (s *sheet) list(numbers iter.Seq[*big.Int], separator string, spell func(*big.Int) string) {
	before := ""
	for x := range numbers {
		if s.printf("%s%s", before, spell(x)); s.err != nil {
			return
		}
		before = separator
	}
}

func decimal(x *big.Int) string { return x.String() }

// signature yields the coefficients of the recurrence.
func (s *sheet) signature() iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		for _, c := range s.Series.Den[1:] {
			if !yield(new(big.Int).Neg(c)) {
				return
			}
		}
	}
}

// terms yields f(0) … f(count-1).
func (s *sheet) terms(count int) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		if count == 0 || s.err != nil {
			return
		}
		head := linalg.Series{Num: s.Series.Num.Truncate(count), Den: s.Series.Den.Truncate(count)}
		for term, err := range far.Terms(s.ctx, head, count, 0) {
			if s.err = err; err != nil || !yield(term) || s.err != nil {
				return
			}
		}
	}
}

// summands yields the terms c[i]·symbol(i) that are not 0, each after its sign, so
// that together they spell their sum.
func summands(style formula.Style, c iter.Seq[*big.Int], symbol func(i int) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		i, first := -1, true
		for x := range c {
			if i++; x.Sign() == 0 {
				continue
			}
			term := style.Sum([]formula.Term{{Coeff: new(big.Rat).SetInt(x), Symbol: symbol(i)}})
			if size, negative := strings.CutPrefix(term, "-"); !first && negative {
				term = " - " + size
			} else if !first {
				term = " + " + term
			}
			if first = false; !yield(term) {
				return
			}
		}
		if first {
			yield("0")
		}
	}
}

func (s *sheet) ruleSummands(style formula.Style, name string) iter.Seq[string] {
	return summands(style, s.signature(), func(i int) string { return style.Call(name, "n", -1-i) })
}

func polySummands(style formula.Style, p linalg.Poly) iter.Seq[string] {
	return summands(style, slices.Values(p), func(i int) string { return style.Power("x", i) })
}

// rule is the recurrence with its range, for a short result.
func (s *sheet) rule() string {
	return fmt.Sprintf("%s for n >= %d", formula.Code.Recurrence("a", "n", s.Coefficients()), s.From())
}

// fraction is the generating function of a short result.
func (s *sheet) fraction() string {
	return strings.Replace(formula.Code.Fraction(s.Series.Num, s.Series.Den, "x"), " / ", "/", 1)
}
