package surd

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tilerec/tilerec/derive/internal/ints"
)

// maxRadicand keeps factoring by trial division instant, and products of radicands in range.
const maxRadicand = 1 << 31

// A Number is immutable. The zero value is 0.
type Number struct {
	parts []part // by rising radicand, with no zero coefficient
}

type part struct {
	radicand int64
	coef     *big.Rat
}

// Int returns k as a Number.
func Int(k int) Number { return FromRat(big.NewRat(int64(k), 1)) }

// FromRat returns r as a Number, which keeps r.
func FromRat(r *big.Rat) Number {
	if r.Sign() == 0 {
		return Number{}
	}
	return Number{[]part{{1, r}}}
}

// IsZero reports whether x is 0.
func (x Number) IsZero() bool { return len(x.parts) == 0 }

// Rat returns the rational part of x, and whether that is all of it.
func (x Number) Rat() (*big.Rat, bool) {
	return x.Part(1), x.IsZero() || len(x.parts) == 1 && x.parts[0].radicand == 1
}

// Int returns x, if it is an integer of at most 31 bits.
func (x Number) Int() (int, bool) {
	r, ok := x.Rat()
	if !ok || !r.IsInt() || r.Num().BitLen() > 31 {
		return 0, false
	}
	return int(r.Num().Int64()), true
}

// Part returns the coefficient of √d in x.
func (x Number) Part(d int64) *big.Rat {
	for _, p := range x.parts {
		if p.radicand == d {
			return p.coef
		}
	}
	return new(big.Rat)
}

// Radicands lists the d whose root occurs in x.
func (x Number) Radicands() []int64 {
	ds := make([]int64, len(x.parts))
	for i, p := range x.parts {
		ds[i] = p.radicand
	}
	return ds
}

// Bits measures the size of x.
func (x Number) Bits() int {
	bits := 0
	for _, p := range x.parts {
		bits += p.coef.Num().BitLen() + p.coef.Denom().BitLen() + big.NewInt(p.radicand).BitLen() - 2
	}
	return bits
}

// Add returns x + y.
func (x Number) Add(y Number) Number { return gather(slices.Concat(x.parts, y.parts)) }

// Sub returns x - y.
func (x Number) Sub(y Number) Number { return x.Add(y.Neg()) }

// Neg returns -x.
func (x Number) Neg() Number { return x.flip(func(int64) bool { return true }) }

// Equal reports whether x = y.
func (x Number) Equal(y Number) bool { return x.Sub(y).IsZero() }

// Mul returns x·y. The radicands of the two must have passed [Compatible].
func (x Number) Mul(y Number) Number {
	var parts []part
	for _, p := range x.parts {
		for _, q := range y.parts {
			g := ints.GCD(p.radicand, q.radicand)
			if p.radicand < 0 && q.radicand < 0 {
				g = -g
			}
			c := new(big.Rat).Mul(p.coef, q.coef)
			if g != 1 {
				c.Mul(c, big.NewRat(g, 1))
			}
			parts = append(parts, part{p.radicand / g * (q.radicand / g), c})
		}
	}
	return gather(parts)
}

// Compatible reports whether roots of all these radicands can be mixed freely:
// their products stay in range, and they span a field of small degree.
func Compatible(radicands []int64) bool {
	product, generators := int64(1), 0
	for _, d := range radicands {
		if d = max(d, -d) / ints.GCD(d, product); d > 1 {
			product *= d
			generators++
		}
		if product > maxRadicand || generators > 3 {
			return false
		}
	}
	return true
}

// Inv returns 1/x, or false for 0. It multiplies by conjugates until the denominator is rational.
func (x Number) Inv() (Number, bool) {
	if x.IsZero() {
		return x, false
	}
	if r, ok := x.Rat(); ok {
		return FromRat(new(big.Rat).Inv(r)), true
	}
	moved := func(d int64) bool { return d < 0 }
	if x.parts[0].radicand > 0 {
		p := leastFactor(x.parts[len(x.parts)-1].radicand)
		moved = func(d int64) bool { return d%p == 0 }
	}
	conjugate := x.flip(moved)
	inverse, _ := x.Mul(conjugate).Inv()
	return conjugate.Mul(inverse), true
}

