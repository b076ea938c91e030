package capacity

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	rootWithoutChildren = problem.Define("rootNeedsChildren", "root needs at least one sub-queue.", "root 至少需要一个子队列。")
	labelBeyondParent   = problem.Define("labelNotInParent",
		"{queue} lists the label {label}, but its parent may use only: {allowed}.", "{queue} 配置了调度标签 {label}，但其父队列只能使用：{allowed}。")
	defaultLabelClosed = problem.Define("defaultLabelNotAccessible",
		"The default label of {queue} is {label}, but it may use only: {allowed}.", "{queue} 的默认标签表达式为 {label}，但它只能使用：{allowed}。")
	badState         = problem.Define("badQueueState", "The state of {queue} is \"{value}\", but must be RUNNING or STOPPED.", "{queue} 的状态为“{value}”，但只能是 RUNNING 或 STOPPED。")
	runningInStopped = problem.Define("runningUnderStoppedParent", "{queue} cannot be RUNNING while {parent} is STOPPED.", "{parent} 已停止，其下的 {queue} 不能处于 RUNNING 状态。")
	wrongOrdering    = problem.Define("wrongOrderingPolicy",
		"ordering-policy of {queue} is {value}. fifo and fair are for leaves, and utilization and priority-utilization for parents and reservable queues.",
		"{queue} 的 ordering-policy 为 {value}。fifo 和 fair 仅适用于叶子队列，utilization 和 priority-utilization 仅适用于父队列和 reservable 队列。")
	aclWithoutEffect = problem.Define("aclRestrictsNobody",
		"Everyone may submit to {queue}, because {ancestor} lets everyone in. Close its submit and administer lists to make this one count.",
		"由于 {ancestor} 对所有人开放，任何人都可以向 {queue} 提交作业。需收紧其提交和管理权限，此处的限制才会生效。")
)

func (f *Findings) checkTree(t *Tree) {
	if root := t.Root(); len(root.Children) == 0 && !root.CreatesChildren() {
		f.Fail(rootWithoutChildren, PathOfQueue(Root))
	}
	legacy := t.legacy()
	for _, q := range t.Queues {
		f.checkShares(q)
		if legacy && q.Parent != nil {
			f.checkOneMode(q)
		}
		if legacy && len(q.Children) > 0 {
			f.checkFamily(q)
		}
		for _, setting := range q.settingsWhere(listsNames) {
			if hasFalseSeparator(q.raw(setting)) {
				f.checkSeparators(q.PathOf(setting), q.raw(setting))
			}
			f.checkACLSpacing(q, setting)
		}
		f.checkAccess(q)
		f.checkBehaviour(q)
	}
	f.checkSettings(t)
	f.checkDynamic(t)
	f.checkPlacement(t)
}

func (f *Findings) checkAccess(q *TreeQueue) {
	if q.Parent == nil {
		return
	}
	for _, label := range q.Labels {
		if label == DefaultPartition {
			f.Fail(ReservedLabel, q.PathOf(LabelsSetting))
		} else if !q.Parent.MayUse(label) && !unresolved(label) {
			f.Fail(labelBeyondParent, q.PathOf(LabelsSetting), "queue", q.Path, "label", label, "allowed", q.Parent.UsablePartitions())
		}
	}
	label := q.DefaultLabel
	switch {
	case label == DefaultPartition:
		f.Fail(ReservedLabel, q.PathOf(DefaultLabelSetting))
	case label == "" || unresolved(label) || !q.IsLeaf():
	case !labelName.MatchString(label):
		f.Fail(badLabelName, q.PathOf(DefaultLabelSetting), "label", label)
	case !q.MayUse(label):
		f.Fail(defaultLabelClosed, q.PathOf(DefaultLabelSetting), "queue", q.Path, "label", label, "allowed", q.UsablePartitions())
	}
	if q.Settings[SubmitSetting] != "" && !q.opens(SubmitSetting) && f.warnings < mostFindings {
		if open := q.OpenedBy(); open != nil {
			f.Warn(aclWithoutEffect, q.PathOf(SubmitSetting), "queue", q.Path, "ancestor", open.Path)
		}
	}
}

func (f *Findings) checkBehaviour(q *TreeQueue) {
	state := strings.ToUpper(q.raw(StateSetting))
	switch {
	case state == StateRunning && q.StoppedBy() != nil:
		f.Fail(runningInStopped, q.PathOf(StateSetting), "queue", q.Path, "parent", q.StoppedBy().Path)
	case state != "" && state != StateRunning && state != StateStopped && !unresolved(state):
		f.Fail(badState, q.PathOf(StateSetting), "queue", q.Path, "value", q.raw(StateSetting))
	}
	if policy := q.get(OrderingSetting); q.Settings[OrderingSetting] != "" && !OrderingFits(policy, q.isLeafToYARN()) {
		f.Fail(wrongOrdering, q.PathOf(OrderingSetting), "queue", q.Path, "value", policy)
	}
}

// OrderingFits lets through a class name, which only the ResourceManager can judge.
func OrderingFits(policy string, leaf bool) bool {
	sort := OnParents
	if leaf {
		sort = OnLeaves
	}
	return slices.Contains(FindSetting(OrderingSetting, sort).Choices, policy) || strings.Contains(policy, ".") || unresolved(policy)
}

// Errors returns what YARN would refuse in the tree.
func (t *Tree) Errors(excused KnownErrors) []problem.Problem {
	f := Findings{Excused: excused}
	f.checkTree(t)
	return slices.DeleteFunc(f.Problems, func(p problem.Problem) bool { return p.Severity != problem.SeverityError })
}
