package krylov

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/tilerec/tilerec/linalg/internal/kernel"
)

// butterflies has the shape of a real column: each layer changes one bit of the
// state, or that and the next. It is the column of monominoes and dominoes.
func butterflies(height int) System {
	states := 1 << height
	s := System{Start: slices.Repeat(integers(0), states)}
	s.Start[0] = big.NewInt(1)
	s.Accept = s.Start
	for row := range height {
		edges, bit := make([][]edge, states), uint32(1)<<row
		for state := range uint32(states) {
			edges[state] = []edge{{state ^ bit, 1}}
			if state&bit == 0 {
				edges[state] = append(edges[state], edge{state, 1})
			}
			if state&(3*bit) == 0 && row+1 < height {
				edges[state] = append(edges[state], edge{state | 2*bit, 1})
			}
		}
		s.Layers = append(s.Layers, layerOf(states, edges...))
	}
	return s
}

// BenchmarkStep is to be read beside the kernel's BenchmarkCacheLimit for as many rows.
func BenchmarkStep(b *testing.B) {
	for _, height := range []int{7, 12, 15} {
		s, err := newSolver(b.Context(), butterflies(height), 1, 0, Options{})
		if err != nil {
			b.Fatal(err)
		}
		for _, k := range kernel.Available() {
			b.Run(fmt.Sprintf("%s/rows=%d", k.Name, s.program.Rows), func(b *testing.B) {
				r := s.newRunner(&k, batchNumber(0))
				r.addStart(big.NewInt(1))
				for b.Loop() {
					r.step()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*s.program.Size()), "ns/word")
			})
		}
	}
}
