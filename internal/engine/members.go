package engine

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// These are the moves of deployments that belong to a change set. The changesets package decides when each is due.

// ErrBusy means that a member must wait, because its resource is being deployed or has only just been.
var ErrBusy = errors.New("another deployment has the resource")

var editedSince = problem.Define("editedSinceChangeSet",
	"{path} of {resource} has been edited since this change set, so a rollback would overwrite that. Nothing was saved.",
	"{resource} 的 {path} 在此变更集之后又被修改过，回滚会覆盖该修改。未保存任何内容。")

// AwaitedParent returns the resource that must be deployed before this one can be read, if there is one.
func (m *Managed) AwaitedParent() (Ref, bool) {
	return Ref{m.kind.ParentKind, m.parentName}, m.awaitsParent()
}

// LockNames locks several resources, in an order that keeps two such callers from waiting for each other.
func LockNames(ctx context.Context, tx store.Tx, refs []Ref) error {
	byName := func(a, b Ref) int { return strings.Compare(a.String(), b.String()) }
	for _, ref := range slices.SortedFunc(slices.Values(refs), byName) {
		if err := tx.LockName(ctx, ref.Kind, ref.Name); err != nil {
			return err
		}
	}
	return nil
}

func lockNamesOf(ctx context.Context, tx store.Tx, members []change.DeploymentSummary) error {
	refs := make([]Ref, len(members))
	for i, d := range members {
		refs[i] = Ref{d.Kind, d.Name}
	}
	return LockNames(ctx, tx, refs)
}

// Release queues a held member, if its plan is still the one that was asked for.
func (e *Engine) Release(ctx context.Context, actor access.Actor, id uuid.UUID) error {
	d, err := e.wholeDeployment(ctx, actor, id)
	if err != nil {
		return err
	}
	if err := d.Allows(change.Released{}); err != nil {
		return err
	}
	m, err := e.Load(ctx, actor.TenantID, Ref{d.Kind, d.Name})
	switch {
	case err != nil:
		return err
	case m.Row.ActiveDeployment != nil:
		return ErrBusy
	case d.Goal.Provisional:
		return e.releaseProvisional(ctx, actor, m, d)
	}
	p, err := e.Prepare(ctx, actor, m, DeployRequest{Request: d.Request, Digest: d.Digest, Confirm: d.Name})
	if err != nil {
		return err
	}
	p.goal.Undo = p.Specs().Reversals(p.goal)
	err = e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		_, err := p.lockAndCarryOver(ctx, tx, id)
		if err != nil {
			return err
		}
		_, err = e.applyDecision(ctx, tx, actor, id, "deployment.release", change.Released{})
		return err
	})
	if planStale.In(err) || store.DeploymentActive.In(err) {
		return ErrBusy // It was overtaken since it was planned just now.
	}
	return err
}

// releaseProvisional has no digest to go by, since there was nothing to read. The worker makes the real plan.
func (e *Engine) releaseProvisional(ctx context.Context, actor access.Actor, m *Managed, d change.Deployment) error {
	if m.Row.Revision != d.Revision || m.Row.Applied != nil {
		return planStale.Err(problem.Conflict)
	}
	_, err := e.decide(ctx, actor, d.ID, "deployment.release", change.Released{})
	return err
}

// approvedWithItsSet reports whether the approval of a member's provisional plan holds for its real one. The approver saw
// the spec. They did not see a loss, or a price other than the one shown, so the policy is asked about those.
func (x *execution) approvedWithItsSet(p *Proposal) bool {
	d, rules, cost := x.deployment, x.Policy.Approval, p.cost
	rules.All = false
	if resource.Digest(cost) == resource.Digest(d.Plan.Cost) {
		cost = nil
	}
	return d.ChangeSetID != nil && d.ApprovedBy != "" && !rules.Covers(p.destructiveToPolicy(), cost)
}

func (e *Engine) wholeDeployment(ctx context.Context, actor access.Actor, id uuid.UUID) (change.Deployment, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (change.Deployment, error) { return tx.LockDeployment(ctx, id) })
}

// Lapse ends those of the members that have not been queued.
func (e *Engine) Lapse(ctx context.Context, actor access.Actor, members []change.DeploymentSummary, why problem.Problem) error {
	return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		return e.decideTogether(ctx, tx, actor, members, "deployment.lapse", change.Lapsed{Why: why})
	})
}

// CancelTogether cancels those of the members that have not finished.
func (e *Engine) CancelTogether(ctx context.Context, tx store.Tx, actor access.Actor, members []change.DeploymentSummary, reason string) error {
	asked := change.CancelAsked{By: actor.Name, PersonID: actor.PersonID, Reason: strings.TrimSpace(reason)}
	// Those that await approval go first, so that the set ends as rejected.
	waiting := slices.DeleteFunc(slices.Clone(members), func(d change.DeploymentSummary) bool { return d.State() != change.PendingApproval })
	if err := lockNamesOf(ctx, tx, members); err != nil {
		return err
	}
	return e.decideTogether(ctx, tx, actor, append(waiting, members...), "deployment.cancel", asked)
}

func (e *Engine) decideTogether(ctx context.Context, tx store.Tx, actor access.Actor, members []change.DeploymentSummary, action string, decision change.Event) error {
	if err := lockNamesOf(ctx, tx, members); err != nil {
		return err
	}
	for _, d := range members {
		_, err := e.applyDecision(ctx, tx, actor, d.ID, action, decision)
		if err != nil && !change.WrongState.In(err) {
			return err
		}
	}
	return nil
}

// DraftWithout returns the draft of a member's resource with that member's edits taken back, and later edits kept.
// It returns none for a member that made its target, or that had no edits.
func (e *Engine) DraftWithout(ctx context.Context, actor access.Actor, id uuid.UUID) (draft *Draft, created bool, err error) {
	d, err := e.wholeDeployment(ctx, actor, id)
	switch {
	case err != nil || d.ResourceGone:
		return nil, false, err
	case d.Goal.Base == nil:
		return nil, true, nil
	case len(d.Goal.Undo) == 0:
		return nil, false, nil
	}
	m, err := e.Load(ctx, actor.TenantID, Ref{d.Kind, d.Name})
	if err != nil {
		return nil, false, err
	}
	schema, completed := m.kind.Schema, m.Specs().CompletedDraft()
	var edits []change.Edit
	for _, undo := range d.Goal.Undo {
		switch now := schema.Get(completed, undo.Before.Path); {
		case reflect.DeepEqual(now, undo.Deployed.Value):
			edits = append(edits, undo.Before)
		case !reflect.DeepEqual(now, undo.Before.Value):
			return nil, false, editedSince.Err(problem.Conflict, "path", undo.Before.Path, "resource", m.Ref())
		}
	}
	earlier, err := m.Specs().Patched(m.Row.Draft, edits)
	options := SaveOptions{Source: "rollback", IfRevision: &m.Row.Revision}
	return &Draft{Ref: m.Ref(), Spec: schema.Redact(earlier), SaveOptions: options, earlier: earlier}, false, err
}
