package linalg

import (
	"context"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilerec/tilerec/linalg/modp"
)

func drawPoly(t *rapid.T, most int64) Poly {
	return NewPoly(rapid.SliceOfN(rapid.Int64Range(-most, most), 0, 5).Draw(t, "coefficients")...)
}

func drawSeries(t *rapid.T) Series {
	den := drawPoly(t, 3).Shift(1).Add(NewPoly(rapid.SampledFrom([]int64{1, 1, -1, 2, 6}).Draw(t, "constant")))
	s, err := NewSeries(context.Background(), drawPoly(t, 3), den.Inflate(rapid.IntRange(1, 3).Draw(t, "period")))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// euclid is the slow twin of cofactors: Euclid's algorithm with pseudo-division.
func euclid(x, y Poly) Poly {
	for len(y) > 0 {
		for len(x) >= len(y) {
			x = x.Scale(y[y.Degree()]).Sub(y.Scale(x[x.Degree()]).Shift(len(x) - len(y)))
		}
		x, y = y, x
	}
	if len(x) == 0 {
		return nil
	}
	return primitive(x)
}

func TestGCDMatchesEuclid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		common := drawPoly(t, 1<<62).Mul(drawPoly(t, 1<<62))
		x, y := drawPoly(t, 9).Mul(common), drawPoly(t, 9).Mul(common)
		if got, _, _, err := cofactors(context.Background(), x, y); err != nil || !got.Equal(euclid(x, y)) {
			t.Fatalf("GCD(%v, %v) = %v, %v; want %v", x, y, got, err, euclid(x, y))
		}
	})
}

func TestGCDSurvivesUnluckyPrimes(t *testing.T) {
	for f := range modp.Primes(62) {
		p := int64(f.P())
		for _, c := range [][2]Poly{
			{NewPoly(1, 1), NewPoly(1, 1+p)},                                     // a factor only modulo p
			{NewPoly(1, p).Mul(NewPoly(1, 1)), NewPoly(1, p).Mul(NewPoly(1, 2))}, // a factor that vanishes modulo p
			{NewPoly(p, 1).Mul(NewPoly(1, 1)), NewPoly(p, 1).Mul(NewPoly(1, 2))},
		} {
			if got, _, _, err := cofactors(t.Context(), c[0], c[1]); err != nil || !got.Equal(euclid(c[0], c[1])) {
				t.Errorf("GCD(%v, %v) = %v, %v", c[0], c[1], got, err)
			}
		}
		break
	}
}

func TestDivideIsExactOrRefuses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := drawPoly(t, 9), drawPoly(t, 9).Add(NewPoly(1).Shift(5))
		if got, ok := x.Mul(y).Divide(y); !ok || !got.Equal(x) {
			t.Fatalf("got %v, %v; want %v", got, ok, x)
		}
		if got, ok := x.Mul(y).Add(NewPoly(1)).Divide(y); ok {
			t.Fatalf("a division with a remainder gave %v", got)
		}
	})
}

func TestTermsSatisfyTheFraction(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSeries(t)
		terms := s.Terms(30)
		p, r := s.Stride()
		for n, term := range terms {
			sum := new(big.Rat)
			for i := range n + 1 {
				sum.Add(sum, new(big.Rat).Mul(terms[n-i], new(big.Rat).SetInt(s.Den.Coeff(i))))
			}
			if sum.Cmp(new(big.Rat).SetInt(s.Num.Coeff(n))) != 0 || term.Sign() != 0 && n%p != r {
				t.Fatalf("%v with stride %d, %d has f(%d) = %v", s, p, r, n, term)
			}
		}
	})
}

func TestSectionPicksTerms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, a, b := drawSeries(t), rapid.IntRange(1, 4).Draw(t, "a"), rapid.IntRange(-5, 9).Draw(t, "b")
		section, err := s.Section(context.Background(), a, b)
		if err != nil || euclid(section.Num, section.Den).Degree() != 0 || section.Den[0].Sign() <= 0 {
			t.Fatalf("got %v, %v; want lowest terms", section, err)
		}
		all := s.Terms(a*45 + 10)
		for n, got := range section.Terms(45) {
			if i := a*n + b; i < 0 && got.Sign() != 0 || i >= 0 && got.Cmp(all[i]) != 0 {
				t.Fatalf("term %d of section %d, %d of %v is %v", n, a, b, s, got)
			}
		}
	})
}
