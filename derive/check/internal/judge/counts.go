package judge

// Judging against true counts. Nearly every statement simply holds wherever its
// terms exist, and is added to the eager system. One that conflicts there is wrong
// only if it also conflicts in the firm system, which leaves out the first few n
// of each rule that states no range.

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive/check/internal/sparse"
	"github.com/tilerec/tilerec/derive/internal/ints"
	"github.com/tilerec/tilerec/derive/internal/notation"
)

// firmIndex is the index from which a rule that defines a helper is held to,
// so that a wrong value of the helper can't pass as an early exception.
const firmIndex = 3

func (j *judge) byCounts(i int) Ruling {
	s, found := &j.Doc.Statements[i], j.Finder.Findings[i]
	r := Ruling{Verdict: True}
	last := j.last(s)
	proved := found.Follows && !slices.ContainsFunc(found.Cites, func(k int) bool { return j.rulings[k].Verdict >= Unproved || j.rulings[k].Excuse == AllZero })
	if proved {
		r.Verdict = Follows
		last = min(last, j.provedFrom(i))
	} else if j.defines(s) || isSymmetry(s) || s.Given {
		r.Verdict = Given
	}
	mark := j.eager.Mark()
	conflict, informs := false, false
	for n, row := range j.instances(s, j.Doc.Earliest(s), last) {
		if excuse := j.excuse(s, n, row); excuse != NoExcuse {
			if r.Excuse == NoExcuse {
				r.Excuse, r.Witness = excuse, j.witnessAt(s, n, row)
			}
			continue
		}
		outcome := j.eager.Add(row)
		if conflict = outcome == sparse.Conflict; conflict {
			break
		}
		informs = outcome == sparse.New
	}
	if informs && r.Verdict == True && j.hasUnruled(s) {
		r.Verdict = Given
	}
	if (found.Follows || found.Partial.Period > 0 && !informs) && !j.citesWrong(i) {
		r.Verdict = Follows
	}
	if !conflict && (proved || j.notCount(&j.eager, s) == nil) {
		return r
	}
	j.eager.Undo(mark)
	return j.afterConflict(i, r)
}

// hasUnruled reports whether s mentions a helper that no rule above computes.
func (j *judge) hasUnruled(s *notation.Statement) bool {
	return slices.ContainsFunc(s.Terms(), func(t notation.Term) bool { return j.ruled[t.Seq] == nil && j.isCount(t.Seq) })
}

// provedFrom returns an n from which statement i follows from instances that are beyond doubt.
func (j *judge) provedFrom(i int) int {
	s := &j.Doc.Statements[i]
	from := j.lateStart(s)
	for _, u := range j.Finder.Findings[i].Uses {
		from = max(from, (j.lateStart(&j.Doc.Statements[u.Statement])*u.Den-u.Shift)/u.Num)
	}
	for _, f := range formulas(s) {
		from = max(from, f.From+j.span)
	}
	if len(j.Finder.Findings[i].Cites) > len(j.Finder.Findings[i].Uses) || len(j.Doc.Sums) > 0 {
		return j.last(s)
	}
	return from + s.Range.Period
}

// afterConflict decides whether a statement that can't hold at every n is wrong or excused.
func (j *judge) afterConflict(i int, r Ruling) Ruling {
	s := &j.Doc.Statements[i]
	excused := func(n int, row sparse.Row) bool { return j.excuse(s, n, row) != NoExcuse }
	var witness *Witness
	if !j.Quick {
		witness = j.witness(s, j.start(s), excused)
	}
	firm := j.firmSystem(i)
	mark := firm.Mark()
	if ok := j.addFirm(firm, i); !ok {
		firm.Undo(mark)
		if witness == nil && !j.Quick {
			witness = j.witness(s, j.Doc.Earliest(s), excused)
		}
		return Ruling{Verdict: Wrong, Witness: witness}
	}
	if w := j.notCount(firm, s); w != nil {
		firm.Undo(mark)
		return Ruling{Verdict: Wrong, Witness: cmp.Or(witness, w)}
	}
	j.firmed = i + 1
	from, failed := j.firmFrom(i), false
	for n, row := range j.instances(s, from, j.last(s)) {
		if !excused(n, row) && j.eager.Add(row) == sparse.Conflict && !failed {
			failed, r.Excuse, r.Witness = true, Unlinked, witness
		}
	}
	for n := from - 1; n >= j.Doc.Earliest(s) && s.Var != ""; n-- {
		if row, ok := j.row(s, n); ok && s.Range.Admits(n) && !excused(n, row) && j.eager.Add(row) == sparse.Conflict && !failed {
			if failed = true; n >= j.start(s) {
				r.Excuse, r.HoldsFrom, r.Witness = FirstTerms, n+1, j.witnessAt(s, n, row)
			}
		}
	}
	return r
}

