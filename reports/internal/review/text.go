package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/tilerec/tilerec/derive/check"
)

// colours are ANSI attributes.
var colours = map[check.Verdict]string{
	check.Follows: "32", check.True: "32", check.Right: "1;32", check.Unread: "33", check.Inherited: "35", check.Wrong: "1;31",
}

// Text writes each line of mathematics with its verdict, and then the conclusions.
func Text(w io.Writer, r *check.Report, colour bool) error {
	p := phrasing{r, func(s string) string { return s }}
	paint := func(v check.Verdict, text string) string {
		if !colour || colours[v] == "" {
			return text
		}
		return "\x1b[" + colours[v] + "m" + text + "\x1b[0m"
	}
	var b strings.Builder
	width := len(fmt.Sprint(len(r.Text)))
	for _, l := range r.Lines {
		fmt.Fprintf(&b, "%*d  %s  %s\n", width, l.Number, paint(l.Verdict, fmt.Sprintf("%-9s", l.Verdict)), source(r, l))
		for _, remark := range p.remarks(l) {
			fmt.Fprintf(&b, "%*s%s\n", width+15, "", remark)
		}
	}
	if len(r.Lines) > 0 {
		b.WriteString("\n")
	}
	word, rest := p.headline()
	fmt.Fprintln(&b, paint(r.Verdict, word), rest)
	for _, finding := range p.findings() {
		fmt.Fprintln(&b, finding)
	}
	for sentence, picture := range p.states {
		fmt.Fprintf(&b, "%s\n    %s\n", sentence, strings.Join(picture, "\n    "))
	}
	if r.Truth != nil {
		fmt.Fprintln(&b, p.truth())
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func source(r *check.Report, l check.Line) string {
	return formulaText(clean(strings.TrimSpace(r.Text[l.Number-1])))
}
