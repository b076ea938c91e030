package yarn_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/yarnapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// teams has root.etl with two leaves, and root.web.
const teams = "root.queues=etl,web root.etl.capacity=50 root.web.capacity=50 root.etl.queues=day,night root.etl.day.capacity=50 root.etl.night.capacity=50 "

func withJobs(t *testing.T, loads map[string]yarnsim.Load) (fixture, *yarnsim.Sim) {
	return onSim(t, yarnsim.Config{Queues: yarntest.Keys(teams), Loads: loads})
}

func (f fixture) jobs(query string) yarn.JobPage {
	f.T.Helper()
	return apptest.As[yarn.JobPage](f.Do("GET", ref+"/jobs?"+query, nil))
}

// jobIn returns the route of a queue's newest job.
func (f fixture) jobIn(queue string) string { return jobRoute(f.jobs("queue=" + queue).Items[0].ID) }

func jobRoute(id string) string { return ref + "/jobs/" + id }

func (f fixture) whyWaits(query string) yarnapi.Explanation {
	f.T.Helper()
	return apptest.As[yarnapi.Explanation](f.Do("GET", ref+"/explain?"+query, nil))
}

func blocking(answer yarnapi.Explanation) []draft.ExplainReason {
	return slices.DeleteFunc(slices.Clone(answer.Reasons), func(reason draft.ExplainReason) bool { return !reason.Blocks })
}

func TestJobsAreFilteredByQueueUserAndState(t *testing.T) {
	f, _ := withJobs(t, map[string]yarnsim.Load{
		"root.etl.day": {Running: 2, Held: 1, MemoryMB: 1024}, "root.etl.night": {Waiting: 4, MemoryMB: 1024}, "root.web": {Running: 8, MemoryMB: 1024},
	})
	f.Succeed(f.Do("POST", f.jobIn("web")+"/kill", nil))
	for query, want := range map[string]int{
		"": 14, "queue=root": 14, "queue=root.etl": 7, "queue=day": 3, "queue=day,root.web": 10, "user=ana": 14, "user=bo": 0,
		"state=RUNNING": 9, "state=waiting": 5, "state=accepted&queue=day": 1, "state=killed": 1, "state=all": 15, "state=killed,running": 10,
	} {
		page := f.jobs(query)
		assert.Len(t, page.Items, want, query)
		assert.Equal(t, want, page.Total, query)
	}
	assert.Equal(t, "root.etl.day", f.jobs("queue=day").Items[0].Queue)
	f.Do("GET", ref+"/jobs?queue=root.et", nil).Refused(422, "noSuchLiveQueue")
	f.Do("GET", ref+"/jobs?state=stuck", nil).Refused(422, "badJobState")
	f.Do("GET", ref+"/jobs?cursor=2", nil).Refused(422, "badJobCursor")
}

func TestPagesOfJobsComeFromOneReadAndMissNone(t *testing.T) {
	const jobs = 120
	f, sim := withJobs(t, map[string]yarnsim.Load{"root.web": {Running: jobs}})
	var ids []string
	for cursor := ""; ids == nil || cursor != ""; {
		page := f.jobs("limit=40&cursor=" + cursor)
		for _, job := range page.Items {
			ids = append(ids, job.ID)
		}
		cursor = page.Next
		sim.SetLoad("root.etl.day", yarnsim.Load{Running: 3})
	}
	slices.Reverse(ids)
	assert.True(t, slices.IsSorted(ids), "newest first")
	assert.Len(t, slices.Compact(ids), jobs)
	assert.Equal(t, 1, sim.Requests("GET /apps"))
	assert.Equal(t, jobs+3, f.jobs("").Total, "a first page is fresh")
}

