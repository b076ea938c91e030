//go:build integration

package yarn_test

import (
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func TestALimitThatCannotBeSeenIsConfirmedAndWrittenFirst(t *testing.T) {
	const twins = "root.queues=limited,plain root.limited.capacity=50 root.plain.capacity=50 "
	cluster := hadoop.Start(t, hadoop.Options{Version: "3.1.1", Queues: yarntest.Keys(twins + "root.limited.maximum-allocation-mb=2048")})
	assertReadAlike(t, cluster, "limited", "plain")
	f := pulled(t, cluster.URL)
	before := runningQueues(t, cluster)

	for _, queue := range []string{"root.limited", "root.plain"} {
		f.saveKeys(yarntest.Keys(twins + queue + ".maximum-allocation-mb=2048"))
		plan := f.Plan(ref, nil)
		assert.Empty(t, yarntest.Codes(plan.Problems, problem.SeverityError), queue)
		apptest.Find(t, plan.Problems, "largestContainerUnseen")
		assert.Equal(t, []string{"updateQueues"}, actions(plan), queue)
		f.Do("POST", ref+"/deploy", JSON{}).Refused(http.StatusConflict, "confirmNeeded")
	}

	// The queue without a limit: YARN refuses, before the label is added or a share has moved.
	const resized = twins + "root.limited.capacity=40 root.plain.capacity=60 "
	spec := capacity.FromKeys(yarntest.Keys(resized + "root.plain.maximum-allocation-mb=2048"))
	spec.Labels = []capacity.Label{{Name: "gpu"}}
	f.Save(ref, "rm", spec)
	d := f.Await(f.Do("POST", ref+"/deploy", confirmed))
	require.Equal(t, change.Failed, d.State)
	assert.Equal(t, []string{"updateQueues failed", "addLabels skipped", "updateQueues skipped", "readBack skipped", "reloadQueues succeeded"}, stepStates(d))
	assert.Regexp(t, `root\.plain .* Current setting: <memory:8192,`, apptest.Find(t, d.Problems, "rmRefused").Message)
	assert.Equal(t, before, runningQueues(t, cluster))
	labels, err := cluster.Client.Labels(t.Context())
	require.NoError(t, err)
	assert.Empty(t, labels)

	// The queue with the limit: it comes into the spec, and is known from then on.
	const adopted = resized + "root.limited.maximum-allocation-mb=2048 "
	f.saveKeys(yarntest.Keys(adopted))
	f.Deploy(ref, confirmed)
	f.requireSettled()
	assert.Contains(t, runningQueues(t, cluster)["root.plain"], "60.0..")
	f.saveKeys(yarntest.Keys(resized + "root.limited.maximum-allocation-mb=1024"))
	f.Do("POST", ref+"/deploy", confirmed).Refused(http.StatusUnprocessableEntity, "largestContainerLowered")

	// A queue that a deploy made is known to have no limit, even after a pull.
	const grown = adopted + "root.queues=limited,plain,made root.made.capacity=0 "
	f.saveKeys(yarntest.Keys(grown))
	assert.Equal(t, []string{"updateQueues"}, actions(f.Plan(ref, nil)))
	f.Deploy(ref, JSON{})
	f.requireSettled()
	f.Pull(ref, JSON{"connection": "rm"})
	for _, limit := range []string{"root.made.maximum-allocation-mb=2048", "root.made.maximum-allocation-vcores=1"} {
		f.saveKeys(yarntest.Keys(grown + limit))
		f.Do("POST", ref+"/deploy", confirmed).Refused(http.StatusUnprocessableEntity, "largestContainerBelowClusters")
		assert.ErrorContains(t, writeByHand(t, cluster, yarntest.Keys(limit)), "can not be decreased")
	}
}

// Were the two in one write, the raised limit would be in force but not stored, and YARN would refuse every later write.
func TestARefusedLimitBesideARaisedOneLeavesTheClusterWritable(t *testing.T) {
	cluster := hadoop.Start(t, hadoop.Options{Version: "3.1.1", Queues: yarntest.Keys(threeQueues)})
	f := pulled(t, cluster.URL)
	f.saveKeys(yarntest.Keys(threeQueues + "root.default.maximum-allocation-mb=4096 root.etl.maximum-allocation-mb=4096"))
	d := f.Await(f.Do("POST", ref+"/deploy", confirmed))
	require.Equal(t, change.Failed, d.State)
	assert.Equal(t, []string{"updateQueues succeeded", "updateQueues failed"}, stepStates(d)[:2])
	assert.NoError(t, writeByHand(t, cluster, harmless))
}

// assertReadAlike checks that the ResourceManager's own answers say the same of two of root's queues.
func assertReadAlike(t *testing.T, cluster *hadoop.Cluster, a, b string) {
	read := func(path string) []byte {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, cluster.URL+path, http.NoBody)
		require.NoError(t, err)
		query := request.URL.Query()
		query.Set("user.name", hadoop.Admin)
		request.URL.RawQuery = query.Encode()
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		require.Equal(t, http.StatusOK, response.StatusCode, path)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return body
	}
	var answer struct {
		Scheduler struct {
			SchedulerInfo struct{ Queues struct{ Queue []JSON } }
		}
	}
	require.NoError(t, json.Unmarshal(read("/ws/v1/cluster/scheduler"), &answer))
	shown := map[any]JSON{}
	for _, queue := range answer.Scheduler.SchedulerInfo.Queues.Queue {
		shown[queue["queueName"]] = queue
		delete(queue, "queueName")
	}
	require.NotEmpty(t, shown[a])
	assert.Equal(t, shown[a], shown[b])

	metricsOf := func(queue string) JSON {
		var metrics struct{ Beans []JSON }
		require.NoError(t, json.Unmarshal(read("/jmx?qry=Hadoop:service=ResourceManager,name=QueueMetrics,q0=root,q1="+queue), &metrics))
		require.Len(t, metrics.Beans, 1)
		for _, naming := range []string{"name", "modelerType", "tag.Queue"} {
			delete(metrics.Beans[0], naming)
		}
		return metrics.Beans[0]
	}
	assert.Equal(t, metricsOf(a), metricsOf(b))
	assert.NotContains(t, string(read("/conf")), capacity.KeyPrefix+"root.")
}
