package modp

import "slices"

// Mul returns x·y, with len(x) + len(y) - 1 coefficients. That number must be
// within the size of t.
func (t *NTT) Mul(x, y []uint64) []uint64 {
	if len(x) == 0 || len(y) == 0 {
		return nil
	}
	length := len(x) + len(y) - 1
	return t.cyclic(x, t.values(y, NTTSize(length)))[:length]
}

// cyclic multiplies x by the polynomial with these n values, modulo x^n - 1.
func (t *NTT) cyclic(x, values []uint64) []uint64 {
	z := t.values(x, len(values))
	for i, v := range values {
		z[i] = t.product(z[i], v)
	}
	t.backward(z)
	return z
}

// reciprocal returns the first n coefficients of the series 1/x.
func (t *NTT) reciprocal(x []uint64, n int) []uint64 {
	if n <= fewTerms {
		return t.f.divideOn(nil, []uint64{1}, x[:min(n+1, len(x))], n)
	}
	low := t.reciprocal(x, NTTSize(n)/2)
	return t.extend(low, nil, x, t.values(low, NTTSize(n)), n)
}

// Quotient returns the first n coefficients of the series num/den, for an n
// within the size of t. The constant term of den must not be 0.
func (t *NTT) Quotient(num, den []uint64, n int) []uint64 {
	half := NTTSize(n) / 2
	switch {
	case n <= fewTerms:
		return t.f.divideOn(nil, num, den, n)
	case n <= half+min(fewTerms, half/2):
		return t.f.divideOn(t.Quotient(num, den, half), num, den, n)
	}
	inverse := t.values(t.reciprocal(den, half), 2*half)
	low := t.cyclic(num[:min(half, len(num))], inverse)[:half]
	return t.extend(low, num[min(half, len(num)):], den, inverse, n)
}

// fewTerms is how many terms long division finds sooner than transforms of twice the size do.
const fewTerms = 96

// divideOn continues the quotient z to n terms by long division.
func (f Field) divideOn(z, num, den []uint64, n int) []uint64 {
	scale, weights := f.Inv(den[0]), slices.Clone(den[1:])
	slices.Reverse(weights)
	for i := len(z); i < n; i++ {
		used := min(i, len(weights))
		rest := f.Sub(0, f.Dot(z[i-used:], weights[len(weights)-used:]))
		if i < len(num) {
			rest = f.Add(rest, num[i])
		}
		z = append(z, f.Mul(rest, scale))
	}
	return z
}

// extend is Newton's step. Given the low half of a quotient, the numerator from
// there on, and the values of 1/den to as many terms, it returns n coefficients.
func (t *NTT) extend(low, numHigh, den, inverse []uint64, n int) []uint64 {
	half := len(low)
	// What wraps round in this product lands on its low half, which is not needed.
	rest := t.cyclic(low, t.values(den[:min(n, len(den))], 2*half))[half:n]
	for i, r := range rest {
		var c uint64
		if i < len(numHigh) {
			c = numHigh[i]
		}
		rest[i] = t.f.Sub(c, r)
	}
	return append(low, t.cyclic(rest, inverse)[:n-half]...)
}

// Bisect returns a numerator and denominator for the even terms of the series
// num/den, or with parity 1 for the odd terms: the even or odd part of
// num(x)·den(-x), and den(x)·den(-x), both as polynomials in x². It needs a size
// of len(den) + max(len(num), len(den)) - 1, and a num that is not empty.
func (t *NTT) Bisect(num, den []uint64, parity int) (newNum, newDen []uint64) {
	n := NTTSize(len(den) + max(len(num), len(den)) - 1)
	f, u, v := t.f, t.values(num, n), t.values(den, n)
	for k := range n / 2 {
		at, opposite := t.product(u[2*k], v[2*k+1]), t.product(u[2*k+1], v[2*k])
		twice := f.Add(at, opposite)
		if parity == 1 {
			twice = fold(t.inverseRoots[k].times(f.Sub(at, opposite), f.p), f.p)
		}
		u[k], v[k] = (twice+f.p&-(twice&1))/2, t.product(v[2*k], v[2*k+1])
	}
	t.backward(u[:n/2])
	t.backward(v[:n/2])
	return u[:(len(num)+len(den)-parity)/2], v[:len(den)]
}
