package yarn

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	stepPrepareQueues = problem.Define("stepPrepareQueues",
		"Write the queues to capacity-scheduler.xml, for the restart to load", "将队列写入 capacity-scheduler.xml，供重启时加载")
	prepareSchedulerFile = problem.Define("prepareSchedulerFile",
		"On every ResourceManager, make these changes to capacity-scheduler.xml. Do not restart yet.", "请在每台 ResourceManager 上按下列内容修改 capacity-scheduler.xml。暂时不要重启。")
	replaceSchedulerFile = problem.Define("replaceSchedulerFile",
		"On every ResourceManager, make these the only yarn.scheduler.capacity settings in capacity-scheduler.xml. Do not restart yet.",
		"请在每台 ResourceManager 上修改 capacity-scheduler.xml，使其中的 yarn.scheduler.capacity 配置项仅包含下列内容。暂时不要重启。")
	fairQueuesDropped = problem.Define("fairQueuesDropped",
		"The switch drops all of the Fair Scheduler's queues, with their limits and access lists: {queues}. The cluster will run whatever capacity-scheduler.xml holds. To keep them, first import the allocation file and convert it.",
		"此次切换将丢弃 Fair Scheduler 的所有队列及其限额和访问控制列表：{queues}。集群将按 capacity-scheduler.xml 的现有内容运行。如需保留，请先导入分配文件并进行转换。")
	fairQueuesMissing = problem.Define("fairQueuesMissing",
		"These queues of the Fair Scheduler are not in the draft, and end with the switch: {queues}.", "以下 Fair Scheduler 队列不在草稿中，切换后将不再存在：{queues}。")
	storeComesFirst = problem.Define("storeComesBeforeFile",
		"This cluster has a mutable store, which cannot be read under the Fair Scheduler. If it holds queues from earlier, the ResourceManager starts with those, and this deployment fails. Plan and deploy again then, to replace them.",
		"此集群配置了可变存储，在 Fair Scheduler 下无法读取。如果其中留有以前的队列，ResourceManager 将以这些队列启动，本次部署会失败。届时请重新生成计划并部署，以替换它们。")
	storeCameFirst = problem.Define("startedWithStoredQueues",
		"The cluster now runs the Capacity Scheduler, but with the earlier queues in its mutable store, which could not be read before the switch. Plan and deploy again to replace them with the draft's. That plan shows what it removes.",
		"集群已切换到 Capacity Scheduler，但运行的是可变存储中留有的旧队列，切换之前无法读取它们。请重新生成计划并部署，用草稿中的队列替换它们。新计划会列出将被删除的内容。")
	capacityQueuesDropped = problem.Define("capacityQueuesDropped",
		"The Fair Scheduler takes its queues from its own allocation file. These end with the switch, with their limits and access lists: {queues}.",
		"Fair Scheduler 从其自己的分配文件读取队列。以下队列及其限额和访问控制列表将在切换后失效：{queues}。")
)

// switchesToCapacity reports whether the plan starts the Capacity Scheduler in place of another.
func (p *planner) switchesToCapacity() bool {
	return p.goal.Scheduler == capacity.CapacityScheduler && p.liveScheduler != capacity.CapacityScheduler
}

