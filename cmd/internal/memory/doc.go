// Package memory finds how much memory the process may use, and watches that it
// keeps to it.
//
// The libraries plan their large allocations against a budget. The watch is the
// second line of defence: a Go program that runs out of memory dies without a
// useful word, so it must be stopped a little before.
package memory
