// Package equations eliminates sequences from a system of linear recurrences the
// way a person does: substitute, shift, subtract. It knows nothing of tilings,
// and returns its steps as data.
//
// From
//
//	(1) A(n) = A(n-2) + 2B(n-1)
//	(2) B(n) = A(n-1) + B(n-2)
//
// [Eliminate] derives
//
//	(3) 2B(n-1) = A(n) - A(n-2)       line 1, solved for B
//	(4) A(n) = 4A(n-2) - A(n-4)       line 3 substituted in line 2
//
// Think of an equation as a row of polynomials in the shift, one for each
// sequence. Adding a shifted multiple of one row to another can be undone, so
// clearing a sequence's column by Euclid's algorithm loses nothing. The last line
// is therefore the shortest recurrence that every solution obeys for large n,
// apart from what removing extra terms such as 2^n adds. Particular initial values
// may allow a shorter one.
package equations
