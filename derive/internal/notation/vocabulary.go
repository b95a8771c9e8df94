package notation

// Which names are sequences. A text also names constants (α, c_1), matrices,
// polynomials and generating functions; their definitions are put in where they
// are used, and say nothing themselves.

import (
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/tilerec/tilerec/derive/internal/lazy"
	"github.com/tilerec/tilerec/derive/internal/notation/syntax"
)

type vocabulary struct {
	slot      map[string]int  // for a name that is indexed by a variable, which of its indices varies
	isIndex   map[string]bool // variables that number terms
	defined   map[string]bool // names that start a left side
	unknown   map[string]bool // names that some equation gives in terms of other indexed names
	constants map[string]*syntax.Node
	macros    map[string]macro
	aliases   map[string]string // from the name of a generating function to that of its sequence
	fibonacci bool              // the text speaks of Fibonacci's numbers
}

// A macro is a definition such as P(x) = x² - 1 or v_n = (a_n, b_n).
type macro struct {
	parameter string
	body      *syntax.Node
}

var (
	seriesVariables = []string{"x", "z", "t", "q", "y", "X", "s", "w", "u", "λ", "r"}
	fibonacciWords  = lazy.Regexp(`(?i)fibonacci|斐波那契|フィボナッチ|피보나치|Фибоначчи`)
	approximate     = lazy.Regexp(`\.\d{3}`)
)

// resolve learns the vocabulary, and returns the equations that are about sequences.
func (v *vocabulary) resolve(equations []syntax.Equation, text string) []syntax.Equation {
	*v = vocabulary{
		slot: map[string]int{}, isIndex: map[string]bool{}, defined: map[string]bool{}, unknown: map[string]bool{},
		constants: map[string]*syntax.Node{}, macros: map[string]macro{}, aliases: map[string]string{},
		fibonacci: fibonacciWords().MatchString(text),
	}
	each := func(visit func(*syntax.Node)) {
		for _, e := range equations {
			e.Left.Walk(visit)
			e.Right.Walk(visit)
		}
	}
	each(v.noteVariable)
	each(v.noteSlot)
	uses := map[string]int{}
	for _, e := range equations {
		e.Left.Any(func(n *syntax.Node) bool {
			v.defined[n.Text] = v.defined[n.Text] || n.Op == syntax.Index
			return n.Op == syntax.Index
		})
		v.unknown[e.Left.Text] = v.unknown[e.Left.Text] || e.Right.Has(syntax.Index)
		e.Right.Walk(func(n *syntax.Node) {
			if n.Op == syntax.Index && n.Text != e.Left.Text {
				uses[n.Text]++
			}
		})
	}
	var rest []syntax.Equation
	definitions := map[string]*syntax.Node{}
	for _, e := range equations {
		if !v.define(e, definitions, uses) {
			rest = append(rest, e)
		}
	}
	rest = slices.DeleteFunc(rest, func(e syntax.Equation) bool { return !v.aboutSequences(e) })
	v.linkSeries(rest)
	return rest
}

func (v *vocabulary) noteVariable(n *syntax.Node) {
	if n.Op != syntax.Index {
		return
	}
	for _, arg := range n.Args {
		arg.Walk(func(m *syntax.Node) {
			if m.Op == syntax.Name && (syntax.IsVariable(m.Text) || len(n.Args) == 1 && len(m.Text) == 1 && arg.Op == syntax.Add) && (arg.Op == syntax.Add || n.Bracket != '(' || !slices.Contains(seriesVariables, m.Text)) {
				v.isIndex[m.Text] = true
			}
		})
	}
}

func (v *vocabulary) varies(n *syntax.Node) bool {
	return n.Any(func(m *syntax.Node) bool { return m.Op == syntax.Name && (v.isIndex[m.Text] || m.Text == "j'") })
}

func (v *vocabulary) noteSlot(n *syntax.Node) {
	if i := slices.IndexFunc(n.Args, v.varies); n.Op == syntax.Index && i >= 0 {
		v.slot[n.Text] = i
	}
}

// seriesOf returns the variable of n, if n is a function such as A(x).
func (v *vocabulary) seriesOf(n *syntax.Node) string {
	if n.Op == syntax.Index && len(n.Args) == 1 && n.Args[0].Op == syntax.Name && !v.isIndex[n.Args[0].Text] && slices.Contains(seriesVariables, n.Args[0].Text) {
		return n.Args[0].Text
	}
	return ""
}