// firmSystem brings the firm system up to statement i.
func (j *judge) firmSystem(i int) *sparse.System {
	if j.firm == nil {
		j.firm = new(sparse.System)
		j.defineSums(j.firm)
	}
	for ; j.firmed < i; j.firmed++ {
		if v := j.rulings[j.firmed].Verdict; v >= Given && v <= True && j.Doc.Statements[j.firmed].Tie == nil && (v != Follows || j.Doc.Statements[j.firmed].Range.HasFrom) {
			j.addFirm(j.firm, j.firmed)
		}
	}
	return j.firm
}

// firmFrom returns the first n at which statement i has no excuse.
func (j *judge) firmFrom(i int) int {
	s := &j.Doc.Statements[i]
	if s.Var == "" || s.Range.HasFrom || s.Range.HasTo {
		return j.Doc.Earliest(s)
	}
	from := j.lateStart(s)
	hasHelper := slices.ContainsFunc(j.unknowns(s), func(t notation.Term) bool { return j.Doc.Base(t.Seq) == t.Seq })
	if hasHelper && !j.Finder.Findings[i].Follows && len(s.Left.Terms) == 1 && len(s.Right.Terms) > 0 && (j.rulings[i].Verdict == Given || j.rulings[i].Verdict == Unjudged && j.defines(s)) {
		early, _ := j.driven(s, map[drive]bool{})
		for _, t := range s.Terms() {
			if t.Step > 0 {
				early = max(early, ints.FloorDiv(firmIndex-t.Shift-1, t.Step)+1)
			}
		}
		from = min(from, early)
	}
	return from
}

func (j *judge) addFirm(firm *sparse.System, i int) bool {
	s := &j.Doc.Statements[i]
	last := j.last(s)
	if j.rulings[i].Verdict == Follows {
		last = min(last, j.provedFrom(i))
	}
	for n, row := range j.instances(s, j.firmFrom(i), last) {
		if j.spend(firm); j.excuse(s, n, row) == NoExcuse && firm.Add(row) == sparse.Conflict {
			return false
		}
	}
	return true
}

func hasConstant(s *notation.Statement) bool {
	fixed := func(t notation.Term) bool { return t.Step == 0 }
	return s.Left.Free != nil || s.Right.Free != nil || slices.ContainsFunc(s.Left.Terms, fixed) || slices.ContainsFunc(s.Right.Terms, fixed)
}

// excuse says whether the equation of s at n fails in a way that is let pass.
func (j *judge) excuse(s *notation.Statement, n int, row sparse.Row) Excuse {
	if row.Const.Sign() == 0 {
		return NoExcuse
	}
	if len(s.Left.Terms) == 1 && len(s.Right.Terms) == 0 && len(row.Cells) == 0 {
		head := s.Left.Terms[0]
		if x, ok := s.Free(n); ok && x.Sign() == 0 && head.At(n) == 0 && j.Known[head.Seq] == j.Known[j.Main] {
			return EmptyBoard
		}
	}
	if s.Var == "" || !hasConstant(s) {
		return NoExcuse
	}
	excuse := NoExcuse
	for _, t := range s.Terms() {
		known := j.Known[j.Doc.Base(t.Seq)]
		if t.Step == 0 || known == nil {
			continue
		}
		if x, ok := j.eager.Value(j.single(t.Ref, n)); !ok || x.Sign() != 0 {
			return NoExcuse
		}
		if period, _ := known.Stride(); period > 1 || len(row.Cells) == 0 && known.Order() > 0 {
			excuse = AllZero
		}
	}
	return excuse
}

