package derive_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/tilerec/tilerec/derive"
)

func ExampleDerive() {
	result, err := derive.Derive(context.Background(), derive.Problem{Board: "3xn"}, derive.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("order", result.Order(), "from", result.From())
	fmt.Println(result.Coefficients())
	fmt.Println(result.Series.Num, "over", result.Series.Den)
	// Output:
	// order 4 from 4
	// [0/1 4/1 0/1 -1/1]
	// [1 0 -1] over [1 0 -4 0 1]
}

func ExampleDerive_tube() {
	tube := derive.Problem{Board: "5x2n", Tiles: "domino", Wrap: "height"}
	result, err := derive.Derive(context.Background(), tube, derive.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Series.Den)
	// Output: [1 -19 41 -19 1]
}

func ExampleInputError() {
	_, err := derive.Derive(context.Background(), derive.Problem{Board: "0xn"}, derive.Options{})
	if bad, ok := errors.AsType[*derive.InputError](err); ok {
		fmt.Println(bad.Message)
	}
	// Output: board "0xn": the height is 0; give one of at least 1, as in 3xn
}
