package capacity

import (
	"math"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	convertTooNew = problem.Define("conversionNeedsLaterHadoop",
		"Shares in {mode} mode need Hadoop {first} or later.", "{mode}模式的资源份额需要 Hadoop {first} 及以上版本。").
		Wording("mode", problem.Words{"weight": {"weight", "权重"}, "absolute": {"absolute", "绝对资源量"}})
	convertUnknown = problem.Define("conversionOfUnknownShare",
		"What {queue} gets of {partition} cannot be worked out, so it cannot be kept. Write its share without variables.",
		"无法算出 {queue} 在分区 {partition} 中获得的资源，因而无法保持不变。请不要在其份额中使用变量。")
	convertWithoutNodes = problem.Define("conversionNeedsNodes",
		"{partition} has no running nodes, so the shares under {parent} cannot be converted to or from amounts.",
		"分区 {partition} 没有运行中的节点，无法在 {parent} 的子队列份额与绝对资源量之间转换。")
	convertFlexible = problem.Define("conversionOfFlexibleParent",
		"{queue} has auto-queue-creation-v2 on, and the queues that it makes can share only by weight. Switch that off, or convert under another parent.",
		"{queue} 已开启 auto-queue-creation-v2，其自动创建的队列只能按权重分配资源。请先关闭该功能，或改为转换其他父队列。")
	convertHeldDown = problem.Define("conversionHeldByMaximums",
		"Percentages and weights divide all that {parent} has of {partition}, but the maximums of its sub-queues add up to less. Raise one first.",
		"百分比和权重会分完 {parent} 在分区 {partition} 的全部资源，但其子队列的最大份额之和不足。请先调高其中之一。")
	convertLoses = problem.Define("conversionLosesGuarantee",
		"In {partition}, {queue} is guaranteed {before}, and would have only {after}. One percentage or weight gives the same part of every resource.",
		"在分区 {partition} 中，{queue} 的保障资源为 {before}，转换后只有 {after}。单一的百分比或权重对每种资源的分配比例都相同。")
	convertLosesLimit = problem.Define("conversionLosesMaximum",
		"In {partition}, {queue} may use {before}, and that would become {after}. The new mode cannot express its maximum.",
		"在分区 {partition} 中，{queue} 最多可用 {before}，转换后将变为 {after}。新模式无法表达其最大份额。")
	guaranteeShifts = problem.Define("conversionChangesGuarantee",
		"In {partition}, the guarantee of {queue} goes from {before} to {after}. Percentages and weights divide all that a parent has, and every resource alike.",
		"在分区 {partition} 中，{queue} 的保障资源将由 {before} 变为 {after}。百分比和权重会分完父队列的全部资源，且各资源比例相同。")
	limitShifts = problem.Define("conversionChangesMaximum",
		"In {partition}, the maximum of {queue} goes from {before} to {after}.", "在分区 {partition} 中，{queue} 的最大资源将由 {before} 变为 {after}。")
)

// Convert returns the edit that writes the shares of all the queues under top in another mode: percent, weight or absolute.
// Each keeps its guarantee and its maximum in every partition. The findings have an error where one cannot,
// and a warning where one gains.
func (a *Allotter) Convert(top *TreeQueue, to ShareMode) (Edit, []problem.Problem) {
	c := converter{before: a, top: top, to: to, legacy: a.legacy(top.tree), written: map[string]string{}, after: map[queuePartition]Allotment{}}
	subtree := slices.DeleteFunc(slices.Clone(top.tree.Queues), func(q *TreeQueue) bool { return !InSubtree(q.Path, top.Path) })
	c.checkConvertible(subtree)
	for _, q := range subtree {
		if c.errors > 0 {
			return Edit{}, c.Problems
		}
		c.convertTemplates(q)
		for _, partition := range q.childPartitions() {
			c.convertFamily(q, partition)
		}
	}
	var edit Edit
	for key, value := range c.written {
		if top.tree.Keys[key] != value {
			edit.Put(key, value)
		}
	}
	return edit, c.Problems
}

// converter goes down a subtree, parents first.
type converter struct {
	Findings
	before  *Allotter
	top     *TreeQueue
	to      ShareMode
	legacy  bool
	written map[string]string // by key; empty unsets one
	after   map[queuePartition]Allotment
}

