package writeup

// The sections that follow the proof that the recurrence holds.

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/tilerec/tilerec/derive/explain"
	"github.com/tilerec/tilerec/linalg/roots"
	"github.com/tilerec/tilerec/reports/internal/doc"
	"github.com/tilerec/tilerec/reports/internal/formula"
)

const (
	maxFractionWidth = 60 // characters of TeX above or below the line
	maxClasses       = 4  // that get an asymptotic form each
)

func (w *writer) minimality() {
	r, h := w.result, w.Hankel
	if r.Order() == 0 {
		return
	}
	w.heading(headMinimal)
	switch {
	case r.Order() == 1:
		w.say(orderOneIsLeast)
	case h != nil && !long(h.Det):
		w.say(hankelIdea, index(r.Order()), index(h.First))
		if matrixWidth(h.Matrix) <= maxMatrixWidth {
			w.say(hankelShown)
			w.display(`\det ` + texMatrix(h.Matrix) + " = " + h.Det.String())
		} else {
			w.say(hankelValue, exactly(h.Det))
		}
		w.say(soOrderIsLeast, amount(r.Order()))
	default:
		w.say(coprimeIdea)
		w.say(soOrderIsLeast, amount(r.Order()))
	}
	if r.From() > r.Order() {
		w.say(startIsLeast, index(r.From()-1))
	}
}

