package solved

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/tilerec/tilerec/derive/solve"
	"github.com/tilerec/tilerec/reports/internal/formula"
	"github.com/tilerec/tilerec/reports/internal/summary"
)

// Text writes a solution for a person.
func Text(ctx context.Context, w io.Writer, s *solve.Solution, e solve.Elimination, o summary.Options) error {
	text := elimination(s, e)
	if s.Written != s.Main {
		text = fmt.Sprintf("Here %s(n) stands for %s, and so on.\n\n%s", s.Main, s.Written, text)
	}
	if s.Sequence == nil {
		text += general(s, o.Full)
	}
	if _, err := io.WriteString(w, text); err != nil || s.Sequence == nil {
		return err
	}
	return summary.Text(ctx, w, *s.Sequence, o)
}

// elimination sets each reason beside its line, as a comment, so that the lines can
// go through the checker as they are.
func elimination(s *solve.Solution, e solve.Elimination) string {
	if e.Omitted != "" {
		return "No steps are shown, since " + e.Omitted + ".\n\n"
	}
	if len(e.Lines) == 1 && order(e) == len(s.Coefficients) {
		return "" // the one rule given is the answer
	}
	const widestAligned = 64
	all, width := steps(e), 0
	lines := make([]string, len(all))
	for i, step := range all {
		label := fmt.Sprintf("(%d)", step.Number)
		lines[i] = fmt.Sprintf("%*s %s  for n >= %d", len(fmt.Sprint(len(all)))+2, label, step.Equation, step.From)
		if length := utf8.RuneCountInString(lines[i]); length <= widestAligned {
			width = max(width, length)
		}
	}
	var b strings.Builder
	for i, step := range all {
		fmt.Fprintf(&b, "%-*s  # %s\n", width, lines[i], step.Reason)
	}
	if longer := order(e); longer > len(s.Coefficients) {
		cause := "the initial values allow"
		if s.Sequence == nil {
			cause = "the other conditions allow"
		} else if s.Sequence.Modulus != nil {
			cause = "the initial values and the modulus allow"
		}
		fmt.Fprintf(&b, "\nThat has order %d, and %s a shorter recurrence.\n", longer, cause)
	}
	return b.String() + "\n"
}

// order is that of the last line.
func order(e solve.Elimination) int {
	last := e.Lines[len(e.Lines)-1]
	earliest := last.Left[0].Shift
	for _, t := range last.Right {
		if t.Coeff.Sign() != 0 {
			earliest = min(earliest, t.Shift)
		}
	}
	return last.Left[0].Shift - earliest
}

// general words the recurrence of a system with no initial values.
func general(s *solve.Solution, full bool) string {
	const readable, named = 3000, 12
	rule, missing := formula.Text.Recurrence(s.Main, "n", s.Coefficients), s.Missing
	note := ""
	if len(rule) > readable && !full {
		rule, note = formula.Abridged.Recurrence(s.Main, "n", s.Coefficients), "It is shortened; --full or --format json gives everything.\n"
	}
	if len(missing) > named && !full {
		missing = append(missing[:named:named], "...")
	}
	return fmt.Sprintf("Recurrence:          %s  for n >= %d\nOrder:               %d\n\n", rule, s.From, len(s.Coefficients)) +
		"Every solution of the system obeys this, and no shorter recurrence holds for all.\n" + note +
		"To fix one solution, give the initial values " + strings.Join(missing, ", ") + ".\n"
}

// JSON writes a solution for a program.
func JSON(ctx context.Context, w io.Writer, s *solve.Solution, e solve.Elimination, o summary.Options) error {
	all := append([]step{}, steps(e)...)
	if s.Sequence != nil {
		return summary.JSON(ctx, w, *s.Sequence, o, summary.Field{Name: "main", Value: s.Written}, summary.Field{Name: "elimination", Value: all})
	}
	coefficients, denominator := []string{}, []string{"1"}
	for _, c := range s.Coefficients {
		coefficients, denominator = append(coefficients, c.RatString()), append(denominator, new(big.Rat).Neg(c).RatString())
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Format       int      `json:"format"`
		Order        int      `json:"order"`
		From         int      `json:"from"`
		Offset       int      `json:"offset"`
		Coefficients []string `json:"coefficients"`
		Denominator  []string `json:"denominator"`
		Proved       bool     `json:"proved"`
		Main         string   `json:"main"`
		Missing      []string `json:"missing"`
		Elimination  []step   `json:"elimination"`
	}{1, len(coefficients), s.From, s.Offset, coefficients, denominator, true, s.Written, s.Missing, all})
}
