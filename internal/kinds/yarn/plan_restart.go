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
	stepRestartManager = problem.Define("stepRestartManager", "Restart the ResourceManager", "重启 ResourceManager")

	readAtStart = problem.Define("keyReadAtStart",
		"The scheduler reads {key} only when the ResourceManager starts, so this deploy includes a restart.",
		"调度器仅在 ResourceManager 启动时读取 {key}，因此本次部署包含一次重启。")
	storedKeyStopsStart = problem.Define("storedKeyStopsNextStart",
		"The cluster has stored {key} = {value}, but runs without it, and may not start again with it. This deploy leaves it alone. Correct it before the next restart.",
		"集群已保存 {key} = {value}，但并未以该值运行，且可能无法以该值再次启动。本次部署不会改动它。请在下次重启前更正。")
	weightOutlives = problem.Define("weightKeptUntilRestart",
		"YARN would go on guaranteeing {queue} what its former weight gave it, so this deploy includes a restart.",
		"YARN 会继续按 {queue} 原来的权重为其保障资源，因此本次部署包含一次重启。")
	templateRecast = problem.Define("templateModeKeptUntilRestart",
		"One refresh would read the template of {queue} in that queue's former mode, so this deploy includes a restart.",
		"单次刷新会按 {queue} 原来的份额模式读取其模板，因此本次部署包含一次重启。")
	labelShareOutlives = problem.Define("labelShareKeptUntilRestart",
		"{queue} loses its share of {partition} but may still use that label, and YARN would let it run there, so this deploy includes a restart. To do without one, take the label off the queue's list.",
		"{queue} 将失去分区 {partition} 的资源份额但仍可使用该标签，YARN 仍会允许它在该分区运行，因此本次部署包含一次重启。如不想重启，请从该队列的可用标签中移除该标签。")
	labelShareLeft = problem.Define("formerLabelShareInForce",
		"{queue} has no share of {partition}, but YARN still gives it a former one. Put this drift back to clear it.",
		"{queue} 在分区 {partition} 没有资源份额，但 YARN 仍在沿用其原来的份额。恢复此漂移即可清除。")
	restartNeedsOperator = problem.Define("restartNeedsOperator",
		"This change needs a ResourceManager restart, which affects every queue. Ask an operator to deploy it.",
		"此变更需要重启 ResourceManager，会影响所有队列。请联系运维人员部署。")
	restartEmptiesStore = problem.Define("restartEmptiesStore",
		"This change needs a ResourceManager restart, but the cluster keeps its queues in the memory store, which a restart empties. Move it to another store first.",
		"此变更需要重启 ResourceManager，但该集群的队列保存在 memory 存储中，重启后会丢失。请先改用其他存储。")
)

// afterWrite is what a plan needs beyond writing its keys and loading them.
type afterWrite struct {
	restartForKeys, restartForShares bool
	// clearShares is set if further writes must clear a former share of a label.
	clearShares bool
	// changes are those that only the running scheduler shows.
	changes []resource.Change
}

func (w afterWrite) restart() bool { return w.restartForKeys || w.restartForShares }

// planAfterWrite finds where the scheduler would differ from the wanted keys although it had loaded them.
func (p *planner) planAfterWrite(edit capacity.Edit, wanted *capacity.Tree) (w afterWrite) {
	p.planStartKeys(&w, edit, wanted)
	p.planContainers(&w, edit, wanted)
	p.planLabelLeftovers(&w, wanted)
	if p.facts.Store != StoreMutable {
		for _, path := range p.facts.running.KeptWeights(wanted, edit) {
			w.restartForShares = true
			p.Warn(weightOutlives, capacity.PathOfQueue(path), "queue", path)
		}
		for _, path := range p.refreshTo(wanted).RecastParents() {
			w.restartForKeys = true
			p.Warn(templateRecast, capacity.PathOfQueue(path), "queue", path)
		}
	}
	return w
}

// checkRestart is for a change of the queues that needs one.
func (p *planner) checkRestart() {
	p.restarts = true
	p.Warn(needsRestart, "queues")
	if p.facts.storeInMemory {
		p.Fail(restartEmptiesStore, "queues")
	}
	if p.delegated && handover.MayRestart(p.reports) {
		p.Fail(restartNeedsOperator, "queues")
	}
}

