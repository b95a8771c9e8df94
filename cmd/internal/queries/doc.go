// Package queries reads the questions that an online judge puts: values of n,
// perhaps counted first or each with a modulus.
//
// It takes them as people type and save them, with blank lines, comments, a
// title, quotes, or many on a line, and it reads no further than it must, so
// each can be answered before the next is typed. A line that could mean two
// things is an error.
package queries
