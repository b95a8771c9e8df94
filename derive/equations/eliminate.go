package equations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/linalg"
)

// Limits beyond which nobody would read an elimination.
const (
	maxEquations = 64
	maxSteps     = 200
	maxWeight    = 20_000 // of one line; see sum.weight
)

// ErrUndetermined says that the equations imply no recurrence for the sequence.
var ErrUndetermined = errors.New("the equations imply no recurrence for the main sequence")

// Eliminate derives a recurrence for the sequence main alone. It returns the given
// equations as lines 1, 2, …, then the steps. The last line has main's latest term
// on its left, its earlier terms on its right, and no extra terms; it is a given
// line only if that one already has this form.
//
// The same input gives the same lines. If they would be too many or too long to
// read, the error is a [*linalg.LimitError], and comes within a second or so.
func Eliminate(ctx context.Context, given []Equation, main string) ([]Line, error) {
	if len(given) > maxEquations {
		return nil, tooLong(fmt.Sprintf("starts from more than %d equations", maxEquations))
	}
	var s search
	p := page{names: []string{main}, numbers: map[int]int{}}
	var rows []row
	for i, eq := range given {
		p.lines, p.numbers[i] = append(p.lines, Line{Equation: eq}), i+1
		left := p.read(nil, one, eq.Left)
		d := draft{row: row{terms: p.read(left, minusOne, eq.Right)}, left: left}
		if len(left) > 0 {
			d.subject = left[0].id
		}
		if r := s.record(d); len(r.terms) > 0 {
			rows = append(rows, r)
		}
	}

	last, found, err := s.run(ctx, rows)
	switch {
	case err != nil:
		return nil, err
	case !found && s.exhausted():
		return nil, tooLong("has lines too long to read")
	case !found:
		return nil, ErrUndetermined
	}
	if last.base < len(given)-1 && len(given[last.base].Extra) == 0 {
		last = s.write(last, last.terms[:1]) // repeat it, so that the result comes last
	}
	for _, id := range s.needed(last) {
		if err := p.add(id, s.drafts[id]); err != nil {
			return nil, err
		}
	}
	if err := s.removeExtras(&p, last); err != nil {
		return nil, err
	}
	return p.lines, nil
}

func tooLong(why string) error { return &linalg.LimitError{Limit: "the elimination " + why} }

// removeExtras subtracts from the last line b times itself at n-1, which lowers the
// power of n beside b^n, until no extra term is left.
func (s *search) removeExtras(p *page, last row) error {
	for {
		extra := p.lines[p.numbers[last.base]-1].Extra
		if extra = collectExtras(slices.Clone(extra)); len(extra) == 0 {
			return nil
		}
		c := new(big.Rat).Neg(extra[0].Base)
		last = s.settle(row{terms: last.terms.plus(c, last.terms, -1), uses: last.uses.plus(c, last.uses, -1), base: last.base, step: Combine})
		if err := p.add(last.base, s.drafts[last.base]); err != nil {
			return err
		}
	}
}

// A page turns the drafts that were needed into numbered lines.
type page struct {
	lines   []Line
	names   []string    // of the sequences, by id
	numbers map[int]int // of the lines, by draft
	steps   int
}

// read adds c times some terms to z.
func (p *page) read(z sum, c *big.Rat, terms []Term) sum {
	for _, t := range terms {
		if !slices.Contains(p.names, t.Name) {
			p.names = append(p.names, t.Name)
		}
		z = z.plus(c, sum{{slices.Index(p.names, t.Name), t.Shift, t.Coeff}}, 0)
	}
	return z
}

func (p *page) terms(x sum) []Term {
	var terms []Term
	for _, e := range x {
		terms = append(terms, Term{Coeff: new(big.Rat).Set(e.coeff), Name: p.names[e.id], Shift: e.shift})
	}
	return terms
}

// add numbers a draft, and works out its range and extra terms from its uses.
func (p *page) add(id int, d draft) error {
	if d.step == Given {
		return nil
	}
	if p.steps++; p.steps > maxSteps {
		return tooLong(fmt.Sprintf("takes more than %d steps", maxSteps))
	}
	if d.weight() > maxWeight {
		return tooLong("has lines too long to read")
	}
	line := Line{Step: d.step}
	line.Left, line.Right = p.terms(d.left), p.terms(d.left.plus(minusOne, d.terms, 0))
	line.From = math.MinInt
	for _, e := range d.uses {
		source := p.lines[p.numbers[e.id]-1]
		line.From = max(line.From, source.From-e.shift)
		line.Extra = append(line.Extra, shiftExtras(source.Extra, e.coeff, e.shift)...)
		for _, t := range slices.Concat(source.Left, source.Right) {
			if d.terms.span(slices.Index(p.names, t.Name)) < 0 && !slices.Contains(line.Removes, t.Name) {
				line.Removes = append(line.Removes, t.Name)
			}
		}
	}
	line.Extra = collectExtras(line.Extra)
	line.Uses, line.Divisor = p.uses(d)
	p.lines = append(p.lines, line)
	p.numbers[id] = len(p.lines)
	return nil
}

// uses gives a draft's sources whole factors, and puts the line it started from
// first, with a positive one.
func (p *page) uses(d draft) (uses []Use, divisor *big.Int) {
	sources := slices.Clone(d.uses)
	rank := func(e entry) int {
		if e.id == d.base {
			return -1
		}
		return p.numbers[e.id]
	}
	slices.SortStableFunc(sources, func(a, b entry) int { return cmp.Compare(rank(a), rank(b)) })
	scale := new(big.Rat).SetInt(sources.wholeScale().Num())
	if sources[0].coeff.Sign() < 0 {
		scale.Neg(scale)
	}
	for _, e := range sources {
		uses = append(uses, Use{Line: p.numbers[e.id], Shift: e.shift, Factor: new(big.Rat).Mul(e.coeff, scale).Num()})
	}
	return uses, scale.Num()
}
