package judge

// How far the equations must go. Sequences may advance at different rates, as e
// and t do in e(m) = t(2m), so all are put on one clock: the term at index k of
// an unknown sequence has time k·scale.

import (
	"maps"
	"slices"

	"github.com/tilerec/tilerec/derive/check/internal/sparse"
	"github.com/tilerec/tilerec/derive/internal/ints"
	"github.com/tilerec/tilerec/derive/internal/notation"
)

const (
	maxScale = 1 << 10
	// samples is how many terms are tried of a formula that has no order.
	samples = 60
	// settling is how many first n an unstated range may leave out, beyond what the known sequences need.
	settling = 6
)

type layout struct {
	scale     map[string]int // of each unknown sequence
	id        map[string]int
	mixed     []bool // statements that no clock suits
	period    int    // after which all rules repeat
	span      int    // the longest time that one rule covers
	dimension int    // D, the size of the state
	late      int    // from this time on, nothing is excused
	end       int    // the last time that is solved for
	margin    int    // before the end, where the equations not written could still matter
}

// unknowns returns the terms of s that vary and are not known.
func (j *judge) unknowns(s *notation.Statement) []notation.Term {
	return slices.DeleteFunc(s.Terms(), func(t notation.Term) bool { return t.Step == 0 || j.Known[t.Seq] != nil })
}

// setClock finds the scales, joining the sequences of one rule after another.
func (j *judge) setClock(rules []*notation.Statement) {
	group := map[string]*[]string{}
	for i, s := range rules {
		for _, t := range s.Terms() {
			for _, ref := range append(slices.Clip(t.Factors), t.Ref) {
				if _, ok := j.id[ref.Seq]; !ok {
					j.id[ref.Seq], j.scale[ref.Seq], group[ref.Seq] = len(j.id), 1, &[]string{ref.Seq}
				}
			}
		}
		terms := j.unknowns(s)
		for _, t := range terms {
			a, b := group[terms[0].Seq], group[t.Seq]
			x, y := terms[0].Step*j.scale[terms[0].Seq], t.Step*j.scale[t.Seq]
			if x != y && (a == b || ints.LCM(x, y) > maxScale) {
				j.mixed[i] = true
			} else if a != b {
				for _, name := range *a {
					if x == y {
						break
					}
					j.scale[name] *= ints.LCM(x, y) / x
				}
				for _, name := range *b {
					j.scale[name] *= ints.LCM(x, y) / y
					group[name] = a
				}
				*a = append(*a, *b...)
			}
		}
	}
}

// clock says when s is at n: its newest unknown then has time speed·n + offset. The speed is 0 if it has none.
func (j *judge) clock(s *notation.Statement) (speed, offset int) {
	for _, t := range j.unknowns(s) {
		if at := t.Shift * j.scale[t.Seq]; speed == 0 || at > offset {
			speed, offset = t.Step*j.scale[t.Seq], at
		}
	}
	return speed, offset
}

// A drive is a known sequence read at one speed. It adds its order to the state.
type drive struct {
	seq         string
	step, speed int
}

// driven returns the n from which the known parts of s obey their recurrences,
// and the sum of the orders of those that drives doesn't hold yet.
func (j *judge) driven(s *notation.Statement, drives map[drive]bool) (from, order int) {
	from = j.Doc.Earliest(s)
	speed, _ := j.clock(s)
	for _, t := range s.Terms() {
		if known := j.Known[t.Seq]; known != nil && t.Step > 0 {
			from = max(from, ints.FloorDiv(known.First+known.From()-known.Order()-t.Shift, t.Step)+1)
			if d := (drive{t.Seq, t.Step, speed}); !drives[d] {
				drives[d], order = true, order+known.Order()
			}
		}
	}
	for _, f := range formulas(s) {
		switch from = max(from, f.From); f.Kind {
		case notation.Constant:
		case notation.Recurrent:
			order += f.Order
		default:
			order += samples
		}
	}
	return from, order
}

