package krylov

import "math/big"

// A System is the sequence f(n) = Acceptᵀ·Mⁿ·Start, where M applies each of the
// layers in turn. There is at least one layer, the last leads back to the
// states of the first, and no entry is negative.
type System struct {
	Start, Accept []*big.Int
	Layers        []Layer
}

// A Layer is a sparse matrix, held as the edges that leave each source state.
// Parallel edges add up.
type Layer struct {
	First   []uint32 // source s has edges First[s] up to First[s+1]
	To      []uint32 // each edge's target
	Weight  []uint64 // each edge's weight, at least 1; nil if all are 1
	Targets int
}

// States is the length of the vector between two steps.
func (s System) States() int { return len(s.Start) }

// Edges is the work of one step.
func (s System) Edges() int {
	n := 0
	for _, l := range s.Layers {
		n += len(l.To)
	}
	return n
}

func (l Layer) sources() int { return len(l.First) - 1 }

func (l Layer) weight(edge uint32) uint64 {
	if l.Weight == nil {
		return 1
	}
	return l.Weight[edge]
}

// Transposed returns the layer with every edge reversed.
func (l Layer) Transposed() Layer {
	z := Layer{First: make([]uint32, l.Targets+2), To: make([]uint32, len(l.To)), Targets: l.sources()}
	if l.Weight != nil {
		z.Weight = make([]uint64, len(l.To))
	}
	for _, t := range l.To {
		z.First[t+2]++
	}
	for t := range l.Targets {
		z.First[t+2] += z.First[t+1]
	}
	for s := range l.sources() {
		for e := l.First[s]; e < l.First[s+1]; e++ {
			at := &z.First[l.To[e]+1]
			if z.To[*at] = uint32(s); l.Weight != nil {
				z.Weight[*at] = l.Weight[e]
			}
			*at++
		}
	}
	z.First = z.First[:l.Targets+1]
	return z
}
