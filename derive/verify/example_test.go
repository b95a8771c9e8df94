package verify_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/verify"
)

func ExampleCheck() {
	const fibonacci = `{"format": 1, "problem": {"board": "%s"}, "order": 2, "from": 2, "offset": 0,
		"coefficients": ["1", "1"], "numerator": ["1"], "denominator": ["1", "-1", "-1"]}`
	for _, board := range []string{"2xn", "4xn"} {
		file := strings.NewReader(fmt.Sprintf(fibonacci, board))
		if report, err := verify.Check(context.Background(), file, derive.Options{}); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println("order", report.Order, "holds for", report.Problem.Board)
		}
	}
	// Output:
	// order 2 holds for 2xn
	// the recurrence is false for this problem: its f(2) is 3 less than the number of tilings
}
