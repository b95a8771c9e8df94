package roots

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/tilerec/tilerec/linalg"
)

// MaxDigits limits the digits of any number that this package returns.
const MaxDigits = 100_000

func checkDigits(digits int) error {
	if digits < 1 {
		panic("roots: a number needs at least one digit")
	}
	if digits > MaxDigits {
		return &linalg.LimitError{Limit: fmt.Sprintf("a real number is given to at most %d digits", MaxDigits), Remedy: "ask for fewer"}
	}
	return nil
}

// bitsFor leaves enough bits spare that the last digit is seldom in doubt.
func bitsFor(digits int) uint { return uint(float64(digits)*math.Log2(10)) + 20 }

// A quantity computes a real number other than 0 with a relative error below 2^-bits.
type quantity func(bits uint) (*big.Float, error)

// tieBits says how far a number is followed when it seems to lie midway between
// two roundings. If it still does, it is taken to be a tie, and rounded away from 0.
const tieBits = 1024

// rounded returns the quantity correctly rounded to this many significant digits.
func (q quantity) rounded(digits int) (string, error) {
	for extra := uint(0); ; extra = max(4*extra, 64) {
		bits := bitsFor(digits) + extra
		x, err := q(bits + 2)
		if err != nil {
			return "", err
		}
		inner, outer := around(x, bits)
		if text := format(outer, digits); extra >= tieBits || text == format(inner, digits) {
			return text, nil
		}
	}
}

// format writes x as 12.30 or 0.001230, and as 1.230e+07 or 1.230e-09 when
// that would take zeros that are not significant, or too many in front.
func format(x *big.Float, digits int) string {
	if x.Sign() < 0 {
		return "-" + format(new(big.Float).Neg(x), digits)
	}
	exponent := int(math.Floor(log2(x)*math.Log10(2) - 1e-6))
	text := scaled(x, digits-1-exponent).String()
	for len(text) > digits {
		exponent++
		text = scaled(x, digits-1-exponent).String()
	}
	switch {
	case exponent >= digits || exponent < -6:
		return fmt.Sprintf("%se%+03d", strings.TrimSuffix(text[:1]+"."+text[1:], "."), exponent)
	case exponent < 0:
		return "0." + strings.Repeat("0", -exponent-1) + text
	}
	return strings.TrimSuffix(text[:exponent+1]+"."+text[exponent+1:], ".")
}

// scaled returns the integer nearest to x·10^k, for x > 0.
func scaled(x *big.Float, k int) *big.Int {
	z := newFloat(x.Prec() + guardBits)
	if k < 0 {
		z.Quo(x, new(big.Float).SetInt(tenTo(-k)))
	} else {
		z.Mul(x, new(big.Float).SetInt(tenTo(k)))
	}
	n, _ := z.Add(z, big.NewFloat(0.5)).Int(nil)
	return n
}

func tenTo(k int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(k)), nil) }
