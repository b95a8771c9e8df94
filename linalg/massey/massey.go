package massey

import (
	"context"
	"fmt"
	"slices"

	"github.com/tilerec/tilerec/linalg"
)

// A Fit is the shortest recurrence for a list of terms.
type Fit struct {
	// Length is the least L such that each term after the first L is one fixed
	// combination of the L before it.
	Length int
	// Series generates the terms. It is set only if there are more than 2·Length.
	Series linalg.Series
	// Held is the number of terms before the one that broke the best confirmed of
	// the shorter recurrences met on the way, and 0 if none was ever confirmed.
	Held int
}

// maxLength is the greatest Length that is looked for.
const maxLength = 20_000

// A field is the arithmetic that the algorithm needs, in bulk where it counts.
type field[T any] interface {
	Mul(x, y T) T
	Inv(x T) T
	Dot(x, y []T) T
	SubScaled(z, x []T, c T)
	Element(n uint64) T
	IsZero(x T) bool
}

// A register is a fit in one field. Its denominator has length+1 coefficients,
// the first of them 1, and the last ones 0 if the start is late.
type register[T any] struct {
	den  []T
	held int
}

func (r register[T]) length() int { return len(r.den) - 1 }

// synthesize is the algorithm of Berlekamp and Massey. When the register mispredicts
// a term, it is corrected by a multiple of the register from before its last growth,
// shifted so that the earlier mistake of that one falls on this term.
func synthesize[T any](ctx context.Context, f field[T], terms []T, limit int) (register[T], error) {
	backwards := slices.Clone(terms)
	slices.Reverse(backwards)
	r := register[T]{den: []T{f.Element(1)}}
	old, oldInverse, oldAt := []T{f.Element(1)}, f.Element(1), -1
	confirmed := 0
	for n := range terms {
		if n%16 == 0 && ctx.Err() != nil {
			return r, ctx.Err()
		}
		miss := f.Dot(r.den, backwards[len(terms)-1-n:])
		if f.IsZero(miss) {
			continue
		}
		by, scale, gap := old, f.Mul(miss, oldInverse), n-oldAt
		if length := r.length(); 2*length <= n {
			if n+1-length > limit {
				return r, &linalg.LimitError{Limit: fmt.Sprintf("no recurrence of order up to %d fits, and longer ones are not looked for", limit)}
			}
			if n-2*length > confirmed {
				confirmed, r.held = n-2*length, n
			}
			old, oldInverse, oldAt = slices.Clone(r.den), f.Inv(miss), n
			for r.length() < n+1-length {
				r.den = append(r.den, f.Element(0))
			}
		}
		f.SubScaled(r.den[gap:], by, scale)
	}
	return r, nil
}
