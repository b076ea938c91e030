package capacity

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

// YARN reports shares as 32-bit floats, which hold about this much of a percentage.
const (
	reportedDecimals = 4
	reportedNoise    = 0.0002
)

// InForce returns the stored keys, corrected wherever the scheduler shows something else. So a write that was
// stored but never took effect is not taken for done, nor one that was refused but did take effect for undone.
func (r Running) InForce() *Tree { return r.InForceAssuming(nil) }

// InForceAssuming is like InForce, but starts from the assumed keys where the stored ones cannot be read.
func (r Running) InForceAssuming(assumed map[string]string) *Tree {
	keys := r.storedOr(assumed)
	t, count := NewTree(keys), len(keys)
	restructured := r.correctStructure(t)
	t.uncorrected = len(keys) == count
	if restructured {
		t = NewTree(keys)
	}
	for _, q := range t.Queues {
		if actual, ok := r.byPath[q.Path]; ok {
			q.correctState(actual)
			q.correctShares(actual, r.Stored == nil)
			if r.Stored == nil && q.Parent != nil {
				q.takeMaximumAmounts(actual, r.byPath[q.Parent.Path])
			}
			q.correctAccess(actual)
			q.correctUserLimits(actual, r.Release)
		}
	}
	t.correctJobLimits(r.byPath, r.Release)
	return t
}

// storedOr returns a copy of the stored keys, or of the assumed ones. Hadoop does not keep empty values, so those are always assumed.
func (r Running) storedOr(assumed map[string]string) map[string]string {
	keys := make(map[string]string, max(len(assumed), len(r.Stored)))
	for key, value := range assumed {
		if r.Stored == nil || value == "" {
			keys[key] = value
		}
	}
	maps.Copy(keys, r.Stored)
	return keys
}

// correctStructure changes the tree's keys, and reports whether it must be read from them again.
func (r Running) correctStructure(t *Tree) (changed bool) {
	for path, names := range r.configuredChildren(t) {
		key := KeyOf(path, ChildrenSetting)
		listed := splitList(t.Keys[key])
		if !lists.SameSet(listed, names) && !unresolved(t.Keys[key]) {
			slices.Sort(names)
			setList(t.Keys, key, lists.Union(lists.Common(listed, names), names))
			changed = true
		}
	}
	for _, q := range t.Queues {
		if _, ok := r.byPath[q.Path]; !ok {
			q.deleteFrom(t.Keys)
		}
	}
	return changed
}

// configuredChildren lists the names under each running queue, leaving out the queues that YARN made by itself.
func (r Running) configuredChildren(t *Tree) map[string][]string {
	children := map[string][]string{}
	for _, actual := range r.queues {
		parent, name := SplitPath(actual.Path)
		_, parentKept := children[parent]
		switch {
		case parent == "":
			children[actual.Path] = nil
		case parentKept && !actual.madeByYARN(t):
			children[parent] = append(children[parent], name)
			children[actual.Path] = nil
		}
	}
	return children
}

func (q RunningQueue) madeByYARN(t *Tree) bool {
	parent, _ := SplitPath(q.Path)
	above := t.Queue(parent)
	mayBeMade := above != nil && (above.CreatesChildren() || above.enabled(reservableSetting))
	return q.Dynamic || (mayBeMade && !t.Has(q.Path))
}

func setList(keys map[string]string, key string, names []string) {
	keys[key] = strings.Join(names, ",")
	if len(names) == 0 {
		delete(keys, key)
	}
}

func (q *TreeQueue) deleteFrom(keys map[string]string) {
	for setting := range q.Settings {
		delete(keys, KeyOf(q.Path, setting))
	}
}

// set changes a setting in place. The empty value deletes it. Descendants are not brought up to date.
func (q *TreeQueue) set(setting, value string) {
	key := KeyOf(q.Path, setting)
	q.Settings[setting], q.tree.Keys[key], q.tree.uncorrected = value, value, false
	if value == "" {
		delete(q.Settings, setting)
		delete(q.tree.Keys, key)
	}
	q.inherit()
}

func (q *TreeQueue) correctState(actual RunningQueue) {
	if q.Parent == nil || unresolved(q.raw(StateSetting)) || q.tree.Root().StoppedBy() != nil {
		return
	}
	isRunning, shouldRun := actual.State == StateRunning, q.StoppedBy() == nil
	switch {
	case isRunning && !shouldRun:
		q.set(StateSetting, StateRunning)
	case shouldRun && !isRunning:
		q.set(StateSetting, StateStopped)
	}
}

func (q *TreeQueue) correctShares(actual RunningQueue, assumed bool) {
	if !assumed && !q.tree.legacy() {
		return // The percentages that YARN reports are then worked out, not configured.
	}
	partitions := q.AllPartitions()
	for label, share := range actual.Partitions {
		if assumed && label != DefaultPartition && (share.Capacity > 0 || share.Weight > 0) && !slices.Contains(partitions, label) {
			partitions = append(partitions, label)
		}
	}
	for _, partition := range partitions {
		if q.Parent != nil {
			q.correctShare(partition, actual, assumed)
		}
	}
}

