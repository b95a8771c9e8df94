// Package guess finds the shortest linear recurrence that fits a list of numbers.
//
// [Read] takes the list as people bring it: typed, pasted from the OEIS or from a
// program, or saved from a spreadsheet. Where the text can be read in two ways it
// returns an error that says how to settle the matter, and it reports whatever it
// sets aside. [Find] fits the recurrence. That is exact, but it is a guess about
// the terms that were not given, and only as good as the number of spare terms.
package guess
