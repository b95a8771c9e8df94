package judge

import (
	"iter"
	"slices"

	"github.com/tilerec/tilerec/derive/check/internal/sparse"
	"github.com/tilerec/tilerec/derive/internal/notation"
	"github.com/tilerec/tilerec/derive/internal/notation/surd"
)

// A rowBuilder adds up terms, putting in those that are known.
type rowBuilder struct {
	*judge
	cells    []sparse.Cell
	constant sparse.Num
	padded   bool
}

func (b *rowBuilder) add(coef sparse.Num, seq string, index int) {
	known := b.Known[seq]
	sum, isSum := b.Doc.Sums[seq]
	switch {
	case isSum && index < sum.Floor, b.padded && index < 0:
	case known != nil && index >= known.First:
		b.constant = b.constant.Add(coef.Mul(known.At(index)))
	default:
		b.cells = append(b.cells, sparse.Cell{Var: b.variable(seq, index), Coef: coef})
	}
}

func (b *rowBuilder) addTerms(terms []notation.Term, n int, sign sparse.Num) {
	for _, t := range terms {
		coef := sparse.FromRat(t.Coef).Mul(sign)
		for _, factor := range t.Factors {
			x, _ := b.eager.Value(b.single(factor, 0))
			coef = coef.Mul(x)
		}
		b.add(coef, t.Seq, t.At(n))
	}
}

func (b *rowBuilder) row() sparse.Row { return sparse.NewRow(b.cells, b.constant) }

// single returns the row whose value is one term at n.
func (j *judge) single(ref notation.Ref, n int) sparse.Row {
	b := rowBuilder{judge: j}
	b.add(sparse.Int(1), ref.Seq, ref.At(n))
	return b.row()
}

// resolves reports whether the terms that s uses as coefficients have values.
func (j *judge) resolves(s *notation.Statement) bool {
	for _, t := range s.Terms() {
		for _, factor := range t.Factors {
			if _, ok := j.eager.Value(j.single(factor, 0)); !ok {
				return false
			}
		}
	}
	return true
}

// row returns the equation of s at n, or false where a formula of s has no value.
func (j *judge) row(s *notation.Statement, n int) (sparse.Row, bool) {
	b := rowBuilder{judge: j, padded: s.Range.Padded}
	if s.Left.Free != nil || s.Right.Free != nil {
		left, ok := s.Left.FreeAt(n)
		right, defined := s.Right.FreeAt(n)
		if !ok || !defined {
			return sparse.Row{}, false
		}
		x, rational := left.Sub(right).Rat()
		if !rational {
			return sparse.Row{Const: sparse.Int(1)}, true // no rational terms can meet it
		}
		b.constant = sparse.FromRat(x)
	}
	b.addTerms(s.Left.Terms, n, sparse.Int(1))
	b.addTerms(s.Right.Terms, n, sparse.Int(-1))
	return b.row(), true
}

// instances yields the equations of s for the n of its range from first to last.
func (j *judge) instances(s *notation.Statement, first, last int) iter.Seq2[int, sparse.Row] {
	if s.Var == "" {
		first = max(first, 0)
	}
	return func(yield func(int, sparse.Row) bool) {
		for n := first; n <= last; n++ {
			if !s.Range.Admits(n) {
				continue
			}
			j.spend(&j.eager)
			if row, ok := j.row(s, n); ok && !yield(n, row) {
				return
			}
		}
	}
}

// defineSums adds the equations that tie each sum to its sequence.
func (j *judge) defineSums(system *sparse.System) {
	for _, rule := range j.Doc.Definitions() {
		key := rule.Left.Terms[0].Seq
		sum := j.Doc.Sums[key]
		for k := sum.Floor; k <= j.end/j.scale[key]; k++ {
			b := rowBuilder{judge: j, padded: j.Doc.First(sum.Seq) == 0}
			b.addTerms(rule.Left.Terms, k, sparse.Int(1))
			b.addTerms(slices.DeleteFunc(slices.Clone(rule.Right.Terms), func(t notation.Term) bool { return t.At(k) < sum.Floor }), k, sparse.Int(-1))
			j.spend(system)
			system.Add(b.row())
		}
	}
}

// sideValue returns what the equations so far make of one side at n.
func (j *judge) sideValue(s *notation.Statement, side notation.Side, n int) (surd.Number, bool) {
	b := rowBuilder{judge: j, padded: s.Range.Padded}
	b.addTerms(side.Terms, n, sparse.Int(1))
	x, ok := j.eager.Value(b.row())
	free, _ := side.FreeAt(n)
	return free.Add(surd.FromRat(x.Rat())), ok
}

// witnessAt describes the failure of s at n.
func (j *judge) witnessAt(s *notation.Statement, n int, row sparse.Row) *Witness {
	left, ok := j.sideValue(s, s.Left, n)
	right, known := j.sideValue(s, s.Right, n)
	if ok && known {
		return &Witness{N: n, Left: left.String(), Right: right.String()}
	}
	w := &Witness{N: n}
	if _, rational := s.Free(n); rational {
		difference, _ := j.eager.Value(row)
		w.Difference = difference.Rat()
	}
	return w
}

// witness finds the least n from first on at which s fails: against the lines
// above if possible, else given that it holds for smaller n.
func (j *judge) witness(s *notation.Statement, first int, skip func(int, sparse.Row) bool) *Witness {
	var w *Witness
	mark := j.eager.Mark()
	for n, row := range j.instances(s, first, j.last(s)) {
		if !skip(n, row) && j.eager.Add(row) == sparse.Conflict {
			w = j.witnessAt(s, n, row)
			break
		}
	}
	if j.eager.Undo(mark); w == nil {
		return nil
	}
	for n, row := range j.instances(s, w.N, min(w.N+settling, j.last(s))) {
		if j.eager.Reduce(row).Outcome() == sparse.Conflict && !skip(n, row) {
			return j.witnessAt(s, n, row)
		}
	}
	return w
}

// start returns the first n of s, where the values above it end.
func (j *judge) start(s *notation.Statement) int {
	if s.Var == "" {
		return 0
	}
	return j.Doc.Start(s)
}
