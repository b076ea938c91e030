package yarn

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	stepStopQueues    = problem.Define("stepStopQueues", "Stop these queues and wait for their jobs to end: {queues}", "停止以下队列并等待其作业结束：{queues}")
	stepRestartQueues = problem.Define("stepRestartQueues", "Start these queues again: {queues}", "重新启动以下队列：{queues}")
	stepUpdateQueues  = problem.Define("stepUpdateQueues",
		"Update the queues in one change: {added} added, {changed} changed, {removed} removed", "一次性更新队列：新增 {added} 个，修改 {changed} 个，删除 {removed} 个")
	stepUpdateSettings = problem.Define("stepUpdateSettings", "Update the scheduler's own settings: {settings}", "更新调度器的全局配置：{settings}")
	stepUpdateBoth     = problem.Define("stepUpdateQueuesAndSettings",
		"Update the queues in one change: {added} added, {changed} changed, {removed} removed, and the scheduler's own settings: {settings}",
		"一次性更新队列：新增 {added} 个，修改 {changed} 个，删除 {removed} 个；并更新调度器的全局配置：{settings}")
	stepStartQueues = problem.Define("stepStartQueues", "Start these queues, now that YARN has taken the change: {queues}", "YARN 接受变更后，启动以下队列：{queues}")
	stepRaiseLimits = problem.Define("stepRaiseAllocations",
		"Raise the largest container, now that YARN has taken the rest: {settings}", "YARN 接受其余变更后，调高单个容器的上限：{settings}")
	stepTryLimits = problem.Define("stepTryAllocations",
		"Set the largest container first, since YARN refuses to lower it: {settings}", "YARN 不允许调低单个容器的上限，因此先设置：{settings}")
	stepReloadQueues = problem.Define("stepReloadQueues", "Make the running scheduler agree with its stored settings", "使运行中的调度器与其保存的配置一致")
	stepRevertQueues = problem.Define("stepRevertQueues", "Put the queues back as they were", "将队列恢复原状")

	leafSplits = problem.Define("leafBecomesParent",
		"{queue} gets sub-queues, so it is stopped until its jobs end. Afterwards jobs must name one of the sub-queues.",
		"{queue} 将新增子队列，因此会先被停止，直到其作业结束。此后作业必须提交到其子队列。")
)

// queueSteps stops what must be empty, and then writes the rest. ForStore is what the store needs besides the edit.
func (p *planner) queueSteps(edit, forStore capacity.Edit, staged, loadByRestart bool) []resource.Step {
	leaving := p.refreshTo(p.wanted).Leaving()
	w := p.writeAfterDrain(edit, forStore, leaving)
	if w.edit.Empty() && !p.unseenLimits.Empty() {
		return nil // Those have steps of their own.
	}
	p.stopped = lists.Union(w.drained, w.closing)
	steps := p.drainSteps(w.drained)
	afterwards := p.emptyingSteps(lists.Without(w.closing, w.drained))
	if !loadByRestart {
		steps = append(p.tryAllocationSteps(edit), steps...)
	}

	update := resource.Step{Action: actionUpdateQueues, Summary: p.summary(edit.With(forStore)), Destructive: leaving != nil || w.closing != nil}
	if p.facts.Store != StoreMutable {
		update.Timeout = longestWait
	}
	if staged {
		return slices.Concat(steps, p.stagedSteps(update, w), afterwards)
	}
	file := handover.SchedulerEdit(w.edit)
	file.Restart = loadByRestart
	update.Destructive = update.Destructive || (loadByRestart && handover.MayRestart(p.reports))
	update.Data = queueUpdate{FileEdit: file, Seen: w.seen}
	update.Undo = p.reloadStep(halfDone{Closing: w.closing})
	update.Commits = true
	return slices.Concat(steps, []resource.Step{update}, afterwards)
}

// queueWrite is the write that makes a plan's change to the queues.
type queueWrite struct {
	drained []string          // the queues that are stopped and emptied first
	before  map[string]string // the keys once they are
	edit    capacity.Edit
	closing []string          // the queues that the edit stops
	seen    map[string]string // as in queueUpdate
}

