package budget_test

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
)

func TestACacheEmptiesItselfOnlyWhenMemoryRunsShort(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(90 << 20))
	cache := budget.NewCache(budget.LargeCache, func(value []byte) int64 { return int64(len(value)) }, otter.ExpiryWriting[string, []byte](time.Hour))
	cache.Set("tree", make([]byte, 20<<20))
	isEmptied := func() bool {
		runtime.GC()
		_, found := cache.GetIfPresent("tree")
		return !found
	}
	assert.Never(t, isEmptied, 100*time.Millisecond, 10*time.Millisecond)

	largeRequest := make([]byte, 50<<20)
	testenv.Await(t, isEmptied, time.Minute, 10*time.Millisecond)
	runtime.KeepAlive(largeRequest)
}
