package capacity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// TreeQueue is a queue of a Tree: its settings, its relatives, and what it inherits.
type TreeQueue struct {
	tree     *Tree
	Path     string
	Parent   *TreeQueue
	Children []*TreeQueue
	Settings map[string]string

	// What is in force, after inheritance.
	Labels       []string // just the wildcard for all
	DefaultLabel string
	// Partitions are the labels that the queue has settings for, sorted.
	Partitions []string
	shares     []readShare
	// These are worked out once, since the rules ask for them many times for each queue.
	settingNames []string // sorted
	creation     string
	stopped      bool // by its own state
	// origin is nil for a configured queue.
	origin *origin
}

// raw returns a setting with its spaces, which matter in lists and ACLs. Empty means unset.
func (q *TreeQueue) raw(setting string) string { return q.tree.expand(q.Settings[setting]) }

func (q *TreeQueue) get(setting string) string { return strings.TrimSpace(q.raw(setting)) }

func (q *TreeQueue) enabled(setting string) bool { return strings.EqualFold(q.get(setting), "true") }

// inherited returns a setting from the nearest of the queue and its ancestors that has it.
func (q *TreeQueue) inherited(setting string) string {
	for above := range q.Lineage {
		if value := above.get(setting); value != "" {
			return value
		}
	}
	return ""
}

func (q *TreeQueue) ownOrGlobal(setting string) string {
	return cmp.Or(q.get(setting), q.tree.Global(setting))
}

// settingsWhere lists some of the queue's settings, sorted.
func (q *TreeQueue) settingsWhere(keep func(setting string) bool) (settings []string) {
	for _, setting := range q.settingNames {
		if keep(setting) {
			settings = append(settings, setting)
		}
	}
	return settings
}

// PathOf is the spec path of a setting.
func (q *TreeQueue) PathOf(setting string) string {
	if q.origin != nil {
		return q.pathOfSource(setting)
	}
	if q.Settings[setting] == "" {
		return PathOfQueue(q.Path)
	}
	return settingPath(q.Path, setting, q.Settings[setting])
}

// shareAt is the spec path of the queue's share of a partition.
func (q *TreeQueue) shareAt(partition string) string {
	return resource.ItemPath(resource.FieldPath(PathOfQueue(q.Path), "shares"), partition)
}

// Name is the last part of the queue's path.
func (q *TreeQueue) Name() string {
	if q.origin != nil {
		return q.origin.name
	}
	_, name := SplitPath(q.Path)
	return name
}

// ChildNames lists the names of the sub-queues, in configured order.
func (q *TreeQueue) ChildNames() []string {
	names := make([]string, len(q.Children))
	for i, child := range q.Children {
		names[i] = child.Name()
	}
	return names
}

// CreatesChildren reports whether YARN makes sub-queues here as jobs arrive.
func (q *TreeQueue) CreatesChildren() bool {
	return q.Creation() != ""
}

// IsLeaf reports whether jobs can go to the queue itself.
func (q *TreeQueue) IsLeaf() bool {
	return q.Parent != nil && len(q.Children) == 0 && !q.CreatesChildren()
}

// Lineage yields the queue and then its ancestors.
func (q *TreeQueue) Lineage(yield func(*TreeQueue) bool) {
	for q != nil && yield(q) {
		q = q.Parent
	}
}

// StoppedBy returns the queue whose state keeps this one from taking jobs, or nil.
func (q *TreeQueue) StoppedBy() *TreeQueue {
	for above := range q.Lineage {
		if above.stopped {
			return above
		}
	}
	return nil
}

// inherit follows QueueNodeLabelsSettings. The parent must have been done.
func (q *TreeQueue) inherit() {
	q.Partitions, q.settingNames = nil, make([]string, 0, len(q.Settings))
	for setting, value := range q.Settings {
		q.settingNames = append(q.settingNames, setting)
		if partition, _ := splitPartition(setting); partition != DefaultPartition && value != "" {
			q.Partitions = append(q.Partitions, partition)
		}
	}
	slices.Sort(q.settingNames)
	slices.Sort(q.Partitions)
	q.Partitions = slices.Compact(q.Partitions)
	q.readShares()
	q.creation, q.stopped = q.readCreation(), strings.EqualFold(q.get(StateSetting), StateStopped)

	q.Labels = splitList(q.raw(LabelsSetting))
	switch {
	case q.Parent == nil, slices.Contains(q.Labels, Wildcard):
		q.Labels = []string{Wildcard}
	case q.Settings[LabelsSetting] == "":
		q.Labels = q.Parent.Labels
	}
	q.DefaultLabel = q.get(DefaultLabelSetting)
	if q.Settings[DefaultLabelSetting] == "" && q.Parent != nil && lists.ContainsAll(q.Labels, q.Parent.Labels) {
		q.DefaultLabel = q.Parent.DefaultLabel
	}
}

// MayUse reports whether the queue's jobs may run in a partition.
func (q *TreeQueue) MayUse(partition string) bool {
	return partition == DefaultPartition ||
		slices.ContainsFunc(q.Labels, func(label string) bool { return label == partition || label == Wildcard || unresolved(label) })
}

// AllPartitions lists DefaultPartition, and the labels that the queue has settings for.
func (q *TreeQueue) AllPartitions() []string {
	return slices.Concat([]string{DefaultPartition}, q.Partitions)
}

// PartitionsWith is AllPartitions, followed by the labels that only the other queue has settings for.
func (q *TreeQueue) PartitionsWith(other *TreeQueue) []string {
	if slices.Equal(q.Partitions, other.Partitions) {
		return q.AllPartitions()
	}
	return lists.Union(q.AllPartitions(), other.Partitions)
}

// namedLabels lists the labels that the queue's own settings mention.
func (q *TreeQueue) namedLabels() []string {
	named := slices.Concat(q.Partitions, []string{q.get(DefaultLabelSetting)})
	if q.Parent != nil {
		named = append(named, splitList(q.raw(LabelsSetting))...)
	}
	slices.Sort(named)
	return slices.DeleteFunc(slices.Compact(named), func(label string) bool { return label == "" || label == Wildcard || unresolved(label) })
}
