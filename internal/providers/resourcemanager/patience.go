package resourcemanager

import (
	"context"
	"io"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/budget"
)

// The largest clusters take over half a minute to describe or change their queues, and send nothing for much of that time.
// Silence alone cannot tell them from a dead host, but /info can: it costs the same on any cluster, and waits for no scheduler.

// withSilenceLimit returns a context that ends, as at a deadline, when the timer fires. The timer starts at the client's timeout.
func (c *Client) withSilenceLimit(ctx context.Context) (_ context.Context, silence *time.Timer, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	silence = time.AfterFunc(c.timeout, func() { cancel(context.DeadlineExceeded) })
	return ctx, silence, func() {
		silence.Stop()
		cancel(nil)
	}
}

// postponeWhileActive starts the timer again each time that a ResourceManager says that it is active, until ctx ends.
func (c *Client) postponeWhileActive(ctx context.Context, base string, silence *time.Timer) {
	// Asking counts towards neither the cost nor the memory of the read that is waited for.
	ctx, _ = Metered(ctx)
	ctx, end := budget.BeginRead(ctx)
	defer end()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(c.timeout / 4):
		}
		if _, err := c.activeInfo(ctx, base); err == nil {
			silence.Reset(c.timeout)
		}
	}
}

// steadyAnswer runs a timer while it waits for bytes. An answer that stops halfway may hold a turn that other tenants need,
// so it gets no more time for being from an active ResourceManager.
type steadyAnswer struct {
	io.ReadCloser
	stall *time.Timer
	limit time.Duration
}

func (a steadyAnswer) Read(into []byte) (int, error) {
	a.stall.Reset(a.limit)
	defer a.stall.Stop()
	return a.ReadCloser.Read(into)
}
