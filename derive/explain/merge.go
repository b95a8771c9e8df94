package explain

// States are merged when they are reached in the same number of ways for every n.
// A partition has that property if the states of a class start alike, and each
// receives the same total weight from every class: induction on n does the rest.
// Splitting classes until that holds finds the coarsest such partition.

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/linalg"
)

// A Sequence counts the ways to reach any one of its States.
type Sequence struct {
	Name   string
	States []int
	Accept *big.Int // f is the sum of the sequences, each times this
}

// names leaves out the letters that a write-up needs for something else.
const names = "ABCDEGHJKLNSTUVWYZ"

// A partition gives each useful state the first state of its class, and others -1.
type partition []int

// classify puts states with the same key in one class.
func (g *Graph) classify(key func(state int) string) partition {
	z, first := make(partition, len(g.States)), map[string]int{}
	for i, s := range g.States {
		if z[i] = -1; s.Useful {
			k := key(i)
			if _, ok := first[k]; !ok {
				first[k] = i
			}
			z[i] = first[k]
		}
	}
	return z
}

// inflow returns the weight of the edges into a useful state, by the class they
// come from.
func (g *Graph) inflow(state int, classes partition) []*big.Int {
	z := slices.Repeat([]*big.Int{new(big.Int)}, len(classes))
	for _, e := range g.Edges {
		if from := classes[e.From]; e.To == state && from >= 0 {
			z[from] = new(big.Int).Add(z[from], e.Weight)
		}
	}
	return z
}

func (g *Graph) refine(classes partition) partition {
	for {
		finer := g.classify(func(i int) string { return fmt.Sprint(classes[i], g.States[i].Start, g.inflow(i, classes)) })
		if slices.Equal(finer, classes) {
			return classes
		}
		classes = finer
	}
}

// sets lists the classes, with only the members that count.
func (classes partition) sets(counts func(state int) bool) [][]int {
	sets := make([][]int, len(classes))
	for i, first := range classes {
		if first >= 0 && counts(i) {
			sets[first] = append(sets[first], i)
		}
	}
	return slices.DeleteFunc(sets, func(set []int) bool { return set == nil })
}

// merge finds the sequences and their matrix, and reports whether they are few
// enough to name.
func (w *Walk) merge() bool {
	g := w.Graph
	orbits := g.classify(func(i int) string { return fmt.Sprint(g.States[i].Image) })
	if !slices.Equal(g.refine(orbits), orbits) { // the left end is lopsided
		orbits = g.classify(func(i int) string { return fmt.Sprint(i) })
	}
	classes := g.refine(g.classify(func(int) string { return "" }))
	every, single := func(int) bool { return true }, func(set []int) bool { return len(set) == 1 }
	w.Symmetric = slices.DeleteFunc(orbits.sets(every), single)
	w.Agreeing = slices.DeleteFunc(classes.sets(func(i int) bool { return orbits[i] == i }), single)
	for _, set := range classes.sets(every) {
		q := Sequence{States: set, Accept: new(big.Int)}
		for _, i := range set {
			q.Accept.Add(q.Accept, g.States[i].Accept)
		}
		w.Sequences = append(w.Sequences, q)
	}
	if len(w.Sequences) > len(names) {
		return false
	}
	w.name()
	w.Matrix = linalg.NewMatrix(len(w.Sequences))
	for i, to := range w.Sequences {
		inflow := g.inflow(to.States[0], classes)
		for j, from := range w.Sequences {
			w.Matrix[i][j].Set(inflow[classes[from.States[0]]])
		}
	}
	return true
}

// name calls a sequence f, and puts it first, if it is the count itself.
func (w *Walk) name() {
	total := new(big.Int)
	for _, q := range w.Sequences {
		total.Add(total, q.Accept)
	}
	helpers := w.Sequences
	if total.Cmp(big.NewInt(1)) == 0 {
		slices.SortStableFunc(w.Sequences, func(a, b Sequence) int { return cmp.Compare(b.Accept.Sign(), a.Accept.Sign()) })
		accepts := func(state int) int { return w.Graph.States[state].Accept.Sign() }
		slices.SortStableFunc(w.Sequences[0].States, func(a, b int) int { return cmp.Compare(accepts(b), accepts(a)) })
		w.Sequences[0].Name, helpers = "f", helpers[1:]
	}
	for i := range helpers {
		helpers[i].Name = names[i : i+1]
	}
}
