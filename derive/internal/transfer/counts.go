package transfer

import (
	"context"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/krylov"
)

// Counts returns, proved, the number of ways to reach a state after n columns.
func (g *Graph) Counts(ctx context.Context, state int) (linalg.Series, error) {
	s := krylov.System{Accept: slices.Repeat([]*big.Int{new(big.Int)}, len(g.States))}
	s.Accept[state] = big.NewInt(1)
	for _, each := range g.States {
		s.Start = append(s.Start, each.Start)
	}
	s.Layers = g.layers
	solution, err := krylov.Solve(ctx, s, krylov.Options{})
	return solution.Series, err
}
