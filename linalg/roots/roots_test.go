package roots

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/linalg"
)

var poly = linalg.NewPoly

func product(factors ...linalg.Poly) linalg.Poly {
	z := poly(1)
	for _, f := range factors {
		z = z.Mul(f)
	}
	return z
}

func series(t testing.TB, num linalg.Poly, den ...linalg.Poly) linalg.Series {
	t.Helper()
	s, err := linalg.NewSeries(t.Context(), num, product(den...))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// rootAt has the one root a/b.
func rootAt(a, b *big.Int) linalg.Poly { return linalg.Poly{b, new(big.Int).Neg(a)} }

func plus(x *big.Int, k int64) *big.Int { return new(big.Int).Add(x, big.NewInt(k)) }

func TestGrowth(t *testing.T) {
	golden, big40 := poly(1, -1, -1), tenTo(40)
	for name, c := range map[string]struct {
		den    linalg.Poly
		digits int
		want   string
	}{
		"no roots":            {poly(1), 20, "0"},
		"period 2":            {poly(1, 0, -4, 0, 1), 20, "1.9318516525781365735"},
		"threefold":           {product(golden, golden, golden), 30, "1.61803398874989484820458683437"},
		"negative":            {poly(1, 1, -1), 10, "1.618033989"},
		"complex":             {poly(1, -4, 5), 10, "2.236067977"},
		"four unrelated":      {product(poly(1, -4, 5), poly(1, -2, 5)), 30, "2.23606797749978969640917366873"},
		"hidden period":       {product(poly(1, 0, 0, -2), poly(1, -1)), 10, "1.259921050"},
		"roots of unity":      {product(poly(1, 0, -1), poly(1, 0, 0, -1), poly(1, 0, 0, 0, 0, -1)), 3, "1.00"},
		"near the circle":     {poly(1, -1).Sub(poly(1).Shift(100)), 8, "1.0345713"},
		"below 1":             {poly(300, -1), 4, "0.003333"},
		"tiny":                {rootAt(big.NewInt(1), big40), 2, "1.0e-40"},
		"tie":                 {poly(8, -1), 2, "0.13"},
		"just below a tie":    {rootAt(plus(new(big.Int).Mul(big40, big.NewInt(5)), -1), new(big.Int).Lsh(big40, 1)), 1, "2"},
		"carry":               {poly(1000, -9996), 3, "10.0"},
		"close":               {product(rootAt(big40, big.NewInt(1)), rootAt(plus(big40, 1), big.NewInt(1))), 42, "1" + strings.Repeat("0", 39) + "1.0"},
		"close, few digits":   {product(rootAt(tenTo(18), big.NewInt(1)), rootAt(plus(tenTo(18), 1), big.NewInt(1))), 3, "1.00e+18"},
		"close and opposite":  {product(rootAt(big40, big.NewInt(1)), rootAt(plus(big40, 1), big.NewInt(-1))), 41, "1" + strings.Repeat("0", 39) + "1"},
		"ten within rounding": {product(golden.Truncate(2), poly(1, -9, 36, -84, 126, -126, 84, -36, 9, -1)).Scale(tenTo(150)).Sub(poly(1).Shift(10)), 20, "1.0000000000000010000"},
	} {
		if got, err := Growth(t.Context(), series(t, poly(1), c.den), c.digits); got != c.want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestGrowthFindsPlantedRoots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		den, norm := poly(1), int64(0)
		for range 1 + random.IntN(6) {
			a, b := random.Int64N(11)-5, random.Int64N(4)
			factor := poly(1, -2*a, a*a+b*b)
			if b == 0 && random.IntN(2) == 0 {
				factor = poly(1, -a)
			}
			den, norm = den.Mul(factor), max(norm, a*a+b*b)
		}
		if norm == 0 {
			continue
		}
		want := fmt.Sprintf("%.24f", newFloat(200).Sqrt(big.NewFloat(float64(norm))))
		if got, err := Growth(t.Context(), series(t, poly(1), den), 25); got != want || err != nil {
			t.Fatalf("1/%v: got %s, %v; want %s", den, got, err, want)
		}
	}
}

func TestBisectionAgreesWithSquaring(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		den := poly(1+random.Int64N(1<<random.IntN(20)), -1)
		for range random.IntN(8) {
			den = den.Sub(poly(random.Int64N(1 << random.IntN(60))).Shift(1 + random.IntN(12)))
		}
		got, err := positiveRim(t.Context(), den)
		want, otherErr := measure(t.Context(), den, surveyBits)
		if !onlyAdds(den) || err != nil || otherErr != nil || !agree(got.rate, want.rate, surveyBits-1) {
			t.Errorf("1/%v: got %v, %v; want %v, %v", den, got.rate, err, want.rate, otherErr)
		}
	}
}

func TestManyDigits(t *testing.T) {
	const digits = 3000
	want := fmt.Sprintf("%.*f", digits-1, newFloat(4*digits).Sqrt(big.NewFloat(5)))
	for _, den := range []linalg.Poly{poly(1, 0, -5), poly(1, -4, 5)} {
		if got, err := Growth(t.Context(), series(t, poly(1), den), digits); got != want || err != nil {
			t.Errorf("1/%v: got %s, %v; want %s", den, got, err, want)
		}
	}
	_, err := Growth(t.Context(), series(t, poly(1), poly(1, -2)), MaxDigits+1)
	if _, ok := errors.AsType[*linalg.LimitError](err); !ok {
		t.Errorf("too many digits: got %v", err)
	}
}

