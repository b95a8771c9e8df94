package reports

import (
	"io"

	"github.com/tilerec/tilerec/derive/check"
	"github.com/tilerec/tilerec/reports/internal/review"
)

// CheckText writes a checked derivation for a person, line by line, in ANSI colours if asked.
func CheckText(w io.Writer, r *check.Report, colour bool) error { return review.Text(w, r, colour) }

// CheckMarkdown writes a checked derivation as Markdown, to paste into a review.
func CheckMarkdown(w io.Writer, r *check.Report) error { return review.Markdown(w, r) }

// CheckJSON writes a checked derivation for a program.
func CheckJSON(w io.Writer, r *check.Report) error { return review.JSON(w, r) }
