// Package timetables deploys resources at set times.
package timetables

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// mostWindows bounds the timetables with windows on one resource, since every round looks at them all.
const mostWindows = 50

var tooManyWindows = problem.Define("tooManyWindows",
	"A resource can have {most} windows that are not done. Delete one first.", "一个资源最多可有 {most} 个未结束的时间窗，请先删除一个。")

// Service stores timetables and runs them.
type Service struct {
	db     *store.DB
	jobs   *jobs.Runner
	engine *engine.Engine
	notify *notify.Service
	access *access.Service
}

// New returns a service, and adds its worker to the runner.
func New(db *store.DB, runner *jobs.Runner, eng *engine.Engine, notifier *notify.Service, people *access.Service) *Service {
	s := &Service{db: db, jobs: runner, engine: eng, notify: notifier, access: people}
	jobs.Add(runner, limits, s.work)
	runner.Every(time.Second, "start timetables", s.dispatch)
	jobs.Add(runner, windowLimits, s.workWindows)
	runner.Every(time.Second, "open and close windows", s.dispatchWindows)
	jobs.Add(runner, checkLimits, s.workCheck)
	runner.Every(time.Second, "check timetables that await approval", s.queueChecks)
	runner.Every(ownerCheckPeriod, "lapse late runs", s.lapseLateRuns)
	runner.Every(ownerCheckPeriod, "check the owners of timetables", s.checkOwners)
	return s
}

// List lists the tenant's timetables.
func (s *Service) List(ctx context.Context, actor access.Actor, filter store.TimetableFilter, paging store.Paging) (store.Page[change.Timetable], error) {
	return store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (store.Page[change.Timetable], error) { return tx.Timetables(ctx, filter, paging) })
}

// Get returns one of a resource's timetables.
func (s *Service) Get(ctx context.Context, actor access.Actor, ref engine.Ref, name string) (change.Timetable, error) {
	return store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (change.Timetable, error) {
		r, err := tx.ResourceSummary(ctx, ref.Kind, ref.Name)
		if err != nil {
			return change.Timetable{}, err
		}
		return tx.Timetable(ctx, r.ID, name)
	})
}

// Save creates or replaces a timetable. Either way, it needs approval afresh if the policy says so.
// One that is suspended stays so, unless it needs that approval.
func (s *Service) Save(ctx context.Context, actor access.Actor, ref engine.Ref, name string, rule change.TimetableRule, condition store.Condition) (change.Timetable, error) {
	m, err := s.engine.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return change.Timetable{}, err
	}
	if err := resource.CheckName(name); err != nil {
		return change.Timetable{}, err
	}
	if err := checkForm(rule); err != nil {
		return change.Timetable{}, err
	}
	t := change.Timetable{
		ID: store.NewID(), ResourceID: m.Row.ID, Kind: ref.Kind, ResourceName: ref.Name, Name: name, Rule: rule,
		RequestedBy: actor.Name, RequesterID: actor.PersonID,
	}
	if err := activate(&t); err != nil {
		return t, err
	}
	needsApproval, err := s.settle(ctx, actor, m, &t)
	if err != nil {
		return t, err
	}
	if needsApproval {
		t.State, t.NextRunAt = change.PendingApproval, nil
	}
	err = s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		if err := tx.LockName(ctx, ref.Kind, ref.Name); err != nil {
			return err
		}
		now, err := tx.ResourceSummary(ctx, ref.Kind, ref.Name)
		if err != nil {
			return err
		}
		if now.ID != t.ResourceID {
			return engine.ChangedMeanwhile.Err(problem.Conflict)
		}
		before, err := tx.Timetable(ctx, t.ResourceID, name)
		if err != nil && !problem.Is(err, problem.NotFound) {
			return err
		}
		if err := condition.Check(store.TimetableETag(before)); err != nil {
			return err
		}
		if err := checkRoomFor(ctx, tx, t); err != nil {
			return err
		}
		if err := s.retire(ctx, tx, t); err != nil {
			return err
		}
		if needsApproval {
			if err := s.tell(ctx, tx, t, notify.ApprovalWanted, approvalWanted, actor, rule.Reason); err != nil {
				return err
			}
		} else if before.State == change.Suspended {
			t.State, t.NextRunAt = change.Suspended, nil
		}
		return putTimetableBecause(ctx, tx, actor, "timetable.save", t, rule.Reason)
	})
	return t, err
}

