package roots

import (
	"math"
	"math/big"
	"sync"

	"github.com/ALTree/bigfloat"
)

// bigfloatLock guards that package's cache of π. This file is its only caller,
// and keeps arguments in the range where it is accurate.
var bigfloatLock sync.Mutex

const guardBits = 64

func newFloat(prec uint) *big.Float { return new(big.Float).SetPrec(prec) }

func fromInt(x int, prec uint) *big.Float { return newFloat(prec).SetInt64(int64(x)) }

// logarithm returns ln x for x > 0, to prec bits even when x is near 1.
func logarithm(x *big.Float, prec uint) *big.Float {
	nearness := -newFloat(guardBits).Sub(x, big.NewFloat(1)).MantExp(nil)
	bigfloatLock.Lock()
	defer bigfloatLock.Unlock()
	return bigfloat.Log(newFloat(prec + guardBits + uint(max(nearness, 0))).Set(x)).SetPrec(prec)
}

// exponential returns e^x to prec bits, as the 2^k-th power of e^(x/2^k).
func exponential(x *big.Float, prec uint) *big.Float {
	k := max(x.MantExp(nil), 0)
	small := newFloat(prec + guardBits + uint(k)).Set(x)
	bigfloatLock.Lock()
	defer bigfloatLock.Unlock()
	z := bigfloat.Exp(small.SetMantExp(small, -k))
	for range k {
		z.Mul(z, z)
	}
	return z.SetPrec(prec)
}

// power returns x^(a/b) for x > 0 and b > 0, to prec bits.
func power(x *big.Float, a, b int, prec uint) *big.Float {
	if a == b {
		return x
	}
	z := logarithm(x, prec+guardBits)
	z.Mul(z, fromInt(a, guardBits))
	return exponential(z.Quo(z, fromInt(b, guardBits)), prec)
}

// log2 returns log₂|x| roughly, and -Inf for 0.
func log2(x *big.Float) float64 {
	var mantissa big.Float
	exponent := x.MantExp(&mantissa)
	m, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(math.Abs(m))
}

// agree reports whether x and y are not 0, and share about this many bits.
func agree(x, y *big.Float, bits uint) bool {
	return x.Sign() != 0 && log2(newFloat(guardBits).Sub(x, y)) < log2(x)-float64(bits)
}

// around returns x·(1 - 2^-bits) and x·(1 + 2^-bits).
func around(x *big.Float, bits uint) (inner, outer *big.Float) {
	slack := new(big.Float).SetMantExp(x, -int(bits))
	return newFloat(bits+guardBits).Sub(x, slack), newFloat(bits+guardBits).Add(x, slack)
}
