//go:build integration

package yarn_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const (
	ruleSortsKey = "yarn.scheduler.queue-placement-rules"
	threeQueues  = "root.queues=default,etl,team root.default.capacity=50 root.etl.capacity=30 root.team.capacity=20 " +
		"root.team.queues=one root.team.one.capacity=100 root.default.maximum-allocation-mb=2048 "
)

// withLateFault adds a setting that only YARN can judge, and that it refuses once the new queues are in force.
func withLateFault(settings string) map[string]string {
	written := yarntest.Keys(settings)
	written[ruleSortsKey] = "com.example.nowhere"
	return written
}

// lessQueue returns the keys less those of one queue.
func lessQueue(written map[string]string, path string) map[string]string {
	maps.DeleteFunc(written, func(key, _ string) bool { return strings.HasPrefix(key, capacity.KeyPrefix+path+".") })
	return written
}

// runningQueues describes the running scheduler, queue by queue.
func runningQueues(t *testing.T, cluster *hadoop.Cluster) map[string]string {
	scheduler, err := cluster.Client.Scheduler(t.Context())
	require.NoError(t, err)
	described := map[string]string{}
	for _, q := range scheduler.Queues {
		share := q.Partitions[""]
		described[q.Path] = fmt.Sprintf("%s leaf=%t %.1f..%.1f factor=%v", q.State, q.Leaf, share.Capacity, share.Maximum, q.UserLimitFactor)
	}
	return described
}

func stepStates(d httpapi.Deployment) (states []string) {
	for _, step := range d.Steps {
		states = append(states, step.Action+" "+string(step.State))
	}
	return states
}

func writeByHand(t *testing.T, cluster *hadoop.Cluster, written map[string]string) error {
	params := resourcemanager.Params{}
	for key, value := range written {
		params[key] = &value
	}
	return cluster.Client.UpdateScheduler(t.Context(), params)
}

func TestALateRefusalChangesNothingAndGivesYARNsReason(t *testing.T) {
	// A larger container size cannot be lowered again, so the shared cluster could not be reset.
	cluster := hadoop.Start(t, hadoop.Options{Queues: yarntest.Keys(threeQueues)})
	f := pulled(t, cluster.URL)
	before := runningQueues(t, cluster)
	renamed := "root.queues=default,load,team root.load.capacity=30"
	for _, c := range []struct {
		why    string
		wanted map[string]string
		reason string
	}{
		{"shares alone", withLateFault(threeQueues + "root.default.capacity=40 root.etl.capacity=40 root.etl.user-limit-factor=3"), "nowhere"},
		{"a new queue", withLateFault(threeQueues + "root.queues=default,etl,team,ml root.default.capacity=40 root.ml.capacity=10"), "nowhere"},
		{"a rename", lessQueue(withLateFault(threeQueues+renamed), "root.etl"), "nowhere"},
		{"a split", withLateFault(threeQueues + "root.etl.queues=x root.etl.x.capacity=100"), "nowhere"},
		{"a merge", lessQueue(withLateFault(threeQueues+"root.team.queues="), "root.team.one"), "nowhere"},
		{"a larger container", withLateFault(threeQueues + "root.default.maximum-allocation-mb=4096"), "nowhere"},
	} {
		f.saveKeys(c.wanted)
		d := f.Await(f.Do("POST", ref+"/deploy", confirmed))
		require.Equal(t, change.Failed, d.State, c.why)
		require.Len(t, d.Problems, 1, "%s: %v %v", c.why, d.Problems, stepStates(d))
		assert.Contains(t, d.Problems[0].Message, c.reason, c.why)
		require.Equal(t, before, runningQueues(t, cluster), c.why)
		require.Empty(t, f.Refresh(ref).Drift, c.why)
	}

	f.saveKeys(lessQueue(yarntest.Keys(threeQueues+renamed+" root.default.maximum-allocation-mb=999999"), "root.etl"))
	f.Do("POST", ref+"/deploy", confirmed).Refused(http.StatusUnprocessableEntity, "largestContainerBeyondCluster")

	f.saveKeys(lessQueue(yarntest.Keys(threeQueues+renamed+" root.default.maximum-allocation-mb=4096 queue-mappings=u:ana:load"), "root.etl"))
	assert.Equal(t, []string{"stopQueues", "updateQueues", "startQueues"}, actions(f.Plan(ref, nil)))
	f.Deploy(ref, confirmed)
	f.requireSettled()
	assert.Contains(t, runningQueues(t, cluster)["root.load"], "RUNNING")
}

