package writeup

// The sections that stand in for the elimination when a board is too large to
// follow: the theorem that was used, and the finite check that a machine made.

import (
	"regexp"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/reports/internal/doc"
)

func (w *writer) summary() {
	if w.result.Proof.Method == derive.Product {
		w.productFormula()
		return
	}
	proof := w.result.Proof
	w.heading(headMatrix)
	w.introduceStates()
	if w.Setting.Ring {
		w.say(stateRemembersSeam)
	}
	if w.Setting.Rule != "" {
		w.say(stateRemembersRule)
	}
	if w.Cut != nil {
		w.say(cutExample)
		w.gallery(w.phrase(figureCut), doc.Figure{Picture: w.Cut.Column}, doc.Figure{Picture: w.Cut.State})
	}
	w.endParagraph()
	w.say(matrixCounts, doc.Math(texLinear(w.Setting.Stride, "n", w.Setting.Offset)))
	if w.Setting.Offset < 0 {
		w.say(matrixLate)
	}
	if proof.Degree == 0 {
		w.say(checkedNoWalk)
		return
	}
	w.say(matrixSize, amount(proof.States))

	w.heading(headTheorem)
	w.say(theoremSetUp)
	w.display(`w_0 = v, \quad w_k = N w_{k-1} + q_k v \quad (1 \le k \le d)`)
	w.say(theoremClaim)
	w.endParagraph()
	w.say(theoremProof)

	w.heading(headChecked)
	if proof.Method == derive.Elimination {
		w.say(checkedByElimination, amount(proof.Degree))
	} else {
		w.checkedByPrimes()
	}
	w.endParagraph()
	w.say(checkedFraction)
	w.sizeOfFraction()
}

func (w *writer) checkedByPrimes() {
	proof := w.result.Proof
	if proof.Period > 1 {
		w.say(checkedPeriod, amount(proof.Period))
	}
	if columns := proof.Period * w.Setting.Stride; columns > 1 {
		w.say(checkedPower, index(columns), amount(proof.Degree))
	} else {
		w.say(checkedMatrix, amount(proof.Degree))
	}
	w.say(checkedCandidate)
	w.endParagraph()
	w.say(checkedExactly)
}

func (w *writer) sizeOfFraction() {
	if s := w.result.Series; s.Order() > 0 {
		w.say(checkedDegrees, amount(s.Order()), amount(s.Num.Degree()), index(s.From()))
	} else {
		w.say(checkedPolynomial)
	}
}

func (w *writer) productFormula() {
	rows := w.Setting.Rows
	w.heading(headTheorem)
	w.say(kasteleyn, index(rows), amount((rows+1)/2))
	w.display(`g_j(m) = 2\cos(j\pi/` + index(rows+1).Source() + `) \cdot g_j(m-1) + g_j(m-2)`)
	w.say(kasteleynRoots)
	w.heading(headChecked)
	w.say(checkedProduct)
	w.sizeOfFraction()
}

var plainWord = regexp.MustCompile(`^[\w+,./:=-]+$`)

// quoted returns a word for a POSIX shell.
func quoted(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// arguments states a problem on a command line.
func arguments(p derive.Problem) string {
	z := quoted(p.Board)
	for _, flag := range [...]struct{ name, value, usual string }{{"tiles", p.Tiles, "domino"}, {"wrap", p.Wrap, ""}, {"rule", p.Rule, ""}} {
		if flag.value != flag.usual {
			z += " --" + flag.name + " " + quoted(flag.value)
		}
	}
	return z
}

func (w *writer) recheck() {
	w.heading(headRecheck)
	file := "result.json"
	if w.dataFile != "" {
		if file = w.dataFile; strings.HasPrefix(file, "-") {
			file = "./" + file
		}
	}
	save := "tilerec derive " + arguments(w.result.Problem) + " --format json -o " + quoted(file)
	verify := "tilerec verify " + quoted(file)
	if w.dataFile == "" {
		w.say(recheckBoth)
		w.add(doc.Commands{save, verify})
		return
	}
	w.say(recheckFile)
	w.add(doc.Commands{verify})
	w.say(recheckAgain)
	w.add(doc.Commands{save})
}
