// Package reports presents what the package derive finds: as text for a person,
// JSON for a program, a write-up with its proof, input for other software, and
// programs for an online judge.
//
// Every report is written to an [io.Writer] as it is made, so a large one is never
// held whole, and the same result always gives the same bytes.
package reports
