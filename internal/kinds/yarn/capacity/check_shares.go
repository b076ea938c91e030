package capacity

import (
	"math"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const (
	// Shares are summed as whole billionths of a percent, which is exact for anything that YARN can tell apart.
	shareDecimals  = 9
	sharePrecision = 1e9
	// YARN allows 0.05, in 32-bit floats. Exactly that much passes or fails by rounding, so it is refused.
	sumTolerance   = 0.05 * sharePrecision
	heaviestWeight = 10_000
)

var (
	badShare = problem.Define("badShare",
		"{setting} of {queue} is \"{value}\". Write a percentage such as 40, a weight such as 2w, or whole amounts such as [memory=4096,vcores=4].",
		"{queue} 的 {setting} 为“{value}”。请填写百分比（如 40）、权重（如 2w）或整数资源量（如 [memory=4096,vcores=4]）。")
	shareOutOfRange = problem.Define("shareOutOfRange",
		"{setting} of {queue} is {value}, but must be from 0 to {limit}. Correct it or remove it.", "{queue} 的 {setting} 为 {value}，但必须在 0 到 {limit} 之间。请修改或删除该配置项。")
	sharesTooLow = problem.Define("sharesBelow100",
		"In {partition}, the shares under {parent} total {sum}%: {missing}% is missing.", "在分区 {partition} 中，{parent} 的子队列资源份额总和为 {sum}%，还差 {missing}%。")
	sharesTooHigh = problem.Define("sharesAbove100",
		"In {partition}, the shares under {parent} total {sum}%: {excess}% too much.", "在分区 {partition} 中，{parent} 的子队列资源份额总和为 {sum}%，超出 {excess}%。")
	sharesOfNothing = problem.Define("sharesUnderZeroParent",
		"{parent} has no share of {partition}, so its sub-queues must total 0% there, not {sum}%.", "{parent} 在分区 {partition} 中没有资源份额，其子队列的份额总和必须为 0%，而不是 {sum}%。")
	shareLeftOver = problem.Define("labelShareLeftOver",
		"No queue under root has a share of {partition}, so YARN refuses the settings that remain for it. Remove them, or give a queue a share.",
		"root 下没有队列拥有分区 {partition} 的资源份额，YARN 会拒绝残留的相关配置。请将其删除，或为某个队列分配份额。")
	mixedModes = problem.Define("mixedShareModes",
		"The shares of {parent} and its sub-queues mix {modes}. That needs Hadoop 3.4 with legacy-queue-mode.enabled=false.",
		"{parent} 及其子队列的资源份额混用了 {modes}。这需要 Hadoop 3.4 且 legacy-queue-mode.enabled=false。")
	amountsOnOneLevel = problem.Define("amountsOnOneLevel",
		"Either {parent} or its sub-queues have an amount of memory, but not both. YARN takes an empty share for 0%, and refuses that above or below amounts.",
		"{parent} 与其子队列中只有一方配置了内存量。YARN 会把空份额视为 0%，且不允许其与上级或下级的绝对资源量混用。")
	amountMissing = problem.Define("shareMustBeAnAmount",
		"{queue} has an amount of {other}, so YARN wants one of {partition} too. Write it in brackets, as in [memory=1024,vcores=1].",
		"{queue} 在分区 {other} 中使用绝对资源量，因此 YARN 要求其在分区 {partition} 中也使用绝对资源量。请用方括号填写，例如 [memory=1024,vcores=1]。")
	maximumBelowShare = problem.Define("maximumBelowShare", "In {partition}, the maximum of {queue} is below its share.", "在分区 {partition} 中，{queue} 的最大资源份额小于其资源份额。")
	beyondParent      = problem.Define("resourcesBeyondParent",
		"In {partition}, the sub-queues of {parent} are given more memory than it has.", "在分区 {partition} 中，{parent} 的子队列分得的内存超过了其自身。")
	shareWithoutAccess = problem.Define("shareWithoutAccess",
		"{queue} has a share of {partition} but may not use that label, so the share would serve nobody.", "{queue} 拥有分区 {partition} 的资源份额，却不能使用该标签，这部分资源将无人可用。")
	noShareOfLabel = problem.Define("noShareOfLabel",
		"{queue} may use {partition} but has 0% of it, so its jobs there will wait in ACCEPTED.", "{queue} 可以使用标签 {partition}，但资源份额为 0%，其作业将停留在 ACCEPTED 状态。")
	ancestorWithoutShare = problem.Define("ancestorHasNoShare",
		"{queue} has 0% of {partition}, because {ancestor} has no share of it. Its jobs there will wait in ACCEPTED.",
		"由于 {ancestor} 没有分区 {partition} 的资源份额，{queue} 实际得到 0%，其作业将停留在 ACCEPTED 状态。")
	runsNothing = problem.Define("queueRunsNothing", "{queue} has no share of any partition, so it may be unable to run anything.", "{queue} 在任何分区中都没有资源份额，可能无法运行任何作业。")
)

func (f *Findings) checkShares(q *TreeQueue) {
	for _, share := range q.shares {
		partition := share.partition
		readable := f.checkAmount(q, partition, CapacitySetting)
		if !f.checkAmount(q, partition, MaximumSetting) || !readable {
			continue
		}
		if q.exceedsMaximum(partition) {
			f.Fail(maximumBelowShare, q.PathOf(PartitionSetting(partition, MaximumSetting)), "queue", q.Path, "partition", partition)
		}
		if q.hasChildBeyondLimit(partition) {
			f.Fail(beyondParent, PathOfQueue(q.Path), "parent", q.Path, "partition", partition)
		}
		f.checkOtherAmounts(q, partition)
		if !q.MayUse(partition) && !q.Capacity(partition).IsZero() {
			f.Fail(shareWithoutAccess, q.PathOf(PartitionSetting(partition, CapacitySetting)), "queue", q.Path, "partition", partition)
		}
	}
	if q.IsLeaf() {
		f.warnOfStarving(q)
	}
}

func (f *Findings) checkAmount(q *TreeQueue, partition, name string) (ok bool) {
	setting := PartitionSetting(partition, name)
	value := q.get(setting)
	share, limit := parseAmount(value), whole
	if share.Mode == ModeWeight {
		limit = heaviestWeight
	}
	switch {
	case share.Mode == ModeInvalid, name == MaximumSetting && share.hasWeight(), value == "" && q.Settings[setting] != "":
		f.Fail(badShare, q.PathOf(setting), "queue", q.Path, "setting", setting, "value", value)
	case setting == MaximumSetting && share.Number == noLimit, share.Number >= 0 && share.Number <= limit:
		return true
	default:
		f.Fail(shareOutOfRange, q.PathOf(setting), "queue", q.Path, "setting", setting, "value", value, "limit", limit)
	}
	return false
}

// exceedsMaximum compares parts of the whole partition, as Hadoop 3.3's CSQueueUtils does.
func (q *TreeQueue) exceedsMaximum(partition string) bool {
	if memory := q.Capacity(partition).compared().MemoryMB; memory > 0 {
		most := q.absoluteLimit(partition).MemoryMB
		return most > 0 && memory > most
	}
	if limit := q.maximum(partition); limit.Number == whole || limit.Mode != ModePercent {
		return false // Any excess is an ancestor's, and is reported there.
	}
	guaranteed, most := 1.0, 1.0
	for above := range q.Lineage {
		share, limit := above.Capacity(partition), above.maximum(partition)
		if share.Mode != ModePercent || (limit.Mode != ModePercent && limit.Mode != ModeAbsolute) {
			return false
		}
		guaranteed *= share.Number / whole
		if limit.Mode == ModePercent { // YARN takes a maximum in amounts for 100% here.
			most *= limit.Number / whole
		}
	}
	return guaranteed-most > 1/sharePrecision
}

// hasChildBeyondLimit compares maximums in amounts, which YARN does whatever the mode of the shares.
func (q *TreeQueue) hasChildBeyondLimit(partition string) bool {
	most := q.absoluteLimit(partition).MemoryMB
	return most > 0 && slices.ContainsFunc(q.Children, func(child *TreeQueue) bool { return child.maximum(partition).compared().MemoryMB > most })
}

func (f *Findings) warnOfStarving(q *TreeQueue) {
	wanted := slices.Concat(q.Labels, q.Partitions, []string{q.DefaultLabel})
	slices.Sort(wanted)
	hasAny := q.WithoutShare(DefaultPartition) == nil
	for _, label := range slices.Compact(wanted) {
		if label == "" || label == Wildcard || unresolved(label) || !q.MayUse(label) {
			continue
		}
		empty := q.WithoutShare(label)
		switch {
		case empty == nil:
			hasAny = true
		case empty != q:
			f.Warn(ancestorWithoutShare, q.shareAt(label), "queue", q.Path, "partition", label, "ancestor", empty.Path)
		default:
			f.Warn(noShareOfLabel, q.shareAt(label), "queue", q.Path, "partition", label)
		}
	}
	if !hasAny {
		f.Warn(runsNothing, q.PathOf(CapacitySetting), "queue", q.Path)
	}
}

// summedPartitions are those in which YARN adds up the queue's children: the ones that it has settings
// for. From Hadoop 3.4 on, root answers for every label that any key mentions.
func (q *TreeQueue) summedPartitions() []string {
	if q.Parent != nil {
		return q.AllPartitions()
	}
	labels := map[string]bool{}
	for _, other := range q.tree.Queues {
		for _, label := range other.Partitions {
			labels[label] = true
		}
	}
	for key, value := range q.tree.rest {
		if start := strings.Index(key, LabelsSetting+"."); start >= 0 && value != "" && strings.HasPrefix(key, KeyPrefix) {
			label, _ := splitPartition(key[start:])
			labels[label] = true
		}
	}
	delete(labels, DefaultPartition)
	return append([]string{DefaultPartition}, lists.SortedKeys(labels)...)
}

// checkOneMode follows AbstractCSQueue.updateCapacityConfigType, to which a share that is 0 or unset is a percentage.
func (f *Findings) checkOneMode(q *TreeQueue) {
	amount := slices.IndexFunc(q.shares, func(s readShare) bool { return s.capacity.Mode == ModeAbsolute && !s.capacity.IsZero() })
	other := slices.IndexFunc(q.shares, func(s readShare) bool { return s.capacity.Mode == ModePercent && s.capacity.IsZero() })
	if amount >= 0 && other >= 0 {
		partition := q.shares[other].partition
		f.Fail(amountMissing, q.shareAt(partition), "queue", q.Path, "partition", partition, "other", q.shares[amount].partition)
	}
}

// checkFamily checks a parent's children together, as ParentQueue.setChildQueues does.
func (f *Findings) checkFamily(parent *TreeQueue) {
	modes := map[string]bool{}
	for _, child := range parent.Children {
		for _, read := range child.shares {
			if share := read.capacity; share.Mode != ModePercent || share.Number > 0 {
				modes[string(share.Mode)] = true
			}
		}
	}
	if modes[string(ModeInvalid)] || modes[string(ModeUnknown)] {
		return
	}
	// Amounts cannot stand over or under percentages or weights, except under root.
	if own := parent.Capacity(DefaultPartition).Mode; parent.Parent != nil && (own == ModeAbsolute) != modes[string(ModeAbsolute)] {
		modes[string(own)] = true
	}
	switch {
	case len(modes) > 1 || modes[string(ModeVector)]:
		f.Fail(mixedModes, PathOfQueue(parent.Path), "parent", parent.Path, "modes", lists.Brief(lists.SortedKeys(modes)))
	case parent.Parent != nil && parent.hasAnAmount() != slices.ContainsFunc(parent.Children, (*TreeQueue).hasAnAmount):
		f.Fail(amountsOnOneLevel, PathOfQueue(parent.Path), "parent", parent.Path)
	case modes[string(ModeAbsolute)]:
		f.checkResources(parent)
	case !modes[string(ModeWeight)]:
		for _, partition := range parent.summedPartitions() {
			f.checkSum(parent, partition)
		}
	}
}

func (f *Findings) checkSum(parent *TreeQueue, partition string) {
	sum := parent.childSum(partition)
	shown := func(billionths float64) string { return FormatNumber(billionths/sharePrecision, shareDecimals) }
	at := parent.shareAt(partition)
	args := []any{"parent", parent.Path, "partition", partition, "sum", shown(sum)}
	own, missing := parent.Capacity(partition), whole*sharePrecision-sum
	switch {
	case parent.enabled("allow-zero-capacity-sum") && (sum == 0 || math.Abs(missing) < sumTolerance):
	case own.Mode == ModePercent && own.IsZero():
		if sum != 0 {
			f.Fail(sharesOfNothing, at, args...)
		}
	case math.Abs(missing) < sumTolerance, sum == 0 && own.Mode != ModePercent:
	case sum == 0 && parent.Parent == nil && partition != DefaultPartition:
		f.Fail(shareLeftOver, at, "partition", partition)
	case missing > 0:
		f.Fail(sharesTooLow, at, append(args, "missing", shown(missing))...)
	default:
		f.Fail(sharesTooHigh, at, append(args, "excess", shown(-missing))...)
	}
}

func (f *Findings) checkResources(parent *TreeQueue) {
	for _, partition := range parent.AllPartitions() {
		var sum float64
		for _, child := range parent.Children {
			sum += child.Capacity(partition).resources.MemoryMB
		}
		// Root gets everything whatever its keys say, but YARN still holds its children to an amount that is written for it.
		own := parent.shareIn(partition).capacity.resources.MemoryMB
		if own > 0 && sum > own && !parent.hasChildBeyondLimit(partition) { // checkShares reports that in the same words.
			f.Fail(beyondParent, PathOfQueue(parent.Path), "parent", parent.Path, "partition", partition)
		}
	}
}
