//go:build integration

package yarn_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const gpusPerNode = 10

func startWithGPUs(t *testing.T) judge {
	queues := yarntest.Keys(yarntest.Dominant + "root.queues=default root.default.capacity=100")
	return judge{hadoop.Start(t, hadoop.Options{Nodes: len(hadoop.Hosts), GPUsPerNode: gpusPerNode, Queues: queues}), t}
}

func TestGPUsAreCountedAsYARNCountsThem(t *testing.T) {
	if hadoop.Version() < "3.3" {
		t.Skip("it needs a store that can be read, and GPUs in shares")
	}
	cluster := startWithGPUs(t)
	cases := []string{
		"root.queues=a,b root.a.capacity=70 root.a.maximum-capacity=90 root.b.capacity=30 root.b.queues=x,y root.b.x.capacity=25 root.b.y.capacity=75",
		"root.queues=a,b root.a.capacity=[memory=8192,vcores=4] root.a.maximum-capacity=[memory=16384,vcores=8] root.b.capacity=[memory=8192,vcores=4,yarn.io/gpu=7]",
		"root.queues=a,b root.a.capacity=[memory=4096,vcores=2,yarn.io/gpu=20] root.b.capacity=[memory=4096,vcores=2,yarn.io/gpu=40]",
	}
	if hadoop.Version() >= "3.4" {
		cases = append(cases,
			"root.queues=a,b root.a.capacity=1w root.b.capacity=6w",
			yarntest.MixedMode+"root.queues=a,b root.a.capacity=[memory=25%,vcores=1w,yarn.io/gpu=0] root.b.capacity=[memory=75%,vcores=2w,yarn.io/gpu=2]",
			yarntest.MixedMode+"root.queues=a,b,c root.a.capacity=[memory=4096,vcores=2,yarn.io/gpu=5] root.b.capacity=50 root.c.capacity=1w",
		)
	}
	f := pulled(t, cluster.URL)
	for _, keys := range cases {
		require.NoError(t, cluster.load(yarntest.Keys(yarntest.Dominant+keys), nil), keys)
		f.Pull(ref, confirmed)
		ours := apptest.As[draft.QueueList](f.Do("GET", ref+"/queues", nil))
		require.EqualValues(t, 3*gpusPerNode, ours.Partitions[0].Total.Other.Get(capacity.GPUType))
		assert.Empty(t, settled(func() (found differences) {
			page := readSchedulerPage(t, cluster.Cluster)
			for _, q := range ours.Items[1:] {
				share, reported := q.Partitions[capacity.DefaultPartition], page[q.Path].in(capacity.DefaultPartition)
				got := [2]float64{share.Guaranteed.Other.Get(capacity.GPUType), share.Limit.Other.Get(capacity.GPUType)}
				if want := [2]float64{float64(reported.Guaranteed.GPUs), float64(reported.Limit.GPUs)}; got != want {
					found.add("%s has %v GPUs, not %v", q.Path, got, want)
				}
			}
			return append(found, figuresAgainst(ours, page, notAtAll)...)
		}), keys)
		f.requireSettled()
	}

	spec := f.draft()
	spec.Properties = map[string]string{}
	spec.Queues = []capacity.Queue{{Path: "root"}, {Path: "root.a", Shares: map[string]capacity.Share{capacity.DefaultPartition: {Capacity: "[memory=1024,yarn.io/fpga=1]"}}}}
	f.Save(ref, "rm", resource.Plain(spec))
	problems := f.Plan(ref, nil).Problems
	apptest.Find(t, problems, "managerMayNotStart")
	assert.Contains(t, apptest.Find(t, problems, "unknownResourceType").Message, "only memory, vcores, yarn.io/gpu.")

	t.Run("a job that lacks only GPUs", func(t *testing.T) {
		require.NoError(t, cluster.load(yarntest.Keys(yarntest.Dominant+"maximum-am-resource-percent=1 root.queues=a,b root.b.capacity=50 "+
			"root.a.capacity=50 root.a.maximum-capacity=50 root.a.user-limit-factor=10 root.b.user-limit-factor=10"), nil))
		r, job := realJobs{pulled(t, cluster.URL), cluster.Cluster}, hadoop.Job{User: "ana", Queue: "a", MemoryMB: 128, GPUs: 8, Containers: 1}
		r.run(job)
		id := r.submit(job)
		assert.Contains(t, blocking(r.awaitCause(id, "waitQueueMaximum"))[0].Message, "15 yarn.io/gpu")
		listed := r.jobs("").Items
		assert.Equal(t, []float64{8, 8}, []float64{listed[0].Pending.Other.Get(capacity.GPUType), listed[1].Allocated.Other.Get(capacity.GPUType)})
		r.Do("POST", jobRoute(id)+"/fix", nil).OK()
		r.Deploy(ref, confirmed)
		r.awaitContainers(id, job)

		job.Queue = "b"
		r.run(job)
		assert.Nil(t, r.awaitCause(r.submit(job), "waitPartitionFull").Fix)
	})
}

func TestAFileStoreShowsAmountsWithTheirGPUsAndMaximums(t *testing.T) {
	if hadoop.Version() < "3.3" {
		t.Skip("it needs GPUs in shares")
	}
	const guaranteed, most = "[memory=4096,vcores=2,yarn.io/gpu=3]", "[memory=8192,vcores=4,yarn.io/gpu=5]"
	queues := yarntest.Keys(yarntest.Dominant + "root.queues=a root.a.queues=x root.a.capacity=" + guaranteed + " root.a.maximum-capacity=" + most +
		" root.a.x.capacity=" + guaranteed)
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 1, Store: "file", GPUsPerNode: gpusPerNode, Queues: queues})
	f := pulled(t, cluster.URL)
	assert.Equal(t, capacity.Share{Capacity: guaranteed, Maximum: most}, f.draft().Queues[1].Shares[capacity.DefaultPartition])
	assert.Equal(t, capacity.Share{Capacity: guaranteed}, f.draft().Queues[2].Shares[capacity.DefaultPartition], "it only inherits a maximum")
	f.requireSettled()

	require.NoError(t, cluster.EditQueues(t.Context(), yarntest.Keys("root.a.x.maximum-capacity="+guaranteed), nil))
	assert.Equal(t, []string{"queues[root.a.x].shares[DEFAULT_PARTITION].maximum"}, driftPaths(f.Refresh(ref)))
}