func TestEntropy(t *testing.T) {
	for want, den := range map[string]linalg.Poly{
		"0.34657359027997265471": poly(1, -2), // ln 2 / 2
		"0.11552453009332421824": poly(1, 0, 0, -2),
		"0":                      poly(1, -2, 1),
		"":                       poly(1),
	} {
		if got, err := Entropy(t.Context(), series(t, poly(1), den), 2, 20); got != want || err != nil {
			t.Errorf("1/%v: got %s, %v; want %s", den, got, err, want)
		}
	}
}

func TestAsymptotics(t *testing.T) {
	for name, c := range map[string]struct {
		s    linalg.Series
		want []Class
	}{
		"3×n": {series(t, poly(1, 0, -1), poly(1, 0, -4, 0, 1)), []Class{
			{Modulus: 2, Constant: "0.78868", Growth: "1.9319"}, {Modulus: 2, Residue: 1, Zero: true}}},
		"C(n+2,2)·3^n": {series(t, poly(1), poly(1, -3), poly(1, -3), poly(1, -3)), []Class{
			{Modulus: 1, Constant: "0.50000", Power: 2, Growth: "3.0000"}}},
		"2^n + (-2)^n + n": {series(t, poly(2, -3, 2, -4), poly(1, 0, -4), poly(1, -2, 1)), []Class{
			{Modulus: 2, Constant: "2.0000", Growth: "2.0000"}, {Modulus: 2, Residue: 1, Constant: "1.0000", Power: 1, Growth: "1.0000"}}},
		"(-2)^n": {series(t, poly(1), poly(1, 2)), []Class{
			{Modulus: 2, Constant: "1.0000", Growth: "2.0000"}, {Modulus: 2, Residue: 1, Constant: "-1.0000", Growth: "2.0000"}}},
		"oscillating": {series(t, poly(1), poly(1, -4, 5)), nil},
	} {
		if got, err := Asymptotics(t.Context(), c.s, 5); !reflect.DeepEqual(got, c.want) || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, c.want)
		}
	}
}

func TestLeadingMatchesExactTerms(t *testing.T) {
	ten, golden := poly(1, -10), poly(1, -1, -1)
	for name, s := range map[string]linalg.Series{
		"Fibonacci":        series(t, poly(1), golden),
		"repeated":         series(t, poly(3, 1), golden, golden, golden),
		"late":             series(t, poly(1).Shift(70).Add(poly(1)), golden),
		"complex":          series(t, poly(1), poly(1, -4, 5)),
		"cancelling":       series(t, poly(3, -4, -81), poly(1, 0, -81), poly(1, -2)),
		"close":            series(t, poly(1), poly(1, -1000), poly(1, -1001)),
		"10^n":             series(t, poly(1), ten),
		"10^n - 1":         series(t, poly(0, 9), ten, poly(1, -1)),
		"-(10^n - 1)":      series(t, poly(0, -9), ten, poly(1, -1)),
		"10^n + (-2)^n":    series(t, poly(2, -8), ten, poly(1, 2)),
		"(n+1)·10^n - 3^n": series(t, poly(0, 17, -100), ten, ten, poly(1, -3)),
	} {
		terms := s.Terms(1002)
		for n := 998; n < len(terms); n++ {
			text := terms[n].Num().String()
			size := len(strings.TrimPrefix(text, "-"))
			section, index, err := Isolate(t.Context(), s, big.NewInt(int64(n)))
			if err != nil {
				t.Fatal(err)
			}
			leading, length, err := Leading(t.Context(), section, index, 20)
			if want := text[:len(text)-size+20]; err != nil || leading.String() != want || length.Int64() != int64(size) {
				t.Errorf("%s at %d: got %v, %v, %v; want %s, %d", name, n, leading, length, err, want, size)
			}
		}
	}
}

// wide has 2^pairs roots, which are products of one root from each of some
// quadratics, as those of dominoes are.
func wide(pairs int) linalg.Series {
	den := poly(1, -1)
	for k := range pairs {
		a, b := big.NewInt(int64(k+2)), big.NewInt(-1)
		den = dilated(den, a).Mul(dilated(den, b))
	}
	return linalg.Series{Num: poly(1), Den: den}
}

func dilated(x linalg.Poly, c *big.Int) linalg.Poly {
	z := make(linalg.Poly, len(x))
	for k := range z {
		z[k] = new(big.Int).Exp(c, big.NewInt(int64(k)), nil)
		z[k].Mul(z[k], x[k])
	}
	return z
}

func TestGrowthOfHighOrder(t *testing.T) {
	if got, err := Growth(t.Context(), wide(8), 12); got != "362880.000000" || err != nil {
		t.Errorf("got %s, %v; want 9!", got, err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Growth(stopped, wide(8), 12); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

func BenchmarkGrowthOrder1024(b *testing.B) {
	s := wide(10)
	for b.Loop() {
		if _, err := Growth(b.Context(), s, 20); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkGrowthOfLongTile has all its roots crowded near the unit circle.
func BenchmarkGrowthOfLongTile(b *testing.B) {
	s := series(b, poly(1), poly(1, -1).Sub(poly(1).Shift(4000)))
	for b.Loop() {
		if _, err := Growth(b.Context(), s, 20); err != nil {
			b.Fatal(err)
		}
	}
}
