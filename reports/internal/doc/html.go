package doc

import (
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"regexp"
	"strings"
)

//go:embed style.css
var styleSheet string

// The empty icon keeps a browser from asking the server for one.
const htmlHead = `<!DOCTYPE html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<link rel="icon" href="data:,">
<style>
%s</style>
</head>
<body>
<main>
<h1>%s</h1>
`

// HTML renders the document as one page that needs no script and no other file.
func (d *Document) HTML() string {
	var z strings.Builder
	fmt.Fprintf(&z, htmlHead, d.Language, html.EscapeString(d.Title.Plain()), styleSheet, d.Title.html())
	for _, block := range d.Blocks {
		block.html(&z)
	}
	z.WriteString("</main>\n</body>\n</html>\n")
	return z.String()
}

// closingMarks are kept on the line of the formula that they follow.
var closingMarks = regexp.MustCompile(`^[.,;:”。，、；：）]+`)

func (t Text) html() string {
	var z strings.Builder
	taken := 0 // bytes of this span that went with the formula before it
	for i, span := range t {
		source := span.Source[min(taken, len(span.Source)):]
		taken -= len(span.Source) - len(source)
		switch span.Kind {
		case KindWords:
			z.WriteString(html.EscapeString(source))
		case KindCode:
			z.WriteString(enclose("code", html.EscapeString(source)))
		case KindMath:
			stop := closingMarks.FindString(t[i+1:].Source())
			pieces := mathML(source, "<math>")
			pieces[len(pieces)-1] = enclose("span", pieces[len(pieces)-1]+stop)
			z.WriteString(strings.Join(pieces, "<wbr>"))
			taken = len(stop)
		}
	}
	return z.String()
}

func (h Heading) html(z *strings.Builder) { fmt.Fprintln(z, enclose("h2", Text(h).html())) }

func (p Paragraph) html(z *strings.Builder) { fmt.Fprintln(z, enclose("p", Text(p).html())) }

func (d Display) html(z *strings.Builder) {
	fmt.Fprintf(z, `<div class="display"><div>%s</div>`, strings.Join(mathML(d.TeX, `<math displaystyle="true">`), "<wbr>"))
	if d.Number != 0 {
		fmt.Fprintf(z, "<span>(%d)</span>", d.Number)
	}
	z.WriteString("</div>\n")
}

func (t Table) html(z *strings.Builder) {
	row := func(element string, cells []Text) {
		z.WriteString("<tr>")
		for _, cell := range cells {
			z.WriteString(enclose(element, cell.html()))
		}
		z.WriteString("</tr>\n")
	}
	class := "listing"
	if t.Numeric {
		class = "numeric"
	}
	fmt.Fprintf(z, "<div class=\"%s\"><table>\n<thead>", class)
	row("th", t.Header)
	z.WriteString("</thead>\n<tbody>\n")
	for _, cells := range t.Rows {
		row("td", cells)
	}
	z.WriteString("</tbody>\n</table></div>\n")
}

func (g Gallery) html(z *strings.Builder) {
	fmt.Fprintf(z, "<div class=\"gallery\" role=\"img\" aria-label=\"%s\">\n", html.EscapeString(g.Description))
	for _, f := range g.Figures {
		z.WriteString("<figure>")
		svgPicture(z, f.Picture)
		if f.Caption != "" {
			z.WriteString(enclose("figcaption", html.EscapeString(f.Caption)))
		}
		z.WriteString("</figure>\n")
	}
	z.WriteString("</div>\n")
}

func (d Diagram) html(z *strings.Builder) {
	fmt.Fprintf(z, `<figure class="diagram" role="img" aria-label="%s">`, html.EscapeString(d.Description))
	svgDiagram(z, d)
	z.WriteString("</figure>\n")
}

func (c Commands) html(z *strings.Builder) {
	fmt.Fprintln(z, enclose("pre", enclose("code", html.EscapeString(c.lines()))))
}
