package export

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/reports/internal/formula"
)

func sympy(s *sheet) {
	s.heading("# ", "")
	var imports, recurrence, gf string
	switch {
	case !s.short():
		// Left to itself, SymPy would spend a minute trying to simplify these.
		imports = "Add, Eq, Function, Mul, Poly, Pow, symbols"
		recurrence = "Add(*[c * a(n - i) for i, c in enumerate(signature, 1)]), evaluate=False"
		gf = `Mul(
    Poly(numerator[::-1], x).as_expr(),
    Pow(Poly([-c for c in signature[::-1]] + [1], x).as_expr(), -1, evaluate=False),
    evaluate=False,
)`
	default:
		imports = "Eq, Function, symbols"
		recurrence = strings.ReplaceAll(strings.Join(slices.Collect(s.ruleSummands(formula.Code, "a")), ""), "(n-", "(n - ")
		if gf = strings.ReplaceAll(s.fraction(), "^", "**"); !strings.Contains(gf, "x") {
			imports, gf = "Eq, Function, Integer, symbols", "Integer("+gf+")"
		}
	}
	s.printf("from sympy import %s\nfrom sympy.discrete.recurrences import linrec\n\n", imports)
	s.printf("n = symbols(\"n\", integer=True)\nx = symbols(\"x\")\na = Function(\"a\")\n\n")
	s.pythonList("signature", s.signature())
	s.pythonList("initial", s.terms(s.From()))
	if !s.short() {
		s.pythonList("numerator", slices.Values(s.Series.Num))
	}
	s.printf("recurrence = Eq(a(n), %s)  # for n >= %d\ngf = %s\n", recurrence, s.From(), gf)

	arguments := "initial, k"
	if late := s.From() - s.Order(); late > 0 {
		arguments = fmt.Sprintf("initial[%d:], k - %[1]d", late)
	}
	s.printf("\n\ndef term(k):\n    return initial[k] if k < len(initial) else linrec(signature, %s)\n", arguments)
	s.printf("\n\nif __name__ == \"__main__\":\n    print([term(k) for k in range(%d)])\n", shownTerms)
}

func (s *sheet) pythonList(name string, numbers iter.Seq[*big.Int]) {
	separator := ", "
	if !s.short() {
		separator = ",\n    "
	}
	s.printf("%s = [", name)
	s.list(numbers, separator, pythonInteger)
	s.printf("]\n")
}

// pythonInteger is hexadecimal where Python would refuse a decimal, at 4,300 digits.
func pythonInteger(x *big.Int) string {
	const decimalBits = 14_000
	if x.BitLen() > decimalBits {
		return fmt.Sprintf("%#x", x)
	}
	return x.String()
}
