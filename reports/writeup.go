package reports

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/explain"
	"github.com/tilerec/tilerec/reports/internal/doc"
	"github.com/tilerec/tilerec/reports/internal/writeup"
)

// WriteUpOptions say how to present a proof. The zero value gives English Markdown.
type WriteUpOptions struct {
	Format   string // "md", "html" or "latex"
	Language string // "en" or "zh"
	Title    string // plain text, in place of the usual title

	// SaveData, if set, is called for a board that is too large to follow by hand.
	// It should save the result's [JSON] beside the write-up, and return the name
	// by which the write-up will refer to it.
	SaveData func() (name string, err error)

	// Limits bound the work of counting the first terms again.
	Limits derive.Options
}

var (
	renderers = map[string]func(*doc.Document) string{
		"md": (*doc.Document).Markdown, "html": (*doc.Document).HTML, "latex": (*doc.Document).LaTeX,
	}
	languages = map[string]writeup.Language{"en": writeup.English, "zh": writeup.Chinese}
)

// WriteUp writes a result of [derive.Derive] with its proof, as a document to
// publish. For a small board every step is shown. For a large one it states the
// theorem used and what was checked.
func WriteUp(ctx context.Context, w io.Writer, r *derive.Result, o WriteUpOptions) error {
	render, ok := renderers[cmp.Or(o.Format, "md")]
	if !ok {
		return &derive.InputError{Message: fmt.Sprintf("unknown format %q; use md, html or latex", o.Format)}
	}
	choices := writeup.Options{Title: o.Title}
	if choices.Language, ok = languages[cmp.Or(o.Language, "en")]; !ok {
		return &derive.InputError{Message: fmt.Sprintf("unknown language %q; use en or zh", o.Language)}
	}
	argument, err := explain.Explain(ctx, r, o.Limits)
	if err != nil {
		return err
	}
	if argument.Walk == nil && o.SaveData != nil {
		if choices.DataFile, err = o.SaveData(); err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, render(writeup.New(r, argument, choices)))
	return err
}
