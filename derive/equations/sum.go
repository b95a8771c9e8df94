package equations

import (
	"cmp"
	"math/big"
	"slices"
)

// An entry is coeff times the thing numbered id, at n+shift. The things are
// sequences in an equation, and lines in the record of how it was reached.
type entry struct {
	id, shift int
	coeff     *big.Rat
}

// A sum has entries in order of id, latest first, and none that is zero. Neither
// a sum nor its numbers change once made.
type sum []entry

var one, minusOne = big.NewRat(1, 1), big.NewRat(-1, 1)

func entryOrder(x, y entry) int { return cmp.Or(x.id-y.id, y.shift-x.shift) }

// plus returns x + c·y, with y taken at n+shift.
func (x sum) plus(c *big.Rat, y sum, shift int) sum {
	z := make(sum, 0, len(x)+len(y))
	for _, e := range y {
		e = entry{e.id, e.shift + shift, product(c, e.coeff)}
		for len(x) > 0 && entryOrder(x[0], e) < 0 {
			z, x = append(z, x[0]), x[1:]
		}
		if len(x) > 0 && entryOrder(x[0], e) == 0 {
			e.coeff, x = new(big.Rat).Add(x[0].coeff, e.coeff), x[1:]
		}
		if e.coeff.Sign() != 0 {
			z = append(z, e)
		}
	}
	return append(z, x...)
}

// times returns c·x at n+shift.
func (x sum) times(c *big.Rat, shift int) sum { return sum(nil).plus(c, x, shift) }

// product spares most of the search's allocations, since most factors are 1.
func product(x, y *big.Rat) *big.Rat {
	switch {
	case isOne(x):
		return y
	case isOne(y):
		return x
	}
	return new(big.Rat).Mul(x, y)
}

func isOne(x *big.Rat) bool { return x.IsInt() && x.Sign() > 0 && x.Num().BitLen() == 1 }

// of returns the entries with one id.
func (x sum) of(id int) sum {
	start, _ := slices.BinarySearchFunc(x, id, func(e entry, id int) int { return e.id - id })
	end := start
	for end < len(x) && x[end].id == id {
		end++
	}
	return x[start:end]
}

// span is the distance from the first to the last of one id's entries, and -1 if
// there is none: the degree in Euclid's algorithm.
func (x sum) span(id int) int {
	column := x.of(id)
	if len(column) == 0 {
		return -1
	}
	return column[0].shift - column[len(column)-1].shift
}

// latest is the greatest shift in a sum that is not empty.
func (x sum) latest() int {
	return slices.MaxFunc(x, func(a, b entry) int { return a.shift - b.shift }).shift
}

// wholeScale returns the positive number that makes the coefficients of a sum,
// not empty, whole and coprime.
func (x sum) wholeScale() *big.Rat {
	multiple, divisor := big.NewInt(1), new(big.Int)
	for _, e := range x {
		if divisor.BitLen() != 1 {
			divisor.GCD(nil, nil, divisor, e.coeff.Num())
		}
		if !e.coeff.IsInt() {
			common := new(big.Int).GCD(nil, nil, multiple, e.coeff.Denom())
			multiple.Mul(multiple, common.Quo(e.coeff.Denom(), common))
		}
	}
	return new(big.Rat).SetFrac(multiple, divisor)
}

// weight measures the effort of reading a sum: its terms, and their digits.
func (x sum) weight() int {
	w := 0
	for _, e := range x {
		w += 2 + e.coeff.Num().BitLen()
		if !e.coeff.IsInt() {
			w += e.coeff.Denom().BitLen()
		}
	}
	return w
}
