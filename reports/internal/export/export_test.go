package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/linalg"
)

// samples has a result of each shape that the formats treat differently.
func samples() map[string]*derive.Result {
	var many []int64
	for i := range int64(70) {
		many = append(many, 1-i*i%7)
	}
	vast := new(big.Int).Lsh(big.NewInt(3), 15_000) // over 4,300 digits
	results := map[string]*derive.Result{}
	for name, s := range map[string]linalg.Series{
		"plain":         {Num: linalg.NewPoly(1, 0, -1), Den: linalg.NewPoly(1, 0, -4, 0, 1)},
		"constant":      {Num: linalg.NewPoly(1), Den: linalg.NewPoly(1, -1)},
		"late":          {Num: linalg.NewPoly(1, 0, 5, 0, 7), Den: linalg.NewPoly(1, -1, -3)},
		"leading zeros": {Num: linalg.NewPoly(0, 0, 1), Den: linalg.NewPoly(1, -2, 0, -1)},
		"only one":      {Num: linalg.NewPoly(1), Den: linalg.NewPoly(1)},
		"order 0":       {Num: linalg.NewPoly(1, 0, 2), Den: linalg.NewPoly(1)},
		"zero":          {Den: linalg.NewPoly(1)},
		"wide":          {Num: linalg.NewPoly(many[3:30]...), Den: linalg.NewPoly(many[:40]...)},
		"long":          {Num: linalg.NewPoly(many[1:]...), Den: linalg.NewPoly(many[:66]...)},
		"long numbers":  {Num: linalg.Poly{vast}, Den: linalg.NewPoly(1, -2, -1)},
	} {
		results[name] = &derive.Result{Recurrence: derive.Recurrence{Series: s}, Problem: derive.Problem{Board: "3xn", Tiles: "domino"}}
	}
	return results
}

func written(t *testing.T, r *derive.Result, format string, full bool) string {
	t.Helper()
	var b strings.Builder
	if err := Write(t.Context(), &b, r, format, full); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// run gives a script to an outside program, in a folder of its own.
func run(t *testing.T, script, file, program string, args ...string) string {
	t.Helper()
	if os.Getenv("TILEREC_TOOLS") != "1" {
		t.Skip("set TILEREC_TOOLS=1 to run", program)
	}
	cmd := exec.CommandContext(t.Context(), program, append(args, file)...)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, file), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out[max(0, len(out)-2000):])
	}
	return string(out)
}

func listed(terms []*big.Rat) string {
	var parts []string
	for _, x := range terms {
		parts = append(parts, x.RatString())
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func TestPariRuns(t *testing.T) {
	const count = 90
	for name, r := range samples() {
		// The formulas for the OEIS are in gp's own syntax, so it checks those too.
		_, formulas, _ := strings.Cut(written(t, r, "oeis", false), "G.f.: ")
		gf, rule, _ := strings.Cut(formulas, ".\na(n) = ")
		rule, from, _ := strings.Cut(strings.TrimSuffix(rule, ".\n"), " for n >= ")
		script := written(t, r, "pari", false) + fmt.Sprintf(
			"print(first(%d));\nprint(vector(%[1]d, k, a(k - 1)));\nprint([%s == num/den, prod(n = %s, %[3]s + 2, a(n) == %s)]);\nquit\n", count, gf, from, rule)
		want := listed(r.Series.Terms(count)) + "\n"
		if got := run(t, script, "a.gp", "gp", "-q", "-f"); !strings.HasSuffix(got, want+want+"[1, 1]\n") || strings.Contains(got, "***") {
			t.Errorf("%s: gp printed %.600s", name, got)
		}
	}
}

func TestSympyRuns(t *testing.T) {
	script, want := "import sys\nsys.set_int_max_str_digits(0)\n", ""
	for _, r := range samples() {
		count := r.From() + 2
		// Compiling comes under Python's usual limit on digits.
		script += fmt.Sprintf("sys.set_int_max_str_digits(4300)\ncode = compile(%q, 'export', 'exec')\nsys.set_int_max_str_digits(0)\n", written(t, r, "sympy", false))
		script += fmt.Sprintf(`g = {"__name__": "export"}
exec(code, g)
print([g["term"](k) for k in range(%d)])
at = g["recurrence"].rhs.subs(g["n"], %d).replace(g["a"], lambda k: g["term"](int(k)))
print(at, g["gf"].subs(g["x"], 7))
`, count, r.From())
		terms := r.Series.Terms(count)
		want += fmt.Sprintf("%s\n%s %s\n", listed(terms), terms[r.From()].RatString(), new(big.Rat).SetFrac(atSeven(r.Series.Num), atSeven(r.Series.Den)).RatString())
	}
	if got := run(t, script, "a.py", "/usr/bin/python3"); got != want {
		t.Errorf("SymPy printed\n%.1500s\nwant\n%.1500s", got, want)
	}
}

func atSeven(p linalg.Poly) *big.Int {
	z := new(big.Int)
	for _, c := range slices.Backward(p) {
		z.Add(z.Mul(z, big.NewInt(7)), c)
	}
	return z
}

func TestLatexFitsThePage(t *testing.T) {
	text := "\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n"
	for _, r := range samples() {
		text += written(t, r, "latex", false) + "\n" + written(t, r, "latex", true) + "\n"
	}
	if log := run(t, text+"\\end{document}\n", "a.tex", "pdflatex", "-halt-on-error"); strings.Contains(log, `Overfull \hbox`) {
		t.Error(log)
	}
}

func TestShapes(t *testing.T) {
	for _, c := range []struct{ sample, format, want string }{
		{"late", "mathematica", "initial = {1, 1, 9, 12, 46};\n"},
		{"late", "mathematica", "Join[Take[initial, 3], LinearRecurrence[signature, Drop[initial, 3], 17]]"},
		{"order 0", "mathematica", "If[n < 3, initial[[n + 1]], 0]"},
		{"late", "oeis", "signature (1,3).\n\nFORMULA\nG.f.: (1 + 5*x^2 + 7*x^4)/(1 - x - 3*x^2).\na(n) = a(n-1) + 3*a(n-2) for n >= 5.\n"},
		{"leading zeros", "oeis", "OFFSET\n0,4\n"},
		{"zero", "oeis", "OFFSET\n0,1\n\nFORMULA\nG.f.: 0.\na(n) = 0 for n >= 0.\n"},
		{"long", "latex", "$c_{8} = 0$, and so on.\n"},
		{"long numbers", "sympy", "numerator = [0x3000"},
	} {
		if got := written(t, samples()[c.sample], c.format, false); !strings.Contains(got, c.want) {
			t.Errorf("%s as %s: want %q in\n%.1000s", c.sample, c.format, c.want, got)
		}
	}
}

func TestTitle(t *testing.T) {
	for want, p := range map[string]derive.Problem{
		"Number of tilings of the 3 X (2n+1) rectangle with trominoes and O4 tiles.": {Board: "3x2n+1", Tiles: "tromino,O4"},
		"Number of tatami tilings of the 4 X n tube with dominoes.":                  {Board: "4xn", Tiles: "domino", Wrap: "height", Rule: "tatami"},
		"Number of tilings of the 2 X 2 X n box, its ends joined, with dominoes.":    {Board: "2x2xn", Tiles: "domino", Wrap: "length"},
		"Number of tilings of the board Xn/.n/.n with L3 tiles.":                     {Board: "Xn/.n/.n", Tiles: "L3"},
	} {
		if got := (&sheet{Result: &derive.Result{Problem: p}}).title(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWriteStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for format := range writers {
		if err := Write(ctx, io.Discard, samples()["long"], format, true); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
