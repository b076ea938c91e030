package engine

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// fence ends a worker's write before its lease can run out, so that no write is in hand when another replica takes over.
type fence struct {
	term time.Duration // of the lease
	// lapse ends the latest slow write, unless a renewal puts it off.
	lapse atomic.Pointer[time.Timer]
}

// wellWithin leaves a margin for clocks, and for the write to be broken off.
func wellWithin(limit time.Duration) time.Duration { return limit * 3 / 4 }

// limitWrite returns the context of a write. The caller must renew the lease after this, and before it sends.
// A slow write goes on while the lease is renewed. It still ends within the settle time, which is how long it is on record as open.
func (f *fence) limitWrite(ctx context.Context, settleTime time.Duration) (context.Context, func()) {
	if !resource.IsSlow(ctx) || settleTime <= f.term {
		return context.WithTimeout(ctx, wellWithin(f.term))
	}
	ctx, cancel := context.WithTimeout(ctx, wellWithin(settleTime))
	ctx, end := context.WithCancelCause(ctx)
	lapse := time.AfterFunc(wellWithin(f.term), func() { end(context.DeadlineExceeded) })
	f.lapse.Store(lapse)
	return ctx, func() {
		lapse.Stop()
		cancel()
	}
}

// leaseRenewed takes the time at which the renewal was asked for. The lease runs from no earlier than that.
func (f *fence) leaseRenewed(asked time.Time) {
	if lapse := f.lapse.Load(); lapse != nil {
		lapse.Reset(wellWithin(f.term) - time.Since(asked))
	}
}
