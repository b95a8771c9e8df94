package transfer

import (
	"slices"

	"github.com/tilerec/tilerec/derive/internal/problem"
)

// A layout gives each fact about a state its bit. From the lowest bit up:
//
//   - for each cell of the section, in the order of filling, a field: a bit for
//     each column ahead in which the cell is covered and, under the tatami
//     rule, a bit for each line ahead on which the point under the cell is
//     spanned. Line k is the left edge of column k. A step to the next column
//     lowers every field by one bit;
//   - on a ring, those fields again, as the first column met them;
//   - a bit for each line along the board that has to be crossed;
//   - a bit that marks the start, before any column, where that has to differ
//     from every other state.
type layout struct {
	*problem.Problem
	tiles        []problem.Tile // those that can lie on the board
	order, place []int          // the cells in the order of filling, and the inverse
	depth, field int
	rowLines     int
	layerLines   int
}

func newLayout(p *problem.Problem) *layout {
	l := &layout{Problem: p, depth: 1}
	for _, t := range p.Tiles {
		if size := t.Extent(); size.Layer <= p.Layers && (size.Row <= p.Rows || p.WrapHeight) {
			l.tiles, l.depth = append(l.tiles, t), max(l.depth, size.Col)
		}
	}
	if l.field = l.depth; p.Rule == problem.Tatami {
		l.field += l.depth + 1
	}
	if p.Rule == problem.FaultFree {
		l.rowLines, l.layerLines = l.gaps(), p.Layers-1
	}
	// Filling along the shorter side of the section keeps the border between filled
	// and empty cells short.
	l.order, l.place = make([]int, p.Cells()), make([]int, p.Cells())
	for i := range l.order {
		if l.order[i] = i; p.Rows > p.Layers {
			l.order[i] = i%p.Layers*p.Rows + i/p.Layers
		}
		l.place[l.order[i]] = i
	}
	return l
}

// gaps is the number of lines between rows; on a tube the seam is one.
func (l *layout) gaps() int {
	if l.WrapHeight {
		return l.Rows
	}
	return l.Rows - 1
}

func (l *layout) cover(cell, col int) int { return l.place[cell]*l.field + col }
func (l *layout) point(row, line int) int { return l.place[row]*l.field + l.depth + line }
func (l *layout) profileBits() int        { return l.Cells() * l.field }

func (l *layout) rowLine(row int) int {
	if l.WrapLength {
		return 2*l.profileBits() + row
	}
	return l.profileBits() + row
}

func (l *layout) layerLine(layer int) int { return l.rowLine(l.rowLines) + layer }
func (l *layout) startBit() int           { return l.layerLine(l.layerLines) }
func (l *layout) bits() int               { return l.startBit() + 1 }

func (l *layout) crossesColumns() bool {
	return l.Rule == problem.Unbreakable || l.Rule == problem.FaultFree
}

// ownStart reports whether the start needs a state of its own.
func (l *layout) ownStart() bool { return l.WrapLength || l.crossesColumns() }

// A placement is a tile that has its first column in the current one.
type placement struct {
	first  int   // the first of its cells there to be filled
	covers []int // bits
	notes  []int // bits of the points that it spans and the lines that it crosses
	colors uint64
}

// placements yields the ways to start a tile in a column, given which cells of
// the section the later columns may have.
func (l *layout) placements(column, later problem.Column, yield func(placement) bool) {
	for _, t := range l.tiles {
		size := t.Extent()
		tops := l.Rows - size.Row + 1
		if l.WrapHeight {
			tops = l.Rows
		}
		for back := 0; back+size.Layer <= l.Layers; back++ {
			for top := range tops {
				if p, ok := l.put(t, problem.Cell{Row: top, Layer: back}, column, later); ok && !yield(p) {
					return
				}
			}
		}
	}
}

func (l *layout) put(t problem.Tile, at problem.Cell, column, later problem.Column) (placement, bool) {
	p := placement{first: -1, colors: t.Colors}
	for _, c := range t.Cells {
		cell := (at.Layer+c.Layer)*l.Rows + (at.Row+c.Row)%l.Rows
		if c.Col == 0 && !column[cell] || c.Col > 0 && !later[cell] {
			return placement{}, false
		}
		if c.Col == 0 && (p.first < 0 || l.place[cell] < l.place[p.first]) {
			p.first = cell
		}
		p.covers = append(p.covers, l.cover(cell, c.Col))
	}
	if slices.Sort(p.covers); len(slices.Compact(p.covers)) < len(t.Cells) {
		return placement{}, false // it meets itself round the tube
	}
	switch size := t.Extent(); l.Rule {
	case problem.Tatami:
		p.notes = l.spanned(t, at.Row)
	case problem.FaultFree:
		for row := range size.Row - 1 {
			p.notes = append(p.notes, l.rowLine((at.Row+row)%l.Rows))
		}
		for layer := range size.Layer - 1 {
			p.notes = append(p.notes, l.layerLine(at.Layer+layer))
		}
	}
	return p, true
}

// spanned lists the points at which the tile has two or more of the four cells.
func (l *layout) spanned(t problem.Tile, top int) []int {
	var points []int
	touches := map[problem.Cell]int{}
	for _, c := range t.Cells {
		for corner := range 4 {
			at := problem.Cell{Col: c.Col + corner%2, Row: top + c.Row - corner/2}
			if touches[at]++; touches[at] == 2 && (l.WrapHeight || at.Row >= 0 && at.Row < l.gaps()) {
				points = append(points, l.point((at.Row+l.Rows)%l.Rows, at.Col))
			}
		}
	}
	return points
}
