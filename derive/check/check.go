package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/check/internal/combine"
	"github.com/tilerec/tilerec/derive/check/internal/judge"
	"github.com/tilerec/tilerec/derive/internal/notation"
	"github.com/tilerec/tilerec/linalg"
)

// maxSequences limits the sequences of a text, sums included.
const maxSequences = 10_000

// maxCandidates is how many sequences are tried as the count.
const maxCandidates = 64

// Options say what a derivation is about.
type Options struct {
	// Problem is what the text counts. With no Board, the text is checked by algebra
	// alone, and the tiles serve only for lines such as "B(n) = board Xn/.n/.n".
	Problem derive.Problem
	// Main names the sequence that is the count, such as "f" or "dp[n][3]". If it
	// is empty, Check takes the one for which the text stays true longest.
	Main   string
	Derive derive.Options // for finding the true counts
}

// Check judges a derivation. A wrong or unreadable one is a Report, not an
// error; errors are those of [derive.Derive].
func Check(ctx context.Context, text string, o Options) (*Report, error) {
	if strings.TrimSpace(text) == "" {
		return nil, &derive.InputError{Message: "there is no text to check; write one equation on each line, as in f(n) = f(n-1) + f(n-2)"}
	}
	doc, err := notation.Read(ctx, text)
	if err != nil {
		return nil, err
	}
	if len(doc.Sequences)+len(doc.Sums) > maxSequences {
		return nil, &linalg.LimitError{Limit: fmt.Sprintf("a derivation may have %d sequences and sums", maxSequences)}
	}
	c := &checker{ctx: ctx, doc: doc, Options: o, tied: map[string]*judge.Sequence{}}
	if err := cmp.Or(c.findTruth(), c.findTies()); err != nil {
		return nil, err
	}
	if c.finder, err = combine.Find(ctx, doc); err != nil {
		return nil, err
	}
	chosen, _, err := c.chooseMain(c.count)
	if err != nil {
		return nil, err
	}
	chosen.Quick, chosen.Extra = false, c.termsForStates(chosen)
	result, err := judge.Judge(ctx, chosen)
	if err != nil {
		return nil, err
	}
	report := c.report(result)
	if c.truth != nil {
		return report, c.compare(report, chosen, result)
	}
	return report, nil
}

type checker struct {
	Options
	ctx    context.Context
	doc    *notation.Document
	finder *combine.Finder
	board
	tied map[string]*judge.Sequence // by the name of the sequence, and by judge.TieKey
}

// caseFor returns the case in which main is the count.
func (c *checker) caseFor(main string, count *judge.Sequence) judge.Case {
	known := map[string]*judge.Sequence{}
	for name, s := range c.tied {
		known[name] = s
	}
	if count != nil {
		known[main], known[notation.Unnamed] = count, count
	}
	return judge.Case{Doc: c.doc, Finder: c.finder, Known: known, Main: main, Quick: true}
}

// chooseMain finds the case in which the text stays true longest, and reports whether it is true throughout.
func (c *checker) chooseMain(count *judge.Sequence) (best judge.Case, right bool, err error) {
	names, err := c.candidates()
	if count == nil || len(names) == 0 || err != nil {
		return c.caseFor("", nil), false, err
	}
	type trial struct {
		judge.Case
		line int
	}
	var trials []trial
	for _, name := range names {
		cases := []judge.Case{c.caseFor(name, count)}
		if c.omitsEmptyBoard(name) && count.At(0).Sign() != 0 {
			cases = append(cases, c.caseFor(name, count.WithoutEmpty()))
		}
		for i, trying := range cases {
			result, err := judge.Judge(c.ctx, trying)
			if err != nil || result.FirstWrong == len(c.doc.Statements) {
				return trying, err == nil, err
			}
			if i == 0 {
				trials = append(trials, trial{trying, c.doc.Statements[result.FirstWrong].Line})
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return b.line - a.line })
	// If all the rules suit a sequence, and so do some of its values, that is the count, and the fault is in another value.
	for _, t := range trials {
		if len(trials) == 1 || !c.hasTrueValue(t.Main, count) {
			continue
		}
		rules := t.Case
		rules.Skip = func(i int) bool { return c.doc.Statements[i].Var == "" }
		if result, err := judge.Judge(c.ctx, rules); err != nil || result.FirstWrong == len(c.doc.Statements) {
			return t.Case, false, err
		}
	}
	return trials[0].Case, false, nil
}

// hasTrueValue reports whether the text gives seq a value other than 0 that the count has too.
func (c *checker) hasTrueValue(seq string, count *judge.Sequence) bool {
	return slices.ContainsFunc(c.doc.Statements, func(s notation.Statement) bool {
		ref, ok := s.Value()
		if !ok || ref.Seq != seq || ref.Shift < 0 || s.Right.Free == nil {
			return false
		}
		x, _ := s.Free(0)
		return x.Neg(x).Cmp(count.At(ref.Shift).Rat()) == 0
	})
}

// omitsEmptyBoard reports whether the text says that seq(0) = 0.
func (c *checker) omitsEmptyBoard(seq string) bool {
	return slices.ContainsFunc(c.doc.Statements, func(s notation.Statement) bool {
		ref, ok := s.Value()
		return ok && ref == notation.Ref{Seq: seq} && s.Right.Free == nil
	})
}

// candidates lists the sequences that may be the count, the likeliest first.
func (c *checker) candidates() ([]string, error) {
	if c.Main != "" && len(c.doc.Sequences) > 0 {
		name, err := c.doc.Find(c.Main)
		if err != nil {
			return nil, &derive.InputError{Message: "--main: " + err.Error()}
		}
		return []string{name}, nil
	}
	// A sequence that a rule computes comes before one that is only used, or only given values.
	standing := map[string]int{}
	for _, s := range c.doc.Statements {
		for _, t := range s.Left.Terms {
			standing[t.Seq] = max(standing[t.Seq], 1)
			if s.IsRule() {
				standing[t.Seq] = 2
			}
		}
	}
	for name, tie := range c.tied {
		if standing[name] = -1; c.count != nil && tie.Num.Equal(c.count.Num) && tie.Den.Equal(c.count.Den) {
			standing[name] = 2
		}
	}
	if standing[notation.Unnamed] > 0 {
		standing[notation.Unnamed] = 1
	}
	names := slices.Clone(c.doc.Sequences)
	if i := slices.Index(names, c.doc.Count); i > 0 {
		names = slices.Insert(slices.Delete(names, i, i+1), 0, c.doc.Count)
	}
	top := 0
	for _, name := range names {
		top = max(top, standing[name])
	}
	names = slices.DeleteFunc(names, func(name string) bool { return standing[name] < top && !c.definedByOthers(name, standing[name]) })
	if len(names) == 0 && len(c.doc.Statements) > 0 {
		names = []string{notation.Unnamed} // every sequence is tied to something else
	}
	return names[:min(len(names), maxCandidates)], nil
}

// definedByOthers reports whether seq is used in a rule beside other sequences,
// as t is in e(m) = t(2m), and has values or is called the count.
func (c *checker) definedByOthers(seq string, standing int) bool {
	return standing >= 0 && (standing == 1 || seq == c.doc.Count) && slices.ContainsFunc(c.doc.Statements, func(s notation.Statement) bool {
		return s.IsRule() && slices.ContainsFunc(s.Right.Terms, func(t notation.Term) bool { return t.Seq == seq })
	})
}
