//go:build integration

package yarn_test

import (
	"context"
	"errors"
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// awaitRestarting is Await with an operator at hand, who does as a step that needs a restart says.
func (f fixture) awaitRestarting(cluster *hadoop.Cluster, started apptest.Reply) httpapi.Deployment {
	f.T.Helper()
	d := f.Await(started)
	if d.State != change.WaitingForOperator {
		return d
	}
	var asked *resource.Instructions
	for _, step := range d.Steps {
		if step.State == change.WaitingForOperator {
			asked = step.Instructions
		}
	}
	require.Contains(f.T, asked.Command, "start resourcemanager")
	if asked.File != "" {
		require.NoError(f.T, cluster.Edit(asked.File, asked.Set, asked.Unset))
	}
	require.NoError(f.T, cluster.Restart(f.T.Context(), nil))
	testenv.Await(f.T, func() bool { return f.Await(started).State != change.WaitingForOperator }, time.Minute, 50*time.Millisecond)
	return f.Await(started)
}

func (f fixture) deployRestarting(cluster *hadoop.Cluster, request JSON) httpapi.Deployment {
	f.T.Helper()
	d := f.awaitRestarting(cluster, f.Do("POST", ref+"/deploy", request))
	require.Equal(f.T, change.Succeeded, d.State, "%+v", d.Problems)
	return d
}

func TestAStoredCalculatorThatCannotStartBlocksOnlyARestart(t *testing.T) {
	if hadoop.Version() < "3.2" {
		t.Skip("it needs a store that can be read")
	}
	const (
		path   = "properties[yarn.scheduler.capacity.resource-calculator]"
		queues = yarntest.TwoQueues + "maximum-am-resource-percent=1 "
		stored = queues + "resource-calculator=org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator "
	)
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 1, GPUsPerNode: 2, Queues: yarntest.Keys(queues + yarntest.Dominant)})
	require.NoError(t, writeByHand(t, cluster, yarntest.Keys(stored)))
	f := pulled(t, cluster.URL)
	apptest.Find(t, f.Plan(ref, nil).Problems, "managerMayNotStart")

	f.saveKeys(yarntest.Keys(stored + "root.a.user-limit-factor=2"))
	plan := f.Plan(ref, nil)
	apptest.Find(t, plan.Problems, "storedKeyStopsNextStart")
	require.Equal(t, []string{"updateQueues"}, actions(plan))
	f.Deploy(ref, nil)
	assert.Equal(t, []string{path}, driftPaths(f.Refresh(ref)))

	f.saveKeys(yarntest.Keys(stored + "schedule-asynchronously.maximum-threads=7"))
	apptest.Find(t, f.Plan(ref, nil).Problems, "managerMayNotStart")
	spec := f.draft()
	spec.Properties, spec.Preemption = capacity.FromKeys(yarntest.Keys(stored)).Properties, new(true)
	f.Save(ref, "rm", spec)
	apptest.Find(t, f.Plan(ref, nil).Problems, "managerMayNotStart")
}

func TestTheCalculatorThatRunsIsToldFromTheOneThatIsStored(t *testing.T) {
	if hadoop.Version() < "3.2" {
		t.Skip("it needs a store that can be read, and guarantees in cores")
	}
	const path = "properties[yarn.scheduler.capacity.resource-calculator]"
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 1})
	require.NoError(t, writeByHand(t, cluster, yarntest.Keys(yarntest.Dominant)))
	f := pulled(t, cluster.URL)
	drift := f.Refresh(ref).Drift
	require.Len(t, drift, 1, "someone stored it, and did not restart")
	assert.Equal(t, path, drift[0].Path)
	assert.Contains(t, drift[0].Live, "DefaultResourceCalculator")

	f.deployRestarting(cluster, JSON{"restore": []string{path}})
	f.requireSettled()
	assert.NotContains(t, f.Get(ref).Status.Unverifiable, path)

	require.NoError(t, writeByHand(t, cluster, yarntest.Keys("resource-calculator=org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator")))
	f.Do("POST", ref+"/drift/keep", JSON{"paths": []string{path}}).OK()
	assert.Equal(t, []string{path}, driftPaths(f.Refresh(ref)), "keeping it does not put it in force")

	require.NoError(t, cluster.Client.UpdateScheduler(t.Context(), resourcemanager.Params{capacity.KeyPrefix + "resource-calculator": nil}))
	assert.Contains(t, f.Pull(ref, confirmed).Status.Unverifiable, path, "the key is gone, and its calculator runs on")
}

func TestAFormerWeightOnAFileStoreGoesWithARestart(t *testing.T) {
	if hadoop.Version() < "3.4" {
		t.Skip("it needs weights")
	}
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 1, Store: "file", Queues: yarntest.Keys("root.queues=default,b root.default.capacity=1w root.b.capacity=3w")})
	f := pulled(t, cluster.URL)
	f.saveKeys(yarntest.Keys("root.queues=default,b root.default.capacity=50 root.b.capacity=50"))
	assert.Equal(t, "root.b", apptest.Find(t, f.Plan(ref, nil).Problems, "weightKeptUntilRestart").Args["queue"])
	f.deployRestarting(cluster, JSON{})
	f.requireSettled()
	assert.EqualValues(t, 4096, readSchedulerPage(t, cluster)["root.b"].in(capacity.DefaultPartition).Guaranteed.MemoryMB)
}

