package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	planStale = problem.Define("planStale",
		"The draft, the connection or the target has changed since this plan was made. Nothing was sent. Plan again.",
		"生成此计划之后，草稿、连接或目标已发生变化。未下发任何内容，请重新生成计划。")
	digestNeeded = problem.Define("digestNeeded",
		"This deploy would overwrite a change made outside clusterdeck. Look at the plan, and deploy with its digest.",
		"此次部署将覆盖在 clusterdeck 之外所做的修改。请先查看计划，再携带其 digest 部署。")
	planUnseen = problem.Define("planUnseen",
		"This change has a warning that a person must see, so no timetable can make it. Look at the plan, and deploy with its digest.",
		"此变更带有必须由人工查看的警告，因此不能由定时计划执行。请先查看计划，再携带其 digest 部署。")
	keyReused = problem.Define("idempotencyKeyReused",
		"This Idempotency-Key was used for a different request.", "该 Idempotency-Key 已用于另一个不同的请求。")
	// AlreadyAwaitsApproval is the answer to asking for approval of one plan twice.
	AlreadyAwaitsApproval = problem.Define("alreadyAwaitsApproval",
		"This plan awaits approval already, as deployment {id}.", "此计划已在等待审批，对应的部署为 {id}。")
	notDelegated = problem.Define("notDelegated",
		"You may deploy only a subtree that is delegated to you.", "您只能部署已委派给您的子树。")
)

// DeployRequest asks for a plan to be carried out.
type DeployRequest struct {
	Request        change.Request
	Digest         string
	Confirm        string
	IdempotencyKey string
	Reason         string
	OverrideFreeze bool
	// IfRevision, unless nil, is the revision that the draft must be at.
	IfRevision *int
}

// asksFor reports whether this is the request that made a deployment.
func (r DeployRequest) asksFor(first change.Request) bool {
	patch, isPatch := r.Request.(change.Patch)
	firstPatch, wasPatch := first.(change.Patch)
	// The repeat of an addition starts from the first one's result, so its value differs.
	if isPatch && wasPatch && patch.Added != 0 {
		return patch.Added == firstPatch.Added && slices.Equal(patch.Paths(), firstPatch.Paths())
	}
	return resource.Digest(change.AsAskedFor(first).Selection()) == resource.Digest(r.Request.Selection())
}

// reason falls back on an action's own, such as a kill's, which is an argument because the target is told it too.
func (r DeployRequest) reason() string {
	ofAction, _ := r.Request.Selection().Arguments["reason"].(string)
	return cmp.Or(strings.TrimSpace(r.Reason), strings.TrimSpace(ofAction))
}

// Deploy plans, and queues the plan or puts it up for approval.
func (e *Engine) Deploy(ctx context.Context, actor access.Actor, ref Ref, request DeployRequest) (change.DeploymentSummary, error) {
	d, err := e.deploy(ctx, actor, ref, request)
	if err == nil {
		return d, nil
	}
	// A repeat is refused in many ways, by the first request's own effects. Its answer is the first one's.
	if request.IdempotencyKey != "" && !problem.Is(err, problem.Forbidden) {
		first, repeatErr := e.repeated(ctx, actor, ref, request)
		if !problem.Is(repeatErr, problem.NotFound) {
			return first, repeatErr
		}
	}
	return change.DeploymentSummary{}, err
}

func (e *Engine) repeated(ctx context.Context, actor access.Actor, ref Ref, request DeployRequest) (change.DeploymentSummary, error) {
	first, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (change.DeploymentSummary, error) {
		return tx.DeploymentByKey(ctx, request.IdempotencyKey)
	})
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	if ref != (Ref{first.Kind, first.Name}) || !request.asksFor(first.Request) {
		return change.DeploymentSummary{}, keyReused.Err(problem.Invalid)
	}
	if first.ResourceGone {
		// The repeat of a destroy finds no resource. One that has the name since was never deployed with this key.
		_, err := e.Resource(ctx, actor, ref)
		if err == nil {
			return change.DeploymentSummary{}, keyReused.Err(problem.Invalid)
		}
		if !problem.Is(err, problem.NotFound) {
			return change.DeploymentSummary{}, err
		}
	}
	return first, nil
}

func (e *Engine) deploy(ctx context.Context, actor access.Actor, ref Ref, request DeployRequest) (change.DeploymentSummary, error) {
	m, err := e.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	if err := (SaveOptions{IfRevision: request.IfRevision}).holdsAt(m.Row.Revision); err != nil {
		return change.DeploymentSummary{}, err
	}
	// Submit would say so too, but only after a read of the target, which repair would repeat in every round.
	if !request.OverrideFreeze {
		err := e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return m.checkNotFrozen(ctx, tx, request.Request, nil) })
		if err != nil {
			return change.DeploymentSummary{}, err
		}
	}
	p, err := e.Prepare(ctx, actor, m, request)
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	d := p.Deployment(actor)
	if request.IdempotencyKey != "" {
		d.IdempotencyKey = &request.IdempotencyKey
	}
	err = e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return e.Submit(ctx, tx, actor, p, &d) })
	return d.DeploymentSummary, err
}

