package timetables

import (
	"context"
	"slices"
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

// Windows are not run at their times, as other timetables are. Whenever anything may have changed, a round compares
// the windows that are open with those on the target, and makes one change that brings the two closer. So it does not
// matter what was missed while the server was down or a freeze held, nor whether a timetable still exists.

const (
	// roundTerm is how long a round that a dead replica began keeps another from starting.
	roundTerm = 2 * time.Minute
	// heldBackPause is the time to the next round when finding out costs no read of the target, and refusedPause when it does.
	heldBackPause = 15 * time.Second
	refusedPause  = time.Minute
	// After a deployment has failed, the pause doubles from refusedPause up to longestPause.
	longestPause = time.Hour
	// historyLength is enough deployments for the pause to reach its longest.
	historyLength = 32
)

var windowLimits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 100}, PerTenant: 8}

var (
	windowUnapproved = problem.Define("windowAwaitsApproval", "Its deployment {id} awaits approval.", "其部署 {id} 正在等待审批。")
	windowTurnedDown = problem.Define("windowTurnedDown",
		"Its deployment {id} was rejected or cancelled. It opens when its timetable is retried, or the next time.",
		"其部署 {id} 已被拒绝或取消。重试该定时任务，或到下一次开始时，它才会开启。")
	windowFailed = problem.Define("windowFailed", "Its deployment {id} did not succeed, and is tried again at {time}.", "其部署 {id} 未成功，将于 {time} 重试。")
)

type windowArgs struct {
	Tenant   uuid.UUID  `json:"tenant"`
	Resource engine.Ref `json:"resource"`
}

func (windowArgs) Kind() string { return "window" }

func (a windowArgs) TenantID() uuid.UUID { return a.Tenant }

// A round that fails is not repeated: its resource comes due again.
func (windowArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "window", MaxAttempts: 1}
}

func (s *Service) dispatchWindows(ctx context.Context) error {
	claim := func(tx store.Tx) ([]store.WindowsDue, error) { return tx.ClaimDueWindows(ctx, roundTerm, jobs.Batch) }
	return jobs.QueueDue(ctx, s.jobs, claim, func(r store.WindowsDue) windowArgs {
		return windowArgs{r.TenantID, engine.Ref{Kind: r.Kind, Name: r.Name}}
	})
}

func (s *Service) workWindows(ctx context.Context, job *river.Job[windowArgs]) error {
	err := s.moveWindows(ctx, job.Args.Tenant, job.Args.Resource, retry{})
	switch {
	case problem.Is(err, problem.NotFound):
		return nil // The resource has been forgotten since.
	case problem.Is(err, problem.Conflict), ctx.Err() != nil:
		return river.JobSnooze(time.Second) // It changed during the round, or this replica is stopping.
	}
	return err
}

// round is one look at a resource's windows.
type round struct {
	*engine.Managed
	tenantID   uuid.UUID
	retry      retry
	now        time.Time
	timetables []change.Timetable // those with windows that are active
	open       change.Windows
	history    []change.DeploymentSummary
	// due is when the next round is, or nil if no window will open or close again.
	due *time.Time
	// waiting are the changes that cannot be made yet. Next is the one that can, and plan its plan.
	waiting []obstacle
	next    change.WindowChange
	plan    *engine.Proposal
}

// obstacle is why a change cannot be made yet.
type obstacle struct {
	change change.WindowChange
	cause  problem.Problem
	// known is set if the cause is a deployment, which has told of itself.
	known bool
}

// moveWindows makes one round. A timetable that is retried is tried whatever became of it before.
func (s *Service) moveWindows(ctx context.Context, tenantID uuid.UUID, ref engine.Ref, asked retry) error {
	m, err := s.engine.Load(ctx, tenantID, ref)
	if err != nil {
		return err
	}
	r := &round{Managed: m, tenantID: tenantID, retry: asked, now: time.Now()}
	if err := s.db.InTenant(ctx, tenantID, func(tx store.Tx) error { return r.load(ctx, tx) }); err != nil {
		return err
	}
	for _, c := range change.WindowChanges(m.Row.Windows, r.open) {
		if err := s.consider(ctx, r, c); err != nil {
			return err
		}
		if r.plan != nil {
			break
		}
	}
	return s.db.InTenant(ctx, tenantID, func(tx store.Tx) error { return s.record(ctx, tx, r) })
}

func (r *round) load(ctx context.Context, tx store.Tx) (err error) {
	r.timetables, err = activeWindows(ctx, tx, r.Row.ID)
	if err != nil {
		return err
	}
	for _, t := range r.timetables {
		open, next := t.WindowAt(r.now)
		if open != nil {
			r.open = append(r.open, *open)
		}
		if next != nil {
			r.dueBy(*next)
		}
	}
	r.history, err = tx.LatestWindowChanges(ctx, r.Row.ID, historyLength)
	return err
}

func activeWindows(ctx context.Context, tx store.Tx, resourceID uuid.UUID) ([]change.Timetable, error) {
	all, err := tx.TimetablesOn(ctx, resourceID)
	return slices.DeleteFunc(all, func(t change.Timetable) bool { return t.State != change.Active || !t.Rule.IsWindow() }), err
}

