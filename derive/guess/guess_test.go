package guess_test

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/derive/guess"
)

func Example() {
	list, err := guess.Read("1, 3, 11, 41, 153, 571", 0)
	if err != nil {
		panic(err)
	}
	g, err := guess.Find(context.Background(), list, nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(g.Coefficients(), "from", g.From(), "with", g.Spare, "to spare")
	// Output: [4/1 -1/1] from 2 with 2 to spare
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		text    string
		modulus int64
		want    string
	}{
		{"0", 0, "[] from 0, 1 spare"},
		{"7 0 0", 0, "[] from 1, 1 spare"},
		{"0 0 0 1 2 4 8 16 32", 0, "[2/1] from 4, 1 spare"},
		{"5 9\n6 1\n7 2\n8 4\n9 8", 0, "[2/1] from 7, 1 spare"},
		{"8 4 2 1", 0, "[1/2] from 1, 2 spare"},
		{"1 1/3 1/9", 7, "[5/1] from 1, 1 spare"},
		{"1 1 2 3 5 8 13", 2, "[1/1 1/1] from 2, 3 spare"},
		{"1 -1 1", 1<<63 - 25, "[9223372036854775782/1] from 1, 1 spare"},
		{"0 0 1", 0, "bring at least 4 more"},
		{"1 1 2 3", 0, "bring at least 1 more"},
		{"1 1 2 3 5 8 13 21 43", 0, "n = 8: it is 43, where a recurrence of order 2 that fits all before it gives 34"},
		{"1 2 4 1 2 4 0", 7, "it is 0, where a recurrence of order 1 that fits all before it gives 1"},
		{"1 2 4", 15, "15 is not prime"},
		{"1 2 4", 1, "1 is not prime"},
		{"1 2 4", -7, "-7 is not prime"},
		{"1 1/3 1/9", 3, "1/3, has no value modulo 3"},
	} {
		list, err := guess.Read(c.text, 0)
		if err != nil {
			t.Fatal(err)
		}
		var modulus *big.Int
		if c.modulus != 0 {
			modulus = big.NewInt(c.modulus)
		}
		g, err := guess.Find(t.Context(), list, modulus)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%v from %d, %d spare", g.Coefficients(), g.From(), g.Spare)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q modulo %v: got %q, want %q", c.text, modulus, got, c.want)
		}
	}
}
