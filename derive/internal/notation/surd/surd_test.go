package surd

import (
	"flag"
	"math"
	"math/big"
	"math/cmplx"
	"os"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// draw returns a number, and the same in floating point.
func draw(t *rapid.T, radicands ...int) (x Number, approximate complex128) {
	for _, d := range radicands {
		c := big.NewRat(rapid.Int64Range(-9, 9).Draw(t, "numerator"), rapid.Int64Range(1, 5).Draw(t, "denominator"))
		root, _ := Int(d).Sqrt()
		f, _ := c.Float64()
		x, approximate = x.Add(root.Mul(FromRat(c))), approximate+complex(f, 0)*cmplx.Sqrt(complex(float64(d), 0))
	}
	return x, approximate
}

func float(x Number) (z complex128) {
	for _, d := range x.Radicands() {
		c, _ := x.Part(d).Float64()
		z += complex(c, 0) * cmplx.Sqrt(complex(float64(d), 0))
	}
	return z
}

func TestArithmeticAgreesWithFloatingPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, a := draw(t, 1, 2, 12, -3)
		y, b := draw(t, 4, 6, -1, -18)
		if got := float(x.Mul(y).Sub(x)); cmplx.Abs(got-(a*b-a)) > 1e-9 {
			t.Fatalf("(%v)(%v - 1) is %v, want %v", x, y, got, a*b-a)
		}
		cube, _ := x.Pow(3)
		if inverse, ok := x.Pow(-3); ok == x.IsZero() || ok && !inverse.Mul(cube).Equal(Int(1)) {
			t.Fatalf("(%v)^-3 is not %v", x, inverse)
		}
	})
}

func TestFloor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, a := draw(t, 1, 2, 5)
		floor, _ := x.Floor()
		if got, _ := floor.Int(); float64(got) != math.Floor(real(a)+1e-12) {
			t.Fatalf("the floor of %v is not %d", x, got)
		}
	})
	// (2+√3)^200 is within 10^-114 of an integer, from below.
	root, _ := Int(3).Sqrt()
	x, _ := root.Add(Int(2)).Pow(200)
	if floor, _ := x.Floor(); !floor.Add(Int(1)).Equal(FromRat(x.Add(x).Part(1))) {
		t.Errorf("got %v", floor)
	}
}
