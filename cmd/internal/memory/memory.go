package memory

import (
	"context"
	"math"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	assumed  = 4 << 30  // the memory of a machine that doesn't say
	overhead = 32 << 20 // what the program takes before any job
	interval = 10 * time.Millisecond
)

// Budgets returns the bytes that a job plans with by default, and at most. They
// are 3/4 and 7/8 of what the machine, the container and ulimit allow, since
// Exceeded tolerates an eighth more.
func Budgets() (usual, most int64) {
	allowed, err := memlimit.FromSystem()
	if err != nil {
		allowed = assumed
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, container)
	}
	eighth := int64(min(allowed, ulimit(), math.MaxInt)) / 8
	return 6 * eighth, 7 * eighth
}

// Exceeded waits until the process holds clearly more than budget bytes, or ctx
// ends, and reports whether it was the former.
func Exceeded(ctx context.Context, budget int64) bool {
	ceiling := uint64(budget + budget/8 + overhead)
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
			if held() > ceiling {
				return true
			}
		}
	}
}

// held is the memory in use; free pages that the runtime can reuse don't count.
func held() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64()
}