// convert is one queue's share of one partition, on its way to the new mode.
type convert struct {
	queue *TreeQueue
	was   *readShare
	had   Allotment
	Share
}

func (c *converter) checkConvertible(subtree []*TreeQueue) {
	if needed, isNewer := map[ShareMode]Feature{ModeWeight: Weights, ModeAbsolute: AbsoluteShares}[c.to]; isNewer && !c.before.release.Has(needed) {
		c.Fail(convertTooNew, "to", "mode", c.to, "first", firstRelease[needed])
	}
	for _, q := range subtree {
		if c.legacy && len(q.Children) > 0 {
			c.checkFamily(q) // Shares that YARN would refuse guarantee nothing that could be kept.
		}
		needsWeights := len(q.Children) > 0 || (c.legacy && c.to == ModeAbsolute && q != c.top)
		if c.to != ModeWeight && needsWeights && q.enabled("auto-queue-creation-v2.enabled") {
			c.Fail(convertFlexible, PathOfQueue(q.Path), "queue", q.Path)
		}
	}
}

// childPartitions lists the partitions that any of the queue's children has settings for.
func (q *TreeQueue) childPartitions() (partitions []string) {
	for _, child := range q.Children {
		partitions = append(partitions, child.AllPartitions()...)
	}
	slices.Sort(partitions)
	return slices.Compact(partitions)
}

// allotmentAfter is what a queue has once the shares above it, and its own, are converted.
func (c *converter) allotmentAfter(q *TreeQueue, partition string) Allotment {
	if converted, ok := c.after[queuePartition{q, partition}]; ok {
		return converted
	}
	return c.before.Of(q, partition)
}

func (c *converter) convertFamily(parent *TreeQueue, partition string) {
	var children []*convert
	for _, child := range parent.Children {
		if !slices.Contains(child.AllPartitions(), partition) {
			continue
		}
		one := &convert{queue: child, was: child.shareIn(partition), had: c.before.Of(child, partition), Share: Share{
			Capacity: child.Settings[PartitionSetting(partition, CapacitySetting)], Maximum: child.Settings[PartitionSetting(partition, MaximumSetting)],
		}}
		if !one.had.Known {
			c.Fail(convertUnknown, child.shareAt(partition), "queue", child.Path, "partition", partition)
			return
		}
		children = append(children, one)
	}
	f := conversion{converter: c, parent: parent, partition: partition, children: children, family: family{
		parent: c.allotmentAfter(parent, partition), total: c.before.Totals[partition], cluster: c.before.cluster,
		calculator: calculatorOn(parent.tree, c.before.cluster), mixedModes: c.before.release.Has(MixedModes),
	}}
	if !f.rewrite() {
		return
	}
	for i, has := range f.allot() {
		child := children[i]
		c.after[queuePartition{child.queue, partition}] = has
		c.written[KeyOf(child.queue.Path, PartitionSetting(partition, CapacitySetting))] = child.Capacity
		c.written[KeyOf(child.queue.Path, PartitionSetting(partition, MaximumSetting))] = child.Maximum
		f.compare(child, has)
	}
	if !c.before.release.Has(MixedModes) {
		f.warnOfBorrowers()
	}
}

// conversion is that of one parent's children in one partition.
type conversion struct {
	*converter
	parent    *TreeQueue
	partition string
	children  []*convert
	family    family // with what the parent has after its own conversion
}

// rewrite gives the children their new shares, or reports why it cannot.
func (f conversion) rewrite() (ok bool) {
	from := modeOfAll(f.parent.Children, f.partition)
	relative := from == ModePercent || from == ModeWeight
	switch {
	case from == f.to:
		return true
	case relative && f.to != ModeAbsolute:
		f.relativeFromRelative(from)
		return true
	case f.family.total.IsZero():
		f.Fail(convertWithoutNodes, f.parent.shareAt(f.partition), "partition", f.partition, "parent", f.parent.Path)
		return false
	case f.to == ModeAbsolute:
		f.writeAmounts()
		return true
	default:
		return f.relativeFromAmounts()
	}
}

