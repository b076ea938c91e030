package engine

import (
	"context"
	"errors"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Write implements resource.Journal.
func (x *execution) Write(ctx context.Context, write func(context.Context) error) error {
	d := &x.deployment
	x.triedToWrite = true
	// The deadline is set before the lease is renewed. A worker that is frozen between the two wakes
	// to a write that has already timed out.
	writing, cancel := x.fence.limitWrite(ctx, x.engine.SettleTime)
	defer cancel()
	earlier, err := d.BeginWrite(resource.StageOf(ctx), time.Now(), x.engine.SettleTime)
	if err != nil {
		return err
	}
	// Saving both checks the lease and records that the step has begun, so that it is undone if need be.
	if err := x.save(ctx); err != nil {
		return err
	}
	if err := context.Cause(writing); err != nil {
		d.EndWrite(earlier, nil) // It was never sent.
		return connections.AsTimeout(err)
	}
	x.engine.Log.InfoContext(ctx, "writing to the provider", "deployment", d.ID, "step", d.Progress.Current().Action)
	err = connections.AsTimeout(write(writing))
	d.EndWrite(earlier, err)
	return err
}

// Remember implements resource.Journal.
func (x *execution) Remember(ctx context.Context, memo any) error {
	x.deployment.Progress.Current().Memo = change.RawJSON(memo)
	return x.save(ctx)
}

// Intend implements resource.Journal.
func (x *execution) Intend(ctx context.Context, intent any) error {
	return x.update(ctx, func(r *store.Resource) { r.Intent = change.RawJSON(intent) })
}

// Bind implements resource.Journal.
func (x *execution) Bind(ctx context.Context, externalID string) error {
	return x.update(ctx, func(r *store.Resource) { r.ExternalID, r.Intent = externalID, nil })
}

// update changes the resource's row, under the lease.
func (x *execution) update(ctx context.Context, edit func(*store.Resource)) error {
	var r store.Resource
	err := x.journal(ctx, func(tx store.Tx) (err error) {
		if r, err = lock(ctx, tx, x.Ref()); err != nil {
			return err
		}
		edit(&r)
		if err := x.putProgress(ctx, tx, false); err != nil {
			return err
		}
		return x.kind.put(ctx, tx, r)
	})
	if err == nil {
		if r.ExternalID != x.Row.ExternalID {
			x.Target.ExternalID = r.ExternalID
		}
		x.Row, x.Target.Intent = r, r.Intent
	}
	return err
}

// save stores the progress, and renews the lease.
func (x *execution) save(ctx context.Context) error {
	return x.journal(ctx, func(tx store.Tx) error { return x.putProgress(ctx, tx, false) })
}

// moveOn stores the end of a step, and reads the agents' reports for the next. In that order, an agent
// that was given the ended step's task is always seen to be working on it.
func (x *execution) moveOn(ctx context.Context) error {
	return x.journal(ctx, func(tx store.Tx) error {
		err := x.putProgress(ctx, tx, false)
		if err != nil {
			return err
		}
		return x.readReports(ctx, tx)
	})
}

// rest stores the progress, and releases the lease for the length of a wait.
func (x *execution) rest(ctx context.Context, newState bool) error {
	return x.journal(ctx, func(tx store.Tx) error {
		if err := x.putProgress(ctx, tx, true); err != nil || !newState {
			return err
		}
		return x.engine.notifyOfState(ctx, tx, x.deployment)
	})
}

func (x *execution) putProgress(ctx context.Context, tx store.Tx, release bool) error {
	if err := x.hear(ctx, tx); err != nil {
		return err
	}
	if err := tx.PutProgress(ctx, x.lease, x.deployment, release); err != nil {
		return err
	}
	return announceDeployment(ctx, tx, x.deployment)
}

// hear renews the lease, which locks the deployment, and takes in any cancel or answer since the last time.
func (x *execution) hear(ctx context.Context, tx store.Tx) error {
	heard, err := tx.RenewLease(ctx, x.lease)
	if err != nil {
		return err
	}
	return x.deployment.Transition(heard, time.Now())
}

// letGo gives up the lease and the target by the event, and wakes the deployments that wait for the target.
func (x *execution) letGo(ctx context.Context, tx store.Tx, event change.Event, action string) error {
	d := &x.deployment
	if err := tx.LockTarget(ctx, d.ID); err != nil {
		return err
	}
	if err := x.hear(ctx, tx); err != nil {
		return err
	}
	if err := d.Transition(event, time.Now()); err != nil {
		return err
	}
	if err := tx.PutProgress(ctx, x.lease, *d, true); err != nil {
		return err
	}
	waiting, err := tx.QueuedForTarget(ctx, d.HoldID)
	if err != nil {
		return err
	}
	for _, id := range waiting {
		if err := x.engine.wake(ctx, tx, id); err != nil {
			return err
		}
	}
	return x.engine.recordDeployment(ctx, tx, x.actor(), action, *d)
}

func (x *execution) actor() access.Actor { return access.System(x.tenantID, "deployment") }

// journal runs a transaction. Any failure but a conflict interrupts the deployment rather than failing it.
func (x *execution) journal(ctx context.Context, work func(store.Tx) error) error {
	err := x.engine.DB.InTenant(ctx, x.tenantID, work)
	if err != nil && !problem.Is(err, problem.Conflict) {
		x.journalErr = err
	}
	return err
}

// keepLease renews the lease through long calls. The context ends if another worker has taken it.
func (x *execution) keepLease(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		ticker := time.NewTicker(x.lease.Term / 4)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			asked := time.Now()
			err := x.engine.DB.InTenant(ctx, x.tenantID, func(tx store.Tx) error {
				_, err := tx.RenewLease(ctx, x.lease)
				return err
			})
			if err == nil {
				x.fence.leaseRenewed(asked)
			} else if errors.Is(err, store.ErrLeaseLost) {
				cancel(err)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
