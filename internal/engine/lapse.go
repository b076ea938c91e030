package engine

import (
	"context"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// A request that awaits approval is planned again whenever its resource changes, so that nobody is left to find
// out, by approving it, that it is out of date.

var approvalLapsed = problem.Define("approvalLapsed",
	"The plan has changed since approval was asked for, so the request has lapsed. Deploy again.", "申请审批之后计划已发生变化，该申请已失效。请重新部署。")

var checkLimits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 8}, PerTenant: 2}

type checkArgs struct {
	Tenant     uuid.UUID `json:"tenant"`
	Deployment uuid.UUID `json:"deployment"`
}

func (checkArgs) Kind() string { return "approval" }

func (a checkArgs) TenantID() uuid.UUID { return a.Tenant }

func (checkArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "approval", MaxAttempts: 5}
}

// queueChecks gives a job to each waiting request whose resource has changed.
func (e *Engine) queueChecks(ctx context.Context) error {
	claim := func(tx store.Tx) ([]store.Due, error) { return tx.ClaimRequestsToCheck(ctx, jobs.Batch) }
	return jobs.QueueDue(ctx, e.Jobs, claim, func(d store.Due) checkArgs { return checkArgs{d.TenantID, d.ID} })
}

func (e *Engine) workCheck(ctx context.Context, job *river.Job[checkArgs]) error {
	actor := access.System(job.Args.Tenant, "approval")
	d, err := e.Deployment(ctx, actor, job.Args.Deployment)
	if err != nil || d.State() != change.PendingApproval {
		return err
	}
	p, err := e.replanOrLapse(ctx, actor, d)
	if err == nil {
		return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return p.showToApprovers(ctx, tx, d.ID) })
	}
	if problem.Is(err, problem.Internal) || problem.Is(err, problem.Down) {
		return err
	}
	// Whatever else kept it from being planned, such as a target that is away, changes the resource when it ends.
	return nil
}

// showToApprovers stores the plan as it is now, since an unrelated change can move its price and its impact.
func (p *Proposal) showToApprovers(ctx context.Context, tx store.Tx, id uuid.UUID) error {
	d, err := tx.LockDeployment(ctx, id)
	if err != nil || d.State() != change.PendingApproval || !p.hasDigest(d.Digest) {
		return err
	}
	if err := p.carryOver(ctx, tx, &d); err != nil {
		return err
	}
	return announceDeployment(ctx, tx, d)
}

// replanOrLapse returns today's plan for a waiting request. If that is no longer the plan that was asked for, the request lapses.
func (e *Engine) replanOrLapse(ctx context.Context, actor access.Actor, d change.DeploymentSummary) (*Proposal, error) {
	m, err := e.Load(ctx, actor.TenantID, Ref{d.Kind, d.Name})
	if err != nil {
		return nil, err
	}
	p, err := e.Prepare(ctx, actor, m, DeployRequest{Request: d.Request, Digest: d.Digest, Confirm: d.Name})
	if !OutOfDate(err) {
		return p, err
	}
	_, err = e.decide(ctx, actor, d.ID, "deployment.lapse", change.Lapsed{Why: approvalLapsed.ErrorAt("")})
	if err != nil && !change.WrongState.In(err) {
		return nil, err
	}
	return nil, approvalLapsed.Err(problem.Conflict)
}

// OutOfDate reports whether Prepare refused a request that it once accepted because the resource has changed since.
// That includes one that has become invalid, as when its subtree is gone.
func OutOfDate(refusal error) bool {
	return planStale.In(refusal) || targetChanged.In(refusal) || problem.Is(refusal, problem.Invalid) ||
		change.NotDrifted.In(refusal) || change.EditInTheWay.In(refusal) || change.DriftInTheWay.In(refusal)
}
