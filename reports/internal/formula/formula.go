package formula

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tilerec/tilerec/linalg"
)

// A Style is a way to spell formulas.
type Style int

// The styles.
const (
	Text     Style = iota // 4x^2, (1/2)f(n-1)
	TeX                   // 4x^{10}, \frac{1}{2}f(n-1)
	Code                  // 4*x^2, 1/2*f(n-1)
	Abridged              // Text, without the middle of a long sum or number
)

// What Abridged keeps.
const (
	firstTerms, lastTerms = 3, 2
	endDigits             = 10
)

// A Term is Coeff times Symbol, or a constant if Symbol is empty.
type Term struct {
	Coeff  *big.Rat
	Symbol string
}

// Number spells an integer or a fraction.
func (s Style) Number(x *big.Rat) string {
	switch {
	case x.Sign() < 0:
		return "-" + s.Number(new(big.Rat).Neg(x))
	case s == TeX && !x.IsInt():
		return fmt.Sprintf(`\frac{%v}{%v}`, x.Num(), x.Denom())
	}
	return s.Digits(x.RatString())
}

// Digits abridges, if s does, an integer or a fraction p/q that is in decimal already.
func (s Style) Digits(decimal string) string {
	if p, q, ok := strings.Cut(decimal, "/"); ok {
		return s.Digits(p) + "/" + s.Digits(q)
	}
	if s != Abridged || len(decimal) <= 4*endDigits {
		return decimal
	}
	return fmt.Sprintf("%s<%d digits>%s", decimal[:endDigits], len(decimal)-2*endDigits, decimal[len(decimal)-endDigits:])
}

// Sum spells the terms that are not 0, or "0" if there are none.
func (s Style) Sum(terms []Term) string {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t Term) bool { return t.Coeff.Sign() == 0 })
	if len(terms) == 0 {
		return "0"
	}
	var b strings.Builder
	for i := 0; i < len(terms); i++ {
		if s == Abridged && i == firstTerms && len(terms) > firstTerms+lastTerms {
			b.WriteString(" + ...")
			i = len(terms) - lastTerms
		}
		switch negative := terms[i].Coeff.Sign() < 0; {
		case negative && i == 0:
			b.WriteString("-")
		case negative:
			b.WriteString(" - ")
		case i > 0:
			b.WriteString(" + ")
		}
		b.WriteString(s.product(new(big.Rat).Abs(terms[i].Coeff), terms[i].Symbol))
	}
	return b.String()
}

func (s Style) product(c *big.Rat, symbol string) string {
	number := s.Number(c)
	switch {
	case symbol == "":
		return number
	case number == "1":
		return symbol
	case s == Code:
		return number + "*" + symbol
	case s != TeX && !c.IsInt():
		return "(" + number + ")" + symbol
	}
	return number + symbol
}

// Power spells base^k, which is empty for k = 0, to suit a Term.
func (s Style) Power(base string, k int) string {
	switch {
	case k == 0:
		return ""
	case k == 1:
		return base
	case s == TeX && (k < 0 || k > 9):
		return fmt.Sprintf("%s^{%d}", base, k)
	}
	return base + "^" + strconv.Itoa(k)
}

// Call spells a term of a sequence, such as f(n-2), alike in every style.
func (Style) Call(name, variable string, shift int) string {
	if shift == 0 {
		return name + "(" + variable + ")"
	}
	return fmt.Sprintf("%s(%s%+d)", name, variable, shift)
}

// Poly spells p from its constant term up.
func (s Style) Poly(p linalg.Poly, variable string) string {
	return s.Sum(s.monomials(p, variable))
}

// PolyDown spells p from its highest power down.
func (s Style) PolyDown(p linalg.Poly, variable string) string {
	terms := s.monomials(p, variable)
	slices.Reverse(terms)
	return s.Sum(terms)
}

func (s Style) monomials(p linalg.Poly, variable string) []Term {
	var terms []Term
	for k, c := range p {
		if c.Sign() != 0 {
			terms = append(terms, Term{new(big.Rat).SetInt(c), s.Power(variable, k)})
		}
	}
	return terms
}

// Fraction spells num/den, or num alone if den is 1.
func (s Style) Fraction(num, den linalg.Poly, variable string) string {
	top, bottom := s.Poly(num, variable), s.Poly(den, variable)
	switch {
	case bottom == "1":
		return top
	case s == TeX:
		return `\frac{` + top + "}{" + bottom + "}"
	}
	if strings.Contains(top, " ") {
		top = "(" + top + ")"
	}
	if den.Degree() > 0 {
		bottom = "(" + bottom + ")"
	}
	return top + " / " + bottom
}

// Recurrence spells f(n) = c[0]·f(n-1) + c[1]·f(n-2) + ….
func (s Style) Recurrence(name, variable string, c []*big.Rat) string {
	terms := make([]Term, len(c))
	for i := range c {
		terms[i] = Term{c[i], s.Call(name, variable, -1-i)}
	}
	return s.Call(name, variable, 0) + " = " + s.Sum(terms)
}
