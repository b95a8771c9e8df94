package equations

import (
	"math/big"
	"slices"
)

// A row is an equation, Σ terms = 0, on the way to being written down. It becomes
// a line only when it must, so that one line can take several substitutions.
// Extra terms and ranges play no part in the search; see [page.add].
type row struct {
	terms   sum
	uses    sum // over the lines written so far
	subject int // the sequence that it is about
	base    int // the line that it started from
	step    Step
	written bool // it is line base, exactly
}

// A draft is a line written during the search, which may never be needed.
type draft struct {
	row
	left sum
}

// Limits to what one line may do, beyond clearing one sequence with one line.
const (
	maxSubstituted = 5 // terms replaced at once
	maxCombined    = 4 // shifted lines added up
)

// lineWeight is the cost of one more line, in the units of [sum.weight].
const lineWeight = 12

func (d draft) weight() int { return lineWeight + d.terms.weight() + d.uses.weight() }

// write makes r a line with whole coefficients, its latest term at n, and the
// terms left on its left. It returns the row that stands for that line.
func (s *search) write(r row, left sum) row {
	scale, shift := r.terms.wholeScale(), -r.terms.latest()
	if left[0].coeff.Sign() < 0 {
		scale.Neg(scale)
	}
	if r.written {
		r.step = Rearrange
	}
	r.terms, r.uses = r.terms.times(scale, shift), r.uses.times(scale, shift)
	return s.record(draft{r, left.times(scale, shift)})
}

func (s *search) record(d draft) row {
	id := len(s.drafts)
	s.drafts = append(s.drafts, d)
	return row{terms: d.terms, uses: sum{{id, 0, one}}, subject: d.subject, base: id, written: true}
}

// settle writes r, if it is not a line yet, as a recurrence for its subject.
func (s *search) settle(r row) row {
	if r.written {
		return r
	}
	if r.terms.span(r.subject) < 0 {
		latest := r.terms.latest()
		r.subject = r.terms[slices.IndexFunc(r.terms, func(e entry) bool { return e.shift == latest })].id
	}
	return s.write(r, r.terms.of(r.subject)[:1])
}

// solveFor writes r ready to clear x from other rows. A line that will be
// substituted must have x alone on its left.
func (s *search) solveFor(r row, x int) row {
	column := r.terms.of(x)
	if r.written {
		if left := s.drafts[r.base].left; len(column) > 1 || len(left) == 1 && left[0].id == x {
			return r
		}
	}
	return s.write(r, column)
}

// reduce shortens r's span in x below the pivot's, as one step that a reader can
// follow. If r has work pending that would obscure it, r is written first.
func (s *search) reduce(r, pivot row, x int) row {
	step := Combine
	if pivot.terms.span(x) == 0 {
		step = Substitute
	}
	if step == Substitute && !s.canSubstitute(r, x) {
		r = s.settle(r)
	}
	z := s.remainder(r, pivot, x)
	if step == Combine && !r.written && (r.step != Combine || len(z.uses) > maxCombined) {
		z = s.remainder(s.settle(r), pivot, x)
	}
	z.step = step
	return z
}

// canSubstitute reports whether x can be replaced along with the substitutions
// pending in r, none of which may have brought in x.
func (s *search) canSubstitute(r row, x int) bool {
	if r.written {
		return true
	}
	brings := func(e entry) bool { return e.id != r.base && s.drafts[e.id].terms.span(x) >= 0 }
	return r.step == Substitute && len(r.uses)-1+len(r.terms.of(x)) <= maxSubstituted && !slices.ContainsFunc(r.uses, brings)
}

// remainder is one division of Euclid's algorithm. A shift can be undone, so a
// term can be cancelled at either end; it takes the end that leaves less to read.
func (s *search) remainder(r, pivot row, x int) row {
	by := pivot.terms.of(x)
	for r.terms.span(x) >= pivot.terms.span(x) && !s.exhausted() {
		column := r.terms.of(x)
		z := s.cancel(r, column[0], pivot, by[0])
		if len(by) > 1 {
			if other := s.cancel(r, column[len(column)-1], pivot, by[len(by)-1]); lighter(other, z, x) {
				z = other
			}
		}
		r = z
	}
	return r
}

// cancel removes r's term with the pivot's term by.
func (s *search) cancel(r row, term entry, pivot row, by entry) row {
	c, shift := new(big.Rat).Quo(term.coeff, by.coeff), term.shift-by.shift
	c.Neg(c)
	r.terms, r.uses, r.written = r.terms.plus(c, pivot.terms, shift), r.uses.plus(c, pivot.uses, shift), false
	s.work += r.terms.weight() + r.uses.weight()
	return r
}

// lighter reports whether a is nearer than b to being rid of x, or else shorter.
func lighter(a, b row, x int) bool {
	if spanA, spanB := a.terms.span(x), b.terms.span(x); spanA != spanB {
		return spanA < spanB
	}
	return a.terms.weight() < b.terms.weight()
}
