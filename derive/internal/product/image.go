package product

import (
	"context"
	"fmt"
	"slices"

	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/modp"
)

// A factor is the sequence u(k) = g(s + r·k) for one cⱼ, modulo a prime:
// u(0) = first, u(1) = second, and u(k) = trace·u(k-1) − norm·u(k-2).
type factor struct {
	first, second, trace, norm uint64
}

func (p *plan) factors(f modp.Field) []factor {
	zeta := primitiveRoot(f, uint64(2*p.height+2))
	factors := make([]factor, p.height/2)
	for j := range factors {
		z := f.Pow(zeta, uint64(j+1))
		plain := factor{trace: f.Add(z, f.Inv(z)), norm: f.P() - 1}
		g := plain.terms(f, 1, plain.trace, p.start+p.step+1)
		powerSums := plain.terms(f, 2, plain.trace, p.step+1) // αⁿ + βⁿ
		factors[j] = factor{g[p.start], g[p.start+p.step], powerSums[p.step], f.Pow(plain.norm, uint64(p.step))}
	}
	return factors
}

// primitiveRoot returns a primitive n-th root of unity, for an n that divides p − 1.
func primitiveRoot(f modp.Field, n uint64) uint64 {
	for base := uint64(2); ; base++ {
		zeta, primitive := f.Pow(base, (f.P()-1)/n), true
		for d := uint64(2); d <= n && primitive; d++ {
			primitive = n%d != 0 || f.Pow(zeta, n/d) != 1
		}
		if primitive {
			return zeta
		}
	}
}

// image returns the numerator modulo a prime, and after it the denominator.
func (p *plan) image(ctx context.Context, f modp.Field) ([]uint64, error) {
	t, factors := f.NTT(2<<(p.height/2)), p.factors(f)
	den, untangled, err := p.tangledPart(ctx, t, f, factors)
	if err != nil {
		return nil, err
	}
	for _, u := range untangled {
		den = u.times(t, f, den)
	}
	if len(den)-1 != p.degree {
		return nil, &linalg.CheckError{Detail: fmt.Sprintf("Kasteleyn's formula has degree %d modulo %d, and %d modulo another prime", len(den)-1, f.P(), p.degree)}
	}
	return slices.Concat(numerator(t, f, factors, den), den), ctx.Err()
}

// tangledPart returns the least denominator of the product of the tangled
// factors, and the other factors.
func (p *plan) tangledPart(ctx context.Context, t *modp.NTT, f modp.Field, factors []factor) (den []uint64, others []factor, err error) {
	var tangled []factor
	den = []uint64{1, f.P() - 1}
	for j, u := range factors {
		if p.tangled>>j&1 == 1 {
			tangled, den = append(tangled, u), u.times(t, f, den)
		} else {
			others = append(others, u)
		}
	}
	common, err := f.GCD(ctx, slices.Clone(den), numerator(t, f, tangled, den))
	if err != nil {
		return nil, nil, err
	}
	for i := range den { // so that the quotient starts with 1
		den[i] = f.Mul(den[i], common[0])
	}
	return t.Quotient(den, common, len(den)-len(common)+1), others, nil
}

// times turns a denominator D of some sequence into one of its termwise product
// with u, namely D(ay)·D(by), where a and b = (trace ± √Δ)/2 are the roots of u.
// They needn't lie in the field: if D(ay) = 1 + y·(A + B√Δ), then the product is
// 1 + 2y·A + y²·(A² − ΔB²). Setting the 1 aside keeps lengths at powers of two.
func (u factor) times(t *modp.NTT, f modp.Field, den []uint64) []uint64 {
	half := f.P()/2 + 1
	delta := f.Sub(f.Mul(u.trace, u.trace), f.Mul(4, u.norm))
	a, b := u.terms(f, 1, f.Mul(u.trace, half), len(den)), u.terms(f, 0, half, len(den))
	for i, d := range den {
		a[i], b[i] = f.Mul(a[i], d), f.Mul(b[i], d)
	}
	a, b = a[1:], b[1:]
	z := slices.Concat([]uint64{1, 0}, t.Mul(a, a))
	f.SubScaled(z[2:], t.Mul(b, b), delta)
	f.SubScaled(z[1:], a, f.P()-2)
	return z
}

// terms returns n terms of the solution of u's recurrence that starts first, second.
func (u factor) terms(f modp.Field, first, second uint64, n int) []uint64 {
	z := make([]uint64, n)
	for i := range z {
		z[i] = first
		first, second = second, f.Sub(f.Mul(u.trace, second), f.Mul(u.norm, first))
	}
	return z
}

// numerator returns that of the termwise product of the factors, given a denominator.
func numerator(t *modp.NTT, f modp.Field, factors []factor, den []uint64) []uint64 {
	degree := len(den) - 1
	counts := slices.Repeat([]uint64{1}, degree)
	for _, u := range factors {
		for i, term := range u.terms(f, u.first, u.second, degree) {
			counts[i] = f.Mul(counts[i], term)
		}
	}
	return t.Mul(den[:degree], counts)[:degree]
}