// This release does not show its keys, so the plan of a first spec cannot know that the container would be smaller.
func TestASmallerContainerIsTriedBeforeAnyQueueGoes(t *testing.T) {
	cluster := hadoop.Start(t, hadoop.Options{Version: "3.1.1", Queues: yarntest.Keys(threeQueues)})
	f := connected(t, cluster.URL)
	before := runningQueues(t, cluster)
	keys := yarntest.Keys(threeQueues + "root.queues=default,load,team root.load.capacity=30 root.default.maximum-allocation-mb=1024")
	f.Save(ref, "rm", capacity.FromKeys(lessQueue(keys, "root.etl")))
	apptest.Find(t, f.Plan(ref, nil).Problems, "largestContainerUnseen")
	d := f.Await(f.Do("POST", ref+"/deploy", confirmed))
	require.Equal(t, change.Failed, d.State)
	assert.Contains(t, d.Problems[0].Message, "can not be decreased")
	assert.Equal(t, before, runningQueues(t, cluster))
}

func TestALimitThatCannotBeSeenIsAdoptedAndBlocksNothing(t *testing.T) {
	cluster := hadoop.Start(t, hadoop.Options{Version: "3.1.1", Queues: yarntest.Keys(threeQueues)})

	unaware := pulled(t, cluster.URL)
	keys := yarntest.Keys(threeQueues + "root.etl.user-limit-factor=2")
	delete(keys, capacity.KeyOf("root.default", "maximum-allocation-mb")) // A pull does not see it.
	unaware.saveKeys(keys)
	plan := unaware.Plan(ref, nil)
	assert.Empty(t, yarntest.Codes(plan.Problems, problem.SeverityError))
	assert.False(t, plan.NeedsConfirm)

	f := connected(t, cluster.URL)
	f.Save(ref, "rm", capacity.FromKeys(yarntest.Keys(threeQueues)))
	f.Deploy(ref, confirmed)
	f.saveKeys(yarntest.Keys(threeQueues + "root.etl.user-limit-factor=2"))
	f.Deploy(ref, confirmed)
	f.saveKeys(yarntest.Keys(threeQueues + "root.default.maximum-allocation-mb=1024"))
	f.Do("POST", ref+"/deploy", confirmed).Refused(http.StatusUnprocessableEntity, "largestContainerLowered")
}

func TestRenamingAQueueThatAJSONRuleNamesLeavesItRunning(t *testing.T) {
	// A plan refuses this if it can read the rule, so the rule is in a file on the ResourceManager's host.
	file := filepath.Join(t.TempDir(), "rules.json")
	const rules = `{"rules":[{"type":"user","matches":"ana","policy":"custom","customPlacement":"root.etl","fallbackResult":"reject"}]}`
	require.NoError(t, os.WriteFile(file, []byte(rules), 0o644))
	rule := "mapping-rule-format=json mapping-rule-json-file=" + file + " "
	cluster := hadoop.Start(t, hadoop.Options{Version: "3.4.2", Queues: yarntest.Keys(threeQueues + rule)})
	f := pulled(t, cluster.URL)
	before, revision := runningQueues(t, cluster), f.Get(ref).Revision
	f.saveKeys(lessQueue(yarntest.Keys(threeQueues+rule+"root.queues=default,load,team root.load.capacity=30"), "root.etl"))
	d := f.Await(f.Do("POST", ref+"/deploy", confirmed))
	assert.Contains(t, apptest.Find(t, d.Problems, "rmRefused").Message, "no queue exists with name 'etl'")
	assert.NotContains(t, d.Problems[0].Message, "cannot be deleted")
	assert.Equal(t, []string{
		"stopQueues succeeded", "updateQueues failed", "startQueues skipped", "readBack skipped", "reloadQueues succeeded", "restartQueues succeeded",
	}, stepStates(d))
	assert.Equal(t, before, runningQueues(t, cluster))

	f.Do("POST", ref+"/rollback", JSON{"revision": revision}).OK()
	f.requireSettled()
}

