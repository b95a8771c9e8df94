package solve

import (
	"maps"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive"
)

// A form is a sum of multiples of unknowns, in rising order and with no zeros.
// The unknown numbered constant is the number 1.
type form []multiple

type multiple struct {
	unknown int
	coeff   *big.Rat
}

const constant = -1

// value returns the number that f is, unless it has an unknown.
func (f form) value() (*big.Rat, bool) {
	if len(f) == 0 {
		return new(big.Rat), true
	}
	return f[0].coeff, f[len(f)-1].unknown == constant
}

// unknowns is Gaussian elimination, one equation at a time. Each equation is solved
// for its latest unknown, so running a recurrence is the cheap case, and the
// unknowns left free are the earliest: initial values.
type unknowns struct {
	solved       map[int]form
	work, stored int // in words of arithmetic and of memory
}

const (
	maxWork   = 1 << 30
	maxStored = 1 << 26
	// overhead is what one number costs beside its digits, in words.
	overhead = 24
)

func (u *unknowns) checkLimits() error {
	if u.work > maxWork || u.stored > maxStored {
		return &derive.LimitError{Limit: "this system is too large to solve exactly", Remedy: "give it initial values, fewer sequences or shorter shifts"}
	}
	return nil
}

// An accumulator is a form being added up.
type accumulator map[int]*big.Rat

// add adds c·f to z.
func (u *unknowns) add(z accumulator, c *big.Rat, f form) {
	var product big.Int
	for _, m := range f {
		sum := z[m.unknown]
		if sum == nil {
			sum = big.NewRat(0, 1)
			z[m.unknown] = sum
		}
		u.work += overhead + words(m.coeff)*words(c)
		if sum.IsInt() && c.IsInt() && m.coeff.IsInt() {
			sum.Num().Add(sum.Num(), product.Mul(c.Num(), m.coeff.Num()))
		} else {
			sum.Add(sum, new(big.Rat).Mul(c, m.coeff))
			u.work += words(sum) * words(sum) // for the lowest terms
		}
	}
}

func words(x *big.Rat) int {
	if x.IsInt() {
		return len(x.Num().Bits())
	}
	return len(x.Num().Bits()) + len(x.Denom().Bits())
}

func (z accumulator) form() form {
	var f form
	for _, unknown := range slices.Sorted(maps.Keys(z)) {
		if z[unknown].Sign() != 0 {
			f = append(f, multiple{unknown, z[unknown]})
		}
	}
	return f
}

var one, minusOne = big.NewRat(1, 1), big.NewRat(-1, 1)

// resolve returns an unknown in terms of those that are still free.
func (u *unknowns) resolve(unknown int) form {
	f, ok := u.solved[unknown]
	if !ok {
		return form{{unknown, one}}
	}
	stale := func(m multiple) bool { _, ok := u.solved[m.unknown]; return ok }
	if !slices.ContainsFunc(f, stale) || u.checkLimits() != nil {
		return f
	}
	z := accumulator{}
	for _, m := range f {
		u.add(z, m.coeff, u.resolve(m.unknown))
	}
	return u.store(unknown, z.form())
}

func (u *unknowns) store(unknown int, f form) form {
	u.solved[unknown] = f
	u.stored += overhead
	for _, m := range f {
		u.stored += overhead + words(m.coeff)
	}
	return f
}

// impose makes a form of free unknowns 0, and reports whether it can be.
func (u *unknowns) impose(f form) bool {
	if v, ok := f.value(); ok {
		return v.Sign() == 0
	}
	latest, z := f[len(f)-1], accumulator{}
	c := new(big.Rat).Inv(latest.coeff)
	u.add(z, c.Neg(c), f[:len(f)-1])
	u.store(latest.unknown, z.form())
	return true
}