func (w *writer) terms() {
	if len(w.Terms) == 0 {
		return
	}
	w.heading(headTerms)
	t := doc.Table{Header: []doc.Text{doc.Math("n")}, Numeric: true}
	for _, term := range w.Terms {
		t.Rows = append(t.Rows, []doc.Text{index(term.N)})
	}
	var sources []doc.Text
	for _, column := range []struct {
		header, source sentence
		value          func(explain.Term) *big.Int
	}{
		{columnRecurrence, sourceRecurrence, func(t explain.Term) *big.Int { return t.Recurrence }},
		{columnTransfer, sourceTransfer, func(t explain.Term) *big.Int { return t.Transfer }},
		{columnSearch, sourceSearch, func(t explain.Term) *big.Int { return t.Search }},
	} {
		if column.value(w.Terms[0]) == nil {
			continue
		}
		t.Header, sources = append(t.Header, w.phrase(column.header)), append(sources, w.phrase(column.source))
		for i, term := range w.Terms {
			cell := doc.Words("–")
			if value := column.value(term); value != nil {
				cell = exactly(value)
			}
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
	w.say(termsComeFrom, w.list(and, sources))
	if len(sources) > 1 {
		w.say(termsAgree)
	}
	if last := t.Rows[len(t.Rows)-1]; slices.ContainsFunc(last, func(cell doc.Text) bool { return cell.Source() == "–" }) {
		w.say(termsDash)
	}
	if w.Walk == nil && w.Live.Period > 1 {
		w.say(termsSkipZeros)
	}
	w.add(t)
}

func (w *writer) generatingFunction() {
	s := w.result.Series
	if len(s.Num) == 0 {
		return
	}
	const series = `\sum_{n \ge 0} f(n) x^n`
	w.heading(headGenerating)
	if !printable(s.Num) || !printable(s.Den) {
		w.say(seriesElsewhere, doc.Math(series), amount(s.Num.Degree()), amount(s.Order()), w.data())
		return
	}
	top, bottom := tex.Poly(s.Num, "x"), tex.Poly(s.Den, "x")
	switch {
	case s.Order() == 0:
		w.say(seriesIsPolynomial)
		w.display(series + " = " + top)
	case max(len(top), len(bottom)) <= maxFractionWidth:
		w.say(seriesTimes, doc.Math(bottom), index(s.From()))
		w.display(series + " = " + tex.Fraction(s.Num, s.Den, "x"))
	default:
		w.say(seriesDenominator, doc.Math(series))
		w.display(bottom)
		w.say(seriesNumerator, index(s.From()))
		w.display(top)
	}
}

// liveIndex is the letter that numbers the live terms.
func (w *writer) liveIndex() string {
	if w.Live.Period == 1 {
		return "n"
	}
	return "k"
}

// liveTerm spells the live term whose index is so much higher.
func (w *writer) liveTerm(shift int) string {
	return "f(" + texLinear(w.Live.Period, w.liveIndex(), w.Live.Period*shift+w.Live.Residue) + ")"
}

func (w *writer) growth() {
	switch {
	case w.result.Order() == 0:
		return
	case w.Closed != nil:
		w.closedForm(w.Closed)
	default:
		w.asymptoticForm()
	}
	if growth, _ := strconv.ParseFloat(w.Growth, 64); growth > 1 {
		w.say(growthRate, doc.Math(texDecimal(w.Growth)))
	}
}

func (w *writer) closedForm(c *explain.ClosedForm) {
	w.heading(headClosed)
	k := w.liveIndex()
	var bases []string
	for _, s := range c.Summands {
		if base := texSurd(s.Base); !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
	}
	polynomial, values := doc.Math(tex.PolyDown(c.Polynomial, "x")), w.list(and, each(bases, doc.Math))
	if period := w.Live.Period; period > 1 {
		w.say(liveLengths, doc.Math(texLinear(period, k, w.Live.Residue)))
		w.say(liveRoots, polynomial, amount(len(bases)), values)
	} else {
		w.say(rootsAre, polynomial, amount(len(bases)), values)
	}
	w.say(powersOfRoots)
	if len(bases) < c.Polynomial.Degree() {
		w.say(repeatedRoots, doc.Words(k))
	}
	w.say(fixConstants)
	summands := each(c.Summands, func(s explain.Summand) formula.Term { return texSummand(s, k) })
	w.display(w.liveTerm(0) + " = " + tex.Sum(summands) + texRange(k, c.From))
}

func (w *writer) asymptoticForm() {
	w.heading(headGrowth)
	w.say(largestRoots)
	classes := slices.DeleteFunc(slices.Clone(w.Asymptotics), func(c roots.Class) bool { return c.Zero })
	if len(classes) > maxClasses {
		return
	}
	for _, c := range classes {
		if c.Modulus > 1 {
			w.say(asymptoticWhen, w.condition(explain.Lengths{Modulus: c.Modulus, Residues: []int{c.Residue}}))
		} else {
			w.say(asymptoticAlways)
		}
		w.display(fmt.Sprintf(`f(n) \sim c \cdot %s\lambda^n, \quad c \approx %s, \quad \lambda \approx %s`,
			tex.Power("n", c.Power), texDecimal(c.Constant), texDecimal(c.Growth)))
	}
}

func (w *writer) companion() {
	order := w.Live.Series.Order()
	if order < 2 {
		return
	}
	w.heading(headFar)
	if c := w.Companion; c != nil && matrixWidth(c.Matrix) <= maxMatrixWidth*2/3 && !slices.ContainsFunc(c.Start, long) {
		var latest []string
		for shift := order - 1; shift >= 0; shift-- {
			latest = append(latest, w.liveTerm(shift))
		}
		if w.Live.Period > 1 {
			w.say(companionLive, amount(order))
		} else {
			w.say(companionIdea, amount(order))
		}
		w.say(companionPower, doc.Words(w.liveIndex()), index(c.First))
		w.display(fmt.Sprintf("%s = %s^{%s} %s", texColumn(latest), texMatrix(c.Matrix),
			texLinear(1, w.liveIndex(), -c.First), texColumn(each(c.Start, (*big.Int).String))))
	} else {
		w.say(companionIdea, amount(w.result.Order()))
		w.say(companionShape, amount(w.result.Order()))
		w.display(texGrid([][]string{
			{"c_1", "c_2", `\cdots`, "c_{d-1}", "c_d"},
			{"1", "0", `\cdots`, "0", "0"},
			{"0", "1", `\cdots`, "0", "0"},
			{`\vdots`, `\vdots`, `\ddots`, `\vdots`, `\vdots`},
			{"0", "0", `\cdots`, "1", "0"},
		}))
	}
	w.say(repeatedSquaring)
	if w.Companion == nil {
		w.say(polynomialsAreQuicker)
	}
}
