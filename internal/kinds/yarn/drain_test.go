package yarn_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// removingETL has three jobs under root.etl, which the draft deletes, and one in root.web.
func removingETL(t *testing.T) (fixture, *yarnsim.Sim) {
	f, sim := withJobs(t, map[string]yarnsim.Load{"root.etl.day": {Running: 1, Held: 1}, "root.etl.night": {Running: 1}, "root.web": {Running: 1}})
	f.Do("DELETE", ref+"/queues/root.etl", JSON{"siblings": shares("root.web", "100")}).OK()
	return f, sim
}

func draining(choice, value string) JSON { return JSON{"confirm": name, "drain": JSON{choice: value}} }

// awaitWaitingStep returns the message of the step that waits, once it has this code.
func (f fixture) awaitWaitingStep(started apptest.Reply, code string) (message string) {
	f.T.Helper()
	testenv.Await(f.T, func() bool {
		for _, step := range apptest.As[httpapi.Deployment](f.Do("GET", deploymentPath(started), nil)).Steps {
			if step.State == change.Waiting && step.Progress != nil && step.Progress.Code == code {
				message = step.Progress.Message
			}
		}
		return message != ""
	}, time.Minute, 50*time.Millisecond)
	return message
}

func TestAPlanListsTheJobsThatItStopsAndTheirComingVoidsNothing(t *testing.T) {
	f, sim := removingETL(t)
	plan := f.Plan(ref, JSON{"drain": JSON{"moveTo": "web"}})
	assert.Equal(t, []string{"closeQueues", "moveJobs", "updateQueues"}, actions(plan))
	listed := map[string]int{}
	for _, q := range resource.MustAs[yarn.Impact](plan.Impact).Stopped {
		listed[q.Path] = len(q.Jobs)
	}
	assert.Equal(t, map[string]int{"root.etl.day": 2, "root.etl.night": 1}, listed)

	sim.SetLoad("root.etl.night", yarnsim.Load{Running: 4})
	f.Do("POST", ref+"/deploy", JSON{"digest": plan.Digest, "confirm": name, "drain": JSON{"killAfter": "0s"}}).Refused(409, "planStale")
	f.Deploy(ref, JSON{"digest": plan.Digest, "confirm": name, "drain": JSON{"moveTo": "web"}})
	assert.Equal(t, 7, f.jobs("queue=root.web").Total)
	f.requireSettled()
}

func TestADrainThatCannotWorkIsRefusedBeforeAnythingStops(t *testing.T) {
	f, sim := removingETL(t)
	f.put("/queues/root.batch", JSON{"shares": share("10"), "siblings": shares("root.web", "90")})
	for code, drain := range map[string]JSON{
		"bothDrains": {"moveTo": "web", "killAfter": "1m"}, "badKillAfter": {"killAfter": "30"}, "noSuchLiveQueue": {"moveTo": "root.wbe"},
		"destinationStopsToo": {"moveTo": "night"}, "destinationIsParent": {"moveTo": "root"}, "destinationNotDeployed": {"moveTo": "batch"},
	} {
		f.Do("POST", ref+"/deploy", JSON{"confirm": name, "drain": drain}).Refused(422, code)
	}
	f.Do("POST", ref+"/deploy", draining("killAfter", "-1s")).Refused(422, "badKillAfter")
	f.Do("POST", ref+"/deploy", draining("killAfter", "25h")).Refused(422, "badKillAfter")
	f.Do("POST", ref+"/plan", JSON{"destroy": true, "drain": JSON{"killAfter": "1m"}}).Refused(422, "strayDrain")
	assert.Zero(t, sim.Requests("PUT "))
}

