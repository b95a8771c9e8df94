package review

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/tilerec/tilerec/derive/check"
	"github.com/tilerec/tilerec/reports/internal/formula"
)

const (
	mostUses    = 12 // lines cited for one step
	mostNumbers = 20 // line numbers in a list
	longOrder   = 24 // a longer true recurrence is abridged
)

// A phrasing makes the sentences of a report. Its code marks a formula as such.
type phrasing struct {
	*check.Report
	code func(string) string
}

// clean keeps a user's text from moving the cursor or reordering the page.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return '\uFFFD'
		}
		return r
	}, text)
}

// how spells a combination, as in "line 4, plus line 6 at n-1".
func how(uses []check.Use) string {
	var parts []string
	for i, u := range uses[:min(len(uses), mostUses)] {
		part := fmt.Sprintf("line %d", u.Line)
		if u.Part > 0 {
			part += fmt.Sprintf(" (rule %d)", u.Part)
		}
		if size := new(big.Rat).Abs(u.Factor).RatString(); size != "1" {
			part = size + " times " + part
		}
		if u.At != "" {
			part += " at " + u.At
		}
		if u.Factor.Sign() < 0 {
			part = "minus " + part
		} else if i > 0 {
			part = "plus " + part
		}
		parts = append(parts, part)
	}
	if len(uses) > mostUses {
		parts = append(parts, fmt.Sprintf("and %d more", len(uses)-mostUses))
	}
	return strings.Join(parts, ", ")
}

// remarks returns what there is to say about a line, beyond its verdict.
func (p phrasing) remarks(l check.Line) []string {
	var out []string
	switch {
	case l.Verdict == check.Unread:
		out = append(out, fmt.Sprintf("Column %d: %s.", l.Column, p.code(clean(l.Message))))
	case l.Verdict == check.Inherited && l.Uses == nil:
		out = append(out, "It follows from a wrong line above.")
	case l.Verdict == check.Inherited:
		out = append(out, "It only inherits a mistake: it is "+how(l.Uses)+".")
	case l.Verdict == check.Wrong:
		out = append(out, p.failure(l))
	case l.Uses != nil:
		out = append(out, "It is "+how(l.Uses)+".")
	}
	out = append(out, l.Notes...)
	if r := l.Repair; r != nil {
		text := "Likely repair: "
		if r.Line != l.Number {
			text += fmt.Sprintf("on line %d, ", r.Line)
		}
		if text += r.Edit; r.Statement != "" {
			text += ", which gives " + p.code(formulaText(r.Statement))
		}
		out = append(out, text+".")
	}
	return out
}

// formulaText shortens a statement that would fill the screen.
func formulaText(s string) string {
	const ends = 90
	if runes := []rune(s); len(runes) > 3*ends {
		return string(runes[:ends]) + " ... " + string(runes[len(runes)-ends:])
	}
	return s
}

func (p phrasing) failure(l check.Line) string {
	f := l.Failure
	if f == nil {
		return "It does not follow: after the lines above, " + p.code(formulaText(l.Residue)) + " is left of it."
	}
	subject := "It"
	if l.Statement != "" && f.Variable == "" {
		subject = p.code(formulaText(l.Statement))
	}
	where := ""
	if f.Variable != "" {
		where = fmt.Sprintf(" at %s = %d", f.Variable, f.N)
	}
	switch {
	case f.Left != "":
		return fmt.Sprintf("%s fails%s: the left side is %s, and the right is %s.", subject, where, formulaText(f.Left), formulaText(f.Right))
	case l.Residue != "":
		return fmt.Sprintf("%s fails%s: the left side less the right is %s.", subject, where, formulaText(l.Residue))
	}
	return fmt.Sprintf("%s fails%s.", subject, where)
}

