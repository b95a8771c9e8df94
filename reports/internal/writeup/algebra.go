package writeup

// The sections that take a small board from its equations to its recurrence.

import (
	"fmt"
	"slices"

	"github.com/tilerec/tilerec/derive/equations"
	"github.com/tilerec/tilerec/derive/explain"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/reports/internal/doc"
)

const (
	maxMatrixWidth = 72 // digits
	valueRows      = 7
	maxValueNames  = 12
)

func (w *writer) equations() {
	walk := w.Walk
	w.heading(headEquations)
	w.say(nameSequences, doc.Math(texLinear(1, "n", -walk.First)), w.list(and, each(walk.Sequences, func(q explain.Sequence) doc.Text {
		return w.phrase(sequenceForState, doc.Words(q.Name), w.label(q.States[0]))
	})))
	if walk.Sequences[0].Name == "f" {
		w.say(countIsFirst)
	}
	w.gallery(w.phrase(figureSequences), each(walk.Sequences, func(q explain.Sequence) doc.Figure {
		return doc.Figure{Picture: walk.Graph.Picture(q.States[0]), Caption: q.Name}
	})...)
	w.say(equationsIdea)
	w.exampleEquation()
	if len(walk.Symmetric)+len(walk.Agreeing) > 0 {
		w.say(equationMerged)
	}
	if weighted(walk.Graph) {
		w.say(equationWeights)
	}
	w.say(equationsAre, amount(len(walk.Sequences)), index(walk.First+1))
	for i, line := range walk.Lines[:walk.Given] {
		if i == len(walk.Sequences) {
			w.say(countIsSum)
		}
		w.add(doc.Display{TeX: texEquation(line.Equation), Number: i + 1})
	}
	var start []doc.Text
	for i, q := range walk.Sequences {
		start = append(start, doc.Math(fmt.Sprintf("%s(%d) = %d", q.Name, walk.First, walk.Values[walk.First][i])))
	}
	if walk.First > 0 {
		w.say(zeroBeforeFirst, index(walk.First))
	}
	w.say(startingValues, amount(len(start)), w.list(and, start))
	w.valueTable()
}

// exampleEquation reads the first equation off the table of transitions.
func (w *writer) exampleEquation() {
	g, state := w.Walk.Graph, w.Walk.Sequences[0].States[0]
	var sources []int
	for _, e := range g.Edges {
		if e.To == state && g.States[e.From].Useful {
			sources = append(sources, e.From)
		}
	}
	if sources != nil && len(w.Walk.Sequences) > 1 {
		w.say(equationExample, w.label(state), amount(len(sources)), w.labels(sources))
	}
}

func (w *writer) valueTable() {
	walk := w.Walk
	values := walk.Values[walk.First:min(walk.First+valueRows, len(walk.Values))]
	if n := len(walk.Sequences); n < 2 || n > maxValueNames || matrixWidth(values) > maxMatrixWidth {
		return
	}
	w.say(runEquations)
	t := doc.Table{Header: []doc.Text{doc.Math("n")}, Numeric: true}
	for _, q := range walk.Sequences {
		t.Header = append(t.Header, doc.Math(q.Name+"(n)"))
	}
	for i, row := range values {
		t.Rows = append(t.Rows, append([]doc.Text{index(walk.First + i)}, each(row, exactly)...))
	}
	w.add(t)
}

func (w *writer) elimination() {
	walk := w.Walk
	if walk.Reaches == explain.TooLong {
		w.say(eliminationTooLong)
		return
	}
	if steps := walk.Lines[walk.Given:]; len(steps) > 0 {
		w.heading(headElimination)
		w.say(eliminationIdea)
		if slices.ContainsFunc(steps, func(l equations.Line) bool { return l.From > earliest(l.Equation) }) {
			w.say(eliminationRanges)
		}
		w.endParagraph()
		for i, line := range steps {
			w.step(line)
			w.add(doc.Display{TeX: texEquation(line.Equation), Number: walk.Given + i + 1})
		}
	}
	last, number := walk.Lines[len(walk.Lines)-1], index(len(walk.Lines))
	switch from := last.From + last.Left[0].Shift; {
	case walk.Reaches == explain.Longer:
		w.say(reachesLonger, number)
	case from > w.result.From():
		w.say(reachesLater, number, index(from), w.span(w.result.From(), from-1))
	default:
		w.say(reachesClaim, number)
	}
}

// span names the n from first to last.
func (w *writer) span(first, last int) doc.Text {
	if first == last {
		return w.phrase(oneIndex, index(first))
	}
	return w.phrase(manyIndices, index(first), index(last))
}

func (w *writer) characteristic() {
	walk, c := w.Walk, w.Walk.Characteristic
	size := len(walk.Sequences)
	w.heading(headCharacteristic)
	if walk.Reaches == explain.Minimal {
		w.say(secondRoute)
	}
	w.say(matrixIdea, amount(size))
	if matrixWidth(walk.Matrix) <= maxMatrixWidth {
		w.say(matrixIs)
		w.display("M = " + texMatrix(walk.Matrix))
	}
	w.say(polynomialIs)
	w.display(`P(x) = \det(xI - M) = ` + tex.PolyDown(c.P, "x"))
	w.crossCheck(c.Check)
	w.endParagraph()
	holds := walk.First + size
	w.say(cayleyHamilton, index(size), index(holds))
	switch rest := c.Rest.Degree() > 0; {
	case c.Minimal.Degree() == 0:
		w.say(noFactorNeeded)
	case c.Zeros == 0 && !rest:
		w.say(polynomialIsMinimal)
	default:
		w.say(polynomialFactors)
		w.display("P(x) = " + texFactors(c.Zeros, c.Minimal, c.Rest))
		w.say(minimalFactor, doc.Math(tex.PolyDown(c.Minimal, "x")))
		if c.Zeros > 0 {
			w.say(powerOfX)
		}
	}
	from := w.result.From()
	if c.Rest.Degree() > 0 {
		w.say(restIsIdle, doc.Math(tex.PolyDown(c.Rest, "x")), index(holds), amount(c.Rest.Degree()), w.span(from, holds-1))
	} else if from < holds {
		w.say(firstCasesByTable, w.span(from, holds-1))
	}
}

func (w *writer) crossCheck(check linalg.CrossCheck) {
	w.say(gonumAgrees, w.list(and, each(check.Points, func(c linalg.Comparison) doc.Text { return doc.Math(c.X.RatString()) })))
	if check.Eigenvalue != nil && w.result.Order() > 0 {
		w.say(gonumEigenvalue, doc.Words(check.Eigenvalue.X.FloatString(4)))
	}
}
