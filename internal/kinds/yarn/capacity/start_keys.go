package capacity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// CapacityScheduler.initScheduler reads a few keys that its reinitialize does not, so only a restart changes them.

const (
	calculatorKey = KeyPrefix + calculatorSetting
	// The policies are made at the start. The choice among them, multi-node-sorting.policy, is read at each refresh.
	multiNodePolicyPrefix = KeyPrefix + nodePolicySetting + "."

	memoryCalculator   = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator"
	dominantCalculator = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
	stockNodePolicy    = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.ResourceUsageMultiNodeLookupPolicy"
)

var mayNotStart = problem.Define("managerMayNotStart",
	"The ResourceManager may not start with {key} = {value}, so a deploy does not restart it with that. Use {allowed}, or make this change on the cluster and pull it.",
	"ResourceManager 可能无法以 {key} = {value} 启动，因此部署不会用该值重启它。请使用 {allowed}，或在集群上完成此变更后再同步。")

// ReadsAtStart reports whether the release reads a key only when the ResourceManager starts.
func (r Release) ReadsAtStart(key string) bool {
	s := SchedulerSetting(key)
	return s != nil && s.Read == AtStart && r.Reads(s)
}

// StartsAlike reports whether two values of such a key mean the same, as an unset key and its default do.
func (r Release) StartsAlike(key, a, b string) bool {
	unset := SchedulerSetting(key).DefaultOn(r)
	return cmp.Or(strings.TrimSpace(a), unset) == cmp.Or(strings.TrimSpace(b), unset)
}

// StartedWith returns the value that the scheduler read when it started, where that can be told. Written is the key's value now.
//
// Only the calculator can be, and only by its work. The one that counts memory alone gives each leaf's
// ApplicationMasters a limit of one core, however many cores their part of the leaf comes to.
func (r Running) StartedWith(key, written string) (value string, shown bool) {
	written = strings.TrimSpace(written)
	isStock := written == "" || written == memoryCalculator || written == dominantCalculator
	if key != calculatorKey || !isStock {
		return "", false
	}
	for _, q := range r.queues {
		share := q.Partitions[DefaultPartition]
		switch {
		case !q.Leaf:
		case share.MasterLimit.Cores > 1:
			return dominantCalculator, true
		case share.MasterLimit.Cores == 1 && share.Guaranteed.Cores*share.MasterPercent/whole >= 2:
			value, shown = memoryCalculator, true
		}
	}
	return value, shown
}

// CheckStartsWith refuses a value that could keep the ResourceManager from starting. No refresh judges it
// beforehand, and a mutable store cannot be mended over the API while the ResourceManager is down.
func (f *Findings) CheckStartsWith(t *Tree, key string, r Running) {
	value := strings.TrimSpace(t.Keys[key])
	refuse := func(allowed string) {
		f.Fail(mayNotStart, PathOfProperty("", key), "key", key, "value", cmp.Or(value, "—"), "allowed", allowed)
	}
	_, notWhole := strconv.ParseInt(value, 10, 32)
	switch {
	case strings.HasPrefix(key, multiNodePolicyPrefix):
		f.checkNodePolicies(t, key)
	case key == calculatorKey && value == dominantCalculator:
	case key == calculatorKey && r.hasMoreResourceTypes():
		refuse(dominantCalculator)
	case value == "":
	case key == calculatorKey && value != memoryCalculator:
		refuse(dominantCalculator + " / " + memoryCalculator)
	case SchedulerSetting(key).IsNumeric() && notWhole != nil:
		refuse("1, 2, 3…")
	}
}

// StartsWith reports whether CheckStartsWith lets the key's value through.
func (r Running) StartsWith(t *Tree, key string) bool {
	var f Findings
	f.CheckStartsWith(t, key, r)
	return f.errors == 0
}

// checkNodePolicies judges one changed key of the multi-node policies. At its start the scheduler loads the class
// and reads the interval of every policy that is listed, even while multi-node placement is off.
func (f *Findings) checkNodePolicies(t *Tree, changed string) {
	namesKey := multiNodePolicyPrefix + "names"
	refuse := func(key, allowed string) {
		if changed == key || changed == namesKey {
			f.Fail(mayNotStart, PathOfProperty("", key), "key", key, "value", cmp.Or(t.Keys[key], "—"), "allowed", allowed)
		}
	}
	for name := range strings.SplitSeq(t.Keys[namesKey], ",") {
		name = strings.TrimSpace(name)
		if name == "" {
			continue
		}
		classKey := multiNodePolicyPrefix + name + ".class"
		class := strings.TrimSpace(t.Keys[classKey])
		hasDefaultClass := name == "default" && class == ""
		if class != stockNodePolicy && !hasDefaultClass {
			refuse(classKey, stockNodePolicy)
		}
		intervalKey := multiNodePolicyPrefix + name + ".sorting-interval.ms"
		interval := cmp.Or(strings.TrimSpace(t.Keys[intervalKey]), "0")
		if _, err := strconv.ParseUint(interval, 10, 63); err != nil {
			refuse(intervalKey, "0, 1, 2…")
		}
	}
}

// RunsUnwrittenCalculator returns the calculator's key if the scheduler is seen to run with another than the default,
// although the keys name none. It may come from yarn-site.xml, or be left from a key that was removed without a restart.
func (r Running) RunsUnwrittenCalculator(keys map[string]string) (key string, found bool) {
	started, _ := r.StartedWith(calculatorKey, "")
	return calculatorKey, started == dominantCalculator && keys[calculatorKey] == ""
}

// hasMoreResourceTypes reports whether the cluster counts more than memory and cores.
func (r Running) hasMoreResourceTypes() bool {
	return slices.ContainsFunc(r.queues, func(q RunningQueue) bool {
		return q.ResourceTypes > 2 || q.Partitions[DefaultPartition].Limit.Other != ""
	})
}
