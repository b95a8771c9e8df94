package modp

import (
	"iter"
	"math/big"
	"math/bits"
)

// A Field is the integers modulo a prime below 2^62.
type Field struct {
	p uint64
	// Division by p is multiplication by a reciprocal of p<<shift, as in Möller
	// and Granlund, "Improved division by invariant integers" (2011).
	reciprocal uint64
	shift      uint
}

// NewField returns the field of p elements. It panics unless 2 ≤ p < 2^62, and
// takes the caller's word that p is prime; only Inv and GCD depend on that.
func NewField(p uint64) Field {
	if p < 2 || p >= 1<<62 {
		panic("modp: modulus out of range")
	}
	shift := uint(bits.LeadingZeros64(p))
	reciprocal, _ := bits.Div64(^(p << shift), ^uint64(0), p<<shift)
	return Field{p: p, reciprocal: reciprocal, shift: shift}
}

// Primes yields the fields of the odd primes below 2^size, largest first, for a
// size of at most 62.
func Primes(size int) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for p := uint64(1)<<size - 1; p > 2; p -= 2 {
			if IsPrime(p) && !yield(NewField(p)) {
				return
			}
		}
	}
}

// IsPrime reports, with certainty, whether an n below 2^62 is prime. No
// composite below 3·10^23 passes Miller and Rabin's test at the first twelve
// primes (Sorenson and Webster, 2017).
func IsPrime(n uint64) bool {
	bases := [...]uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	for _, b := range bases {
		if n%b == 0 || n == 1 {
			return n == b
		}
	}
	f, twos := NewField(n), bits.TrailingZeros64(n-1)
	for _, b := range bases {
		x := f.Pow(b, (n-1)>>twos)
		if x == 1 {
			continue
		}
		for i := 1; i < twos && x != n-1; i++ {
			x = f.Mul(x, x)
		}
		if x != n-1 {
			return false
		}
	}
	return true
}

// P is the prime.
func (f Field) P() uint64 { return f.p }

// Add returns x + y.
func (f Field) Add(x, y uint64) uint64 { return min(x+y, x+y-f.p) }

// Sub returns x - y.
func (f Field) Sub(x, y uint64) uint64 { return min(x-y, x-y+f.p) }

// Mul returns x·y. One of the two may be any uint64.
func (f Field) Mul(x, y uint64) uint64 { return f.Wide(bits.Mul64(x, y)) }

// Wide reduces hi·2^64 + lo, for hi < p.
func (f Field) Wide(hi, lo uint64) uint64 {
	s := f.shift & 63
	d := f.p << s
	hi, lo = hi<<s|lo>>(-s&63), lo<<s
	q, fraction := bits.Mul64(f.reciprocal, hi)
	fraction, carry := bits.Add64(fraction, lo, 0)
	r := lo - (q+hi+carry+1)*d
	if r > fraction {
		r += d
	}
	if r >= d {
		r -= d
	}
	return r >> s
}

// Pow returns x^n.
func (f Field) Pow(x, n uint64) uint64 {
	z := uint64(1)
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			z = f.Mul(z, x)
		}
		x = f.Mul(x, x)
	}
	return z
}

// Inv returns 1/x, and 0 for 0.
func (f Field) Inv(x uint64) uint64 {
	a, b := f.p, x
	s, t := int64(0), int64(1)
	for b != 0 {
		q := a / b
		a, b, s, t = b, a-q*b, t, s-int64(q)*t
	}
	if s < 0 {
		s += int64(f.p)
	}
	return uint64(s)
}

// Reduce returns the residue of x, which may be negative.
func (f Field) Reduce(x *big.Int) uint64 {
	var r uint64
	words := x.Bits()
	for i := len(words) - 1; i >= 0; i-- {
		if bits.UintSize == 64 {
			r = f.Wide(r, uint64(words[i]))
		} else {
			r = f.Wide(r>>32, r<<32|uint64(words[i]))
		}
	}
	if x.Sign() < 0 {
		return f.Sub(0, r)
	}
	return r
}
