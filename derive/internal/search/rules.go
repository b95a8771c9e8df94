package search

import (
	"slices"

	"github.com/tilerec/tilerec/derive/internal/ints"
	"github.com/tilerec/tilerec/derive/internal/problem"
)

// obeysRule judges a full board that has cells and a rule.
func (s *searcher) obeysRule() bool {
	if s.Rule == problem.Tatami {
		return !slices.ContainsFunc(s.open, s.fourTilesMeet)
	}
	return s.crossed(len(s.columns), s.WrapLength, func(c problem.Cell) int { return c.Col }) &&
		(s.Rule == problem.Unbreakable ||
			s.crossed(s.Rows, s.WrapHeight, func(c problem.Cell) int { return c.Row }) &&
				s.crossed(s.Layers, false, func(c problem.Cell) int { return c.Layer }))
}

// fourTilesMeet looks at the point to the lower right of a cell.
func (s *searcher) fourTilesMeet(corner problem.Cell) bool {
	// On the unrolled board, a tile is known by its shape and its origin.
	type copyOfTile struct {
		tile   int
		origin problem.Cell
	}
	var round [4]copyOfTile
	for i := range round {
		cell := plus(corner, problem.Cell{Col: i / 2, Row: i % 2})
		place := s.place(cell)
		if place < 0 {
			return false
		}
		on := s.owners[place]
		round[i] = copyOfTile{on.position.Tile, minus(cell, s.Tiles[on.position.Tile].Cells[on.cell])}
		if slices.Contains(round[:i], round[i]) {
			return false
		}
	}
	return true
}

// crossed reports whether some tile lies on both sides of each line across one
// axis. Line i runs before coordinate i, so line 0 is the edge or the seam.
func (s *searcher) crossed(size int, wrapped bool, coordinate func(problem.Cell) int) bool {
	lines := make([]bool, size)
	lines[0] = !wrapped
	for _, at := range s.tiling {
		for _, c := range s.Tiles[at.Tile].Cells {
			// The tile has a cell at coordinate 0, so it crosses all lines up to c.
			for i := 1; i <= coordinate(c); i++ {
				lines[ints.Mod(coordinate(at.Origin)+i, size)] = true
			}
		}
	}
	return !slices.Contains(lines, false)
}
