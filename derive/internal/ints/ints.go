package ints

// GCD returns the greatest common divisor, which is never negative.
func GCD[T int | int64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// LCM returns the least common multiple of two positive numbers.
func LCM(a, b int) int { return a / GCD(a, b) * b }

// Mod returns the remainder from 0 to m-1.
func Mod(a, m int) int { return (a%m + m) % m }

// FloorDiv returns a/m, rounded down.
func FloorDiv(a, m int) int { return (a - Mod(a, m)) / m }

// CeilDiv returns a/m, rounded up.
func CeilDiv(a, m int) int { return (a + Mod(-a, m)) / m }
