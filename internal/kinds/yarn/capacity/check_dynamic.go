package capacity

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	templateUnused = problem.Define("templateUnused",
		"{queue} has a template under {template}, but does not create queues that way, so it has no effect. Set {setting} to true.",
		"{queue} 在 {template} 下配置了模板，但并未以该方式创建队列，因此不起作用。请将 {setting} 设为 true。")
	createsBothWays = problem.Define("createsQueuesBothWays",
		"{queue} is set to create queues in both the legacy and the flexible way. YARN uses the legacy one.", "{queue} 同时开启了传统和灵活两种自动创建方式，YARN 将采用传统方式。")
	legacyWithChildren = problem.Define("legacyParentHasQueues",
		"{queue} creates its sub-queues in the legacy way, so it can have none that are configured.", "{queue} 以传统方式自动创建子队列，因此不能有已配置的子队列。")
	templateModeDiffers = problem.Define("templateModeDiffers",
		"The template of {queue} gives a share of \"{value}\", which does not go with the queue's own. Use amounts under amounts, and a percentage otherwise.",
		"{queue} 的模板份额为“{value}”，与该队列自身的份额写法不匹配。父队列使用绝对资源量时请用绝对资源量，否则请用百分比。")
	templateWithoutShare = problem.Define("templateWithoutShare",
		"The queues that {queue} creates get no share, so their jobs may never start. Set leaf-queue-template.capacity.", "{queue} 自动创建的队列没有资源份额，其作业可能永远无法启动。请设置 leaf-queue-template.capacity。")
	templateNeedsWeight = problem.Define("templateNeedsWeight",
		"{key} is \"{value}\", but a flexible template takes only a weight, such as 1w. With any other share, the first job that creates a queue stops the ResourceManager.",
		"{key} 的值为“{value}”，但灵活模板只能使用权重，例如 1w。使用其他写法时，第一个创建队列的作业会导致 ResourceManager 停止。")
	creationNeedsWeights = problem.Define("creationNeedsWeights",
		"{queue} will create no queue, because its sub-queues do not have weights. Convert their shares to weights.", "{queue} 的子队列未使用权重，因此它不会创建任何队列。请将它们的份额转换为权重。")
	templateListOnce = problem.Define("templateListAdmitsOnce",
		"YARN heeds a template's access list for a queue that it has created only after the next refresh, so a user's second job can be refused. List these users on {queue} too.",
		"对于自动创建的队列，YARN 要到下次刷新后才会采用模板中的访问名单，因此用户的第二个作业可能被拒绝。请同时在 {queue} 上为这些用户授权。")
	refreshMayFail = problem.Define("withinShareBlocksRefresh",
		"With fail-on-exceeding-parent-capacity, YARN refuses every change of the queues once those that {queue} has created hold more than {percent}% of it. Switch it off in the same deploy to get through.",
		"开启 fail-on-exceeding-parent-capacity 后，一旦 {queue} 自动创建的队列合计占其 {percent}% 以上，YARN 会拒绝所有队列变更。可在同一次部署中关闭该配置以完成变更。")
	emptyParentOfAmounts = problem.Define("flexibleParentHasAmounts",
		"{queue} has amounts and no configured sub-queue, so YARN would refuse every later change of the queues. Give it a percentage or a weight, or let it create queues in the legacy way.",
		"{queue} 使用绝对资源量且没有已配置的子队列，YARN 将拒绝此后的所有队列变更。请改用百分比或权重，或改用传统方式创建队列。")
	reservableWhileRunning = problem.Define("reservableWhileRunning",
		"YARN cannot make {queue} reservable while it runs. Stop it and deploy first, or add a new queue.", "YARN 无法在 {queue} 运行期间将其设为 reservable。请先停止该队列并部署，或新建一个队列。")
	creationFixed = problem.Define("legacyCreationFixed",
		"YARN cannot switch {setting} of the parent {queue} while it runs. Add a new queue with the setting that you want, and remove this one.",
		"YARN 无法在运行期间切换父队列 {queue} 的 {setting}。请新建一个具有所需配置的队列，并删除此队列。")
)

