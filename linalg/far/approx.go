package far

import (
	"context"
	"math"
	"math/big"

	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/roots"
)

// An Approximation is the start and the length of an integer.
type Approximation struct {
	Leading *big.Int // its first digits, cut off and not rounded, with its sign
	Digits  *big.Int // how many it has in all; 0 has one
}

// Approximate returns up to this many leading digits of z.
func Approximate(z *big.Int, digits int) Approximation {
	// Dropping all but a few spare digits first saves converting them.
	dropped := max(int(float64(z.BitLen())*math.Log10(2))-digits-2, 0)
	leading := new(big.Int).Quo(z, tenTo(dropped))
	length := len(new(big.Int).Abs(leading).String())
	return Approximation{leading.Quo(leading, tenTo(max(length-digits, 0))), big.NewInt(int64(dropped + length))}
}

func tenTo(k int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(k)), nil) }

// ApproximateTerm returns up to this many leading digits of term n ≥ 0 of a
// sequence of integers, however long that is.
func ApproximateTerm(ctx context.Context, s linalg.Series, n *big.Int, digits int) (Approximation, error) {
	// A term that has grown little may be short, or 0 by chance, so it is computed in full.
	// So is that of a small job, whose rate is only a bound.
	short := func(j job) bool {
		return j.rate == 0 || j.small() || j.rate*(toFloat(j.n)-float64(len(j.s.Num))) < float64(4*digits+4096)
	}
	j, err := plan(ctx, s, n, func(j job) bool { return short(j) && !j.tooLong() })
	if err != nil {
		return Approximation{}, err
	}
	if !short(j) || j.tooLong() {
		leading, length, err := roots.Leading(ctx, j.s, j.n, digits)
		return Approximation{leading, length}, err
	}
	z, err := j.run(ctx, 0)
	if err != nil {
		return Approximation{}, err
	}
	return Approximate(z, digits), nil
}
