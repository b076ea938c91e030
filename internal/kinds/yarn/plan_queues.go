package yarn

import (
	"maps"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	needsFileEdit = problem.Define("needsSchedulerFileEdit",
		"This cluster keeps its queues in capacity-scheduler.xml and has no agent. The deployment waits for an operator to edit the file.",
		"此集群的队列保存在 capacity-scheduler.xml 中，且没有代理。部署将等待运维人员修改该文件。")
	unlistedHoldsShare = problem.Define("unlistedQueueHoldsShare",
		"{queue} was made outside clusterdeck and holds a share that this spec gives away. Pull it, or remove it as drift.",
		"{queue} 是在 clusterdeck 之外创建的，它占用了此配置已分配出去的份额。请先同步，或将其作为漂移移除。")
	otherRulesInForce = problem.Define("otherPlacementRulesInForce",
		"The cluster was switched to JSON rules outside clusterdeck, so it would not read these. Pull it, or remove mapping-rule-format as drift.",
		"集群已在 clusterdeck 之外切换为 JSON 规则，因此不会读取这些规则。请先同步，或将 mapping-rule-format 作为漂移移除。")
	aclsOff = problem.Define("aclsNotEnforced",
		"yarn.acl.enable is off on this cluster, so anyone may submit to any queue.", "此集群未开启 yarn.acl.enable，任何人都可以向任何队列提交作业。")
)

// planQueues returns the steps that write the queues, and the restart that must follow all others.
func (p *planner) planQueues() (steps, restart []resource.Step) {
	if !p.goal.ManagesKeys() || p.goal.Scheduler == capacity.FairScheduler {
		return nil, nil
	}
	live := p.facts.tree
	if live == nil {
		p.refuseQueueChanges()
		return nil, nil
	}
	p.noteUnverifiable()
	var toGoal capacity.Edit
	if !p.goalInForce {
		toGoal = capacity.EditBetween(live.Keys, p.goal.Keys())
	}
	edit, wanted := p.editToward(toGoal)
	p.noteUnmanaged(wanted, toGoal.Unset)
	after := p.planAfterWrite(edit, wanted)
	// A file is edited and loaded by the restart in one go, so an agent can put it back if the ResourceManager does not start.
	loadByRestart := p.facts.Store != StoreMutable && (after.restart() || p.refreshTo(wanted).NeedsRestart())
	staged := !loadByRestart && p.needsStaging(edit, wanted)
	if staged {
		// The second stage starts the new queues by writing their state.
		edit, wanted = p.amend(wanted, capacity.StateEdit(p.refreshTo(wanted).Arriving(), capacity.StateRunning))
	}
	changes := capacity.ChangesBetween(live, wanted, edit)
	forStore, storeChanges := p.alignStore(edit, wanted)
	storeChanges = p.notYetShown(storeChanges, changes)
	changes = slices.Concat(changes, storeChanges, after.changes)
	steps = p.planStandbys(wanted, changes)
	p.plan.Changes = append(p.plan.Changes, changes...)
	if after.restart() || loadByRestart {
		p.checkRestart()
	}
	if edit.Empty() && len(storeChanges) == 0 && !after.clearShares {
		return steps, p.restartSteps(after)
	}

	p.wanted, p.edit = wanted, edit
	if !edit.Same(toGoal) { // Otherwise Check has judged every key.
		p.checkWithWhatStays()
	}
	p.checkAgainstCluster(edit)
	p.CheckAgainstRelease(p.refreshTo(wanted), edit, p.facts.HadoopVersion)
	p.CheckResourceTypes(wanted, edit, p.facts.OtherTypes, p.facts.HadoopVersion)
	p.CheckDominantAmounts(p.refreshTo(wanted), p.facts.totalsAfter(p.moved))
	p.warnOfSplits()
	steps = append(steps, p.queueSteps(edit, forStore, staged, loadByRestart)...)
	if loadByRestart {
		return steps, nil
	}
	return steps, p.restartSteps(after)
}

// refuseQueueChanges is for a cluster that runs another scheduler.
func (p *planner) refuseQueueChanges() {
	isPrepared := p.switchesToCapacity() && p.goal.Queues != nil
	if !isPrepared && !maps.Equal(p.goal.Keys(), p.base().Keys()) {
		p.Fail(capacity.QueuesNotCapacity, "queues")
		p.plan.Unmet = append(p.plan.Unmet, capacity.QueuesNotCapacity.ErrorAt("queues"))
	}
}

