// Package judge decides which statements of a document can be true together. It
// knows nothing of notation or of tilings: only statements, and the sequences
// whose true values it is told.
//
// Each term of every other sequence is an unknown, and each statement gives one
// linear equation for each n. Those up to some last n are solved exactly, line by
// line, and the first line that conflicts is wrong.
//
// That finite check decides for every n. Past the stated values and starts, the
// rules are the same in each period, so the past matters only through a state of
// D numbers: the terms that rules reach back to, and those that drive the known
// sequences and formulas. The states that can be continued for k more periods form
// a falling chain of affine subspaces, which has stopped falling by k = D+1. So a
// solution that long can be continued for ever. Likewise, a linear expression
// that every solution makes 0 for D+1 periods is 0 from then on.
package judge
