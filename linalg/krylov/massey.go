package krylov

import (
	"context"
	"slices"

	"github.com/tilerec/tilerec/linalg/internal/kernel"
	"github.com/tilerec/tilerec/linalg/modp"
)

const quadLanes = len(kernel.Quad{})

// A massey runs the Berlekamp–Massey algorithm modulo four primes in step. The
// algorithm branches on whether a discrepancy is 0, and for all but a few
// primes that is so exactly when it is 0 over the rationals. A lane that would
// branch differently from another is unlucky, and is dropped.
type massey struct {
	kernel  *kernel.Kernel
	fields  []modp.Field
	primes  kernel.Quad
	unlucky [quadLanes]bool

	terms []kernel.Quad // newest first
	seen  int           // terms that current accounts for

	current  []kernel.Quad     // 1, c₁, …, c_L: the shortest rule so far
	previous []kernel.Quad     // the rule before L last grew
	inverse  [quadLanes]uint64 // of the discrepancy that ended previous
	gap      int               // terms since then
	spare    []kernel.Quad
}

func newMassey(k *kernel.Kernel, fields []modp.Field) *massey {
	one := kernel.Quad{1, 1, 1, 1}
	m := &massey{kernel: k, fields: fields, current: []kernel.Quad{one}, previous: []kernel.Quad{one}, gap: 1}
	for i, f := range fields {
		m.primes[i], m.inverse[i] = float64(f.P()), 1
	}
	return m
}

func (m *massey) length() int { return len(m.current) - 1 }

// centered is the representative of least absolute value.
func centered(f modp.Field, x uint64) float64 {
	if x > f.P()/2 {
		return -float64(f.P() - x)
	}
	return float64(x)
}

func signedResidue(f modp.Field, x int64) uint64 {
	if x < 0 {
		return f.Sub(0, f.Wide(0, uint64(-x)))
	}
	return f.Wide(0, uint64(x))
}

// feed takes more terms, from lanes first to first+3 of each row.
func (m *massey) feed(ctx context.Context, rows []kernel.Row, first int) error {
	fresh := make([]kernel.Quad, len(rows), len(rows)+len(m.terms))
	for j, row := range rows {
		for i, f := range m.fields {
			fresh[len(rows)-1-j][i] = centered(f, row[first+i])
		}
	}
	m.terms = append(fresh, m.terms...)
	for ; m.seen < len(m.terms) && ctx.Err() == nil; m.seen++ {
		m.correct(m.discrepancy())
	}
	return ctx.Err()
}

func (m *massey) discrepancy() (z [quadLanes]uint64) {
	window := m.terms[len(m.terms)-1-m.seen:]
	for from := 0; from < len(m.current); from += kernel.DotLimit {
		to := min(from+kernel.DotLimit, len(m.current))
		var low, high [quadLanes]int64
		m.kernel.Dot(m.current[from:to], window[from:to], &m.primes, &low, &high)
		for i, f := range m.fields {
			if !m.unlucky[i] {
				z[i] = f.Add(z[i], f.Add(signedResidue(f, low[i]), f.Mul(signedResidue(f, high[i]), 1<<kernel.PrimeBits)))
			}
		}
	}
	return z
}

// correct subtracts from the rule the multiple of the previous one that cancels
// the discrepancy.
func (m *massey) correct(discrepancy [quadLanes]uint64) {
	if discrepancy == [quadLanes]uint64{} {
		m.gap++
		return
	}
	var factor kernel.Quad
	for i, f := range m.fields {
		factor[i] = centered(f, f.Mul(discrepancy[i], m.inverse[i]))
	}
	end := m.gap + len(m.previous)
	if 2*m.length() > m.seen {
		part := m.current[m.gap:end]
		m.kernel.SubScaled(part, part, m.previous, &factor, &m.primes)
		m.gap++
		return
	}
	old := len(m.current)
	padded := append(m.current, make([]kernel.Quad, end-old)...)
	longer := slices.Grow(m.spare[:0], end)[:end]
	copy(longer, padded[:m.gap])
	m.kernel.SubScaled(longer[m.gap:], padded[m.gap:], m.previous, &factor, &m.primes)
	m.current, m.previous, m.spare, m.gap = longer, padded[:old], m.previous, 1
	for i, f := range m.fields {
		m.inverse[i], m.unlucky[i] = f.Inv(discrepancy[i]), discrepancy[i] == 0
	}
}

// rule returns a lane's 1, c₁, …, c_L, or nil if it was unlucky.
func (m *massey) rule(lane int) []uint64 {
	if m.unlucky[lane] {
		return nil
	}
	z := make([]uint64, len(m.current))
	for j := range z {
		z[j] = signedResidue(m.fields[lane], int64(m.current[j][lane]))
	}
	return z
}