func (p *planner) writeAfterDrain(edit, forStore capacity.Edit, leaving []string) queueWrite {
	w := queueWrite{
		drained: lists.Without(leaving, p.facts.running.InState(leaving, capacity.StateStopped)),
		before:  p.facts.tree.Keys,
		closing: p.refreshTo(p.wanted).Closing(),
	}
	stop := capacity.StateEdit(w.drained, capacity.StateStopped)
	if !stop.Empty() {
		w.before = stop.Onto(w.before)
		edit = capacity.EditBetween(w.before, p.wanted.Keys)
	}
	w.edit = edit.With(forStore).Without(p.unseenLimits.Keys())
	w.edit.Unset = lists.Union(w.edit.Unset, p.unseenKeys())
	w.seen = p.seen(lists.Without(w.edit.Keys(), stop.Keys()))
	return w
}

// unseenKeys are those that must go from a store that cannot be read, in case it has them.
func (p *planner) unseenKeys() []string {
	change := p.refreshTo(p.wanted)
	switch {
	case p.facts.Store == StoreFile: // An operator sees for themselves what the file says of a queue.
		return change.StaleRootKeys()
	case p.facts.keysUnreadable():
		return slices.Concat(change.StaleRootKeys(), change.StaleQueueKeys())
	}
	return nil
}

func (p *planner) drainSteps(paths []string) []resource.Step {
	if len(paths) == 0 {
		return nil
	}
	stop := resource.Step{
		Action: actionStopQueues, Summary: stepStopQueues.With("queues", lists.Brief(paths)), Data: paths, Destructive: true, Timeout: longestWait,
	}
	wereRunning := p.facts.running.InState(paths, capacity.StateRunning)
	if len(wereRunning) > 0 {
		stop.Undo = &resource.Step{Action: actionRestartQueues, Summary: stepRestartQueues.With("queues", lists.Brief(wereRunning)), Data: wereRunning}
	}
	if p.drain.Made() {
		stop.Action, stop.Summary = actionCloseQueues, stepCloseQueues.With("queues", lists.Brief(paths))
	}
	return append([]resource.Step{stop}, p.emptyingSteps(paths)...)
}

// reloadStep undoes a write that did not succeed. An operator who edits the file sees YARN's answer for themselves.
func (p *planner) reloadStep(half halfDone) *resource.Step {
	if p.facts.Store == StoreFile {
		return nil
	}
	return &resource.Step{Action: actionReloadQueues, Summary: stepReloadQueues.With(), Data: half}
}

// summary counts the queues that the edit adds, changes and removes, and names the other keys.
func (p *planner) summary(edit capacity.Edit) problem.Text {
	live := p.facts.tree
	changed := map[string]bool{}
	var others []string
	for _, key := range edit.Keys() {
		now, _ := live.Owner(key)
		wanted, setting := p.wanted.Owner(key)
		switch {
		case now == nil && wanted == nil:
			others = append(others, key)
		case now != nil && wanted != nil && now.Path == wanted.Path && setting != capacity.ChildrenSetting:
			changed[now.Path] = true
		}
	}
	added, removed := countMissing(p.wanted, live), countMissing(live, p.wanted)
	counts := []any{"added", added, "changed", len(changed), "removed", removed}
	switch {
	case others == nil:
		return stepUpdateQueues.With(counts...)
	case added+len(changed)+removed == 0:
		return stepUpdateSettings.With("settings", settingNames(others))
	}
	return stepUpdateBoth.With(append(counts, "settings", settingNames(others))...)
}

// countMissing counts the queues of one tree that the other lacks.
func countMissing(t, other *capacity.Tree) (count int) {
	for _, q := range t.Queues {
		if !other.Has(q.Path) {
			count++
		}
	}
	return count
}

// settingNames lists keys for a message, without their prefix.
func settingNames(keys []string) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = strings.TrimPrefix(key, capacity.KeyPrefix)
	}
	return lists.Brief(names)
}

// seen returns the values that the keys have in the cluster's store, where it tells.
func (p *planner) seen(keys []string) map[string]string {
	stored := p.facts.running.Stored
	if stored == nil {
		return nil
	}
	// Stopping a queue that the store lacks writes the running values to the store.
	rewritten := p.stopsUnstoredQueue()
	seen := make(map[string]string, len(keys))
	for _, key := range keys {
		if !rewritten || stored[key] == p.facts.tree.Keys[key] {
			seen[key] = stored[key]
		}
	}
	return seen
}

func (p *planner) stopsUnstoredQueue() bool {
	leaving := p.refreshTo(p.wanted).Leaving()
	if leaving == nil {
		return false
	}
	stored := capacity.NewTree(p.facts.running.Stored)
	return slices.ContainsFunc(leaving, func(path string) bool { return !stored.Has(path) })
}