func (p phrasing) numbers(verdict check.Verdict) []int {
	var numbers []int
	for _, l := range p.Lines {
		if l.Verdict == verdict {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

// lineList spells rising line numbers, as in "lines 2-7, 9".
func lineList(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if parts = append(parts, fmt.Sprint(numbers[first])); i > first {
			parts[len(parts)-1] += fmt.Sprintf("-%d", numbers[i])
		}
	}
	if len(parts) > mostNumbers {
		parts = append(parts[:mostNumbers], "...")
	}
	if len(numbers) == 1 {
		return "line " + parts[0]
	}
	return "lines " + strings.Join(parts, ", ")
}

var causes = map[check.Cause]string{check.InitialValue: "an initial value", check.SetUp: "the set-up", check.Algebra: "the algebra"}

// headline returns the verdict as a word and a sentence.
func (p phrasing) headline() (word, rest string) {
	switch unread := p.numbers(check.Unread); {
	case p.Verdict == check.Wrong:
		for _, l := range p.Lines {
			if l.Number == p.FirstWrongLine {
				rest = fmt.Sprintf("The first wrong line is %d; the fault is in %s.", l.Number, causes[l.Cause])
			}
		}
		return "Wrong.", rest
	case len(unread) > 0:
		return "Unread.", "Nothing is wrong in what was read, but " + lineList(unread) + " could not be checked."
	case len(p.Lines) == 0:
		return "Nothing to check.", "No line is an equation about a sequence, such as f(n) = f(n-1) + f(n-2)."
	case p.Verdict == check.Unread:
		return "Nothing to check.", "Every line defines something. Pass --board to hold them to the true counts."
	case p.Truth == nil:
		return "Right.", "Every step follows from what is given."
	}
	return "Right.", "Every line agrees with the true counts."
}

// findings returns the sentences that close a report, but for the last.
func (p phrasing) findings() []string {
	var out []string
	if p.Truth != nil && p.Main != "" {
		problem := p.Truth.Problem
		text := fmt.Sprintf("%s is taken as the count for board %s, tiles %s", p.code(p.Main), p.code(problem.Board), p.code(problem.Tiles))
		if problem.Wrap != "" {
			text += ", wrap " + problem.Wrap
		}
		if problem.Rule != "" {
			text += ", rule " + problem.Rule
		}
		out = append(out, text+".")
	}
	if given := p.numbers(check.Given); p.Truth == nil && len(given) > 0 {
		out = append(out, "Taken as given: "+lineList(given)+".")
	}
	if len(p.Skipped) > 0 {
		out = append(out, "Skipped, as about no sequence: "+lineList(p.Skipped)+".")
	}
	if p.Fits != "" {
		out = append(out, "The text is right for another numbering of the lengths: pass "+p.code("--board "+p.Fits)+".")
	}
	var lengths, counts []string
	for i, count := range p.Blocks {
		if count.Sign() != 0 {
			lengths, counts = append(lengths, fmt.Sprint(i+1)), append(counts, formula.Abridged.Digits(count.String()))
		}
	}
	if len(counts) > 0 {
		out = append(out, fmt.Sprintf("Up to n = %d, the unbreakable blocks (which no line between columns splits) number %s, for n = %s.",
			len(p.Blocks), strings.Join(counts, ", "), strings.Join(lengths, ", ")))
	}
	return out
}

func picture(s check.State) (rows []string) {
	for _, row := range s.Covered {
		var b strings.Builder
		for _, covered := range row {
			b.WriteString(map[bool]string{true: "#", false: "."}[covered])
		}
		rows = append(rows, b.String())
	}
	return rows
}

// states yields a sentence and a picture for each state that helpers count.
func (p phrasing) states(yield func(sentence string, picture []string) bool) {
	for i, s := range p.States {
		same := func(t check.State) bool { return t.Mask.Cmp(s.Mask) == 0 && t.Shift == s.Shift }
		if slices.ContainsFunc(p.States[:i], same) {
			continue
		}
		var names []string
		for _, t := range p.States[i:] {
			if same(t) {
				names = append(names, p.code(t.Sequence))
			}
		}
		if !yield(stateSentence(names, s), picture(s)) {
			return
		}
	}
}

func stateSentence(names []string, s check.State) string {
	subject := names[0] + " counts"
	if last := len(names) - 1; last > 0 {
		subject = strings.Join(names[:last], ", ") + " and " + names[last] + " count"
	}
	after := "after the board's columns"
	if s.Shift < 0 {
		after = fmt.Sprintf("%d short of the board's columns", -s.Shift)
	} else if s.Shift > 0 {
		after = fmt.Sprintf("%d past the board's columns", s.Shift)
	}
	return fmt.Sprintf("%s the ways to reach state %v, %s (# is covered):", subject, s.Mask, after)
}

// truth returns the true recurrence, with its first terms if they are few.
func (p phrasing) truth() string {
	r, name, style := p.Truth, "f", formula.Text
	if base, ok := strings.CutSuffix(p.Main, "(n)"); ok {
		name = base
	}
	if r.Order() > longOrder {
		style = formula.Abridged
	}
	text := fmt.Sprintf("The true recurrence is %s for n >= %d", p.code(style.Recurrence(name, "n", r.Coefficients())), r.From())
	if r.From() > longOrder {
		return text + "; tilerec derive gives it in full."
	}
	var values []string
	for n, term := range r.Series.Terms(r.From()) {
		values = append(values, fmt.Sprintf("%s(%d) = %s", name, n, style.Number(term)))
	}
	if len(values) > 0 {
		text += ", with " + p.code(strings.Join(values, ", "))
	}
	return text + "."
}
