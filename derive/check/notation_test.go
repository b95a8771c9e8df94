package check_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/check"
	"pgregory.net/rapid"
)

// A term is coef·name(n+shift), or name(shift) in a value.
type term struct {
	coef, shift int
	name        string
}

// An equation is left = right for a rule, and left = value otherwise.
type equation struct {
	left  term
	right []term
	value int
}

// A style is one notation.
type style struct {
	index        func(name, index string) string
	times, minus string
	line         func(number int, equation string) string
}

func bracketed(format string) func(name, index string) string {
	return func(name, index string) string { return fmt.Sprintf(format, name, index) }
}

func framed(format string) func(int, string) string {
	return func(_ int, e string) string { return fmt.Sprintf(format, e) }
}

func respelt(from, to string) func(string) string {
	var pairs []string
	for i, r := range []rune(to) {
		pairs = append(pairs, string([]rune(from)[i]), string(r))
	}
	return strings.NewReplacer(pairs...).Replace
}

var (
	subscript = respelt("0123456789n+-", "₀₁₂₃₄₅₆₇₈₉ₙ₊₋")
	fullWidth = respelt("0123456789()=+-* ", "０１２３４５６７８９（）＝＋－＊\u00a0")
	styles    = map[string]style{
		"plain":      {bracketed("%s(%s)"), "", "-", framed("%s")},
		"OEIS":       {bracketed("%s(%s)"), "*", "-", framed("%s. - _A Contributor_, Jan 01 2020")},
		"underscore": {bracketed("%s_(%s)"), " × ", "–", func(k int, e string) string { return fmt.Sprintf("%d. so %s (%d)", k, e, k) }},
		"LaTeX":      {bracketed("%s_{%s}"), `\cdot `, "-", framed(`We get $$%s,\tag{7}$$ as claimed.`)},
		"align":      {bracketed(`%s\left(%s\right)`), `\,`, "-", func(_ int, e string) string { return strings.Replace(e, "=", "&=", 1) + ` \\` }},
		"Markdown":   {bracketed("%s[%s]"), " * ", "-", framed("- **Step:** `%s`")},
		"HTML":       {bracketed("%s<sub>%s</sub>"), "&middot;", "&minus;", framed("<p>%s</p>")},
		"Unicode":    {func(name, index string) string { return name + subscript(index) }, "·", "−", framed("%s")},
		"Chinese":    {bracketed("%s(%s)"), "*", "-", func(_ int, e string) string { return "所以" + fullWidth(e) + "……①" }},
		"Korean":     {func(name, index string) string { return name + "[" + strings.ReplaceAll(index, "n", "i") + "]" }, " x ", "-", framed("점화식은 %s 이다.")},
		"program":    {bracketed("%s[%s]"), "LL * ", "-", func(_ int, e string) string { return strings.Replace(e, "= ", "= (", 1) + ") % MOD; // step" }},
	}
)

func (s style) term(t term) string {
	index := "n"
	if t.shift != 0 {
		index = fmt.Sprintf("n%+d", t.shift)
	}
	if size := max(t.coef, -t.coef); size != 1 {
		return fmt.Sprint(size) + s.times + s.index(t.name, index)
	}
	return s.index(t.name, index)
}

func (s style) render(equations []equation) string {
	var b strings.Builder
	for k, e := range equations {
		text := fmt.Sprint(s.index(e.left.name, fmt.Sprint(e.left.shift)), " = ", e.value)
		if e.right != nil {
			text = s.term(e.left) + " ="
		}
		for i, t := range e.right {
			if t.coef < 0 {
				text += " " + s.minus
			} else if i > 0 {
				text += " +"
			}
			text += " " + s.term(t)
		}
		b.WriteString(s.line(k+1, text) + "\n")
	}
	return b.String()
}

// drawDerivation eliminates g from f(n) = a·f(n-1) + b·g(n-1), g(n) = c·f(n-1) + d·g(n-1).
// It perhaps spoils one of the derived lines, and returns that line or 0.
func drawDerivation(t *rapid.T) (equations []equation, spoilt int) {
	draw := func(label string) int { return rapid.IntRange(1, 12).Draw(t, label) }
	a, b, c, d, f0, g0 := draw("a"), draw("b"), draw("c"), draw("d"), draw("f0"), draw("g0")
	if a*d == b*c {
		d++
	}
	ahead := rapid.IntRange(0, 2).Draw(t, "ahead")
	f := func(coef, shift int) term { return term{coef, shift, "f"} }
	g := func(coef, shift int) term { return term{coef, shift, "g"} }
	equations = []equation{
		{left: f(1, 0), value: f0},
		{left: g(1, 0), value: g0},
		{left: f(1, 0), right: []term{f(a, -1), g(b, -1)}},
		{left: g(1, 0), right: []term{f(c, -1), g(d, -1)}},
		{left: f(1, 0), right: []term{f(a, -1), f(b*c, -2), g(b*d, -2)}},
		{left: f(1, ahead), right: []term{f(a+d, ahead-1), f(b*c-a*d, ahead-2)}},
		{left: f(1, 2), value: a*(a*f0+b*g0) + b*(c*f0+d*g0)},
	}
	if !rapid.Bool().Draw(t, "spoil") {
		return equations, 0
	}
	spoilt = rapid.IntRange(5, 7).Draw(t, "line")
	if e := &equations[spoilt-1]; e.right == nil {
		e.value++
	} else if t := &e.right[rapid.IntRange(0, 1).Draw(t, "term")]; t.coef > 0 {
		t.coef++
	} else {
		t.coef--
	}
	return equations, spoilt
}

