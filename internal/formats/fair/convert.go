// Package fair converts the Fair Scheduler's allocation file into the Capacity Scheduler's keys, for one release of Hadoop,
// and lists what cannot be carried over. A real ResourceManager, run under each scheduler in turn, is its judge.
package fair

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const (
	// The Fair Scheduler lets one user fill a queue up to its ceiling, and sets no limit on waiting jobs. The factor is a number
	// and not -1, which older releases lack, and which would hold a user's masters to a part of the queue's guarantee.
	userFactor = "1000"
	jobLimit   = "10000"

	usualMasterShare = "0.5"
	defaultQueue     = "root.default"
)

// Cluster is what is known of the cluster that is to run the keys.
type Cluster struct {
	Version   string         // of Hadoop; empty is taken for the newest
	MemoryMB  float64        // of all running nodes; zero if that is not known
	Placement *SitePlacement // nil if that is not known
}

// SitePlacement is what yarn-site.xml gives to user-as-default-queue and allow-undeclared-pools.
type SitePlacement struct {
	UserQueues, UndeclaredQueues bool
}

// Conversion is what an allocation file comes to.
type Conversion struct {
	Keys   map[string]string // by full name
	Lines  map[string]int    // where each queue was declared, by path
	Losses []problem.Problem
}

// Convert reads an allocation file. It refuses one that the Fair Scheduler could not read either.
func Convert(data []byte, cluster Cluster) (Conversion, error) {
	top, err := hadoopconf.ReadAllocations(data)
	if err != nil {
		return Conversion{}, err
	}
	c := converter{Cluster: cluster, release: capacity.ReleaseOf(cluster.Version), keys: map[string]string{}, byPath: map[string]*queue{}}
	if err := c.readFile(top); err != nil {
		return Conversion{}, err
	}
	if cluster.Version == "" {
		c.lose(releaseUnknown, 0, "")
	}
	c.convertPlacement() // This comes first, because rules add queues.
	c.writeGlobals()
	c.divide(c.root, wholeCluster)
	c.writeQueue(c.root)
	lines := map[string]int{}
	for _, q := range c.queues {
		lines[q.newPath()] = q.line
	}
	return Conversion{Keys: c.keys, Lines: lines, Losses: c.problems(cluster.Version)}, nil
}

type converter struct {
	Cluster
	release capacity.Release
	allocations
	losses
	byPath map[string]*queue // by the path in the file
	keys   map[string]string
}

func (c *converter) setGlobal(setting, value string) { c.keys[capacity.KeyPrefix+setting] = value }

// set writes nothing for an empty value.
func (c *converter) set(q *queue, setting, value string) {
	if value != "" {
		c.keys[capacity.KeyOf(q.newPath(), setting)] = value
	}
}

func (c *converter) writeGlobals() {
	c.setGlobal(capacity.MasterShareSetting, cmp.Or(c.defaults.masterShare, usualMasterShare))
	if c.comparesCores || slices.ContainsFunc(c.queues, func(q *queue) bool { return c.ceilingOf(q).limitsMoreThanMemory() }) {
		c.setGlobal("resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")
	}
	for _, limit := range c.jobLimits {
		if c.release.Has(capacity.ParallelAppLimits) {
			c.setGlobal(limit.prefix+capacity.ParallelSetting, limit.jobs)
		} else {
			c.lose(noParallelLimits, limit.line, limit.name)
		}
	}
}

func (c *converter) writeQueue(q *queue) {
	c.set(q, capacity.SubmitSetting, q.submit)
	c.set(q, capacity.AdministerSetting, q.administer)
	if q.protected {
		c.set(q, "disable_preemption", "true")
	}
	if c.release.Has(capacity.ParallelAppLimits) {
		c.set(q, capacity.ParallelSetting, q.runningJobs)
	} else if q.runningJobs != "" {
		c.lose(noParallelLimits, q.line, q.path)
	}
	if q.childCeiling != nil && !c.release.Has(capacity.FlexibleDynamicQueues) {
		c.lose(noChildCeilings, q.line, q.path)
	}
	switch {
	case q.createsChildren && c.release.Has(capacity.FlexibleDynamicQueues):
		c.writeFlexibleParent(q)
	case q.createsChildren:
		c.writeManagedParent(q)
	case len(q.children) == 0:
		c.writeLeaf(q, "")
	}
	names := make([]string, len(q.children))
	for i, child := range q.children {
		names[i] = child.name
		c.writeQueue(child)
	}
	c.set(q, capacity.ChildrenSetting, strings.Join(names, ","))
}

// writeLeaf writes a leaf's own settings or, with a template's prefix, those of the leaves that a parent creates.
func (c *converter) writeLeaf(q *queue, prefix string) {
	ordering := "fair"
	if q.firstInFirstOut {
		ordering = "fifo"
	}
	c.set(q, prefix+capacity.OrderingSetting, ordering)
	c.set(q, prefix+capacity.UserFactorSetting, userFactor)
	c.set(q, prefix+capacity.ApplicationsSetting, jobLimit)
	c.set(q, prefix+capacity.MasterShareSetting, q.masterShare)
	for above := q; above != nil; above = above.parent {
		if largest := above.largestContainer; largest != nil {
			c.set(q, prefix+"maximum-allocation-mb", largest.text(memory))
			c.set(q, prefix+"maximum-allocation-vcores", largest.text(cores))
			break
		}
	}
}

func (c *converter) writeFlexibleParent(q *queue) {
	const flexible = "auto-queue-creation-v2."
	c.set(q, flexible+"enabled", "true")
	c.writeLeaf(q, flexible+"leaf-template.")
	// Without this, YARN lets the masters of a queue that it creates fill it.
	c.set(q, flexible+"leaf-template."+capacity.MasterShareSetting, cmp.Or(c.defaults.masterShare, usualMasterShare))
	if ceiling := cmp.Or(q.childCeiling, c.defaults.ceiling); ceiling != nil {
		// In mixed mode, YARN ignores the maximum of a template that has no share.
		c.set(q, flexible+"template."+capacity.CapacitySetting, "1w")
		c.set(q, flexible+"template."+capacity.MaximumSetting, c.maximumFor(ceiling, q.allotted, q))
	}
	if q.createsParents {
		c.keys[capacity.KeyOf(q.newPath()+".*", flexible+"leaf-template."+capacity.OrderingSetting)] = "fair"
	}
}

// writeManagedParent guarantees a tenth to each of the first ten queues. Further ones run on what is idle.
func (c *converter) writeManagedParent(q *queue) {
	const template = "leaf-queue-template."
	c.set(q, "auto-create-child-queue.enabled", "true")
	c.set(q, template+capacity.CapacitySetting, "10")
	c.writeLeaf(q, template)
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
