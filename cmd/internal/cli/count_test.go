package cli

import (
	"bufio"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
)

// A judge that waits for each answer before the next question would hang otherwise.
func TestCountAnswersEachLineAtOnce(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	exit := make(chan int)
	go func() { exit <- Run(t.Context(), []string{"count", "3xn"}, stdin, stdout, io.Discard) }()
	lines := bufio.NewScanner(answers)
	for question, want := range map[string]string{"2\n": "3", "7\n": "0", "12\n": "2131"} {
		if _, err := io.WriteString(questions, question); err != nil || !lines.Scan() || lines.Text() != want {
			t.Fatalf("asked %q: got %q, %v; want %s", question, lines.Text(), err, want)
		}
	}
	if _, err := io.WriteString(questions, "-1\n"); err != nil || <-exit != 0 {
		t.Errorf("-1 did not end it well: %v", err)
	}
}

func BenchmarkCountExact4x1000000(b *testing.B) {
	for b.Loop() {
		if Run(b.Context(), []string{"count", "4x1000000"}, nil, io.Discard, io.Discard) != 0 {
			b.Fatal("count failed")
		}
	}
}

// A heapWatcher discards its input, and notes the largest heap that it meets.
type heapWatcher struct{ peak uint64 }

func (w *heapWatcher) Write(p []byte) (int, error) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	w.peak = max(w.peak, stats.HeapInuse)
	return len(p), nil
}

func BenchmarkCountQueries(b *testing.B) {
	const block = 1000
	var text strings.Builder
	for i := range int64(block) {
		fmt.Fprintln(&text, 1e18-i)
	}
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var out heapWatcher
			for b.Loop() {
				blocks := make([]io.Reader, count/block)
				for i := range blocks {
					blocks[i] = strings.NewReader(text.String())
				}
				if Run(b.Context(), []string{"count", "4xn", "--mod", "1e9+7"}, io.MultiReader(blocks...), &out, io.Discard) != 0 {
					b.Fatal("count failed")
				}
			}
			b.ReportMetric(float64(out.peak)/(1<<20), "peak-MiB")
		})
	}
}
