package circuit

import "github.com/tilerec/tilerec/linalg/internal/kernel"

// Compile returns the program that replaces each input by the output of the
// same number, and leaves the extra value in the row after them.
func (b *Builder) Compile(outputs []Value, extra Value) *Program {
	if len(outputs) != b.inputs {
		panic("circuit: a program needs as many outputs as inputs")
	}
	results := append(outputs[:len(outputs):len(outputs)], extra)
	a := newAllocator(b, results)
	for _, v := range b.schedule() {
		a.emit(v, b.operands[v][0], b.operands[v][1])
	}
	sources := make([]kernel.Slot, len(results))
	for i, v := range results {
		sources[i] = a.home[v]
	}
	a.cut(gather(sources, a.fresh()))
	return &Program{Inputs: b.inputs, Rows: len(a.load), runs: a.runs}
}

// An allocator gives rows to values, and follows how large each can be.
type allocator struct {
	home []kernel.Slot // of each value
	uses []uint32      // still to come, of each value
	free []kernel.Slot // newest last

	load   []uint16      // of each row: how many folded values its value may add up to
	heavy  []kernel.Slot // rows whose load has been over heavyLoad since the last fold
	listed []bool

	runs []run
	sums []kernel.Sum
}

// When a sum could overflow, every value past heavyLoad is folded. That leaves
// room for several layers of additions, so runs stay long.
const heavyLoad = 64

func newAllocator(b *Builder, results []Value) *allocator {
	a := &allocator{home: make([]kernel.Slot, b.Size()), uses: make([]uint32, b.Size())}
	a.sums = make([]kernel.Sum, 0, b.Size()-b.inputs)
	for _, pair := range b.operands[b.inputs+1:] {
		a.uses[pair[0]]++
		a.uses[pair[1]]++
	}
	for _, v := range results {
		a.uses[v]++
	}
	for i := range b.inputs {
		a.home[b.Input(i)] = a.fresh()
	}
	extra := a.fresh()
	a.free, a.home[Zero] = append(a.free, extra), a.fresh() // never written
	return a
}

func (a *allocator) fresh() kernel.Slot {
	a.load, a.listed = append(a.load, 1), append(a.listed, false)
	return kernel.SlotOf(len(a.load) - 1)
}

func (a *allocator) emit(z, x, y Value) {
	left, right := a.home[x], a.home[y]
	if a.load[left.Index()]+a.load[right.Index()] > kernel.Headroom {
		a.foldHeavy()
	}
	load := a.load[left.Index()] + a.load[right.Index()]
	a.release(y)
	a.release(x)
	if len(a.free) == 0 {
		a.free = append(a.free, a.fresh())
	}
	slot := a.free[len(a.free)-1]
	a.free, a.home[z], a.load[slot.Index()] = a.free[:len(a.free)-1], slot, load
	if load > heavyLoad && !a.listed[slot.Index()] {
		a.heavy, a.listed[slot.Index()] = append(a.heavy, slot), true
	}
	a.sums = append(a.sums, kernel.Sum{Z: slot, X: left, Y: right})
}

func (a *allocator) release(v Value) {
	if a.uses[v]--; a.uses[v] == 0 {
		a.free, a.load[a.home[v].Index()] = append(a.free, a.home[v]), 0
	}
}

func (a *allocator) foldHeavy() {
	var moves []kernel.Move
	for _, slot := range a.heavy {
		if a.listed[slot.Index()] = false; a.load[slot.Index()] > heavyLoad {
			moves, a.load[slot.Index()] = append(moves, kernel.Move{Z: slot, X: slot}), 1
		}
	}
	a.heavy = a.heavy[:0]
	a.cut(moves)
}

// cut ends a run of sums with the moves.
func (a *allocator) cut(moves []kernel.Move) {
	a.runs = append(a.runs, run{sums: a.sums, moves: moves})
	a.sums = a.sums[len(a.sums):]
}

// gather orders the moves that bring row sources[i] to row i, so that none
// overwrites a row that is still to be read. It follows chains, in which each
// move writes the row that the one before has just read. A cycle is broken
// through the spare row, which is the last.
func gather(sources []kernel.Slot, spare kernel.Slot) []kernel.Move {
	moves := make([]kernel.Move, 0, len(sources))
	readers := make([]uint32, spare.Index())
	for _, slot := range sources {
		readers[slot.Index()]++
	}
	done := make([]bool, len(sources))
	chain := func(i, saved int) {
		for i < len(sources) && !done[i] && (readers[i] == 0 || i == saved) {
			from := sources[i]
			if from.Index() == saved {
				from = spare
			}
			moves, done[i] = append(moves, kernel.Move{Z: kernel.SlotOf(i), X: from}), true
			i = sources[i].Index()
			readers[i]--
		}
	}
	for i := range sources {
		chain(i, -1)
	}
	for i, from := range sources {
		if own := kernel.SlotOf(i); !done[i] && from == own {
			moves = append(moves, kernel.Move{Z: own, X: own})
		} else if !done[i] {
			moves = append(moves, kernel.Move{Z: spare, X: own})
			chain(i, i)
		}
	}
	return moves
}
