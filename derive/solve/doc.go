// Package solve finds the minimal recurrence of one sequence in a system of linear
// recurrences, written as people write them:
//
//	A(n) = A(n-2) + 2B(n-1)
//	B(n) = A(n-1) + B(n-2) + 3n
//	A(0) = 1, A(1) = 0, B(0) = 0, B(1) = 1
//
// The answer is proved by counting. Once every rule is in force, the system has a
// state of known size: the recent terms of each sequence, and of each extra term.
// So the main sequence has a recurrence of at most that order, and twice as many
// of its terms determine it. Those come from exact elimination on the single terms,
// which also finds the values that are missing and the lines that conflict. The
// steps for a reader come from package equations, and must agree.
package solve
