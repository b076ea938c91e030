package yarn

import (
	"context"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	alreadyRemoved = problem.Define("queuesAlreadyRemoved",
		"These queues have been removed already, so they were not started: {queues}.", "以下队列已被删除，因此未启动：{queues}。")
	notRunningAgain = problem.Define("queuesNotRunningAgain",
		"These queues are not running again: {queues}. Look at the resource's drift, and put it back.", "以下队列未能恢复运行：{queues}。请查看该资源的漂移并将其恢复。")
	stillDiffers = problem.Define("schedulerStillDiffers",
		"The running scheduler still differs from its stored settings in {keys}. Look at the resource's drift, and put it back.",
		"运行中的调度器与其保存的配置在 {keys} 上仍不一致。请查看该资源的漂移并将其恢复。")
	temporaryKeysLeft = problem.Define("temporaryKeysLeft",
		"YARN refused to take the deployment's temporary keys out of its store again. Look at the resource's drift, and put it back.",
		"YARN 拒绝从其存储中移除此次部署的临时配置项。请查看该资源的漂移并将其恢复。")
	changeWasTaken = problem.Define("changeWasTaken",
		"YARN had taken the change already, so these queues were started: {queues}.", "YARN 已接受该变更，因此已启动以下队列：{queues}。")
)

// halfDone is the data of a reloadQueues step.
type halfDone struct {
	// First and Starting are set if the write was the first of two stages.
	First    handover.FileEdit `json:"first"`
	Starting []string          `json:"starting"`
	// Closing are the running queues that the write stops.
	Closing []string `json:"closing,omitempty"`
}

// restartQueues undoes stopQueues. It succeeds only if it then finds the queues running.
func (a attempt) restartQueues(ctx context.Context, paths []string) (resource.Outcome, error) {
	now, err := a.readWithoutTemporaryKeys(ctx)
	if err != nil {
		return resource.Done, err
	}
	outcome := resource.Done
	// An agent's file may say STOPPED though the queues still run.
	if now.store == StoreAgent || len(now.InState(paths, capacity.StateDraining, capacity.StateStopped)) > 0 {
		outcome, err = a.setStates(ctx, now, paths, capacity.StateRunning)
		if unfinished(outcome, err) {
			return outcome, err
		}
		now, err = a.readScheduler(ctx)
		if err != nil {
			return resource.Done, err
		}
	}
	removed := now.removed(paths)
	failed := lists.Without(lists.Without(paths, removed), now.InState(paths, capacity.StateRunning))
	if len(failed) > 0 {
		return resource.Done, notRunningAgain.Err(problem.Rejected, "queues", lists.Brief(failed))
	}
	if len(removed) > 0 {
		outcome.Skipped = len(removed) == len(paths)
		outcome.Progress = new(alreadyRemoved.With("queues", lists.Brief(removed)))
	}
	return outcome, nil
}

// removed returns those of the queues that are gone. One that the store still has was lost, and not removed.
func (r schedulerReading) removed(paths []string) (removed []string) {
	for _, path := range lists.Without(paths, r.Existing(paths)) {
		if r.Stored == nil || r.StoreLacks(path) {
			removed = append(removed, path)
		}
	}
	return removed
}

// reloadQueues follows a write that was refused or cut short. A refusal leaves the store as it was, but may leave any
// part of the change in force, even a part that cannot be read. Loading the store again takes that back.
func (a attempt) reloadQueues(ctx context.Context, half halfDone) (resource.Outcome, error) {
	now, err := a.readWithoutTemporaryKeys(ctx)
	if err != nil {
		return resource.Done, err
	}
	// An agent refreshes by itself after it has put its file back.
	if now.store == StoreMutable {
		outcome, err := a.loadStoreAgain(ctx, now)
		if unfinished(outcome, err) {
			return outcome, err
		}
		now, err = a.clearLeftovers(ctx)
		if err != nil {
			return resource.Done, err
		}
	}
	if half.wasTaken(now) {
		return a.finishSecondStage(ctx, half.Starting)
	}
	stuck := now.StoppedInVain(half.Closing)
	if len(stuck) == 0 {
		return resource.Done, now.checkAgreesWithStore()
	}
	outcome, err := a.restartQueues(ctx, stuck)
	if unfinished(outcome, err) {
		return outcome, err
	}
	return resource.Done, a.readBackStore(ctx)
}

