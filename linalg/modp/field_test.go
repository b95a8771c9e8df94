package modp_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilerec/tilerec/linalg/modp"
)

func TestFieldMatchesBigInt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, p := range []uint64{2, 3, 65537, 1<<50 - 27, 1<<61 - 1, 1<<62 - 57} {
		f, modulus := modp.NewField(p), new(big.Int).SetUint64(p)
		for range 2000 {
			x, y := []uint64{0, p - 1, r.Uint64N(p)}[r.IntN(3)], []uint64{1, p - 1, r.Uint64N(p)}[r.IntN(3)]
			a, b, word := new(big.Int).SetUint64(x), new(big.Int).SetUint64(y), r.Uint64()
			scaled := []uint64{x}
			f.SubScaled(scaled, []uint64{y}, x)
			long := new(big.Int).Lsh(big.NewInt(r.Int64()-1<<62), r.UintN(200))
			for name, c := range map[string]struct {
				got  uint64
				want *big.Int
			}{
				"Add":       {f.Add(x, y), new(big.Int).Add(a, b)},
				"Sub":       {f.Sub(x, y), new(big.Int).Sub(a, b)},
				"Mul":       {f.Mul(x, word), new(big.Int).Mul(a, new(big.Int).SetUint64(word))},
				"Pow":       {f.Pow(x, y), new(big.Int).Exp(a, b, modulus)},
				"Inv":       {f.Mul(x, f.Inv(x)), big.NewInt(int64(a.Sign()))},
				"SubScaled": {scaled[0], new(big.Int).Sub(a, new(big.Int).Mul(a, b))},
				"Reduce":    {f.Reduce(long), long},
			} {
				if want := new(big.Int).Mod(c.want, modulus).Uint64(); c.got != want {
					t.Fatalf("%s of %d and %d modulo %d: got %d, want %d", name, x, y, p, c.got, want)
				}
			}
		}
	}
}

func TestIsPrimeMatchesBigInt(t *testing.T) {
	// The last two start at strong pseudoprimes to the first 4 and 9 prime bases (OEIS A014233).
	for _, from := range []uint64{0, 1<<50 - 2000, 3215031751, 3825123056546413051} {
		for n := from; n < from+2000; n++ {
			if got, want := modp.IsPrime(n), new(big.Int).SetUint64(n).ProbablyPrime(0); got != want {
				t.Fatalf("IsPrime(%d) = %v", n, got)
			}
		}
	}
}

func TestCRTRecoversPlantedIntegers(t *testing.T) {
	var fields []modp.Field
	for f := range modp.Primes(62) {
		if fields = append(fields, f); len(fields) == 120 {
			break
		}
	}
	for _, n := range []int{1, 2, 48, 49, 120} {
		crt := modp.NewCRT(fields[:n])
		half := new(big.Int).Rsh(crt.Modulus(), 1)
		for _, want := range []*big.Int{new(big.Int), big.NewInt(-1), half, new(big.Int).Neg(half), new(big.Int).Sqrt(half)} {
			var residues []uint64
			for _, f := range fields[:n] {
				residues = append(residues, f.Reduce(want))
			}
			if got := crt.Lift(residues); got.Cmp(want) != 0 {
				t.Fatalf("%d primes: got %v, want %v", n, got, want)
			}
		}
	}
}

func TestGCDFindsAPlantedFactor(t *testing.T) {
	r, f := rand.New(rand.NewPCG(2, 2)), modp.NewField(1<<61-1)
	for size := 1; size < 20; size++ {
		common := someElements(r, f, size)
		common[size-1] = 1
		got, err := f.GCD(t.Context(), schoolbookProduct(f, common, []uint64{2, 0, 1}), schoolbookProduct(f, common, []uint64{3, 1}))
		if err != nil || !slices.Equal(got, schoolbookProduct(f, common, got[len(got)-1:])) {
			t.Fatalf("got %v, %v; want a multiple of %v", got, err, common)
		}
	}
}
