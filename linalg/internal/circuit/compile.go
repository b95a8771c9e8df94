package circuit

import "github.com/tilerec/tilerec/linalg/internal/kernel"

// Compile returns the program that replaces each input by the output of the
// same number, and leaves the extra value in the row after them.
func (b *Builder) Compile(outputs []Value, extra Value) *Program {
	if len(outputs) != b.inputs {
		panic("circuit: a program needs as many outputs as inputs")
	}
	results := append(outputs[:len(outputs):len(outputs)], extra)
	operands := b.fuse(results)
	users := operands.inverse()
	order := forCache(b.inputs, operands, users)
	intoRuns(order, operands, users)

	a := newAllocator(b, operands, results)
	for _, v := range order {
		a.emit(v, operands.of(v))
	}
	sources := make([]int, len(results))
	for i, v := range results {
		sources[i] = int(a.home[v])
	}
	gather(&a.code, sources, a.fresh())
	return &Program{Inputs: b.inputs, Rows: len(a.load), code: a.code.Finish()}
}

// An allocator gives rows to values, and follows how large each can be.
type allocator struct {
	code kernel.Code
	home []uint32 // the row of each value
	uses []uint32 // still to come, of each value
	free []int    // newest last

	load   []int // of each row: how many folded values its value may add up to
	heavy  []int // rows whose load has been over heavyLoad since the last fold
	listed []bool
}

// When a sum could overflow, every value past heavyLoad is folded. That leaves
// room for several layers of additions, so it happens seldom.
const heavyLoad = 64

func newAllocator(b *Builder, operands lists, results []Value) *allocator {
	a := &allocator{home: make([]uint32, b.Size()), uses: make([]uint32, b.Size())}
	for _, v := range operands.items {
		a.uses[v]++
	}
	for _, v := range results {
		a.uses[v]++
	}
	for i := range b.inputs {
		a.home[b.Input(i)] = uint32(a.fresh())
	}
	a.free = append(a.free, a.fresh()) // the extra value's
	a.home[Zero] = uint32(a.fresh())   // never written
	return a
}

func (a *allocator) fresh() int {
	a.load, a.listed = append(a.load, 1), append(a.listed, false)
	return len(a.load) - 1
}

func (a *allocator) loadOf(operands []Value) (load int) {
	for _, x := range operands {
		load += a.load[a.home[x]]
	}
	return load
}

func (a *allocator) emit(z Value, operands []Value) {
	if a.loadOf(operands) > kernel.Headroom {
		a.foldHeavy()
	}
	load := a.loadOf(operands)
	rows := make([]int, 0, kernel.MaxOperands)
	for _, x := range operands {
		row := int(a.home[x])
		if a.uses[x]--; a.uses[x] == 0 {
			a.free, a.load[row] = append(a.free, row), 0
		}
		rows = append(rows, row)
	}
	if len(a.free) == 0 {
		a.free = append(a.free, a.fresh())
	}
	row := a.free[len(a.free)-1]
	a.free, a.home[z], a.load[row] = a.free[:len(a.free)-1], uint32(row), load
	if load > heavyLoad && !a.listed[row] {
		a.heavy, a.listed[row] = append(a.heavy, row), true
	}
	a.code.Append(row, rows...)
}

func (a *allocator) foldHeavy() {
	for _, row := range a.heavy {
		if a.listed[row] = false; a.load[row] > heavyLoad {
			a.load[row] = 1
			a.code.Append(row, row)
		}
	}
	a.heavy = a.heavy[:0]
}

// gather folds row sources[i] into row i, in an order that overwrites no row
// that is still to be read. It follows chains, in which each instruction writes
// the row that the one before has just read. A cycle is broken through the spare
// row, which is the last.
func gather(code *kernel.Code, sources []int, spare int) {
	readers := make([]uint32, spare)
	for _, row := range sources {
		readers[row]++
	}
	done := make([]bool, len(sources))
	chain := func(i, saved int) {
		for ; i < len(sources) && !done[i] && (readers[i] == 0 || i == saved); i = sources[i] {
			from := sources[i]
			if readers[from]--; from == saved {
				from = spare
			}
			code.Append(i, from)
			done[i] = true
		}
	}
	for i := range sources {
		chain(i, -1)
	}
	for i, from := range sources {
		if !done[i] && from == i {
			code.Append(i, i)
		} else if !done[i] {
			code.Append(spare, i)
			chain(i, i)
		}
	}
}
