package timetables

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// latestRun is how long after its time a run may start. The night's shares must not arrive at noon.
	latestRun     = 30 * time.Minute
	runRetryPause = 5 * time.Second
)

var limits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 100}, PerTenant: 8}

var (
	runTooLate    = problem.Define("runTooLate", "It could not start within {limit} of its time.", "未能在预定时间后的 {limit} 内启动。")
	skippedNotice = problem.Define("noticeSkipped", "The timetable {timetable} of {resource} was skipped.", "{resource} 的定时任务 {timetable} 已跳过。")
)

type runArgs struct {
	Tenant    uuid.UUID `json:"tenant"`
	Timetable uuid.UUID `json:"timetable"`
	Due       time.Time `json:"due"`
}

func (runArgs) Kind() string { return "timetable" }

func (a runArgs) TenantID() uuid.UUID { return a.Tenant }

func (runArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: "timetable"} }

func (s *Service) dispatch(ctx context.Context) error {
	claim := func(tx store.Tx) ([]change.Timetable, error) { return claimDueRuns(ctx, tx) }
	return jobs.QueueDue(ctx, s.jobs, claim, func(t change.Timetable) runArgs { return runArgs{t.TenantID, t.ID, *t.NextRunAt} })
}

// claimDueRuns moves each due timetable on to its next time, and returns them as they were before.
func claimDueRuns(ctx context.Context, tx store.Tx) ([]change.Timetable, error) {
	due, err := tx.LockDueTimetables(ctx, jobs.Batch)
	for _, t := range due {
		// It is due by the database's clock, which may be ahead of this one.
		after := time.Now().Add(max(0, time.Until(*t.NextRunAt)) + time.Millisecond)
		t.NextRunAt, _ = nextRun(t.Rule, after)
		if t.NextRunAt == nil {
			t.State = change.Done
		}
		if err := tx.For(t.TenantID).PutTimetable(ctx, t); err != nil {
			return nil, err
		}
	}
	return due, err
}

func (s *Service) work(ctx context.Context, job *river.Job[runArgs]) error {
	args := job.Args
	t, err := store.Get(ctx, s.db, args.Tenant, func(tx store.Tx) (change.Timetable, error) { return tx.LockTimetable(ctx, args.Timetable) })
	if problem.Is(err, problem.NotFound) || t.State == change.Suspended {
		return nil // It has been edited, deleted or suspended since.
	} else if err != nil {
		return err
	}
	actor := actorNamed(args.Tenant, t.Name)
	p, refusal := s.prepareRun(ctx, actor, t, args.Due)
	passing := problem.Is(refusal, problem.Unavailable) || store.DeploymentActive.In(refusal)
	if passing && time.Since(args.Due) < latestRun-time.Minute {
		return river.JobSnooze(runRetryPause)
	} else if problem.Is(refusal, problem.Internal) || problem.Is(refusal, problem.Down) {
		return refusal
	}
	return s.db.InTenant(ctx, args.Tenant, func(tx store.Tx) error {
		if err := tx.LockName(ctx, t.Kind, t.ResourceName); err != nil {
			return err
		}
		// A job that is repeated after a crash finds its run recorded.
		t, err := tx.LockTimetable(ctx, t.ID)
		if err != nil || t.State == change.Suspended || (t.LastRun != nil && !t.LastRun.DueAt.Before(args.Due)) {
			return err
		}
		t.LastRun = &change.TimetableRun{DueAt: args.Due}
		if ownerLost.In(refusal) {
			t.LastRun.Skipped = problem.FirstError(problem.Of(refusal).Problems)
			return s.pause(ctx, tx, t)
		}
		if refusal != nil {
			return s.skipRun(ctx, tx, actor, t, refusal)
		}
		return s.startRun(ctx, tx, actor, t, p)
	})
}

func (s *Service) prepareRun(ctx context.Context, actor access.Actor, t change.Timetable, due time.Time) (*engine.Proposal, error) {
	if err := s.engine.CheckNotPaused(ctx, actor.TenantID); err != nil {
		return nil, err
	}
	if time.Since(due) > latestRun {
		return nil, runTooLate.Err(problem.Conflict, "limit", latestRun)
	}
	if err := s.checkHasOwner(ctx, t); err != nil {
		return nil, err
	}
	return s.prepare(ctx, actor, t, requestOf(t.Rule))
}

func (s *Service) prepare(ctx context.Context, actor access.Actor, t change.Timetable, request engine.DeployRequest) (*engine.Proposal, error) {
	m, err := s.engine.Load(ctx, actor.TenantID, refOf(t))
	if err != nil {
		return nil, err
	}
	if len(t.Rule.Patch) > 0 { // What it sets may have been removed since it was saved.
		if _, err := m.CheckPatch(t.Rule.Patch); err != nil {
			return nil, err
		}
	}
	return s.engine.Prepare(ctx, actor, m, request)
}

func (s *Service) startRun(ctx context.Context, tx store.Tx, actor access.Actor, t change.Timetable, p *engine.Proposal) error {
	// If the policy has grown stricter since the timetable was saved, its author still may not approve the run.
	d := p.Deployment(actor)
	d.RequesterID, d.ApprovedBy = t.RequesterID, t.ApprovedBy
	err := s.submit(ctx, tx, actor, &t, p, d)
	if engine.Declined(err) {
		return s.skipRun(ctx, tx, actor, t, err)
	}
	if err != nil {
		return err
	}
	return putTimetable(ctx, tx, actor, "timetable.run", t)
}

// submit starts a run's deployment, if it has anything to do, and notes that in the last run.
// An earlier run that still awaits approval gives way to it.
func (s *Service) submit(ctx context.Context, tx store.Tx, actor access.Actor, t *change.Timetable, p *engine.Proposal, d change.Deployment) error {
	t.LastRun.Unchanged = p.ChangesNothing()
	if !t.LastRun.Unchanged {
		if err := s.engine.Submit(ctx, tx, actor, p, &d); err != nil {
			return err
		}
		t.LastRun.Deployment = &d.ID
	}
	return s.withdrawRuns(ctx, tx, *t, t.LastRun, runSuperseded)
}

func (s *Service) skipRun(ctx context.Context, tx store.Tx, actor access.Actor, t change.Timetable, refusal error) error {
	ref := refOf(t)
	t.LastRun.Skipped = problem.FirstError(problem.Of(refusal).Problems)
	n := notify.About(notify.TimetableSkipped, ref.Kind, ref.Name, skippedNotice.With("timetable", t.Name, "resource", ref), t.LastRun.Skipped.Text)
	if err := s.notify.Queue(ctx, tx, n); err != nil {
		return err
	}
	return putTimetable(ctx, tx, actor, "timetable.skip", t)
}
