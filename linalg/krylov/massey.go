package krylov

import (
	"context"
	"slices"

	"github.com/tilerec/tilerec/linalg/internal/kernel"
	"github.com/tilerec/tilerec/linalg/modp"
)

const quadLanes = len(kernel.Quad{})

// projections is how many sequences are read off the vector. One needs 2d terms to
// show a rule of length d, but m that share it need only d + d/m each, for (m+1)/2
// times the work here. For most graphs the sum is least near 3.
const projections = 3

// A massey finds the shortest rule that several sequences share: the
// Berlekamp–Massey algorithm, with an earlier rule kept for each sequence. It
// works modulo four primes in step. The algorithm branches on whether a
// discrepancy is 0, and for all but a few primes that is so exactly when it is 0
// over the rationals. A lane that would branch differently from another is
// unlucky, and is dropped.
type massey struct {
	kernel  *kernel.Kernel
	fields  []modp.Field
	primes  kernel.Quad
	unlucky [quadLanes]bool

	sequences [projections]sequence
	seen      int           // terms of each that current accounts for
	quiet     int           // the last so many of them needed no correction
	current   []kernel.Quad // 1, c₁, …, c_L: the shortest rule so far
	spare     []kernel.Quad
}

type sequence struct {
	terms    []kernel.Quad     // newest first
	previous []kernel.Quad     // the last rule that this sequence forced to grow
	failedAt int               // the term where it did
	inverse  [quadLanes]uint64 // of the discrepancy there
}

func newMassey(k *kernel.Kernel, fields []modp.Field) *massey {
	one := kernel.Quad{1, 1, 1, 1}
	m := &massey{kernel: k, fields: fields, current: []kernel.Quad{one}}
	for i, f := range fields {
		m.primes[i] = float64(f.P())
	}
	for i := range m.sequences {
		m.sequences[i] = sequence{previous: []kernel.Quad{one}, failedAt: -1}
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

// feed takes more terms of each sequence, from lanes first to first+3 of the rows.
func (m *massey) feed(ctx context.Context, rows [][projections]kernel.Row, first int) error {
	for k := range m.sequences {
		s := &m.sequences[k]
		fresh := make([]kernel.Quad, len(rows), len(rows)+len(s.terms))
		for j := range rows {
			for i, f := range m.fields {
				fresh[len(rows)-1-j][i] = centered(f, rows[j][k][first+i])
			}
		}
		s.terms = append(fresh, s.terms...)
	}
	for ; m.seen < len(m.sequences[0].terms) && ctx.Err() == nil; m.seen++ {
		m.quiet++
		for k := 0; k < projections && m.length() <= m.seen; k++ {
			if d := m.discrepancy(&m.sequences[k]); d != [quadLanes]uint64{} {
				m.correct(&m.sequences[k], d)
				m.quiet = 0
			}
		}
	}
	return ctx.Err()
}

func (m *massey) discrepancy(s *sequence) (z [quadLanes]uint64) {
	window := s.terms[len(s.terms)-1-m.seen:]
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

// correct subtracts from the rule the multiple of the sequence's previous one that
// cancels the discrepancy.
func (m *massey) correct(s *sequence, discrepancy [quadLanes]uint64) {
	var factor kernel.Quad
	for i, f := range m.fields {
		factor[i] = centered(f, f.Mul(discrepancy[i], s.inverse[i]))
	}
	gap, old := m.seen-s.failedAt, len(m.current)
	end := gap + len(s.previous)
	if end <= old {
		part := m.current[gap:end]
		m.kernel.SubScaled(part, part, s.previous, &factor, &m.primes)
		return
	}
	padded := slices.Grow(m.current, end-old)[:end]
	clear(padded[old:])
	longer := slices.Grow(m.spare[:0], end)[:end]
	copy(longer, padded[:gap])
	m.kernel.SubScaled(longer[gap:], padded[gap:], s.previous, &factor, &m.primes)
	m.current, s.previous, m.spare, s.failedAt = longer, padded[:old], s.previous, m.seen
	for i, f := range m.fields {
		s.inverse[i], m.unlucky[i] = f.Inv(discrepancy[i]), discrepancy[i] == 0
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
