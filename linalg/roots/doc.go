// Package roots reads the size of a sequence from the roots of its recurrence:
// the growth rate, the entropy, the asymptotic form, and the leading digits of
// a term that is too long to write down.
//
// The growth rate λ is the greatest modulus of a characteristic root, so that
// 1/λ is the radius of convergence of the generating function. The roots may be
// negative, complex, repeated or close, and several may have the size λ.
//
// This is the one place where tilerec's answers pass through floating point. A
// quantity is computed at two precisions, which are doubled until they agree
// to more bits than are asked for, and a simple real root is then enclosed by a
// change of sign with a bound on the rounding. Digits are returned only when
// both ends of the resulting interval give the same ones.
package roots
