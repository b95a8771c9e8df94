package modp

import (
	"iter"
	"math/bits"
)

// The number-theoretic transform reduces a polynomial modulo x^n - 1 to its
// values at the n-th roots of unity, by splitting each x^2m - w² into x^m - w
// and x^m + w. If the roots w are listed in bit-reversed order, every level of
// every size uses a prefix of one table, and a block needs just one root. The
// values come out in pairs: those at places 2k and 2k+1 belong to w_k and -w_k.
//
// Butterflies are lazy, as in Harvey, "Faster arithmetic for number-theoretic
// transforms" (2014): numbers stay below 4p < 2^64, and are reduced at the end.

// An NTT multiplies polynomials over one field. It is safe for concurrent use.
type NTT struct {
	f            Field
	roots        []factor // w_k
	inverseRoots []factor // 1/w_k
	inverse      uint64   // of p, modulo 2^64
}

// A factor is an element w with ⌊w·2^64/p⌋, for Shoup's multiplication.
type factor struct {
	w, ratio uint64
}

func (f Field) factor(w uint64) factor {
	ratio, _ := bits.Div64(w, 0, f.p)
	return factor{w, ratio}
}

// times returns a number below 2p that is congruent to w·x, for any x.
func (c factor) times(x, p uint64) uint64 {
	q, _ := bits.Mul64(x, c.ratio)
	return x*c.w - q*p
}

// fold subtracts m from an x in [m, 2m), and keeps an x below m. It needs m ≤ 2^63.
func fold(x, m uint64) uint64 {
	x -= m
	return x + m&uint64(int64(x)>>63)
}

// NTTPrimes yields the fields of the primes p ≡ 1 (mod step) below 2^62, largest first.
func NTTPrimes(step uint64) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for k := (1<<62 - 2) / step; k > 0; k-- {
			if p := k*step + 1; IsPrime(p) && !yield(NewField(p)) {
				return
			}
		}
	}
}

// NTTSize is the least length of a transform that holds n coefficients: a power
// of two, and at least 2.
func NTTSize(n int) int { return 1 << bits.Len(uint(max(n, 2)-1)) }

// NTT prepares for products of up to size coefficients. It panics unless
// NTTSize(size) divides p - 1.
func (f Field) NTT(size int) *NTT {
	n := NTTSize(size)
	if (f.p-1)%uint64(n) != 0 {
		panic("modp: the field lacks the roots of unity for this transform")
	}
	nonSquare := uint64(2)
	for f.Pow(nonSquare, f.p/2) == 1 {
		nonSquare++
	}
	roots, inverseRoots := make([]factor, n/2), make([]factor, n/2)
	roots[0], inverseRoots[0] = f.factor(1), f.factor(1)
	for m := 1; m < len(roots); m *= 2 {
		step := f.factor(f.Pow(nonSquare, (f.p-1)/uint64(4*m)))
		for k, c := range roots[:m] {
			c = f.factor(fold(step.times(c.w, f.p), f.p))
			// From m to 2m, the table read backwards has the negatives of the inverses.
			roots[m+k], inverseRoots[2*m-1-k] = c, factor{f.p - c.w, ^c.ratio}
		}
	}
	inverse := f.p // right to three bits, and each of Newton's steps doubles that
	for range 5 {
		inverse *= 2 - f.p*inverse
	}
	return &NTT{f: f, roots: roots, inverseRoots: inverseRoots, inverse: inverse}
}

// product returns x·y/2^64, by Montgomery's reduction. [NTT.backward] restores the factor.
func (t *NTT) product(x, y uint64) uint64 {
	hi, lo := bits.Mul64(x, y)
	carry, _ := bits.Mul64(lo*t.inverse, t.f.p)
	return fold(hi-carry+t.f.p, t.f.p)
}

// values returns the transform of length n of an x that is no longer. The
// entries of x may be any numbers below 4p.
func (t *NTT) values(x []uint64, n int) []uint64 {
	z := make([]uint64, n)
	// While the upper half of a block is zero, splitting it only copies.
	block := min(NTTSize(len(x)), n)
	for i := 0; i < n; i += block {
		copy(z[i:], x)
	}
	t.forward(z, block/2)
	return z
}

// forward splits the blocks of z from length 2m down.
func (t *NTT) forward(z []uint64, m int) {
	p := t.f.p
	for ; m > 2; m /= 2 {
		for k, c := range t.roots[:len(z)/(2*m)] {
			split(z[2*k*m:][:m], z[2*k*m+m:][:m], c, p)
		}
	}
	// The last two levels have loops too short to be worth entering.
	if m == 2 {
		for k, c := range t.roots[:len(z)/4] {
			q := z[4*k : 4*k+4 : 4*k+4]
			q[0], q[2] = c.split(q[0], q[2], p)
			q[1], q[3] = c.split(q[1], q[3], p)
		}
	}
	for k, c := range t.roots[:len(z)/2] {
		pair := z[2*k : 2*k+2 : 2*k+2]
		a, b := fold(fold(pair[0], 2*p), p), fold(c.times(pair[1], p), p)
		pair[0], pair[1] = fold(a+b, p), fold(a-b+p, p)
	}
}

// split returns a + w·b and a - w·b, all below 4p.
func (c factor) split(a, b, p uint64) (sum, difference uint64) {
	a, b = fold(a, 2*p), c.times(b, p)
	return a + b, a - b + 2*p
}

// join returns a + b and w·(a - b), all below 2p.
func (c factor) join(a, b, p uint64) (sum, difference uint64) {
	return fold(a+b, 2*p), c.times(a-b+2*p, p)
}

// split and join are kept out of line, where their loops have every register.
//
//go:noinline
func split(low, high []uint64, c factor, p uint64) {
	high = high[:len(low)]
	for i, a := range low {
		low[i], high[i] = c.split(a, high[i], p)
	}
}

// backward turns values that come from [NTT.product] into coefficients, in place.
func (t *NTT) backward(z []uint64) {
	p := t.f.p
	for k, c := range t.inverseRoots[:len(z)/2] {
		pair := z[2*k : 2*k+2 : 2*k+2]
		pair[0], pair[1] = c.join(pair[0], pair[1], p)
	}
	for k, c := range t.inverseRoots[:len(z)/4] {
		q := z[4*k : 4*k+4 : 4*k+4]
		q[0], q[2] = c.join(q[0], q[2], p)
		q[1], q[3] = c.join(q[1], q[3], p)
	}
	for m := 4; m < len(z); m *= 2 {
		for k, c := range t.inverseRoots[:len(z)/(2*m)] {
			join(z[2*k*m:][:m], z[2*k*m+m:][:m], c, p)
		}
	}
	scale := t.f.factor(t.f.Wide(p-(p-1)/uint64(len(z)), 0)) // 2^64 over the length
	for i, a := range z {
		z[i] = fold(scale.times(a, p), p)
	}
}

//go:noinline
func join(low, high []uint64, c factor, p uint64) {
	high = high[:len(low)]
	for i, a := range low {
		low[i], high[i] = c.join(a, high[i], p)
	}
}