// constantKey returns the name of n, if it is a constant: r, or c_1 where no c_n occurs.
func (v *vocabulary) constantKey(n *syntax.Node) string {
	if n.Op == syntax.Name {
		return n.Text
	}
	if _, varies := v.slot[n.Text]; n.Op != syntax.Index || varies || v.seriesOf(n) != "" {
		return ""
	}
	_, isSeries := v.slot[strings.ToLower(n.Text)]
	if (n.Bracket == '_' || n.Bracket == 't') && len(v.slot) > 0 && !isSeries || unicode.Is(unicode.Greek, []rune(n.Text)[0]) {
		return n.Key()
	}
	return ""
}

// define records e if it is a definition. A name that is defined twice means nothing.
func (v *vocabulary) define(e syntax.Equation, seen map[string]*syntax.Node, uses map[string]int) bool {
	if key := v.constantKey(e.Left); key != "" {
		if first, ok := seen[key]; !ok && !v.isIndex[key] && !e.Right.Uses(key) {
			v.constants[key] = e.Right
		} else if first != e.Left && (v.constants[key] == nil || v.constants[key].Key() != e.Right.Key()) {
			delete(v.constants, key)
		}
		seen[key] = e.Left
		return true
	}
	if e.Left.Op != syntax.Index || len(e.Left.Args) != 1 || e.Left.Args[0].Op != syntax.Name || e.Tie != "" {
		return false
	}
	return v.defineMacro(e, uses[e.Left.Text] > 0)
}

// defineMacro records a vector of terms, or a function of x that is no unknown:
// a polynomial, a name for Σ a_n xⁿ, or a part of another generating function.
func (v *vocabulary) defineMacro(e syntax.Equation, used bool) bool {
	name, body := e.Left.Text, e.Right
	if m, ok := v.macroFor(e.Left); ok && !m.body.Has(syntax.Call) {
		return !v.hasSeries(m.body)
	}
	if body.Any(func(n *syntax.Node) bool {
		return n.Op == syntax.Index && n.Text == name && v.seriesOf(n) == v.seriesOf(e.Left)
	}) {
		return false
	}
	if v.seriesOf(e.Left) == "" {
		if body.Op != syntax.List && body.Text != "transpose" || !body.Has(syntax.Index) {
			return false
		}
	} else {
		isPolynomial := !body.Has(syntax.Div) && !body.Has(syntax.Dots) && !body.Any(func(n *syntax.Node) bool { return n.Op == syntax.Pow && n.Args[1].Op == syntax.Neg })
		isSum := body.Op == syntax.Sum && body.Has(syntax.Index)
		if !isSum && (v.hasSeries(body) || !isPolynomial && (!used || v.sequenceFor(name) != "" || v.unknown[name])) {
			return false
		}
		name += "()"
	}
	v.macros[name] = macro{e.Left.Args[0].Text, body}
	return true
}

// macroFor returns the definition that n refers to, if any.
func (v *vocabulary) macroFor(n *syntax.Node) (macro, bool) {
	if n.Op != syntax.Index || len(n.Args) != 1 {
		return macro{}, false
	}
	if m, ok := v.macros[n.Text]; ok {
		return m, true
	}
	_, isSequence := v.slot[n.Text]
	m, ok := v.macros[n.Text+"()"]
	return m, ok && (v.seriesOf(n) != "" || !isSequence)
}

// hasSeries reports whether n holds a term or a generating function, once definitions are put in.
func (v *vocabulary) hasSeries(n *syntax.Node) bool { return v.mentions(n, 0) }

func (v *vocabulary) mentions(n *syntax.Node, depth int) bool {
	return depth < 4 && n.Any(func(m *syntax.Node) bool {
		if def, ok := v.macroFor(m); ok {
			return v.mentions(def.body, depth+1)
		}
		return m.Op == syntax.Index && v.constantKey(m) == "" && !v.isFibonacci(m)
	})
}

func (v *vocabulary) isFibonacci(n *syntax.Node) bool {
	name := strings.ToLower(n.Text)
	return !v.defined[n.Text] && len(n.Args) == 1 && (name == "fib" || name == "a000045" || v.fibonacci && n.Text == "F")
}

