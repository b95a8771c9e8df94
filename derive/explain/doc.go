// Package explain works out the argument of a write-up, as plain data: what a
// textbook would draw, compute and check on the way from a tiling problem to its
// recurrence. It holds no sentence and no markup; the package reports supplies
// those, and is the one to use for a finished document.
//
// [Explain] starts from a proved result. For a board small enough to follow it
// proves that result again, by the elementary means that the write-up shows, and
// any disagreement is an error. [Transfer] gives the transfer graph alone.
package explain
