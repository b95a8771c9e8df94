//go:build !linux

package memory

import "math"

// ulimit is read on Linux only.
func ulimit() uint64 { return math.MaxUint64 }
