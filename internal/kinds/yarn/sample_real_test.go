//go:build integration

package yarn_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
	"github.com/clusterdeck/clusterdeck/internal/usage"
)

// watched is pulled, on a server of its own that watches as often as it may.
func watched(t testing.TB, url string) fixture {
	f := fixture{apptest.Start(t, product.Install, func(config *app.Config) { config.Timing.WatchInterval = 100 * time.Millisecond })}
	f.Connect("rm", "yarn", JSON{"urls": []string{url}, "user": hadoop.Admin})
	f.Pull(ref, JSON{"connection": "rm"})
	return f
}

func TestARealClustersSampleHasItsJobsUsersAndGPUs(t *testing.T) {
	hasGPUs := capacity.ReleaseOf(hadoop.Version()).Has(capacity.AbsoluteShares)
	options := hadoop.Options{Nodes: 2, Queues: yarntest.Keys(yarntest.Dominant +
		"root.queues=a,b root.a.capacity=25 root.b.capacity=75 root.a.maximum-capacity=25 maximum-am-resource-percent=1")}
	if hasGPUs {
		options.GPUsPerNode = 4
	}
	cluster := hadoop.Start(t, options)
	for _, job := range []hadoop.Job{{User: "ana", Queue: "a", MemoryMB: 2048, GPUs: options.GPUsPerNode / 2}, {User: "bo", Queue: "b", MemoryMB: 1024}} {
		placed, err := cluster.Run(t.Context(), job)
		require.NoError(t, err)
		require.NotEmpty(t, placed.Host, placed.Reason)
	}
	_, err := cluster.Submit(t.Context(), hadoop.Job{User: "cy", Queue: "a", MemoryMB: 3072, GPUs: options.GPUsPerNode / 4})
	require.NoError(t, err)

	amount := func(cores, memoryGiB, gpus float64) resource.Amount {
		if !hasGPUs {
			return resource.Amount{Cores: cores, MemoryMB: memoryGiB * 1024}
		}
		return resource.Amount{Cores: cores, MemoryMB: memoryGiB * 1024, Other: map[string]float64{"yarn.io/gpu": gpus}}
	}
	want := map[string]resource.Use{
		"root":        {Used: amount(2, 3, 2), Pending: amount(1, 3, 1), Guaranteed: amount(8, 16, 8)},
		"root.a":      {Leaf: true, Used: amount(1, 2, 2), Pending: amount(1, 3, 1), Guaranteed: amount(2, 4, 2), Users: 2, Asking: 1},
		"root.a @ana": {Used: amount(1, 2, 2)},
		"root.a @cy":  {Used: amount(0, 0, 0), Asking: 1},
		"root.b":      {Leaf: true, Used: amount(1, 1, 0), Pending: amount(0, 0, 0), Guaranteed: amount(6, 12, 6), Users: 1},
		"root.b @bo":  {Used: amount(1, 1, 0)},
	}
	f := watched(t, cluster.URL)
	testenv.AwaitPassing(t, func(c *testenv.Attempt) {
		uses, _ := f.sample()
		assert.Equal(c, want, uses)
	}, 30*time.Second, 500*time.Millisecond)
	assert.Equal(t, want["root"].Guaranteed, f.usage().Queues[0].Partitions[capacity.DefaultPartition].Guaranteed)

	testenv.AwaitPassing(t, func(c *testenv.Attempt) {
		points := apptest.As[usage.UsageChart](f.Do("GET", ref+"/usage/history?queue=root.a", nil)).Items
		require.NotEmpty(c, points)
		last, a := points[len(points)-1], want["root.a"]
		assert.Equal(c, usage.UsagePoint{At: last.At, Used: a.Used, Pending: a.Pending, Guaranteed: a.Guaranteed}, last)
	}, time.Minute, 500*time.Millisecond)
}

func TestARealFairSchedulersSampleHasItsDemand(t *testing.T) {
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 1, Store: "file", LabelsOff: true, Site: map[string]string{
		resourcemanager.KeyScheduler: resourcemanager.FairSchedulerClass, "yarn.scheduler.increment-allocation-mb": "128",
	}})
	placed, err := cluster.Run(t.Context(), hadoop.Job{User: "ana", Queue: "root.etl", MemoryMB: 2048})
	require.NoError(t, err)
	require.NotEmpty(t, placed.Host, placed.Reason)
	_, err = cluster.Submit(t.Context(), hadoop.Job{User: "bo", Queue: "root.etl", MemoryMB: 7168})
	require.NoError(t, err)
	f := pulled(t, cluster.URL)
	testenv.AwaitPassing(t, func(c *testenv.Attempt) {
		uses, _ := f.sample()
		used, pending := resource.Amount{Cores: 1, MemoryMB: 2048}, resource.Amount{Cores: 1, MemoryMB: 7168}
		assert.Equal(c, resource.Use{Used: used, Pending: pending, Guaranteed: resource.Amount{Cores: 4, MemoryMB: 8192}}, uses["root"])
		assert.Equal(c, used, uses["root.etl"].Used)
		assert.Equal(c, pending, uses["root.etl"].Pending)
	}, 30*time.Second, 500*time.Millisecond)
}

// BenchmarkWatchLoad asks for a read of a real ResourceManager every 100 ms, and measures in a proxy how much of the time
// its calls were open, all added up. The baseline is what reading at that interval would take.
func BenchmarkWatchLoad(b *testing.B) {
	for _, queues := range []int{4, 200} {
		b.Run(fmt.Sprint(queues, "-queues"), func(b *testing.B) {
			keys, names := map[string]string{}, make([]string, queues)
			for i := range names {
				names[i] = fmt.Sprint("q", i)
				keys["root."+names[i]+".capacity"] = fmt.Sprint(100 / float64(queues))
			}
			keys["root.queues"] = strings.Join(names, ",")
			address, busy, reads := meteredProxy(b, hadoop.Start(b, hadoop.Options{Nodes: 1, Queues: keys}).URL)
			f := watched(b, address)
			for range 20 { // A ResourceManager in use has long since compiled its code.
				f.Refresh(ref)
			}

			// It measures from the start of one read to the start of another, once the pace has settled.
			awaitReads := func(count int64) {
				for until := reads.Load() + count; reads.Load() < until; {
					time.Sleep(time.Millisecond)
				}
			}
			const rounds = 6
			awaitReads(3)
			began, busyBefore := time.Now(), busy.Load()
			awaitReads(rounds)
			elapsed, spent := time.Since(began), time.Duration(busy.Load()-busyBefore)
			b.ReportMetric(100*spent.Seconds()/elapsed.Seconds(), "%-of-its-time")
			b.ReportMetric(spent.Seconds()*1000/rounds, "ms/read")
			b.ReportMetric(elapsed.Seconds()/rounds, "s/round")
			b.ReportMetric(100*spent.Seconds()/rounds/f.App.Timing.WatchInterval.Seconds(), "%-unpaced")
		})
	}
}

// meteredProxy counts the nanoseconds of all calls, and the reads of the scheduler as they begin.
func meteredProxy(t testing.TB, target string) (address string, busy, reads *atomic.Int64) {
	parsed, err := url.Parse(target)
	require.NoError(t, err)
	proxy, busy, reads := httputil.NewSingleHostReverseProxy(parsed), new(atomic.Int64), new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/scheduler") {
			reads.Add(1)
		}
		began := time.Now()
		proxy.ServeHTTP(w, r)
		busy.Add(int64(time.Since(began)))
	}))
	t.Cleanup(server.Close)
	return server.URL, busy, reads
}
