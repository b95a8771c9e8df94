// Package ints has the arithmetic on indices that Go's operators get wrong for
// negative numbers, or lack. A divisor m must be positive.
package ints
