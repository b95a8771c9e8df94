package modp

import (
	"math/big"
	"math/bits"
)

// Dot returns Σ x[i]·y[i] over the length of x, with one reduction in all.
func (f Field) Dot(x, y []uint64) uint64 { return dot(f, x, y) }

func dot[Word uint64 | big.Word](f Field, x []Word, y []uint64) uint64 {
	var top, hi, lo uint64
	y = y[:len(x)]
	for i, a := range x {
		h, l := bits.Mul64(uint64(a), y[i])
		var carry uint64
		lo, carry = bits.Add64(lo, l, 0)
		hi, carry = bits.Add64(hi, h, carry)
		top, _ = bits.Add64(top, 0, carry)
	}
	if top != 0 || hi >= f.p {
		hi = f.Wide(f.Wide(0, top), hi)
	}
	return f.Wide(hi, lo)
}

// Residues returns the residue of each number. It multiplies their words by a
// shared table of powers, which for long numbers beats dividing each in turn.
func (f Field) Residues(xs []*big.Int) []uint64 {
	base := f.Add(f.Wide(0, uint64(^uint(0))), 1)
	powers := []uint64{1}
	z := make([]uint64, len(xs))
	for i, x := range xs {
		for len(powers) < len(x.Bits()) {
			powers = append(powers, f.Mul(powers[len(powers)-1], base))
		}
		if z[i] = dot(f, x.Bits(), powers); x.Sign() < 0 {
			z[i] = f.Sub(0, z[i])
		}
	}
	return z
}
