package doc

import "github.com/tilerec/tilerec/derive/explain"

// A segment is a unit line of squared paper, from a corner rightwards or downwards.
type segment struct {
	row, col int
	down     bool
}

// end returns the segment's other corner.
func (s segment) end() (row, col int) {
	if s.down {
		return s.row + 1, s.col
	}
	return s.row, s.col + 1
}

// outline returns the lines that a picture has drawn, each once.
func outline(p explain.Picture) []segment {
	var lines []segment
	seen := map[segment]bool{}
	for _, s := range p.Squares {
		for _, side := range [...]struct {
			name explain.Sides
			line segment
		}{
			{explain.Top, segment{s.Row, s.Col, false}},
			{explain.Bottom, segment{s.Row + 1, s.Col, false}},
			{explain.Left, segment{s.Row, s.Col, true}},
			{explain.Right, segment{s.Row, s.Col + 1, true}},
		} {
			if s.Open&side.name == 0 && !seen[side.line] {
				seen[side.line] = true
				lines = append(lines, side.line)
			}
		}
	}
	return lines
}

// tints is how many colours tiles take turns with.
const tints = 6

// paint names the colour of a square, in the style sheet and in the LaTeX preamble.
func paint(s explain.Square) string {
	if s.Fill == explain.Tiled {
		return "tile" + string(rune('a'+s.Tint%tints))
	}
	return [...]string{explain.Blank: "blank", explain.Dark: "dark", explain.Behind: "behind"}[s.Fill]
}
