package verify

// The board is covered one cell at a time, column by column. At a cell that is
// still empty we lay a tile whose first cell it is, so each tiling is one path.
// A state holds what the tiles laid so far mean for the rest of the board.

import (
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/derive/internal/problem"
)

// A set of small numbers is a string with a '1' at each of them.
type set string

func emptySet(size int) set { return set(strings.Repeat("0", size)) }

func (s set) has(i int) bool { return s[i] == '1' }
func (s set) empty() bool    { return !strings.Contains(string(s), "1") }
func (s set) full() bool     { return !strings.Contains(string(s), "0") }

func (s set) with(members ...int) set {
	z := []byte(s)
	for _, i := range members {
		z[i] = '1'
	}
	return set(z)
}

// lowered subtracts n from each member.
func (s set) lowered(n int) set {
	n = min(n, len(s))
	return s[n:] + emptySet(n)
}

// A profile is what lies ahead. Its members are numbered column by column, from
// the current one.
type profile struct {
	covered set // cells
	// allowed holds the points, each named for the cell above it on the right, at
	// which four tiles can't meet. It has no size without the tatami rule.
	allowed set
}

type state struct {
	profile
	crossed set     // lines between rows, then between layers; for the fault-free rule
	inner   bool    // an unbreakable board has a column behind this one
	goal    profile // that in which the board must end; on a ring, that in which it began
}

// A move is a tile in one position, as the members that it adds to a state.
type move struct {
	covered, allowed, crossed []int
	colors                    *big.Int // nil for 1
}

type rules struct {
	*problem.Problem
	moves [][]move // by first cell
	reach int      // the most columns that a move covers
	// loose lets cells stay empty, and drops the rule.
	loose bool
}

func (j *job) newRules(p *problem.Problem) (*rules, error) {
	r := &rules{Problem: p, moves: make([][]move, p.Cells()), reach: 1}
	for _, tile := range p.Tiles {
		for at := range p.Cells() {
			m, fits := r.lay(tile, at%p.Rows, at/p.Rows)
			if !fits {
				continue
			}
			r.moves[m.covered[0]] = append(r.moves[m.covered[0]], m)
			r.reach = max(r.reach, m.covered[len(m.covered)-1]/p.Cells()+1)
			if err := j.keep("the list of tile positions", 100+16*(len(m.covered)+len(m.allowed)+len(m.crossed))); err != nil {
				return nil, err
			}
		}
	}
	return r, j.ctx.Err()
}

// lay puts a tile's least row and layer at these, and its first column here.
func (r *rules) lay(tile problem.Tile, row, layer int) (m move, fits bool) {
	rows, layers := 0, 0
	touched := map[problem.Cell]int{} // how many of the tile's cells lie round a point
	for _, c := range tile.Cells {
		rows, layers = max(rows, c.Row+1), max(layers, c.Layer+1)
		if layer+layers > r.Layers || row+rows > r.Rows && !r.WrapHeight {
			return move{}, false
		}
		m.covered = append(m.covered, c.Col*r.Cells()+(layer+c.Layer)*r.Rows+(row+c.Row)%r.Rows)
		for _, point := range r.corners(c.Col, row+c.Row) {
			if touched[point]++; touched[point] == 2 {
				m.allowed = append(m.allowed, r.number(point))
			}
		}
	}
	if r.Rule == problem.FaultFree { // line i runs before row or layer i
		for i := 1; i < rows; i++ {
			m.crossed = append(m.crossed, (row+i)%r.Rows)
		}
		for i := 1; i < layers; i++ {
			m.crossed = append(m.crossed, r.Rows+layer+i)
		}
	}
	if tile.Colors != 1 {
		m.colors = new(big.Int).SetUint64(tile.Colors)
	}
	slices.Sort(m.covered)
	m.covered = slices.Compact(m.covered)
	return m, len(m.covered) == len(tile.Cells) // else it overlaps itself
}

// corners lists those of a cell to which the tatami rule applies.
func (r *rules) corners(col, row int) (points []problem.Cell) {
	for above := row - 1; above <= row && r.Rule == problem.Tatami; above++ {
		if r.WrapHeight || above >= 0 && above < r.Rows-1 {
			points = append(points, problem.Cell{Col: col, Row: above}, problem.Cell{Col: col + 1, Row: above})
		}
	}
	return points
}

func (r *rules) number(point problem.Cell) int { return point.Col*r.Rows + (point.Row+r.Rows)%r.Rows }

// blank is the state at the left edge of a board that is not a ring.
func (r *rules) blank() state {
	s := state{profile: profile{covered: emptySet(r.reach * r.Cells())}}
	switch r.Rule {
	case problem.Tatami: // points on the edge have only two cells
		s.allowed = set(strings.Repeat("1", r.Rows)) + emptySet(r.reach*r.Rows)
	case problem.FaultFree: // no tile need cross an edge
		if s.crossed = emptySet(r.Rows + r.Layers).with(r.Rows); !r.WrapHeight {
			s.crossed = s.crossed.with(0)
		}
	}
	return s
}

// accepts reports whether the board may end in a state.
func (r *rules) accepts(s state) bool {
	return s.crossed.full() && (s.profile == s.goal || !r.WrapLength && s.covered.empty())
}

// next yields each way to deal with a cell of a column, with its colours.
func (r *rules) next(s state, column problem.Column, cell int) iter.Seq2[state, *big.Int] {
	return func(yield func(state, *big.Int) bool) {
		if cell == 0 && s.inner && s.covered.empty() && !r.loose {
			return // no tile crosses the line behind
		}
		for _, m := range r.choices(s, column, cell) {
			if slices.ContainsFunc(m.covered, s.covered.has) {
				continue
			}
			t := s
			t.covered, t.allowed, t.crossed = s.covered.with(m.covered...), s.allowed.with(m.allowed...), s.crossed.with(m.crossed...)
			if t, ok := r.leave(t, cell); ok && !yield(t, m.colors) {
				return
			}
		}
	}
}

func (r *rules) choices(s state, column problem.Column, cell int) []move {
	switch {
	case !column[cell]: // a gap is filled like a tile, and frees its corners from the rule
		gap := move{covered: []int{cell}}
		for _, point := range r.corners(0, cell) {
			gap.allowed = append(gap.allowed, r.number(point))
		}
		return []move{gap}
	case s.covered.has(cell):
		return []move{{}}
	case r.loose:
		return append([]move{{covered: []int{cell}}}, r.moves[cell]...)
	}
	return r.moves[cell]
}

// leave judges the points whose four cells are now covered, and at the foot of a
// column goes on to the next.
func (r *rules) leave(s state, cell int) (state, bool) {
	last := cell == r.Cells()-1
	if r.Rule == problem.Tatami && !r.loose {
		if cell > 0 && !s.allowed.has(cell-1) || last && r.WrapHeight && !s.allowed.has(cell) {
			return s, false
		}
	}
	if last {
		s.covered, s.allowed = s.covered.lowered(r.Cells()), s.allowed.lowered(r.Rows)
		s.inner = r.Rule == problem.Unbreakable || r.Rule == problem.FaultFree
	}
	return s, true
}
