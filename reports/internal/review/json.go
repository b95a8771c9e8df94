package review

import (
	"encoding/json"
	"io"

	"github.com/tilerec/tilerec/derive/check"
)

type reportJSON struct {
	Format         int           `json:"format"`
	Verdict        check.Verdict `json:"verdict"`
	FirstWrongLine *int          `json:"first_wrong_line"`
	Main           string        `json:"main,omitempty"`
	Fits           string        `json:"fits,omitempty"`
	Lines          []lineJSON    `json:"lines"`
	Givens         []int         `json:"givens"`
	Skipped        []int         `json:"skipped"`
	Blocks         []string      `json:"unbreakable,omitempty"`
	States         []stateJSON   `json:"states,omitempty"`
	Recurrence     *truthJSON    `json:"recurrence,omitempty"`
}

type lineJSON struct {
	Line      int           `json:"line"`
	Verdict   check.Verdict `json:"verdict"`
	N         *int          `json:"n,omitempty"`
	Left      string        `json:"left,omitempty"`
	Right     string        `json:"right,omitempty"`
	Residue   string        `json:"residue,omitempty"`
	Cause     check.Cause   `json:"cause,omitempty"`
	Statement string        `json:"statement,omitempty"`
	Repair    *repairJSON   `json:"repair,omitempty"`
	From      []useJSON     `json:"from,omitempty"`
	Column    int           `json:"column,omitempty"`
	Message   string        `json:"message,omitempty"`
	Notes     []string      `json:"notes,omitempty"`
}

type useJSON struct {
	Line   int    `json:"line"`
	Part   int    `json:"part,omitempty"`
	Factor string `json:"factor"`
	At     string `json:"at,omitempty"`
}

type repairJSON struct {
	Line      int    `json:"line"`
	Kind      string `json:"kind"`
	Edit      string `json:"edit"`
	Statement string `json:"statement,omitempty"`
}

type stateJSON struct {
	Sequence string   `json:"sequence"`
	State    string   `json:"state"`
	Shift    int      `json:"shift"`
	Picture  []string `json:"picture"`
}

type truthJSON struct {
	Order        int      `json:"order"`
	From         int      `json:"from"`
	Coefficients []string `json:"coefficients"`
}

// JSON writes the report for a program.
func JSON(w io.Writer, r *check.Report) error {
	p := phrasing{r, func(s string) string { return s }}
	out := reportJSON{
		Format: 1, Verdict: r.Verdict, Main: r.Main, Fits: r.Fits, Lines: []lineJSON{},
		Givens: append([]int{}, p.numbers(check.Given)...), Skipped: append([]int{}, r.Skipped...),
	}
	if r.FirstWrongLine > 0 {
		out.FirstWrongLine = &r.FirstWrongLine
	}
	for _, l := range r.Lines {
		out.Lines = append(out.Lines, newLineJSON(l))
	}
	for _, count := range r.Blocks {
		out.Blocks = append(out.Blocks, count.String())
	}
	for _, s := range r.States {
		out.States = append(out.States, stateJSON{s.Sequence, s.Mask.String(), s.Shift, picture(s)})
	}
	if t := r.Truth; t != nil {
		out.Recurrence = &truthJSON{t.Order(), t.From(), []string{}}
		for _, c := range t.Coefficients() {
			out.Recurrence.Coefficients = append(out.Recurrence.Coefficients, c.RatString())
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}

func newLineJSON(l check.Line) lineJSON {
	out := lineJSON{
		Line: l.Number, Verdict: l.Verdict, Residue: l.Residue, Cause: l.Cause, Statement: l.Statement,
		Repair: (*repairJSON)(l.Repair), Message: l.Message, Notes: l.Notes,
	}
	if f := l.Failure; f != nil {
		out.N, out.Left, out.Right = &f.N, f.Left, f.Right
	}
	if l.Verdict == check.Unread {
		out.Column = l.Column
	}
	for _, u := range l.Uses {
		out.From = append(out.From, useJSON{u.Line, u.Part, u.Factor.RatString(), u.At})
	}
	return out
}