// allot divides the parent as the children's shares are now written.
func (f conversion) allot() []Allotment {
	siblings := f.family
	for _, child := range f.children {
		siblings.shares = append(siblings.shares, new(readShareOf(f.partition, child.queue.tree.expand(child.Capacity), child.queue.tree.expand(child.Maximum))))
	}
	if f.legacy {
		return siblings.divideInLegacyMode()
	}
	return siblings.divideByType()
}

func (f conversion) writeAmounts() {
	left, parentLimit := wholeUnits(f.family.parent.Guaranteed), f.before.Of(f.parent, f.partition).Limit
	for _, child := range f.children {
		amount := wholeUnits(child.had.Guaranteed).AtMost(left)
		left = left.minus(amount)
		switch {
		case amount.MemoryMB > 0:
			child.Capacity = amount.String()
		case !f.legacy:
			continue // There an amount of nothing could not borrow, as 0% can.
		case f.partition != DefaultPartition && !f.before.release.Has(EmptyAmounts):
			child.Capacity = "" // These releases refuse an amount of nothing, and let the queue borrow without one.
		default:
			child.Capacity = Resources{}.String()
		}
		child.Maximum = ""
		if !child.had.Limit.Same(parentLimit) {
			child.Maximum = wholeUnits(child.had.Limit).String()
		}
	}
}

// wholeUnits rounds down, but not what binary fractions leave just short of a whole number.
func wholeUnits(r Resources) Resources {
	const noise = 1e-6
	rounded := r
	for kind := range r.types {
		rounded.set(kind, math.Floor(r.get(kind)+noise))
	}
	return rounded
}

// compare reports how a child's guarantee and limit differ from what they were, beyond rounding.
func (f conversion) compare(child *convert, has Allotment) {
	report := func(fail bool, refusal, warning problem.Message, before, after Resources) {
		args := []any{"queue", child.queue.Path, "partition", f.partition, "before", wholeUnits(before).String(), "after", wholeUnits(after).String()}
		if fail {
			f.Fail(refusal, child.queue.shareAt(f.partition), args...)
		} else {
			f.Warn(warning, child.queue.shareAt(f.partition), args...)
		}
	}
	before, after := child.had.Guaranteed, has.Guaranteed.inTypesOf(f.family.cluster)
	if shifted := f.typesShifted(before, after); shifted != nil {
		loses := slices.ContainsFunc(shifted, func(kind resourceType) bool {
			return f.family.calculator.counts(kind) && after.get(kind) < before.get(kind)
		})
		report(loses, convertLoses, guaranteeShifts, before, after)
	}
	before, after = child.had.Limit.AtMost(f.family.total), has.Limit.inTypesOf(f.family.cluster).AtMost(f.family.total)
	if shifted := f.typesShifted(before, after); shifted != nil {
		// A percentage keeps the maximum of one type. Where it keeps none, the maximum is lost.
		report(f.to == ModeAbsolute && shifted[0] == resourceMemory, convertLosesLimit, limitShifts, before, after)
	}
}

// warnOfBorrowers is for releases that let a queue without settings for a label borrow there, but only if its share is an amount.
func (f conversion) warnOfBorrowers() {
	for _, child := range f.parent.Children {
		if slices.Contains(child.AllPartitions(), f.partition) || !child.MayUse(f.partition) {
			continue
		}
		before, after := f.before.Of(child, f.partition).Limit.AtMost(f.family.total), Resources{}
		if f.to == ModeAbsolute && !child.Capacity(DefaultPartition).IsZero() {
			after = f.family.absoluteAmount(Amount{}, Amount{}, Resources{}).Limit.AtMost(f.family.total)
		}
		if before.IsZero() != after.IsZero() {
			f.Warn(limitShifts, child.shareAt(f.partition),
				"queue", child.Path, "partition", f.partition, "before", wholeUnits(before).String(), "after", wholeUnits(after).String())
		}
	}
}

// typesShifted lists the types in which two amounts differ by more than rounding.
func (f conversion) typesShifted(before, after Resources) (shifted []resourceType) {
	for kind := range f.family.cluster.types {
		rounding := max(f.family.total.get(kind)*sumTolerance/sharePrecision/whole, 1)
		if kind != resourceMemory && kind != resourceCores {
			rounding = 0
		}
		if math.Abs(before.get(kind)-after.get(kind)) > rounding {
			shifted = append(shifted, kind)
		}
	}
	return shifted
}
