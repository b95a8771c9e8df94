package memory

import (
	"context"
	"runtime"
	"testing"
	"time"
)

func TestBudgetsArePlausible(t *testing.T) {
	if usual, most := Budgets(); usual < overhead || most <= usual || most > 1<<50 {
		t.Errorf("got %d and %d", usual, most)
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
