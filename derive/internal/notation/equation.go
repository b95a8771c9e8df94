package notation

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive/internal/ints"
	"github.com/tilerec/tilerec/derive/internal/notation/surd"
	"github.com/tilerec/tilerec/derive/internal/notation/syntax"
	"github.com/tilerec/tilerec/linalg"
)

func (split) Error() string { return "notation: an equation was not split" }

// catch runs f, and returns what lowering unwinds with.
func catch(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *syntax.Fault:
			err = r
		case *linalg.LimitError:
			err = r
		case split:
			err = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

// equation adds the statements of e to the document, or lists it as unread.
func (r *reader) equation(e syntax.Equation) error {
	var statements []Statement
	err := catch(func() { statements = r.statements(e) })
	if fault := (*syntax.Fault)(nil); errors.As(err, &fault) {
		if fault.Line != e.Line && !e.Right.Any(func(n *syntax.Node) bool { return n.Line == fault.Line }) {
			fault.Line, fault.Column = e.Line, e.Column // it lies in a definition
		}
		r.unread(fault)
		return nil
	}
	if errors.Is(err, split{}) {
		return nil
	}
	for _, s := range statements {
		if len(s.Terms()) > 0 {
			s.Line, s.Column, s.Given, s.Code = e.Line, e.Column, e.Given, e.Code
			r.doc.Statements = append(r.doc.Statements, s)
			r.used[e.Line] = true
			e.Right.Walk(func(n *syntax.Node) { r.used[n.Line] = true })
			r.arrays[s.Head().Seq] = r.arrays[s.Head().Seq] || e.Code && e.Left.Bracket == '['
		}
	}
	return err
}

func (r *reader) statements(e syntax.Equation) []Statement {
	whole := e.Left.Derived(syntax.List, "", e.Left, e.Right)
	if x := r.seriesVariable(whole); x != "" && e.Tie == "" {
		return r.series(e, x)
	}
	variable := r.freeVariable(whole, nil)
	if e.Tie != "" {
		return []Statement{r.tie(e, variable)}
	}
	if e.Left.Op == syntax.Index && e.Right.Op == syntax.List && !r.hasSeries(e.Right) && variable != "" {
		if _, isVector := r.macroFor(e.Left); !isVector {
			return r.listed(e, variable)
		}
	}
	var statements []Statement
	for _, part := range r.unrollPower(e, variable) {
		statements = append(statements, r.cases(part)...)
	}
	return statements
}

// freeVariable returns the first variable of n that no sum binds.
func (r *reader) freeVariable(n *syntax.Node, bound []string) string {
	if n.Op == syntax.Name && r.isIndex[n.Text] && !slices.Contains(bound, n.Text) {
		return n.Text
	}
	if n.Op == syntax.Sum {
		bound = append(slices.Clip(bound), n.Text)
		if n.Args[1].Uses("n") && n.Text != "n" {
			return "n"
		}
	}
	for _, a := range n.Args {
		if v := r.freeVariable(a, bound); v != "" {
			return v
		}
	}
	return ""
}

func (r *reader) tie(e syntax.Equation, variable string) Statement {
	name, index, ok := r.sequence(e.Left)
	if !ok || index.Op != syntax.Name || variable == "" {
		fail(e.Left, "write the left side as %s(n)", e.Left.Text)
	}
	tie := &Tie{Board: e.Right.Text}
	if e.Tie == "state" {
		mask, ok := new(big.Int).SetString(e.Right.Text, 0)
		if !ok {
			fail(e.Right, "want the number of a state, as tilerec graph shows it")
		}
		tie = &Tie{State: mask}
	}
	return Statement{Left: Side{Terms: []Term{{Ref: Ref{name, 1, 0}, Coef: big.NewRat(1, 1)}}}, Var: variable, Range: Range{Period: 1}, Tie: tie}
}

// listed reads "f(n) = 1, 2, 3, 5 for n = 1, 2, …".
func (r *reader) listed(e syntax.Equation, variable string) []Statement {
	g := merged(e.Guards, variable)
	if !g.HasFrom && g.Values == nil {
		return nil // with no first index, the list says nothing definite
	}
	var statements []Statement
	n := g.From
	if g.Values != nil {
		n = slices.Min(g.Values)
	}
	for _, item := range e.Right.Args {
		for tries := 0; !g.Holds(n); n, tries = n+1, tries+1 {
			if tries > MaxShift {
				return statements
			}
		}
		if !isDots(item) {
			statements = append(statements, r.cases(syntax.Equation{Left: e.Left.With(variable, item.Int(n)), Right: item})...)
		}
		n++
	}
	return statements
}

func merged(guards []syntax.Guard, variable string) syntax.Guard {
	var all syntax.Guard
	for _, g := range guards {
		if g.Var == variable {
			all = all.And(g)
		}
	}
	return all
}

// cases lowers e for each class of n that it needs to be split into.
func (r *reader) cases(e syntax.Equation) []Statement {
	whole := e.Left.Derived(syntax.List, "", e.Left, e.Right)
	variable := r.freeVariable(whole, nil)
	g := merged(e.Guards, variable)
	if max(g.From, -g.From, g.To, -g.To) > MaxIndex {
		g.HasTo = false
		if max(g.From, -g.From) > MaxShift {
			limit(e.Right, "the start of a range", MaxShift)
		}
	}
	base := lowerer{reader: r, variable: variable, period: 1, guarded: g.Period, whole: whole}
	switch {
	case variable == "":
		return base.at(e, 0, false)
	case g.HasTo && g.To < 0 && !g.HasFrom && e.Right.Text == "0":
		if name, _, ok := r.sequence(e.Left); ok {
			r.padded[name], r.used[e.Line] = true, true
		}
		return nil
	case g.Values != nil:
		return base.each(e, g, slices.Min(g.Values), slices.Max(g.Values))
	case g.HasTo && g.To-g.From < 16 && (g.HasFrom || !r.hasSeries(e.Right)):
		return base.each(e, g, g.From, g.To)
	}
	for want := (split{period: max(g.Period, 1)}); ; {
		statements, more := base.classes(e, g, want)
		if more.period == 0 {
			return statements
		}
		finer := split{ints.LCM(more.period, want.period), want.rescale || more.rescale}
		if finer.period > MaxStep || finer == want {
			fail(e.Right, "this line has too many cases; write it for one residue of %s at a time", variable)
		}
		want = finer
	}
}

// each lowers e for single values of n.
func (l lowerer) each(e syntax.Equation, g syntax.Guard, from, to int) []Statement {
	if to-from > MaxShift {
		limit(e.Right, "a number in a condition", MaxShift)
	}
	var statements []Statement
	for n := from; n <= to; n++ {
		if g.Holds(n) {
			statements = append(statements, l.at(e, n, n < 0)...)
		}
	}
	return statements
}

// at lowers e for one n, and drops it if it reaches below index 0 unbidden.
func (l lowerer) at(e syntax.Equation, n int, negative bool) []Statement {
	l.env = map[string]function{l.variable: integer(n)}
	statements := l.sides(e)
	return slices.DeleteFunc(statements, func(s Statement) bool {
		return l.variable != "" && !negative && slices.ContainsFunc(s.Terms(), func(t Term) bool { return t.Shift < 0 })
	})
}

// classes lowers e for each residue modulo the split's period, or returns the finer split that it needs.
func (l lowerer) classes(e syntax.Equation, g syntax.Guard, by split) (statements []Statement, more split) {
	for residue := range by.period {
		if g.Period > 0 && !slices.Contains(g.Residues, residue%g.Period) {
			continue
		}
		var part []Statement
		err := catch(func() { part = l.class(e, g, by, residue) })
		finer, isSplit := errors.AsType[split](err)
		if isSplit && finer.period > 0 {
			return nil, finer
		}
		if err != nil && !isSplit { // a split with no period only skips this residue
			panic(err)
		}
		statements = append(statements, part...)
	}
	return statements, split{}
}

func (l lowerer) class(e syntax.Equation, g syntax.Guard, by split, residue int) []Statement {
	single := l
	name, span := l.variable, Range{g.From, g.To, g.HasFrom, g.HasTo, by.period, residue, false}
	l.env, l.period, l.residue = map[string]function{name: line(surd.Int(1), surd.Number{})}, by.period, residue
	if by.rescale {
		l.env[name], l.period, l.residue, l.guarded = line(surd.Int(by.period), surd.Int(residue)), 1, 0, 0
		span = Range{ints.CeilDiv(g.From-residue, by.period), ints.FloorDiv(g.To-residue, by.period), g.HasFrom, g.HasTo, 1, 0, false}
		if name = fmt.Sprintf("%s/%d", name, by.period); residue > 0 {
			name = fmt.Sprintf("(%s-%d)/%d", l.variable, residue, by.period)
		}
	}
	statements := l.sides(e)
	var early []Statement
	if l.padded && !span.HasFrom {
		span.HasFrom = true
	}
	if l.settled > span.From {
		if span.HasFrom {
			early = single.each(e, g.And(syntax.Guard{Period: by.period, Residues: []int{residue}}), span.From, l.settled-1)
		}
		span.From, span.HasFrom = l.settled, true
	}
	span.Padded = l.padded
	for i := range statements {
		statements[i].Var, statements[i].Range = name, span
	}
	return append(early, statements...)
}

// sides lowers both sides, and equates them entry by entry.
func (l *lowerer) sides(e syntax.Equation) []Statement {
	left, right := l.lower(e.Left).entries(), l.lower(e.Right).entries()
	if len(left) != len(right) {
		fail(e.Right, "the sides differ in their number of entries: %d and %d", len(left), len(right))
	}
	var statements []Statement
	for i := range left {
		if e.Left.Bracket == 't' && len(left[i].terms) == 1 && slices.ContainsFunc(right[i].terms, func(t term) bool { return t.Ref == left[i].terms[0].Ref }) {
			fail(e.Right, "it is not clear where the indices end; put them in brackets, as in %s(n+1)", e.Left.Text)
		}
		statements = append(statements, rational(left[i], right[i])...)
	}
	return statements
}

// rational equates two values. Terms are rational, so if their coefficients
// are not, the multiples of each square root must agree separately.
func rational(left, right value) []Statement {
	if len(left.terms) == 0 {
		left, right = right, left
	}
	radicands := []int64{1}
	for _, t := range slices.Concat(left.terms, right.terms) {
		radicands = append(radicands, t.coef.Radicands()...)
	}
	slices.Sort(radicands)
	radicands = slices.Compact(radicands)
	var statements []Statement
	for _, d := range radicands {
		s := Statement{Left: left.side(d, len(radicands) > 1), Right: right.side(d, len(radicands) > 1), Range: Range{Period: 1}}
		if len(s.Left.Terms) == 0 {
			s.Left, s.Right = s.Right, s.Left
		}
		statements = append(statements, s)
	}
	return statements
}

// side returns v as a Side; if apart, only its multiple of √d.
func (v value) side(d int64, apart bool) Side {
	var s Side
	for _, t := range v.terms {
		if c := t.coef.Part(d); c.Sign() != 0 || !apart {
			s.Terms = append(s.Terms, Term{t.Ref, c, t.factors})
		}
	}
	if !v.free.isZero() {
		formula := v.free.Formula
		if s.Free = &formula; apart {
			formula.Order *= 8 // a part is a combination of the conjugates
			formula.At = func(n int) (surd.Number, bool) {
				x, ok := v.free.At(n)
				return surd.FromRat(x.Part(d)), ok
			}
		}
	}
	return s
}
