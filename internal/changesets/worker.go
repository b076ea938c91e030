package changesets

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// lookAgain is how long a set waits if the replica that was moving it on has died.
	lookAgain = 10 * time.Second
	// busyPause is how long a member waits for another deployment of its resource.
	busyPause = time.Second
)

var (
	stoppedByOther = problem.Define("changeSetStopped",
		"Its change set stopped at {resource}, so nothing was sent.", "所属变更集已在 {resource} 处停止，因此未下发任何内容。")
	requesterLost = problem.Define("changeSetRequesterLost",
		"{requester}, who asked for this change set, has lost the right to deploy. Nothing was sent.", "此变更集的申请人 {requester} 已失去部署权限。未下发任何内容。")
)

var limits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 32, FetchCooldown: 5 * time.Millisecond}, PerTenant: 4}

type advanceArgs struct {
	Tenant uuid.UUID `json:"tenant"`
	Set    uuid.UUID `json:"set"`
}

func (advanceArgs) Kind() string { return "changeSet" }

func (a advanceArgs) TenantID() uuid.UUID { return a.Tenant }

// InsertOpts gives a job one attempt, since the set falls due again by itself.
func (advanceArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "change-set", MaxAttempts: 1}
}

func (s *Service) wake(ctx context.Context, tx store.Tx, id uuid.UUID) error {
	_, err := s.jobs.Client().InsertTx(ctx, tx.Tx, advanceArgs{tx.TenantID, id}, nil)
	return err
}

func (s *Service) wakeDue(ctx context.Context) error {
	claim := func(tx store.Tx) ([]store.Due, error) { return tx.ClaimDueChangeSets(ctx, lookAgain, jobs.Batch) }
	return jobs.QueueDue(ctx, s.jobs, claim, func(set store.Due) advanceArgs { return advanceArgs{set.TenantID, set.ID} })
}

func (s *Service) work(ctx context.Context, job *river.Job[advanceArgs]) error {
	return s.advance(ctx, job.Args.Tenant, job.Args.Set)
}

// advance does what a set needs now. Two calls may overlap: a member that one has moved refuses the other's move.
func (s *Service) advance(ctx context.Context, tenantID, id uuid.UUID) error {
	actor := access.System(tenantID, "change set")
	set, err := s.Get(ctx, actor, id)
	if err != nil || set.FinishedAt != nil {
		return err
	}
	switch step := set.Next(time.Now()); {
	case step.Outcome != "":
		return s.finish(ctx, actor, set, step.Outcome)
	case step.PausedUntil != nil:
		return s.lookBy(ctx, actor, set, *step.PausedUntil)
	case step.Stop != nil:
		return s.engine.Lapse(ctx, actor, step.Stop, stoppedByOther.ErrorAt("", "resource", refOf(*set.Stopper())))
	case step.Release != nil:
		return s.release(ctx, actor, set, step.Release)
	}
	return nil
}

func (s *Service) lookBy(ctx context.Context, actor access.Actor, set change.Set, by time.Time) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return tx.MakeChangeSetDue(ctx, set.ID, by) })
}

// release starts members. One that cannot start lapses with the reason, and that stops the rest.
func (s *Service) release(ctx context.Context, actor access.Actor, set change.Set, members []change.DeploymentSummary) error {
	allowed, err := s.access.MayDeploy(ctx, actor.TenantID, set.RequesterID)
	if err != nil {
		return err
	}
	if !allowed {
		return s.engine.Lapse(ctx, actor, members[:1], requesterLost.ErrorAt("", "requester", set.RequestedBy))
	}
	for i, d := range members {
		err := s.engine.Release(ctx, actor, d.ID)
		switch {
		case err == nil, change.WrongState.In(err):
		case errors.Is(err, engine.ErrBusy):
			if err := s.lookBy(ctx, actor, set, time.Now().Add(busyPause)); err != nil {
				return err
			}
		case ctx.Err() != nil, problem.Is(err, problem.Internal), problem.Is(err, problem.Down):
			return err // The fault is ours, and says nothing of the member.
		default:
			return s.engine.Lapse(ctx, actor, members[i:i+1], *problem.FirstError(problem.Of(err).Problems))
		}
	}
	return nil
}

func (s *Service) finish(ctx context.Context, actor access.Actor, set change.Set, outcome change.State) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		finished, err := tx.FinishChangeSet(ctx, set.ID, outcome)
		if err != nil || !finished {
			return err
		}
		set.Outcome = outcome
		return s.recordEnd(ctx, tx, actor, set)
	})
}
