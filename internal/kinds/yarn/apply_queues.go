package yarn

import (
	"context"
	"slices"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

const (
	drainPause = 2 * time.Second
	// YARN builds every queue again for any write. From this many shares, that can take seconds.
	fewestSlowShares = 1000
)

var (
	stillDraining   = problem.Define("queuesDraining", "Jobs remaining: {jobs}, in {queues}.", "剩余 {jobs} 个作业，位于 {queues}。")
	editedMeanwhile = problem.Define("schedulerKeyEdited",
		"{key} was changed on the cluster while the deployment ran, so it was not overwritten. Look at the change, then plan again.",
		"部署期间集群上的 {key} 被修改过，因此未将其覆盖。请查看该修改后重新生成计划。")
)

// queueUpdate is the data of an updateQueues step.
type queueUpdate struct {
	handover.FileEdit
	// Seen is what the plan found in the keys that it changes. Hours can pass before the step runs.
	Seen map[string]string `json:"seen,omitempty"`
}

func (a attempt) updateQueues(ctx context.Context, update queueUpdate) (resource.Outcome, error) {
	now, err := a.readBeforeUpdate(ctx)
	if err != nil {
		return resource.Done, err
	}
	// Once the agents have the edit, each checks its own file, and a refusal restores the other hosts.
	if now.Stored != nil && a.run.Memo == nil {
		if err := update.checkNotEdited(now.Stored); err != nil {
			return resource.Done, err
		}
	}
	return a.editScheduler(ctx, now, update.FileEdit)
}

// checkNotEdited fails if a key has neither the value that the plan saw nor the one that the step writes.
func (u queueUpdate) checkNotEdited(stored map[string]string) error {
	for _, key := range lists.SortedKeys(u.Seen) {
		if !capacity.Equivalent(key, stored[key], u.Seen[key]) && !capacity.Equivalent(key, stored[key], u.Set[key]) {
			return editedMeanwhile.Err(problem.Rejected, "key", key)
		}
	}
	return nil
}

// unfinished reports whether a part of a step has failed or has to wait, so that the step can go no further now.
func unfinished(outcome resource.Outcome, err error) bool { return err != nil || outcome.Wait > 0 }

// stopQueues waits for STOPPED. YARN would also take the state in the same call as a removal, but then kills the jobs.
func (a attempt) stopQueues(ctx context.Context, paths []string) (resource.Outcome, error) {
	now, err := a.readWithoutTemporaryKeys(ctx)
	if err != nil {
		return resource.Done, err
	}
	overAPI, wereRunning := now.store == StoreMutable, now.InState(paths, capacity.StateRunning)
	if overAPI && a.run.Memo != nil && len(wereRunning) > 0 {
		return resource.Done, editedMeanwhile.Err(problem.Rejected, "key", capacity.KeyOf(wereRunning[0], capacity.StateSetting))
	}
	outcome, err := a.setStates(ctx, now, paths, capacity.StateStopped)
	if unfinished(outcome, err) {
		return outcome, err
	}
	after := now.Running
	if overAPI && len(wereRunning) > 0 {
		scheduler, err := a.Scheduler(ctx)
		if err != nil {
			return resource.Done, err
		}
		after = capacity.NewRunning(now.Release, runningQueues(scheduler), nil)
	}
	busy := after.InState(paths, capacity.StateRunning, capacity.StateDraining)
	if len(busy) == 0 {
		return outcome, nil
	}
	outcome = resource.WaitFor(drainPause, stillDraining.With("jobs", after.JobsIn(busy), "queues", lists.Brief(busy)))
	if overAPI && len(after.InState(paths, capacity.StateRunning)) == 0 {
		outcome.Memo = struct{}{} // All have stopped, so one that runs again was started by someone else.
	}
	return outcome, nil
}

// setStates sets the state of those of the queues that still exist.
func (a attempt) setStates(ctx context.Context, now schedulerReading, paths []string, state string) (resource.Outcome, error) {
	existing := now.Existing(paths)
	if len(existing) == 0 {
		return resource.Done, nil
	}
	edit := capacity.StateEdit(existing, state)
	if now.Stored == nil || !slices.ContainsFunc(existing, now.StoreLacks) {
		return a.editScheduler(ctx, now, handover.SchedulerEdit(edit))
	}
	// YARN reads the state of a queue only if the store lists it, so the store gets the running tree.
	edit = capacity.EditBetween(now.Stored, edit.Onto(now.InForce().Keys))
	outcome, refusal := a.editScheduler(ctx, now, handover.SchedulerEdit(edit))
	if !resourcemanager.Refused.In(refusal) {
		return outcome, refusal
	}
	// A stored rule may not fit that tree. Such a refusal comes late, after the states have changed.
	after, err := a.readScheduler(ctx)
	if err != nil {
		return resource.Done, err
	}
	if len(after.InState(existing, capacity.StateRunning)) > 0 {
		return resource.Done, refusal
	}
	return resource.Done, nil
}

// editScheduler makes the edit over the API if it can, and otherwise hands it over.
func (a attempt) editScheduler(ctx context.Context, now schedulerReading, edit handover.FileEdit) (resource.Outcome, error) {
	if now.store == StoreNone {
		return resource.Done, capacity.QueuesNotCapacity.Err(problem.Rejected)
	}
	if now.store == StoreAgent {
		// The engine opens a task as it hands it out, which is too late to fail the step.
		if _, err := a.target.Opened(ctx, edit.Set); err != nil {
			return resource.Done, err
		}
	}
	seen := a.effectOnScheduler(now, edit.Edit)
	if edit.Restart {
		return a.handOverWithRestart(now, edit, seen)
	}
	if now.store != StoreMutable {
		return a.handOver().Make(edit, now.Release, seen)
	}
	// A store that cannot be read may lack what the scheduler shows, so it is written whenever a step asks.
	if seen.InForce && (a.run.Step.Action == actionStopQueues || a.run.Step.Action == actionCloseQueues) {
		return resource.Done, nil
	}
	var err error
	if !seen.InForce || now.Stored == nil {
		err = a.write(ctx, now, now.WritesFor(edit.Edit))
	}
	// An earlier try may have ended between the write and this.
	if err == nil && now.MayHaveLeftoversAfter(edit.Edit) {
		_, err = a.clearLeftovers(ctx)
	}
	return resource.Outcome{Unverified: !seen.Readable}, err
}

func (a attempt) effectOnScheduler(now schedulerReading, edit capacity.Edit) handover.Effect {
	if now.Stored != nil {
		return handover.Effect{InForce: edit.HoldsIn(now.InForce().Keys) && edit.HoldsIn(now.Stored), Readable: true}
	}
	assumed := edit.Onto(capacity.SpecOf(a.target.Applied).Keys())
	return handover.Effect{InForce: edit.HoldsIn(now.InForceAssuming(assumed).Keys), Readable: now.ShowsEdit(edit, capacity.NewTree(assumed))}
}

// readWithoutTemporaryKeys reads the scheduler, after taking out any temporary keys that an earlier try left in its store.
// If YARN refuses that, they stay and show as drift, so that they do not block the deploy that mends the cause.
func (a attempt) readWithoutTemporaryKeys(ctx context.Context) (schedulerReading, error) {
	now, err := a.readScheduler(ctx)
	if err != nil {
		return now, err
	}
	writes := now.WritesToFinish()
	if writes == nil || now.store != StoreMutable {
		return now, nil
	}
	if err := a.write(ctx, now, writes); err != nil && !resourcemanager.Refused.In(err) {
		return now, err
	}
	return a.readScheduler(ctx)
}

// clearLeftovers follows a write to a mutable store. It returns the scheduler as it is afterwards.
func (a attempt) clearLeftovers(ctx context.Context) (schedulerReading, error) {
	now, err := a.readScheduler(ctx)
	if err != nil {
		return now, err
	}
	writes := now.WritesToClear()
	if writes == nil {
		return now, nil
	}
	if err := a.write(ctx, now, writes); err != nil {
		return now, err
	}
	return a.readScheduler(ctx)
}

// write sends each edit in turn, as whole keys. The API's own calls for adding and removing a queue delete
// keys that they should not. Any write, an empty one too, makes YARN load its store again.
func (a attempt) write(ctx context.Context, now schedulerReading, edits []capacity.Edit) error {
	if now.shares() >= fewestSlowShares {
		ctx = resource.AsSlow(ctx)
	}
	for _, edit := range edits {
		values, err := a.target.Opened(ctx, edit.Set)
		if err != nil {
			return err
		}
		params := make(resourcemanager.Params, len(edit.Set)+len(edit.Unset))
		for key, value := range values {
			params[key] = &value
		}
		for _, key := range edit.Unset {
			params[key] = nil
		}
		err = a.run.Write(ctx, func(ctx context.Context) error {
			return a.UpdateScheduler(ctx, params)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
