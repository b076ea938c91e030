//go:build integration

package yarn_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/httpapi/yarnapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const (
	gib = 1024
	// schedulerPatience is for a scheduler on a loaded machine.
	schedulerPatience, schedulerPoll = time.Minute, 100 * time.Millisecond
)

// realJobs is a real cluster that a test submits to.
type realJobs struct {
	fixture
	cluster *hadoop.Cluster
}

func (r realJobs) submit(job hadoop.Job) string {
	r.T.Helper()
	placed, err := r.cluster.Submit(r.T.Context(), job)
	require.NoError(r.T, err)
	require.True(r.T, placed.Accepted, placed.Reason)
	return placed.ID
}

// awaitContainers asks the ResourceManager itself, until it has given the job all that it asked for.
func (r realJobs) awaitContainers(id string, job hadoop.Job) {
	r.T.Helper()
	testenv.AwaitPassing(r.T, func(c *testenv.Attempt) {
		app, err := r.cluster.Client.App(r.T.Context(), id)
		require.NoError(c, err)
		assert.Equal(c, max(1, job.Containers), app.Containers, "%s is %s: %s", id, app.State, app.Diagnostics)
	}, schedulerPatience, schedulerPoll)
}

func (r realJobs) run(job hadoop.Job) string {
	r.T.Helper()
	id := r.submit(job)
	r.awaitContainers(id, job)
	return id
}

// awaitCause returns the explanation once it has that one cause, and no other.
func (r realJobs) awaitCause(id, code string) (answer yarnapi.Explanation) {
	r.T.Helper()
	testenv.AwaitPassing(r.T, func(c *testenv.Attempt) {
		answer = r.whyWaits("job=" + id)
		reasons := blocking(answer)
		require.Len(c, reasons, 1, "%+v", answer.Job)
		assert.Equal(c, code, reasons[0].Code, reasons[0].Message)
	}, schedulerPatience, schedulerPoll)
	return answer
}

// waitingCase is one way to hold a job in root.a, which has a quarter of 32 GiB unless it says otherwise.
type waitingCase struct {
	cause, path string
	settings    string // scheduler keys
	nested      bool   // a is the only child of root.p, which has that quarter
	gpuNodes    []string
	running     []hadoop.Job
	ahead       []hadoop.Job // these wait too, for aheadCause
	aheadCause  string
	waiting     hadoop.Job
}

func master(user string, megabytes int) hadoop.Job {
	return hadoop.Job{User: user, Queue: "a", MemoryMB: megabytes}
}

// containers is a job that asks for so many GiB, one at a time.
func containers(user string, count int) hadoop.Job {
	return hadoop.Job{User: user, Queue: "a", MemoryMB: gib, Containers: count}
}

func onGPU(job hadoop.Job) hadoop.Job {
	job.Label = "gpu"
	return job
}