func TestAWaitingJobIsExplainedAndItsFixIsADraft(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{
		Queues:  yarntest.Keys(teams + "maximum-am-resource-percent=1 root.web.max-parallel-apps=1"),
		Streams: []yarnsim.Stream{{Queue: "root.web", User: "bo", Name: "server", Jobs: 2, Cores: 1, MemoryMB: 1024}},
	})
	const setting = "queues[root.web].properties[max-parallel-apps]"
	listed := f.jobs("").Items
	held, running := listed[0], listed[1]
	assert.Equal(t, setting, held.Cause.Path)
	assert.Nil(t, running.Cause)
	assert.Empty(t, blocking(f.whyWaits("job="+running.ID)))
	f.Do("POST", jobRoute(running.ID)+"/fix", nil).Refused(409, "nothingHoldsJob")

	answer := f.whyWaits("job=" + held.ID)
	require.Len(t, blocking(answer), 1)
	assert.Equal(t, "max-parallel-apps lets root.web run 1 at once, and it has 1 admitted.", blocking(answer)[0].Message)
	assert.Equal(t, "[{"+setting+" 1 2 update}]", fmt.Sprint(answer.Fix.Changes))

	newcomer := f.whyWaits("user=cy&queue=web")
	assert.True(t, newcomer.Accepted && *newcomer.Waits)
	assert.Equal(t, setting, blocking(newcomer)[0].Path)
	assert.False(t, *f.whyWaits("user=cy&queue=day").Waits)
	assert.Equal(t, "waitLargerThanNodes", blocking(f.whyWaits("user=cy&queue=day&masterMB=20000"))[0].Code)

	f.Do("POST", jobRoute(held.ID)+"/fix", nil, "If-Match", `"99"`).Refused(412, "staleRevision")
	f.Do("POST", jobRoute(held.ID)+"/fix", nil).OK()
	assert.Empty(t, f.whyWaits("job="+held.ID).Fix.Changes, "the draft has it")
	f.put("/queues/root.web", JSON{"shares": share("50"), "properties": JSON{"max-parallel-apps": "9"}})
	assert.Empty(t, f.whyWaits("job="+held.ID).Fix.Changes, "a higher limit in the draft is not cut")
	assert.Equal(t, 1, f.jobs("state=waiting").Total, "saving is not deploying")
	f.Deploy(ref, nil)
	assert.Equal(t, 2, f.jobs("state=running").Total)

	f.Do("GET", ref+"/explain?job=application_1_9999", nil).Refused(404, "jobNotFound")
	f.Do("GET", ref+"/explain?job=..%2Fscheduler", nil).Refused(404, "jobNotFound")
	f.Do("GET", ref+"/explain?user=bo&job="+held.ID, nil).Refused(422, "jobOrSubmission")
}

func TestNoEditIsOfferedBeneathTheWindowThatHoldsAJob(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(teams + "maximum-am-resource-percent=1 root.web.max-parallel-apps=50")})
	f.Do("PUT", ref+"/timetables/quiet", JSON{
		"from": time.Now().Add(-time.Minute), "until": time.Now().Add(time.Hour), "confirm": name,
		"patch": []JSON{{"path": "queues[root.web].properties[max-parallel-apps]", "value": "1"}},
	}).OK()
	testenv.Await(t, func() bool {
		status := f.Get(ref).Status
		return status.Windows != nil && status.ActiveDeployment == nil
	}, time.Minute, 20*time.Millisecond)

	sim.SetLoad("root.web", yarnsim.Load{Running: 1, Held: 1, Cores: 1, MemoryMB: 1024})
	held := f.jobs("state=waiting").Items[0]
	answer := f.whyWaits("job=" + held.ID)
	assert.Nil(t, answer.Fix)
	require.NotNil(t, answer.NoFix)
	assert.Contains(t, answer.NoFix.Message, "The window quiet sets queues[root.web].properties[max-parallel-apps]")
	f.Do("POST", jobRoute(held.ID)+"/fix", nil).Refused(409, "fixBeneathWindow")
}

func TestExplainLeavesOutTheLoadOfAClusterThatDoesNotAnswer(t *testing.T) {
	f, sim := withJobs(t, nil)
	sim.Fail(yarnsim.Fault{Call: "GET /apps", Status: 403})
	answer := f.whyWaits("user=bo&queue=web")
	assert.True(t, answer.Accepted)
	assert.Nil(t, answer.Waits)
}

func TestMoveAndKillAreReadBackAndAudited(t *testing.T) {
	f, sim := withJobs(t, map[string]yarnsim.Load{"root.web": {Running: 1}})
	job := f.jobIn("web")
	require.NoError(t, sim.EditQueues(yarntest.Keys("root.etl.night.state=STOPPED"), nil))
	f.Do("POST", job+"/move", JSON{"queue": "root.nowhere"}).Refused(422, "noSuchLiveQueue")
	f.Do("POST", job+"/move", JSON{"queue": "root.etl"}).Refused(422, "destinationIsParent")
	f.Do("POST", job+"/move", JSON{"queue": "night"}).Refused(422, "destinationStopped")
	f.Do("POST", jobRoute("application_1_9999")+"/kill", nil).Refused(404, "jobNotFound")

	sim.IgnoreWrites(true)
	ignored := f.Await(f.Do("POST", job+"/move", JSON{"queue": "day"}))
	apptest.Find(t, ignored.Problems, "jobNotMoved")
	assert.Nil(t, f.Get(ref).Status.LastDeployment, "a failed move is no failed deploy")
	sim.IgnoreWrites(false)

	f.Succeed(f.Do("POST", job+"/move", JSON{"queue": "day", "reason": "web is full"}))
	assert.Equal(t, job, f.jobIn("root.etl.day"))
	f.Succeed(f.Do("POST", job+"/kill", JSON{"reason": "stuck since Monday"}))
	assert.Contains(t, f.jobs("state=killed").Items[0].Diagnostics, "stuck since Monday")
	f.Do("POST", job+"/kill", nil).Refused(422, "jobEnded")

	audit := string(f.Do("GET", "audit", nil).OK().Body)
	assert.Contains(t, audit, "web is full")
	assert.Contains(t, audit, "stuck since Monday")
}

