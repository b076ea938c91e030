package capacity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// A real ResourceManager judges the common causes, in package yarn. These are the ones that are hard to hold still there.

func gibs(cores, size float64) capacity.Resources {
	return capacity.Resources{Cores: cores, MemoryMB: size * 1024}
}

// crowded is one node of 16 cores and 64 GiB, on which ana uses this much of root.a and asks for 1 GiB more.
func crowded(settings string, limit, used capacity.Resources) (capacity.Workload, capacity.JobLoad) {
	job := capacity.JobLoad{
		ID: "1", User: "ana", Queue: "root.a", Stage: capacity.StageActive, Partition: capacity.DefaultPartition, Next: gibs(1, 1), Pending: gibs(1, 1),
	}
	return capacity.Workload{
		Tree: capacity.NewTree(yarntest.Keys(settings)), SmallestMB: 1024, Jobs: []capacity.JobLoad{job},
		Nodes: []capacity.NodeLoad{{Host: "core-1", Partition: capacity.DefaultPartition, Total: gibs(16, 64), Used: used}},
		Queues: map[string]capacity.QueueLoad{"root.a": {
			UserFactor: 10, UserShare: 100,
			Partitions: map[string]capacity.PartitionLoad{capacity.DefaultPartition: {Guaranteed: gibs(4, 16), Limit: limit, Used: used, MasterShare: 1}},
			Users:      map[string]capacity.UserLoad{"ana": {Used: map[string]capacity.Resources{capacity.DefaultPartition: used}}},
		}},
	}, job
}

const quarter = "root.queues=a,b root.a.capacity=25 root.b.capacity=75 "

func requireFix(t *testing.T, w capacity.Workload, job capacity.JobLoad, cause, edit string) {
	t.Helper()
	holds := w.Holds(job)
	require.Len(t, holds, 1)
	assert.Equal(t, cause, holds[0].Code)
	fix, found := w.Fix(job)
	require.True(t, found)
	assert.Equal(t, yarntest.Keys(edit), fix.Edit.Set)
}

func TestAUserYieldsToOthersOnlyWhileTheyAsk(t *testing.T) {
	w, job := crowded(quarter, gibs(16, 64), gibs(12, 12))
	leaf := w.Queues["root.a"]
	leaf.UserShare = 50
	w.Queues["root.a"] = leaf
	assert.Empty(t, w.Holds(job))

	other := job
	other.ID, other.User = "2", "bo"
	w.Jobs = append(w.Jobs, other)
	// 69% of 16 GiB is the first to round up to the 12 GiB that she has.
	requireFix(t, w, job, "waitUserShare", "root.a.minimum-user-limit-percent=69")
}

func TestCoresHoldAJobOnlyUnderTheDominantCalculator(t *testing.T) {
	w, job := crowded(quarter+"root.a.maximum-capacity=25", gibs(4, 16), gibs(4, 4))
	assert.Empty(t, w.Holds(job))

	w, job = crowded(quarter+yarntest.Dominant+"root.a.maximum-capacity=25", gibs(4, 16), gibs(4, 4))
	requireFix(t, w, job, "waitQueueMaximum", "root.a.maximum-capacity=32") // Five of 16 cores.
}

func TestACauseGivesMemoryInGiB(t *testing.T) {
	w, job := crowded(quarter+"root.a.maximum-capacity=25", gibs(4, 16), gibs(4, 15.5))
	holds := w.Holds(job)
	require.Len(t, holds, 1)
	assert.Contains(t, holds[0].Message, " 15.5 GiB")
	assert.Contains(t, holds[0].Message, " 16 GiB")
}

func TestAMaximumInAmountsStaysInAmounts(t *testing.T) {
	w, job := crowded("root.queues=a root.a.capacity=[memory=16384,vcores=4] root.a.maximum-capacity=[memory=16384,vcores=8]", gibs(8, 16), gibs(4, 16))
	requireFix(t, w, job, "waitQueueMaximum", "root.a.maximum-capacity=[memory=17409,vcores=8]")
}

func TestNoEditIsOfferedOnAClusterThatIsSimplyFull(t *testing.T) {
	w, job := crowded(quarter, gibs(16, 64), gibs(16, 64))
	assert.Equal(t, "waitPartitionFull", w.Holds(job)[0].Code)
	_, found := w.Fix(job)
	assert.False(t, found)
}
