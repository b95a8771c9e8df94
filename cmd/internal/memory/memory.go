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

// Budget returns the bytes that a job may plan with: wanted, unless that is 0 or
// more than three quarters of what the machine, the container and ulimit allow.
func Budget(wanted int64) int64 {
	allowed, err := memlimit.FromSystem()
	if err != nil {
		allowed = assumed
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, container)
	}
	most := int64(min(allowed, ulimit(), math.MaxInt)) / 4 * 3
	if wanted == 0 {
		return most
	}
	return min(wanted, most)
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
