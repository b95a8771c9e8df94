package explain

import (
	"context"
	"slices"

	"github.com/tilerec/tilerec/derive/internal/problem"
	"github.com/tilerec/tilerec/derive/internal/search"
	"github.com/tilerec/tilerec/derive/internal/transfer"
)

// A Cut shows what a state is, where there are too many to draw them all: the
// first column of a tiling, and the state that it leaves.
type Cut struct {
	Column, State Picture
}

// newCut takes, from the first tilings of a small board, the one whose first
// column leaves the most ragged edge. It returns nil if states are more than edges.
func newCut(ctx context.Context, p *problem.Problem, n int) (*Cut, error) {
	if !profilesSuffice(p) {
		return nil, nil
	}
	tilings, err := search.List(ctx, p, n, maxDrawnTilings+1, exampleBudget)
	if err != nil {
		return nil, err
	}
	var best search.Tiling
	var state transfer.State
	raggedness := func(covered []problem.Cell) int { return min(len(covered), max(p.Cells()-len(covered), 1)) }
	for _, tiling := range tilings {
		tiling = slices.DeleteFunc(tiling, startsLater)
		var covered []problem.Cell
		for _, tile := range tiling {
			for _, c := range tile.Cells {
				if c.Col--; c.Col >= 0 {
					covered = append(covered, c)
				}
			}
		}
		if raggedness(covered) > raggedness(state.Covered) {
			best, state.Covered = tiling, covered
		}
	}
	if best == nil {
		return nil, nil
	}
	artist := newStateArtist(p, []transfer.State{state})
	return &Cut{artist.drawMove(transfer.State{}, best), artist.draw(state)}, nil
}
