package capacity

import (
	"maps"
	"slices"
)

// Where a cluster's keys cannot be read, a queue whose spec lacks a largest container may still have one. So a
// deploy that creates a queue there writes out that it has none, and later plans find that in what is applied.

// noLimitText is how YARN is told that a queue has the cluster's largest container.
const noLimitText = "-1"

var containerSettings = []string{largestMemorySetting, largestCoresSetting}

// saysNoLimit reports whether the setting is one for the queue's largest container, and says that it has none of its own.
func (q *TreeQueue) saysNoLimit(setting string) bool {
	return slices.Contains(containerSettings, setting) && q.Settings[setting] == noLimitText
}

// SaysNoLimit reports whether any queue of the spec says so. It spares the many others from being read as keys.
func (s Spec) SaysNoLimit() bool {
	return slices.ContainsFunc(s.Queues, func(q Queue) bool {
		return q.Properties[largestMemorySetting] == noLimitText || q.Properties[largestCoresSetting] == noLimitText
	})
}

// SayNoLimit writes out that a queue has no largest container of its own, if applied says so or the deploy creates
// the leaf, and reports whether it wrote any. Unreadable has the cluster's queues, and is nil if its keys can be read.
func (s *Spec) SayNoLimit(applied Spec, unreadable *Tree) (changed bool) {
	written, before, children := s.Keys(), QueuesByPath(applied.Queues), s.Children()
	added := map[string][]addition{}
	for _, q := range s.Queues {
		isNewLeaf := unreadable != nil && !unreadable.Has(q.Path) && len(children[q.Path]) == 0
		for _, setting := range containerSettings {
			hasNone := isNewLeaf || before[q.Path].Properties[setting] == noLimitText
			if hasNone && written[KeyOf(q.Path, setting)] == "" {
				added[q.Path] = append(added[q.Path], addition{setting, noLimitText})
			}
		}
	}
	*s = s.with(added)
	return len(added) > 0
}

// withoutNoLimit is the reverse, for the settings that the draft does not write out.
func withoutNoLimit(applied, draft Spec) Spec {
	if !applied.SaysNoLimit() {
		return applied
	}
	keys, written := applied.Keys(), draft.Keys()
	maps.DeleteFunc(keys, func(key, value string) bool {
		_, setting := SplitPath(key)
		return value == noLimitText && slices.Contains(containerSettings, setting) && written[key] == ""
	})
	return FromKeys(keys)
}
