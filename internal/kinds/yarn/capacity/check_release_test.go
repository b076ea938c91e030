package capacity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// errorsOn lists what a release's checks find in a change from two plain queues to these keys.
func errorsOn(version, written string) []string {
	from, to := yarntest.Keys(yarntest.TwoQueues), yarntest.Keys(written)
	var found capacity.Findings
	refresh := capacity.Refresh{From: capacity.NewTree(from), To: capacity.NewTree(to), Release: capacity.ReleaseOf(version)}
	found.CheckAgainstRelease(refresh, capacity.EditBetween(from, to), version)
	return yarntest.Codes(found.Problems, problem.SeverityError)
}

// A release inherits if its AbstractCSQueue has getInheritedMaxAppLifetime. The others compare a leaf's two keys in LeafQueue.
func TestLifetimesAreInheritedFromALaterReleaseOfEachLine(t *testing.T) {
	const defaultAlone = yarntest.TwoQueues + "root.a.default-application-lifetime=60 "
	leaf := capacity.NewTree(yarntest.Keys(yarntest.TwoQueues + "root.maximum-application-lifetime=600")).Queue("root.a")
	for version, inherits := range map[string]bool{
		"2.9.2": false, "2.10.0": false, "2.10.1": true, "2.10.2": true, "3.0.3": false,
		"3.1.1": false, "3.1.3": false, "3.1.4": true, "3.2.1": false, "3.2.2": true, "3.3.6": true,
	} {
		t.Run(version, func(t *testing.T) {
			longest := capacity.Cluster{Release: capacity.ReleaseOf(version)}.Of(leaf, "maximum-application-lifetime", nil)
			if inherits {
				assert.Empty(t, errorsOn(version, defaultAlone))
				assert.Equal(t, "600", longest.Value)
			} else {
				assert.Equal(t, []string{"lifetimeNeedsMaximum"}, errorsOn(version, defaultAlone))
				assert.Equal(t, "-1", longest.Value)
			}
			assert.Empty(t, errorsOn(version, defaultAlone+"root.a.maximum-application-lifetime=60"))
		})
	}
}

// The verdicts follow internalGetLabeledQueueCapacity in each release's CapacitySchedulerConfiguration.
func TestOlderReleasesHoldRootToItsShareOfALabel(t *testing.T) {
	const onGPU = yarntest.TwoQueues + "root.a" + yarntest.OnGPU + "100 root" + yarntest.OnGPU
	for version, refused := range map[string]bool{
		"2.10.2": true, "3.1.1": true, "3.2.2": true, "3.2.3": false, "3.3.1": true, "3.3.2": false, "3.4.2": false,
	} {
		if refused {
			assert.Equal(t, []string{"sharesUnderZeroParent"}, errorsOn(version, onGPU+"0"), version)
		} else {
			assert.Empty(t, errorsOn(version, onGPU+"0"), version)
		}
		assert.Empty(t, errorsOn(version, onGPU+"100"), version)
	}
}

func TestTheDominantCalculatorComparesOnlyTheTypesThatTheReleaseReads(t *testing.T) {
	from := capacity.NewTree(yarntest.Keys(yarntest.Dominant + yarntest.TwoQueues))
	to := capacity.NewTree(yarntest.Keys(yarntest.Dominant +
		"root.queues=a root.a.capacity=[memory=1024,vcores=2,yarn.io/gpu=0] root.a.queues=x root.a.x.capacity=[memory=512,vcores=1,yarn.io/gpu=2]"))
	totals := map[string]capacity.Resources{
		capacity.DefaultPartition: {MemoryMB: 8192, Cores: 8, Other: capacity.OthersOf(map[string]float64{"yarn.io/gpu": 2})},
	}
	for version, want := range map[string][]string{"3.1.1": nil, "3.3.6": {"dominantAmountTooLarge"}} {
		var found capacity.Findings
		found.CheckDominantAmounts(capacity.Refresh{From: from, To: to, Release: capacity.ReleaseOf(version)}, totals)
		assert.Equal(t, want, yarntest.Codes(found.Problems, problem.SeverityError), version)
	}
}
