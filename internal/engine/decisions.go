package engine

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	ownRequest = problem.Define("ownRequest",
		"A second person must approve: this was asked for by you, or with a token of yours.", "必须由另一人审批：此请求由您本人或您的令牌发起。")
	notAnApprover = problem.Define("notAnApprover", "Only someone in one of these groups may approve this: {groups}.", "只有以下用户组的成员才能审批：{groups}。")
)

// Approval is a second person's consent.
type Approval struct {
	Reason         string
	OverrideFreeze bool
}

// Approve queues a deployment, if its plan is still the one that was asked for.
func (e *Engine) Approve(ctx context.Context, actor access.Actor, id uuid.UUID, approval Approval) (approved change.DeploymentSummary, err error) {
	err = e.ApproveTogether(ctx, actor, []uuid.UUID{id}, approval, func(tx store.Tx) error {
		approved, err = tx.DeploymentSummary(ctx, id)
		return err
	})
	return approved, err
}

// ApproveTogether approves all the deployments or none, and then calls also in the same transaction.
func (e *Engine) ApproveTogether(ctx context.Context, actor access.Actor, ids []uuid.UUID, approval Approval, also func(store.Tx) error) error {
	if approval.OverrideFreeze {
		if err := mayOverrideFreeze(actor, approval.Reason); err != nil {
			return err
		}
	}
	plans, refs := make([]*Proposal, len(ids)), make([]Ref, len(ids))
	for i, id := range ids {
		p, err := e.planToApprove(ctx, actor, id)
		if err != nil {
			return err
		}
		plans[i], refs[i] = p, p.Ref()
	}
	approved := change.Approved{By: actor.Name, Reason: strings.TrimSpace(approval.Reason)}
	return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		if err := LockNames(ctx, tx, refs); err != nil {
			return err
		}
		for i, id := range ids {
			if err := plans[i].readyForApproval(ctx, tx, actor, id, approval); err != nil {
				return err
			}
			if _, err := e.applyDecision(ctx, tx, actor, id, "deployment.approve", approved); err != nil {
				return err
			}
		}
		return also(tx)
	})
}

// planToApprove returns today's plan of a request that this person may approve.
func (e *Engine) planToApprove(ctx context.Context, actor access.Actor, id uuid.UUID) (*Proposal, error) {
	d, err := e.Deployment(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	if d.Lapsed() && approvalLapsed.In(problem.Refuse(problem.Conflict, d.Progress.Problems...)) {
		return nil, approvalLapsed.Err(problem.Conflict)
	}
	if err := d.Allows(change.Approved{}); err != nil {
		return nil, err
	}
	err = e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return e.MayApprove(ctx, tx, actor, Ref{d.Kind, d.Name}, d.RequesterID) })
	if err != nil {
		return nil, err
	}
	return e.replanOrLapse(ctx, actor, d)
}

// readyForApproval locks a waiting request, brings its goal up to date, and holds it to the freezes.
func (p *Proposal) readyForApproval(ctx context.Context, tx store.Tx, actor access.Actor, id uuid.UUID, approval Approval) error {
	d, err := p.lockAndCarryOver(ctx, tx, id)
	if err != nil {
		return err
	}
	if approval.OverrideFreeze {
		if err := p.overrideFreezes(ctx, tx, actor, &d, strings.TrimSpace(approval.Reason)); err != nil {
			return err
		}
		if err := tx.PutOverride(ctx, d); err != nil {
			return err
		}
	}
	return p.checkNotFrozen(ctx, tx, d.Request, d.OverrodeFreezes)
}

// MayApprove refuses anyone but an operator who is a person, another than the one who asked, and in a group that the policy names for the resource.
func (e *Engine) MayApprove(ctx context.Context, tx store.Tx, actor access.Actor, ref Ref, requester *uuid.UUID) error {
	if actor.PersonID == nil || change.SamePerson(requester, actor.PersonID) {
		return ownRequest.Err(problem.Forbidden)
	}
	if err := actor.Require(access.Operator); err != nil {
		return err
	}
	r, err := tx.Resource(ctx, ref.Kind, ref.Name)
	if err != nil {
		return err
	}
	m, err := e.gather(ctx, tx, r, r.Draft)
	if err != nil {
		return err
	}
	if policy := m.Policy.Approval; !policy.LetsApprove(actor.Groups) {
		return notAnApprover.Err(problem.Forbidden, "groups", strings.Join(policy.Approvers, ", "))
	}
	return nil
}

