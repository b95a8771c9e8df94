// Package modp is arithmetic modulo primes that fit in a word: the fields
// themselves, polynomials over them, and the Chinese remainder theorem that
// leads back to the integers.
//
// An element is a uint64 below its prime. A polynomial is a slice of elements,
// constant term first.
package modp
