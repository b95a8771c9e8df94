// Package syntax finds the equations in a derivation, and parses them into trees.
//
// A derivation is mostly not mathematics, so the grammar is applied wherever it
// fits: an equation is the longest expression on each side of an equals sign. The
// danger in that is to read half a formula and call it wrong. So an equation
// counts only if what stands just outside it could not have been part of it;
// otherwise it is reported as unread.
//
// What lies between equations is searched for conditions such as "for even n".
// Loops and branches of a program become conditions and sums too, and a table
// becomes a list of values, so the result is equations and nothing else.
package syntax
