package memory

import (
	"os"
	"runtime"
	"runtime/debug"
)

// PostponeFirstCollection lets the heap reach 8 MiB, and not 4, before it is first
// collected. Starting the collector takes a tenth of the time of a job that small.
func PostponeFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(200)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
