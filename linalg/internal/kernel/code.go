package kernel

import "iter"

const (
	// MaxOperands is the most rows that one instruction adds.
	MaxOperands = 6
	// MaxRows keeps a row's address within 32 bits.
	MaxRows = 1 << 29
)

// Code is a list of instructions. One with several operands sets a row to their
// sum, and one with a single operand sets a row to it, folded.
//
// Instructions with the same number of operands form a run, so that the kernel
// seldom has to branch. A run is that number, the run's length, and for each
// instruction its destination and operands; an empty run ends the code. Rows are
// named by their offset in words, which addressing scales for free.
type Code struct {
	words []uint32
	run   int // where the last run starts
}

// Append adds an instruction.
func (c *Code) Append(z int, operands ...int) {
	if len(operands) == 0 || len(operands) > MaxOperands || z >= MaxRows {
		panic("kernel: malformed instruction")
	}
	if len(c.words) == 0 || c.words[c.run] != uint32(len(operands)) {
		c.run, c.words = len(c.words), append(c.words, uint32(len(operands)), 0)
	}
	c.words[c.run+1]++
	c.words = append(c.words, uint32(z*Lanes))
	for _, x := range operands {
		c.words = append(c.words, uint32(x*Lanes))
	}
}

// Finish returns the code as a kernel takes it.
func (c *Code) Finish() []uint32 { return append(c.words, 0, 0) }

// RowAt is the row that an operand names.
func RowAt(operand uint32) int { return int(operand / Lanes) }

// Instructions yields the destination row and the operands of each instruction.
func Instructions(code []uint32) iter.Seq2[int, []uint32] {
	return func(yield func(int, []uint32) bool) {
		for code := code; code[0] != 0; {
			size, count := code[0]+1, code[1]
			for code = code[2:]; count > 0; count, code = count-1, code[size:] {
				if !yield(RowAt(code[0]), code[1:size]) {
					return
				}
			}
		}
	}
}
