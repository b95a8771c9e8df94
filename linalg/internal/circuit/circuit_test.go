package circuit

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilerec/tilerec/linalg/internal/kernel"
)

// randomCircuit returns a program, and a slow twin that maps exact inputs to the
// outputs and the extra value.
func randomCircuit(r *rand.Rand, inputs, sums int) (*Program, func([]*big.Int) []*big.Int) {
	b := NewBuilder(inputs, 0)
	values := []Value{Zero}
	for i := range inputs {
		values = append(values, b.Input(i))
	}
	type sum struct {
		x, y int
		c    *big.Int
	}
	var recipe []sum
	recent := func() int { return len(values) - 1 - r.IntN(1+r.IntN(len(values))) }
	for range sums {
		s := sum{recent(), recent(), big.NewInt([]int64{1, 1, 1, 1, 1, 0, 3, 1<<40 - 1}[r.IntN(8)])}
		recipe, values = append(recipe, s), append(values, b.Add(values[s.x], b.Scale(values[s.y], s.c)))
	}
	picks, results := make([]int, inputs+1), make([]Value, inputs+1)
	for i := range picks {
		picks[i] = recent()
		results[i] = values[picks[i]]
	}
	return b.Compile(results[:inputs], results[inputs]), func(x []*big.Int) (z []*big.Int) {
		exact := append([]*big.Int{new(big.Int)}, x[:inputs]...)
		for _, s := range recipe {
			term := new(big.Int).Mul(exact[s.y], s.c)
			exact = append(exact, term.Add(term, exact[s.x]))
		}
		for _, i := range picks {
			z = append(z, exact[i])
		}
		return z
	}
}

func TestProgramsComputeTheirCircuits(t *testing.T) {
	const defect = 27
	p := big.NewInt(1<<kernel.PrimeBits - defect)
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 600 {
		inputs := 1 + r.IntN(30)
		program, twin := randomCircuit(r, inputs, []int{0, 3, 40, 3 * window}[trial%4])
		k := kernel.Available()[trial/4%len(kernel.Available())]
		rows, exact := make([]kernel.Row, program.Rows), make([]*big.Int, inputs)
		for i := range exact {
			rows[i][0] = p.Uint64() - 1 - r.Uint64N(1000)
			exact[i] = new(big.Int).SetUint64(rows[i][0])
		}
		for step := range 3 {
			program.Step(&k, rows, &kernel.Row{defect})
			exact = twin(exact)
			for i, want := range exact {
				if got := rows[i][0]; got%p.Uint64() != new(big.Int).Mod(want, p).Uint64() || got>>(kernel.PrimeBits+1) != 0 {
					t.Fatalf("trial %d, step %d, row %d: got %d, want %v modulo %v", trial, step, i, got, want, p)
				}
			}
		}
	}
}

func TestGrowthIsAnUpperBound(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for trial := range 200 {
		program, twin := randomCircuit(r, 1+r.IntN(10), r.IntN(100))
		growth, exact := program.Growth(), slices.Repeat([]*big.Int{big.NewInt(1)}, program.Inputs)
		for step := range 10 {
			exact = twin(exact)
			bound := new(big.Int).Lsh(big.NewInt(1), uint(growth.Step()))
			if largest := slices.MaxFunc(exact, (*big.Int).Cmp); largest.Cmp(bound) > 0 {
				t.Fatalf("trial %d, step %d: %v is over the bound %v", trial, step, largest, bound)
			}
		}
	}
}

func TestGrowthIsTight(t *testing.T) {
	b := NewBuilder(1, 0)
	growth := b.Compile([]Value{b.Scale(b.Input(0), big.NewInt(3))}, b.Input(0)).Growth()
	for range 999 {
		growth.Step()
	}
	if got := growth.Step(); got != 1585 { // 1000·log₂3 = 1584.96
		t.Errorf("3^1000 is bounded by 2^%d, want 2^1585", got)
	}
}
