package equations

import (
	"cmp"
	"math/big"
	"slices"
)

// An Extra is Coeff·n^Power·Base^n, a term with no sequence in it. Base is not 0;
// a constant has Power 0 and Base 1.
type Extra struct {
	Coeff *big.Rat
	Power int
	Base  *big.Rat
}

// At returns the value of x at n.
func (x Extra) At(n int) *big.Rat {
	z := ratPower(big.NewRat(int64(n), 1), x.Power)
	return z.Mul(z, x.Coeff).Mul(z, ratPower(x.Base, n))
}

// shiftExtras returns c times the sum of xs at n+shift, by the binomial theorem.
func shiftExtras(xs []Extra, c *big.Rat, shift int) []Extra {
	var z []Extra
	for _, x := range xs {
		coeff := new(big.Rat).Mul(x.Coeff, c)
		coeff.Mul(coeff, ratPower(x.Base, shift))
		for k := x.Power; k >= 0 && coeff.Sign() != 0; k-- {
			z = append(z, Extra{Coeff: coeff, Power: k, Base: x.Base})
			coeff = new(big.Rat).Mul(coeff, big.NewRat(int64(k)*int64(shift), int64(x.Power-k+1)))
		}
	}
	return z
}

// collectExtras adds like terms, drops zeros, and puts the fastest growing first.
func collectExtras(xs []Extra) []Extra {
	order := func(x, y Extra) int { return cmp.Or(y.Base.Cmp(x.Base), y.Power-x.Power) }
	slices.SortFunc(xs, order)
	var z []Extra
	for _, x := range xs {
		if last := len(z) - 1; last >= 0 && order(z[last], x) == 0 {
			z[last].Coeff = new(big.Rat).Add(z[last].Coeff, x.Coeff)
		} else {
			z = append(z, x)
		}
	}
	return slices.DeleteFunc(z, func(x Extra) bool { return x.Coeff.Sign() == 0 })
}

func ratPower(x *big.Rat, n int) *big.Rat {
	top, bottom := x.Num(), x.Denom()
	if n < 0 {
		top, bottom, n = bottom, top, -n
	}
	exponent := big.NewInt(int64(n))
	return new(big.Rat).SetFrac(new(big.Int).Exp(top, exponent, nil), new(big.Int).Exp(bottom, exponent, nil))
}
