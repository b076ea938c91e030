package yarnapi

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/maypok86/otter/v2"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
)

const (
	// A view's weight is an estimate of the memory that it holds. BenchmarkOneQueue checks it.
	weightOfStoredByte = 8
	weightOfAnyView    = 16 << 10
	preparedFor        = 10 * time.Minute // after its last use
)

type viewKey struct {
	resource uuid.UUID
	source   string
}

type preparedView struct {
	*draft.Prepared
	version     string
	storedBytes int64
}

func newPreparedViews() *otter.Cache[viewKey, preparedView] {
	weigh := func(view preparedView) int64 { return weightOfAnyView + view.storedBytes*weightOfStoredByte }
	return budget.NewCache(budget.LargeCache, weigh, otter.ExpiryAccessing[viewKey, preparedView](preparedFor))
}

// prepared is view for questions about one queue. It asks the database for the resource's stamp every time, and
// reuses only a view of that very version, so no replica answers from one that is out of date.
func (a api) prepared(ctx context.Context, actor access.Actor, in Reading) (*draft.Prepared, Observed, error) {
	stamp, err := a.Engine.Stamp(ctx, actor, in.ref())
	if err != nil {
		return nil, Observed{}, err
	}
	key := viewKey{stamp.ID, in.Source}
	// A cluster that has never been read is tried each time.
	if kept, found := a.views.GetIfPresent(key); found && kept.version == stamp.Version && stamp.ObservedAt != nil {
		return kept.Prepared, Observed{ObservedAt: stamp.ObservedAt, ReadError: stamp.ReadError}, nil
	}
	// This is read after the stamp, so it is of that version or a later one.
	view, observed, err := a.view(ctx, actor, in)
	if err != nil {
		return nil, Observed{}, err
	}
	prepared := view.Prepare()
	a.views.Set(key, preparedView{prepared, stamp.Version, stamp.Bytes})
	return prepared, observed, nil
}