// aboutSequences sorts out arithmetic, determinants, estimates and trial solutions such as a_n = r^n.
func (v *vocabulary) aboutSequences(e syntax.Equation) bool {
	aside := func(n *syntax.Node) bool {
		return n.Op == syntax.Call && slices.Contains([]string{"det", "lim", "tr", "deg"}, n.Text) && (!n.Has(syntax.Index) || n.Text == "lim") ||
			n.Op == syntax.Index && strings.Contains("OΘΩ", n.Text) && !v.defined[n.Text] && v.seriesOf(e.Left) == "" || n.Op == syntax.Number && approximate().MatchString(n.Text)
	}
	trial := e.Right
	if trial.Op == syntax.Mul && trial.Args[0].Op == syntax.Name {
		trial = trial.Args[1]
	}
	isTrial := trial.Op == syntax.Pow && trial.Args[0].Op == syntax.Name && !v.isIndex[trial.Args[0].Text] && !trial.Has(syntax.Index) && e.Left.Op == syntax.Index && v.seriesOf(e.Left) == ""
	return (v.hasSeries(e.Left) || v.hasSeries(e.Right)) && !e.Left.Any(aside) && !e.Right.Any(aside) && !isTrial && !v.isGeneralSolution(e.Right)
}

// isGeneralSolution reports whether n has the form A·2ⁿ + B·3ⁿ, with a constant that the text never gives.
func (v *vocabulary) isGeneralSolution(n *syntax.Node) bool {
	return !v.hasSeries(n) && n.Any(func(m *syntax.Node) bool {
		if m.Op != syntax.Mul || m.Args[1].Op != syntax.Pow || !v.varies(m.Args[1].Args[1]) {
			return false
		}
		key := v.constantKey(m.Args[0])
		return key != "" && v.constants[key] == nil && !v.isIndex[key]
	})
}

// sequenceFor returns the sequence that has the letter of a generating function.
func (v *vocabulary) sequenceFor(name string) string {
	for _, candidate := range []string{name, strings.ToLower(name), strings.ToUpper(name)} {
		if _, ok := v.slot[candidate]; ok && name != syntax.Unnamed {
			return candidate
		}
	}
	return ""
}

// linkSeries decides whose generating function each is: that of the sequence
// with its letter, or else, if it stands alone, that of the count.
func (v *vocabulary) linkSeries(equations []syntax.Equation) {
	var sequences, loose []string
	for _, e := range equations {
		for _, side := range []*syntax.Node{e.Left, e.Right} {
			side.Walk(func(n *syntax.Node) {
				name, _, ok := v.sequence(n)
				switch _, isMacro := v.macroFor(n); {
				case n.Op != syntax.Index || isMacro || n.Text == "O" || n.Text == syntax.Unnamed:
				case v.seriesOf(n) != "" && v.sequenceFor(n.Text) != "":
					v.aliases[n.Text] = v.sequenceFor(n.Text)
				case v.seriesOf(n) != "":
					loose = append(loose, n.Text)
				case ok && v.constantKey(n) == "" && v.defined[n.Text] && len(sequences) < 2 && !slices.Contains(sequences, name):
					sequences = append(sequences, name)
				}
			})
		}
	}
	slices.Sort(loose)
	count := []string{"a", "", Unnamed}[len(sequences)]
	if len(sequences) == 1 {
		count = sequences[0]
	}
	v.aliases[syntax.Unnamed] = count
	if loose = slices.Compact(loose); len(loose) == 1 && len(sequences) > 0 {
		v.aliases[loose[0]] = count
	}
}

// sequence splits a term into the name of its sequence and its index. The name
// keeps the indices that are labels, as in dp[n][3].
func (v *vocabulary) sequence(n *syntax.Node) (name string, index *syntax.Node, ok bool) {
	if n.Op != syntax.Index {
		return "", nil, false
	}
	if len(n.Args) == 1 {
		if n.Text == syntax.Unnamed {
			return v.aliases[n.Text], n.Args[0], true
		}
		return n.Text, n.Args[0], true
	}
	slot, known := v.slot[n.Text]
	if i := slices.IndexFunc(n.Args, v.varies); i >= 0 {
		slot = i
	} else if !known && n.Bracket != '[' || slot >= len(n.Args) {
		slot = len(n.Args) - 1
	}
	labels := make([]string, len(n.Args))
	for i, arg := range n.Args {
		if labels[i] = label(arg); i == slot {
			labels[i] = "n"
		} else if len(arg.Args) > 0 || v.varies(arg) {
			return "", nil, false
		}
	}
	if n.Bracket == '[' {
		return n.Text + "[" + strings.Join(labels, "][") + "]", n.Args[slot], true
	}
	return n.Text + "(" + strings.Join(labels, ",") + ")", n.Args[slot], true
}

// label spells 0b11 as 3, so that both name one sequence.
func label(n *syntax.Node) string {
	if k, ok := new(big.Int).SetString(n.Text, 0); ok && strings.ContainsAny(n.Text, "bx") {
		return k.String()
	}
	return n.Text
}
