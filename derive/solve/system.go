package solve

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/internal/notation"
)

// A system is a document with every question of range settled.
type system struct {
	doc   *notation.Document
	names []string // of the sequences, the running sums last
	main  int
	rules []*rule
	given map[place]bool // the terms that are given a value
	base  int            // the least index that is, or 0
}

// A place is one term of one sequence.
type place struct{ seq, index int }

// A rule says that its two sides are equal at n = from, from+period, …, up to to.
type rule struct {
	source           *notation.Statement // nil for the definition of a running sum
	sides            [2]side
	from, to, period int
	step             int // of every index that varies; 0 if none does
}

const (
	endless = math.MaxInt
	noFloor = math.MinInt
)

type side struct {
	terms []term
	free  *notation.Formula
}

type term struct {
	ref
	coeff   *big.Rat
	factors []ref
}

// A ref is the term of seq at step·n + shift, which counts as 0 below floor.
type ref struct{ seq, step, shift, floor int }

func (r ref) at(n int) place { return place{r.seq, r.step*n + r.shift} }

func (r *rule) terms() []term { return slices.Concat(r.sides[0].terms, r.sides[1].terms) }

func (r *rule) varying() []term {
	return slices.DeleteFunc(r.terms(), func(t term) bool { return t.step == 0 })
}

// lead is the greatest shift of an index that varies.
func (r *rule) lead() int {
	return slices.MaxFunc(r.varying(), func(a, b term) int { return a.shift - b.shift }).shift
}

func (r *rule) errorf(format string, args ...any) error {
	return &derive.InputError{Line: r.source.Line, Column: r.source.Column, Message: fmt.Sprintf(format, args...)}
}

func newSystem(doc *notation.Document, main string) (*system, error) {
	if len(doc.Unread) > 0 {
		u := doc.Unread[0]
		return nil, &derive.InputError{Line: u.Line, Column: u.Column, Message: u.Message}
	}
	sums := slices.Sorted(maps.Keys(doc.Sums))
	s := &system{doc: doc, names: slices.Concat(doc.Sequences, sums), given: map[place]bool{}}
	ids := map[string]int{}
	for id, name := range s.names {
		ids[name] = id
	}
	for i := range doc.Statements {
		if statement := &doc.Statements[i]; statement.Tie == nil {
			r, err := newRule(statement, doc, ids)
			if err != nil {
				return nil, err
			}
			s.rules = append(s.rules, r)
		}
	}
	if !slices.ContainsFunc(s.rules, func(r *rule) bool { return r.step > 0 }) {
		return nil, &derive.InputError{Message: "found no recurrence; write one as a(n) = a(n-1) + a(n-2), or use guess for a list of terms"}
	}
	if main != "" {
		name, err := doc.Find(main)
		if err != nil {
			return nil, &derive.InputError{Message: err.Error()}
		}
		s.main = ids[name]
	}
	if err := s.settleRanges(ids); err != nil {
		return nil, err
	}
	for id, name := range doc.Sequences {
		if plain := plainName(name); !slices.Contains(s.names, plain) {
			s.names[id] = plain
		}
	}
	for _, key := range sums {
		s.rules = append(s.rules, sumRule(doc.Sums[key], ids[key], ids[doc.Sums[key].Seq]))
		s.names[ids[key]] = s.unusedName()
	}
	return s, nil
}

// plainName renames a row or column of an array, such as dp[n][3], as dp_3.
func plainName(name string) string {
	parts := strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune("[](),", c) })
	if i := slices.Index(parts[1:], "n"); i >= 0 {
		return strings.Join(slices.Delete(parts, i+1, i+2), "_")
	}
	return name
}

// unusedName names a running sum.
func (s *system) unusedName() string {
	name := "S"
	for i := 2; slices.Contains(s.names, name); i++ {
		name = fmt.Sprint("S", i)
	}
	return name
}

func newRule(statement *notation.Statement, doc *notation.Document, ids map[string]int) (*rule, error) {
	r := &rule{source: statement, period: 1}
	convert := func(from notation.Ref) ref {
		to := ref{ids[from.Seq], from.Step, from.Shift, noFloor}
		if sum, ok := doc.Sums[from.Seq]; ok {
			to.floor = sum.Floor
		} else if statement.Range.Padded {
			to.floor = 0
		}
		return to
	}
	for i, from := range []notation.Side{statement.Left, statement.Right} {
		r.sides[i].free = from.Free
		for _, t := range from.Terms {
			if r.step = cmp.Or(r.step, t.Step); t.Step != 0 && t.Step != r.step {
				return nil, r.errorf("the indices here grow at different rates, as n and 2n do; solve needs indices that differ by constants")
			}
			converted := term{ref: convert(t.Ref), coeff: t.Coef}
			for _, factor := range t.Factors {
				converted.factors = append(converted.factors, convert(factor))
			}
			r.sides[i].terms = append(r.sides[i].terms, converted)
		}
	}
	if statement.Var != "" && r.step == 0 {
		return nil, r.errorf("%s is in no index here; write a rule such as a(%[1]s) = a(%[1]s-1) + 1", statement.Var)
	}
	return r, nil
}

// sumRule defines the running sum h of the sequence seq.
func sumRule(sum notation.Sum, h, seq int) *rule {
	r := &rule{from: sum.Floor, to: endless, period: 1, step: 1}
	add := func(side, seq, lag int, c *big.Int) {
		if c.Sign() != 0 {
			r.sides[side].terms = append(r.sides[side].terms, term{ref: ref{seq, 1, -lag, sum.Floor}, coeff: new(big.Rat).SetInt(c)})
		}
	}
	add(0, h, 0, sum.Weights.Den[0])
	for lag := 1; lag < len(sum.Weights.Den); lag++ {
		add(1, h, lag, new(big.Int).Neg(sum.Weights.Den[lag]))
	}
	for lag, c := range sum.Weights.Num {
		add(1, seq, lag, c)
	}
	return r
}
