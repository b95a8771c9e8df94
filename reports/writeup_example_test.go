package reports_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/reports"
)

func ExampleWriteUp() {
	ctx := context.Background()
	result, err := derive.Derive(ctx, derive.Problem{Board: "3xn"}, derive.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var article strings.Builder
	if err := reports.WriteUp(ctx, &article, result, reports.WriteUpOptions{}); err != nil {
		log.Fatal(err)
	}
	opening, _, _ := strings.Cut(article.String(), "Its initial values")
	fmt.Print(opening)
	// Output:
	// # Tilings of the $3 \times n$ board by dominoes
	//
	// ## The result
	//
	// Let $f(n)$ be the number of ways to tile the $3 \times n$ board with dominoes. We shall prove this recurrence:
	//
	// $$f(n) = 4f(n-2) - f(n-4) \quad (n \ge 4)$$
}

func ExampleGraph() {
	err := reports.Graph(context.Background(), os.Stdout, derive.Problem{Board: "2xn"}, reports.GraphOptions{Format: "mermaid"})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// flowchart LR
	//   s0(("0"))
	//   s1(("3"))
	//   s0 --> s0
	//   s0 <--> s1
}