func TestJobsAreKilledOnlyAfterTheApprovedTime(t *testing.T) {
	f, sim := removingETL(t)
	f.Do("PUT", "policy", JSON{"approval": JSON{"destructive": true}}).OK()
	approver := f.Person("drain-approver", "operator")

	patient := f.Do("POST", ref+"/deploy", draining("killAfter", "1h"))
	assert.Equal(t, "1h", f.Await(patient).Drain.KillAfter, "the approver sees the choice")
	sim.SetLoad("root.etl.night", yarnsim.Load{Running: 2})
	approver.Do("POST", deploymentPath(patient)+"/approve", nil).OK()
	assert.Contains(t, f.awaitWaitingStep(patient, "killingLater"), "Jobs remaining: 4")
	f.Do("POST", deploymentPath(patient)+"/cancel", nil).OK()
	assert.Equal(t, change.Canceled, f.Await(patient).State)
	assert.Equal(t, 5, f.jobs("").Total)
	assert.Empty(t, f.Refresh(ref).Drift, "the queues run again")

	f.Succeed(approver.Do("POST", deploymentPath(f.Do("POST", ref+"/deploy", draining("killAfter", "200ms")))+"/approve", nil))
	assert.Equal(t, 4, f.jobs("state=killed").Total)
	assert.Equal(t, "root.web", f.jobs("").Items[0].Queue)
}

func TestAQueueThatSomeoneStartsAgainKeepsItsJobs(t *testing.T) {
	f, sim := removingETL(t)
	started := f.Do("POST", ref+"/deploy", draining("killAfter", "1h"))
	f.awaitWaitingStep(started, "killingLater")
	require.NoError(t, sim.EditQueues(yarntest.Keys("root.etl.state=RUNNING root.etl.day.state=RUNNING"), nil))
	apptest.Find(t, f.Await(started).Problems, "schedulerKeyEdited")
	assert.Equal(t, 4, f.jobs("").Total)
}

func TestJobsAreMovedAndKilledWhileADrainHoldsTheCluster(t *testing.T) {
	f, _ := removingETL(t)
	started := f.Do("POST", ref+"/deploy", confirmed)
	f.awaitProgress(started)
	f.Succeed(f.Do("POST", f.jobIn("night")+"/move", JSON{"queue": "web"}))
	f.Succeed(f.Do("POST", f.jobIn("day")+"/kill", nil))
	assert.Equal(t, apptest.As[httpapi.Deployment](started).ID, f.Get(ref).Status.ActiveDeployment.ID)
	f.Do("POST", ref+"/deploy", confirmed).Refused(409, "deploymentActive")

	f.Succeed(f.Do("POST", f.jobIn("day")+"/kill", nil))
	f.Succeed(started)
	assert.Equal(t, 2, f.jobs("queue=web").Total)
	f.requireSettled()
}

func TestAJobThatCannotMoveIsNamedAndTheOthersGo(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{
		Labels: []yarnsim.Label{{Name: "gpu", Exclusive: true, Nodes: []string{"task-1"}}},
		Queues: yarntest.Keys(teams + "root.web.accessible-node-labels=_"),
		Loads:  map[string]yarnsim.Load{"root.etl.day": {Running: 1, Partition: "gpu"}, "root.etl.night": {Running: 2}},
	})
	stuck := f.jobs("queue=day").Items[0].ID
	f.Do("POST", jobRoute(stuck)+"/move", JSON{"queue": "web"}).Refused(422, "destinationClosedToLabel")
	f.Do("DELETE", ref+"/queues/root.etl", JSON{"siblings": shares("root.web", "100")}).OK()
	assert.Contains(t, apptest.Find(t, f.Plan(ref, JSON{"drain": JSON{"moveTo": "web"}}).Problems, "jobsCannotMove").Message, stuck)

	started := f.Do("POST", ref+"/deploy", draining("moveTo", "web"))
	assert.Contains(t, f.awaitWaitingStep(started, "jobsRefused"), stuck)
	assert.Equal(t, 2, f.jobs("queue=web").Total)
	f.Succeed(f.Do("POST", jobRoute(stuck)+"/kill", nil))
	f.Succeed(started)
}

func TestAQueueThatStopsAndStaysCanBeEmptiedToo(t *testing.T) {
	f, _ := withJobs(t, map[string]yarnsim.Load{"root.web": {Running: 2}})
	f.put("/queues/root.web", JSON{"shares": share("50"), "state": "STOPPED"})
	assert.Len(t, resource.MustAs[yarn.Impact](f.Plan(ref, nil).Impact).Stopped[0].Jobs, 2)
	f.Deploy(ref, draining("moveTo", "day"))
	assert.Equal(t, 2, f.jobs("queue=day").Total)
	f.requireSettled()
}
