package yarn_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const onlyQueueA = `<allocations><queue name="a"><weight>3</weight></queue><queuePlacementPolicy><rule name="default"/></queuePlacementPolicy></allocations>`

func (f fixture) convert(file string, more JSON) api.ImportResult {
	f.T.Helper()
	request := JSON{"content": file, "name": name, "connection": "rm", "convertTo": "capacity"}
	for field, value := range more {
		request[field] = value
	}
	return apptest.As[api.ImportResult](f.Do("POST", "import", request))
}

func TestASwitchOfSchedulerNamesTheQueuesThatItEnds(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Fair: true, LabelsOff: true, Queues: yarntest.Keys(yarntest.TwoQueues)})
	f.put("/scheduler", JSON{"scheduler": "capacity"})
	assert.Contains(t, apptest.Find(t, f.Plan(ref, nil).Problems, "fairQueuesDropped").Message, "root.a, root.b")

	require.True(t, f.convert(onlyQueueA, nil).Valid)
	plan := f.Plan(ref, nil)
	assert.Empty(t, errorsByCode(plan.Problems))
	assert.Equal(t, []string{"prepareQueues", "configureSite"}, actions(plan))
	assert.Equal(t, "root.b", apptest.Find(t, plan.Problems, "fairQueuesMissing").Args["queues"])
}

func TestASwitchThatStartsWithAStoresEarlierQueuesFailsAndTheNextDeployReplacesThem(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Fair: true, LabelsOff: true, Queues: yarntest.Keys(yarntest.TwoQueues)})
	require.True(t, f.convert(onlyQueueA, nil).Valid)
	apptest.Find(t, f.Plan(ref, nil).Problems, "storeComesBeforeFile")

	started := f.Do("POST", ref+"/deploy", confirmed)
	require.Equal(t, change.WaitingForOperator, f.Await(started).State)
	f.Do("POST", deploymentPath(started)+"/acknowledge", JSON{}).OK()
	testenv.Await(t, func() bool { return f.Await(started).Steps[1].Instructions != nil }, time.Minute, 50*time.Millisecond)
	sim.Restart(f.Await(started).Steps[1].Instructions.Set)
	testenv.Await(t, func() bool { return f.Await(started).State.Finished() }, time.Minute, 50*time.Millisecond)
	failed := f.Await(started)
	require.Equal(t, change.Failed, failed.State)
	assert.Equal(t, []string{"startedWithStoredQueues"}, slices.Collect(maps.Keys(errorsByCode(failed.Problems))))
	assert.Contains(t, capacity.QueuePaths(capacity.SpecOf(f.Refresh(ref).Live.Spec).Queues), "root.b")

	f.Do("POST", ref+"/deploy", JSON{"digest": f.Plan(ref, nil).Digest}).Refused(409, "confirmNeeded")
	f.Deploy(ref, JSON{"digest": f.Plan(ref, nil).Digest, "confirm": name})
	f.requireSettled()
	assert.NotContains(t, capacity.QueuePaths(capacity.SpecOf(f.Refresh(ref).Live.Spec).Queues), "root.b")
}

func TestAConversionIsForTheSizeOfAClusterThatWasNeverRead(t *testing.T) {
	t.Parallel()
	_, url := serveSim(t, yarnsim.Config{Fair: true, LabelsOff: true})
	f := connected(t, url)
	const quarter = `<allocations><queue name="a"><maxResources>8192 mb, 4 vcores</maxResources></queue></allocations>`
	f.convert(quarter, JSON{"hadoopVersion": "3.1.1"})
	assert.Equal(t, capacity.Share{Capacity: "25", Maximum: "25"}, f.draft().Queues[1].Shares[capacity.DefaultPartition])

	f.Do("POST", "import", JSON{"content": quarter, "name": name, "convertTo": "capacity", "hadoopVersion": "three"}).Refused(422, "fileBadHadoopVersion")
}

func TestAFileWithoutAPolicyIsConvertedByTheClustersOwnSwitches(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Fair: true, LabelsOff: true})
	const queues = `<allocations><queue name="ana"/><queue name="default"/>`
	for _, c := range []struct{ userQueues, undeclaredQueues, policy string }{
		{"true", "true", `<rule name="specified"/><rule name="user"/>`},
		{"false", "true", `<rule name="specified"/><rule name="default"/>`},
		{"true", " FALSE", `<rule name="specified" create="false"/><rule name="user" create="false"/><rule name="default"/>`},
		{"false", "false", `<rule name="specified" create="false"/><rule name="default"/>`},
	} {
		sim.Restart(map[string]string{"yarn.scheduler.fair.user-as-default-queue": c.userQueues, "yarn.scheduler.fair.allow-undeclared-pools": c.undeclaredQueues})
		f.Refresh(ref)
		f.convert(queues+"<queuePlacementPolicy>"+c.policy+"</queuePlacementPolicy></allocations>", nil)
		spelledOut := f.draft()
		for _, loss := range f.convert(queues+"</allocations>", nil).Problems {
			assert.NotEqual(t, "fairNoPlacementPolicy", loss.Code)
		}
		assert.Equal(t, spelledOut, f.draft(), c.policy)
	}
}
