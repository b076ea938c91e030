package filesapi

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// largeFile is the size from which two files' syntax trees could together pass a replica's memory.
const largeFile = 512 << 10

// parsingLargeFile lets one large file be parsed at a time. The syntax tree of YAML that is just within the limit on
// values takes about 230 MiB, which is more than the half of the budget that its tenant holds.
var parsingLargeFile = semaphore.NewWeighted(1)

func (h handlers) readInTurn(ctx context.Context, file []byte, options formats.Options) (formats.Reading, error) {
	if len(file) < largeFile {
		return formats.Read(h.Kinds, file, options), nil
	}
	// The memory beyond that half comes from the tenant's part of the memory for providers' answers. That is taken first, so that
	// no other tenant's file waits behind one that waits for its own tenant's slow cluster.
	releaseTurns, err := budget.TakeTenantsTurns(ctx)
	if err != nil {
		return formats.Reading{}, err
	}
	defer releaseTurns()
	if err := parsingLargeFile.Acquire(ctx, 1); err != nil {
		return formats.Reading{}, err
	}
	endTurn := sync.OnceFunc(func() {
		parsingLargeFile.Release(1)
		releaseTurns()
	})
	defer endTurn()
	// A conversion reads a cluster, and no other tenant should wait for that.
	if conversion := options.Convert; conversion != nil {
		readCluster := conversion.Cluster
		conversion.Cluster = func(name string) resource.Live {
			endTurn()
			return readCluster(name)
		}
	}
	return formats.Read(h.Kinds, file, options), nil
}
