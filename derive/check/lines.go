package check

// From the rulings on statements to the lines of a report.

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive/check/internal/judge"
	"github.com/tilerec/tilerec/derive/internal/notation"
)

var (
	verdicts = map[judge.Verdict]Verdict{
		judge.Given: Given, judge.Follows: Follows, judge.True: True, judge.Unproved: Unread, judge.Inherited: Inherited, judge.Wrong: Wrong,
	}
	severity = []Verdict{"", Given, Follows, True, Unread, Inherited, Wrong}
	causes   = map[judge.Cause]Cause{judge.InitialValue: InitialValue, judge.SetUp: SetUp, judge.Algebra: Algebra}
)

// maxResidues is how many wrong lines get their residue worked out.
const maxResidues = 20

func (c *checker) report(result *judge.Result) *Report {
	report := &Report{Verdict: Unread, Text: c.doc.Lines, Skipped: c.doc.Skipped}
	lines := map[int]Line{}
	merge := func(l Line) {
		old := lines[l.Number]
		notes := slices.Concat(old.Notes, l.Notes)
		if old.Verdict == Wrong {
			return
		} else if l.Verdict == Wrong {
			notes = l.Notes
		}
		if slices.Index(severity, l.Verdict) <= slices.Index(severity, old.Verdict) && (old.Uses != nil || l.Verdict != old.Verdict || l.Verdict != Follows) {
			l = old
		}
		l.Notes = slices.Compact(notes)
		lines[l.Number] = l
	}
	for _, u := range c.doc.Unread {
		merge(Line{Number: u.Line, Column: u.Column, Verdict: Unread, Message: u.Message})
	}
	checked, residues := false, 0
	for i, r := range result.Rulings {
		l := c.line(i, r)
		if r.Verdict >= judge.Inherited && r.Witness == nil && l.Failure == nil {
			if residues++; residues <= maxResidues {
				l.Residue = c.residue(i, result)
			}
		}
		merge(l)
		checked = checked || r.Verdict != judge.Given || len(c.tied) > 0 && c.doc.Statements[i].Tie == nil || c.truth != nil
	}
	for _, number := range slices.Sorted(maps.Keys(lines)) {
		report.Lines = append(report.Lines, lines[number])
	}
	switch {
	case result.FirstWrong < len(result.Rulings):
		report.Verdict, report.FirstWrongLine = Wrong, c.doc.Statements[result.FirstWrong].Line
	case checked && !slices.ContainsFunc(report.Lines, func(l Line) bool { return l.Verdict == Unread }):
		report.Verdict = Right
	}
	return report
}

func (c *checker) line(i int, r judge.Ruling) Line {
	s := &c.doc.Statements[i]
	l := Line{Number: s.Line, Column: s.Column, Verdict: verdicts[r.Verdict]}
	if r.Verdict == judge.Follows || r.Verdict == judge.Inherited {
		l.Uses = c.uses(i)
		if part := c.finder.Findings[i].Partial; part.Period > 0 {
			l.Notes = append(l.Notes, "That shows it "+residueClass(s.Var, part)+".")
		}
	}
	switch {
	case r.Verdict >= judge.Inherited:
		c.describeWrong(&l, s, r)
	case r.Mixed:
		l.Message = "its indices grow at different rates, as in f(2n) = f(n), so it is no linear recurrence"
	case r.Verdict == judge.Unproved && r.Sampled > 0:
		l.Message = fmt.Sprintf("it holds up to %s = %d, but is not of a form that can be proved for every %[1]s", s.Var, r.Sampled)
	case r.Verdict == judge.Unproved:
		l.Message = "this is not linear: it multiplies by a term whose value no line above gives"
	case r.Sampled > 0 && (r.Verdict != judge.Given || c.truth != nil):
		l.Notes = append(l.Notes, fmt.Sprintf("It rounds, so it was checked on terms alone, up to %s = %d.", s.Var, r.Sampled))
	}
	if r.Excuse != judge.NoExcuse && r.Verdict < judge.Unproved {
		l.Notes = append(l.Notes, c.excuse(s, r))
	}
	return l
}

func residueClass(variable string, class notation.Range) string {
	if class.Period == 2 {
		return "for " + []string{"even ", "odd "}[class.Residue] + variable
	}
	return fmt.Sprintf("where %s mod %d is %d", variable, class.Period, class.Residue)
}

func (c *checker) uses(i int) []Use {
	var uses []Use
	s := &c.doc.Statements[i]
	for _, u := range c.finder.Findings[i].Uses {
		cited := &c.doc.Statements[u.Statement]
		use := Use{Line: cited.Line, Part: c.part(u.Statement), Factor: u.Factor}
		if at := notation.Index(u.Num, u.Shift, s.Var); u.Den > 1 {
			use.At = fmt.Sprintf("(%s)/%d", at, u.Den)
		} else if at != cited.Var {
			use.At = at
		}
		uses = append(uses, use)
	}
	return uses
}

// part returns the place of statement i among the rules of its line, or 0 if it is the only one.
func (c *checker) part(i int) int {
	statements := c.doc.Statements
	count := func(step int) (rules int) {
		for k := i + step; k >= 0 && k < len(statements) && statements[k].Line == statements[i].Line; k += step {
			if statements[k].IsRule() {
				rules++
			}
		}
		return rules
	}
	if count(-1)+count(1) == 0 {
		return 0
	}
	return count(-1) + 1
}

