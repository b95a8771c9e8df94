package judge

// Judging with no true counts. What says something new is taken as given, and
// all else must be implied by the lines above.

import (
	"github.com/tilerec/tilerec/derive/check/internal/sparse"
	"github.com/tilerec/tilerec/derive/internal/ints"
	"github.com/tilerec/tilerec/derive/internal/notation"
)

func (j *judge) byAlgebra(i int) Ruling {
	s := &j.Doc.Statements[i]
	wrong := func() Ruling { return Ruling{Verdict: Wrong, Witness: j.witnessAbove(s)} }
	switch found := j.Finder.Findings[i]; {
	case s.Var == "":
		row, _ := j.row(s, 0)
		if outcome := j.eager.Add(row); outcome != sparse.Conflict {
			return Ruling{Verdict: map[sparse.Outcome]Verdict{sparse.New: Given, sparse.Implied: Follows}[outcome]}
		}
		return wrong()
	case found.Follows && !j.citesWrong(i):
		return j.checkStart(s, Follows, j.provedFrom(i))
	case s.Range.HasTo:
		if j.assume(s) {
			return Ruling{Verdict: Given}
		}
		return wrong()
	case j.implied(s):
		return j.checkStart(s, True, j.lateStart(s))
	case found.Follows || found.Partial.Period > 0 && j.citesWrong(i):
		return wrong()
	case isSymmetry(s) || s.Given:
		if j.assume(s) {
			return Ruling{Verdict: Given}
		}
	case j.raisesRank(s):
		if verdict := j.byResidue(s); verdict != Wrong && j.assume(s) {
			return Ruling{Verdict: verdict}
		}
	case j.impliedWithLaterValues(i):
		return Ruling{Verdict: True}
	}
	return wrong()
}

// byResidue judges a rule that says something new, but perhaps only for some
// residues of n, as after a sum for even n alone. For the others it must follow.
func (j *judge) byResidue(s *notation.Statement) Verdict {
	speed, _ := j.clock(s)
	verdict, part := Given, *s
	part.Range.Period = ints.LCM(s.Range.Period, j.period/ints.GCD(j.period, speed))
	for residue := range min(part.Range.Period, notation.MaxStep) {
		if part.Range.Residue = residue; part.Range.Period == s.Range.Period || (residue-s.Range.Residue)%s.Range.Period != 0 || j.raisesRank(&part) {
			continue
		}
		if verdict = Follows; !j.implied(&part) {
			return Wrong
		}
	}
	return verdict
}

// witnessAbove finds where the lines above make s fail, if they give it values at all.
func (j *judge) witnessAbove(s *notation.Statement) *Witness {
	for n, row := range j.instances(s, j.start(s), j.last(s)) {
		if j.eager.Reduce(row).Outcome() == sparse.Conflict {
			if w := j.witnessAt(s, n, row); w.Left != "" || s.Var == "" {
				return w
			}
			break // the residue says more than one difference does
		}
	}
	return nil
}

// checkStart tries the first n of a statement that holds for all later ones.
func (j *judge) checkStart(s *notation.Statement, verdict Verdict, last int) Ruling {
	r := Ruling{Verdict: verdict}
	for n, row := range j.instances(s, j.start(s), min(last, j.last(s))) {
		if j.eager.Reduce(row).Outcome() != sparse.Conflict {
			continue
		}
		if r.Witness = j.witnessAt(s, n, row); s.Range.HasFrom {
			return Ruling{Verdict: Wrong, Witness: r.Witness}
		}
		r.Excuse, r.HoldsFrom = FirstTerms, n+1
	}
	return r
}

// assume adds s to the system, unless it conflicts.
func (j *judge) assume(s *notation.Statement) bool {
	mark := j.eager.Mark()
	for n, row := range j.instances(s, j.givenStart(s), j.last(s)) {
		if j.eager.Add(row) == sparse.Conflict && (s.Range.HasFrom || s.Given || isSymmetry(s) || n >= j.lateStart(s)) {
			j.eager.Undo(mark)
			return false
		}
	}
	return true
}

// givenStart is start, but takes f(0) = 0, f(1) = 1, f(2) = 2 below a rule as its initial values too.
func (j *judge) givenStart(s *notation.Statement) int {
	n, head := j.start(s), s.Head()
	for i := range j.Doc.Statements {
		v := &j.Doc.Statements[i]
		if ref, ok := v.Value(); ok && ref == (notation.Ref{Seq: head.Seq}) && v.Right.Free == nil && v.Line > s.Line && !s.Range.HasFrom && j.Doc.States(head.Seq, head.At(n)) {
			return n + 1
		}
	}
	return n
}

// inner returns the last n at which the missing equations past the end can't matter to s.
func (j *judge) inner(s *notation.Statement) int {
	if speed, _ := j.clock(s); speed > 0 {
		return j.at(s, j.end-j.margin)
	}
	return j.last(s)
}

// implied reports whether the system makes s hold for all large n.
func (j *judge) implied(s *notation.Statement) bool {
	last := j.inner(s)
	first := last - (j.dimension+1)*j.period
	if speed, _ := j.clock(s); speed > 0 {
		first = j.at(s, j.end-j.margin-(j.dimension+1)*j.period)
	}
	for _, row := range j.instances(s, max(first, j.Doc.Earliest(s)), last) {
		if j.eager.Reduce(row).Outcome() != sparse.Implied {
			return false
		}
	}
	// The n between the start and that stretch lie among stated values, which may break the rule.
	for _, row := range j.instances(s, max(j.lateStart(s), j.start(s)), first) {
		if j.eager.Reduce(row).Outcome() == sparse.Conflict {
			return false
		}
	}
	return true
}

// raisesRank reports whether s goes on saying something new in each period. A
// rule that doesn't can only narrow the state, and so at most D times.
func (j *judge) raisesRank(s *notation.Statement) bool {
	if speed, _ := j.clock(s); speed == 0 {
		return false // it is about fixed terms alone, as f(0) = n is
	}
	defer j.eager.Undo(j.eager.Mark())
	last, newest := j.inner(s), -notation.MaxShift
	for n, row := range j.instances(s, j.start(s), last) {
		if j.eager.Add(row) == sparse.New {
			newest = n
		}
	}
	return newest > j.at(s, j.end-j.margin-j.period)
}

// impliedWithLaterValues reports whether statement i holds once the values that the text gives below it are known.
func (j *judge) impliedWithLaterValues(i int) bool {
	defer j.eager.Undo(j.eager.Mark())
	more := false
	for k := i + 1; k < len(j.Doc.Statements); k++ {
		if _, ok := j.Doc.Statements[k].Value(); ok {
			row, _ := j.row(&j.Doc.Statements[k], 0)
			more = j.eager.Add(row) == sparse.New || more
		}
	}
	return more && j.implied(&j.Doc.Statements[i])
}
