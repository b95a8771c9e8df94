package doc

// Formulas are translated here, not by a library, for the sake of narrow screens:
// browsers never break a <math> element across lines, so a formula is cut before
// each outermost sign, and every piece becomes an element of its own.
//
// The TeX that is understood: numbers, letters, the symbols below, ^, _, braces,
// \frac, \sqrt, \mathsf, \left( … \right) and pmatrix.

import (
	"regexp"
	"strings"
)

var texToken = regexp.MustCompile(`\\(begin|end)\{pmatrix\}|\\[a-zA-Z]+|[0-9]+(\.[0-9]+)?|\S`)

var symbols = map[string]string{
	"(": `<mo stretchy="false">(</mo>`, ")": `<mo stretchy="false">)</mo>`,
	",": "<mo>,</mo>", "/": `<mo lspace="0" rspace="0">/</mo>`, "+": "<mo>+</mo>", "-": "<mo>−</mo>", "=": "<mo>=</mo>",
	`\times`: "<mo>×</mo>", `\cdot`: "<mo>⋅</mo>", `\ge`: "<mo>≥</mo>", `\le`: "<mo>≤</mo>", `\ne`: "<mo>≠</mo>",
	`\sim`: "<mo>∼</mo>", `\approx`: "<mo>≈</mo>", `\sum`: "<mo>∑</mo>", `\det`: "<mi>det</mi>",
	`\cdots`: "<mi>⋯</mi>", `\ldots`: "<mi>…</mi>", `\vdots`: "<mi>⋮</mi>", `\ddots`: "<mi>⋱</mi>",
	`\lambda`: "<mi>λ</mi>", `\pi`: "<mi>π</mi>", `\cos`: "<mi>cos</mi>",
	`\quad`: `<mspace width="1em"></mspace>`,
}

// shortFormula is the length of TeX up to which a formula is left whole.
const shortFormula = 16

// signs are the symbols before which a line may break.
var signs = map[string]string{"+": "+", "-": "−", "=": "="}

// mathML returns the formula as a run of <math> elements that open with tag. Inside
// brackets it cuts only a polynomial, after a power of x.
func mathML(tex, tag string) []string {
	r := texReader{tokens: texToken.FindAllString(tex, -1)}
	var pieces []string
	piece := ""
	cut := func() { pieces, piece = append(pieces, tag+piece+"</math>"), "" }
	for depth, previous := 0, ""; r.peek() != ""; {
		token := r.peek()
		switch sign, breaks := signs[token]; {
		case breaks && len(tex) > shortFormula && endsOperand(previous) && (depth == 0 || previous == "x"):
			r.next()
			cut()
			piece = `<mo form="infix">` + sign + "</mo>"
		case token == `\quad`:
			piece += r.item(previous)
			cut()
		default:
			piece += r.item(previous)
		}
		depth += strings.Count(token, "(") - strings.Count(token, ")")
		previous = token
	}
	cut()
	return pieces
}

// endsOperand reports whether a minus sign after the token would be a subtraction.
func endsOperand(token string) bool {
	return token == ")" || token != "" && !strings.HasPrefix(symbols[token], "<mo")
}

type texReader struct{ tokens []string }

func (r *texReader) peek() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return r.tokens[0]
}

func (r *texReader) next() string {
	if len(r.tokens) == 0 {
		panic("doc: a formula ends too soon")
	}
	token := r.tokens[0]
	r.tokens = r.tokens[1:]
	return token
}

// item reads an atom with its scripts.
func (r *texReader) item(previous string) string {
	if r.peek() == "-" && !endsOperand(previous) {
		r.next()
		return `<mo form="prefix" lspace="0" rspace="0">−</mo>`
	}
	lower := "msub"
	if r.peek() == `\sum` {
		lower = "munder"
	}
	z := r.atom()
	for r.peek() == "_" || r.peek() == "^" {
		element := "msup"
		if r.next() == "_" {
			element = lower
		}
		z = enclose(element, z+r.atom())
	}
	return z
}

func (r *texReader) atom() string {
	switch token := r.next(); {
	case symbols[token] != "":
		return symbols[token]
	case token == "{":
		defer r.next()
		return r.row()
	case token == `\left`:
		r.next()
		defer r.next() // the bracket after \right
		defer r.next()
		return enclose("mrow", "<mo>(</mo>"+r.row()+"<mo>)</mo>")
	case token == `\frac`:
		return enclose("mfrac", r.atom()+r.atom())
	case token == `\sqrt`:
		return enclose("msqrt", r.atom())
	case token == `\mathsf`:
		return strings.ReplaceAll(r.atom(), "<mi>", `<mi mathvariant="normal">`)
	case token == `\begin{pmatrix}`:
		return r.matrix()
	case '0' <= token[0] && token[0] <= '9':
		return enclose("mn", token)
	case 'a' <= token[0] && token[0] <= 'z' || 'A' <= token[0] && token[0] <= 'Z':
		return enclose("mi", token)
	default:
		panic("doc: a formula has the unknown symbol " + token)
	}
}

// row reads up to the end of a group or of a matrix's entry.
func (r *texReader) row() string {
	var z strings.Builder
	for previous := ""; ; {
		switch token := r.peek(); token {
		case "}", `\right`, "&", `\cr`, `\end{pmatrix}`:
			return enclose("mrow", z.String())
		default:
			z.WriteString(r.item(previous))
			previous = token
		}
	}
}

// matrix leaves the brackets to the style sheet, since they stretch only in a
// mathematical font, and many phones have none.
func (r *texReader) matrix() string {
	var rows, cells strings.Builder
	for {
		cells.WriteString(enclose("mtd", r.row()))
		token := r.next()
		if token != "&" {
			rows.WriteString(enclose("mtr", cells.String()))
			cells.Reset()
		}
		if token == `\end{pmatrix}` {
			return enclose("mtable", rows.String())
		}
	}
}

func enclose(element, content string) string {
	return "<" + element + ">" + content + "</" + element + ">"
}
