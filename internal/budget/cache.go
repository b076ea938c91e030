package budget

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"weak"

	"github.com/maypok86/otter/v2"
)

// The bytes that a cache holds at most.
const (
	LargeCache = 64 << 20
	SmallCache = 32 << 20
)

// NewCache returns a cache for what can be read or worked out again. It is outside every budget, so it empties itself
// when memory runs short. Weigh estimates the bytes that a value holds.
func NewCache[K comparable, V any](bytes uint64, weigh func(V) int64, expiry otter.ExpiryCalculator[K, V]) *otter.Cache[K, V] {
	cache := otter.Must(&otter.Options[K, V]{
		MaximumWeight:    bytes,
		Weigher:          func(_ K, value V) uint32 { return uint32(min(weigh(value), math.MaxUint32)) },
		ExpiryCalculator: expiry,
	})
	emptyWhenShort(weak.Make(cache))
	return cache
}

// emptyWhenShort looks at the memory after each garbage collection, for as long as the cache is in use.
func emptyWhenShort[K comparable, V any](watched weak.Pointer[otter.Cache[K, V]]) {
	cache := watched.Value()
	if cache == nil {
		return
	}
	if memoryIsShort() {
		cache.InvalidateAll()
	}
	// Nothing refers to the new object, so the next collection runs its cleanup.
	runtime.AddCleanup(new(*int), emptyWhenShort[K, V], watched)
}

// memoryIsShort reports whether what is in use takes two thirds of the process's limit. The rest is room for garbage.
func memoryIsShort() bool {
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(inUse)
	limit := debug.SetMemoryLimit(-1) // A negative limit only asks.
	return inUse[0].Value.Uint64() > uint64(limit)/3*2
}
