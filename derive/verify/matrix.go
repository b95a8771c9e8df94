package verify

import (
	"math/big"
	"slices"
	"sync"
)

// A matrix is a product of layers, one for each cell, the first applied first.
type matrix []*layer

// A layer leads from the states before a cell to those after it.
type layer struct {
	from int      // the number of states before
	into [][]edge // the edges into each state after

	values []*big.Int // of the states after, as last computed
	sums   vector     // room for those that are not a copy of a value before
}

type edge struct {
	from   int
	weight *big.Int // nil for 1
}

// apply returns m·x, and takes over the storage of x.
func (g *graph) apply(m matrix, x vector) vector {
	values := make([]*big.Int, len(x))
	for i := range x {
		values[i] = &x[i]
	}
	for _, l := range m {
		values = l.apply(values, g.threads())
	}
	z := g.spare
	if len(z) != len(values) {
		z = make(vector, len(values))
	}
	for i, value := range values {
		z[i].Set(value)
	}
	g.spare = x
	return z
}

// leastShare is the fewest states that are worth a thread.
const leastShare = 2000

func (l *layer) apply(before []*big.Int, threads int) []*big.Int {
	n := len(l.into)
	if l.values == nil {
		l.values, l.sums = make([]*big.Int, n), make(vector, n)
	}
	shares := max(1, min(threads, n/leastShare))
	work := func(share int) {
		var product big.Int
		for to := share * n / shares; to < (share+1)*n/shares; to++ {
			l.values[to] = total(l.into[to], before, &l.sums[to], &product)
		}
	}
	var others sync.WaitGroup
	for share := 1; share < shares; share++ {
		others.Go(func() { work(share) })
	}
	work(0)
	others.Wait()
	return l.values
}

var zero = new(big.Int)

// total returns Σ weight·values[from]. It is one of the values if that is all
// there is to it, and else is computed into room.
func total(edges []edge, values []*big.Int, room, product *big.Int) *big.Int {
	sum := zero
	for _, e := range edges {
		switch term := values[e.from]; {
		case term.Sign() == 0:
		case e.weight != nil:
			sum = room.Add(sum, product.Mul(term, e.weight))
		case sum == zero:
			sum = term
		default:
			sum = room.Add(sum, term)
		}
	}
	return sum
}

func (m matrix) transposed() matrix {
	var t matrix
	for _, l := range slices.Backward(m) {
		back := &layer{from: len(l.into), into: make([][]edge, l.from)}
		for to, edges := range l.into {
			for _, e := range edges {
				back.into[e.from] = append(back.into[e.from], edge{to, e.weight})
			}
		}
		t = append(t, back)
	}
	return t
}
