package transfer

import (
	"context"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive/internal/problem"
	"github.com/tilerec/tilerec/linalg/krylov"
)

// System returns the system whose term k counts the tilings of the board with k
// copies of the strip. It leaves Stride, Offset and Length to the caller, except
// that for a Length of 0 only term 0 is right.
func System(ctx context.Context, p *problem.Problem, o krylov.Options) (krylov.System, error) {
	b, err := newBuilder(ctx, newLayout(p), o, MaxStates)
	if err != nil {
		return krylov.System{}, err
	}
	return b.system()
}

func (b *builder[K]) system() (krylov.System, error) {
	left, err := b.left()
	if err != nil {
		return krylov.System{}, err
	}
	if b.Length != nil && b.Length.Sign() == 0 {
		accept, err := b.right(left.states)
		none := krylov.Layer{First: make([]uint32, len(accept)+1), Targets: len(accept)}
		return krylov.System{Start: left.ways, Accept: accept, Layers: []krylov.Layer{none}}, err
	}
	stages, err := b.strip()
	if err != nil {
		return krylov.System{}, err
	}
	b.merge(stages)
	for i := 0; b.gate != nil && i < len(b.gate.openings); i++ {
		b.gate.openings[i] = least(b.gate.openings[i], b.group)
	}
	between := newTable[K]()
	numbers := make([]uint32, len(left.states))
	for i, k := range left.states {
		numbers[i] = between.number(least(k, b.group))
	}
	layers, err := b.cycle(stages, between)
	if err != nil {
		return krylov.System{}, err
	}
	// Sorted, the states that one cell's tiles connect lie near each other.
	states, rank := sortStates(between.keys, compare)
	renumber(layers, rank)
	for i, n := range numbers {
		numbers[i] = rank[n]
	}
	var accept []*big.Int
	accept, err = b.right(states)
	return krylov.System{Start: startVector(numbers, left.ways, len(states)), Accept: accept, Layers: layers}, err
}

// sortStates returns the states in order, and where each went.
func sortStates[K key](states []K, order func(a, b K) int) (sorted []K, rank []uint32) {
	type numbered struct {
		state  K
		number uint32
	}
	pairs := make([]numbered, len(states))
	for i, k := range states {
		pairs[i] = numbered{k, uint32(i)}
	}
	slices.SortFunc(pairs, func(a, b numbered) int { return order(a.state, b.state) })
	sorted, rank = make([]K, len(states)), make([]uint32, len(states))
	for i, pair := range pairs {
		sorted[i], rank[pair.number] = pair.state, uint32(i)
	}
	return sorted, rank
}

// renumber gives the states between columns the numbers in rank.
func renumber(layers []krylov.Layer, rank []uint32) {
	retarget := func(l krylov.Layer) krylov.Layer {
		for e, t := range l.To {
			l.To[e] = rank[t]
		}
		return l
	}
	layers[0] = retarget(layers[0].Transposed()).Transposed()
	retarget(layers[len(layers)-1])
}
