// Package formula spells numbers, sums, polynomials and recurrences: as plain
// text, as TeX, and as input for computer algebra.
//
// The TeX has no backslash before punctuation, no "*" and no "|", so Markdown
// leaves it alone. Names are written as they are given.
package formula
