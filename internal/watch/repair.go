package watch

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	targetMissing = problem.Define("repairTargetMissing",
		"Drift repair is paused, because the target is gone. Deploy to make it again.", "目标已不存在，自动还原已暂停。如需重新创建，请执行部署。")
	unfinishedWork = problem.Define("repairAfterFailure",
		"Drift repair is paused, because deployment {id} began and did not succeed. Look at it, and deploy: repair goes on after a success.",
		"部署 {id} 已开始但未成功，自动还原已暂停。请查看该部署后重新部署，成功后自动还原即恢复。")
	awaitsApproval = problem.Define("repairAwaitsApproval",
		"Drift repair is paused until its deployment {id} is approved or rejected.", "自动还原已暂停，正在等待其部署 {id} 被批准或拒绝。")
	turnedDown = problem.Define("repairTurnedDown",
		"Drift repair is paused, because its deployment {id} for this drift was rejected or could not start. Put the drift back, keep it or ignore it. New drift starts repair again.",
		"针对此漂移的部署 {id} 被拒绝或未能开始，自动还原已暂停。请手动还原、保留或忽略此漂移。出现新的漂移时，自动还原即恢复。")
	untilThaw    = problem.Define("repairFrozen", "Drift repair is paused until the freeze ends.", "自动还原已暂停，将在变更冻结结束后恢复。")
	needsAPerson = problem.Define("repairRefused",
		"Drift repair is paused, because it may not put this drift back by itself. Put it back, keep it or ignore it.",
		"此漂移无法自动还原，自动还原已暂停。请手动还原、保留或忽略此漂移。")
)

// repair puts drift back if it is asked to, and shows on the resource why it does not.
func (w *watcher) repair(ctx context.Context, tenantID uuid.UUID, m *engine.Managed, read engine.Reading) error {
	if !m.Row.DriftSettings.Repair {
		return nil
	}
	ownerID := m.Row.DriftSettings.RequesterID
	allowed, err := w.access.MayDeploy(ctx, tenantID, ownerID)
	if err != nil {
		return err
	}
	if !allowed {
		return w.engine.DisownRepair(ctx, access.System(tenantID, "drift repair"), m.Ref(), *ownerID)
	}
	paused, err := w.tryRepair(ctx, tenantID, m, read)
	if err != nil || reflect.DeepEqual(paused, m.Row.RepairPaused) {
		return err
	}
	return w.db.InTenant(ctx, tenantID, func(tx store.Tx) error {
		if err := tx.PutRepairPaused(ctx, m.Row.ID, paused); err != nil {
			return err
		}
		return engine.Announce(ctx, tx, m.Ref())
	})
}

// tryRepair asks for an ordinary deployment, or returns why a person should look first. It gives no
// confirmation, so whatever would destroy, replace or stop something is refused.
func (w *watcher) tryRepair(ctx context.Context, tenantID uuid.UUID, m *engine.Managed, read engine.Reading) (paused []problem.Problem, err error) {
	err = w.engine.CheckNotPaused(ctx, tenantID)
	if engine.PausedByRestore.In(err) {
		return []problem.Problem{engine.PausedByRestore.WarningAt("")}, nil
	}
	if err != nil {
		return nil, err
	}
	if !read.Live.Exists {
		return []problem.Problem{targetMissing.WarningAt("")}, nil
	}
	actor := access.System(tenantID, "drift repair")
	actor.PersonID = m.Row.DriftSettings.RequesterID
	// A window that has ended can still be waiting to close, after a freeze or a restore. Its values are not to come back.
	drift := slices.DeleteFunc(slices.Clone(m.Specs().Reported(read.Drift.Changes)), func(piece resource.Change) bool {
		window := m.Row.Windows.Setting(piece.Path)
		return window != nil && window.Until.Before(time.Now())
	})
	paused, err = w.pausedByHistory(ctx, actor, m, drift)
	if err != nil || paused != nil || !m.Row.Health.Drifted || len(drift) == 0 {
		return paused, err
	}
	_, err = w.engine.Deploy(ctx, actor, m.Ref(), engine.DeployRequest{Request: change.RestoreDrift{Paths: change.Paths(drift)}})
	switch {
	case err == nil, store.DeploymentActive.In(err):
		return nil, nil
	case problem.Is(err, problem.Internal):
		return nil, err
	}
	paused = []problem.Problem{needsAPerson.WarningAt("")}
	if change.Frozen.In(err) {
		paused = []problem.Problem{untilThaw.WarningAt("")}
	}
	if cause := problem.FirstError(problem.Of(err).Problems); cause != nil {
		paused = append(paused, problem.Problem{Severity: problem.SeverityWarning, Text: cause.Text})
	}
	return paused, nil
}

// pausedByHistory looks at the last deployment that ran or was a repair. Other requests changed nothing.
func (w *watcher) pausedByHistory(ctx context.Context, repairer access.Actor, m *engine.Managed, drift []resource.Change) ([]problem.Problem, error) {
	if m.Row.LastDeployment == nil {
		return nil, nil
	}
	last, err := store.Get(ctx, w.db, repairer.TenantID, func(tx store.Tx) (change.DeploymentSummary, error) {
		return tx.LastDeploymentThatRanOrBy(ctx, m.Row.ID, repairer.Name)
	})
	if problem.Is(err, problem.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	sameDrift := len(drift) > 0 && len(change.NotAmong(drift, last.Plan.Changes)) == 0
	switch {
	case last.State() == change.Succeeded, last.State().Active():
		return nil, nil
	case last.State() == change.PendingApproval:
		return []problem.Problem{awaitsApproval.WarningAt("", "id", last.ID)}, nil
	case last.RequestedBy == repairer.Name && last.Progress.Unanswered: // The target has just been read, so its outage is over.
		return nil, nil
	case last.Progress.Checked > 0:
		return []problem.Problem{unfinishedWork.WarningAt("", "id", last.ID)}, nil
	case change.Frozen.In(problem.Refuse(problem.Conflict, last.Progress.Problems...)): // Nobody turned it down.
		return nil, nil
	case sameDrift && !last.Lapsed(): // To ask again each round would only repeat the answer, and its notice.
		return []problem.Problem{turnedDown.WarningAt("", "id", last.ID)}, nil
	}
	return nil, nil
}
