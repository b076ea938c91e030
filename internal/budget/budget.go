// Package budget shares a fixed amount of memory among the requests of many tenants, and has their large reads of providers take turns.
// Its caches give way to both.
package budget

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Budget lets requests in, in the order in which they came, while there is room. One tenant can hold half of it.
// One tenant's requests to one route can hold a quarter, so that those which wait for a dead cluster leave room for its others.
// A request that is larger than its part takes all of that part, and so runs alone there.
type Budget struct {
	total int64

	mu    sync.Mutex
	parts map[owner]*semaphore.Weighted
}

// owner has no route for a tenant's part, and no tenant either for the whole.
type owner struct{ tenant, route string }

// New returns a budget of so many bytes.
func New(total int64) *Budget {
	return &Budget{total: total, parts: map[owner]*semaphore.Weighted{}}
}

// TenantPart is the most that one tenant can hold.
func (b *Budget) TenantPart() int64 { return b.total / 2 }

// RoutePart is the most that one tenant's requests to one route can hold, unless there is only one.
func (b *Budget) RoutePart() int64 { return b.total / 4 }

// Take waits until there is room for a request, or the context ends. The caller releases the room once.
// With no route, it is held only to its tenant's half.
func (b *Budget) Take(ctx context.Context, tenant, route string, bytes int64) (release func(), err error) {
	bytes = min(bytes, b.TenantPart())
	var held []func()
	release = func() {
		for _, giveBack := range held {
			giveBack()
		}
	}
	// The whole comes last. Only what fits into its tenant's half waits there, so another tenant never waits behind more.
	levels := []struct {
		owner owner
		size  int64
	}{{owner{tenant, route}, b.RoutePart()}, {owner{tenant: tenant}, b.TenantPart()}, {owner{}, b.total}}
	if route == "" {
		levels = levels[1:]
	}
	for _, level := range levels {
		part, amount := b.part(level.owner, level.size), min(bytes, level.size)
		if err := part.Acquire(ctx, amount); err != nil {
			release()
			return nil, err
		}
		held = append(held, func() { part.Release(amount) })
	}
	return release, nil
}

// part keeps what it makes: about a hundred bytes for each route to which a tenant has sent a large request.
func (b *Budget) part(of owner, size int64) *semaphore.Weighted {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.parts[of] == nil {
		b.parts[of] = semaphore.NewWeighted(size)
	}
	return b.parts[of]
}
