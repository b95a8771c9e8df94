package notation

import (
	"math/big"

	"github.com/tilerec/tilerec/derive/internal/notation/surd"
)

// maxOrder is the greatest order of a formula that is still worth a proof.
const maxOrder = 1000

// A function is a Formula, which knows if it is slope·n + base.
type function struct {
	Formula
	affine      bool
	slope, base surd.Number
	degree      int // as a polynomial in n, or -1
}

func line(slope, base surd.Number) function {
	f := function{Formula{Order: 1}, true, slope, base, 0}
	if slope.IsZero() {
		f.At = func(int) (surd.Number, bool) { return base, true }
		return f
	}
	f.Order, f.Kind, f.degree = 2, Recurrent, 1
	f.At = func(n int) (surd.Number, bool) { return slope.Mul(surd.Int(n)).Add(base), true }
	return f
}

func constant(x surd.Number) function { return line(surd.Number{}, x) }
func integer(k int) function          { return constant(surd.Int(k)) }

func general(kind Kind, order, from int, at func(int) (surd.Number, bool)) function {
	if order > maxOrder {
		kind, order = Opaque, 0
	}
	return function{Formula: Formula{At: at, Order: order, From: from, Kind: kind}, degree: -1}
}

func (f function) isConstant() bool { return f.Kind == Constant }
func (f function) isZero() bool     { return f.isConstant() && f.base.IsZero() }

// int returns f, if it is a constant integer of modest size.
func (f function) int() (int, bool) {
	k, ok := f.base.Int()
	return k, ok && f.isConstant()
}

// combine applies op to the values of f and g.
func combine(f, g function, kind Kind, order int, op func(x, y surd.Number) (surd.Number, bool)) function {
	return general(max(f.Kind, g.Kind, kind), order, max(f.From, g.From), func(n int) (surd.Number, bool) {
		x, ok := f.At(n)
		if !ok {
			return x, false
		}
		y, ok := g.At(n)
		if !ok {
			return y, false
		}
		return op(x, y)
	})
}

// polynomial tightens the order of f, which is one of that degree if both its parts are.
func (f function) polynomial(x, y function, degree int) function {
	if x.degree >= 0 && y.degree >= 0 && degree < maxOrder {
		f.Kind, f.degree, f.Order = Recurrent, degree, degree+1
	}
	return f
}

func (f function) add(g function) function {
	switch {
	case f.isZero():
		return g
	case g.isZero():
		return f
	case f.affine && g.affine:
		return line(f.slope.Add(g.slope), f.base.Add(g.base))
	}
	sum := combine(f, g, Recurrent, f.Order+g.Order, func(x, y surd.Number) (surd.Number, bool) { return x.Add(y), true })
	return sum.polynomial(f, g, max(f.degree, g.degree))
}

func (f function) mul(g function) function {
	switch {
	case f.isZero() || g.isZero():
		return integer(0)
	case f.isConstant() && g.affine:
		return line(f.base.Mul(g.slope), f.base.Mul(g.base))
	case g.isConstant() && f.affine:
		return g.mul(f)
	}
	product := combine(f, g, Recurrent, f.Order*g.Order, func(x, y surd.Number) (surd.Number, bool) {
		if x.Bits()+y.Bits() > 4*MaxBits {
			return x, false
		}
		return x.Mul(y), true
	})
	return product.polynomial(f, g, f.degree+g.degree)
}

func (f function) neg() function { return integer(-1).mul(f) }

// apply maps the values of f, and loses what was known about them unless f is constant.
func (f function) apply(kind Kind, op func(surd.Number) (surd.Number, bool)) function {
	return combine(f, integer(0), kind, 0, func(x, _ surd.Number) (surd.Number, bool) { return op(x) })
}

// power raises x to an integer, or to half of one.
func power(x, exponent surd.Number) (surd.Number, bool) {
	k, ok := exponent.Int()
	if !ok {
		if k, ok = exponent.Add(exponent).Int(); ok {
			x, ok = x.Sqrt()
		}
	}
	if !ok || max(k, -k) > MaxExponent || (x.Bits()-1)*max(k, -k) > 4*MaxBits {
		return x, false
	}
	return x.Pow(k)
}

func binomial(x, y surd.Number) (surd.Number, bool) {
	n, ok := x.Int()
	k, whole := y.Int()
	if !ok || !whole || n > MaxShift {
		return x, false
	}
	if k < 0 || k > n {
		return surd.Number{}, true
	}
	return fromInt(new(big.Int).Binomial(int64(n), int64(k))), true
}

func factorial(x surd.Number) (surd.Number, bool) {
	n, ok := x.Int()
	if !ok || n < 0 || n > MaxShift {
		return x, false
	}
	return fromInt(new(big.Int).MulRange(1, int64(n))), true
}

func fromInt(k *big.Int) surd.Number { return surd.FromRat(new(big.Rat).SetInt(k)) }

var half = surd.FromRat(big.NewRat(1, 2))

// goldenRatio returns (1 + √5)/2.
func goldenRatio() surd.Number {
	root, _ := surd.Int(5).Sqrt()
	return root.Add(surd.Int(1)).Mul(half)
}

// binet returns Fibonacci's or Lucas's number, read off the parts of a power of the golden ratio.
func binet(radicand int64) func(surd.Number) (surd.Number, bool) {
	return func(k surd.Number) (surd.Number, bool) {
		x, ok := power(goldenRatio(), k)
		return surd.FromRat(x.Add(x).Part(radicand)), ok
	}
}

var roundings = map[string]func(surd.Number) (surd.Number, bool){
	"floor": surd.Number.Floor,
	"round": func(x surd.Number) (surd.Number, bool) { return x.Add(half).Floor() },
	"ceil": func(x surd.Number) (surd.Number, bool) {
		y, ok := x.Neg().Floor()
		return y.Neg(), ok
	},
}
