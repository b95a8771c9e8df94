// Package search finds the tilings of one small board by trying everything:
// cover the first empty cell in each possible way, and judge the rule once the
// board is full. It has no states and no memory of earlier boards, so it is an
// independent witness for the transfer graph, and its tilings can be drawn.
package search
