package far

import (
	"math/big"
	"math/bits"

	"github.com/remyoudompheng/bigfft"

	"github.com/tilerec/tilerec/linalg"
)

const (
	// kroneckerLength is the length from which packing pays.
	kroneckerLength = 8
	// kroneckerWords limits a packed product, since an FFT takes several times its memory.
	kroneckerWords = 1 << 22
)

// multiply returns x·y. Long polynomials are evaluated at a large power of two
// and multiplied as integers (Kronecker's substitution).
func multiply(x, y linalg.Poly) linalg.Poly {
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(y) < kroneckerLength {
		return multiplyShort(x, y)
	}
	width := (maxBits(x)+maxBits(y)+bits.Len(uint(len(y))))/bits.UintSize + 1
	if half := len(x) / 2; width*(len(x)+len(y)) > kroneckerWords {
		return multiply(x.Truncate(half), y).Add(multiply(x.Shift(-half), y).Shift(half))
	}
	return unpack(bigfft.Mul(pack(x, width), pack(y, width)), width, len(x)+len(y)-1)
}

func multiplyShort(x, y linalg.Poly) linalg.Poly {
	if len(y) == 0 {
		return nil
	}
	z := make(linalg.Poly, len(x)+len(y)-1)
	for k := range z {
		z[k] = new(big.Int)
		for j := max(0, k-len(x)+1); j <= min(k, len(y)-1); j++ {
			z[k].Add(z[k], bigfft.Mul(x[k-j], y[j]))
		}
	}
	return z.Trim()
}

func maxBits(x linalg.Poly) int {
	most := 0
	for _, c := range x {
		most = max(most, c.BitLen())
	}
	return most
}

// pack gives each coefficient this many words of one integer.
func pack(x linalg.Poly, width int) *big.Int {
	plus, minus := make([]big.Word, len(x)*width), make([]big.Word, len(x)*width)
	for k, c := range x {
		if c.Sign() < 0 {
			copy(minus[k*width:], c.Bits())
		} else {
			copy(plus[k*width:], c.Bits())
		}
	}
	z := new(big.Int).SetBits(plus)
	return z.Sub(z, new(big.Int).SetBits(minus))
}

// unpack undoes pack, for coefficients that leave the top bit of their words free.
func unpack(packed *big.Int, width, length int) linalg.Poly {
	words, size := packed.Bits(), width*bits.UintSize
	one := big.NewInt(1)
	base := new(big.Int).Lsh(one, uint(size))
	z, borrowed := make(linalg.Poly, length), false
	for k := range z {
		from, to := min(k*width, len(words)), min((k+1)*width, len(words))
		c := new(big.Int).SetBits(words[from:to:to])
		if borrowed {
			c.Add(c, one)
		}
		if borrowed = c.BitLen() >= size; borrowed {
			c.Sub(c, base)
		}
		if z[k] = c; packed.Sign() < 0 {
			c.Neg(c)
		}
	}
	return z.Trim()
}
