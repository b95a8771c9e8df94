// Package massey finds the shortest linear recurrence that fits a finite list,
// over the rationals or modulo a prime of any size.
//
// The length L of a fit is the number of terms that come before its recurrence
// starts: the order, plus any late start. Any 2L terms have a fit of length L, and
// two fits that agree on the sum of their lengths agree for ever. So a fit is
// unique, and says something about the list, only if there are more than 2L terms.
//
// J. L. Massey, "Shift-register synthesis and BCH decoding" (1969), gives the
// algorithm and both facts.
package massey
