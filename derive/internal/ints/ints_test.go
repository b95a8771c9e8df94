package ints

import (
	"math"
	"math/big"
	"testing"
)

func TestAgainstBigAndFloat(t *testing.T) {
	for a := -13; a <= 13; a++ {
		for m := 1; m <= 12; m++ {
			x, y, quotient := big.NewInt(int64(a)), big.NewInt(int64(m)), float64(a)/float64(m)
			gcd := int(new(big.Int).GCD(nil, nil, x, y).Int64())
			got := [...]int{GCD(a, m), Mod(a, m), FloorDiv(a, m), CeilDiv(a, m)}
			want := [...]int{gcd, int(x.Mod(x, y).Int64()), int(math.Floor(quotient)), int(math.Ceil(quotient))}
			if got != want || a > 0 && LCM(a, m)*gcd != a*m {
				t.Errorf("for %d and %d: got %v and the multiple %d, want %v", a, m, got, LCM(a, m), want)
			}
		}
	}
}
