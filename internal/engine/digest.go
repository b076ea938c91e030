package engine

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// digest covers what the plan changes and the values that those changes rest on, and no more of the goal. So two plans
// with one digest can have different goals: whoever accepts a digest runs today's goal, and not the one that came with it.
func (p checkedPlan) digest() string {
	if !change.DeploysSpec(p.request) {
		return p.digestWith(p.identity(), p.goal.Spec, p.goal.Result)
	}
	// The edits include what cannot be read from the target or lies beneath a window, and so may not be among the changes.
	edits := append(p.kind.Schema.Diff(p.goal.Base, p.goal.Spec), p.deferred...)
	related := p.Related
	if related == nil {
		related = p.itemsChanged()
	}
	return p.digestWith(p.identity(), edits, related)
}

// itemsChanged returns the whole of each item that has a change, such as a queue of which one field is set.
func (p checkedPlan) itemsChanged() map[string]any {
	items := map[string]any{}
	for _, c := range p.Changes {
		if list, _, inItem := strings.Cut(c.Path, "]"); inItem {
			items[list] = p.kind.Schema.Get(p.goal.Spec, list+"]")
		}
	}
	return items
}

// wholeGoalDigest is what earlier releases stored with their scheduled and waiting deploys. It is only stricter, so it is accepted too.
func (p checkedPlan) wholeGoalDigest() string {
	return p.digestWith(p.Row.ID, p.goal.Spec, p.goal.Result)
}

func (p checkedPlan) digestWith(identity, wanted, beside any) string {
	actions := make([]string, len(p.Steps))
	for i, step := range p.Steps {
		actions[i] = step.Action
	}
	connection := p.Target.Connection
	covered := []any{identity, connection.ID, connection.Version, p.Target.ExternalID, change.AsAskedFor(p.request).Selection(), wanted, beside, p.Changes, actions}
	if p.RestsOn != nil {
		covered = append(covered, p.RestsOn)
	}
	return resource.Digest(covered...)
}

// lockAndCarryOver locks the plan's resource, which must not have changed, and then a waiting request, which it carries over.
func (p *Proposal) lockAndCarryOver(ctx context.Context, tx store.Tx, id uuid.UUID) (change.Deployment, error) {
	if err := p.lockUnchanged(ctx, tx); err != nil {
		return change.Deployment{}, err
	}
	d, err := tx.LockDeployment(ctx, id)
	if err != nil {
		return d, err
	}
	err = p.carryOver(ctx, tx, &d)
	return d, err
}

// carryOver gives a waiting request, which the caller has locked, the goal of the same plan as it is today.
// Its own goal would put back whatever else was deployed while it waited.
func (p *Proposal) carryOver(ctx context.Context, tx store.Tx, d *change.Deployment) error {
	d.Goal, d.Digest, d.Plan, d.Revision = p.goal, p.Digest, p.record(), p.Row.Revision
	return tx.PutPlan(ctx, *d)
}