// planStartKeys deals with the keys that are read only at the start. Where the scheduler does not show
// such a key, it is taken to run with what was last applied, and the key is unverifiable.
func (p *planner) planStartKeys(w *afterWrite, edit capacity.Edit, wanted *capacity.Tree) {
	running, live := p.facts.running, p.facts.tree.Keys
	release, base := running.Release, capacity.SpecOf(resource.Document{"properties": p.applied["properties"]}).Properties
	if key, found := running.RunsUnwrittenCalculator(wanted.Keys); found && base[key] == "" {
		p.unverifiable(capacity.PathOfProperty("", key))
	}
	for _, key := range lists.Union(lists.SortedKeys(p.goal.Properties), lists.SortedKeys(base)) {
		if !release.ReadsAtStart(key) {
			continue
		}
		path, value := capacity.PathOfProperty("", key), wanted.Keys[key]
		started, shown := running.StartedWith(key, live[key])
		if !shown {
			p.unverifiable(path)
			started = live[key]
			// The store has the value already, as after a deployment that was cancelled before its restart.
			if release.StartsAlike(key, started, value) && p.facts.lastApplied.Queues != nil && base[key] != p.goal.Properties[key] {
				started = p.facts.lastApplied.Properties[key]
			}
		}
		if release.StartsAlike(key, started, value) {
			continue
		}
		isUntouched := !slices.Contains(edit.Keys(), key) && base[key] == p.goal.Properties[key]
		forDrift := !p.toDeploy && p.readBackOf == nil
		if isUntouched && !forDrift && !running.StartsWith(wanted, key) {
			p.unstartable = append(p.unstartable, key)
			continue
		}
		w.restartForKeys = true
		p.Warn(readAtStart, path, "key", key)
		p.CheckStartsWith(wanted, key, running)
		if !slices.Contains(edit.Keys(), key) {
			w.changes = append(w.changes, resource.NewChange(path, valueOrNil(started), valueOrNil(value)))
		}
	}
}

// checkUnstartable lets a plan through that changes something else and needs no restart.
func (p *planner) checkUnstartable() {
	for _, key := range p.unstartable {
		if p.toDeploy && (p.restarts || len(p.plan.Steps) == 0) {
			p.CheckStartsWith(p.wanted, key, p.facts.running)
		} else {
			p.Warn(storedKeyStopsStart, capacity.PathOfProperty("", key), "key", key, "value", p.wanted.Keys[key])
		}
	}
}

func valueOrNil(value string) any {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	return value
}

// planLabelLeftovers clears the former shares that this plan takes away. Others are drift that it leaves alone.
func (p *planner) planLabelLeftovers(w *afterWrite, wanted *capacity.Tree) {
	for _, left := range p.facts.running.LabelLeftovers(p.facts.tree, wanted, p.wantedLabels) {
		path := resource.ItemPath(resource.FieldPath(capacity.PathOfQueue(left.Queue), "shares"), left.Label)
		if !left.Coming {
			applied := p.base().Tree().Queue(left.Queue)
			if applied == nil || !slices.Contains(applied.Partitions, left.Label) {
				p.unmanaged(path, left.Share)
				p.Warn(labelShareLeft, path, "queue", left.Queue, "partition", left.Label)
				continue
			}
			w.changes = append(w.changes, resource.NewChange(path, resource.Plain(left.Share), nil))
		}
		if p.facts.running.CanClearLeftovers() && p.facts.Store == StoreMutable {
			w.clearShares = true
			continue
		}
		w.restartForShares = true
		p.Warn(labelShareOutlives, path, "queue", left.Queue, "partition", left.Label)
	}
}

// restartSteps is the restart that follows a write over the API, or that needs no write.
func (p *planner) restartSteps(w afterWrite) []resource.Step {
	if !w.restart() {
		return nil
	}
	return []resource.Step{{
		Action: actionRestartManager, Summary: stepRestartManager.With(), Data: managerRestart{OnlyForShares: !w.restartForKeys},
		Timeout: longestWait, Destructive: handover.MayRestart(p.reports),
	}}
}
