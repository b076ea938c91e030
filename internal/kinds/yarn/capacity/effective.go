package capacity

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

// Source says where the value in force comes from.
type Source string

// The sources.
const (
	SourceOwn       Source = "own"
	SourceParent    Source = "parent"
	SourceScheduler Source = "scheduler"
	SourceSite      Source = "site"    // yarn-site.xml, or Hadoop's default for it
	SourceDerived   Source = "derived" // worked out from another of the queue's settings
	SourceDefault   Source = "default"
)

// Effective is the value that a setting has in force.
type Effective struct {
	// Value is empty if there is none, or it cannot be told.
	Value  string
	Source Source
	// From is the ancestor's path for SourceParent, and the other setting for SourceDerived.
	From string
}

// Cluster is what the values in force depend on, besides the scheduler's keys.
type Cluster struct {
	Release Release
	// Site has the values that yarn-site.xml gives to SiteKeys, as far as they could be read.
	Site map[string]string
}

// SiteKeys lists the settings that yarn-site.xml often has. The scheduler's own keys override it, except for the smallest container.
func SiteKeys() []string {
	return append(namesOf(settingsThat(func(s *Setting) bool { return s.Key() == s.Name })), memoryLimit.smallest, coresLimit.smallest)
}

// Global returns the value in force of a setting of the whole scheduler, by its full key.
func (c Cluster) Global(t *Tree, key string) Effective {
	s := SchedulerSetting(key)
	if own := strings.TrimSpace(t.expand(t.Keys[key])); s.counts(own) && s.Read != FromSiteFile && c.Release.Reads(s) {
		return Effective{Value: own, Source: SourceOwn}
	}
	if value := strings.TrimSpace(c.Site[key]); s.counts(value) {
		return Effective{Value: value, Source: SourceSite}
	}
	return Effective{Value: s.DefaultOn(c.Release), Source: SourceDefault}
}

// counts is false for a value that YARN takes for unset.
func (s *Setting) counts(value string) bool {
	switch {
	case value == "":
		return false
	case s.Type == TypeSwitch:
		return strings.EqualFold(value, "true") || strings.EqualFold(value, "false") || unresolved(value)
	case s.Name == ApplicationsSetting, s.Inherits == FromParent && s.Range.Unlimited:
		return numberOr(value, 0) >= 0
	}
	return true
}

// Of returns the value in force of one of a queue's settings, which the catalogue must have.
func (c Cluster) Of(q *TreeQueue, setting string, allot *Allotter) Effective {
	key := ReadQueueKey(setting, q.Sort())
	switch {
	case !c.Release.Reads(key.Setting):
		return Effective{Value: key.Default, Source: SourceDefault}
	case setting == largestMemorySetting:
		return c.largestContainer(q, memoryLimit)
	case setting == largestCoresSetting:
		return c.largestContainer(q, coresLimit)
	}
	found := c.written(q, key.Setting, setting)
	switch {
	case found.Source == SourceOwn:
	case key.Partition != DefaultPartition:
		found = Effective{Value: c.Of(q, key.Plain, allot).Value, Source: SourceDerived, From: key.Plain}
	case setting == ApplicationsSetting:
		found = c.jobLimit(q, allot)
	case setting == usualLifeSetting:
		longest := c.Of(q, longestLifeSetting, allot)
		limit := numberOr(longest.Value, 0)
		if limit > 0 && (found.Source == SourceDefault || numberOr(found.Value, 0) > limit) {
			found = Effective{Value: longest.Value, Source: SourceDerived, From: longestLifeSetting}
		}
	}
	return found
}

// written follows the catalogue's rule of inheritance.
func (c Cluster) written(q *TreeQueue, s *Setting, setting string) Effective {
	inherits := c.Release.inherits(s)
	for above := range q.Lineage {
		if value := above.get(setting); s.counts(value) {
			return above.sourceFor(q, value)
		}
		if !inherits || s.Inherits != FromParent {
			break
		}
	}
	if global := q.tree.Global(setting); inherits && s.Inherits == FromScheduler && s.counts(global) {
		return Effective{Value: global, Source: SourceScheduler}
	}
	return Effective{Value: s.Default, Source: SourceDefault}
}

// sourceFor describes a value of this queue as a queue at or below it has it.
func (q *TreeQueue) sourceFor(below *TreeQueue, value string) Effective {
	if q == below {
		return Effective{Value: value, Source: SourceOwn}
	}
	return Effective{Value: value, Source: SourceParent, From: q.Path}
}

func (c Cluster) jobLimit(q *TreeQueue, allot *Allotter) Effective {
	if each := q.tree.Global(everyLeafsJobsSetting); numberOr(each, 0) > 0 {
		return Effective{Value: each, Source: SourceScheduler}
	}
	found := Effective{Source: SourceDerived, From: CapacitySetting}
	if limit, known := q.JobLimitByShare(allot); known {
		found.Value = FormatNumber(limit, 1)
	}
	return found
}

// largestContainer follows QueueAllocationSettings.
func (c Cluster) largestContainer(q *TreeQueue, limit containerLimit) Effective {
	for above := range q.Lineage {
		if amounts, isList := readResourceList(above.raw(largestSetting)); isList && c.Release.Has(InheritedAllocations) {
			found := above.sourceFor(q, FormatNumber(amounts[limit.kind], 1))
			if above == q {
				found.Source, found.From = SourceDerived, largestSetting
			}
			return found
		}
		if value := above.get(limit.ofQueue); value != "" && numberOr(value, 0) != noLimit {
			return above.sourceFor(q, value)
		}
		if !c.Release.Has(InheritedAllocations) {
			break
		}
	}
	found := c.Global(q.tree, limit.ofCluster)
	if found.Source == SourceOwn {
		found.Source = SourceScheduler
	}
	return found
}

// Instances lists the names under which a queue has a setting: one for each of its labels, or for each name in a pattern's braces.
func (q *TreeQueue) Instances(s *Setting) (names []string) {
	switch {
	case s.PerLabel:
		for _, partition := range q.AllPartitions() {
			names = append(names, PartitionSetting(partition, s.Name))
		}
	case s.IsPattern():
		for above := range q.Lineage {
			names = lists.Union(names, above.settingsWhere(func(setting string) bool { return s.chosenIn(setting) != "" }))
		}
		slices.Sort(names)
	default:
		names = []string{s.Name}
	}
	return names
}

// Instances lists the full keys under which the scheduler has a setting.
func (t *Tree) Instances(s *Setting) []string {
	if !s.IsPattern() {
		return []string{s.Key()}
	}
	return slices.DeleteFunc(lists.SortedKeys(t.rest), func(key string) bool { return SchedulerSetting(key) != s })
}

// Lacks returns the first release after this one that reads a setting in a place, or nil if this one does.
func (r Release) Lacks(s *Setting, place Place) Release {
	switch {
	case !r.Reads(s):
		return s.firstAfter(r)
	case place == OnScheduler && !r.atLeast(s.InheritsSince):
		return s.InheritsSince
	}
	return nil
}
