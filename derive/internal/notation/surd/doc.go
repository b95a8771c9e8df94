// Package surd is exact arithmetic with square roots of rationals, which is what
// closed forms such as (2+√3)ⁿ need.
//
// A number is a sum of rational multiples of √d over distinct square-free d,
// which may be negative. Those roots are linearly independent, so every number
// has one spelling and equality is plain comparison.
package surd
