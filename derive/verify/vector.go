package verify

import "math/big"

// A vector has an integer for each state.
type vector []big.Int

func indicator(states []state, holds func(state) bool) vector {
	z := make(vector, len(states))
	for i, s := range states {
		if holds(s) {
			z[i].SetInt64(1)
		}
	}
	return z
}

// apply returns m·x in the storage of x. Once the job is cancelled, its entries
// mean nothing.
func (g *graph) apply(m matrix, x vector) vector {
	var product big.Int
	in := x
	for i, l := range m {
		out := g.scratch[i%2].zeros(l.to)
		if g.ctx.Err() != nil {
			l.edges = nil
		}
		for _, e := range l.edges {
			switch term := &in[e.from]; {
			case term.Sign() == 0:
			case e.weight == nil:
				out[e.to].Add(&out[e.to], term)
			default:
				out[e.to].Add(&out[e.to], product.Mul(term, e.weight))
			}
		}
		g.scratch[i%2], in = out, out
	}
	if len(m) > 0 {
		x, g.scratch[(len(m)-1)%2] = in, x
	}
	return x
}

// zeros returns n of them, in the storage of x where it is enough.
func (x vector) zeros(n int) vector {
	if cap(x) < n {
		return make(vector, n)
	}
	x = x[:n]
	for i := range x {
		x[i].SetInt64(0)
	}
	return x
}

// addMultiple adds c·y to x.
func (x vector) addMultiple(c *big.Int, y vector) {
	var product big.Int
	for i := range y {
		if y[i].Sign() != 0 {
			x[i].Add(&x[i], product.Mul(c, &y[i]))
		}
	}
}

func (x vector) dot(y vector) *big.Int {
	var sum, product big.Int
	for i := range x {
		sum.Add(&sum, product.Mul(&x[i], &y[i]))
	}
	return &sum
}

// bits is the length of the longest entry, so 0 for the zero vector.
func (x vector) bits() int {
	bits := 0
	for i := range x {
		bits = max(bits, x[i].BitLen())
	}
	return bits
}

func (x vector) clone() vector {
	z := make(vector, len(x))
	z.addMultiple(big.NewInt(1), x)
	return z
}

func (x vector) only(keep []bool) (z vector) {
	for i := range x {
		if keep[i] {
			z = append(z, x[i])
		}
	}
	return z
}
