package yarn_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func changePaths(plan engine.Plan) (paths []string) {
	for _, change := range plan.Changes {
		paths = append(paths, change.Path)
	}
	return paths
}

func TestThePlanShowsAddedKeysAndWhatEachQueueGains(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{})
	f.addGPU()
	f.put("/queues/root/shares", JSON{"shares": shares("root.default", "100", "root.ml", "0")})
	plan := f.Plan(ref, nil)
	assert.Contains(t, plan.Changes, resource.NewChange("queues[root].shares[gpu]", nil, JSON{"capacity": "100"}), "root's share")
	assert.Equal(t, "10000", resource.MustAs[capacity.Queue](plan.Changes[len(plan.Changes)-1].To).Properties["maximum-applications"])
	half, all := capacity.Resources{Cores: 8, MemoryMB: 16384}, capacity.Resources{Cores: 16, MemoryMB: 32768}
	assert.Equal(t, []yarn.QueueImpact{
		{Path: "root.default", Partition: capacity.DefaultPartition, Before: all, After: half},
		{Path: "root.ml", Partition: "gpu", After: half},
	}, resource.MustAs[yarn.Impact](plan.Impact).Queues)
	assert.False(t, plan.NeedsConfirm)
	f.Deploy(ref, nil)
	f.requireSettled()
}

func TestSharesThatDoNotAddUpSendNothing(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	apptest.Find(t, f.put("/queues/root/shares", JSON{"shares": shares("root.b", "30")}).Problems, "sharesBelow100")
	f.Do("POST", ref+"/deploy", JSON{}).Refused(422, "sharesBelow100")
	assert.Zero(t, sim.Requests("PUT "))

	f.put("/queues/root/shares", JSON{"shares": shares("root.a", "66.666", "root.b", "33.334")})
	assert.Equal(t, []string{"updateQueues"}, actions(f.Plan(ref, nil)))
	f.Deploy(ref, nil)
	assert.Equal(t, 1, sim.Requests("PUT "))
}

func TestClosingRootMakesARestrictionCount(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues + "root.a.acl_submit_applications=_ops")})
	assert.Equal(t, draft.QueueAccess{Everyone: true, OpenedBy: "root", Users: []string{}, Groups: []string{}}, f.queue("root.a").Access)
	f.Do("POST", ref+"/close-root", nil).OK()
	f.Deploy(ref, nil)

	written := capacity.SpecOf(f.Pull(ref, nil).Spec).Keys()
	assert.Equal(t, yarntest.Keys(yarntest.TwoQueues+"root.a.acl_submit_applications=_ops root.b.acl_submit_applications=* root.acl_submit_applications=_ root.acl_administer_queue=_"), written)
	assert.False(t, f.explain("queue=a&user=ops").Accepted, "a user is not the group of that name")
	assert.True(t, f.explain("queue=a&user=bo&groups=etl,ops").Accepted)
	assert.True(t, f.explain("queue=b&user=anyone").Accepted, "a queue without a list stays open")
}

func TestARenameIsARemovalAndACreation(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	f.Do("DELETE", ref+"/queues/root.b", nil).OK()
	f.put("/queues/root.c", JSON{"shares": share("40")})
	plan := f.Plan(ref, nil)
	assert.Equal(t, []string{"stopQueues", "updateQueues"}, actions(plan))
	assert.Equal(t, []string{"queues[root.c]", "queues[root.b]"}, changePaths(plan))
	assert.Equal(t, []resource.Effect{resource.Create, resource.Delete}, []resource.Effect{plan.Changes[0].Effect, plan.Changes[1].Effect})
}

func TestCancellingADrainRestartsTheLeaf(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues + "root.a.ordering-policy=fair"), Loads: map[string]yarnsim.Load{"root.a": {Running: 2, Waiting: 1}}})
	f.put("/queues/root.a.x", JSON{"shares": share("100")})
	apptest.Find(t, f.Plan(ref, nil).Problems, "leafBecomesParent")
	started := f.Do("POST", ref+"/deploy", confirmed)
	assert.Equal(t, "Jobs remaining: 3, in root.a.", f.awaitProgress(started))
	f.Do("POST", deploymentPath(started)+"/cancel", JSON{}).OK()
	assert.Equal(t, change.Canceled, f.Await(started).State)

	usage := apptest.As[yarn.SchedulerUsage](f.Do("GET", ref+"/usage", nil))
	require.Equal(t, "root.a", usage.Queues[1].Path)
	assert.Equal(t, []any{"RUNNING", 2, 1}, []any{usage.Queues[1].State, usage.Queues[1].RunningJobs, usage.Queues[1].WaitingJobs})
	assert.Empty(t, f.Refresh(ref).Drift)
}