// Prepare makes the plan for a request, and refuses one that may not run.
func (e *Engine) Prepare(ctx context.Context, actor access.Actor, m *Managed, request DeployRequest) (*Proposal, error) {
	if err := m.mayRequest(actor, request.Request); err != nil {
		return nil, err
	}
	if request.OverrideFreeze {
		if err := mayOverrideFreeze(actor, request.Reason); err != nil {
			return nil, err
		}
	}
	if m.Row.ActiveDeployment != nil && !m.actsOnJobs(request.Request) {
		return nil, store.DeploymentActive.Err(problem.Conflict)
	}
	if change.Destroys(request.Request) && len(m.Target.Children) > 0 {
		return nil, problem.Refuse(problem.Conflict, dependents(m.Target.Children)...)
	}
	p, err := e.propose(ctx, m, m.confined(actor, request.Request))
	if err == nil && !actor.Role.Includes(access.Operator) {
		err = p.confineTo(actor.Subtrees(m.Row.ID))
	}
	switch {
	case err != nil:
		return nil, err
	case request.Digest != "" && !p.hasDigest(request.Digest):
		return nil, planStale.Err(problem.Conflict)
	case problem.HasErrors(p.Problems):
		return nil, problem.Refuse(problem.Invalid, p.Problems...)
	case request.Digest == "" && len(p.overwrites) > 0:
		return nil, problem.Refuse(problem.Conflict, slices.Insert(p.overwrites, 0, digestNeeded.ErrorAt("digest"))...)
	case request.Digest == "" && p.NeedsDigest:
		return nil, problem.Refuse(problem.Conflict, slices.Insert(p.Problems, 0, planUnseen.ErrorAt("digest"))...)
	case p.needsConfirm() && request.Confirm != m.Row.Name:
		return nil, problem.Refuse(problem.Conflict, confirmNeeded.ErrorAt("confirm", "name", m.Row.Name))
	}
	p.asked = request
	return p, nil
}

// mayDeploy lets someone who is no operator deploy only a subtree that is delegated to them.
func mayDeploy(actor access.Actor, resourceID uuid.UUID, request change.Request) error {
	refusal := actor.Require(access.Operator)
	switch {
	case refusal == nil, actor.Subtrees(resourceID) == nil:
		return refusal
	case !isDelegated(actor, resourceID, request):
		return notDelegated.Err(problem.Forbidden)
	}
	return nil
}

// lockUnchanged locks the resource, provided that applied is still what the plan started from.
func (p *Proposal) lockUnchanged(ctx context.Context, tx store.Tx) error {
	now, err := lock(ctx, tx, p.Ref())
	if err != nil {
		return err
	}
	appliedChanged := now.Generation != p.Row.Generation && !p.actsOnJobs(p.request)
	if now.ID != p.Row.ID || appliedChanged || !sameTarget(now, p.Row) {
		return planStale.Err(problem.Conflict)
	}
	return nil
}

// Deployment returns the deployment of the plan, to be submitted.
func (p *Proposal) Deployment(actor access.Actor) change.Deployment {
	summary := change.DeploymentSummary{
		ID: store.NewID(), ResourceID: p.Row.ID, Kind: p.Row.Kind, Name: p.Row.Name, Revision: p.Row.Revision,
		Digest: p.Digest, Request: p.request, Plan: p.record(), Progress: change.Progress{Steps: change.StepsOf(p.Plan)},
		HoldID: p.holdID, RequestedBy: actor.Name, RequesterID: actor.PersonID, Reason: p.asked.reason(),
	}
	d := change.Deployment{DeploymentSummary: summary, Goal: p.goal}
	if p.actsOnJobs(p.request) {
		d.HoldID = d.ID
	}
	return d
}

// Submit stores a deployment, its job and its audit entry in one transaction. Every write to a provider starts here.
// What Declined reports is found before anything is written, so the transaction can go on after it.
func (e *Engine) Submit(ctx context.Context, tx store.Tx, actor access.Actor, p *Proposal, d *change.Deployment) error {
	if err := p.lockUnchanged(ctx, tx); err != nil {
		return err
	}
	if err := d.Transition(change.Submitted{NeedsApproval: p.NeedsApproval()}, time.Now()); err != nil {
		return err
	}
	waits := d.State() == change.PendingApproval
	if waits {
		if err := checkNotWaiting(ctx, tx, d); err != nil {
			return err
		}
	}
	if p.asked.OverrideFreeze {
		if err := p.overrideFreezes(ctx, tx, actor, d, d.Reason); err != nil {
			return err
		}
	}
	if err := p.checkNotFrozen(ctx, tx, d.Request, d.OverrodeFreezes); err != nil {
		return err
	}
	if err := e.enqueueIfActive(ctx, tx, d); err != nil {
		return err
	}
	if err := tx.InsertDeployment(ctx, *d); err != nil {
		return err
	}
	if waits {
		if err := tx.MarkRequestCurrent(ctx, d.ID); err != nil {
			return err
		}
	}
	return e.recordDeployment(ctx, tx, actor, "deployment.request", *d)
}

func checkNotWaiting(ctx context.Context, tx store.Tx, d *change.Deployment) error {
	waiting, err := tx.AwaitingApprovalOf(ctx, d.ResourceID, d.Digest)
	if err != nil || len(waiting) == 0 {
		return err
	}
	return AlreadyAwaitsApproval.Err(problem.Conflict, "id", waiting[0])
}

// Declined reports whether Submit turned a deployment down for a reason that trying again at once will not remove.
func Declined(err error) bool { return AlreadyAwaitsApproval.In(err) || change.Frozen.In(err) }
