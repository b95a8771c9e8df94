package far

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/tilerec/tilerec/linalg"
)

// shapedLike has the sizes of a recurrence of tilings. At order 3,321, as for
// trominoes at height 9, its coefficients have up to 2,100 bits and its terms
// gain 5 bits each.
func shapedLike(order int) linalg.Series {
	random := rand.New(rand.NewPCG(1, 1))
	den := poly(1, -35)
	for k := 2; k <= order; k++ {
		size := min(4*k, 2+order*2/3*k*(order-k)/(order*order/4))
		den = append(den, someNumber(random, size))
	}
	den[order].SetInt64(1)
	return linalg.Series{Num: append(poly(1), den[2:]...), Den: den}
}

func BenchmarkTermMod(b *testing.B) {
	for _, order := range []int{4, nttOrder - 1, nttOrder, 3321} {
		s := shapedLike(order)
		if order == 4 {
			s = fourRows
		}
		b.Run(fmt.Sprint("order=", order), func(b *testing.B) {
			r, err := NewModular(s, big.NewInt(1_000_000_007))
			for n := tenTo(18); err == nil && b.Loop(); {
				_, err = r.Term(b.Context(), n)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkTerms(b *testing.B) {
	for _, order := range []int{100, 300, 1107, 3321} {
		s := shapedLike(order)
		b.Run(fmt.Sprint("order=", order), func(b *testing.B) {
			for b.Loop() {
				collect(b, Decimals(b.Context(), s, order, 0))
			}
		})
	}
}

func BenchmarkExactMethods(b *testing.B) {
	for _, c := range []struct{ order, n int }{{16, 20000}, {128, 1000}, {128, 20000}, {512, 4000}} {
		j, err := newJob(b.Context(), shapedLike(c.order), big.NewInt(int64(c.n)))
		if err != nil {
			b.Fatal(err)
		}
		for name, method := range map[string]func() (*big.Int, error){
			"chosen": func() (*big.Int, error) { return j.run(b.Context(), 1) },
			"power":  func() (*big.Int, error) { return j.byPower(b.Context()) },
			"primes": func() (*big.Int, error) { return j.byPrimes(b.Context(), 1) },
		} {
			b.Run(fmt.Sprintf("order=%d/n=%d/%s", c.order, c.n, name), func(b *testing.B) {
				for b.Loop() {
					if _, err := method(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkDecimal(b *testing.B) {
	z := someNumber(rand.New(rand.NewPCG(1, 1)), 6_000_000)
	for _, leaf := range []int{leafDigits / 4, leafDigits, leafDigits * 4} {
		b.Run(fmt.Sprint("leaf=", leaf), func(b *testing.B) {
			for b.Loop() {
				if _, err := decimal(b.Context(), z, leaf); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
