package solve

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/massey"
)

func (t *table) mainAt(index int) form { return t.at(place{t.main, index}) }

// offset is where the main sequence starts: at its first given value, or else where
// the other sequences begin to determine it.
func (t *table) offset() int {
	if first, ok := t.firstGiven(t.main); ok {
		return first
	}
	for index := t.end - 1; index >= t.base; index-- {
		if _, known := t.mainAt(index).value(); known {
			continue
		}
		if index < t.steady+t.bound {
			return index + 1
		}
		break
	}
	return t.base
}

// missing names the initial values that the main sequence depends on from offset
// on. It is an error if a sequence stays free for ever.
func (t *table) missing(offset int) ([]string, error) {
	free := map[int]bool{}
	for index := offset; index < t.end; index++ {
		for _, m := range t.mainAt(index) {
			free[m.unknown] = true
		}
	}
	if err := t.checkLimits(); err != nil {
		return nil, err
	}
	delete(free, constant)
	var names []string
	for _, unknown := range slices.Sorted(maps.Keys(free)) {
		p := t.place(unknown)
		if p.index >= t.steady {
			return nil, &derive.InputError{Message: fmt.Sprintf("no rule determines %s, nor infinitely many terms after it; add a rule for them, or widen the range of one", t.name(p))}
		}
		names = append(names, t.name(p))
	}
	return names, nil
}

// sample returns the main sequence from offset on, with a value drawn for each free
// term. It needs no source if none is free.
func (t *table) sample(offset int, source *rand.Rand) []*big.Rat {
	values := map[int]*big.Rat{constant: one}
	var terms []*big.Rat
	for index := offset; index < t.end; index++ {
		z := accumulator{constant: big.NewRat(0, 1)}
		for _, m := range t.mainAt(index) {
			if values[m.unknown] == nil {
				values[m.unknown] = big.NewRat(source.Int64(), 1)
			}
			t.add(z, values[m.unknown], form{{constant, m.coeff}})
		}
		terms = append(terms, z[constant])
	}
	return terms
}

// recurrence returns the shortest recurrence that all solutions obey. That of one
// solution is no longer, so it is the answer once it is seen to hold for the forms
// themselves; and all but a few solutions will do.
func (t *table) recurrence(ctx context.Context, offset int) (derive.Recurrence, error) {
	const attempts = 3
	source := rand.New(rand.NewPCG(1, 1))
	for range attempts {
		fit, err := massey.Rational(ctx, t.sample(offset, source))
		if err != nil {
			return derive.Recurrence{}, err
		}
		r := derive.Recurrence{Series: fit.Series, Offset: offset, Proved: true}
		if fit.Length > max(t.steady-offset, 0)+t.bound || fit.Series.Den == nil {
			continue
		}
		if holds, err := t.cancelsFreeTerms(ctx, r.Series.Den, r.From()); holds || err != nil {
			return r, err
		}
	}
	return derive.Recurrence{}, &derive.CheckError{Detail: "the terms of a system obey no recurrence within its order bound"}
}

// cancelsFreeTerms reports whether, from an index on, den annihilates the part of
// the main sequence that each free term contributes.
func (t *table) cancelsFreeTerms(ctx context.Context, den linalg.Poly, from int) (bool, error) {
	var parts []form
	for index := from - den.Degree(); index < t.end; index++ {
		parts = append(parts, slices.DeleteFunc(slices.Clone(t.mainAt(index)), func(m multiple) bool { return m.unknown == constant }))
	}
	for i := den.Degree(); i < len(parts); i++ {
		z := accumulator{}
		for lag, c := range den {
			if c.Sign() != 0 && len(parts[i-lag]) > 0 {
				t.add(z, new(big.Rat).SetInt(c), parts[i-lag])
			}
		}
		if err := ctx.Err(); err != nil || len(z.form()) > 0 {
			return false, err
		}
		if err := t.checkLimits(); err != nil {
			return false, err
		}
	}
	return true, nil
}
