package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// ulimit returns the room that "ulimit -v" and "ulimit -d" leave for the heap.
// The Go runtime reserves much address space at start, which counts against -v.
func ulimit() uint64 {
	var reserved, data, other uint64 // in pages
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &reserved, &other, &other, &other, &other, &data) // what is unread stays 0
	}
	return min(room(syscall.RLIMIT_AS, reserved), room(syscall.RLIMIT_DATA, data))
}

func room(resource int, usedPages uint64) uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return math.MaxUint64
	}
	used := usedPages * uint64(os.Getpagesize())
	// Address space is never given back, so a fifth is left for holes in the heap.
	return max((max(limit.Cur, used)-used)/5*4, overhead)
}