// verdicts is what must not depend on the notation.
func verdicts(r *check.Report) []string {
	var out []string
	for _, l := range r.Lines {
		out = append(out, fmt.Sprint(l.Number, l.Verdict, len(l.Uses)))
		if l.Failure != nil {
			out = append(out, fmt.Sprint(l.Failure.N, l.Failure.Left, " ", l.Failure.Right))
		}
	}
	return out
}

func TestVerdictsDoNotDependOnNotation(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		equations, spoilt := drawDerivation(rt)
		want := mustCheck(t, styles["plain"].render(equations), derive.Problem{})
		if want.FirstWrongLine != spoilt || (want.Verdict == check.Right) != (spoilt == 0) {
			rt.Fatalf("line %d is spoilt, but got %s for\n%s", spoilt, outcome(want), styles["plain"].render(equations))
		}
		for name, s := range styles {
			if got := mustCheck(t, s.render(equations), derive.Problem{}); !reflect.DeepEqual(verdicts(got), verdicts(want)) {
				rt.Fatalf("%s: got %q, want %q, for\n%s", name, verdicts(got), verdicts(want), s.render(equations))
			}
		}
	})
}

// A 1×n strip with a colours of monomino and b of domino has f(n) = a·f(n-1) + b·f(n-2).
func TestFormsOfOneRecurrenceAgree(t *testing.T) {
	forms := []string{
		`f(n) = %[1]df(n-1) + %[2]df(n-2) for n >= 2`,
		`f(2k+1) - %[2]df(2k-1) = %[1]df(2k)`,
		`G.f.: 1/(1 - %[1]d*x - %[2]d*x^2).`,
		`$F(z) = 1 + %[1]dzF(z) + %[2]dz^2F(z)$`,
		`$f_n = %[1]df_{n-1} + %[2]df_{n-2} + [n=0]$`,
		`[f(n+1), f(n)] = [[%[1]d, %[2]d], [1, 0]] [f(n), f(n-1)]`,
		`$\begin{pmatrix}f_n\\f_{n-1}\end{pmatrix} = \begin{pmatrix}%[1]d&%[2]d\\1&0\end{pmatrix}^n \begin{pmatrix}1\\0\end{pmatrix}$`,
		`f(n) = (((%[1]d+sqrt(%[1]d^2+4*%[2]d))/2)^(n+1) - ((%[1]d-sqrt(%[1]d^2+4*%[2]d))/2)^(n+1))/sqrt(%[1]d^2+4*%[2]d)`,
		`$f_n = 1 + (%[1]d-1)f_{n-1} + (%[1]d+%[2]d-1)\sum_{k=0}^{n-2} f_k$`,
		`f(n) = (%[1]d-1)f(n-1) + (%[1]d+%[2]d-1)(f(n-2) + f(n-3) + ... + f(0)) + 1`,
		`$f(n) = \begin{cases} 1 & n = 0 \\ %[1]d & n = 1 \\ %[1]df(n-1) + %[2]df(n-2) & \text{otherwise} \end{cases}$`,
		`f[0] = 1; for (int i = 1; i <= n; i++) { f[i] = %[1]d * f[i-1]; if (i > 1) f[i] += %[2]d * f[i-2]; }`,
	}
	rapid.Check(t, func(rt *rapid.T) {
		a, b := rapid.IntRange(1, 9).Draw(rt, "a"), rapid.IntRange(1, 9).Draw(rt, "b")
		slip := rapid.IntRange(0, 1).Draw(rt, "slip")
		text := fmt.Sprintf(rapid.SampledFrom(forms).Draw(rt, "form"), a, b+slip)
		problem := derive.Problem{Board: "1xn", Tiles: fmt.Sprintf("monomino:colors=%d,domino:colors=%d", a, b)}
		if got, want := outcome(mustCheck(t, text, problem)), []string{"right", "1"}[slip]; got != want {
			rt.Fatalf("got %s, want %s, for %s", got, want, text)
		}
	})
}
