package derive

import (
	"context"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive/internal/transfer"
)

// A Machine is a problem's transfer graph as a dynamic programme would use it:
// a column at a time, without the states that no tiling meets, and with mirror
// images merged.
//
// Start with each state's Start, and for each of Stride·n + Offset columns send
// every state's number along its moves. The count is then the sum of the numbers
// times Accept. It is 0 if that many columns is negative.
type Machine struct {
	States         []MachineState
	Moves          []Move // by To, then From
	Stride, Offset int
}

// A MachineState is a situation between two columns.
type MachineState struct {
	// Mask has a bit for each cell ahead that is already covered, column by column
	// from the top. On a ring or under a rule, several states may share one.
	Mask          *big.Int
	Start, Accept *big.Int
}

// A Move stands for Ways ways to fill a column.
type Move struct {
	From, To int
	Ways     *big.Int
}

// NewMachine builds the machine of a problem with a board for each n.
func NewMachine(ctx context.Context, p Problem) (*Machine, error) {
	parsed, err := p.parseStrip()
	if err != nil {
		return nil, err
	}
	g, err := transfer.Columns(ctx, parsed, false)
	if err != nil {
		return nil, err
	}
	m := &Machine{Stride: parsed.Stride, Offset: parsed.Offset}
	numbers := map[int]int{} // of the states that are kept, by their Image
	for _, s := range g.States {
		if !s.Useful {
			continue
		}
		if _, seen := numbers[s.Image]; !seen {
			numbers[s.Image] = len(m.States)
			m.States = append(m.States, MachineState{Mask: s.Mask, Start: new(big.Int), Accept: s.Accept})
		}
		start := m.States[numbers[s.Image]].Start
		start.Add(start, s.Start)
	}
	m.Moves = mergedMoves(g, numbers)
	return m, nil
}

// mergedMoves returns the moves of one state of each image; the others have the same future.
func mergedMoves(g *transfer.Graph, numbers map[int]int) []Move {
	ways := map[[2]int]*big.Int{}
	for _, e := range g.Edges {
		if from, to := g.States[e.From], g.States[e.To]; from.Image == e.From && to.Useful {
			ends := [2]int{numbers[to.Image], numbers[e.From]}
			if ways[ends] == nil {
				ways[ends] = new(big.Int)
			}
			ways[ends].Add(ways[ends], e.Weight)
		}
	}
	var moves []Move
	for ends, w := range ways {
		moves = append(moves, Move{From: ends[1], To: ends[0], Ways: w})
	}
	slices.SortFunc(moves, func(a, b Move) int { return slices.Compare([]int{a.To, a.From}, []int{b.To, b.From}) })
	return moves
}
