package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// The heap may grow between two collections by as much as it holds, within these bounds, and by a fifth in any case.
const leastGarbage, mostGarbage = 32 << 20, 48 << 20

// paceCollector takes the place of a fixed percentage, which would either collect
// a few packs all the time, or double the list of a million files.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
})

func pace() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	const leastLive = 4 << 20 // the runtime's own least goal, at 100 percent
	live := max(heap[0].Value.Uint64(), leastLive)
	debug.SetGCPercent(int(100 * max(leastGarbage, min(live, mostGarbage), live/5) / live))
	// This is collected by the next cycle.
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{})
}
