package export

import (
	"iter"
	"math/big"
)

func mathematica(s *sheet) {
	s.heading("(* ", " *)")
	if s.short() {
		s.printf("gf = %s;\n", s.fraction())
	}
	if s.Order() > 0 {
		s.mathematicaList("signature", s.signature())
	}
	s.mathematicaList("initial", s.terms(s.From()))

	// LinearRecurrence counts from 1, and takes just as many values as the order.
	switch late := s.From() - s.Order(); {
	case s.Order() == 0:
		s.printf("a[n_Integer] := If[n < %d, initial[[n + 1]], 0]\nPadRight[initial, %d]\n", late, shownTerms)
	case late == 0:
		s.printf("a[n_Integer] := First[LinearRecurrence[signature, initial, {n + 1, n + 1}]]\n")
		s.printf("LinearRecurrence[signature, initial, %d]\n", max(shownTerms, s.Order()))
	default:
		s.printf("a[n_Integer] := If[n < %d, initial[[n + 1]], First[LinearRecurrence[signature, Drop[initial, %[1]d], {n + 1, n + 1} - %[1]d]]]\n", late)
		s.printf("Join[Take[initial, %d], LinearRecurrence[signature, Drop[initial, %[1]d], %d]]\n", late, max(shownTerms-late, s.Order()))
	}
}

func (s *sheet) mathematicaList(name string, numbers iter.Seq[*big.Int]) {
	separator := ", "
	if !s.short() {
		separator = ",\n  "
	}
	s.printf("%s = {", name)
	s.list(numbers, separator, decimal)
	s.printf("};\n")
}