func TestAFormerShareOfALabelOnTheFileStoreTakesARestart(t *testing.T) {
	if hadoop.Version() < "3.3" {
		t.Skip("it needs a scheduler that reports amounts by label")
	}
	const halves = "root.queues=default,b root.default.capacity=50 root.b.capacity=50 "
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 2, Store: "file", Queues: yarntest.Keys(halves + "root" + yarntest.OnGPU + "100 root.b" + yarntest.OnGPU + "100")})
	require.NoError(t, cluster.Client.AddLabels(t.Context(), []resourcemanager.Label{{Name: "gpu", Exclusive: true}}))
	require.NoError(t, cluster.Client.ReplaceNodeLabels(t.Context(), map[string]string{"core-2": "gpu"}))
	f := pulled(t, cluster.URL)
	spec := capacity.FromKeys(yarntest.Keys(halves))
	spec.Labels = f.draft().Labels
	f.Save(ref, "rm", spec)
	assert.Equal(t, "root.b", apptest.Find(t, f.Plan(ref, nil).Problems, "labelShareKeptUntilRestart").Args["queue"])
	f.deployRestarting(cluster, confirmed)
	assert.Zero(t, readSchedulerPage(t, cluster)["root.b"].in("gpu").Limit)
}

var errCrash = errors.New("the replica died")

// dyingJournal lets a number of writes through.
type dyingJournal struct {
	resource.Journal
	writesLeft int
}

func (j *dyingJournal) Write(ctx context.Context, write func(context.Context) error) error {
	if j.writesLeft == 0 {
		return errCrash
	}
	j.writesLeft--
	return write(ctx)
}

func TestACrashBetweenTemporaryWritesLeavesNoneOfThem(t *testing.T) {
	if hadoop.Version() < "3.4" {
		t.Skip("it needs weights and mixed mode")
	}
	const (
		gpu      = yarntest.OnGPU
		halves   = "root.default.capacity=50 root.b.capacity=50 "
		absolute = "root.default.capacity=[memory=1Gi] root.b.capacity=[memory=1Gi] root" + gpu + "100 "
	)
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 2, Queues: yarntest.Keys("root.queues=default,b " + halves)})
	kind := yarn.New(egress.Policy{Loopback: true})
	target := resource.Target{Connection: resource.Connection{Type: yarn.ConnectionName, Settings: resource.MustAs[resource.Document](cluster.Settings)}}
	require.NoError(t, cluster.Client.AddLabels(t.Context(), []resourcemanager.Label{{Name: "gpu", Exclusive: true}}))
	require.NoError(t, cluster.Client.ReplaceNodeLabels(t.Context(), map[string]string{"core-2": "gpu"}))

	// stepTo plans the one step that leads to the keys.
	stepTo := func(keys map[string]string) resource.Step {
		live, err := kind.Observe(t.Context(), target)
		require.NoError(t, err)
		target.Applied = live.Spec
		steps := kind.Plan(resource.PlanInput{Target: target, Goal: capacity.FromKeys(keys).Document(), Live: live}).Steps
		require.Len(t, steps, 1)
		return steps[0]
	}
	try := func(step resource.Step, writes int) error {
		_, err := kind.Apply(t.Context(), resource.Run{Step: step, Target: target, Journal: &dyingJournal{writesLeft: writes}})
		return err
	}
	const unlimited = -1
	for _, c := range []struct {
		from, to, partition string
		guaranteedMB        int
	}{
		{"root.default.capacity=1w root.b.capacity=3w", halves, capacity.DefaultPartition, 4096},
		{halves + "root" + gpu + "100 root.default" + gpu + "50 root.b" + gpu + "50", halves + "root" + gpu + "100 root.default" + gpu + "100", "gpu", 0},
		{absolute + "root.b" + gpu + "[memory=1Gi]", absolute + "root.default" + gpu + "[memory=1Gi]", "gpu", 0},
	} {
		from, to := yarntest.Keys("root.queues=default,b "+c.from), yarntest.Keys("root.queues=default,b "+c.to)
		crashes := 0
		for _, undoes := range []bool{false, true} {
			for writes := 1; ; writes++ {
				require.NoError(t, try(stepTo(from), unlimited))
				step := stepTo(to)
				err := try(step, writes)
				if err == nil {
					break
				}
				require.ErrorIs(t, err, errCrash)
				crashes++
				if undoes { // The deployment is cancelled before another replica takes it up.
					step = *step.Undo
				}
				require.NoError(t, try(step, unlimited), "%s, after %d writes", c.to, writes)
				stored, err := cluster.Client.SchedulerConf(t.Context())
				require.NoError(t, err)
				maps.DeleteFunc(stored, func(_, value string) bool { return value == "" })
				require.Equal(t, to, stored, "after %d writes", writes)
				require.EqualValues(t, c.guaranteedMB, readSchedulerPage(t, cluster)["root.b"].in(c.partition).Guaranteed.MemoryMB, "%s, after %d writes", c.to, writes)
			}
		}
		assert.Positive(t, crashes, "%s takes temporary writes", c.to)
	}
}
