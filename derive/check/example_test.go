package check_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/derive/check"
)

func ExampleCheck() {
	text := "f(0) = 1, f(2) = 3\nf(n) = 4f(n-2) + f(n-4)"
	report, err := check.Check(context.Background(), text, check.Options{Problem: derive.Problem{Board: "3xn"}})
	if err != nil {
		log.Fatal(err)
	}
	wrong := report.Lines[1]
	fmt.Println(report.Verdict, "on line", report.FirstWrongLine, "at n =", wrong.Failure.N)
	fmt.Println(wrong.Repair.Edit)
	// Output:
	// wrong on line 2 at n = 4
	// change the sign of f(n-4)
}
