package search

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/derive/internal/problem"
)

func parse(t *testing.T, text problem.Text) *problem.Problem {
	t.Helper()
	p, err := problem.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCount(t *testing.T) {
	for _, c := range []struct {
		why  string
		text problem.Text
		want string // from n = 0
	}{
		{"Fibonacci numbers", problem.Text{Board: "2xn"}, "1 1 2 3 5 8"},
		{"OEIS A001835", problem.Text{Board: "3x2n"}, "1 3 11 41"},
		{"no board of negative length", problem.Text{Board: "2xn-1"}, "0 1 1 2"},
		{"colours multiply", problem.Text{Board: "2xn", Tiles: "domino:colors=3"}, "1 3 18 81"},
		{"OEIS A006253", problem.Text{Board: "2x2xn"}, "1 2 9 32"},
		{"a corner missing", problem.Text{Board: ".n/Xn/Xn"}, "1 0 4 0 15"},
		{"Lucas numbers", problem.Text{Board: "1xn", Tiles: "monomino,domino", Wrap: "length"}, "1 1 3 4 7"},
		{"a tile that meets itself", problem.Text{Board: "1xn", Tiles: "I3", Wrap: "length"}, "1 0 0 3 0 0 3"},
		{"a tube of girth 2", problem.Text{Board: "2xn", Wrap: "height"}, "1 2 5 12"},
		{"a torus", problem.Text{Board: "2xn", Wrap: "both"}, "1 2 8 14"},
		{"Narayana's cows", problem.Text{Board: "2xn", Rule: "tatami"}, "1 1 2 3 4 6 9"},
		{"four copies of one tile meet", problem.Text{Board: "1xn", Tiles: "monomino", Wrap: "both", Rule: "tatami"}, "1 0 0"},
		{"two bonds of brick", problem.Text{Board: "3xn", Rule: "unbreakable"}, "1 0 3 0 2 0 2"},
		{"the seam is a line too", problem.Text{Board: "2xn", Wrap: "length", Rule: "unbreakable"}, "1 0 2 0 2"},
		{"5x6 is the least fault-free board", problem.Text{Board: "5xn", Rule: "fault-free"}, "1 0 0 0 0 0 6"},
		{"one board", problem.Text{Board: "XXX/X.X/XXX"}, "2"},
	} {
		for n, want := range strings.Fields(c.want) {
			got, err := Count(t.Context(), parse(t, c.text), n, 1e7)
			if err != nil || got.String() != want {
				t.Errorf("%s: %v at n = %d: got %v, %v, want %s", c.why, c.text, n, got, err, want)
			}
		}
	}
}

func TestListCoversEachCellOnce(t *testing.T) {
	p := parse(t, problem.Text{Board: "3xn"})
	for limit, want := range map[int]int{4: 4, 100: 11} {
		tilings, err := List(t.Context(), p, 4, limit, 1e4)
		distinct := map[string]bool{}
		for _, tiling := range tilings {
			distinct[fmt.Sprint(tiling)] = true
			covered := map[problem.Cell]bool{}
			for _, placed := range tiling {
				covered[placed.Cells[0]], covered[placed.Cells[1]] = true, true
			}
			if len(tiling) != 6 || len(covered) != 12 {
				t.Errorf("not a tiling: %v", tiling)
			}
		}
		if err != nil || len(distinct) != want {
			t.Errorf("limit %d: got %d tilings, %v, want %d", limit, len(distinct), err, want)
		}
	}
}

func TestSearchStops(t *testing.T) {
	p := parse(t, problem.Text{Board: "8xn"})
	for _, n := range []int{8, 1 << 30} {
		if _, err := Count(t.Context(), p, n, 1000); !errors.Is(err, ErrBudget) {
			t.Errorf("n = %d: got %v, want ErrBudget", n, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Count(ctx, p, 8, 1e12); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
