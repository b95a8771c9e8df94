// Package problem reads the notation for boards, tiles, wraps and rules, and
// holds what it means. Everything that counts tilings starts from a [Problem].
//
// Columns run along the board, left to right. Across it lie rows, top to
// bottom, and in a box also layers. A board with no cells has one tiling.
//
// A tiling of a wrapped board is a periodic tiling of the unrolled one. So no
// tile overlaps itself, two positions that cover the same cells count
// separately, and a rule is judged across the seam as it is anywhere else.
package problem
