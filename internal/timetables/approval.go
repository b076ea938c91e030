package timetables

import (
	"cmp"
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

// A timetable that awaits approval is a request like a deployment's: it is approved, is rejected or lapses, each with a notice.

var (
	approvalWanted = problem.Define("noticeTimetableApproval",
		"{requester} asks for approval of the timetable {timetable} of {resource}.", "{requester} 申请为 {resource} 启用定时任务 {timetable}，等待审批。")
	approvalGiven = problem.Define("noticeTimetableApproved",
		"{person} approved {requester}'s timetable {timetable} of {resource}.", "{person} 批准了 {requester} 为 {resource} 设置的定时任务 {timetable}。")
	approvalRejected = problem.Define("noticeTimetableRejected",
		"{person} rejected {requester}'s timetable {timetable} of {resource}.", "{person} 驳回了 {requester} 为 {resource} 设置的定时任务 {timetable}。")
	approvalLapsed = problem.Define("noticeTimetableLapsed",
		"{requester}'s timetable {timetable} of {resource} will not run.", "{requester} 为 {resource} 设置的定时任务 {timetable} 将不会执行。")

	approvedTooLate = problem.Define("timetableNotApprovedInTime", "Its time passed before it was approved.", "在获得批准之前，其时间已过。")
	planChanged     = problem.Define("timetablePlanChanged",
		"Its plan changed before it was approved. Save it again.", "在获得批准之前，其计划已发生变化。请重新保存。")
	windowApproved = problem.Define("windowApproved",
		"Its timetable has been approved, so the window opens without this request.", "其定时任务已获批准，时间窗将直接开启，不再需要此申请。")
)

var checkLimits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 8}, PerTenant: 2}

// Approve lets one version of a timetable run without further approval. One that is active can be approved
// too, so that its runs need not each ask after the policy has grown stricter.
func (s *Service) Approve(ctx context.Context, actor access.Actor, id uuid.UUID, reason string) (change.Timetable, error) {
	return store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (change.Timetable, error) {
		t, err := lockTimetable(ctx, tx, id)
		if err != nil {
			return t, err
		}
		if t.State != change.PendingApproval && (t.State != change.Active || t.ApprovedBy != "") {
			return t, change.WrongState.Err(problem.Conflict, "state", t.State)
		}
		if err := s.engine.MayApprove(ctx, tx, actor, refOf(t), t.RequesterID); err != nil {
			return t, err
		}
		if t.State == change.PendingApproval {
			err = activate(&t)
		} else if t.Rule.IsWindow() { // An opening that is waiting would hold it shut.
			err = s.withdrawRuns(ctx, tx, t, nil, windowApproved)
		}
		if err != nil {
			return t, err
		}
		if err := tx.WakeWindows(ctx, t.ResourceID); err != nil {
			return t, err
		}
		if err := s.tell(ctx, tx, t, notify.ApprovalGiven, approvalGiven, actor, reason); err != nil {
			return t, err
		}
		t.ApprovedBy = actor.Name
		return t, putTimetableBecause(ctx, tx, actor, "timetable.approve", t, reason)
	})
}

// tell queues a notice of what someone has done about a timetable's approval.
func (s *Service) tell(ctx context.Context, tx store.Tx, t change.Timetable, event string, what problem.Message, by access.Actor, reason string) error {
	text := what.With("person", by.Name, "requester", t.RequestedBy, "timetable", t.Name, "resource", refOf(t))
	return s.notify.Queue(ctx, tx, notify.About(event, t.Kind, t.ResourceName, notify.Because(reason, text)...))
}

type checkArgs struct {
	Tenant    uuid.UUID `json:"tenant"`
	Timetable uuid.UUID `json:"timetable"`
}

func (checkArgs) Kind() string { return "timetableApproval" }

func (a checkArgs) TenantID() uuid.UUID { return a.Tenant }

func (checkArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "timetable_approval", MaxAttempts: 5}
}

// queueChecks gives a job to each waiting timetable that may have gone out of date.
func (s *Service) queueChecks(ctx context.Context) error {
	claim := func(tx store.Tx) ([]store.Due, error) { return tx.ClaimTimetablesToCheck(ctx, jobs.Batch) }
	return jobs.QueueDue(ctx, s.jobs, claim, func(t store.Due) checkArgs { return checkArgs{t.TenantID, t.ID} })
}

func (s *Service) workCheck(ctx context.Context, job *river.Job[checkArgs]) error {
	err := s.lapseIfOutOfDate(ctx, access.System(job.Args.Tenant, "approval"), job.Args.Timetable)
	switch {
	case store.DeploymentActive.In(err):
		return river.JobSnooze(runRetryPause)
	case problem.Is(err, problem.Internal), problem.Is(err, problem.Down):
		return err
	}
	return nil // It has been edited or deleted, or its target is away and will change the resource when it is back.
}

func (s *Service) lapseIfOutOfDate(ctx context.Context, actor access.Actor, id uuid.UUID) error {
	t, err := store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (change.Timetable, error) { return tx.TimetableByID(ctx, id) })
	if err != nil || t.State != change.PendingApproval {
		return err
	}
	// The database's clock says when the check is queued, and may be a little ahead of this one.
	if end := cmp.Or(t.Rule.At, t.Rule.Until); end != nil && time.Until(*end) < time.Second {
		return s.lapse(ctx, actor, id, approvedTooLate.ErrorAt(""))
	}
	if len(t.Rule.Patch) > 0 {
		return nil
	}
	if _, err := s.prepare(ctx, actor, t, requestOf(t.Rule)); !engine.OutOfDate(err) {
		return err
	}
	return s.lapse(ctx, actor, id, planChanged.ErrorAt(""))
}

func (s *Service) lapse(ctx context.Context, actor access.Actor, id uuid.UUID, why problem.Problem) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		t, err := lockTimetable(ctx, tx, id)
		if err != nil || t.State != change.PendingApproval {
			return err
		}
		heading := approvalLapsed.With("requester", t.RequestedBy, "timetable", t.Name, "resource", refOf(t))
		if err := s.notify.Queue(ctx, tx, notify.About(notify.ApprovalLapsed, t.Kind, t.ResourceName, heading, why.Text)); err != nil {
			return err
		}
		t.State, t.LastRun = change.Done, &change.TimetableRun{DueAt: time.Now(), Skipped: &why}
		return putTimetable(ctx, tx, actor, "timetable.lapse", t)
	})
}
