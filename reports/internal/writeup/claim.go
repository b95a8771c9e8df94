package writeup

// The title, and the section that states the result.

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tilerec/tilerec/derive/explain"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/reports/internal/doc"
)

// Limits on what is printed in full.
const (
	maxPrintedDigits = 500 // of a polynomial, with a few more for each term
	maxPrintedValues = 24
	maxQuoted        = 40 // characters of a picture or a list of tiles, in a sentence
	quotedCounts     = 6
)

// printable reports whether a polynomial is short enough to print.
func printable(p linalg.Poly) bool {
	const perTerm = 8
	digits := 0
	for _, c := range p {
		if c.Sign() != 0 {
			digits += c.BitLen()*3/10 + perTerm
		}
	}
	return digits <= maxPrintedDigits && !slices.ContainsFunc(p, long)
}

// long reports whether a number would overflow a narrow line.
func long(n *big.Int) bool { return n.BitLen() > 100 }

func (w *writer) title() doc.Text {
	return w.phrase(wordingOf[w.Setting.Rule].title, w.board(), w.tiles())
}

// board names the board for any n.
func (w *writer) board() doc.Text {
	if shape := w.result.Problem.Board; w.Setting.Sides == nil && len(shape) <= maxQuoted {
		return w.phrase(shapedBoard, w.noun(), doc.Code(shape))
	} else if w.Setting.Sides == nil {
		return w.phrase(givenBoard, w.noun())
	}
	return w.sizedBoard(func(side string) string {
		if strings.ContainsAny(side, "+-") {
			return "(" + side + ")"
		}
		return side
	})
}

// boardAt names the board for one n.
func (w *writer) boardAt(n int) doc.Text {
	if w.Setting.Sides == nil {
		return w.phrase(drawnBoardAt, w.noun(), index(n))
	}
	return w.sizedBoard(func(string) string { return strconv.Itoa(w.Setting.Stride*n + w.Setting.Offset) })
}

func (w *writer) sizedBoard(length func(side string) string) doc.Text {
	sides := each(w.Setting.Sides, func(side string) string {
		if strings.Contains(side, "n") {
			return length(side)
		}
		return side
	})
	return w.phrase(sizedBoard, doc.Math(strings.Join(sides, ` \times `)), w.noun())
}

func (w *writer) noun() doc.Text {
	switch s := w.Setting; {
	case s.Tube && s.Ring:
		return w.phrase(nounTorus)
	case s.Tube:
		return w.phrase(nounTube)
	case s.Ring:
		return w.phrase(nounRing)
	case len(s.Sides) == 3:
		return w.phrase(nounBox)
	}
	return w.phrase(nounBoard)
}

func (w *writer) tiles() doc.Text {
	list := w.result.Problem.Tiles
	var names []doc.Text
	for item := range strings.SplitSeq(list, ",") {
		name, ok := tileNames[item]
		switch {
		case ok:
			names = append(names, w.phrase(name))
		case len(list) > maxQuoted:
			return w.phrase(givenTiles)
		default:
			return w.phrase(listedTiles, doc.Code(list))
		}
	}
	return w.list(and, names)
}

func (w *writer) claim() {
	r := w.result
	w.heading(headResult)
	w.say(letCount, w.board(), w.tiles(), w.phrase(wordingOf[w.Setting.Rule].clause))
	if printable(r.Series.Den) {
		w.say(weProve)
		w.display(tex.Recurrence("f", "n", r.Coefficients()) + texRange("n", r.From()))
	} else {
		w.abridgedClaim()
	}
	if enough := w.initialValues(); !enough && r.Order() > 0 {
		w.quoteCounts()
	}
	if r.Order() > 0 {
		w.say(orderIsLeast, amount(r.Order()))
	}
	w.endParagraph()
	switch {
	case len(r.Series.Num) == 0: // the proof needs no map
	case w.Walk != nil:
		w.say(planByHand)
	default:
		w.say(planByMachine)
	}
}

func (w *writer) abridgedClaim() {
	const shown = 3
	r, step := w.result, w.Live.Period
	term := func(i int) string { return fmt.Sprintf("c_{%d} f(n-%d)", i, i) }
	w.say(weProveSomeRecurrence)
	terms := []string{term(step), term(2 * step), `\cdots`, term(r.Order())}
	if live := w.Live.Series.Order(); live <= 2 {
		terms = terms[:live]
	}
	w.display("f(n) = " + strings.Join(terms, " + ") + texRange("n", r.From()))
	c := each(r.Coefficients(), (*big.Rat).Num)
	w.say(largestCoefficient, amount(len(new(big.Int).Abs(slices.MaxFunc(c, (*big.Int).CmpAbs)).String())))
	var values []doc.Text
	for i := step; i <= min(shown*step, len(c)) && !long(c[i-1]); i += step {
		values = append(values, doc.Math(fmt.Sprintf("c_{%d} = %d", i, c[i-1])))
	}
	if values != nil {
		w.say(firstCoefficients, w.list(and, values))
	}
	w.say(coefficientsAreIn, w.data())
}

// data names the place of what is too long to print.
func (w *writer) data() doc.Text {
	if w.dataFile == "" {
		return w.phrase(dataToWrite)
	}
	return w.phrase(dataBeside, doc.Code(w.dataFile))
}

// initialValues reports whether it has given enough of them to show how the counts run.
func (w *writer) initialValues() bool {
	from := w.result.From()
	if from == 0 {
		return true
	}
	live := explain.Live{Period: 1, Series: w.result.Series}
	if from > maxPrintedValues {
		live = w.Live
	}
	needed := (from - live.Residue + live.Period - 1) / live.Period
	var values []doc.Text
	for k, value := range live.Series.Terms(min(needed, maxPrintedValues)) {
		if !long(value.Num()) {
			values = append(values, doc.Math(fmt.Sprintf("f(%d) = %d", live.Period*k+live.Residue, value.Num())))
		}
	}
	switch len(values) {
	case from:
		w.say(initialValues, amount(from), w.list(and, values))
	case needed:
		w.say(liveInitialValues, index(from), w.list(and, values))
	default:
		w.say(initialValuesElsewhere, amount(from))
	}
	return len(values) == needed && needed*live.Period >= quotedCounts*w.Live.Period
}

// quoteCounts gives the first counts on the lengths that can have any.
func (w *writer) quoteCounts() {
	var lengths, values []doc.Text
	for _, t := range w.Terms {
		if t.N%w.Live.Period == w.Live.Residue && len(values) < quotedCounts {
			lengths, values = append(lengths, index(t.N)), append(values, exactly(t.Recurrence))
		}
	}
	if len(values) > 1 {
		w.say(countsBegin, w.list(and, lengths), w.list(and, values))
	}
}