// wasTaken reports whether YARN accepted a first stage that made queues.
func (h halfDone) wasTaken(now schedulerReading) bool {
	if len(h.Starting) == 0 {
		return false
	}
	rest := h.First.Without(capacity.StateEdit(h.Starting, capacity.StateStopped).Keys())
	allExist := len(now.Existing(h.Starting)) == len(h.Starting)
	return allExist && rest.HoldsIn(now.InForceAssuming(rest.Set).Keys)
}

// finishSecondStage starts the queues of a first stage that YARN took, which must not stay stopped.
func (a attempt) finishSecondStage(ctx context.Context, starting []string) (resource.Outcome, error) {
	outcome, err := a.restartQueues(ctx, starting)
	if outcome.Wait == 0 {
		outcome.Progress = new(changeWasTaken.With("queues", lists.Brief(starting)))
	}
	return outcome, err
}

// loadStoreAgain first stops any queue that runs without being in the store, or YARN would refuse.
func (a attempt) loadStoreAgain(ctx context.Context, now schedulerReading) (resource.Outcome, error) {
	if a.run.Memo != nil {
		return a.returnToNotedStore(ctx, now)
	}
	if now.Stored != nil && now.leavingFor(now.Stored) != nil {
		// Stopping them changes the store, so what it holds now is noted first.
		return resource.Outcome{Wait: time.Millisecond, Memo: now.Stored}, nil
	}
	err := a.write(ctx, now, now.WritesFor(capacity.Edit{}))
	if resourcemanager.Denied.In(err) {
		return resource.Done, nil // So was the write that is being undone.
	}
	return resource.Done, err
}

func (a attempt) returnToNotedStore(ctx context.Context, now schedulerReading) (resource.Outcome, error) {
	noted, err := resource.As[map[string]string](a.run.Memo)
	if err != nil {
		return resource.Done, err
	}
	outcome, err := a.drain(ctx, now, now.leavingFor(noted))
	if unfinished(outcome, err) {
		return outcome, err
	}
	return resource.Done, a.write(ctx, now, now.WritesFor(capacity.EditBetween(now.Stored, noted)))
}

// revertQueues takes back the first stage when the second did not succeed.
func (a attempt) revertQueues(ctx context.Context, reverse handover.FileEdit) (resource.Outcome, error) {
	now, err := a.readWithoutTemporaryKeys(ctx)
	if err != nil {
		return resource.Done, err
	}
	if now.store == StoreMutable {
		before := reverse.Onto(now.InForceAssuming(capacity.SpecOf(a.target.Applied).Keys()).Keys)
		outcome, err := a.drain(ctx, now, now.leavingFor(before))
		if unfinished(outcome, err) {
			return outcome, err
		}
	}
	outcome, err := a.editScheduler(ctx, now, reverse)
	if unfinished(outcome, err) {
		return outcome, err
	}
	return outcome, a.readBackStore(ctx)
}

// leavingFor returns the running queues that these keys would remove or split.
func (r schedulerReading) leavingFor(keys map[string]string) []string {
	return capacity.Refresh{From: r.InForce(), To: capacity.NewTree(keys), Release: r.Release}.Leaving()
}

// drain stops the queues, and waits for their jobs.
func (a attempt) drain(ctx context.Context, now schedulerReading, paths []string) (resource.Outcome, error) {
	if len(now.InState(paths, capacity.StateRunning)) > 0 {
		if _, err := a.setStates(ctx, now, paths, capacity.StateStopped); err != nil {
			return resource.Done, err
		}
	}
	if len(now.InState(paths, capacity.StateRunning, capacity.StateDraining)) == 0 {
		return resource.Done, nil
	}
	return resource.WaitFor(drainPause/4, stillDraining.With("jobs", now.JobsIn(paths), "queues", lists.Brief(paths))), nil
}

// readBackStore reads the scheduler afresh, and fails if it differs from its store.
func (a attempt) readBackStore(ctx context.Context) error {
	now, err := a.readScheduler(ctx)
	if err != nil {
		return err
	}
	return now.checkAgreesWithStore()
}

func (r schedulerReading) checkAgreesWithStore() error {
	differing := r.Departures(r.InForce(), nil)
	if r.WritesToFinish() != nil {
		return temporaryKeysLeft.Err(problem.Rejected)
	}
	if len(differing) > 0 {
		return stillDiffers.Err(problem.Rejected, "keys", settingNames(differing))
	}
	return nil
}
