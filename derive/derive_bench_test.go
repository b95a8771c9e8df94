package derive

import (
	"fmt"
	"testing"
)

func benchmarkDerive(b *testing.B, name string, p Problem, m Method) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			result, err := Derive(b.Context(), p, Options{Method: m})
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(result.Proof.States), "states")
		}
	})
}

// BenchmarkMethods shows where eliminationCutoff belongs.
func BenchmarkMethods(b *testing.B) {
	for _, p := range []Problem{
		{Board: "2xn"}, {Board: "3xn"}, {Board: "4xn"}, {Board: "5xn"}, {Board: "6xn"}, {Board: "7xn"},
		{Board: "3xn", Tiles: "tromino"}, {Board: "7xn", Tiles: "monomino,domino"},
	} {
		for _, m := range []Method{Elimination, Modular} {
			benchmarkDerive(b, fmt.Sprintf("%s/%s/%s", p.Board, p.Tiles, m), p, m)
		}
	}
}

func BenchmarkLargeBoards(b *testing.B) {
	benchmarkDerive(b, "trominoes-9", Problem{Board: "9xn", Tiles: "tromino"}, Modular)
	benchmarkDerive(b, "dominoes-18", Problem{Board: "18xn"}, Modular)
	benchmarkDerive(b, "box-4x4", Problem{Board: "4x4xn"}, Modular)
	benchmarkDerive(b, "torus-8", Problem{Board: "8xn", Wrap: "both"}, Modular)
	benchmarkDerive(b, "torus-10", Problem{Board: "10xn", Wrap: "both"}, Modular)
}
