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
	code   []uint32
}

// Step runs the program once.
func (p *Program) Step(k *kernel.Kernel, rows []kernel.Row, defects *kernel.Row) {
	k.Run(rows[:p.Rows], p.code, defects)
}

// Size is about the number of rows that a step reads or writes.
func (p *Program) Size() int { return len(p.code) }

// Hash writes the program to h.
func (p *Program) Hash(h hash.Hash) {
	_ = binary.Write(h, binary.LittleEndian, p.code) // a hash never fails
}