func TestAHalfAppliedChangeMadeElsewhereIsDriftAndCanBePutBack(t *testing.T) {
	cluster := hadoop.Start(t, hadoop.Options{Queues: yarntest.Keys(threeQueues)})
	f := pulled(t, cluster.URL)
	if f.Refresh(ref).Live.Effective {
		t.Skip("this release does not say what its store holds")
	}
	before := runningQueues(t, cluster)
	require.Error(t, writeByHand(t, cluster, withLateFault("root.queues=default,etl,team,ml root.default.capacity=40 root.ml.capacity=10")))
	require.Contains(t, runningQueues(t, cluster), "root.ml", "YARN refused the change, and runs it")

	paths := driftPaths(f.Refresh(ref))
	assert.Equal(t, []string{"queues[root.default].shares[DEFAULT_PARTITION].capacity", "queues[root.ml]"}, paths)
	apptest.Find(t, f.Plan(ref, nil).Problems, "schedulerDiffersFromStore")
	f.Deploy(ref, JSON{"restore": paths, "confirm": name})
	assert.Equal(t, before, runningQueues(t, cluster))
	f.requireSettled()

	// A pull takes what runs, and the store then still differs.
	require.Error(t, writeByHand(t, cluster, withLateFault("root.queues=default,etl,team,ml root.default.capacity=40 root.ml.capacity=10")))
	assert.Equal(t, "drifted", f.Pull(ref, nil).Status.Drift)
	f.Deploy(ref, JSON{"digest": f.Plan(ref, nil).Digest})
	f.requireSettled()
	require.NoError(t, cluster.Restart(t.Context(), nil))
	assert.Contains(t, runningQueues(t, cluster), "root.ml")
}

func TestAMaximumOfZeroIsDeployedAndRaisedAgain(t *testing.T) {
	f, cluster := onReal(t)
	closed := "root.queues=default,etl root.default.capacity=100 root.etl.capacity=0 root.etl.maximum-capacity="
	for _, maximum := range []string{"0", "100", "0", "-1"} {
		f.saveKeys(yarntest.Keys(closed + maximum))
		f.Deploy(ref, confirmed)
		f.requireSettled()
		stored, err := cluster.Client.SchedulerConf(t.Context())
		require.NoError(t, err)
		assert.Equal(t, maximum, stored[capacity.KeyPrefix+"root.etl.maximum-capacity"])
	}
}

func TestAmountsThatRunWithoutBeingStoredAreDrift(t *testing.T) {
	const amounts = "root.queues=a,b root.a.capacity=[memory=2Gi,vcores=2] root.a.maximum-capacity=[memory=8192,vcores=4] root.b.capacity=[memory=1024] "
	// This release takes nothing back after a late refusal.
	cluster := hadoop.Start(t, hadoop.Options{Version: "3.3.6", Queues: yarntest.Keys(amounts)})
	f := pulled(t, cluster.URL)
	f.requireSettled()
	require.Equal(t, yarntest.Keys(amounts), f.exported("applied"))

	require.Error(t, writeByHand(t, cluster, withLateFault("root.a.capacity=[memory=4096,vcores=2] root.b.user-limit-factor=3")))
	paths := driftPaths(f.Refresh(ref))
	assert.Equal(t, []string{"queues[root.a].shares[DEFAULT_PARTITION].capacity", "queues[root.b].properties[user-limit-factor]"}, paths)
	f.Deploy(ref, JSON{"restore": paths})
	f.requireSettled()
}

func TestALateRefusalThroughTheAgentChangesNothing(t *testing.T) {
	t.Parallel()
	cluster := hadoop.Start(t, hadoop.Options{Store: "file", Queues: yarntest.Keys(threeQueues)})
	f := pulled(t, cluster.URL)
	f.runRealAgent(cluster)
	f.Pull(ref, nil)
	before := runningQueues(t, cluster)
	renamed := threeQueues + "root.queues=default,load,team root.load.capacity=30"

	f.saveKeys(lessQueue(withLateFault(renamed), "root.etl"))
	d := f.Await(f.Do("POST", ref+"/deploy", confirmed))
	require.Equal(t, change.Failed, d.State)
	require.Len(t, d.Problems, 1, "%v %v", d.Problems, stepStates(d))
	assert.Contains(t, d.Problems[0].Message, "nowhere")
	require.Equal(t, before, runningQueues(t, cluster))
	require.Empty(t, f.Refresh(ref).Drift)

	f.saveKeys(lessQueue(yarntest.Keys(renamed+" queue-mappings=u:ana:load"), "root.etl"))
	f.Deploy(ref, confirmed)
	f.requireSettled()
	assert.Contains(t, runningQueues(t, cluster)["root.load"], "RUNNING")
}
