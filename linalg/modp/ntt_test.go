package modp_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilerec/tilerec/linalg/modp"
)

func nttFields() []modp.Field {
	fields := []modp.Field{modp.NewField(12289), modp.NewField(998244353)}
	for f := range modp.NTTPrimes(31 << 16) {
		return append(fields, f)
	}
	return nil
}

// someElements draws from the field, often at its upper edge, and never 0 first.
func someElements(random *rand.Rand, f modp.Field, n int) []uint64 {
	z := make([]uint64, n)
	for i := range z {
		if z[i] = random.Uint64N(f.P()); random.IntN(3) == 0 || z[0] == 0 {
			z[i] = f.P() - 1
		}
	}
	return z
}

func schoolbookProduct(f modp.Field, x, y []uint64) []uint64 {
	z := make([]uint64, len(x)+len(y)-1)
	for i, a := range x {
		for j, b := range y {
			z[i+j] = f.Add(z[i+j], f.Mul(a, b))
		}
	}
	return z
}

func schoolbookQuotient(f modp.Field, num, den []uint64, n int) []uint64 {
	z := make([]uint64, n)
	copy(z, num)
	for i := range z {
		for j := 1; j <= i && j < len(den); j++ {
			z[i] = f.Sub(z[i], f.Mul(den[j], z[i-j]))
		}
		z[i] = f.Mul(z[i], f.Inv(den[0]))
	}
	return z
}

func TestNTTMatchesSchoolbook(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	lengths := []int{1, 2, 3, 4, 17, 128, 129, 200}
	for _, f := range nttFields() {
		for _, a := range lengths {
			for _, b := range lengths {
				x, y := someElements(random, f, a), someElements(random, f, b)
				if got, want := f.NTT(a+b-1).Mul(x, y), schoolbookProduct(f, x, y); !slices.Equal(got, want) {
					t.Fatalf("modulo %d, %v·%v = %v, want %v", f.P(), x, y, got, want)
				}
				for _, n := range append(lengths, 0, 300) {
					if got, want := f.NTT(n).Quotient(x, y, n), schoolbookQuotient(f, x, y, n); !slices.Equal(got, want) {
						t.Fatalf("modulo %d, %v/%v = %v, want %v", f.P(), x, y, got, want)
					}
				}
				if got, want := f.NTT(a).Quotient([]uint64{1}, y, a), schoolbookQuotient(f, []uint64{1}, y, a); !slices.Equal(got, want) {
					t.Fatalf("modulo %d, 1/%v = %v, want %v", f.P(), y, got, want)
				}
				checkBisect(t, f, x, y)
			}
		}
	}
}

func checkBisect(t *testing.T, f modp.Field, x, y []uint64) {
	t.Helper()
	n := len(x) + len(y)
	terms := schoolbookQuotient(f, x, y, 2*n)
	for parity := range 2 {
		num, den := f.NTT(len(y)+max(len(x), len(y))-1).Bisect(x, y, parity)
		for k, got := range schoolbookQuotient(f, num, den, n) {
			if want := terms[2*k+parity]; got != want {
				t.Fatalf("modulo %d, term %d of %v/%v = %d, want %d", f.P(), 2*k+parity, x, y, got, want)
			}
		}
	}
}

func TestResiduesMatchDivision(t *testing.T) {
	for _, f := range append(nttFields(), modp.NewField(2)) {
		var xs []*big.Int
		for _, size := range []uint{0, 1, 64, 65, 5000, 128} {
			x := new(big.Int).Lsh(big.NewInt(1), size)
			xs = append(xs, x.Sub(x, big.NewInt(1)), new(big.Int).Neg(x))
		}
		for i, got := range f.Residues(xs) {
			if want := new(big.Int).Mod(xs[i], new(big.Int).SetUint64(f.P())); got != want.Uint64() {
				t.Errorf("%v mod %d = %d, want %v", xs[i], f.P(), got, want)
			}
		}
	}
}

func BenchmarkNTTQuotient32768(b *testing.B) {
	f, random := nttFields()[2], rand.New(rand.NewPCG(1, 1))
	x, y := someElements(random, f, 1<<15), someElements(random, f, 1<<15)
	for b.Loop() {
		f.NTT(len(x)).Quotient(x, y, len(x))
	}
}