// Pow returns x to the power k, or false for a negative power of 0.
func (x Number) Pow(k int) (Number, bool) {
	if k < 0 {
		inverse, ok := x.Inv()
		power, _ := inverse.Pow(-k)
		return power, ok
	}
	z := Int(1)
	for ; k > 0; k >>= 1 {
		if k&1 == 1 {
			z = z.Mul(x)
		}
		if k > 1 {
			x = x.Mul(x)
		}
	}
	return z, true
}

// Sqrt returns the square root of x, if x is rational and not too large to factor.
func (x Number) Sqrt() (Number, bool) {
	r, ok := x.Rat()
	if !ok || x.IsZero() {
		return x, ok
	}
	m := new(big.Int).Mul(r.Num(), r.Denom())
	if root := new(big.Int).Sqrt(new(big.Int).Abs(m)); new(big.Int).Mul(root, root).Cmp(m) == 0 {
		return FromRat(new(big.Rat).SetFrac(root, r.Denom())), true
	}
	if m.CmpAbs(big.NewInt(maxRadicand)) > 0 {
		return Number{}, false
	}
	d, outside := m.Int64(), int64(1)
	for p := int64(2); p*p <= max(d, -d); p++ {
		for ; d%(p*p) == 0; d /= p * p {
			outside *= p
		}
	}
	return Number{[]part{{d, new(big.Rat).SetFrac(big.NewInt(outside), r.Denom())}}}, true
}

// Floor returns the greatest integer that is at most x, or false if x is not real.
// An irrational x is no integer, so bracketing it ever more finely decides.
func (x Number) Floor() (Number, bool) {
	if !x.IsZero() && x.parts[0].radicand < 0 {
		return x, false
	}
	for bits := uint(x.Bits() + 32); ; bits *= 2 {
		low, high := new(big.Rat), new(big.Rat)
		for _, p := range x.parts {
			a, b := p.bracket(bits)
			low.Add(low, a)
			high.Add(high, b)
		}
		if floor := new(big.Int).Div(low.Num(), low.Denom()); floor.Cmp(new(big.Int).Div(high.Num(), high.Denom())) == 0 {
			return FromRat(new(big.Rat).SetInt(floor)), true
		}
	}
}

// bracket encloses p, using its root to that many binary places.
func (p part) bracket(bits uint) (low, high *big.Rat) {
	if p.radicand == 1 {
		return p.coef, p.coef
	}
	unit := new(big.Int).Lsh(big.NewInt(1), bits)
	root := new(big.Int).Sqrt(new(big.Int).Lsh(big.NewInt(p.radicand), 2*bits))
	low = new(big.Rat).SetFrac(root, unit)
	high = new(big.Rat).SetFrac(root.Add(root, big.NewInt(1)), unit)
	if p.coef.Sign() < 0 {
		low, high = high, low
	}
	return low.Mul(low, p.coef), high.Mul(high, p.coef)
}

// String writes x as in "3/2 + 1/2*sqrt(5)".
func (x Number) String() string {
	if x.IsZero() {
		return "0"
	}
	var words []string
	for _, p := range x.parts {
		word := p.coef.RatString()
		if p.radicand != 1 {
			word += "*sqrt(" + strconv.FormatInt(p.radicand, 10) + ")"
		}
		words = append(words, word)
	}
	return strings.ReplaceAll(strings.Join(words, " + "), "+ -", "- ")
}

func (x Number) flip(chosen func(radicand int64) bool) Number {
	parts := slices.Clone(x.parts)
	for i, p := range parts {
		if chosen(p.radicand) {
			parts[i].coef = new(big.Rat).Neg(p.coef)
		}
	}
	return Number{parts}
}

func gather(parts []part) Number {
	slices.SortFunc(parts, func(p, q part) int { return cmp.Compare(p.radicand, q.radicand) })
	var sum []part
	for _, p := range parts {
		if last := len(sum) - 1; last >= 0 && sum[last].radicand == p.radicand {
			sum[last].coef = new(big.Rat).Add(sum[last].coef, p.coef)
		} else {
			sum = append(sum, p)
		}
	}
	return Number{slices.DeleteFunc(sum, func(p part) bool { return p.coef.Sign() == 0 })}
}

func leastFactor(d int64) int64 {
	for p := int64(2); p*p <= d; p++ {
		if d%p == 0 {
			return p
		}
	}
	return d
}
