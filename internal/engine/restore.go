package engine

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// PausedByRestore is why repair and timetables do nothing after a restore.
var PausedByRestore = problem.Define("pausedByRestore",
	"The database was restored from a backup, so nothing runs by itself until an admin has reviewed what differs and resumed.",
	"数据库已从备份恢复。在管理员核对差异并恢复运行之前，不会自动执行任何操作。")

var (
	notPaused   = problem.Define("notPaused", "This tenant is not paused after a restore.", "此租户并未因恢复备份而暂停。")
	reviewStale = problem.Define("restoreReviewStale",
		"Something has changed since that review. Review again, then resume.", "核对之后情况已有变化。请重新核对，然后再恢复运行。")
)

// Restore returns the tenant's pause after a restore, or nil if it is not paused.
func (e *Engine) Restore(ctx context.Context, tenantID uuid.UUID) (*store.Restore, error) {
	return store.Get(ctx, e.DB, tenantID, func(tx store.Tx) (*store.Restore, error) { return tx.Restore(ctx) })
}

// CheckNotPaused refuses while a tenant is paused after a restore. What repair or a timetable would deploy may then be
// older than what is on the target.
func (e *Engine) CheckNotPaused(ctx context.Context, tenantID uuid.UUID) error {
	restore, err := e.Restore(ctx, tenantID)
	if err == nil && restore != nil {
		return PausedByRestore.Err(problem.Conflict)
	}
	return err
}

// heldByRestore reports whether a deployment came from a backup, and its tenant is still paused.
func heldByRestore(ctx context.Context, tx store.Tx, id uuid.UUID) (bool, error) {
	restore, err := tx.Restore(ctx)
	return restore != nil && slices.Contains(restore.Deployments, id), err
}

// Resume ends the pause, if a new review has the digest of the one that was seen. The suspended tokens,
// roles and channels that are not kept are removed.
func (e *Engine) Resume(ctx context.Context, actor access.Actor, people *access.Service, digest string, kept KeptAccess) error {
	review, err := e.ReviewRestore(ctx, actor)
	if err != nil {
		return err
	}
	if review.Digest != digest {
		return reviewStale.Err(problem.Conflict)
	}
	if err := kept.checkAmong(review); err != nil {
		return err
	}
	return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		ended, err := tx.EndRestore(ctx)
		if err != nil {
			return err
		}
		if !ended {
			return notPaused.Err(problem.Conflict)
		}
		detail, err := kept.settle(ctx, tx, people, review)
		if err != nil {
			return err
		}
		unrepaired, err := e.endRepairOfUnread(ctx, tx, review.Resources)
		if err != nil {
			return err
		}
		for _, d := range review.Deployments {
			if err := e.wake(ctx, tx, d.ID); err != nil {
				return err
			}
		}
		detail["repairSwitchedOff"] = unrepaired
		if err := actor.Audit(ctx, tx, "restore.resume", "restore", detail); err != nil {
			return err
		}
		return tx.Publish(ctx, store.Event{Type: store.EventResync})
	})
}

// endRepairOfUnread switches repair off where nobody has seen what it would put back, and returns those resources.
func (e *Engine) endRepairOfUnread(ctx context.Context, tx store.Tx, resources []RestoredResource) (ended []string, err error) {
	for _, reviewed := range resources {
		if reviewed.ReadError == nil || !reviewed.Repair {
			continue
		}
		ref := Ref{reviewed.Kind, reviewed.Name}
		r, err := lock(ctx, tx, ref)
		if err != nil {
			return nil, err
		}
		k, err := e.kind(ref.Kind)
		if err != nil {
			return nil, err
		}
		r.DriftSettings.Repair, r.DriftSettings.RequesterID = false, nil
		if err := k.put(ctx, tx, r); err != nil {
			return nil, err
		}
		ended = append(ended, ref.String())
	}
	return ended, nil
}