// findSigned finds the helpers that the text itself makes differences or quotients, and so no counts.
func (j *judge) findSigned() {
	j.signed = map[string]bool{}
	seen := map[string]bool{}
	odd := func(t notation.Term) bool { return t.Coef.Sign() < 0 || !t.Coef.IsInt() || j.signed[t.Seq] }
	for i := range j.Doc.Statements {
		s := &j.Doc.Statements[i]
		terms := s.Terms()
		if ref, ok := s.Value(); ok {
			x, _ := s.Free(0)
			j.signed[ref.Seq] = j.signed[ref.Seq] || x.Sign() > 0 || !x.IsInt()
			continue
		}
		for _, side := range [][2]notation.Side{{s.Left, s.Right}, {s.Right, s.Left}} {
			if len(side[0].Terms) == 1 && !seen[side[0].Terms[0].Seq] {
				name := side[0].Terms[0].Seq
				explicit := !slices.ContainsFunc(side[1].Terms, func(t notation.Term) bool { return t.Seq == name })
				j.signed[name] = j.signed[name] || explicit && (slices.ContainsFunc(side[1].Terms, odd) || side[1].Free != nil)
			}
		}
		for _, t := range terms {
			seen[t.Seq] = true
		}
	}
}

func (j *judge) isCount(seq string) bool {
	return j.Known[seq] == nil && !j.signed[seq] && j.Doc.Base(seq) == seq
}

// notCount looks for a helper of s that the system makes negative or fractional.
func (j *judge) notCount(system *sparse.System, s *notation.Statement) *Witness {
	helpers := slices.DeleteFunc(s.Terms(), func(t notation.Term) bool { return !j.isCount(t.Seq) })
	if _, isValue := s.Value(); len(helpers) == 0 || isValue {
		return nil
	}
	onlyCounts := !slices.ContainsFunc(s.Terms(), func(t notation.Term) bool { return j.Known[t.Seq] == nil && !j.isCount(t.Seq) })
	flaw := func(n int, row sparse.Row) *Witness {
		for k, t := range helpers {
			if k > 0 && t.Seq == helpers[k-1].Seq || t.At(n) < 0 {
				continue
			}
			if x, ok := system.Value(j.single(t.Ref, n)); ok && (x.Sign() < 0 || !x.IsInt()) {
				return &Witness{N: n, Left: x.Rat().RatString(), NotCount: &notation.Ref{Seq: t.Seq, Shift: t.At(n)}}
			}
		}
		if onlyCounts && j.excuse(s, n, row) == NoExcuse && !countsSolve(row) {
			return &Witness{N: n, NotCount: &notation.Ref{Seq: helpers[0].Seq, Shift: helpers[0].At(n)}}
		}
		return nil
	}
	first, late := j.start(s), 0
	if s.Var != "" {
		late = j.lateStart(s)
	}
	for n, row := range j.instances(s, late, min(j.last(s), late+4*j.period*s.Range.Period+8)) {
		if w := flaw(n, row); w != nil {
			for k, row := range j.instances(s, first, n) {
				if earlier := flaw(k, row); earlier != nil {
					return earlier
				}
			}
			return w
		}
	}
	return nil
}

// countsSolve reports whether the signs and the common factor of a row leave room for a solution in counts.
func countsSolve(row sparse.Row) bool {
	if len(row.Cells) == 0 || row.Const.Sign() == 0 {
		return true
	}
	factor, opposed := new(big.Int), false
	for _, c := range row.Cells {
		if !c.Coef.IsInt() {
			return true
		}
		factor.GCD(nil, nil, factor, c.Coef.Rat().Num())
		opposed = opposed || c.Coef.Sign() != row.Const.Sign()
	}
	return opposed && row.Const.IsInt() && new(big.Int).Rem(row.Const.Rat().Num(), factor).Sign() == 0
}