func TestAHandEditDuringADrainIsNotOverwritten(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ why, edit, refusedAt string }{
		{"a share that the plan sets", "root.a.capacity=70 root.b.capacity=30", "root.a.capacity"},
		{"a sibling that the plan would drop from its parent's list", "root.queues=a,b,new", "root.queues"},
		{"the queue, started again", "root.b.state=RUNNING", "root.b.state"},
		{"a key that the plan leaves alone is no obstacle", "root.a.user-limit-factor=3", ""},
	} {
		t.Run(c.why, func(t *testing.T) {
			f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues), Loads: map[string]yarnsim.Load{"root.b": {Running: 1}}})
			f.Do("DELETE", ref+"/queues/root.b", JSON{"siblings": shares("root.a", "100")}).OK()
			started := f.Do("POST", ref+"/deploy", confirmed)
			f.awaitProgress(started)
			require.NoError(t, sim.EditQueues(yarntest.Keys(c.edit), nil))
			sim.SetLoad("root.b", yarnsim.Load{})

			if c.refusedAt == "" {
				f.Succeed(started)
			} else {
				assert.Contains(t, apptest.Find(t, f.Await(started).Problems, "schedulerKeyEdited").Message, capacity.KeyPrefix+c.refusedAt+" ")
				f.Refresh(ref)
				assert.True(t, f.explain("queue=b&source=live").Accepted, "the queue runs again")
			}
			assert.Subset(t, capacity.SpecOf(f.Refresh(ref).Live.Spec).Keys(), yarntest.Keys(c.edit))
		})
	}
}

func TestThePlanWarnsOfAQueueThatTakesAnothersShortName(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	f.put("/queues/root.a.b", JSON{"shares": share("100")})
	assert.Contains(t, apptest.Find(t, f.Plan(ref, nil).Problems, "queueNameAmbiguous").Message, "root.a.b has the same name as root.b")
	f.Do("DELETE", ref+"/queues/root.b", JSON{"siblings": shares("root.a", "100")}).OK()
	assert.NotContains(t, yarntest.Codes(f.Plan(ref, nil).Problems, problem.SeverityWarning), "queueNameAmbiguous", "a move keeps the name unique")
}

func TestVanishedLabelsAreDriftAndNewNodesArriveBare(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Labels: []yarnsim.Label{{Name: "gpu", Exclusive: true, Nodes: []string{"core-2", "task-1"}}}})
	sim.LoseLabels()
	sim.SetNode(yarnsim.Node{Host: "task-2", Cores: 8, MemoryMB: 16384})
	drift := f.Refresh(ref).Drift
	require.Len(t, drift, 1)
	assert.Equal(t, "labels[gpu]", drift[0].Path)
	f.Do("POST", ref+"/pull", JSON{"scope": "labels"}).Refused(409, "pullErases")

	f.Deploy(ref, JSON{"digest": f.Plan(ref, nil).Digest})
	f.requireSettled()
	labels := f.labels().Items
	assert.Equal(t, []string{"core-1", "task-2"}, labels[0].Nodes)
	assert.Equal(t, capacity.Resources{Cores: 12, MemoryMB: 24576}, labels[1].Total)
}

