//go:build integration

package yarn_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// side is one side of a comparison. Prepare, which may be nil, is not counted.
type side struct{ prepare, run func() }

// cost is the medians of a side's rounds. CPU time is this process's, which has the server but not Postgres or Hadoop.
type cost struct{ ms, cpuMS, allocations float64 }

// inTurn runs the sides one after another in each round, so that a busy moment costs them alike. The first rounds are a warm-up.
func inTurn(warmUp, rounds int, sides ...side) []cost {
	measured := make([][]cost, len(sides))
	for range warmUp + rounds {
		for i, s := range sides {
			if s.prepare != nil {
				s.prepare()
			}
			runtime.GC() // Otherwise one side would pay for the other's garbage.
			before := spentSoFar()
			s.run()
			after := spentSoFar()
			measured[i] = append(measured[i], cost{after.ms - before.ms, after.cpuMS - before.cpuMS, after.allocations - before.allocations})
		}
	}
	medians := make([]cost, len(sides))
	for i, costs := range measured {
		median := func(of func(cost) float64) float64 {
			return of(slices.SortedFunc(slices.Values(costs[warmUp:]), func(a, b cost) int { return cmp.Compare(of(a), of(b)) })[rounds/2])
		}
		medians[i] = cost{median(func(c cost) float64 { return c.ms }), median(func(c cost) float64 { return c.cpuMS }), median(func(c cost) float64 { return c.allocations })}
	}
	return medians
}

// medianMS times run, each time after prepare.
func medianMS(warmUp, rounds int, prepare, run func()) float64 {
	return inTurn(warmUp, rounds, side{prepare, run})[0].ms
}

var processStart = time.Now()

func spentSoFar() cost {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // It fails only on a bad argument.
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:objects"}}
	metrics.Read(allocated)
	return cost{time.Since(processStart).Seconds() * 1000, float64(used.Utime.Nano()+used.Stime.Nano()) / 1e6, float64(allocated[0].Value.Uint64())}
}

func reportBeside(b *testing.B, ours, baseline cost) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.ms, "ms")
	b.ReportMetric(ours.cpuMS, "CPU-ms")
	b.ReportMetric(baseline.ms, "baseline-ms")
	b.ReportMetric(ours.ms/baseline.ms, "times-baseline")
}

// BenchmarkDeployLabelAndQueue makes one change three ways: by a deploy, by bare REST calls, and with Hadoop's commands.
func BenchmarkDeployLabelAndQueue(b *testing.B) {
	f, cluster := onReal(b)
	ctx, client := b.Context(), cluster.Client
	must := func(_ any, err error) { require.NoError(b, err) }
	reset := func() { require.NoError(b, cluster.Reset(ctx)) }
	const gpuShare = "accessible-node-labels.gpu.capacity"
	queues := resourcemanager.Params{}
	for key, value := range yarntest.Keys("root.queues=default,ml root.default.capacity=60 root.ml.capacity=40 root.ml.accessible-node-labels=gpu " +
		"root.ml.default-node-label-expression=gpu root" + yarntest.OnGPU + "100 root.ml" + yarntest.OnGPU + "100") {
		queues[key] = &value
	}

	bare := func() {
		must(nil, client.AddLabels(ctx, []resourcemanager.Label{{Name: "gpu", Exclusive: true}}))
		must(nil, client.ReplaceNodeLabels(ctx, map[string]string{"task-1": "gpu"}))
		must(nil, client.UpdateScheduler(ctx, queues))
		must(client.Labels(ctx))
		must(client.NodeLabels(ctx))
		must(client.Scheduler(ctx))
	}
	costs := inTurn(20, 21,
		side{func() { reset(); f.Pull(ref, confirmed); f.addGPU() }, func() { f.Deploy(ref, nil) }},
		side{reset, bare})
	deployMS := costs[0].ms
	commandsMS := medianMS(0, 3, reset, func() {
		must(cluster.RMAdmin(ctx, "-addToClusterNodeLabels", "gpu(exclusive=true)"))
		must(cluster.RMAdmin(ctx, "-replaceLabelsOnNode", "task-1=gpu"))
		must(cluster.SchedulerConf(ctx, "-add", "root.ml:capacity=40,accessible-node-labels=gpu,default-node-label-expression=gpu,"+gpuShare+"=100",
			"-update", "root.default:capacity=60;root:"+gpuShare+"=100"))
	})
	reportBeside(b, costs[0], costs[1])
	b.ReportMetric(commandsMS, "yarn-commands-ms")
	b.ReportMetric(commandsMS/deployMS, "times-faster-than-commands")
}

// BenchmarkCheckAndPlan moves a node and a top-level share, so that every partition's figures are worked out again.
// After a pull the goal names every key. With one left alone, the tree that results has to be built and checked as well.
// The baseline decodes the same spec from JSON, which is linear work.
func BenchmarkCheckAndPlan(b *testing.B) {
	kind := yarn.New(egress.Policy{Loopback: true})
	for _, queues := range []int{1000, 2000, 8000} {
		_, url := serveSim(b, largeCluster(queues, 20, queues*5/2))
		target := resource.Target{Connection: resource.Connection{ID: url, Type: "yarn", Settings: resource.Document{"urls": []any{url}, "user": hadoop.Admin}}}
		live, err := kind.Observe(b.Context(), target)
		require.NoError(b, err)
		text := resource.MustAs[json.RawMessage](live.Spec)
		decode := func() { require.NoError(b, json.Unmarshal(text, new(any))) }
		withoutAKey := capacity.SpecOf(live.Spec)
		withoutAKey.Queues[1].Properties = nil
		for i, applied := range []resource.Document{live.Spec, withoutAKey.Document()} {
			target.Applied = applied
			// Two goals take turns, since a read remembers the last one that was parsed for it.
			var goals [2]resource.Document
			for n := range goals {
				editor := draft.NewEditor(applied, live)
				share := capacity.Share{Capacity: fmt.Sprint(5000/float64(queues) + 0.01*float64(n+1))}
				require.NoError(b, editor.PutLabel(capacity.Label{Name: "label0", Exclusive: true, Nodes: []string{"node-1"}}, false))
				require.NoError(b, editor.SetShares("root", draft.Shares{"root.team0": {capacity.DefaultPartition: share}}))
				goals[n] = editor.Draft.Document()
			}
			b.Run(fmt.Sprint([]string{"pulled", "key-left-alone"}[i], "/queues=", queues), func(b *testing.B) {
				checkAndPlan := func() {
					goals[0], goals[1] = goals[1], goals[0]
					plan := resource.CheckAndPlan(kind, resource.PlanInput{Target: target, Goal: goals[0], Live: live, Scope: resource.ScopeAll})
					require.Empty(b, yarntest.Codes(plan.Problems, problem.SeverityError))
					require.Len(b, plan.Steps, 2)
				}
				parseOnly := func() { capacity.Parse(capacity.SpecOf(goals[0])).Tree() }
				checkOnly := func() { capacity.Check(capacity.SpecOf(goals[0])) }
				costs := inTurn(2, 21, side{run: checkAndPlan}, side{run: decode}, side{run: parseOnly}, side{run: checkOnly})
				reportBeside(b, costs[0], costs[1])
				b.ReportMetric(costs[2].ms/costs[1].ms, "times-baseline-to-parse")
				b.ReportMetric(costs[3].ms/costs[1].ms, "times-baseline-to-check")
				b.ReportMetric(costs[0].allocations/float64(queues), "allocs/queue")
			})
		}
	}
}
