package capacity

import (
	"maps"
	"slices"
	"strings"
)

var (
	// ownerSettings may be set on a sub-queue. Each stays within the subtree's own limits; any other
	// could reach beyond them, as priority and disable_preemption do, or load a class.
	ownerSettings = []string{
		ChildrenSetting, CapacitySetting, MaximumSetting, LabelsSetting, DefaultLabelSetting, SubmitSetting, AdministerSetting,
		StateSetting, OrderingSetting, MasterShareSetting, UserFactorSetting, UserShareSetting, ParallelSetting,
	}
	// topSettings are those of the subtree's own top that follow from having sub-queues.
	topSettings = []string{ChildrenSetting, OrderingSetting}
)

// BeyondSubtrees returns the spec paths of the changed keys whose effect does not stay below one of these queues.
func BeyondSubtrees(from, to *Tree, tops []string) (paths []string) {
	for _, key := range EditBetween(from.Keys, to.Keys).Keys() {
		judge := to
		if to.Keys[key] == "" {
			judge = from
		}
		q, setting := judge.Owner(key)
		comesOrGoes := from.Keys[key] == "" || to.Keys[key] == ""
		if comesOrGoes && q != nil && q.Parent != nil && q.additionsMade()[setting] != "" {
			continue // It follows the queue's shares, whoever sets them.
		}
		if q != nil && q.saysNoLimit(setting) && (to.Keys[key] == "" || !from.Has(q.Path)) {
			continue // A deploy adds it to a new queue. On any other, it could lift a limit that cannot be seen.
		}
		if q == nil || !slices.ContainsFunc(tops, func(top string) bool { return q.ownersMaySet(top, setting, to) }) {
			paths = append(paths, judge.PathOf(key))
		}
	}
	return paths
}

// TakeTopSettings copies, from another version of a subtree's top, the settings that the subtree's owners control.
func (q *Queue) TakeTopSettings(source Queue) {
	properties := map[string]string{}
	maps.Copy(properties, q.Properties)
	for _, setting := range topSettings {
		value := source.Properties[setting]
		switch {
		case value == "":
			delete(properties, setting)
		case ownersMaySetOnTop(setting, value):
			properties[setting] = value
		}
	}
	if len(properties) == 0 && source.Properties == nil {
		properties = nil
	}
	q.Properties = properties
}

// ownersMaySetOnTop is false for a class to load, and for a reference to another key.
func ownersMaySetOnTop(setting, value string) bool {
	return slices.Contains(topSettings, setting) && !strings.Contains(value, ".") && !unresolved(value)
}

func (q *TreeQueue) ownersMaySet(top, setting string, after *Tree) bool {
	partition, name := splitPartition(setting)
	value, above := after.Keys[KeyOf(q.Path, setting)], q.tree.Queue(top)
	switch {
	case !InSubtree(q.Path, top), above == nil, unresolved(value):
		return false
	case q.Path == top:
		return ownersMaySetOnTop(setting, value)
	case after.Queue(q.Path) == nil: // Deleting a queue takes all of its settings.
		return true
	case value == "":
		return slices.Contains(ownerSettings, name)
	case name == CapacitySetting || name == MaximumSetting:
		// An amount is no part of the parent's share unless that is an amount too, and a label that the top lacks is not theirs.
		written := parseAmount(strings.TrimSpace(value)).Mode
		relative := written != ModeAbsolute && written != ModeVector
		return (relative || above.Capacity(partition).Mode == ModeAbsolute) && (partition == DefaultPartition || slices.Contains(above.Partitions, partition))
	case name == OrderingSetting:
		return !strings.Contains(value, ".")
	}
	return slices.Contains(ownerSettings, setting)
}