func (r *round) dueBy(at time.Time) {
	if r.due == nil || at.Before(*r.due) {
		r.due = &at
	}
}

// opener returns the timetable whose window a change opens.
func (r *round) opener(c change.WindowChange) change.Timetable {
	return r.timetables[slices.IndexFunc(r.timetables, func(t change.Timetable) bool { return t.ID == c.Opens.TimetableID })]
}

func concerns(c change.WindowChange, timetable string) bool {
	return (c.Opens != nil && c.Opens.Timetable == timetable) || slices.Contains(c.Closes, timetable)
}

// actorOf is the timetable in whose name a change is made.
func (r *round) actorOf(c change.WindowChange) access.Actor {
	if c.Opens != nil {
		return actorNamed(r.tenantID, c.Opens.Timetable)
	}
	return actorNamed(r.tenantID, c.Closes[0])
}

// requestFor returns the request for a change, and who answers for it: its timetable, or the person who retries that.
func (r *round) requestFor(c change.WindowChange) (access.Actor, engine.DeployRequest) {
	// Closing returns to what is deployed, which was confirmed when it was deployed.
	request := engine.DeployRequest{Request: c, Confirm: r.Row.Name}
	if c.Opens != nil {
		request.Confirm, request.Reason = r.opener(c).Rule.Confirm, r.opener(c).Rule.Reason
	}
	if concerns(c, r.retry.timetable) {
		return r.retry.by, r.retry.added(request)
	}
	return r.actorOf(c), request
}

// consider plans a change as the round's next, or notes why it has to wait.
func (s *Service) consider(ctx context.Context, r *round, c change.WindowChange) error {
	if r.Row.ActiveDeployment != nil {
		r.dueBy(r.now.Add(heldBackPause))
		return nil
	}
	if cause := r.heldByHistory(c); cause != nil {
		r.waiting = append(r.waiting, obstacle{change: c, cause: *cause, known: true})
		return nil
	}
	pause := heldBackPause
	var plan *engine.Proposal
	actor, request := r.requestFor(c)
	refusal := s.engine.CheckMayRun(ctx, actor, r.Managed, request)
	if refusal == nil {
		pause = refusedPause
		plan, refusal = s.prepareWindows(ctx, r, c)
	}
	switch {
	case problem.Is(refusal, problem.Internal), problem.Is(refusal, problem.Down):
		return refusal
	case refusal != nil:
		r.waiting = append(r.waiting, obstacle{change: c, cause: *problem.FirstError(problem.Of(refusal).Problems)})
		r.dueBy(r.now.Add(pause))
	case c.Opens != nil && c.Closes != nil && plan.NeedsApproval() && r.opener(c).ApprovedBy == "":
		// What has ended must not wait for an approval. It closes first, and the next round asks.
	default:
		r.next, r.plan = c, plan
	}
	return nil
}

// heldByHistory returns why a change is not asked for again yet, if it was asked for before.
func (r *round) heldByHistory(c change.WindowChange) *problem.Problem {
	var tries []change.DeploymentSummary
	for _, d := range r.history {
		earlier := d.Request.(change.WindowChange)
		if d.State() == change.Succeeded && c.Opens == nil && concerns(earlier, c.Closes[0]) {
			break // What went before is about another time that the window was open.
		}
		withdrawn := d.Lapsed() || d.CanceledBy == d.RequestedBy // by the timetable itself, and not by a person
		if sameChange(earlier, c) && !withdrawn {
			tries = append(tries, d)
		}
	}
	if len(tries) == 0 {
		return nil
	}
	last := tries[0]
	switch {
	case last.State() == change.PendingApproval:
		r.dueBy(r.now.Add(heldBackPause))
		return new(windowUnapproved.ErrorAt("", "id", last.ID))
	case concerns(c, r.retry.timetable), last.State() == change.Succeeded, !last.State().Finished():
		return nil
	case last.State() == change.Canceled && c.Opens != nil:
		r.dueBy(r.now.Add(longestPause))
		return new(windowTurnedDown.ErrorAt("", "id", last.ID))
	}
	again := last.FinishedAt.Add(min(refusedPause<<min(len(tries)-1, 6), longestPause))
	if !again.After(r.now) {
		return nil
	}
	r.dueBy(again)
	return new(windowFailed.ErrorAt("", "id", last.ID, "time", again.UTC().Format(time.RFC3339)))
}

func sameChange(a, b change.WindowChange) bool {
	if a.Opens == nil || b.Opens == nil {
		return a.Opens == b.Opens && slices.Equal(a.Closes, b.Closes)
	}
	return a.Opens.Is(*b.Opens)
}

func (s *Service) prepareWindows(ctx context.Context, r *round, c change.WindowChange) (*engine.Proposal, error) {
	if c.Opens != nil { // Closing needs no owner.
		t := r.opener(c)
		if err := s.checkHasOwner(ctx, t); err != nil {
			return nil, err
		}
		if _, err := r.CheckPatch(t.Rule.Patch); err != nil { // What it sets may have been removed since it was saved.
			return nil, err
		}
	}
	actor, request := r.requestFor(c)
	return s.engine.Prepare(ctx, actor, r.Managed, request)
}
