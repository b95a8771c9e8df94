// Package far computes terms of a linear recurrent sequence from its generating
// function: one far term, exactly or modulo any number, or a long run of terms
// from the start.
//
// Modulo a number, a far term takes one halving step of Bostan and Mori for
// each bit of n. An exact one comes from whichever of three methods should be
// quickest: the recurrence itself, a power of x modulo the characteristic
// polynomial, or halving modulo many primes. Nothing here divides modulo the
// user's modulus, except by the denominator of a sequence of fractions, so it
// may be composite.
package far
