package summary

import (
	"context"
	"iter"
	"runtime"
)

// batchSize is how many numbers one goroutine converts: enough to hide its start.
const batchSize = 64

// inOrder yields spell(0) … spell(n-1), working ahead on every processor. Decimal
// conversion is most of the cost of a large result.
func inOrder(ctx context.Context, n int, spell func(int) string) iter.Seq2[string, error] {
	start := func(first int) <-chan []string {
		done := make(chan []string, 1)
		go func() {
			batch := make([]string, min(batchSize, n-first))
			for i := range batch {
				batch[i] = spell(first + i)
			}
			done <- batch
		}()
		return done
	}
	return func(yield func(string, error) bool) {
		var pending []<-chan []string
		for next, ahead := 0, 2*runtime.GOMAXPROCS(0); next < n || len(pending) > 0; pending = pending[1:] {
			for ; next < n && len(pending) < ahead; next += batchSize {
				pending = append(pending, start(next))
			}
			for _, text := range <-pending[0] {
				if err := ctx.Err(); !yield(text, err) || err != nil {
					return
				}
			}
		}
	}
}
