package yarn

import (
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	containerLowered = problem.Define("largestContainerLowered",
		"The largest container of {queue} would drop from {from} to {to} {type}, and YARN refuses that for a queue that exists. Set it on a new queue, and move the jobs there.",
		"{queue} 的容器最大规格将从 {from} 降至 {to} {type}，而 YARN 不允许调低已有队列的该值。请在新队列上设置，并将作业迁移过去。")
	containerBelowClusters = problem.Define("largestContainerBelowClusters",
		"The largest container of {queue} would drop from the cluster's {from} to {to} {type}, and YARN refuses that for a queue that exists. Set it on a new queue, and move the jobs there.",
		"{queue} 的容器最大规格将从集群的 {from} 降至 {to} {type}，而 YARN 不允许调低已有队列的该值。请在新队列上设置，并将作业迁移过去。")
	containerUnseen = problem.Define("largestContainerUnseen",
		"This cluster does not show the largest container of {queue}, so the deploy needs confirming, and writes {to} {type} before anything else. "+
			"If the queue allows more, YARN refuses and the deploy stops there. If it allows less, its limit is raised for good.",
		"此集群无法显示 {queue} 的容器最大规格，因此本次部署需要确认，并会最先写入 {to} {type}。"+
			"如果该队列当前的上限更高，YARN 会拒绝，部署就此停止；如果更低，上限将被调高且无法恢复。")
	containerMayBeLowered = problem.Define("largestContainerMayBeLowered",
		"YARN refuses to lower the largest container of {queue} to {to} {type}, unless the queue has that limit already. This cluster does not show whether it has.",
		"除非 {queue} 已有该限制，否则 YARN 会拒绝将其容器最大规格调低至 {to} {type}。此集群无法显示当前的限制。")
	containerLoweredByRestart = problem.Define("largestContainerLoweredByRestart",
		"No refresh lowers the largest container of {queue} from {from} to {to} {type}, so this deploy includes a restart.",
		"刷新无法将 {queue} 的容器最大规格从 {from} 调低至 {to} {type}，因此本次部署包含一次重启。")
)

// planContainers judges changes to the largest containers. A lower one takes a restart from the file, and no mutable store takes it at all.
func (p *planner) planContainers(w *afterWrite, edit capacity.Edit, wanted *capacity.Tree) {
	if !edit.ChangesContainers() {
		return
	}
	cluster := p.facts.Cluster()
	p.CheckContainers(cluster, wanted)
	for _, lowering := range cluster.Lowerings(p.facts.tree, wanted, p.facts.OtherTypes) {
		args := []any{"queue", lowering.Queue, "type", lowering.Type, "from", lowering.From, "to", lowering.To}
		mayHaveUnseenLimit := p.facts.keysUnreadable() && !lowering.HadOwn && !lowering.HadNone
		switch {
		case mayHaveUnseenLimit && p.facts.Store == StoreMutable:
			p.Warn(containerUnseen, lowering.Path, args...)
			if value, isWritten := edit.Set[lowering.Key]; isWritten {
				p.unseenLimits.Put(lowering.Key, value)
			}
		case mayHaveUnseenLimit, lowering.Unsure:
			p.Warn(containerMayBeLowered, lowering.Path, args...)
		case p.facts.storeIsWriteOnly() && !lowering.HadOwn:
			p.Fail(containerBelowClusters, lowering.Path, args...)
		case p.facts.Store == StoreMutable:
			p.Fail(containerLowered, lowering.Path, args...)
		default:
			w.restartForKeys = true
			p.Warn(containerLoweredByRestart, lowering.Path, args...)
		}
	}
}

// unseenLimitSteps start a plan, so that nothing else has changed if YARN refuses one. Each queue has a write of its
// own: a refused write would leave another queue's limit raised but not stored, and YARN would then refuse every later one.
func (p *planner) unseenLimitSteps() (steps []resource.Step) {
	byQueue := map[string]capacity.Edit{}
	for key, value := range p.unseenLimits.Set {
		owner, _ := capacity.SplitPath(key)
		limits := byQueue[owner]
		limits.Put(key, value)
		byQueue[owner] = limits
	}
	for _, owner := range lists.SortedKeys(byQueue) {
		steps = append(steps, resource.Step{
			Action: actionUpdateQueues, Summary: stepTryLimits.With("settings", settingNames(byQueue[owner].Keys())), Destructive: true,
			Data: queueUpdate{FileEdit: handover.SchedulerEdit(byQueue[owner])}, Undo: p.reloadStep(halfDone{}),
		})
	}
	return steps
}
