package writeup

// The section on the lengths that have no tiling.

import (
	"slices"
	"strconv"

	"github.com/tilerec/tilerec/derive/explain"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/reports/internal/doc"
)

// condition completes "only if …".
func (w *writer) condition(l explain.Lengths) doc.Text {
	switch {
	case l.Modulus == 2 && l.Residues[0] == 0:
		return w.phrase(nIsEven)
	case l.Modulus == 2:
		return w.phrase(nIsOdd)
	case slices.Equal(l.Residues, []int{0}):
		return w.phrase(nIsMultiple, index(l.Modulus))
	}
	return w.phrase(nLeaves, w.list(or, each(l.Residues, index)), index(l.Modulus))
}

// conclude says which lengths are left.
func (w *writer) conclude(l explain.Lengths) {
	if l.Residues == nil {
		w.say(soNoBoard)
	} else {
		w.say(soOnlyIf, w.condition(l))
	}
}

func (w *writer) gaps() {
	g := w.Gaps
	w.heading(headGaps)
	area := doc.Math(tex.PolyDown(linalg.NewPoly(int64(g.Base), int64(g.PerN)), "n"))
	switch {
	case g.Unit == 1:
		w.say(areaNoDivisor, area)
	case g.SameSize:
		w.say(areaSameSize, area, amount(g.Unit))
	default:
		w.say(areaCommonDivisor, area, amount(g.Unit))
	}
	if g.ByArea.Modulus > 1 || g.ByArea.Residues == nil {
		w.conclude(g.ByArea)
	} else if g.Unit > 1 {
		w.say(areaAlwaysFits, area, amount(g.Unit))
	}
	if g.Colouring != nil {
		w.endParagraph()
		w.colouring(g.Colouring)
	}
	switch live := w.Live; {
	case g.Unexplained && w.result.Order() == 0:
		w.say(noneFromThenOn, index(w.result.From()))
	case g.Unexplained:
		w.say(moreGaps, w.condition(explain.Lengths{Modulus: live.Period, Residues: []int{live.Residue}}))
	}
}

func (w *writer) colouring(c *explain.Colouring) {
	if c.BeyondArea {
		w.say(colouringSaysMore)
	} else {
		w.say(colouringAgrees)
	}
	if c.Stripes {
		w.say(colourStripes)
	} else {
		w.say(colourChessboard)
	}
	board := w.boardAt(c.N)
	if c.More == 0 {
		w.say(tilesAreBalanced)
		w.say(boardIsUnbalanced, board, amount(c.Dark), amount(c.Light))
	} else {
		step := amount(c.More - c.Fewer)
		w.say(tilesAreUneven, amount(c.More), amount(c.Fewer), step)
		w.say(boardIsUneven, board, amount(c.Dark), amount(c.Light), amount(c.Tiles), doc.Math(strconv.Itoa(c.Surplus)), step)
	}
	if c.Picture != nil {
		w.gallery(w.phrase(figureColouring, board), doc.Figure{Picture: *c.Picture})
	}
	if c.Allowed.Residues == nil {
		w.say(colouringBarsAll)
	} else {
		w.say(colouringLeaves, w.condition(c.Allowed))
	}
}
