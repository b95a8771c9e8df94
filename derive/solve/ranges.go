package solve

import (
	"fmt"
	"math"
	"slices"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/internal/ints"
	"github.com/tilerec/tilerec/derive/internal/notation"
)

// maxOrder limits the order that a system could have, and the distance from its
// first value to where its last rule starts.
const maxOrder = 10_000

var errTooLate = &derive.LimitError{Limit: fmt.Sprintf("the values and ranges of a system must lie within %d terms of each other", maxOrder)}

// settleRanges gives each rule its first and last n. Unlike the lines of a
// derivation, those of a system have no order: values count wherever they stand.
func (s *system) settleRanges(ids map[string]int) error {
	var open []*rule
	for _, r := range s.rules {
		if r.step > 0 {
			stated := r.source.Range
			r.from, r.to, r.period = stated.From, stated.To, stated.Period
			// A program's loop ends where its array does; the rule goes on.
			if !stated.HasTo || r.source.Code && stated.From < stated.To && len(r.terms()) > 1 {
				r.to = endless
			}
		}
		if r.to == endless || r.step > 0 && len(r.terms()) > 1 {
			open = append(open, r)
		} else if err := s.markGiven(r, ids); err != nil {
			return err
		}
	}
	if len(s.given) > 0 {
		s.base = math.MaxInt
	}
	for p := range s.given {
		s.base = min(s.base, p.index)
	}
	for _, r := range open {
		if !r.source.Range.HasFrom {
			r.from = s.start(r, ids)
		}
		r.from = admitted(r, r.from)
	}
	return nil
}

// markGiven records the values that a statement about finitely many terms gives.
func (s *system) markGiven(r *rule, ids map[string]int) error {
	if len(r.terms()) == 0 {
		return nil
	}
	head := r.source.Head()
	if r.step > 0 {
		if !r.source.Range.HasFrom {
			r.from = ints.CeilDiv(-head.Shift, r.step)
		}
		r.from = admitted(r, r.from)
	}
	if (r.to-r.from)*r.step > maxOrder {
		return errTooLate
	}
	for n := r.from; n <= r.to; n += r.period {
		s.given[place{ids[head.Seq], head.At(n)}] = true
	}
	return nil
}

// start returns the first n at which a rule's terms exist, and it has something to
// compute.
func (s *system) start(r *rule, ids map[string]int) int {
	head := r.source.Head()
	n := ints.CeilDiv(s.base-head.Shift, r.step)
	for _, t := range r.source.Terms() {
		if sum, ok := s.doc.Sums[t.Seq]; ok && t.Step > 0 {
			n = max(n, ints.CeilDiv(sum.Floor-sum.Slack-t.Shift, r.step))
		} else if t.Step > 0 && !r.source.Range.Padded {
			n = max(n, ints.CeilDiv(s.base-t.Shift, r.step))
		}
	}
	// A symmetry such as B(n) = C(n) may pass a value either way.
	targets := r.varying()
	if len(targets) != 2 || targets[0].shift != targets[1].shift {
		targets = []term{{ref: ref{seq: ids[head.Seq], step: head.Step, shift: head.Shift}}}
		if first, ok := s.firstGiven(ids[head.Seq]); ok {
			n = max(n, ints.CeilDiv(first-head.Shift, r.step))
		}
	}
	for n = admitted(r, n); !slices.ContainsFunc(targets, func(t term) bool { return !s.given[t.at(n)] }); {
		n += r.period
	}
	return n
}

// firstGiven returns the least index at which seq has a value.
func (s *system) firstGiven(seq int) (first int, ok bool) {
	for p := range s.given {
		if p.seq == seq && (!ok || p.index < first) {
			first, ok = p.index, true
		}
	}
	return first, ok
}

// admitted returns the first number from n on that passes a rule's guard, such as "n even".
func admitted(r *rule, n int) int {
	residue := r.source.Range.Residue
	return ints.CeilDiv(n-residue, r.period)*r.period + residue
}

// A horizon says how far a system must be followed.
//
// From index steady on, the same rules hold in every period. They tie each new term
// to a state of some size d: the latest terms of each sequence, as far back as any
// rule looks, with those of the extra terms. The states that can be continued for
// k more periods form a falling chain of subspaces, so d periods of looking ahead
// find every constraint; and a solution can then be continued by one linear map a
// period, so its terms obey a recurrence of order at most bound = d·period.
type horizon struct {
	first, steady, bound int
	lags                 []int // how far back rules look at each sequence
}

func (s *system) horizon() (horizon, error) {
	h := horizon{first: s.base, steady: s.base, lags: make([]int, len(s.names))}
	size, period := 1, 1 // the 1 is for constants
	for _, r := range s.rules {
		for _, t := range r.terms() {
			for _, x := range append([]ref{t.ref}, t.factors...) {
				index := x.at(r.from).index
				h.first, h.steady = min(h.first, max(index, x.floor)), max(h.steady, index+1)
			}
		}
		if r.step == 0 {
			continue
		}
		lead := r.lead()
		if r.to != endless {
			h.steady = max(h.steady, r.step*r.to+lead+1)
		} else if period = ints.LCM(period, r.step*r.period); period > maxOrder {
			break
		}
		for _, t := range r.varying() {
			h.lags[t.seq] = max(h.lags[t.seq], lead-t.shift)
			if t.floor != noFloor {
				h.steady = max(h.steady, t.floor+lead-t.shift)
			}
		}
		for _, side := range r.sides {
			switch f := side.free; {
			case f == nil || f.Kind == notation.Constant || r.to != endless:
			case f.Kind != notation.Recurrent:
				return h, r.errorf("an extra term must be a constant, a polynomial of modest degree, a power such as 2^n, or a sum of their products")
			default:
				size, h.steady = size+f.Order, max(h.steady, r.step*max(f.From, r.from)+lead)
			}
		}
	}
	for _, lag := range h.lags {
		size += lag
	}
	if h.bound = size * period; period > maxOrder || h.bound > maxOrder+1 {
		return h, &derive.LimitError{Limit: fmt.Sprintf("this system could have an order above %d, the limit", maxOrder)}
	}
	if h.steady-h.first > maxOrder+1 {
		return h, errTooLate
	}
	return h, nil
}