func waitingCases() []waitingCase {
	const (
		inA      = "queues[root.a]"
		maximum  = inA + ".shares[DEFAULT_PARTITION].maximum"
		masters  = inA + ".properties[maximum-am-resource-percent]"
		anyUser  = " root.a.user-limit-factor=10"
		ownsGPUs = "root.a.accessible-node-labels=gpu root" + yarntest.OnGPU + "100 root.a" + yarntest.OnGPU + "100"
	)
	one := []hadoop.Job{master("ana", gib)}
	return []waitingCase{
		{
			cause: "waitQueueMasters", path: masters, settings: "root.a.maximum-am-resource-percent=0.2 root.a.maximum-capacity=25",
			running: one, waiting: master("bo", gib),
		},
		{cause: "waitUserMasters", path: masters, settings: "root.a.maximum-am-resource-percent=0.2", running: one, waiting: master("ana", gib)},
		{cause: "waitQueueJobs", path: inA + ".properties[max-parallel-apps]", settings: "root.a.max-parallel-apps=1", running: one, waiting: master("bo", gib)},
		{
			cause: "waitUserJobs", path: "properties[yarn.scheduler.capacity.user.ana.max-parallel-apps]", settings: "user.max-parallel-apps=1",
			running: one, waiting: master("ana", gib),
		},
		{cause: "waitUserLimit", path: inA + ".properties[user-limit-factor]", settings: "root.a.user-limit-factor=0.25", waiting: containers("ana", 6)},
		{
			cause: "waitUserShare", path: inA + ".properties[minimum-user-limit-percent]",
			settings: ownsGPUs + " root.a.minimum-user-limit-percent=25", gpuNodes: []string{},
			ahead: []hadoop.Job{onGPU(containers("bo", 1))}, aheadCause: "waitNoNodes", waiting: containers("ana", 6),
		},
		{
			cause: "waitQueueMaximum", path: maximum, settings: "root.a.maximum-capacity=25" + anyUser,
			running: []hadoop.Job{containers("bo", 8)}, waiting: master("ana", gib),
		},
		{
			cause: "waitQueueMaximum", path: "queues[root.p].shares[DEFAULT_PARTITION].maximum", nested: true,
			settings: "root.p.maximum-capacity=25 root.p.a.user-limit-factor=10", running: []hadoop.Job{containers("bo", 8)}, waiting: master("ana", gib),
		},
		{
			cause: "waitQueueJobs", path: "queues[root.p].properties[max-parallel-apps]", nested: true, settings: "root.p.max-parallel-apps=1",
			running: one, waiting: master("bo", gib),
		},
		{
			cause: "waitJobAhead", path: maximum, settings: "root.a.maximum-capacity=25" + anyUser,
			running: []hadoop.Job{containers("bo", 6)}, waiting: master("ana", gib),
			ahead: []hadoop.Job{master("cy", 4*gib)}, aheadCause: "waitQueueMaximum",
		},
		{
			cause: "waitLargerThanQueue", path: maximum, settings: "root.a.capacity=10 root.default.capacity=90 root.a.maximum-capacity=10",
			waiting: master("ana", 4*gib),
		},
		{
			cause: "waitPartitionFull", path: "labels[gpu].nodes", settings: ownsGPUs, gpuNodes: []string{"core-1"},
			running: []hadoop.Job{onGPU(containers("bo", 8))}, waiting: onGPU(master("ana", gib)),
		},
		{
			cause: "waitPartitionFull", path: "labels", settings: ownsGPUs + anyUser, gpuNodes: []string{"core-2", "task-1"},
			running: []hadoop.Job{containers("bo", 8)}, waiting: master("ana", gib),
		},
		{cause: "waitNoNodes", path: "labels[gpu].nodes", settings: ownsGPUs, gpuNodes: []string{}, waiting: onGPU(master("ana", gib))},
		{cause: "waitLargerThanNodes", path: "labels[gpu].nodes", settings: ownsGPUs, gpuNodes: []string{"core-1"}, waiting: onGPU(master("ana", 12*gib))},
	}
}

func (c waitingCase) spec() capacity.Spec {
	tree := "root.queues=default,a root.a.capacity=25 "
	if c.nested {
		tree = "root.queues=default,p root.p.capacity=25 root.p.queues=a root.p.a.capacity=100 "
	}
	spec := capacity.FromKeys(yarntest.Keys("maximum-am-resource-percent=1.0 root.default.capacity=75 " + tree + c.settings))
	if c.gpuNodes != nil {
		spec.LabelScheduling, spec.Labels = new(true), []capacity.Label{{Name: "gpu", Exclusive: true, Nodes: c.gpuNodes}}
	}
	return spec
}

func TestEachCauseOfWaitingIsNamedAndItsFixStartsTheJob(t *testing.T) {
	t.Parallel()
	cluster := hadoop.Start(t, hadoop.Options{Nodes: 3, Site: map[string]string{"yarn.scheduler.maximum-allocation-mb": fmt.Sprint(16 * gib)}})
	for _, c := range waitingCases() {
		t.Run(c.cause, func(t *testing.T) {
			needsParallelLimits := c.cause == "waitQueueJobs" || c.cause == "waitUserJobs"
			if needsParallelLimits && cluster.Release.Java8 {
				t.Skip("this release has no max-parallel-apps")
			}
			require.NoError(t, cluster.Reset(t.Context()))
			r := realJobs{pulled(t, cluster.URL), cluster}
			r.Save(ref, "rm", c.spec())
			r.Deploy(ref, confirmed)
			for _, job := range c.running {
				r.run(job)
			}
			for _, job := range c.ahead {
				r.awaitCause(r.submit(job), c.aheadCause)
			}
			if c.waiting.Containers == 0 {
				foretold := r.whyWaits(fmt.Sprintf("queue=a&user=%s&label=%s&masterMB=%d", c.waiting.User, c.waiting.Label, c.waiting.MemoryMB))
				require.NotEmpty(t, blocking(foretold), "before it is submitted")
				assert.Equal(t, c.cause, blocking(foretold)[0].Code, "before it is submitted")
			}

			id := r.submit(c.waiting)
			answer := r.awaitCause(id, c.cause)
			assert.Equal(t, c.path, blocking(answer)[0].Path)
			listed := r.jobs("queue=a&state=waiting").Items
			require.Len(t, listed, 1+len(c.ahead))
			assert.Equal(t, c.cause, listed[0].Cause.Code)
			require.NotNil(t, answer.Fix)
			t.Logf("%s Fix: %v", blocking(answer)[0].Message, answer.Fix.Changes)

			r.Do("POST", jobRoute(id)+"/fix", nil).OK()
			assert.NotEmpty(t, r.jobs("state=waiting").Items, "it waits until the fix is deployed")
			r.Deploy(ref, confirmed)
			r.awaitContainers(id, c.waiting)
		})
	}
}