// planSwitchOfQueues names the queues that a switch of scheduler ends. It returns the step that must come before
// the restart, so that the Capacity Scheduler starts with the goal's queues and no job meets any others.
func (p *planner) planSwitchOfQueues() []resource.Step {
	if p.goal.Scheduler == capacity.FairScheduler && p.facts.tree != nil {
		p.Warn(capacityQueuesDropped, "scheduler", "queues", lists.Brief(lists.SortedKeys(capacity.QueuePaths(p.facts.tree.Spec().Queues))))
	}
	if !p.switchesToCapacity() {
		return nil
	}
	p.warnOfFairQueues()
	p.CheckFirstCalculator(p.goal, p.facts.OtherTypes)
	if p.goal.Queues == nil {
		return nil
	}
	before, wanted := p.base().Tree(), p.goal.Tree()
	changed := capacity.EditBetween(before.Keys, wanted.Keys)
	if changed.Empty() { // These are the queues that ran before the cluster went over to another scheduler.
		return nil
	}
	p.plan.Changes = append(p.plan.Changes, capacity.ChangesBetween(before, wanted, changed)...)
	p.CheckAgainstRelease(capacity.Refresh{From: capacity.NewTree(nil), To: wanted, Release: p.facts.Release()}, changed, p.facts.HadoopVersion)
	p.CheckResourceTypes(wanted, changed, p.facts.OtherTypes, p.facts.HadoopVersion)
	if p.storeOutlastsRestart() {
		p.Warn(storeComesFirst, "scheduler")
	}
	file := preparedFile{Edit: capacity.EditBetween(nil, wanted.Keys), Whole: p.base().Queues == nil}
	file.Unset = changed.Unset
	return []resource.Step{{Action: actionPrepareQueues, Summary: stepPrepareQueues.With(), Data: file, Timeout: longestWait}}
}

func (p *planner) storeOutlastsRestart() bool {
	return p.facts.answers.scheduler.siteNamesMutableStore() && !p.facts.storeInMemory
}

// explainStoredQueues says why the read-back of a switch finds other queues than it prepared. The deployment does not
// go on to replace them: they may have taken jobs by now, and nobody has been shown their removal.
func (p *planner) explainStoredQueues() {
	prepared := slices.ContainsFunc(p.readBackOf, func(step resource.Step) bool { return step.Action == actionPrepareQueues })
	if prepared && p.liveScheduler == capacity.CapacityScheduler && p.storeOutlastsRestart() && !p.edit.Empty() {
		p.plan.Cause = []problem.Problem{storeCameFirst.ErrorAt("queues")}
	}
}

// preparedFile is the data of a prepareQueues step.
type preparedFile struct {
	capacity.Edit
	// Whole is set where no queues were applied before. The file then holds some that never ran, such as Hadoop's examples, and their keys go.
	Whole bool `json:"whole,omitempty"`
}

func (p *planner) warnOfFairQueues() {
	var ending []string
	kept := capacity.QueuePaths(p.goal.Queues)
	for _, q := range p.facts.reported.FairQueues {
		if !kept[q.Path] && q.Path != capacity.Root {
			ending = append(ending, q.Path)
		}
	}
	switch {
	case ending == nil:
	case p.goal.Queues == nil:
		p.Warn(fairQueuesDropped, "scheduler", "queues", lists.Brief(ending))
	default:
		p.Warn(fairQueuesMissing, "scheduler", "queues", lists.Brief(ending))
	}
}

// prepareQueues edits a file that is not in force yet. Only an agent can read that back.
func (a attempt) prepareQueues(ctx context.Context, file preparedFile) (resource.Outcome, error) {
	info, err := a.Info(ctx)
	if err != nil {
		return resource.Done, err
	}
	inFile, reported := a.agents().SchedulerKeys()
	edit := file.Edit
	// An agent writes only the scheduler's own keys, so others that the file has already must not be asked of it.
	maps.DeleteFunc(edit.Set, func(key, value string) bool {
		return !strings.HasPrefix(key, capacity.KeyPrefix) && inFile[key] == value
	})
	if file.Whole {
		edit.Unset = slices.DeleteFunc(capacity.EditBetween(inFile, edit.Set).Unset, func(key string) bool { return !strings.HasPrefix(key, capacity.KeyPrefix) })
	}
	seen := handover.Effect{InForce: !reported || edit.HoldsIn(inFile), Readable: reported}
	outcome, err := a.handOver().Make(handover.SchedulerEdit(edit), capacity.ReleaseOf(info.HadoopVersion), seen)
	if asked := outcome.Instructions; asked != nil && asked.File != "" {
		asked.Summary, asked.Command = prepareSchedulerFile.With(), ""
		if file.Whole {
			asked.Summary = replaceSchedulerFile.With()
		}
	}
	return outcome, err
}