func (c *checker) excuse(s *notation.Statement, r judge.Ruling) string {
	switch r.Excuse {
	case judge.EmptyBoard:
		return "It takes the empty board as 0 where the usual count is 1. That is harmless as long as no other count depends on it."
	case judge.AllZero:
		return fmt.Sprintf("It fails at %s = %d and wherever else all its terms are 0, so it is taken as meant for the other %[1]s.", s.Var, r.Witness.N)
	case judge.FirstTerms:
		return fmt.Sprintf("It fails at %s = %d, and holds from %[1]s = %[3]d on.", s.Var, r.Witness.N, r.HoldsFrom)
	}
	return "With this line, a rule above fails for some of its first n. No count depends on that."
}

func (c *checker) describeWrong(l *Line, s *notation.Statement, r judge.Ruling) {
	l.Cause = causes[r.Cause]
	if isPlain(s) {
		l.Statement = c.doc.Format(s)
	}
	if s.Unset {
		l.Notes = append(l.Notes, fmt.Sprintf("The program never sets %s, so it is 0.", c.doc.Spell(s.Head().Ref, "")))
	}
	if w := r.Witness; w != nil {
		if l.Failure = (&Failure{Variable: s.Var, N: w.N, Left: w.Left, Right: w.Right}); s.Var == "" {
			l.Failure.N = s.Head().Shift
		}
		switch {
		case w.NotCount != nil && w.Left != "":
			l.Notes = append(l.Notes, fmt.Sprintf("It needs %s = %s, which is no count.", c.doc.Spell(*w.NotCount, ""), w.Left))
			l.Failure.Left = ""
		case w.NotCount != nil:
			l.Notes = append(l.Notes, "No counts, whole and not negative, can satisfy it there.")
		case w.Difference != nil:
			l.Residue = w.Difference.RatString()
		}
	}
	if m := r.Miscount; m != nil {
		l.Notes = append(l.Notes, fmt.Sprintf("From its own values and rules, the text gets %s for the count at n = %d, where the true count is %s.", m.Computed.RatString(), m.N, m.True.RatString()))
		if l.Failure == nil {
			l.Failure = &Failure{Variable: "n", N: m.N, Left: m.True.RatString(), Right: m.Computed.RatString()}
		}
	}
	if r.Repair != nil && r.Verdict == judge.Wrong {
		l.Repair = c.repair(r.Repair)
	}
}

// isPlain reports whether s can be written out in full: it has no formula but a constant.
func isPlain(s *notation.Statement) bool {
	varies := func(f *notation.Formula) bool { return f != nil && f.Kind != notation.Constant }
	return s.Tie == nil && !varies(s.Left.Free) && !varies(s.Right.Free)
}

func (c *checker) residue(i int, result *judge.Result) string {
	s := &c.doc.Statements[i]
	rest := notation.Side{Terms: c.finder.Residue(i, func(k int) bool { return result.Rulings[k].Verdict >= judge.Inherited })}
	switch hasFormula := s.Left.Free != nil || s.Right.Free != nil; {
	case len(rest.Terms) == 0:
		return "a function of " + s.Var + " alone"
	case hasFormula:
		return c.doc.SpellSide(rest, s.Var) + ", and a function of " + s.Var + " alone"
	}
	return c.doc.SpellSide(rest, s.Var)
}

func (c *checker) repair(r *judge.Repair) *Repair {
	s := &r.Mended
	spell := func(t notation.Term) string { return c.doc.SpellSide(notation.Side{Terms: []notation.Term{t}}, s.Var) }
	out := &Repair{Line: s.Line}
	if isPlain(s) {
		out.Statement = c.doc.Format(s)
	}
	switch r.Edit {
	case judge.EditValue:
		out.Kind, out.Edit = "value", "change the value"
	case judge.EditRange:
		out.Kind, out.Edit, out.Statement = "range", fmt.Sprintf("start the rule at %s = %d, and give the values before that", s.Var, s.Range.From), ""
	case judge.EditSign:
		r.Old.Coef = new(big.Rat).Abs(r.Old.Coef)
		out.Kind, out.Edit = "sign", "change the sign of "+spell(r.Old)
	case judge.EditSumEnd:
		out.Kind, out.Edit, out.Statement = "sum", "run the sum on to "+c.doc.Spell(r.New.Ref, ""), ""
		if r.New.Coef.Sign() < 0 {
			out.Edit = "leave " + c.doc.Spell(r.New.Ref, "") + " out of the sum"
		}
	case judge.EditIndex:
		out.Kind, out.Edit = "index", "write "+c.doc.Spell(r.New.Ref, s.Var)+" for "+c.doc.Spell(r.Old.Ref, s.Var)
	case judge.EditCoefficient:
		if out.Kind, out.Edit = "coefficient", "write "+spell(r.New)+" for "+spell(r.Old); r.New.Coef.Sign() == 0 {
			out.Edit = "drop " + spell(r.Old)
		}
	case judge.EditMissing:
		out.Kind, out.Edit = "term", "add "+spell(r.New)+" on the right"
	case judge.EditConstant:
		out.Kind, out.Edit = "constant", "change the constant term"
	}
	return out
}