func TestAKillIsDestructiveAndAMoveIsNot(t *testing.T) {
	f, _ := withJobs(t, map[string]yarnsim.Load{"root.web": {Running: 1}, "root.etl.night": {Running: 1}})
	f.Do("PUT", "policy", JSON{"approval": JSON{"destructive": true}}).OK()
	approver, job := f.Person("kill-approver", "operator"), f.jobIn("web")
	f.Succeed(f.Do("POST", job+"/move", JSON{"queue": "day"}))

	asked := f.Do("POST", job+"/kill", nil)
	assert.Equal(t, change.PendingApproval, f.Await(asked).State)
	f.put("/queues/root.web", JSON{"shares": share("50"), "properties": JSON{"user-limit-factor": "2"}})
	f.Deploy(ref, nil)
	assert.Equal(t, 2, f.jobs("").Total)
	f.Succeed(approver.Do("POST", deploymentPath(asked)+"/approve", nil))
	assert.Equal(t, 1, f.jobs("").Total, "a deploy in between does not void it")

	other := f.jobIn("night")
	asked = f.Do("POST", other+"/kill", nil)
	f.Succeed(f.Do("POST", other+"/move", JSON{"queue": "web"}))
	approver.Do("POST", deploymentPath(asked)+"/approve", nil).Refused(409, "approvalLapsed")

	f.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	assert.Equal(t, change.PendingApproval, f.Await(f.Do("POST", other+"/move", JSON{"queue": "day"})).State)
}

func TestADelegateHandlesOnlyTheJobsOfTheirSubtree(t *testing.T) {
	f, _ := withJobs(t, map[string]yarnsim.Load{"root.web": {Running: 1}, "root.etl.day": {Running: 3}})
	delegate, own, others := f.Delegate("job-owners", ref, "root.etl"), f.jobIn("day"), f.jobIn("web")
	delegate.Do("POST", others+"/kill", nil).Refused(403, "jobsNotDelegated")
	delegate.Do("POST", others+"/move", JSON{"queue": "day"}).Refused(403, "jobsNotDelegated")
	delegate.Do("POST", own+"/move", JSON{"queue": "web"}).Refused(403, "jobsNotDelegated")
	f.WithRole("editor").Do("POST", own+"/kill", nil).Refused(403, "roleNeeded")
	delegate.Succeed(delegate.Do("POST", own+"/move", JSON{"queue": "night"}))
	delegate.Succeed(delegate.Do("POST", own+"/kill", nil))

	delegate.Do("DELETE", ref+"/queues/root.etl.day", JSON{"siblings": shares("root.etl.night", "100")}).OK()
	removal := func(to string) apptest.Reply {
		return delegate.Do("POST", ref+"/deploy", JSON{"subtree": "root.etl", "confirm": name, "drain": JSON{"moveTo": to}})
	}
	removal("root.web").Refused(403, "jobsNotDelegated")
	delegate.Succeed(removal("night"))
	assert.Equal(t, 2, f.jobs("queue=night").Total)

	f.Do("PUT", "policy", JSON{"approval": JSON{"destructive": true}}).OK()
	delegate.Do("POST", deploymentPath(f.Do("POST", others+"/kill", nil))+"/cancel", nil).Refused(403, "notDelegated")
	withdrawn := delegate.Do("POST", deploymentPath(delegate.Do("POST", f.jobIn("night")+"/kill", nil))+"/cancel", nil)
	assert.Equal(t, change.Canceled, apptest.As[httpapi.Deployment](withdrawn).State)
}

func TestTheFairSchedulersJobsAreListedMovedAndKilled(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Fair: true, Queues: yarntest.Keys(teams), Loads: map[string]yarnsim.Load{"root.web": {Waiting: 1, MemoryMB: 1024}}})
	job := f.jobs("queue=web").Items[0]
	assert.Equal(t, "explainJobNotCapacity", f.whyWaits("job=" + job.ID).Reasons[0].Code)
	f.Succeed(f.Do("POST", jobRoute(job.ID)+"/move", JSON{"queue": "day"}))
	assert.Equal(t, 1, f.jobs("queue=root.etl").Total)
	f.Succeed(f.Do("POST", jobRoute(job.ID)+"/kill", nil))
	assert.Zero(t, f.jobs("").Total)
}

func TestAReadOfJobsHasAsLongAsAnyOtherRead(t *testing.T) {
	kind, soonest := yarn.New(egress.Policy{}), time.Now().Add(resource.ReadTimeout)
	kind.Locators[yarn.ConnectionName] = func(ctx context.Context, _ resource.Target) (yarn.Location, error) {
		deadline, _ := ctx.Deadline()
		assert.False(t, deadline.Before(soonest))
		return yarn.Location{}, assert.AnError
	}
	_, err := kind.Work(t.Context(), resource.Target{Connection: resource.Connection{Type: yarn.ConnectionName}})
	assert.ErrorIs(t, err, assert.AnError)
}