func checkRoomFor(ctx context.Context, tx store.Tx, t change.Timetable) error {
	if !t.Rule.IsWindow() {
		return nil
	}
	others, err := tx.TimetablesOn(ctx, t.ResourceID)
	others = slices.DeleteFunc(others, func(o change.Timetable) bool { return o.Name == t.Name || !o.Rule.IsWindow() || o.State == change.Done })
	if len(others) >= mostWindows {
		return tooManyWindows.Err(problem.Invalid, "most", mostWindows)
	}
	return err
}

// retire takes back what an edition of a timetable has under way: its runs that have not begun, and its open window.
// The caller has locked the resource.
func (s *Service) retire(ctx context.Context, tx store.Tx, t change.Timetable) error {
	if err := s.withdrawRuns(ctx, tx, t, nil, timetableChanged); err != nil {
		return err
	}
	return tx.WakeWindows(ctx, t.ResourceID)
}

// lockTimetable locks one edition of a timetable, after its resource.
func lockTimetable(ctx context.Context, tx store.Tx, id uuid.UUID) (change.Timetable, error) {
	t, err := tx.TimetableByID(ctx, id)
	if err != nil {
		return t, err
	}
	if err := tx.LockName(ctx, t.Kind, t.ResourceName); err != nil {
		return t, err
	}
	return tx.LockTimetable(ctx, id)
}

// actorNamed is who a timetable's deployments are asked for by.
func actorNamed(tenantID uuid.UUID, timetable string) access.Actor {
	return access.System(tenantID, "timetable "+timetable)
}

func refOf(t change.Timetable) engine.Ref { return engine.Ref{Kind: t.Kind, Name: t.ResourceName} }

// Delete removes a timetable. What its runs have deployed stays, and its window closes.
// To delete someone else's that awaits approval is to reject it.
func (s *Service) Delete(ctx context.Context, actor access.Actor, ref engine.Ref, name, reason string, condition store.Condition) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		if err := tx.LockName(ctx, ref.Kind, ref.Name); err != nil {
			return err
		}
		r, err := tx.ResourceSummary(ctx, ref.Kind, ref.Name)
		if err != nil {
			return err
		}
		t, err := tx.Timetable(ctx, r.ID, name)
		if err != nil {
			return err
		}
		if err := condition.Check(store.TimetableETag(t)); err != nil {
			return err
		}
		if err := tx.DeleteTimetable(ctx, r.ID, name); err != nil {
			return err
		}
		if err := s.retire(ctx, tx, t); err != nil {
			return err
		}
		detail := withReason(map[string]any{"timetable": name}, reason)
		if change.IsRejection(t.State, t.RequesterID, actor.PersonID) {
			detail["rejected"] = true
			if err := s.tell(ctx, tx, t, notify.ApprovalRejected, approvalRejected, actor, reason); err != nil {
				return err
			}
		}
		if err := actor.Audit(ctx, tx, "timetable.delete", ref.String(), detail); err != nil {
			return err
		}
		return engine.Announce(ctx, tx, ref)
	})
}

func putTimetable(ctx context.Context, tx store.Tx, actor access.Actor, action string, t change.Timetable) error {
	return putTimetableBecause(ctx, tx, actor, action, t, "")
}

func putTimetableBecause(ctx context.Context, tx store.Tx, actor access.Actor, action string, t change.Timetable, reason string) error {
	detail := withReason(map[string]any{"timetable": t.Name, "id": t.ID, "rule": t.Rule, "lastRun": t.LastRun}, reason)
	if err := tx.PutTimetable(ctx, t); err != nil {
		return err
	}
	if err := actor.Audit(ctx, tx, action, refOf(t).String(), detail); err != nil {
		return err
	}
	return engine.Announce(ctx, tx, refOf(t))
}

// withReason adds to an audit entry the reason of whoever acted, if they gave one.
func withReason(detail map[string]any, reason string) map[string]any {
	if reason != "" {
		detail["reason"] = reason
	}
	return detail
}