func TestJobsAreListedMovedKilledAndDrainedOnEveryRelease(t *testing.T) {
	t.Parallel()
	for _, release := range hadoop.Releases {
		if !testenv.Full() && release.Version != oldRelease && release.Version != hadoop.Version() {
			continue
		}
		t.Run(release.Version, func(t *testing.T) {
			cluster := hadoop.Start(t, hadoop.Options{Version: release.Version, Nodes: 1, Queues: yarntest.Keys(teams +
				"maximum-am-resource-percent=1.0 root.etl.night.maximum-am-resource-percent=0.1")})
			r := realJobs{pulled(t, cluster.URL), cluster}
			working := hadoop.Job{User: "ana", Queue: "day", MemoryMB: 256, Containers: 2, Name: "<b>\a 报表"}
			launched := hadoop.Job{User: "bo", Queue: "night", MemoryMB: gib}
			first, second, third := r.run(working), r.run(launched), r.submit(launched)

			cause := blocking(r.awaitCause(third, "waitQueueMasters"))[0]
			assert.Contains(t, cause.Message, "They use 1 GiB, and this one needs 1 GiB")
			listed := r.jobs("queue=root.etl").Items
			require.Len(t, listed, 3)
			assert.Equal(t, []any{first, "ana", "root.etl.day", "RUNNING", 512.0},
				[]any{listed[2].ID, listed[2].User, listed[2].Queue, listed[2].State, listed[2].Allocated.MemoryMB})
			assert.Equal(t, capacity.Resources{Cores: 1, MemoryMB: gib}, listed[0].Pending)

			r.Succeed(r.Do("POST", jobRoute(third)+"/kill", JSON{"reason": "not needed"}))
			assert.Equal(t, third, r.jobs("state=killed").Items[0].ID)
			r.Succeed(r.Do("POST", jobRoute(first)+"/move", JSON{"queue": "root.etl.night"}))
			assert.Equal(t, 2, r.jobs("queue=root.etl.night").Total)
			r.awaitContainers(first, working)

			if release.MutableStore == "" {
				return // It removes a queue only by a restart, which ends the jobs of a cluster without recovery.
			}
			r.Do("DELETE", ref+"/queues/root.etl", JSON{"siblings": shares("root.web", "100")}).OK()
			r.Deploy(ref, draining("moveTo", "root.web"))
			assert.Len(t, r.usage().Queues, 2)
			assert.Equal(t, 2, r.jobs("queue=root.web").Total)
			r.awaitContainers(first, working)
			r.awaitContainers(second, launched)

			r.put("/queues/root.web", JSON{"shares": share("100"), "state": "STOPPED"})
			r.Deploy(ref, draining("killAfter", "1s"))
			assert.Equal(t, 3, r.jobs("state=killed").Total)
		})
	}
}

// YARN goes on holding such a job after a move, and leaves it out of its own list by queue.
func TestAQueueIsRemovedWithTheJobsThatMaxParallelAppsHolds(t *testing.T) {
	f, cluster := onReal(t)
	r := realJobs{f, cluster}
	r.put("/queues/root.a", JSON{"shares": share("50"), "siblings": shares("root.default", "50"), "properties": JSON{"max-parallel-apps": "1"}})
	r.Deploy(ref, confirmed)
	job := master("ana", gib)
	running, held, moved := r.run(job), r.submit(job), r.submit(job)
	r.awaitCause(held, "waitQueueJobs")
	r.Succeed(r.Do("POST", jobRoute(moved)+"/move", JSON{"queue": "root.default"}))
	assert.Nil(t, r.awaitCause(moved, "waitStillHeld").Fix)

	r.Do("DELETE", ref+"/queues/root.a", JSON{"siblings": shares("root.default", "100")}).OK()
	r.Deploy(ref, draining("moveTo", "default"))
	assert.Equal(t, 3, r.jobs("queue=root.default").Total)
	for _, id := range []string{running, held, moved} {
		r.awaitContainers(id, job)
	}
	r.requireSettled()
}
