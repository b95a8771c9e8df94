package reports

import (
	"context"
	"io"

	"github.com/tilerec/tilerec/derive/solve"
	"github.com/tilerec/tilerec/reports/internal/solved"
)

// SolutionText writes the solution of a system for a person, after the elimination
// that leads to it.
func SolutionText(ctx context.Context, w io.Writer, s *solve.Solution, d Detail) error {
	steps, err := s.Steps(ctx)
	if err != nil {
		return err
	}
	return solved.Text(ctx, w, s, steps, d.options(s.Main))
}

// SolutionJSON writes the solution of a system for a program.
func SolutionJSON(ctx context.Context, w io.Writer, s *solve.Solution, d Detail) error {
	steps, err := s.Steps(ctx)
	if err != nil {
		return err
	}
	return solved.JSON(ctx, w, s, steps, d.options(s.Main))
}
