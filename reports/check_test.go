package reports_test

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/check"
	"github.com/tilerec/tilerec/reports"
)

var checkedWriteUps = []derive.Problem{
	{Board: "2xn"}, {Board: "3xn"}, {Board: "4xn"}, {Board: "5xn"}, {Board: "6xn"},
	{Board: "2xn", Tiles: "tromino"}, {Board: "3xn", Tiles: "tromino"},
}

func markdownLines(t *testing.T, p derive.Problem, language string) []string {
	t.Helper()
	result, err := derive.Derive(t.Context(), p, derive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := reports.WriteUp(t.Context(), &b, result, reports.WriteUpOptions{Language: language}); err != nil {
		t.Fatal(err)
	}
	return strings.Split(b.String(), "\n")
}

func checkLines(t *testing.T, lines []string, p derive.Problem) *check.Report {
	t.Helper()
	report, err := check.Check(t.Context(), strings.Join(lines, "\n"), check.Options{Problem: p})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

var (
	// An equation about a term, or a row of a table of values.
	aboutTerms = regexp.MustCompile(`[fA-Z]\((?:\d+|2?[nk][-+\d]*)\)(?: x\^n)? =|^\| \d+ \| \d+ \|.* \|$`)
	numbered   = regexp.MustCompile(`^\$\$.*\\qquad \(\d+\)\$\$$`)
	stepTerm   = regexp.MustCompile(`(\d*)([fA-Z])\(n([-+]\d+)?\)`)
)

func TestWriteUpsPassTheChecker(t *testing.T) {
	for _, p := range checkedWriteUps {
		for _, language := range []string{"en", "zh"} {
			lines := markdownLines(t, p, language)
			report := checkLines(t, lines, p)
			if report.Verdict != check.Right || report.Main != "f(n)" {
				t.Errorf("%v in %s: %s, with the count %s", p, language, report.Verdict, report.Main)
			}
			for i, line := range lines {
				read := slices.ContainsFunc(report.Lines, func(l check.Line) bool { return l.Number == i+1 })
				if !read && (aboutTerms.MatchString(line) || strings.Contains(line, "=") && !slices.Contains(report.Skipped, i+1)) {
					t.Errorf("%v in %s: line %d is passed over: %s", p, language, i+1, line)
				}
			}
		}
	}
}

// spoilings returns line with each coefficient, and each index, changed in turn.
func spoilings(line string) []string {
	var out []string
	for _, at := range stepTerm.FindAllStringIndex(line, -1) {
		m := stepTerm.FindStringSubmatch(line[at[0]:at[1]])
		coef, _ := strconv.Atoi(m[1])
		shift, _ := strconv.Atoi(m[3])
		for _, spoilt := range []string{fmt.Sprintf("%d%s(n%s)", max(coef, 1)+1, m[2], m[3]), fmt.Sprintf("%s%s(n%+d)", m[1], m[2], shift-1)} {
			out = append(out, line[:at[0]]+spoilt+line[at[1]:])
		}
	}
	return out
}

var everyChange = flag.Bool("every-change", false, "spoil the long eliminations in every way too, which takes minutes")

// Every change is tried for the short eliminations, and a sample for the long ones.
func TestASpoiltStepIsBlamed(t *testing.T) {
	for _, p := range checkedWriteUps {
		lines := markdownLines(t, p, "en")
		type change struct {
			line int
			text string
		}
		var changes []change
		for _, l := range checkLines(t, lines, p).Lines {
			if line := lines[l.Number-1]; l.Verdict != check.Given && numbered.MatchString(line) {
				for _, text := range spoilings(line) {
					changes = append(changes, change{l.Number, text})
				}
			}
		}
		if len(changes) == 0 {
			t.Errorf("%v: no elimination step was found", p)
		}
		every := 1 + len(changes)*len(changes)/1000
		if *everyChange {
			every = 1
		}
		for i := 0; i < len(changes); i += every {
			c, spoilt := changes[i], slices.Clone(lines)
			spoilt[c.line-1] = c.text
			if got := checkLines(t, spoilt, p).FirstWrongLine; got != c.line {
				t.Errorf("%v: line %d changed to %s, but line %d is blamed", p, c.line, c.text, got)
			}
		}
	}
}
