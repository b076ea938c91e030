package yarn

import (
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// YARN puts the new queues in force first, and reads placement rules and some other settings afterwards.
// When it refuses one of those, it cannot take back a new queue that is running, nor a larger container size.
// A change that could be refused so late is therefore written in two stages. The first has everything that
// can be refused, with the new queues stopped. The second starts them.

// needsStaging reports whether the edit could be refused late, and holds something that YARN could not take back.
func (p *planner) needsStaging(edit capacity.Edit, wanted *capacity.Tree) bool {
	change, edit := p.refreshTo(wanted), edit.Without(p.unseenLimits.Keys())
	// An operator would have to edit the file twice, and a restart takes nothing back.
	if edit.Empty() || p.facts.Store == StoreFile || !change.Release.Has(capacity.RemovalByRefresh) {
		return false
	}
	raised := len(change.RaisedAllocations(edit, !p.facts.keysUnreadable()))
	raisesAmongOthers := raised > 0 && raised < len(edit.Keys())
	if change.Arriving() == nil && !raisesAmongOthers {
		return false
	}
	unseenRulesMayBreak := p.facts.keysUnreadable() && change.Leaving() != nil
	return unseenRulesMayBreak || change.MayBeRefusedLate(edit)
}

// stages divides an edit into the part that YARN can take back, and the rest.
func stages(edit capacity.Edit, starting, raised []string) (first, second capacity.Edit) {
	second = capacity.StateEdit(starting, capacity.StateRunning)
	for _, key := range raised {
		second.Put(key, edit.Set[key])
	}
	first = edit.Without(second.Keys()).With(capacity.StateEdit(starting, capacity.StateStopped))
	return first, second
}

// stagedSteps returns the update as the first stage, and the second stage after it.
func (p *planner) stagedSteps(update resource.Step, w queueWrite) []resource.Step {
	change := p.refreshTo(p.wanted)
	starting := change.Arriving()
	first, second := stages(w.edit, starting, change.RaisedAllocations(w.edit, !p.facts.keysUnreadable()))

	update.Data = queueUpdate{FileEdit: handover.SchedulerEdit(first), Seen: w.seen}
	update.Undo = p.reloadStep(halfDone{First: handover.SchedulerEdit(first), Starting: starting, Closing: w.closing})

	reverse := capacity.StateEdit(lists.Without(w.closing, w.drained), capacity.StateRunning).With(first.Reversed(w.before))
	start := resource.Step{
		Action: actionStartQueues, Summary: stepStartQueues.With("queues", lists.Brief(starting)), Data: queueUpdate{FileEdit: handover.SchedulerEdit(second)},
		Timeout: update.Timeout, Commits: true,
		Undo: &resource.Step{Action: actionRevertQueues, Summary: stepRevertQueues.With(), Data: handover.SchedulerEdit(reverse)},
	}
	if starting == nil {
		start.Summary = stepRaiseLimits.With("settings", settingNames(second.Keys()))
	}
	return []resource.Step{update, start}
}

// tryAllocationSteps writes the keys that may lower a queue's largest container first and by themselves, if queues
// also go. YARN refuses such a key halfway through the tree. It then has two copies of each queue that was to go:
// one that it shows and refreshes, and a stopped one that gets the jobs.
func (p *planner) tryAllocationSteps(edit capacity.Edit) []resource.Step {
	change := p.refreshTo(p.wanted)
	if p.facts.Store == StoreFile || change.Leaving() == nil {
		return nil
	}
	lowering := change.LoweredAllocations(edit.Without(p.unseenLimits.Keys()), !p.facts.keysUnreadable())
	if lowering.Empty() {
		return nil
	}
	return []resource.Step{{
		Action: actionUpdateQueues, Summary: stepTryLimits.With("settings", settingNames(lowering.Keys())),
		Data: queueUpdate{FileEdit: handover.SchedulerEdit(lowering), Seen: p.seen(lowering.Keys())}, Undo: p.reloadStep(halfDone{}),
	}}
}
