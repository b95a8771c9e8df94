package export

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/reports/internal/formula"
)

const (
	// lineWidth is about how many characters of a formula fit across an article.
	lineWidth = 56
	// fewNumbers is how much of each list a shortened result shows.
	fewNumbers = 8
)

// latex writes a paragraph for the body of a document that loads amsmath.
func latex(s *sheet) {
	s.printf("%% %s\n%% Needs \\usepackage{amsmath}.\n", s.title())
	if !s.short() {
		s.longLatex()
		return
	}
	s.printf("For $n \\ge %d$,\n", s.From())
	end := ","
	if s.From() == 0 {
		end = "."
	}
	s.display("f(n)", s.ruleSummands(formula.TeX, "f"), end)
	if s.From() > 0 {
		s.printf("starting from\n")
		s.values("f(%d)", 0, s.From(), s.terms)
	}

	num, den := s.Series.Num, s.Series.Den
	const series = `\sum_{n \ge 0} f(n) x^n`
	switch {
	case s.Order() == 0:
		s.printf("The generating function is\n")
		s.display(series, polySummands(formula.TeX, num), ".")
	case max(len(formula.TeX.Poly(num, "x")), len(formula.TeX.Poly(den, "x"))) <= lineWidth:
		s.printf("The generating function is\n\\[\n  %s = %s.\n\\]\n", series, formula.TeX.Fraction(num, den, "x"))
	default:
		s.printf("The generating function is $%s = P(x)/Q(x)$, where\n", series)
		s.display("P(x)", polySummands(formula.TeX, num), "")
		s.printf("and\n")
		s.display("Q(x)", polySummands(formula.TeX, den), ".")
	}
}

// display writes an equation, broken into lines before a sign if it is too wide.
func (s *sheet) display(left string, right iter.Seq[string], end string) {
	lines := []string{""}
	for part := range right {
		if last := len(lines) - 1; len(lines[last])+len(part) <= lineWidth {
			lines[last] += part
		} else {
			lines = append(lines, part)
		}
	}
	if len(lines) == 1 {
		s.printf("\\[\n  %s = %s%s\n\\]\n", left, lines[0], end)
		return
	}
	s.printf("\\begin{align*}\n  %s &= %s%s\n\\end{align*}\n", left, strings.Join(lines, " \\\\\n  &\\quad"), end)
}

// longLatex gives the recurrence as a sum, and its numbers as running text, since
// one of them may take several lines.
func (s *sheet) longLatex() {
	if !s.full {
		s.printf("%% The lists are shortened; --full gives everything.\n")
	}
	s.printf("For $n \\ge %d$,\n", s.From())
	if s.Order() == 0 {
		s.printf("$f(n) = 0$.\n")
	} else {
		s.printf("\\[\n  f(n) = \\sum_{i=1}^{%d} c_i f(n-i),\n\\]\nwhere\n", s.Order())
		s.values("c_{%d}", 1, s.Order(), func(int) iter.Seq[*big.Int] { return s.signature() })
	}
	s.printf("\nThe %d initial terms are\n", s.From())
	s.values("f(%d)", 0, s.From(), s.terms)
}

// values writes total numbers as a sentence, each after its name, or only the first
// few of them. It asks numbers for at least as many as it needs.
func (s *sheet) values(name string, first, total int, numbers func(count int) iter.Seq[*big.Int]) {
	const perParagraph = 16 // TeX holds a whole paragraph in its small memory
	count, long := total, !s.short()
	if long && !s.full {
		count = min(total, fewNumbers)
	}
	// Formulas leave few places to break a line, so many of them are set ragged.
	ragged := total > fewNumbers || long
	if ragged {
		s.printf("\\begin{flushleft}\n")
	}
	done := 0
	for x := range numbers(count) {
		s.printf("$%s = %s$", fmt.Sprintf(name, first+done), breakable(x.String()))
		if done++; done == count || s.err != nil {
			break
		}
		if s.printf(",\n"); long && done%perParagraph == 0 {
			s.printf("\n")
		}
	}
	if count < total {
		s.printf(", and so on")
	}
	if s.printf(".\n"); ragged {
		s.printf("\\end{flushleft}\n")
	}
}

// breakable lets a long number run over lines, both on the page and in the file.
func breakable(number string) string {
	const piece = 20
	var pieces []string
	for digits := range slices.Chunk([]byte(number), piece) {
		pieces = append(pieces, string(digits))
	}
	return strings.Join(pieces, "\\allowbreak\n  ")
}