// Cancel rejects a deployment that has not started, or stops one after the step that it is in.
func (e *Engine) Cancel(ctx context.Context, actor access.Actor, id uuid.UUID, reason string) (change.DeploymentSummary, error) {
	asked := change.CancelAsked{By: actor.Name, PersonID: actor.PersonID, Reason: strings.TrimSpace(reason)}
	return e.decide(ctx, actor, id, "deployment.cancel", asked)
}

// Acknowledge gives a person's word, or choice, to the step that is waiting for it.
func (e *Engine) Acknowledge(ctx context.Context, actor access.Actor, id uuid.UUID, answer string) (change.DeploymentSummary, error) {
	return e.decide(ctx, actor, id, "deployment.acknowledge", change.Answered{Answer: answer})
}

// decide applies the decision of a person who could have asked for the deployment.
func (e *Engine) decide(ctx context.Context, actor access.Actor, id uuid.UUID, action string, decision change.Event) (change.DeploymentSummary, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (change.DeploymentSummary, error) {
		d, err := tx.DeploymentSummary(ctx, id)
		if err != nil {
			return change.DeploymentSummary{}, err
		}
		if err := mayDecide(actor, d); err != nil {
			return change.DeploymentSummary{}, err
		}
		if err := tx.LockName(ctx, d.Kind, d.Name); err != nil {
			return change.DeploymentSummary{}, err
		}
		return e.applyDecision(ctx, tx, actor, id, action, decision)
	})
}

// applyDecision moves a deployment on, and records who did. The caller has locked the resource, which
// is always locked before its deployment.
func (e *Engine) applyDecision(ctx context.Context, tx store.Tx, actor access.Actor, id uuid.UUID, action string, decision change.Event) (change.DeploymentSummary, error) {
	d, err := tx.LockDeployment(ctx, id)
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	before := d.State()
	if err := d.Transition(decision, time.Now()); err != nil {
		return change.DeploymentSummary{}, err
	}
	if err := e.enqueueIfActive(ctx, tx, &d); err != nil {
		return change.DeploymentSummary{}, err
	}
	if err := tx.UpdateDeployment(ctx, d); err != nil {
		return change.DeploymentSummary{}, err
	}
	if before == change.PendingApproval && d.State() == change.Queued {
		if err := e.notifyOfApproval(ctx, tx, d); err != nil {
			return change.DeploymentSummary{}, err
		}
	}
	return d.DeploymentSummary, e.recordDeployment(ctx, tx, actor, action, d)
}

// Retry plans what a failed or cancelled deployment asked for again, and deploys that. It keeps the reason, unless given another.
func (e *Engine) Retry(ctx context.Context, actor access.Actor, id uuid.UUID, again DeployRequest) (change.DeploymentSummary, error) {
	d, err := e.Deployment(ctx, actor, id)
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	if d.State() != change.Failed && d.State() != change.Canceled {
		return change.DeploymentSummary{}, change.WrongState.Err(problem.Conflict, "state", d.State())
	}
	if _, isWindowChange := d.Request.(change.WindowChange); isWindowChange {
		return change.DeploymentSummary{}, retryFromTimetable.Err(problem.Conflict)
	}
	ref := Ref{d.Kind, d.Name}
	r, err := e.Resource(ctx, actor, ref)
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	if r.ID != d.ResourceID {
		return change.DeploymentSummary{}, store.NotFound.Err(problem.NotFound, "what", ref)
	}
	// An override needs a reason of its own, and not the one that is kept.
	if again.OverrideFreeze {
		if err := mayOverrideFreeze(actor, again.Reason); err != nil {
			return change.DeploymentSummary{}, err
		}
	}
	again.Request, again.Reason = d.Request, cmp.Or(strings.TrimSpace(again.Reason), d.Reason)
	// A digest is of the plan that this caller was shown, which for an operator has the subtree's top in it.
	if again.Digest != "" {
		again.Request = change.AsAskedFor(d.Request)
	}
	return e.Deploy(ctx, actor, ref, again)
}
