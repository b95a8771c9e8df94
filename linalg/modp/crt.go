package modp

import "math/big"

// A CRT recovers integers from their residues modulo distinct primes. With P
// their product, x ≡ Σ (x·w_i mod p_i)·P/p_i, where w_i inverts P/p_i modulo
// p_i. The sum is taken up a tree of partial products, so that large numbers
// meet in few multiplications. A CRT is safe for concurrent use.
type CRT struct {
	fields  []Field
	weights []uint64
	root    *productNode
	half    *big.Int
}

type productNode struct {
	product     *big.Int
	left, right *productNode
	first       int        // a leaf's first prime
	cofactors   []*big.Int // a leaf's product over each of its primes
}

// crtLeaf is about where math/big's multiplication stops being quadratic.
const crtLeaf = 48

// NewCRT prepares for one or more distinct primes.
func NewCRT(fields []Field) *CRT {
	c := &CRT{fields: fields, weights: make([]uint64, len(fields)), root: productTree(fields, 0)}
	c.half = new(big.Int).Rsh(c.root.product, 1)
	for i, f := range fields {
		rest := uint64(1)
		for j, other := range fields {
			if j != i {
				rest = f.Mul(rest, other.p)
			}
		}
		c.weights[i] = f.Inv(rest)
	}
	return c
}

func productTree(fields []Field, first int) *productNode {
	if half := len(fields) / 2; len(fields) > crtLeaf {
		left, right := productTree(fields[:half], first), productTree(fields[half:], first+half)
		return &productNode{product: new(big.Int).Mul(left.product, right.product), left: left, right: right}
	}
	leaf := &productNode{product: big.NewInt(1), first: first}
	var p big.Int
	for _, f := range fields {
		leaf.product.Mul(leaf.product, p.SetUint64(f.p))
	}
	for _, f := range fields {
		leaf.cofactors = append(leaf.cofactors, new(big.Int).Quo(leaf.product, p.SetUint64(f.p)))
	}
	return leaf
}

// Modulus is the product of the primes. The caller must not change it.
func (c *CRT) Modulus() *big.Int { return c.root.product }

// Lift returns the integer of least absolute value that has these residues, one
// for each prime.
func (c *CRT) Lift(residues []uint64) *big.Int {
	z := c.sum(c.root, residues)
	z.Mod(z, c.root.product)
	if z.Cmp(c.half) > 0 {
		z.Sub(z, c.root.product)
	}
	// A copy holds on to no more words than a small value needs.
	return new(big.Int).Set(z)
}

// LiftAt lifts element i of a vector, given its image modulo each prime.
func (c *CRT) LiftAt(images [][]uint64, i int) *big.Int {
	residues := make([]uint64, len(images))
	for j, image := range images {
		residues[j] = image[i]
	}
	return c.Lift(residues)
}

func (c *CRT) sum(n *productNode, residues []uint64) *big.Int {
	if n.left != nil {
		x, y := c.sum(n.left, residues), c.sum(n.right, residues)
		z := new(big.Int).Mul(x, n.right.product)
		return z.Add(z, x.Mul(y, n.left.product))
	}
	z := new(big.Int)
	var digit, term big.Int
	for j, cofactor := range n.cofactors {
		i := n.first + j
		digit.SetUint64(c.fields[i].Mul(c.weights[i], residues[i]))
		z.Add(z, term.Mul(cofactor, &digit))
	}
	return z
}
