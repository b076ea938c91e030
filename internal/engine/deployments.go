package engine

import (
	"context"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Deployments lists the tenant's deployments, newest first.
func (e *Engine) Deployments(ctx context.Context, actor access.Actor, filter store.DeploymentFilter, paging store.Paging) (store.Page[change.DeploymentSummary], error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (store.Page[change.DeploymentSummary], error) {
		return tx.Deployments(ctx, filter, paging)
	})
}

// Deployment returns one deployment, with its plan.
func (e *Engine) Deployment(ctx context.Context, actor access.Actor, id uuid.UUID) (change.DeploymentSummary, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (change.DeploymentSummary, error) { return tx.DeploymentSummary(ctx, id) })
}

// Room is a request's part of a replica's memory.
type Room interface {
	// TakeFor waits until there is room to read so many stored bytes.
	TakeFor(ctx context.Context, storedBytes int64) error
	Leave()
}

// AwaitRest returns a deployment once it rests, or as it stands when patience is closed. It takes room to read the
// deployment, and holds none while it waits. A caller that has been weighed already passes nil.
func (e *Engine) AwaitRest(ctx context.Context, actor access.Actor, id uuid.UUID, patience <-chan struct{}, room Room) (change.DeploymentSummary, error) {
	for {
		if err := e.awaitRestingState(ctx, actor, id, patience); err != nil {
			return change.DeploymentSummary{}, err
		}
		if room != nil {
			stored, err := e.DeploymentBytes(ctx, actor, id)
			if err != nil {
				return change.DeploymentSummary{}, err
			}
			if err := room.TakeFor(ctx, stored); err != nil {
				return change.DeploymentSummary{}, err
			}
		}
		d, err := e.Deployment(ctx, actor, id)
		if err != nil || d.State().Resting() || isClosed(patience) {
			return d, err
		}
		// It was waiting for a person, and has gone on since its state was read.
		if room != nil {
			room.Leave()
		}
	}
}

func (e *Engine) awaitRestingState(ctx context.Context, actor access.Actor, id uuid.UUID, patience <-chan struct{}) error {
	events, unsubscribe := e.Events.Subscribe(actor.TenantID)
	defer unsubscribe()
	for patient := !isClosed(patience); patient; patient = mayRest(ctx, events, id, patience) {
		state, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (change.State, error) { return tx.DeploymentState(ctx, id) })
		if err != nil || state.Resting() {
			return err
		}
	}
	return nil
}

// mayRest waits, and reports whether the deployment may have come to rest, rather than time having run out.
func mayRest(ctx context.Context, events <-chan store.Event, id uuid.UUID, patience <-chan struct{}) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-patience:
			return false
		case event := <-events:
			if event.Type == store.EventResync || (event.Deployment == id && event.State.Resting()) {
				return true
			}
		}
	}
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}
