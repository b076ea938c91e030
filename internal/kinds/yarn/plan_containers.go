package yarn

import (
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	containerLowered = problem.Define("largestContainerLowered",
		"The largest container of {queue} would drop from {from} to {to} {type}, and YARN refuses that for a queue that exists. Set it on a new queue, and move the jobs there.",
		"{queue} 的容器最大规格将从 {from} 降至 {to} {type}，而 YARN 不允许调低已有队列的该值。请在新队列上设置，并将作业迁移过去。")
	containerBelowClusters = problem.Define("largestContainerBelowClusters",
		"The largest container of {queue} would drop from the cluster's {from} to {to} {type}, and YARN refuses that for a queue that exists. Set it on a new queue, and move the jobs there. "+
			"If the queue has a limit already, which this cluster does not show, leave the setting out and that limit stays.",
		"{queue} 的容器最大规格将从集群的 {from} 降至 {to} {type}，而 YARN 不允许调低已有队列的该值。请在新队列上设置，并将作业迁移过去。"+
			"如果该队列已有限制（此集群无法显示），去掉该配置项即可保留原限制。")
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
		mayHaveUnseenLimit := p.facts.keysUnreadable() && !lowering.HadOwn
		// The first spec of a cluster that was never pulled is often the cluster's own file, with the limits that it runs with.
		isFirstSpec := p.base().Queues == nil
		switch {
		case lowering.Unsure, mayHaveUnseenLimit && (isFirstSpec || p.facts.Store != StoreMutable):
			p.Warn(containerMayBeLowered, lowering.Path, args...)
		case mayHaveUnseenLimit:
			p.Fail(containerBelowClusters, lowering.Path, args...)
		case p.facts.Store == StoreMutable:
			p.Fail(containerLowered, lowering.Path, args...)
		default:
			w.restartForKeys = true
			p.Warn(containerLoweredByRestart, lowering.Path, args...)
		}
	}
}
