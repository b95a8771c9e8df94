package memory

import (
	"context"
	"math"
	"runtime"
	"testing"
	"time"
)

func TestBudget(t *testing.T) {
	const small = 1 << 20
	if got := Budget(small); got != small {
		t.Errorf("Budget(%d) = %d", small, got)
	}
	if got := Budget(math.MaxInt64); got <= small || got > 1<<50 {
		t.Errorf("a budget beyond the machine became %d", got)
	}
}

func TestExceeded(t *testing.T) {
	block := make([]byte, 4*overhead)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	if !Exceeded(ctx, overhead) {
		t.Error("the watch missed a block of four times the budget")
	}
	ctx, stop = context.WithTimeout(t.Context(), 5*interval)
	defer stop()
	if Exceeded(ctx, 8*overhead) {
		t.Error("the watch fired at half the budget")
	}
	runtime.KeepAlive(block)
}
