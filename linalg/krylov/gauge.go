package krylov

import (
	"math/big"
	"math/bits"
	"sync"

	"github.com/tilerec/tilerec/linalg/internal/kernel"
	"github.com/tilerec/tilerec/linalg/modp"
)

// A gauge shows that integers known by their residues are small, without
// recovering them. By the Chinese remainder theorem,
//
//	x/P ≡ Σ r_i·θ_i (mod 1), where θ_i = ((P/p_i)⁻¹ mod p_i) / p_i,
//
// and r_i is any residue of x modulo p_i. To see that |x| ≤ P/2^e, that sum is
// needed to little more than e binary places, and batches can add their parts of
// it in any order.
//
// Each θ_i is cut off after W words. A residue is below 2^51, so with n primes the
// sum is off by less than n·2^(51-64W), and W makes that at most 2^-(e+1). A sum
// within 2^-(e+1) of an integer then has |x/P| ≤ 2^-e.
type gauge struct {
	places int            // e
	words  int            // W
	theta  [][]kernel.Row // for each batch, word by word from the lowest
	sums   []checkpoint
}

type checkpoint struct {
	sync.Mutex
	fractions []uint64 // W words for each entry, the lowest first
}

func gaugeWords(primes, places int) int {
	return (places + 1 + kernel.PrimeBits + 1 + bits.Len(uint(primes)) + 63) / 64
}

func newGauge(fields []modp.Field, product *big.Int, places, checkpoints, entries int) *gauge {
	g := &gauge{places: places, words: gaugeWords(len(fields), places), sums: make([]checkpoint, checkpoints)}
	if checkpoints == 0 {
		return g
	}
	for i := range g.sums {
		g.sums[i].fractions = make([]uint64, entries*g.words)
	}
	var p, cofactor big.Int
	for i, f := range fields {
		if i%lanes == 0 {
			g.theta = append(g.theta, make([]kernel.Row, g.words))
		}
		rest := f.Inv(f.Reduce(cofactor.Quo(product, p.SetUint64(f.P()))))
		for w := g.words - 1; w >= 0; w-- {
			g.theta[i/lanes][w][i%lanes], rest = bits.Div64(rest, 0, f.P())
		}
	}
	return g
}

// add takes a vector's folded residues modulo one batch.
func (g *gauge) add(at, batch int, vector []kernel.Row) {
	point, theta := &g.sums[at], g.theta[batch]
	point.Lock()
	defer point.Unlock()
	for j := range vector {
		r, sum := &vector[j], point.fractions[j*g.words:][:len(theta)]
		var carried uint64
		for w := range theta {
			// Eight products below 2^115, and two words, fit in 128 bits.
			t := &theta[w]
			low, high := bits.Add64(sum[w], carried, 0)
			high, low = mulAdd(high, low, r[0], t[0])
			high, low = mulAdd(high, low, r[1], t[1])
			high, low = mulAdd(high, low, r[2], t[2])
			high, low = mulAdd(high, low, r[3], t[3])
			high, low = mulAdd(high, low, r[4], t[4])
			high, low = mulAdd(high, low, r[5], t[5])
			high, low = mulAdd(high, low, r[6], t[6])
			carried, sum[w] = mulAdd(high, low, r[7], t[7])
		}
	}
}

func mulAdd(high, low, x, y uint64) (uint64, uint64) {
	hi, lo := bits.Mul64(x, y)
	low, carry := bits.Add64(low, lo, 0)
	high, _ = bits.Add64(high, hi, carry)
	return high, low
}

// allSmall reports whether every entry at every checkpoint is at most P/2^e: its
// sum starts with e+1 zeros, or with e+1 ones.
func (g *gauge) allSmall() bool {
	for i := range g.sums {
		for sums := g.sums[i].fractions; len(sums) > 0; sums = sums[g.words:] {
			sign := uint64(int64(sums[g.words-1]) >> 63)
			for w, places := g.words-1, g.places+1; places > 0; w, places = w-1, places-64 {
				if bits.LeadingZeros64(sums[w]^sign) < min(places, 64) {
					return false
				}
			}
		}
	}
	return true
}
