package derive_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/tilerec/tilerec/derive"
)

func ExampleCount() {
	count, err := derive.Count(context.Background(), derive.Problem{Board: "4x1e18"}, big.NewInt(1_000_000_007), derive.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
	// Output: 328515267
}

func ExampleTerms() {
	for count, err := range derive.Terms(context.Background(), derive.Problem{Board: "3x2n"}, 3, nil, derive.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(count)
	}
	// Output:
	// 1
	// 3
	// 11
	// 41
}