func (p *planner) refreshTo(wanted *capacity.Tree) capacity.Refresh {
	return capacity.Refresh{From: p.facts.tree, To: wanted, Release: p.facts.running.Release}
}

// editToward returns the edit to make, and the queues that come of it.
func (p *planner) editToward(toGoal capacity.Edit) (edit capacity.Edit, wanted *capacity.Tree) {
	live := p.facts.tree
	edit = merge(toGoal, live, p.goal.Spec, p.base)
	switch {
	case edit.Empty():
		return edit, live
	case edit.Same(toGoal):
		wanted = p.goal.Tree()
	default:
		wanted = capacity.NewTree(edit.Onto(live.Keys))
	}
	more := p.refreshTo(wanted).Consequences(p.goal.Keys())
	if more.Empty() {
		return edit, wanted
	}
	return p.amend(wanted, more)
}

// amend changes the wanted queues further, and returns the whole edit that leads to them.
func (p *planner) amend(wanted *capacity.Tree, more capacity.Edit) (capacity.Edit, *capacity.Tree) {
	amended := capacity.NewTree(more.Onto(wanted.Keys))
	return capacity.EditBetween(p.facts.tree.Keys, amended.Keys), amended
}

// notYetShown drops the changes that overlap a planned one, or one that is listed as unmanaged.
func (p *planner) notYetShown(changes, planned []resource.Change) []resource.Change {
	return slices.DeleteFunc(changes, func(change resource.Change) bool {
		overlaps := func(other resource.Change) bool { return resource.Overlap(change.Path, other.Path) }
		return slices.ContainsFunc(planned, overlaps) || slices.ContainsFunc(p.plan.Unmanaged, overlaps)
	})
}

// noteUnverifiable lists the goal's keys that cannot be read, and where someone else's change would go unseen.
func (p *planner) noteUnverifiable() {
	const anyQueue = "queues[*]."
	if !p.facts.running.Release.Has(capacity.ReloadAfterRefusal) {
		// A refused write can leave these in force, while the scheduler shows the stored ones or none.
		p.unverifiable(anyQueue+"submit", anyQueue+"administer", anyQueue+"properties")
	}
	if !p.facts.keysUnreadable() {
		return
	}
	p.unverifiable("properties", anyQueue+"properties")
	var unseen []string
	goal := p.goal.Tree()
	for _, key := range lists.SortedKeys(goal.Keys) {
		value := goal.Keys[key]
		if value != "" && !p.facts.running.Shows(goal, key, value) {
			unseen = append(unseen, goal.PathOf(key))
		}
	}
	p.unverifiable(unseen...)
}

func (p *planner) checkAgainstCluster(edit capacity.Edit) {
	if isOff(p.facts.ACLsEnabled) && p.restrictsSubmitting(edit) {
		p.Warn(aclsOff, "queues")
	}
	if len(p.goal.PlacementRules) > 0 && p.wanted.Placement().Format != p.goal.Tree().Placement().Format {
		p.Fail(otherRulesInForce, capacity.PathOfRules)
	}
	if p.facts.Store == StoreFile {
		p.Warn(needsFileEdit, "queues")
	}
}

func (p *planner) restrictsSubmitting(edit capacity.Edit) bool {
	for key := range edit.Set {
		q, setting := p.wanted.Owner(key)
		if setting == capacity.SubmitSetting && !q.ACL(setting).Everyone() {
			return true
		}
	}
	return false
}

func (p *planner) warnOfSplits() {
	for _, path := range p.refreshTo(p.wanted).Leaving() {
		if p.wanted.Has(path) {
			p.Warn(leafSplits, capacity.PathOfQueue(path), "queue", path)
		}
	}
}

// checkWithWhatStays adds the errors that come of what is left alone. A goal with errors of its own has been reported by Check.
func (p *planner) checkWithWhatStays() {
	found := p.wanted.Errors(p.Excused)
	if len(found) == 0 || problem.HasErrors(p.goal.Check(p.Excused)) {
		return
	}
	listed := capacity.QueuePaths(p.goal.Queues)
	for _, q := range p.wanted.Queues[1:] {
		if listed[q.Parent.Path] && !listed[q.Path] && !q.Capacity(capacity.DefaultPartition).IsZero() {
			p.Fail(unlistedHoldsShare, capacity.PathOfQueue(q.Path), "queue", q.Path)
		}
	}
	p.Problems = append(p.Problems, found...)
}
