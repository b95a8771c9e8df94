package doc

import (
	"fmt"
	"strings"
)

// A link is an arrow, or two opposite arrows with one label drawn as one.
type link struct {
	Arrow
	both    bool
	opposed bool // another link runs the other way
}

func (d Diagram) links() []link {
	labels := map[[2]int]string{}
	for _, a := range d.Arrows {
		labels[[2]int{a.From, a.To}] = a.Label
	}
	var links []link
	for _, a := range d.Arrows {
		back, ok := labels[[2]int{a.To, a.From}]
		switch {
		case !ok || a.From == a.To:
			links = append(links, link{Arrow: a})
		case back != a.Label:
			links = append(links, link{Arrow: a, opposed: true})
		case a.From < a.To:
			links = append(links, link{Arrow: a, both: true})
		}
	}
	return links
}

// Lines is how many lines it takes to draw the arrows.
func (d Diagram) Lines() int { return len(d.links()) }

// Mermaid returns the diagram as a Mermaid flowchart.
func (d Diagram) Mermaid() string {
	var z strings.Builder
	z.WriteString("flowchart LR\n")
	for i, label := range d.Nodes {
		fmt.Fprintf(&z, "  s%d((%q))\n", i, label)
	}
	for _, l := range d.links() {
		arrow := "-->"
		if l.both {
			arrow = "<-->"
		}
		if l.Label != "" {
			arrow += "|" + l.Label + "|"
		}
		fmt.Fprintf(&z, "  s%d %s s%d\n", l.From, arrow, l.To)
	}
	return z.String()
}

// Dot returns the diagram in the language of Graphviz.
func (d Diagram) Dot() string {
	var z strings.Builder
	z.WriteString("digraph transfer {\n  rankdir=LR;\n  node [shape=circle];\n")
	for i, label := range d.Nodes {
		fmt.Fprintf(&z, "  s%d [label=%q];\n", i, label)
	}
	for _, a := range d.Arrows {
		fmt.Fprintf(&z, "  s%d -> s%d", a.From, a.To)
		if a.Label != "" {
			fmt.Fprintf(&z, " [label=%q]", a.Label)
		}
		z.WriteString(";\n")
	}
	z.WriteString("}\n")
	return z.String()
}
