// Package program writes a complete program for an online judge, in C++, Python
// or Go, that answers a tiling problem for each n that it reads.
//
// Every program has the same parts. Its data are the proved recurrence, or in
// the style of a dynamic programme the states and moves. A table that grows on
// demand serves small n, and a power method the rest: Bostan and Mori's for a
// recurrence, and squaring the matrix for states. All arithmetic goes through
// one multiply-and-add, which is the only part that knows about the modulus.
//
// The text of each language is a template; the Go code here picks and spells the
// numbers that fill it.
package program