// checkDynamic judges each queue's templates by a queue that it would make from them.
func (f *Findings) checkDynamic(t *Tree) {
	for _, q := range t.Queues {
		f.warnOfUnusedTemplates(q)
		switch {
		case q.createsLeaves():
			f.checkLegacyParent(q)
		case q.createsFlexibly():
			f.checkFlexibleParent(q)
		}
	}
}

func (f *Findings) warnOfUnusedTemplates(q *TreeQueue) {
	inTemplate := func(setting string) bool { return strings.Contains(setting, "template.") && q.Settings[setting] != "" }
	warned := map[string]bool{}
	for _, setting := range q.settingsWhere(inTemplate) {
		template, needed := ReadQueueKey(setting, OnParents).Template, flexibleFamily+"enabled"
		if template == nil || warned[template.Prefix] {
			continue
		}
		if template.Prefix == legacyTemplate {
			needed = legacyFamily + "enabled"
		}
		if !q.enabled(needed) && !unresolved(q.get(needed)) {
			warned[template.Prefix] = true
			f.Warn(templateUnused, q.PathOf(setting), "queue", q.Path, "template", strings.TrimSuffix(template.Prefix, "."), "setting", needed)
		}
	}
}

func (f *Findings) checkLegacyParent(q *TreeQueue) {
	at := q.PathOf(legacyFamily + "enabled")
	if q.enabled(flexibleFamily + "enabled") {
		f.Warn(createsBothWays, at, "queue", q.Path)
	}
	if len(q.Children) > 0 {
		f.Fail(legacyWithChildren, at, "queue", q.Path)
	}
	// YARN compares the children's part of the parent with the parent's part of its own.
	if own := q.Capacity(DefaultPartition); q.enabled(withinShareOnly) && q.Parent != nil {
		if own.Mode == ModeWeight {
			own.Number = 0
		}
		if own.Mode != ModeAbsolute && own.Number < whole {
			f.Warn(refreshMayFail, q.PathOf(withinShareOnly), "queue", q.Path, "percent", FormatNumber(own.Number, shareDecimals))
		}
	}
	leaf := q.newChild(Wildcard, true)
	f.checkMade(leaf)
	// In mixed mode, YARN takes amounts without memory for a percentage.
	own := q.Capacity(DefaultPartition)
	underAmounts := own.Mode == ModeAbsolute && (q.tree.legacy() || !own.lacksMemory())
	for _, partition := range leaf.AllPartitions() {
		share, setting := leaf.Capacity(partition), PartitionSetting(partition, CapacitySetting)
		args := []any{"queue", q.Path, "value", leaf.get(setting)}
		switch {
		case !share.readable(), share.IsZero():
		case share.Mode == ModeAbsolute && !underAmounts:
			f.Fail(templateModeDiffers, leaf.PathOf(setting), args...)
		case q.tree.legacy() && share.Mode != ModeAbsolute && (underAmounts || share.Mode != ModePercent):
			f.Warn(templateModeDiffers, leaf.PathOf(setting), args...)
		}
		if partition != DefaultPartition && !slices.Contains(q.Partitions, partition) && !slices.Contains(q.Labels, partition) {
			f.Fail(labelBeyondParent, leaf.PathOf(setting), "queue", leaf.Path, "label", partition, "allowed", q.UsablePartitions())
		}
	}
	if !slices.ContainsFunc(leaf.shares, func(share readShare) bool { return !share.capacity.IsZero() }) {
		f.Warn(templateWithoutShare, at, "queue", q.Path)
	}
}

