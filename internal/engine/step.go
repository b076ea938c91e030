package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// tryTimeout bounds one call of Apply, with all its reads and writes. On the largest clusters, each of four can take over half a minute.
const tryTimeout = 5 * time.Minute

var errHandedBack = errors.New("the deployment awaits approval")

func (x *execution) try(ctx context.Context) (outcome resource.Outcome, err error) {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
		}
		err = connections.AsTimeout(err)
	}()
	if err := x.check(ctx); err != nil {
		return outcome, err
	}
	step := x.deployment.Progress.Current()
	step.Begin(time.Now())
	if step.Action == change.ReadBackAction {
		return x.readBack(ctx, step)
	}
	run := resource.Run{
		ID: x.deployment.ID.String() + "/" + step.ID, Step: step.Step, Target: x.Target, Goal: x.deployment.Goal.Spec, Memo: step.Memo,
		Undoing: step.Undoing, Journal: x,
	}
	run.Target.Applied = x.deployment.Goal.Base
	if answer, given := x.deployment.Answers[step.ID]; given {
		run.Answer = &answer
	}
	if len(x.kind.Schema.SecretsSet(run.Goal)) > 0 {
		err = x.journal(ctx, func(tx store.Tx) (err error) {
			run.Goal, err = x.engine.Vault.Open(ctx, tx, x.kind.Schema, run.Goal)
			return err
		})
		if err != nil {
			return outcome, err
		}
	}
	return x.kind.Apply(ctx, run)
}

// check makes sure, before the first write, that the plan is still the one that was seen, and
// afterwards that an edited connection still leads to the same target.
func (x *execution) check(ctx context.Context) error {
	d := &x.deployment
	if d.Progress.Checked == x.Target.Connection.Version {
		return nil
	}
	var err error
	if d.Progress.Checked == 0 {
		err = x.adoptPlan(ctx)
	} else {
		_, err = x.observeForRequest(ctx, x.running())
	}
	if err == nil {
		d.Progress.Checked = x.Target.Connection.Version
	}
	return err
}

// adoptPlan plans again, and takes that plan's steps if it is the plan that was seen and no freeze holds.
func (x *execution) adoptPlan(ctx context.Context) error {
	d := &x.deployment
	p, live, err := x.planBeforeWriting(ctx)
	if err != nil {
		return err
	}
	err = x.journal(ctx, func(tx store.Tx) error { return x.checkNotFrozen(ctx, tx, d.Request, d.OverrodeFreezes) })
	if err != nil {
		return err
	}
	switch {
	case d.Goal.Provisional && x.awaitsParent():
		return change.NeverDeployed.Err(problem.Conflict)
	case !p.hasDigest(d.Digest) && (!d.Goal.Provisional || p.Destructive()):
		return planStale.Err(problem.Conflict)
	case problem.HasErrors(p.Problems):
		return problem.Refuse(problem.Invalid, p.Problems...)
	}
	d.Progress.Steps = change.StepsOf(p.Plan)
	if err := x.holdToPolicy(ctx, p, live); err != nil {
		return err
	}
	externalID := x.Row.ExternalID
	if live.Exists && externalID == "" {
		externalID = cmp.Or(live.ExternalID, x.Target.ExternalID)
	}
	if externalID == x.Row.ExternalID && live.Origin == x.Row.Origin {
		return nil
	}
	return x.update(ctx, func(r *store.Resource) { r.ExternalID, r.Origin = externalID, live.Origin })
}

// holdToPolicy deals with a plan that nobody has seen as it is now. A provisional one is replaced by it.
// Another may have come to need approval, as when what ran ahead of it moved a cluster to dearer hardware.
// With errHandedBack the deployment is no longer this worker's.
func (x *execution) holdToPolicy(ctx context.Context, plan checkedPlan, live resource.Live) error {
	d := &x.deployment
	wasSeen := !d.Goal.Provisional
	approval := x.Policy.Approval
	mayNeedApproval := d.ApprovedBy == "" && (approval.LimitsCost() || approval.Covers(plan.destructiveToPolicy(), nil))
	if wasSeen && !mayNeedApproval {
		return nil
	}
	p := plan.reviewed(ctx, x.ReadingOf(resource.Observation{Live: live}))
	if wasSeen && !p.NeedsApproval() {
		return nil
	}
	handBack := p.NeedsApproval() && !x.approvedWithItsSet(p)
	d.Goal.Provisional, d.Digest, d.Plan = false, p.Digest, p.record()
	err := x.journal(ctx, func(tx store.Tx) error {
		var err error
		if handBack {
			err = x.letGo(ctx, tx, change.HandedBack{}, "deployment.replan")
		} else {
			err = x.putProgress(ctx, tx, false)
		}
		if err != nil {
			return err
		}
		return tx.PutPlan(ctx, *d)
	})
	if err == nil && handBack {
		return errHandedBack
	}
	return err
}
