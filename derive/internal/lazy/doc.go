// Package lazy puts off work that most runs never need. A small job takes about
// ten milliseconds, and compiling every parser's patterns would add a sixth.
package lazy
