package capacity

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

// Refresh is the scheduler's move from one tree to another.
type Refresh struct {
	From, To *Tree
	Release  Release
}

// Leaving returns the queues that YARN lets go of only when they are stopped: those removed, and leaves that become parents.
func (c Refresh) Leaving() (paths []string) {
	for _, now := range c.From.Queues {
		wanted := c.To.Queue(now.Path)
		if wanted == nil || splits(now, wanted) {
			paths = append(paths, now.Path)
		}
	}
	return paths
}

// Arriving returns the queues that YARN makes anew and that are to run: new ones, and those that change between leaf and parent.
func (c Refresh) Arriving() (paths []string) {
	for _, wanted := range c.To.Queues {
		now := c.From.Queue(wanted.Path)
		madeAnew := now == nil || now.IsLeaf() != wanted.IsLeaf()
		if madeAnew && wanted.StoppedBy() == nil {
			paths = append(paths, wanted.Path)
		}
	}
	return paths
}

// Closing returns the running queues that stay, and are stopped.
func (c Refresh) Closing() (paths []string) {
	for _, now := range c.From.Queues {
		wanted := c.To.Queue(now.Path)
		if wanted != nil && now.StoppedBy() == nil && wanted.StoppedBy() != nil {
			paths = append(paths, now.Path)
		}
	}
	return paths
}

// splits reports whether a leaf becomes a parent.
func splits(now, wanted *TreeQueue) bool { return now.IsLeaf() && !wanted.IsLeaf() }

// NeedsRestart reports whether a queue goes or splits on a release whose refresh cannot do that.
func (c Refresh) NeedsRestart() bool {
	return !c.Release.Has(RemovalByRefresh) && c.Leaving() != nil
}

// Consequences returns what else must change for YARN to do as the goal's keys say. It touches only what is
// changing anyway, so a cluster that was just pulled plans empty.
func (c Refresh) Consequences(goal map[string]string) (edit Edit) {
	// YARN refuses root's settings for a label once no queue has a share of it.
	unshared := c.unsharedLabels()
	for setting := range c.To.Root().Settings {
		label, _ := splitPartition(setting)
		if slices.Contains(unshared, label) {
			edit.Put(KeyOf(Root, setting), "")
		}
	}
	// A new queue would otherwise take on what an earlier one of its name left behind, such as being stopped.
	for key := range c.From.rest {
		q, _ := c.To.Owner(key)
		if q != nil && goal[key] == "" {
			edit.Put(key, "")
		}
	}
	for _, q := range c.To.Queues {
		now := c.From.Queue(q.Path)
		if now == nil {
			continue
		}
		isToRun := q.StoppedBy() == nil
		switch {
		case isToRun && (now.StoppedBy() != nil || splits(now, q)):
			edit.Put(KeyOf(q.Path, StateSetting), StateRunning) // Deleting the key would leave the queue stopped.
		case !isToRun && strings.EqualFold(q.get(StateSetting), StateRunning) && goal[KeyOf(q.Path, StateSetting)] == "":
			edit.Put(KeyOf(q.Path, StateSetting), "") // Left by an earlier restart, it would keep the parent from stopping.
		}
	}
	return edit
}

// tuningSettings say how a queue serves the jobs that it has. None has a part in what it is allotted, or in whom it admits.
var tuningSettings = []string{
	UserFactorSetting, UserShareSetting, MasterShareSetting, OrderingSetting, ParallelSetting, usualLifeSetting, longestLifeSetting,
}

// OnlyTunes reports whether the edit certainly leaves every queue its allotments, and every job its queue.
func (c Refresh) OnlyTunes(edit Edit) bool {
	for _, key := range edit.Keys() {
		_, setting := c.To.Owner(key)
		if !slices.Contains(tuningSettings, setting) || c.To.referredTo()["${"+key+"}"] {
			return false
		}
	}
	return true
}

// unsharedLabels lists the labels that root's children cease to have any settings for.
func (c Refresh) unsharedLabels() []string {
	return lists.Without(lists.SortedKeys(c.From.Root().ChildShares()), lists.SortedKeys(c.To.Root().ChildShares()))
}

// StaleRootKeys are root's shares of labels that no queue has any longer. YARN refuses settings that
// keep them, and the running scheduler does not tell whether it has them.
func (c Refresh) StaleRootKeys() (keys []string) {
	for _, label := range c.unsharedLabels() {
		keys = append(keys, KeyOf(Root, PartitionSetting(label, CapacitySetting)), KeyOf(Root, PartitionSetting(label, MaximumSetting)))
	}
	return keys
}

// StaleQueueKeys are the usual keys that a store might hold for each queue that comes or goes.
// A new queue must not take on the access list of an earlier one of its name.
func (c Refresh) StaleQueueKeys() (keys []string) {
	for _, q := range slices.Concat(c.From.Queues, c.To.Queues) {
		if c.From.Has(q.Path) && c.To.Has(q.Path) {
			continue
		}
		for _, setting := range commonSettings {
			key := KeyOf(q.Path, setting)
			if c.To.Keys[key] == "" {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// MayBeRefusedLate reports whether YARN could refuse the edit after it has put the new queues in force.
// It reads placement rules and some other settings only then.
func (c Refresh) MayBeRefusedLate(edit Edit) bool {
	hasRules := slices.ContainsFunc(ruleSettings, func(s *Setting) bool { return strings.TrimSpace(c.To.Keys[s.Key()]) != "" })
	return hasRules || slices.ContainsFunc(edit.Keys(), c.mayBeReadLate)
}

func (c Refresh) mayBeReadLate(key string) bool {
	q, setting := c.To.Owner(key)
	if q == nil {
		removed, _ := c.From.Owner(key)
		return removed == nil // The keys of a removed queue are not read at all.
	}
	_, name := splitPartition(setting)
	return !slices.Contains(commonSettings, name) && !q.saysNoLimit(setting)
}

// RaisedAllocations returns the edit's keys that may let a queue have larger containers. No refresh lowers that again.
// KeysKnown says whether From has all of the cluster's keys, or only those that the running scheduler shows.
func (c Refresh) RaisedAllocations(edit Edit, keysKnown bool) (keys []string) {
	for _, key := range edit.Keys() {
		q, setting := c.From.Owner(key)
		if q == nil || !isAllocation(setting) || !c.To.Has(q.Path) {
			continue
		}
		before, wasNumber := parseNumber(q.inherited(setting))
		after, isNumber := parseNumber(strings.TrimSpace(edit.Set[key]))
		// A queue that has no limit of its own has the cluster's, which is the highest.
		hadHighest := keysKnown && q.inherited(setting) == ""
		lowers := hadHighest || (wasNumber && isNumber && after <= before)
		if !lowers {
			keys = append(keys, key)
		}
	}
	return keys
}

// LoweredAllocations returns the part of the edit that may lower the largest container of a queue that stays.
func (c Refresh) LoweredAllocations(edit Edit, keysKnown bool) (lowering Edit) {
	for _, key := range lists.Without(edit.Keys(), c.RaisedAllocations(edit, keysKnown)) {
		now, _ := c.From.Owner(key)
		wanted, _ := c.To.Owner(key)
		comesOrGoes := (now == nil) != (wanted == nil)
		_, setting := SplitPath(key)
		if isAllocation(setting) && !comesOrGoes {
			lowering.Put(key, edit.Set[key])
		}
	}
	return lowering
}

func isAllocation(setting string) bool { return strings.HasPrefix(setting, largestSetting) }
