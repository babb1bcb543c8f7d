package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// leastGarbage is how much the heap may always grow between two collections.
const leastGarbage = 32 << 20

// paceCollector lets garbage grow with what a collection costs, which is the part of the heap that holds pointers.
// A fixed percentage would either collect a few packs all the time, or double the tables of a million files.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
})

func pace() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	const leastLive = 4 << 20 // the runtime's own least goal, at 100 percent
	live, scanned := max(heap[0].Value.Uint64(), leastLive), heap[1].Value.Uint64()
	debug.SetGCPercent(int(100 * max(leastGarbage, scanned, live/8) / live))
	// This is collected by the next cycle.
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{})
}
