package far

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/modp"
)

// A source passes the first count terms of a live part to yield, until that
// returns false. It may keep using a term that it has passed on.
type source func(count int, yield func(*big.Int) bool) error

// spread yields the first count terms of the whole sequence, and then the
// source's error, if it has one.
func (l live) spread(count int, terms source) iter.Seq2[*big.Int, error] {
	return func(yield func(*big.Int, error) bool) {
		n, going, zero := 0, true, new(big.Int)
		skipZeros := func() {
			for ; going && n < count && n%l.period != l.first; n++ {
				going = yield(zero, nil)
			}
		}
		if skipZeros(); !going || n >= count {
			return
		}
		err := terms(l.below(count), func(z *big.Int) bool {
			going = yield(z, nil)
			n++
			skipZeros()
			return going
		})
		if err != nil && going {
			yield(nil, err)
		}
	}
}

// Terms yields f(0) … f(count-1) for a sequence of integers, on this many
// threads, or on every processor for 0. An error ends it. The caller may keep
// the terms, but must not change them.
func Terms(ctx context.Context, s linalg.Series, count, threads int) iter.Seq2[*big.Int, error] {
	if s.Den[0].BitLen() != 1 {
		panic("far: not a sequence of integers")
	}
	l := livePart(s)
	return l.spread(count, func(count int, yield func(*big.Int) bool) error {
		if primesPay(l.Series, count) {
			return runPrimes(ctx, l.Series, count, threads, blockWords, yield)
		}
		return runRecurrence(ctx, l.Series, count, nil, yield)
	})
}

// TermsMod is [Terms] modulo m ≥ 1, and takes fractions as [TermMod] does.
func TermsMod(ctx context.Context, s linalg.Series, count int, m *big.Int) iter.Seq2[*big.Int, error] {
	l, err := reduced(s, m)
	if err != nil {
		return func(yield func(*big.Int, error) bool) { yield(nil, err) }
	}
	return l.spread(count, func(count int, yield func(*big.Int) bool) error {
		if len(l.Num) == 0 || m.BitLen() > wordBits {
			return runRecurrence(ctx, l.Series, count, m, yield)
		}
		return runWords(ctx, l.Series, count, modp.NewField(m.Uint64()), yield)
	})
}

// runRecurrence is a source that works modulo m, unless that is nil.
func runRecurrence(ctx context.Context, s linalg.Series, count int, m *big.Int, yield func(*big.Int) bool) error {
	window := make([]*big.Int, len(s.Den))
	var product, sum big.Int
	for n := range count {
		if err := ctx.Err(); err != nil {
			return err
		}
		sum.Set(s.Num.Coeff(n))
		for k := 1; k <= min(n, s.Order()); k++ {
			sum.Sub(&sum, product.Mul(s.Den[k], window[(n-k)%len(window)]))
		}
		if m != nil {
			sum.Mod(&sum, m)
		}
		z := new(big.Int).Set(&sum)
		if window[n%len(window)] = z; !yield(z) {
			break
		}
	}
	return nil
}

// runWords is a source for a modulus that fits a word.
func runWords(ctx context.Context, s linalg.Series, count int, ring modp.Field, yield func(*big.Int) bool) error {
	d, num, weights := s.Order(), ring.Residues(s.Num), ring.Residues(s.Den[1:])
	slices.Reverse(weights)
	window := make([]uint64, d, 2*d+1024)
	for n := range count {
		if len(window) == cap(window) {
			if err := ctx.Err(); err != nil {
				return err
			}
			window = append(window[:0], window[len(window)-d:]...)
		}
		z := ring.Sub(0, ring.Dot(weights, window[len(window)-d:]))
		if n < len(num) {
			z = ring.Add(z, num[n])
		}
		if window = append(window, z); !yield(new(big.Int).SetUint64(z)) {
			break
		}
	}
	return nil
}
