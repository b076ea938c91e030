//go:build integration

package yarn_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

// BenchmarkLargeCluster plans and deploys one key through the API, on real ResourceManagers. The baselines only
// fetch the answers' bytes, one call after another, and parse nothing.
func BenchmarkLargeCluster(b *testing.B) {
	for _, size := range []struct {
		name   string
		config yarnsim.Config
		rounds int
	}{
		{"queues=600", withoutLabels(largeCluster(600, 1, 0)), 9},
		{"queues=2000", withoutLabels(largeCluster(2000, 1, 0)), 5},
		{"queues=2000,labels=20", largeCluster(2000, 20, 0), 3},
	} {
		b.Run(size.name, func(b *testing.B) {
			cluster := startLarge(b, size.config)
			f, edits := pulled(b, cluster.URL), 0
			const setting = capacity.UserFactorSetting
			queues := f.draft().Queues
			queue := queues[len(queues)-1] // Comparing two specs finds this one last.
			save := func() {
				edits++
				queue.Properties[setting] = fmt.Sprint(2 + edits)
				f.put("/queues/"+queue.Path, JSON{"shares": queue.Shares, "labels": queue.Labels, "submit": queue.Submit, "properties": queue.Properties})
			}
			write := func(value string) {
				require.NoError(b, cluster.Client.UpdateScheduler(b.Context(), resourcemanager.Params{capacity.KeyOf("root.team0.q0-1", setting): &value}))
			}

			b.Run("plan", func(b *testing.B) {
				costs := inTurn(5, 41,
					side{prepare: save, run: func() { require.Len(b, f.Plan(ref, nil).Changes, 1) }},
					side{run: func() { fetch(b, cluster, "/scheduler-conf", "/nodes", "/get-node-labels", "/get-node-to-labels") }})
				reportBeside(b, costs[0], costs[1])
			})
			b.Run("refresh", func(b *testing.B) {
				var size int64
				costs := inTurn(1, 3,
					side{run: func() { f.Refresh(ref) }},
					side{run: func() { size = fetch(b, cluster, "/scheduler") }},
					side{run: func() { passOverWithEncodingXML(b, cluster, "/scheduler") }})
				reportBeside(b, costs[0], costs[1])
				b.ReportMetric(costs[2].ms, "encoding/xml-ms")
				b.ReportMetric(costs[2].cpuMS, "encoding/xml-CPU-ms")
				b.ReportMetric(float64(size)/(1<<20), "scheduler-MiB")
			})
			b.Run("save-and-deploy", func(b *testing.B) {
				costs := inTurn(1, size.rounds,
					side{prepare: func() { write("2") }, run: func() { save(); f.Deploy(ref, nil) }},
					side{run: func() { write("3"); fetch(b, cluster, "/scheduler") }},
					side{run: func() { fetch(b, cluster, "/scheduler"); write("4"); fetch(b, cluster, "/scheduler") }})
				reportBeside(b, costs[0], costs[1])
				b.ReportMetric(costs[2].ms/costs[1].ms, "times-baseline-with-two-reads")
			})
		})
	}
}