func (j *judge) plan() {
	statements := j.Doc.Statements
	definitions := j.Doc.Definitions()
	var rules []*notation.Statement
	for i := range definitions {
		rules = append(rules, &definitions[i])
	}
	for i := range statements {
		rules = append(rules, &statements[i])
	}
	j.layout = layout{scale: map[string]int{}, id: map[string]int{}, mixed: make([]bool, len(rules)), period: 1, dimension: 1}
	j.setClock(rules)
	reach, drives, far, count := map[string]int{}, map[drive]bool{}, 0, 0
	for i, s := range rules {
		for _, t := range s.Terms() {
			if t.Step == 0 && j.Known[t.Seq] == nil {
				far = max(far, t.Shift*j.scale[t.Seq])
			}
		}
		speed, offset := j.clock(s)
		if speed == 0 || j.mixed[i] || s.Tie != nil {
			continue
		}
		// A rule that follows from others adds nothing to the state.
		follows := i >= len(definitions) && j.Finder.Findings[i-len(definitions)].Follows
		from, order := j.driven(s, drives)
		j.late = max(j.late, speed*from+offset)
		if sum, ok := j.Doc.Sums[s.Head().Seq]; ok {
			j.late = max(j.late, speed*(sum.Floor+len(sum.Weights.Num)))
		}
		j.dimension += order
		far = max(far, speed*j.Doc.Start(s)+offset)
		if s.Range.HasTo {
			far = max(far, speed*s.Range.To+offset)
		}
		j.period = min(ints.LCM(j.period, speed*s.Range.Period*j.stride(s)), MaxEquations)
		for _, t := range j.unknowns(s) {
			lag := offset - t.Shift*j.scale[t.Seq]
			if j.span = max(j.span, lag); !follows {
				reach[t.Seq] = max(reach[t.Seq], (lag+j.scale[t.Seq]-1)/j.scale[t.Seq])
			}
		}
		if !follows {
			count++
		}
	}
	for lag := range maps.Values(reach) {
		j.dimension += lag
	}
	j.mixed = j.mixed[len(definitions):]
	j.late += settling
	length := (j.dimension + 1) * j.period
	if len(j.Known) == 0 {
		j.margin = length
	}
	if j.end = max(j.late, far) + 2*j.span + length + j.margin + j.Extra*j.period; count*j.end > MaxEquations {
		panic(tooLarge())
	}
}

// at returns the last n at which s has no unknown later than that time.
func (j *judge) at(s *notation.Statement, time int) int {
	speed, offset := j.clock(s)
	return ints.FloorDiv(time-offset, speed)
}

// lateStart returns the n from which no failure of s is excused.
func (j *judge) lateStart(s *notation.Statement) int {
	if speed, _ := j.clock(s); speed > 0 {
		return j.at(s, j.late) + 1
	}
	from, _ := j.driven(s, map[drive]bool{})
	return from
}

// last returns the last n at which s must be tried.
func (j *judge) last(s *notation.Statement) int {
	var n int
	switch speed, _ := j.clock(s); {
	case s.Var == "":
		return 0
	case speed > 0:
		n = j.at(s, j.end)
	default: // both sides are known, and their difference has a small order; its zeros recur as the counts' do
		from, order := j.driven(s, map[drive]bool{})
		n = max(from, j.Doc.Start(s)) + (order+2)*s.Range.Period*j.stride(s)
	}
	if s.Range.HasTo {
		return min(n, s.Range.To)
	}
	return n
}

// stride returns the period with which the known sequences of s are 0, if s could be excused there.
func (j *judge) stride(s *notation.Statement) int {
	period := 1
	for _, t := range s.Terms() {
		if known := j.Known[j.Doc.Base(t.Seq)]; known != nil && hasConstant(s) {
			p, _ := known.Stride()
			period = ints.LCM(period, p)
		}
	}
	return period
}

func (j *judge) variable(seq string, index int) sparse.Var {
	return sparse.Var(index*j.scale[seq])<<24 | sparse.Var(j.id[seq])
}
