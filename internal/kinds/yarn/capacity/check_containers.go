package capacity

import (
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var containerBelowSmallest = problem.Define("largestContainerBelowSmallest",
	"{key} is {value}, but the cluster's smallest container is {limit}. YARN would refuse every later change, and would not start again.",
	"{key} 的值为 {value}，但集群的最小容器规格为 {limit}。YARN 将拒绝此后的所有变更，且无法再次启动。")

var containerBeyondCluster = problem.Define("largestContainerBeyondCluster",
	"{queue} allows containers of {amount} {type}, but the cluster allows at most {limit}. Lower it, or raise {key}.",
	"{queue} 允许的容器规格为 {amount} {type}，但集群最多只允许 {limit}。请调低该值，或调高 {key}。")

// containerLimit is the settings that limit a container's size in one type of resource.
type containerLimit struct {
	kind, ofQueue, ofCluster string
	// smallest is a key of yarn-site.xml, and usualSmallest is Hadoop's default for it.
	smallest      string
	usualSmallest float64
}

var (
	memoryLimit = containerLimit{memoryType, largestMemorySetting, clusterMemoryKey, "yarn.scheduler.minimum-allocation-mb", 1024}
	coresLimit  = containerLimit{coresType, largestCoresSetting, clusterCoresKey, "yarn.scheduler.minimum-allocation-vcores", 1}
)

// ChangesContainers reports whether the edit bears on any queue's largest container.
func (e Edit) ChangesContainers() bool {
	for _, key := range e.Keys() {
		if strings.Contains(key, "."+largestSetting) {
			return true
		}
	}
	return false
}

// CheckContainers refuses a queue's largest container if it is beyond the cluster's, and the cluster's if it is below its smallest.
func (f *Findings) CheckContainers(c Cluster, t *Tree) {
	for _, limit := range []containerLimit{memoryLimit, coresLimit} {
		largest := c.Global(t, limit.ofCluster)
		most, known := parseNumber(largest.Value)
		least := numberOr(strings.TrimSpace(c.Site[limit.smallest]), limit.usualSmallest)
		if known && largest.Source == SourceOwn && most < least {
			f.Fail(containerBelowSmallest, PathOfProperty("", limit.ofCluster), "key", limit.ofCluster, "value", largest.Value, "limit", FormatNumber(least, 1))
		}
		for _, q := range t.Queues {
			found := c.largestContainer(q, limit)
			isOwn := found.Source == SourceOwn || found.Source == SourceDerived
			if known && isOwn && numberOr(found.Value, 0) > most {
				f.Fail(containerBeyondCluster, q.PathOf(limit.settingIn(found)),
					"queue", q.Path, "amount", found.Value, "type", limit.kind, "limit", FormatNumber(most, 1), "key", limit.ofCluster)
			}
		}
	}
}

func (limit containerLimit) settingIn(found Effective) string {
	if found.Source == SourceDerived {
		return found.From
	}
	return limit.ofQueue
}

func (limit containerLimit) keyOf(q *TreeQueue, found Effective) string {
	switch found.Source {
	case SourceScheduler:
		return limit.ofCluster
	case SourceParent:
		return KeyOf(found.From, limit.ofQueue)
	default:
		return KeyOf(q.Path, limit.settingIn(found))
	}
}

// Lowering is a leaf whose largest container becomes smaller, which no refresh allows.
type Lowering struct {
	Queue, Type, From, To string
	// Path is where the spec has the new limit, or else the queue.
	Path string
	// Key is the one that gives the new limit.
	Key string
	// HadOwn is set if the former limit was written for the queue or an ancestor, and was not the cluster's.
	HadOwn bool
	// HadNone is set if the queue's keys said that it had no limit of its own, and did not just lack one.
	HadNone bool
	// Unsure is set if the former limit is the cluster's, cannot be read, and may be just the new one.
	Unsure bool
}

// Lowerings lists them for the leaves that stay. Others are the cluster's types of resource beyond memory and cores.
func (c Cluster) Lowerings(from, to *Tree, others []string) (found []Lowering) {
	for _, q := range to.Queues {
		now := from.Queue(q.Path)
		if now == nil || !now.isLeafToYARN() || !q.isLeafToYARN() {
			continue
		}
		if c.Release.Has(InheritedAllocations) {
			found = append(found, loweringsOfOthers(now, q, others)...)
		}
		for _, limit := range []containerLimit{memoryLimit, coresLimit} {
			before, after := c.largestContainer(now, limit), c.largestContainer(q, limit)
			was, wasKnown := parseNumber(before.Value)
			if is, isKnown := parseNumber(after.Value); wasKnown && isKnown && is < was {
				found = append(found, Lowering{
					Queue: q.Path, Type: limit.kind, From: before.Value, To: after.Value,
					Path: q.PathOf(limit.settingIn(after)), Key: limit.keyOf(q, after),
					HadOwn: before.Source != SourceSite, HadNone: now.saysNoLimit(limit.ofQueue),
				})
			}
		}
	}
	return found
}

// isLeafToYARN leaves out a reservable queue, which is the parent of its reservations.
func (q *TreeQueue) isLeafToYARN() bool { return q.IsLeaf() && !q.enabled(reservableSetting) }

// loweringsOfOthers is for the types that only maximum-allocation limits. One that it leaves out is 0.
func loweringsOfOthers(now, wanted *TreeQueue, others []string) (found []Lowering) {
	before, hadOwn := now.listedLargest()
	after, hasOwn := wanted.listedLargest()
	for _, kind := range others {
		lowering := Lowering{
			Queue: wanted.Path, Type: kind, From: FormatNumber(before[kind], 1), To: FormatNumber(after[kind], 1),
			Path: wanted.PathOf(largestSetting), Key: KeyOf(wanted.Path, largestSetting), HadOwn: hadOwn,
		}
		if !hadOwn {
			lowering.From, lowering.Unsure = "yarn.resource-types."+kind+".maximum-allocation", after[kind] > 0
		}
		if hasOwn && (!hadOwn || after[kind] < before[kind]) {
			found = append(found, lowering)
		}
	}
	return found
}

// listedLargest returns the maximum-allocation of the queue, or of the nearest ancestor that has one.
func (q *TreeQueue) listedLargest() (amounts map[string]float64, found bool) {
	for above := range q.Lineage {
		if amounts, found = readResourceList(above.raw(largestSetting)); found {
			return amounts, true
		}
	}
	return nil, false
}
