package writeup

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/derive/equations"
	"github.com/tilerec/tilerec/derive/explain"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/reports/internal/formula"
)

const tex = formula.TeX

func texRange(variable string, from int) string {
	return fmt.Sprintf(` \quad (%s \ge %d)`, variable, from)
}

// texLinear spells a·variable + b, without spaces.
func texLinear(a int, variable string, b int) string {
	return strings.ReplaceAll(tex.PolyDown(linalg.NewPoly(int64(b), int64(a)), variable), " ", "")
}

// earliest is the least n at which no index in the equation is negative.
func earliest(e equations.Equation) int {
	n := 0
	for _, t := range slices.Concat(e.Left, e.Right) {
		n = max(n, -t.Shift)
	}
	return n
}

// texEquation gives the range only where it is not the widest possible.
func texEquation(e equations.Equation) string {
	side := func(terms []equations.Term) string {
		return tex.Sum(each(terms, func(t equations.Term) formula.Term {
			return formula.Term{Coeff: t.Coeff, Symbol: tex.Call(t.Name, "n", t.Shift)}
		}))
	}
	z := side(e.Left) + " = " + side(e.Right)
	if e.From > earliest(e) {
		z += texRange("n", e.From)
	}
	return z
}

func texGrid(rows [][]string) string {
	lines := each(rows, func(row []string) string { return strings.Join(row, " & ") })
	return `\begin{pmatrix} ` + strings.Join(lines, ` \cr `) + ` \end{pmatrix}`
}

func texMatrix(m linalg.Matrix) string {
	return texGrid(each(m, func(row []*big.Int) []string { return each(row, (*big.Int).String) }))
}

func texColumn(entries []string) string {
	return texGrid(each(entries, func(entry string) []string { return []string{entry} }))
}

// matrixWidth is about how many digits would fill the width of a printed matrix.
func matrixWidth(m linalg.Matrix) int {
	const gap = 2
	width := 0
	for col := 0; len(m) > 0 && col < len(m[0]); col++ {
		widest := 0
		for _, row := range m {
			widest = max(widest, len(row[col].String()))
		}
		width += widest + gap
	}
	return width
}

// texFactors spells x^zeros times polynomials, and leaves out any that is 1.
func texFactors(zeros int, factors ...linalg.Poly) string {
	z := tex.Power("x", zeros)
	for _, factor := range factors {
		if factor.Degree() > 0 {
			z += "(" + tex.PolyDown(factor, "x") + ")"
		}
	}
	return z
}

// texSurd spells a number over one denominator.
func texSurd(x explain.Surd) string {
	if x.Radical.Sign() == 0 {
		return tex.Number(x.Rational)
	}
	root := fmt.Sprintf(`\sqrt{%d}`, x.Radicand)
	under := new(big.Rat).SetInt(x.Rational.Denom())
	under.Mul(under, new(big.Rat).SetInt(new(big.Rat).Mul(under, x.Radical).Denom()))
	over := tex.Sum([]formula.Term{{Coeff: new(big.Rat).Mul(x.Rational, under)}, {Coeff: new(big.Rat).Mul(x.Radical, under), Symbol: root}})
	if under.Num().BitLen() == 1 {
		return over
	}
	return `\frac{` + over + "}{" + tex.Number(under) + "}"
}

// texSummand returns a term of a closed form, with its sign drawn out.
func texSummand(s explain.Summand, k string) formula.Term {
	symbol := tex.Power(k, s.Power)
	switch base := texSurd(s.Base); {
	case strings.Contains(base, `\frac`):
		symbol += ` \left(` + base + `\right)^` + k
	case strings.ContainsAny(base, `-+\`):
		symbol += " (" + base + ")^" + k
	case base != "1":
		symbol += ` \cdot ` + base + "^" + k
	}
	c := s.Coefficient
	if c.Radical.Sign() == 0 {
		if c.Rational.IsInt() && c.Rational.Num().BitLen() == 1 { // the coefficient is not written
			symbol = strings.TrimPrefix(strings.TrimPrefix(symbol, ` \cdot`), " ")
		}
		return formula.Term{Coeff: c.Rational, Symbol: symbol}
	}
	sign := big.NewRat(1, 1)
	if c.Rational.Sign() < 0 || c.Rational.Sign() == 0 && c.Radical.Sign() < 0 {
		sign.Neg(sign)
		c.Rational, c.Radical = new(big.Rat).Neg(c.Rational), new(big.Rat).Neg(c.Radical)
	}
	factor := texSurd(c)
	if c.Rational.Sign() != 0 && !strings.Contains(factor, `\frac`) {
		factor = "(" + factor + ")"
	}
	return formula.Term{Coeff: sign, Symbol: factor + symbol}
}

// texDecimal spells a decimal that may have an exponent.
func texDecimal(decimal string) string {
	digits, exponent, ok := strings.Cut(decimal, "e")
	if !ok {
		return decimal
	}
	power, _ := new(big.Int).SetString(exponent, 10)
	return fmt.Sprintf(`%s \times 10^{%d}`, digits, power)
}
