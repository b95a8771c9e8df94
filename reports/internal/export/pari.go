package export

import (
	"slices"

	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/reports/internal/formula"
)

// pari writes a script for gp. Its a(n) rests on this: the coefficient of x^n in
// num/den is that in the quotient, plus the constant term of num·x^-n modulo den.
func pari(s *sheet) {
	s.heading(`\\ `, "")
	if !s.short() {
		s.printf("\\\\ Give gp room for it: gp -D parisizemax=4G\n")
	}
	s.pariPoly("num", s.Series.Num)
	s.pariPoly("den", s.Series.Den)
	switch {
	case s.Order() == 0:
		s.printf("a(n) = polcoef(num, n);\n")
	case s.short():
		s.printf("a(n) = polcoef(num \\ den, n) + polcoef(lift(num * Mod((1 - den)/x, den)^n), 0);\n")
	default: // one product modulo a long den costs more than the terms that anyone asks for
		s.printf("a(n) = polcoef((num + O(x^(n + 1)))/den, n);\n")
	}
	s.printf("first(n) = Vecrev(truncate((num + O(x^n))/den), n);\nfirst(%d)\n", shownTerms)
}

func (s *sheet) pariPoly(name string, p linalg.Poly) {
	if s.short() {
		s.printf("%s = %s;\n", name, formula.Code.Poly(p, "x"))
		return
	}
	s.printf("{%s = Polrev([\n  ", name)
	s.list(slices.Values(p), ",\n  ", decimal)
	s.printf("\n]);}\n")
}
