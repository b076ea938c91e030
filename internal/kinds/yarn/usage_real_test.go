//go:build integration

package yarn_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

func TestUsageOnARealClusterReachesRootAndCountsHeldJobs(t *testing.T) {
	f, cluster := onReal(t)
	f.addGPU()
	f.put("/queues/root.etl", JSON{"shares": share("40"), "siblings": shares("root.default", "20")})
	f.put("/queues/root.etl.daily", JSON{"shares": share("100"), "properties": JSON{"max-parallel-apps": "1"}})
	f.Deploy(ref, confirmed)

	const jobMB = 1024
	for _, queue := range []string{"root.etl.daily", "root.default", "root.ml"} {
		placed, err := cluster.Run(t.Context(), hadoop.Job{User: "bo", Queue: queue, MemoryMB: jobMB})
		require.NoError(t, err)
		require.NotEmpty(t, placed.Host, placed.Reason)
	}
	for _, waiting := range []hadoop.Job{
		// max-parallel-apps holds these two.
		{User: "bo", Queue: "root.etl.daily", MemoryMB: jobMB},
		{User: "bo", Queue: "root.etl.daily", MemoryMB: jobMB},
		// This one's master is beyond the queue's limit for masters.
		{User: "bo", Queue: "root.default", MemoryMB: 8 * jobMB},
	} {
		placed, err := cluster.Submit(t.Context(), waiting)
		require.NoError(t, err)
		require.True(t, placed.Accepted, placed.Reason)
	}

	// YARN accepts a job a moment before its scheduler counts it.
	testenv.AwaitPassing(t, func(c *testenv.Attempt) {
		usage := f.usage()
		assert.Equal(c, map[string]jobCounts{
			"root": {3, 3}, "root.default": {1, 1}, "root.ml": {1, 0}, "root.etl": {1, 2}, "root.etl.daily": {1, 2},
		}, jobsByQueue(usage))
		root := usage.Queues[0].Partitions
		assert.Equal(c, resource.Amount{Cores: 2, MemoryMB: 2 * jobMB}, root[capacity.DefaultPartition].Used)
		assert.Equal(c, resource.Amount{Cores: 3, MemoryMB: 10 * jobMB}, root[capacity.DefaultPartition].Pending, "the masters of the three that wait")
		assert.InDelta(c, 12.5, root[capacity.DefaultPartition].UsedPercent, 0.01, "2 of the core nodes' 16 GiB")
		assert.Equal(c, resource.Amount{Cores: 1, MemoryMB: jobMB}, root["gpu"].Used)
	}, 30*time.Second, 200*time.Millisecond)
}
