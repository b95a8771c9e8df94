// Package circuit compiles a linear map with non-negative integer entries into a
// straight list of additions for the vector kernel.
//
// A [Builder] records the additions, sharing equal ones and making multiples by
// doubling. Compiling then orders them so that a value is used while it is still
// in the cache, gives each value a row that was just freed, and folds a value
// only when the next addition could overflow.
package circuit
