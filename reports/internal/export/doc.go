// Package export writes a proved recurrence for other software, each in the habits
// of its own users: LaTeX, the OEIS, PARI/GP, Mathematica and SymPy.
//
// A short result is written as formulas, to be read. A long one is written as lists
// of numbers, since a sum of thousands of terms overflows the parsers of these
// systems, and is streamed.
package export
