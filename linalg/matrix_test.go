package linalg

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomMatrix has about perRow entries in a row, each of up to bits bits.
func randomMatrix(r *rand.Rand, n, perRow, bits int, signed bool) Matrix {
	m := NewMatrix(n)
	for _, row := range m {
		for _, a := range row {
			if r.IntN(n) < perRow {
				a.Lsh(big.NewInt(1+r.Int64N(2)), uint(r.IntN(bits)))
				if signed && r.IntN(2) == 0 {
					a.Neg(a)
				}
			}
		}
	}
	return m
}

// laplace is det(xI − m), expanded along the first row.
func laplace(m Matrix, columns []int) Poly {
	if len(columns) == 0 {
		return NewPoly(1)
	}
	var sum Poly
	i := len(m) - len(columns)
	for k, j := range columns {
		entry := Poly{new(big.Int).Neg(m[i][j])}.Trim()
		if i == j {
			entry = entry.Add(NewPoly(0, 1))
		}
		minor := laplace(m, slices.Delete(slices.Clone(columns), k, k+1))
		sum = sum.Add(entry.Mul(minor).Mul(NewPoly(int64(1 - 2*(k%2)))))
	}
	return sum
}

func charPolyOf(t testing.TB, m Matrix) Poly {
	t.Helper()
	p, err := m.CharPoly(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestMatrixAgainstLaplace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		n := r.IntN(6)
		m := randomMatrix(r, n, r.IntN(n+1), 1+r.IntN(2)*70, true)
		want := laplace(m, []int{0, 1, 2, 3, 4}[:n])
		if got := charPolyOf(t, m); !got.Equal(want) {
			t.Fatalf("CharPoly(%v) = %v, want %v", m, got, want)
		}
		wantDet := new(big.Int).Mul(want[0], big.NewInt(int64(1-2*(n%2))))
		if got, err := m.Det(t.Context()); err != nil || got.Cmp(wantDet) != 0 {
			t.Fatalf("Det(%v) = %v, %v, want %v", m, got, err, wantDet)
		}
	}
}

// hiddenJordan is one Jordan block, in a basis that hides it.
func hiddenJordan(r *rand.Rand, n int, eigenvalue int64) Matrix {
	m := NewMatrix(n)
	for i := range n {
		if m[i][i].SetInt64(eigenvalue); i > 0 {
			m[i-1][i].SetInt64(1)
		}
	}
	for range 3 * n {
		if i, j := r.IntN(n), r.IntN(n); i != j {
			for k := range n {
				m[i][k].Add(m[i][k], m[j][k])
			}
			for k := range n {
				m[k][j].Sub(m[k][j], m[k][i])
			}
		}
	}
	return m
}

func TestCrossCheckRaisesNoFalseAlarm(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 400 {
		n := 1 + r.IntN(12)
		var m Matrix
		switch i % 4 {
		case 0:
			m = hiddenJordan(r, n, r.Int64N(4))
		case 1:
			m = randomMatrix(r, min(n, 5), 2, 3000, false)
		default:
			m = randomMatrix(r, n, r.IntN(4), 1+r.IntN(2)*60, i%4 == 2)
		}
		if _, err := m.CrossCheck(charPolyOf(t, m)); err != nil {
			t.Fatalf("%v: %v", m, err)
		}
	}
}

func TestCrossCheckCatchesEachWrongCoefficient(t *testing.T) {
	m := randomMatrix(rand.New(rand.NewPCG(3, 3)), 16, 3, 1, false)
	p := charPolyOf(t, m)
	for i := range len(p) + 1 {
		_, err := m.CrossCheck(p.Add(NewPoly(1).Shift(i)))
		if _, ok := errors.AsType[*CheckError](err); !ok {
			t.Errorf("coefficient %d changed: got %v, want a CheckError", i, err)
		}
	}
}

func TestCrossCheckFindsTheGoldenRatio(t *testing.T) {
	one := big.NewInt(1)
	check, err := Matrix{{one, one}, {one, new(big.Int)}}.CrossCheck(NewPoly(-1, -1, 1))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := check.Eigenvalue.X.Float64(); math.Abs(got-math.Phi) > 1e-14 {
		t.Errorf("largest eigenvalue %v, want %v", got, math.Phi)
	}
	if got := check.Points[0].Exact.String(); got != "-5/4" {
		t.Errorf("p(1/2) = %s, want -5/4", got)
	}
}

func TestCharPolyStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := randomMatrix(rand.New(rand.NewPCG(4, 4)), 8, 8, 1, false)
	if _, err := m.CharPoly(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func BenchmarkCharPoly64(b *testing.B) {
	m := randomMatrix(rand.New(rand.NewPCG(5, 5)), 64, 8, 1, false)
	for b.Loop() {
		if _, err := m.CrossCheck(charPolyOf(b, m)); err != nil {
			b.Fatal(err)
		}
	}
}
