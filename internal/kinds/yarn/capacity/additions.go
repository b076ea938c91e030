package capacity

import (
	"maps"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

// addition is a setting that YARN needs and a person would forget.
type addition struct {
	setting, value string
}

// additions lists what a queue needs besides its own settings.
func (q *TreeQueue) additions() (needed []addition) {
	if q.Parent == nil {
		// Without root's share of a label, the queues' shares of it come to nothing.
		for _, label := range lists.SortedKeys(q.ChildShares()) {
			needed = append(needed, addition{PartitionSetting(label, CapacitySetting), "100"})
		}
		return needed
	}
	if q.NeedsJobLimit() {
		needed = append(needed, addition{ApplicationsSetting, q.tree.clusterJobLimit()})
	}
	// The oldest releases refuse a queue that has no share written out.
	if q.Capacity(DefaultPartition) == (Amount{Mode: ModePercent}) {
		needed = append(needed, addition{CapacitySetting, "0"})
	}
	return needed
}

// NeedsJobLimit reports whether YARN may derive a limit of 0 jobs for a leaf that has a share.
func (q *TreeQueue) NeedsJobLimit() bool {
	// Releases before 3.4 derive the limit from the default partition alone.
	if q.labelOnly() {
		return true
	}
	if !q.IsLeaf() || q.tree.legacy() {
		return false
	}
	// A ResourceManager that started in legacy mode counts a weight or a vector as 0% in mixed mode.
	for above := range q.Lineage {
		written := above.Capacity(DefaultPartition).Mode
		if written == ModeWeight || written == ModeVector {
			return true
		}
	}
	return false
}

// additionsMade returns the settings that have just the value that a deploy would give them. A nil queue has none.
func (q *TreeQueue) additionsMade() map[string]string {
	if q == nil {
		return nil
	}
	made := map[string]string{}
	for _, a := range q.additions() {
		if q.Settings[a.setting] == a.value {
			made[a.setting] = a.value
		}
	}
	return made
}

// MayNeedAdditions spares the many specs that have neither labels nor mixed mode from being read as a tree.
func (s Spec) MayNeedAdditions() bool {
	return slices.ContainsFunc(s.Queues, func(q Queue) bool {
		return len(q.Shares) > 1 || (q.Path != Root && q.Shares[DefaultPartition].Capacity == "") || hasLabelKey(q.Properties)
	}) || hasLabelKey(s.Properties) || s.Properties[KeyPrefix+legacyModeSetting] != ""
}

func hasLabelKey(properties map[string]string) bool {
	for key := range properties {
		if strings.Contains(key, LabelsSetting+".") {
			return true
		}
	}
	return false
}

// WithoutAdditions returns applied without the additions that the draft does not write out.
func WithoutAdditions(applied, draft Spec) Spec {
	applied = withoutNoLimit(applied, draft)
	if applied.Queues == nil || !draft.MayNeedAdditions() {
		return applied
	}
	keys, written := applied.Keys(), draft.Keys()
	for _, q := range NewTree(maps.Clone(keys)).Queues {
		for setting := range q.additionsMade() {
			if key := KeyOf(q.Path, setting); written[key] == "" {
				delete(keys, key)
			}
		}
	}
	return FromKeys(keys)
}

// Completed adds the settings that YARN needs and a person would forget, and reports whether there were any.
// An addition is made only along with the change that calls for it, so a cluster that was just pulled plans
// empty, and never over a value that the cluster has. Live is nil if the cluster's queues are not known.
func (spec ParsedSpec) Completed(applied ParsedSpec, live *Tree, r Release) (completed Spec, changed bool) {
	wanted := spec.Tree()
	added := map[string][]addition{}
	for _, q := range wanted.Queues {
		unwritten := slices.DeleteFunc(q.additions(), func(a addition) bool {
			_, isWritten := wanted.Keys[KeyOf(q.Path, a.setting)]
			return isWritten
		})
		if len(unwritten) == 0 {
			continue
		}
		before := applied.Tree().Queue(q.Path)
		carried := before.additionsMade()
		sharesOf := childShares{}
		for _, a := range unwritten {
			if value, isCarried := carried[a.setting]; isCarried {
				added[q.Path] = append(added[q.Path], addition{a.setting, value})
			} else if callsFor(q, before, a.setting, live, r, sharesOf) {
				added[q.Path] = append(added[q.Path], a)
			}
		}
	}
	return spec.with(added), len(added) > 0
}

// with returns the spec with the additions of each queue. It changes nothing that the two specs share.
func (s Spec) with(added map[string][]addition) Spec {
	s.Queues = slices.Clone(s.Queues)
	for i, q := range s.Queues {
		if added[q.Path] == nil {
			continue
		}
		q.Shares, q.Properties = maps.Clone(q.Shares), maps.Clone(q.Properties)
		for _, a := range added[q.Path] {
			q.put(a.setting, a.value)
		}
		s.Queues[i] = q
	}
	return s
}

// callsFor reports whether the change from before to q is one that needs the addition. Before is nil for a new queue.
func callsFor(q, before *TreeQueue, setting string, live *Tree, r Release, sharesOf childShares) bool {
	wasApplied := before != nil && before.Settings[setting] != ""
	if !wasApplied && live != nil && live.Has(q.Path) {
		// What was never applied is measured from the cluster, whose own value is left alone.
		before = live.Queue(q.Path)
		if before.Settings[setting] != "" {
			return false
		}
	}
	switch {
	case setting == CapacitySetting:
		return !r.Has(OptionalShare)
	case before == nil, wasApplied:
		return true
	case setting == ApplicationsSetting:
		return !before.NeedsJobLimit()
	}
	label, _ := splitPartition(setting)
	return !maps.Equal(sharesOf.of(q, label), sharesOf.of(before, label))
}

// childShares remembers each queue's ChildShares, which cover all labels.
type childShares map[*TreeQueue]map[string]map[string]string

func (c childShares) of(q *TreeQueue, label string) map[string]string {
	if _, known := c[q]; !known {
		c[q] = q.ChildShares()
	}
	return c[q][label]
}
