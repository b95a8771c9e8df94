package doc

import (
	"fmt"
	"strings"

	"github.com/tilerec/tilerec/derive/explain"
)

func tikzPicture(z *strings.Builder, p explain.Picture) {
	z.WriteString("\\begin{tikzpicture}[x=4.2mm,y=-4.2mm,font=\\scriptsize]\n")
	for _, s := range p.Squares {
		fmt.Fprintf(z, "  \\filldraw[%s,ultra thin] (%d,%d) rectangle +(1,1);\n", paint(s), s.Col, s.Row)
		if s.Label == "" {
			continue
		}
		ink := "black"
		if s.Fill == explain.Dark {
			ink = "white"
		}
		fmt.Fprintf(z, "  \\node[%s,inner sep=0] at (%d.5,%d.5) {%s};\n", ink, s.Col, s.Row, latexEscapes.Replace(s.Label))
	}
	z.WriteString(`  \draw[semithick,line cap=rect]`)
	for _, line := range outline(p) {
		row, col := line.end()
		fmt.Fprintf(z, " (%d,%d)--(%d,%d)", line.col, line.row, col, row)
	}
	z.WriteString(";\n\\end{tikzpicture}")
}

func tikzDiagram(z *strings.Builder, d Diagram) {
	s := d.scene()
	z.WriteString("\\begin{tikzpicture}[x=3mm,y=-3mm,>=Stealth,font=\\footnotesize]\n")
	fmt.Fprintf(z, "  \\useasboundingbox (0,0) rectangle %s;\n", tikzPoint(s.size))
	for _, stroke := range s.strokes {
		p, heads := stroke.points, "->"
		if stroke.both {
			heads = "<->"
		}
		fmt.Fprintf(z, "  \\draw[%s] %s .. controls %s and %s .. %s;\n", heads, tikzPoint(p[0]), tikzPoint(p[1]), tikzPoint(p[2]), tikzPoint(p[3]))
	}
	for _, stroke := range s.strokes {
		if stroke.Label != "" {
			fmt.Fprintf(z, "  \\node[fill=white,inner sep=1pt] at %s {%s};\n", tikzPoint(stroke.middle()), latexEscapes.Replace(stroke.Label))
		}
	}
	for i, at := range s.nodes {
		fmt.Fprintf(z, "  \\draw[fill=tilea] %s circle (3mm) node {%s};\n", tikzPoint(at), latexEscapes.Replace(d.Nodes[i]))
	}
	z.WriteString(`\end{tikzpicture}`)
}

func tikzPoint(p complex128) string { return fmt.Sprintf("(%.2f,%.2f)", real(p), imag(p)) }