// BenchmarkLargestScheduler gives each of 2,000 queues a share of all 20 labels. It first calls the ResourceManager without
// the server's time limits, to show how near to them such a cluster comes. Then it adopts the cluster and deploys one key, within them.
func BenchmarkLargestScheduler(b *testing.B) {
	cluster := startLarge(b, withEveryLabel(largeCluster(2000, 20, 0)))
	var size int64
	var scheduler resourcemanager.Scheduler
	costs := inTurn(0, 1,
		side{run: func() { size = fetch(b, cluster, "/scheduler") }},
		side{run: func() {
			var err error
			scheduler, err = cluster.Client.Scheduler(b.Context())
			require.NoError(b, err)
		}},
		side{run: func() {
			params := resourcemanager.Params{capacity.KeyOf(firstLeaf, capacity.UserFactorSetting): new("3")}
			require.NoError(b, cluster.Client.UpdateScheduler(b.Context(), params))
		}})
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	require.Len(b, scheduler.Queues, 2001)
	require.Len(b, scheduler.Queues[2000].Partitions, 21)
	reportBeside(b, costs[1], costs[0])
	b.ReportMetric(float64(size)/(1<<20), "scheduler-MiB")
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MiB")
	b.ReportMetric(costs[2].ms, "write-ms")

	var f fixture
	const setting = capacity.UserFactorSetting
	costs = inTurn(0, 1,
		side{run: func() { f = pulled(b, cluster.URL) }},
		side{prepare: func() {
			queue := capacity.QueuesByPath(f.draft().Queues)[firstLeaf]
			queue.Properties[setting] = "4"
			f.put("/queues/"+firstLeaf, JSON{"shares": queue.Shares, "labels": queue.Labels, "submit": queue.Submit, "properties": queue.Properties})
		}, run: func() { require.Len(b, f.Plan(ref, nil).Changes, 1) }},
		side{run: func() {
			started := f.Do("POST", ref+"/deploy", JSON{})
			f.Await(started) // It may take longer than one request waits.
			f.Succeed(started)
		}})
	stored, err := cluster.Client.SchedulerConf(b.Context())
	require.NoError(b, err)
	require.Equal(b, "4", stored[capacity.KeyOf(firstLeaf, setting)])
	for i, unit := range []string{"pull-ms", "plan-ms", "deploy-ms"} {
		b.ReportMetric(costs[i].ms, unit)
	}
}

// startLarge starts a ResourceManager with the queues, and adds the labels.
func startLarge(b *testing.B, config yarnsim.Config) *hadoop.Cluster {
	cluster := hadoop.Start(b, hadoop.Options{Nodes: 1, HeapMB: 4096, Queues: config.Queues})
	for _, label := range config.Labels {
		require.NoError(b, cluster.Client.AddLabels(b.Context(), []resourcemanager.Label{{Name: label.Name, Exclusive: label.Exclusive}}))
	}
	return cluster
}

func withoutLabels(config yarnsim.Config) yarnsim.Config {
	config.Labels = nil
	for key := range config.Queues {
		if strings.Contains(key, capacity.LabelsSetting) {
			delete(config.Queues, key)
		}
	}
	return config
}

// withEveryLabel gives each queue the same share of every label as it has of the default partition.
func withEveryLabel(config yarnsim.Config) yarnsim.Config {
	keys := map[string]string{}
	withoutLabels(config).Queues["root.capacity"] = "100"
	for key, value := range config.Queues {
		keys[key] = value
		if path, isShare := strings.CutSuffix(key, "."+capacity.CapacitySetting); isShare {
			for _, label := range config.Labels {
				keys[path+"."+capacity.PartitionSetting(label.Name, capacity.CapacitySetting)] = value
			}
		}
	}
	config.Queues = keys
	return config
}

// fetch reads and discards the answers, and returns their size.
func fetch(b *testing.B, cluster *hadoop.Cluster, paths ...string) (bytes int64) {
	for _, path := range paths {
		answer := answerOf(b, cluster, path)
		size, err := io.Copy(io.Discard, answer)
		require.NoError(b, errors.Join(err, answer.Close()))
		bytes += size
	}
	return bytes
}

// passOverWithEncodingXML keeps nothing, so it is the least that reading an answer with the standard library would cost.
func passOverWithEncodingXML(b *testing.B, cluster *hadoop.Cluster, path string) {
	answer := answerOf(b, cluster, path)
	defer answer.Close()
	require.NoError(b, xml.NewDecoder(answer).Decode(new(struct{})))
}

func answerOf(b *testing.B, cluster *hadoop.Cluster, path string) io.ReadCloser {
	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, cluster.URL+"/ws/v1/cluster"+path+"?user.name="+hadoop.Admin, nil)
	require.NoError(b, err)
	request.Header.Set("Accept", "application/xml")
	response, err := http.DefaultClient.Do(request)
	require.NoError(b, err)
	require.Equal(b, http.StatusOK, response.StatusCode)
	return response.Body
}
