package engine

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// A tenant with this many deployments queued goes behind everyone else.
	longBacklog = 4

	busyPause      = 250 * time.Millisecond
	troublePause   = time.Second
	parentPause    = 500 * time.Millisecond
	parentPatience = 2 * time.Hour
	// Whoever lets go of a target wakes those who wait for it. This is in case they run an earlier release.
	heldTargetPause = 5 * time.Minute
	// Resuming after a restore wakes the deployments that were held.
	restorePause = time.Hour
)

var deployLimits = jobs.Limits{
	// River's own pace would add up to a second to every deploy and every wait.
	QueueConfig: river.QueueConfig{MaxWorkers: 200, FetchCooldown: 2 * time.Millisecond, FetchPollInterval: 200 * time.Millisecond},
	PerTenant:   8,
}

type deployArgs struct {
	Tenant     uuid.UUID `json:"tenant"`
	Deployment uuid.UUID `json:"deployment"`
}

func (deployArgs) Kind() string { return "deploy" }

func (a deployArgs) TenantID() uuid.UUID { return a.Tenant }

func (deployArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: "deploy"} }

// enqueueIfActive gives a deployment a job that is due now. An earlier job sees that it was replaced, and ends.
func (e *Engine) enqueueIfActive(ctx context.Context, tx store.Tx, d *change.Deployment) error {
	if !d.State().Active() {
		return nil
	}
	backlog, err := tx.Backlog(ctx, longBacklog)
	if err != nil {
		return err
	}
	options := &river.InsertOpts{Priority: 1 + backlog/longBacklog}
	inserted, err := e.Jobs.Client().InsertTx(ctx, tx.Tx, deployArgs{tx.TenantID, d.ID}, options)
	if err != nil {
		return err
	}
	d.JobID = &inserted.Job.ID
	return nil
}

// workDeployment runs a deployment's steps until it ends or has to wait. The job itself never fails:
// a deployment keeps its own deadlines, and must come to rest even if the database was away.
func (e *Engine) workDeployment(ctx context.Context, job *river.Job[deployArgs]) error {
	x, pause, err := e.claim(ctx, job)
	if x != nil && err == nil {
		pause, err = x.run(ctx)
	}
	switch {
	case errors.Is(err, errHandedBack):
	case errors.Is(err, store.ErrLeaseLost):
		return river.JobSnooze(busyPause)
	case err != nil:
		e.Log.ErrorContext(ctx, "deployment interrupted", "deployment", job.Args.Deployment, "error", err)
		return river.JobSnooze(troublePause)
	case pause > 0:
		return river.JobSnooze(pause)
	}
	return nil
}

// claim takes the deployment's lease. It returns no execution if there is nothing to do, or not yet.
func (e *Engine) claim(ctx context.Context, job *river.Job[deployArgs]) (x *execution, pause time.Duration, err error) {
	err = e.DB.InTenant(ctx, job.Args.Tenant, func(tx store.Tx) error {
		if err := tx.LockTarget(ctx, job.Args.Deployment); err != nil {
			return err
		}
		d, err := tx.LockDeployment(ctx, job.Args.Deployment)
		if err != nil || !d.State().Active() || *d.JobID != job.ID {
			return err
		}
		paused, err := heldByRestore(ctx, tx, d.ID)
		if err != nil {
			return err
		}
		if paused {
			pause = restorePause
			return nil
		}
		if d.State() == change.Queued {
			held, err := tx.TargetHeld(ctx, d.HoldID)
			if err != nil {
				return err
			}
			if held {
				pause = heldTargetPause
				return nil
			}
		}
		r, err := tx.Resource(ctx, d.Kind, d.Name)
		if err != nil {
			return err
		}
		spec := d.Goal.Spec
		if spec == nil { // It acts on jobs, or destroys something that was never deployed.
			spec = r.Draft
		}
		m, err := e.gather(ctx, tx, r, spec)
		if err != nil {
			return err
		}
		// It holds nothing meanwhile, because the parent's own deployment needs the target.
		if d.State() == change.Queued && d.Goal.Provisional && m.awaitsParent() && time.Since(d.CreatedAt) < parentPatience {
			pause = parentPause
			return nil
		}
		if err := d.Transition(change.Claimed{}, time.Now()); err != nil {
			return err
		}
		lease := store.Lease{Deployment: d.ID, ID: uuid.New(), Term: e.LeaseTerm}
		x = &execution{engine: e, Managed: m, deployment: d, lease: lease, fence: &fence{term: lease.Term}}
		return tx.TakeLease(ctx, lease, d)
	})
	return x, pause, err
}

// execution is one worker's turn at one deployment, for as long as it holds the lease.
type execution struct {
	engine *Engine
	*Managed
	deployment change.Deployment
	lease      store.Lease
	fence      *fence
	// verified is the read that agreed with the goal.
	verified *resource.Live
	// journalErr is a failure of ours during a try. It is no verdict on the step, whatever the kind made of it.
	journalErr error
	// triedToWrite is set when the try in hand called Write, whether or not the write was sent.
	triedToWrite bool
}

// run returns how long to wait before the next turn, or zero when the deployment has ended.
func (x *execution) run(ctx context.Context) (time.Duration, error) {
	ctx, stop := x.keepLease(ctx)
	defer stop()
	d := &x.deployment
	for d.NextStep(time.Now()) != nil {
		before := d.State()
		pause, err := x.advance(ctx)
		if err != nil {
			return 0, err
		}
		if d.Progress.Current() == nil {
			break
		}
		if isClosed(x.engine.Jobs.Stopping()) {
			pause = max(pause, time.Millisecond)
		}
		if pause > 0 {
			return pause, x.rest(ctx, d.State() != before)
		}
		if err := x.moveOn(ctx); err != nil {
			return 0, err
		}
	}
	return 0, x.finish(ctx)
}

// advance makes one try at the current step, and records its outcome in memory.
func (x *execution) advance(ctx context.Context) (time.Duration, error) {
	x.triedToWrite = false
	outcome, err := x.try(ctx)
	if errors.Is(err, errHandedBack) {
		return 0, err
	}
	if interrupted := errors.Join(x.journalErr, context.Cause(ctx)); interrupted != nil {
		return 0, interrupted
	}
	if problem.Is(err, problem.Internal) {
		x.engine.Log.ErrorContext(ctx, "step failed", "deployment", x.deployment.ID, "error", err)
	}
	now := time.Now()
	pause := x.deployment.Progress.Record(change.Try{Outcome: outcome, Err: err, TriedToWrite: x.triedToWrite}, now)
	return pause, x.deployment.Transition(change.Tried{}, now)
}

// resumeAbandoned gives new jobs to the deployments of dead replicas.
func (e *Engine) resumeAbandoned(ctx context.Context) error {
	abandoned, err := store.GetAcross(ctx, e.DB, func(tx store.Tx) ([]store.Due, error) {
		return tx.AbandonedDeployments(ctx, e.LeaseTerm/4, jobs.Batch)
	})
	for _, d := range abandoned {
		err = errors.Join(err, e.DB.InTenant(ctx, d.TenantID, func(tx store.Tx) error { return e.wake(ctx, tx, d.ID) }))
	}
	return err
}

// wake makes an active deployment try its current step now.
func (e *Engine) wake(ctx context.Context, tx store.Tx, id uuid.UUID) error {
	d, err := tx.LockDeployment(ctx, id)
	if err != nil || !d.State().Active() {
		return err
	}
	if err := e.enqueueIfActive(ctx, tx, &d); err != nil {
		return err
	}
	return tx.UpdateDeployment(ctx, d)
}
