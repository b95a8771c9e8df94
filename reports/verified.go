package reports

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tilerec/tilerec/derive/verify"
)

// Verified writes, for a person, what [verify.Check] established and what it left alone.
func Verified(w io.Writer, r *verify.Report) error {
	p := r.Problem
	heading := fmt.Sprintf("Verified: board %s, tiles %s", p.Board, cmp.Or(p.Tiles, "domino"))
	if p.Wrap != "" {
		heading += ", wrap " + p.Wrap
	}
	if p.Rule != "" {
		heading += ", rule " + p.Rule
	}
	lines := []string{
		heading,
		fmt.Sprintf("- The recurrence of order %d holds for every n >= %d.", r.Order, r.From),
		"- It is minimal: none is shorter, and it holds from no earlier n.",
		"- The generating function is right, and in lowest terms.",
	}
	if r.Initial && r.From > 0 {
		lines = append(lines, fmt.Sprintf("- The initial terms are right, up to f(%d).", r.From-1))
	}
	if r.Growth != "" {
		lines = append(lines, fmt.Sprintf("- The growth rate rounds to %s.", r.Growth))
	}
	if r.Kasteleyn {
		lines = append(lines, "The proof is exact, and rests on Kasteleyn's product formula.")
	} else {
		lines = append(lines, fmt.Sprintf("The proof is exact, on a transfer graph built afresh (states: %d).", r.States))
	}
	if len(r.Unchecked) > 0 {
		names := make([]string, len(r.Unchecked))
		for i, name := range r.Unchecked {
			names[i] = strconv.Quote(name)
		}
		lines = append(lines, "Fields not checked, and not relied on: "+strings.Join(names, ", ")+".")
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
