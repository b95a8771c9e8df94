package roots

import (
	"context"
	"math/big"

	"github.com/tilerec/tilerec/linalg"
)

// Growth returns the growth rate of s, correctly rounded to this many
// significant digits, as in "1.9319" or "2.0000e+18". It is "0" for a sequence
// that ends in zeros.
func Growth(ctx context.Context, s linalg.Series, digits int) (string, error) {
	if err := checkDigits(digits); err != nil || s.Order() == 0 {
		return "0", err
	}
	d, err := survey(ctx, s.Den)
	if err != nil {
		return "", err
	}
	return d.growth(ctx, digits)
}

func (d *dominant) growth(ctx context.Context, digits int) (string, error) {
	return quantity(func(bits uint) (*big.Float, error) { return d.rate(ctx, bits) }).rounded(digits)
}

// Entropy returns the natural logarithm of the growth rate of an integer
// sequence, divided by a positive number of cells, and rounded as by [Growth].
// It is "0" for a rate of 1, and empty for a sequence that ends in zeros.
func Entropy(ctx context.Context, s linalg.Series, cells, digits int) (string, error) {
	if err := checkDigits(digits); err != nil || s.Order() == 0 {
		return "", err
	}
	if cells < 1 || s.Den[0].BitLen() != 1 {
		panic("roots: entropy needs an integer sequence and some cells")
	}
	d, err := survey(ctx, s.Den)
	if err != nil || d.isOne() {
		return "0", err
	}
	return quantity(func(bits uint) (*big.Float, error) {
		// The logarithm is at least 1/6d (see isOne), so the guard bits cover what it loses.
		rate, err := d.ratePerPeriod(ctx, bits+guardBits)
		if err != nil {
			return nil, err
		}
		z := logarithm(rate, bits+2)
		return z.Quo(z, fromInt(cells*d.period, guardBits)), nil
	}).rounded(digits)
}

// BitsPerTerm returns log₂ of the growth rate, for estimates of size and cost.
// It is exactly 0 for an integer sequence that grows no faster than a polynomial.
func BitsPerTerm(ctx context.Context, s linalg.Series) (float64, error) {
	if s.Order() == 0 {
		return 0, nil
	}
	const bits = 32
	stride := strideOf(s.Den)
	d := dominant{den: s.Den.Deflate(stride)}
	var err error
	if onlyAdds(d.den) {
		d.rim, err = positiveRim(ctx, d.den)
	} else {
		d.rim, err = measure(ctx, d.den, bits)
	}
	if err != nil || d.isOne() {
		return 0, err
	}
	return log2(d.rim.rate) / float64(stride), nil
}