// inFront serves the simulated cluster, except for the calls that answer takes.
func inFront(t *testing.T, config yarnsim.Config, answer func(http.ResponseWriter, *http.Request) bool) *httptest.Server {
	sim, _ := serveSim(t, config)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !answer(w, r) {
			sim.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestALoneLabelIsReadFromABareObject(t *testing.T) {
	t.Parallel()
	server := inFront(t, yarnsim.Config{}, func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/get-node-labels") {
			return false
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"nodeLabelInfo":{"name":"gpu","exclusivity":"false"}}`)
		return true
	})
	assert.Equal(t, []capacity.Label{{Name: "gpu"}}, pulled(t, server.URL).draft().Labels)
}

func TestAWriteThatChangedNothingFails(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys("root.queues=a,b root.a.capacity=30 root.b.capacity=70")})
	sim.IgnoreWrites(true)
	f.put("/queues/root/shares", JSON{"shares": shares("root.a", "40", "root.b", "60")})
	d := f.Await(f.Do("POST", ref+"/deploy", JSON{}))
	assert.Equal(t, change.Failed, d.State)
	assert.Contains(t, apptest.Find(t, d.Problems, "readBackMismatch").Message, "should be 40, but is 30")

	sim.IgnoreWrites(false)
	f.Deploy(ref, nil)
	f.requireSettled()
}

func TestALostAnswerIsNotWrittenTwice(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{})
	f.addGPU()
	for _, call := range []string{"POST /add-node-labels", "POST /replace-node-to-labels", "PUT /scheduler-conf"} {
		sim.Fail(yarnsim.Fault{Call: call, Times: 1, Status: http.StatusBadGateway, After: true})
	}
	f.Deploy(ref, nil)
	assert.Equal(t, 3, sim.Requests("PUT ")+sim.Requests("POST "))
}

func TestABrokenClusterGivesAClearErrorAndTheDraftIsKept(t *testing.T) {
	t.Parallel()
	var fault atomic.Pointer[http.HandlerFunc]
	server := inFront(t, yarnsim.Config{}, func(w http.ResponseWriter, r *http.Request) bool {
		answer := fault.Load()
		if answer != nil {
			(*answer)(w, r)
		}
		return answer != nil
	})
	var kind *yarn.Kind
	f := fixture{apptest.Start(t, product.Install, func(c *app.Config) {
		c.Extend = func(e *engine.Config) { kind = e.Kinds[0].(*yarn.Kind) }
	})}
	f.Connect("rm", "yarn", JSON{"urls": []string{server.URL}})
	f.Pull(ref, JSON{"connection": "rm"})
	f.addGPU()
	draft := f.draft()
	refused := func(code string, calls ...string) {
		for _, call := range calls {
			f.Do("POST", ref+call, confirmed).Refused(http.StatusBadGateway, code)
		}
		assert.Equal(t, draft, f.draft())
		assert.Len(t, f.labels().Items, 2, "the last good read still serves the pages")
	}

	fault.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<html><body>Sign in</body></html>")
	})))
	refused("rmUnreadable", "/pull", "/deploy")
	fault.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "2000000000") // Beyond the limit of every call, since any may answer first.
		for chunk, err := bytes.Repeat([]byte(" "), 1<<16), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	})))
	refused("rmAnswerTooLarge", "/pull", "/deploy")

	f.Connect("rm", "yarn", JSON{"urls": []string{testenv.RefusingURL(t)}})
	refused("rmUnreachable", "/pull", "/deploy")

	// This comes last: on a slow machine, so short a deadline could end any call.
	kind.Pool.Timeout = 200 * time.Millisecond
	fault.Store(new(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })))
	f.Connect("rm", "yarn", JSON{"urls": []string{server.URL}, "user": "impatient"})
	refused("rmTimeout", "/pull", "/deploy")
}

func TestWhatIsNotManagedIsLeftAlone(t *testing.T) {
	t.Parallel()
	sim, url := serveSim(t, yarnsim.Config{
		Labels: []yarnsim.Label{{Name: "theirs", Nodes: []string{"core-2"}}}, Queues: yarntest.Keys(yarntest.TwoQueues + "root.a.user-limit-factor=3 site.owner=platform"),
	})
	f := connected(t, url)
	spec := capacity.FromKeys(yarntest.Keys("root.queues=a,c root.a.capacity=50 root.c.capacity=50"))
	spec.Labels = []capacity.Label{{Name: "gpu"}}
	f.Save(ref, "rm", spec)
	f.Do("POST", ref+"/deploy", JSON{}).Refused(409, "confirmNeeded") // root.b has to make room, though it was never pulled.
	f.Deploy(ref, confirmed)
	snapshot := f.Refresh(ref)
	assert.Equal(t, yarntest.Keys("root.queues=a,c root.a.capacity=50 root.c.capacity=50 root.a.user-limit-factor=3 site.owner=platform"), capacity.SpecOf(snapshot.Live.Spec).Keys())
	const factor, owner = "queues[root.a].properties[user-limit-factor]", "properties[yarn.scheduler.capacity.site.owner]"
	for i := range snapshot.Drift {
		snapshot.Drift[i].Digest = "" // It is opaque.
	}
	assert.Equal(t, []engine.DriftedField{
		{Path: "labels[theirs]", Unmanaged: true, Live: JSON{"name": "theirs", "exclusive": false, "nodes": []any{"core-2"}}},
		{Path: factor, Unmanaged: true, Live: "3"}, {Path: owner, Unmanaged: true, Live: "platform"},
	}, snapshot.Drift)

	require.NoError(t, sim.EditQueues(yarntest.Keys("root.queues=a,c,d root.c.capacity=40 root.d.capacity=10"), nil))
	apptest.Find(t, f.Plan(ref, nil).Problems, "unlistedQueueHoldsShare")
	f.Deploy(ref, JSON{"restore": []string{"queues[root.c]", "queues[root.d]", "labels[theirs]", factor, owner}, "confirm": name})
	f.requireSettled()
}

func TestAFileStoreKeepsWhatItCannotSeeAndAsksForAnAcknowledgement(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Store: "file", Queues: yarntest.Keys("root.queues=a,b root.a.capacity=33.333 root.b.capacity=66.667")})
	assert.Equal(t, "33.333", f.queue("root.a").Config.Shares[capacity.DefaultPartition].Capacity)
	f.put("/queues/root.a", JSON{"shares": share("33.3330"), "properties": JSON{"disable_preemption": "true"}})
	started := f.Do("POST", ref+"/deploy", JSON{})
	waiting := f.Await(started)
	require.Equal(t, change.WaitingForOperator, waiting.State)
	asked := waiting.Steps[0].Instructions
	assert.Equal(t, yarntest.Keys("root.a.capacity=33.3330 root.a.disable_preemption=true"), asked.Set)
	assert.True(t, asked.Acknowledge)

	require.NoError(t, sim.EditQueues(asked.Set, asked.Unset))
	f.Do("POST", deploymentPath(started)+"/acknowledge", JSON{}).OK()
	assert.True(t, f.awaitSuccess(started).Steps[0].Unverified)
	draft := f.draft()
	assert.Equal(t, []string{"properties", "queues[*].properties", "queues[root.a].properties[disable_preemption]"}, f.Pull(ref, nil).Status.Unverifiable)
	assert.Equal(t, draft, f.draft())
}

func TestChangingALabelsTypeRecreatesIt(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Labels: []yarnsim.Label{{Name: "gpu", Nodes: []string{"task-1"}}}})
	f.put("/labels/gpu", JSON{"exclusive": true, "nodes": []string{"task-1"}})
	assert.Equal(t, resource.Replace, f.Plan(ref, nil).Changes[0].Effect)
	f.Deploy(ref, confirmed)
	f.requireSettled()
}

func TestOneClusterIsOneResourceAndAnotherNeedsAPull(t *testing.T) {
	t.Parallel()
	sim, url := serveSim(t, yarnsim.Config{})
	f, alias := pulled(t, url), httptest.NewServer(sim)
	defer alias.Close()
	f.Connect("alias", "yarn", JSON{"urls": []string{alias.URL}})
	assert.Equal(t, http.StatusConflict, f.Do("POST", yarn.KindName+"/twin/pull", JSON{"connection": "alias"}).Status)

	_, other := serveSim(t, yarnsim.Config{})
	f.Connect("rm", "yarn", JSON{"urls": []string{other}})
	f.Do("POST", ref+"/deploy", JSON{}).Refused(409, "targetChanged")
}

// awaitSuccess outlasts a wait for the operator that has been served.
func (f fixture) awaitSuccess(started apptest.Reply) httpapi.Deployment {
	f.T.Helper()
	testenv.Await(f.T, func() bool { return f.Await(started).State != change.WaitingForOperator }, time.Minute, 50*time.Millisecond)
	return f.Succeed(started)
}
