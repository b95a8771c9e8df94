package explain

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/internal/problem"
	"github.com/tilerec/tilerec/derive/internal/transfer"
)

// A Graph is a transfer graph. Its walks, counted with the weights of their first
// state, their edges and their last state, are the tilings.
type Graph struct {
	States []State
	Edges  []Edge // by From, then To

	artist stateArtist
}

// A State is what the unfinished part of a board needs to know of the finished part.
type State struct {
	// Label is the mask, with a suffix such as ".2" where states share one, or "start".
	Label string
	// Mask has bit c·k + i set if cell i of column c ahead is covered, where a
	// column has k cells, and the top one is cell 0.
	Mask          *big.Int
	Start, Accept *big.Int // the ways to begin in this state, and to finish the board from it
	Opening       bool     // it is the moment before the first column, and no profile
	Reached       bool     // some walk leads here from a start
	Useful        bool     // and goes on to an end
	Image         int      // the first state that a symmetry maps this one to

	source transfer.State
}

// An Edge stands for Weight ways to get from one state to another, given by index.
type Edge struct {
	From, To int
	Weight   *big.Int
}

// Transfer returns the graph that has an edge for each way across one column of
// the strip. With all, it includes the states that are never reached.
func Transfer(ctx context.Context, text derive.Problem, all bool) (*Graph, Setting, error) {
	p, err := parse(text)
	if err != nil {
		return nil, Setting{}, err
	}
	g, err := newGraph(ctx, p, all)
	return g, newSetting(p), err
}

// Picture draws the i-th state.
func (g *Graph) Picture(i int) Picture { return g.artist.draw(g.States[i].source) }

func newGraph(ctx context.Context, p *problem.Problem, all bool) (*Graph, error) {
	columns, err := transfer.Columns(ctx, p, all)
	if err != nil {
		return nil, err
	}
	g := &Graph{artist: newStateArtist(p, columns.States)}
	for i, label := range labels(columns.States) {
		s := columns.States[i]
		g.States = append(g.States, State{label, s.Mask, s.Start, s.Accept, s.Opening, s.Reached, s.Useful, s.Image, s})
	}
	for _, e := range columns.Edges {
		g.Edges = append(g.Edges, Edge(e))
	}
	return g, nil
}

// labels numbers the reached states of a mask first, so that they have the same
// labels whether or not the others are listed.
func labels(states []transfer.State) []string {
	z := make([]string, len(states))
	sharing := map[string]int{}
	for _, reached := range []bool{true, false} {
		for i, s := range states {
			if s.Reached != reached {
				continue
			}
			if z[i] = s.Mask.String(); s.Opening {
				z[i] = "start"
			}
			if sharing[z[i]]++; sharing[z[i]] > 1 {
				z[i] += fmt.Sprintf(".%d", sharing[z[i]])
			}
		}
	}
	return z
}

// advance returns the number of ways to be in each state one edge later.
func (g *Graph) advance(ways []*big.Int) []*big.Int {
	next := slices.Repeat([]*big.Int{new(big.Int)}, len(ways))
	for _, e := range g.Edges {
		if ways[e.From].Sign() != 0 {
			gain := new(big.Int).Mul(ways[e.From], e.Weight)
			next[e.To] = gain.Add(gain, next[e.To])
		}
	}
	return next
}

// inSteps changes g into the graph that starts lead edges later, and whose edges
// are walks of step edges.
func (g *Graph) inSteps(lead, step int) {
	after := func(ways []*big.Int, edges int) []*big.Int {
		for range edges {
			ways = g.advance(ways)
		}
		return ways
	}
	var start []*big.Int
	var edges []Edge
	for from, s := range g.States {
		start = append(start, s.Start)
		here := slices.Repeat([]*big.Int{new(big.Int)}, len(g.States))
		here[from] = big.NewInt(1)
		for to, ways := range after(here, step) {
			if ways.Sign() != 0 {
				edges = append(edges, Edge{from, to, ways})
			}
		}
	}
	for i, ways := range after(start, lead) {
		s := &g.States[i]
		s.Start, s.Reached, s.Useful = ways, ways.Sign() != 0, s.Accept.Sign() != 0
	}
	g.Edges = edges
	for range g.States { // no shortest walk is longer
		for _, e := range edges {
			from, to := &g.States[e.From], &g.States[e.To]
			to.Reached, from.Useful = to.Reached || from.Reached, from.Useful || to.Useful
		}
	}
	for i, s := range g.States {
		g.States[i].Useful = s.Useful && s.Reached
	}
}

// keep returns the graph of some of the states. They must include, with each
// state, those that it leads to.
func (g *Graph) keep(wanted func(State) bool) *Graph {
	z := new(Graph)
	index, images := map[int]int{}, map[int]int{}
	var sources []transfer.State
	for i, s := range g.States {
		if !wanted(s) {
			continue
		}
		if index[i] = len(z.States); !contains(images, s.Image) {
			images[s.Image] = index[i]
		}
		s.Image = images[s.Image]
		z.States, sources = append(z.States, s), append(sources, s.source)
	}
	for _, e := range g.Edges {
		if contains(index, e.From) {
			z.Edges = append(z.Edges, Edge{index[e.From], index[e.To], e.Weight})
		}
	}
	z.artist = newStateArtist(g.artist.Problem, sources)
	return z
}

func contains(m map[int]int, key int) bool {
	_, ok := m[key]
	return ok
}