func (f *Findings) checkFlexibleParent(q *TreeQueue) {
	if !q.takesWeights() {
		f.Warn(creationNeedsWeights, q.PathOf(flexibleFamily+"enabled"), "queue", q.Path)
	}
	// YARN takes no children for weights, and compares them with the parent only from the second refresh on.
	if q.tree.legacy() && len(q.Children) == 0 && q.hasAnAmount() {
		f.Fail(emptyParentOfAmounts, q.PathOf(flexibleFamily+"enabled"), "queue", q.Path)
	}
	made := []*TreeQueue{q.newChild(Wildcard, true)}
	if q.creationDepth() > 1 {
		between := q.newChild(Wildcard, false)
		made = append(made, between, between.newChild(Wildcard, true))
	}
	// One key can reach several of these, and is reported for the first.
	all := Findings{Excused: f.Excused, seen: f.seen}
	for _, child := range made {
		all.checkMade(child)
		for _, partition := range child.AllPartitions() {
			share, setting := child.Capacity(partition), PartitionSetting(partition, CapacitySetting)
			if q.tree.legacy() && share.readable() && share.Mode != ModeWeight && !share.IsZero() {
				all.Fail(templateNeedsWeight, child.PathOf(setting), "key", child.origin.keys[setting], "value", child.get(setting))
			}
		}
	}
	f.addDistinct(all.Problems)
}

func (f *Findings) addDistinct(problems []problem.Problem) {
	for i, p := range problems {
		if slices.ContainsFunc(problems[:i], func(other problem.Problem) bool { return other.Code == p.Code && other.Path == p.Path }) {
			continue
		}
		count := &f.warnings
		if p.Severity == problem.SeverityError {
			count = &f.errors
		}
		if *count++; *count <= mostFindings {
			f.Problems = append(f.Problems, p)
		}
	}
}

// checkMade holds a queue that a template would make to the rules of a configured one.
func (f *Findings) checkMade(q *TreeQueue) {
	for _, partition := range q.AllPartitions() {
		readable := f.checkAmount(q, partition, CapacitySetting)
		if f.checkAmount(q, partition, MaximumSetting) && readable && q.exceedsMaximum(partition) {
			f.Fail(maximumBelowShare, q.PathOf(PartitionSetting(partition, MaximumSetting)), "queue", q.Path, "partition", partition)
		}
	}
	f.checkAccess(q)
	configured := q.configuredAncestor()
	for _, setting := range []string{SubmitSetting, AdministerSetting} {
		if acl := q.ACL(setting); !configured.admitsAll(acl) {
			f.Warn(templateListOnce, q.PathOf(setting), "queue", configured.Path)
		}
	}
}

// admitsAll reports whether the lists of the queue and its ancestors have each name of another list.
func (q *TreeQueue) admitsAll(acl ACL) bool {
	admitted := func(job Submission) bool {
		for above := range q.Lineage {
			if _, admits := above.admits(job); admits {
				return true
			}
		}
		return false
	}
	return !slices.ContainsFunc(acl.Users, func(user string) bool { return !admitted(Submission{User: user}) }) &&
		!slices.ContainsFunc(acl.Groups, func(group string) bool { return !admitted(Submission{Groups: []string{group}}) })
}

// checkCreationStays refuses what CapacitySchedulerConfigValidator.validateQueueHierarchy does. To YARN, a reservable queue is a parent.
func (f *Findings) checkCreationStays(c Refresh) {
	const setting = legacyFamily + "enabled"
	for _, wanted := range c.To.Queues {
		switch now := c.From.Queue(wanted.Path); {
		case now == nil:
		case !now.IsLeaf() && now.createsLeaves() != wanted.createsLeaves():
			f.Fail(creationFixed, wanted.PathOf(setting), "queue", wanted.Path, "setting", setting)
		case now.IsLeaf() && now.StoppedBy() == nil && !now.enabled(reservableSetting) && wanted.enabled(reservableSetting):
			f.Fail(reservableWhileRunning, wanted.PathOf(reservableSetting), "queue", wanted.Path)
		}
	}
}