func (q *TreeQueue) correctShare(partition string, actual RunningQueue, assumed bool) {
	reported, isReported := actual.Partitions[partition]
	if !isReported {
		return // YARN leaves out a label that does not exist.
	}
	correct := func(setting string, written Amount, found float64, unit string) {
		if math.Abs(written.Number-found) > q.noiseIn(setting, found, reported) {
			q.set(PartitionSetting(partition, setting), FormatNumber(found, reportedDecimals)+unit)
		}
	}
	share, limit := q.Capacity(partition), q.maximum(partition)
	if limit.Mode == ModeAbsolute && reported.ConfiguredMaximum.MemoryMB > 0 && !limit.hasAmounts(reported.ConfiguredMaximum) {
		q.set(PartitionSetting(partition, MaximumSetting), absoluteShare(reported.ConfiguredMaximum))
	}
	formerPercent, weightInForce := formerWeight(reported)
	// A file that cannot be read may be in mixed mode without our knowing.
	mayBeMixed := !q.tree.legacy() || assumed && !weightInForce && reported.Configured.MemoryMB == 0
	switch {
	case reported.Vector != "" && mayBeMixed:
		q.correctByVector(partition, reported.Vector)
		if actual.Mode != "percentage" && actual.Mode != "weight" {
			return
		}
	case reported.Configured.MemoryMB > 0 && (share.Mode == ModeAbsolute || share.Mode == ModePercent):
		if !share.hasAmounts(reported.Configured) {
			q.set(PartitionSetting(partition, CapacitySetting), absoluteShare(reported.Configured))
		}
		return
	case reported.Weight > 0 && (share.Mode == ModeWeight || (assumed && share.Mode == ModePercent)):
		correct(CapacitySetting, share, reported.Weight, "w")
	case share.Mode != ModePercent, actual.Mode != "" && actual.Mode != "percentage":
		return
	default:
		correct(CapacitySetting, share, reported.Capacity, "")
		if weightInForce {
			correct(CapacitySetting, share, formerPercent, "")
		}
	}
	// YARN reports a maximum of 0 for a label that the queue has no settings for.
	hasSettings := slices.Contains(q.AllPartitions(), partition)
	if limit.Mode == ModePercent && reported.MaximumKnown && hasSettings {
		correct(MaximumSetting, limit, reported.Maximum, "")
	}
}

// takeMaximumAmounts finds a maximum in amounts that the assumed keys lack. For a queue that has none, YARN reports its parent's.
func (q *TreeQueue) takeMaximumAmounts(actual, parent RunningQueue) {
	for partition, reported := range actual.Partitions {
		inAmounts := reported.Configured.MemoryMB > 0 && reported.ConfiguredMaximum.MemoryMB > 0
		isItsOwn := reported.ConfiguredMaximum != parent.Partitions[partition].ConfiguredMaximum
		if inAmounts && isItsOwn && q.maximum(partition).Mode == ModePercent {
			q.set(PartitionSetting(partition, MaximumSetting), absoluteShare(reported.ConfiguredMaximum))
		}
	}
}

// noiseIn is how far a reported share may be from the written one. In mixed mode YARN works a percentage out
// from whole megabytes, so it may lack what one of those is worth.
func (q *TreeQueue) noiseIn(setting string, found float64, reported RunningShare) float64 {
	amount := reported.Guaranteed
	if setting == MaximumSetting {
		amount = reported.Limit
	}
	if q.tree.legacy() || amount.MemoryMB == 0 {
		return reportedNoise
	}
	return reportedNoise + found/amount.MemoryMB
}

// hasAmounts allows for the rounding of units, and for cores that the share leaves to YARN.
func (a Amount) hasAmounts(reported Resources) bool {
	written := a.resources
	for name, amount := range reported.Other.All {
		if amount > 0 && amount != written.Other.Get(name) { // A release that ignores the type reports 0.
			return false
		}
	}
	sameMemory := math.Abs(written.MemoryMB-reported.MemoryMB) <= 1
	return sameMemory && (written.Cores == 0 || math.Floor(written.Cores) == reported.Cores)
}

// absoluteShare writes what the scheduler reports, less the other types of which it has none.
func absoluteShare(r Resources) string {
	others := maps.Collect(r.Other.All)
	maps.DeleteFunc(others, func(_ string, amount float64) bool { return amount == 0 })
	r.Other = OthersOf(others)
	return r.String()
}

func (q *TreeQueue) correctAccess(actual RunningQueue) {
	if !q.tree.uncorrected {
		q.inherit()
	}
	if q.Parent != nil && !lists.SameNames(q.Labels, actual.Labels) && !unresolved(q.raw(LabelsSetting)) {
		q.set(LabelsSetting, cmp.Or(strings.Join(slices.Sorted(slices.Values(actual.Labels)), ","), none))
	}
	if actual.Leaf && q.DefaultLabel != actual.DefaultLabel && !unresolved(q.DefaultLabel) {
		q.set(DefaultLabelSetting, cmp.Or(actual.DefaultLabel, none))
	}
	q.correctACL(SubmitSetting, actual.SubmitACL)
	q.correctACL(AdministerSetting, actual.AdministerACL)
}

func (q *TreeQueue) correctACL(setting string, reported *string) {
	if reported != nil && !q.ACL(setting).same(parseACL(*reported)) && !unresolved(q.raw(setting)) {
		q.set(setting, parseACL(*reported).String())
	}
}
