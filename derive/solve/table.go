package solve

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive/internal/notation"
)

// A table holds the first terms of every sequence, each as a form in the terms
// that nothing determines.
type table struct {
	*system
	horizon
	unknowns
	order, rank []int // the sequences in their order as unknowns at one index, and the inverse
	end         int   // the terms below this index have met every constraint
}

// tabulate imposes each rule at each n, in the order of the terms they compute.
func tabulate(ctx context.Context, s *system) (*table, error) {
	h, err := s.horizon()
	if err != nil {
		return nil, err
	}
	t := &table{system: s, horizon: h, unknowns: unknowns{solved: map[int]form{}}}
	t.orderSequences()
	// A sequence with no value of its own may start as late as steady + bound.
	t.end = 2*h.steady - h.first + 2*h.bound + 1
	if _, ok := s.firstGiven(s.main); !ok {
		t.end += h.bound
	}

	var moving []*rule
	var next, leads []int
	for _, r := range s.rules {
		if r.step > 0 {
			moving, next, leads = append(moving, r), append(next, r.from), append(leads, r.lead())
		} else if err := t.apply(r, 0); err != nil {
			return nil, err
		}
	}
	for index := h.first; index < t.end+h.bound; index++ {
		for i, r := range moving {
			for ; next[i] <= r.to && r.step*next[i]+leads[i] <= index; next[i] += r.period {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				if err := t.apply(r, next[i]); err != nil {
					return nil, err
				}
			}
		}
	}
	return t, nil
}

// orderSequences puts first the sequences whose values a person would give: those
// that rules look back at.
func (t *table) orderSequences() {
	lateness := make([]int, len(t.names))
	for seq, lag := range t.lags {
		if t.order = append(t.order, seq); lag == 0 {
			lateness[seq] = 1
		}
	}
	for _, r := range t.rules {
		if r.source == nil {
			lateness[r.sides[0].terms[0].seq] = 2
		}
	}
	slices.SortStableFunc(t.order, func(a, b int) int { return lateness[a] - lateness[b] })
	t.rank = make([]int, len(t.order))
	for rank, seq := range t.order {
		t.rank[seq] = rank
	}
}

func (t *table) at(p place) form { return t.resolve((p.index-t.first)*len(t.order) + t.rank[p.seq]) }

func (t *table) place(unknown int) place {
	return place{t.order[unknown%len(t.order)], unknown/len(t.order) + t.first}
}

// name spells a term as the text would.
func (t *table) name(p place) string {
	seq := t.names[p.seq]
	if p.seq < len(t.doc.Sequences) {
		seq = t.doc.Sequences[p.seq]
	}
	return t.doc.Spell(notation.Ref{Seq: seq, Shift: p.index}, "")
}

func (t *table) lookUp(x ref, n int) form {
	if p := x.at(n); p.index >= x.floor {
		return t.at(p)
	}
	return nil
}

// apply imposes a rule at one n.
func (t *table) apply(r *rule, n int) error {
	difference := accumulator{}
	for i, sign := range []*big.Rat{one, minusOne} {
		if err := t.addSide(difference, sign, r, r.sides[i], n); err != nil {
			return err
		}
	}
	if err := t.checkLimits(); err != nil || t.impose(difference.form()) {
		return err
	}
	return t.contradiction(r, n, difference.form()[0].coeff)
}

func (t *table) addSide(z accumulator, sign *big.Rat, r *rule, s side, n int) error {
	for _, x := range s.terms {
		c, err := t.coefficient(r, x)
		if err != nil {
			return err
		}
		if sign.Sign() < 0 {
			c = new(big.Rat).Neg(c)
		}
		t.add(z, c, t.lookUp(x.ref, n))
	}
	if s.free == nil {
		return nil
	}
	value, err := freeValue(r, s, n)
	if err == nil {
		t.add(z, sign, form{{constant, value}})
	}
	return err
}

// coefficient multiplies out the fixed terms in a product such as a(2)·a(n-2).
func (t *table) coefficient(r *rule, x term) (*big.Rat, error) {
	c := x.coeff
	for _, factor := range x.factors {
		value, ok := t.lookUp(factor, 0).value()
		if !ok {
			return nil, r.errorf("%s multiplies another term, so it needs a value; give it one", t.name(factor.at(0)))
		}
		c = new(big.Rat).Mul(c, value)
	}
	return c, nil
}

func freeValue(r *rule, s side, n int) (*big.Rat, error) {
	number, ok := s.free.At(n)
	if !ok {
		return nil, r.errorf("this has no value at n = %d, or one too large; state a range such as \"for n >= %d\", or use smaller powers", n, n+1)
	}
	value, ok := number.Rat()
	if !ok {
		return nil, r.errorf("%v is not rational; solve needs whole numbers or fractions", number)
	}
	return value, nil
}

func (t *table) contradiction(r *rule, n int, difference *big.Rat) error {
	if r.source == nil {
		// The fault shows in a running sum; name the line that has the sum.
		sum := r.sides[0].terms[0].seq
		i := slices.IndexFunc(t.rules, func(r *rule) bool {
			return slices.ContainsFunc(r.terms(), func(x term) bool { return x.seq == sum })
		})
		return &ContradictionError{t.rules[i].source.Line, fmt.Sprintf("fails where its sum reaches index %d", n)}
	}
	where := "fails"
	if r.step > 0 {
		where = fmt.Sprintf("fails at %s = %d", r.source.Var, n)
	}
	left := accumulator{}
	if err := t.addSide(left, one, r, r.sides[0], n); err != nil {
		return err
	}
	detail := fmt.Sprintf("%s, where the other lines make its sides differ by %s", where, new(big.Rat).Abs(difference).RatString())
	if value, ok := left.form().value(); ok {
		detail = fmt.Sprintf("%s, where its left side is %s and its right side %s", where, value.RatString(), new(big.Rat).Sub(value, difference).RatString())
	}
	return &ContradictionError{r.source.Line, detail}
}
