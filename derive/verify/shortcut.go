package verify

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// A shortcut guesses a short relation between r, Ar, A²r, …, from a random
// projection of them modulo one large prime. Nothing here is trusted: the
// caller checks a guess exactly, and gets by without one.
type shortcut struct {
	first, projection vector
	terms             []*big.Int
}

// shortcutTerms is where guessing stops; its cost is their square.
const shortcutTerms = 1024

// shortcutPrime is the Mersenne prime 2^2203 - 1.
var shortcutPrime = new(big.Int).Sub(power(big.NewInt(2), 2203), big.NewInt(1))

func newShortcut(r vector) *shortcut {
	s := &shortcut{first: r.clone(), projection: make(vector, len(r))}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range r {
		s.projection[i].SetInt64(random.Int64())
	}
	s.terms = []*big.Int{s.projection.dot(r)}
	return s
}

// guess takes the next vector. Now and then it returns the coefficients, after
// the leading 1, of a polynomial that may take the first vector to 0.
func (s *shortcut) guess(r vector) []*big.Int {
	if len(s.terms) >= shortcutTerms {
		return nil
	}
	term := s.projection.dot(r)
	s.terms = append(s.terms, term.Mod(term, shortcutPrime))
	if n := len(s.terms); n&(n-1) != 0 {
		return nil
	}
	q := berlekampMassey(s.terms, shortcutPrime)
	if 2*len(q) >= len(s.terms) {
		return nil
	}
	for i, c := range q {
		if c.BitLen() == shortcutPrime.BitLen() {
			q[i] = new(big.Int).Sub(c, shortcutPrime)
		}
	}
	return q
}

// berlekampMassey returns the shortest q with terms[n] + Σ q[i]·terms[n-1-i] ≡ 0.
func berlekampMassey(terms []*big.Int, p *big.Int) []*big.Int {
	one := big.NewInt(1)
	current, previous := []*big.Int{one}, []*big.Int{one}
	previousMiss, gap := one, 0
	for n := range terms {
		gap++
		miss := new(big.Int)
		for i, c := range current {
			miss.Add(miss, new(big.Int).Mul(c, terms[n-i]))
		}
		if miss.Mod(miss, p).Sign() == 0 {
			continue
		}
		factor := new(big.Int).ModInverse(previousMiss, p)
		factor.Mod(factor.Mul(factor, miss), p)
		next := make([]*big.Int, max(len(current), gap+len(previous)))
		for i := range next {
			c := new(big.Int).Mul(factor, at(previous, i-gap))
			next[i] = c.Mod(c.Sub(at(current, i), c), p)
		}
		if len(next) > len(current) {
			previous, previousMiss, gap = current, miss, 0
		}
		current = next
	}
	return slices.Clone(current[1:])
}
