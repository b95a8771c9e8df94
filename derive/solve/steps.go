package solve

import (
	"context"
	"errors"
	"math/big"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/equations"
	"github.com/tilerec/tilerec/linalg"
)

// An Elimination leads from a system's rules to a recurrence for its main sequence.
type Elimination struct {
	Lines []equations.Line
	// Sources has the line of the text for each given line, and 0 for one that
	// defines a running sum.
	Sources []int
	// Omitted says why there are no Lines, if there are none.
	Omitted string
}

// Steps returns the elimination as a person would write it. Its last line holds for
// every solution, so the initial values may shorten it.
func (s *Solution) Steps(ctx context.Context) (Elimination, error) {
	var e Elimination
	var given []equations.Equation
	for _, r := range s.table.rules {
		if r.to != endless {
			continue
		}
		eq, omitted, err := s.table.equation(ctx, r)
		if omitted != "" || err != nil {
			return Elimination{Omitted: omitted}, err
		}
		given, e.Sources = append(given, eq), append(e.Sources, 0)
		if r.source != nil {
			e.Sources[len(e.Sources)-1] = r.source.Line
		}
	}
	lines, err := equations.Eliminate(ctx, given, s.Main)
	if limit, ok := errors.AsType[*derive.LimitError](err); ok {
		return Elimination{Omitted: limit.Limit}, nil
	}
	if err != nil {
		return Elimination{}, err
	}
	if !divides(s.exact, lines[len(lines)-1].Equation) {
		return Elimination{}, &derive.CheckError{Detail: "the elimination and the terms of a system give different recurrences"}
	}
	e.Lines = lines
	return e, nil
}

// divides reports whether an equation in one sequence follows from a recurrence.
func divides(coefficients []*big.Rat, eq equations.Equation) bool {
	rest := map[int]*big.Rat{}
	add := func(shift int, x, y *big.Rat) {
		z := new(big.Rat).Mul(x, y)
		if old, ok := rest[shift]; ok {
			z.Add(z, old)
		}
		if rest[shift] = z; z.Sign() == 0 {
			delete(rest, shift)
		}
	}
	latest, earliest := eq.Left[0].Shift, eq.Left[0].Shift
	for i, side := range [][]equations.Term{eq.Left, eq.Right} {
		for _, t := range side {
			add(t.Shift, t.Coeff, []*big.Rat{one, minusOne}[i])
			latest, earliest = max(latest, t.Shift), min(earliest, t.Shift)
		}
	}
	for shift := latest; shift >= earliest+len(coefficients); shift-- {
		if lead, ok := rest[shift]; ok {
			delete(rest, shift)
			for i, c := range coefficients {
				add(shift-1-i, lead, c)
			}
		}
	}
	return len(rest) == 0
}

// equation restates an endless rule, or says why it can't take part in an elimination.
func (t *table) equation(ctx context.Context, r *rule) (eq equations.Equation, omitted string, err error) {
	if r.step*r.period > 1 {
		return eq, "some rules hold only for certain n, such as even ones", nil
	}
	eq.From = r.from
	for i, side := range r.sides {
		sign, terms := []*big.Rat{minusOne, one}[i], []*[]equations.Term{&eq.Left, &eq.Right}[i]
		for _, x := range side.terms {
			c, err := t.coefficient(r, x)
			if err != nil {
				return eq, "", err
			}
			if x.step > 0 {
				*terms = append(*terms, equations.Term{Coeff: c, Name: t.names[x.seq], Shift: x.shift})
				if x.floor != noFloor {
					eq.From = max(eq.From, x.floor-x.shift)
				}
				continue
			}
			value, ok := t.lookUp(x.ref, 0).value()
			if !ok {
				return eq, "a rule uses " + t.name(x.at(0)) + ", which has no value", nil
			}
			eq.Extra = append(eq.Extra, equations.Extra{Coeff: product(sign, c, value), Base: one})
		}
		if side.free != nil {
			eq.From = max(eq.From, side.free.From)
			extras, ok, err := extraTerms(ctx, r, side, eq.From)
			if !ok {
				return eq, "an extra term is no sum of polynomials times powers of rational numbers", err
			}
			for _, x := range extras {
				eq.Extra = append(eq.Extra, equations.Extra{Coeff: product(sign, x.Coeff), Power: x.Power, Base: x.Base})
			}
		}
	}
	return eq, "", nil
}

func product(factors ...*big.Rat) *big.Rat {
	z := big.NewRat(1, 1)
	for _, x := range factors {
		z.Mul(z, x)
	}
	return z
}

// convolve returns Σ p[j]·values[len-1-j]: the recurrence p applied at the last value.
func convolve(p linalg.Poly, values []*big.Rat) *big.Rat {
	z := new(big.Rat)
	for j, c := range p {
		z.Add(z, product(new(big.Rat).SetInt(c), values[len(values)-1-j]))
	}
	return z
}
