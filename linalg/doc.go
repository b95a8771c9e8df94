// Package linalg is the exact algebra under tilerec: integer polynomials,
// rational generating functions and small matrices. It knows no tilings.
//
// Coefficients are stored constant term first. Values are immutable: no
// function changes its arguments, results may share *big.Int values with them,
// and so callers must copy a coefficient before changing it.
//
// Every answer is exact and proved. Where a routine works modulo primes, it
// confirms what it found over the integers before it returns.
package linalg
