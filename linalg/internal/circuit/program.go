package circuit

import (
	"encoding/binary"
	"hash"

	"github.com/tilerec/tilerec/linalg/internal/kernel"
)

// A Program maps a vector, held folded in the first rows, to the next one.
type Program struct {
	Inputs int
	Rows   int // needed to run it; all must be 0 before the first step
	runs   []run
}

type run struct {
	sums  []kernel.Sum
	moves []kernel.Move
}

// Step runs the program once.
func (p *Program) Step(k *kernel.Kernel, rows []kernel.Row, defects *kernel.Row) {
	rows = rows[:p.Rows]
	for _, r := range p.runs {
		k.Add(rows, r.sums)
		k.Fold(rows, r.moves, defects)
	}
}

// Size counts the additions and the folds in a step.
func (p *Program) Size() (sums, moves int) {
	for _, r := range p.runs {
		sums, moves = sums+len(r.sums), moves+len(r.moves)
	}
	return sums, moves
}

// Hash writes the program to h.
func (p *Program) Hash(h hash.Hash) {
	for _, r := range p.runs {
		_ = binary.Write(h, binary.LittleEndian, r.sums) // a hash never fails
		_ = binary.Write(h, binary.LittleEndian, r.moves)
	}
}
