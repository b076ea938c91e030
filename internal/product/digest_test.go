package product_test

import (
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

type settings = map[string]string

// office is a cluster with batch, adhoc, ml and web under root, and train and serve under ml.
type office struct{ *apptest.Server }

func startOffice(t *testing.T) office {
	t.Parallel()
	keys := settings{}
	for key, value := range (settings{
		"root.queues": "batch,adhoc,ml,web", "root.batch.capacity": "20", "root.adhoc.capacity": "20", "root.ml.capacity": "40", "root.web.capacity": "20",
		"root.ml.queues": "train,serve", "root.ml.train.capacity": "40", "root.ml.serve.capacity": "60",
		"root.web.acl_submit_applications": "ana,bo web",
	}) {
		keys[capacity.KeyPrefix+key] = value
	}
	manager := httptest.NewServer(yarnsim.New(yarnsim.Config{Queues: keys}))
	t.Cleanup(manager.Close)
	server := packageServer.NewTenant(t)
	server.Connect("rm", "yarn", JSON{"urls": []string{manager.URL}, "user": "yarn"})
	server.Pull(cluster, JSON{"connection": "rm"})
	return office{server}
}

// with returns the draft with some keys set.
func (o office) with(edits settings) capacity.Spec {
	spec := capacity.SpecOf(o.Get(cluster).Spec)
	keys := spec.Keys()
	for key, value := range edits {
		keys[capacity.KeyPrefix+key] = value
	}
	spec.Queues = capacity.FromKeys(keys).Queues
	return spec
}

func (o office) edit(edits settings) { o.Save(cluster, "rm", o.with(edits)) }

// requireInForce checks the target, and that the draft and applied agree with it.
func (o office) requireInForce(wanted settings) {
	snapshot := o.Refresh(cluster)
	for key, value := range wanted {
		require.Equal(o.T, value, capacity.SpecOf(snapshot.Live.Spec).Keys()[capacity.KeyPrefix+key], key)
	}
	require.Empty(o.T, snapshot.Drift)
	require.Empty(o.T, o.Get(cluster).Status.Pending)
}

func sharesPatch(shares settings) (patch []JSON) {
	for queue, share := range shares {
		patch = append(patch, JSON{"path": "queues[" + queue + "].shares[DEFAULT_PARTITION].capacity", "value": share})
	}
	return patch
}

// run saves a timetable that is due in a moment, and waits until it has deployed.
func (o office) run(name string, rule JSON) {
	path := cluster + "/timetables/" + name
	rule["at"] = time.Now().Add(3 * time.Second)
	o.Do("PUT", path, rule).OK()
	var last *change.TimetableRun
	lamptest.Eventually(o.T, func() bool {
		last = apptest.As[httpapi.Timetable](o.Do("GET", path, nil)).LastRun
		return last != nil
	})
	require.Nil(o.T, last.Skipped)
	o.Succeed(o.Do("GET", "deployments/"+last.Deployment.String(), nil))
}

var (
	moreTraining = settings{"root.ml.train.capacity": "50", "root.ml.serve.capacity": "50"}
	nightShares  = settings{"root.batch": "30", "root.adhoc": "10"}
	bothInForce  = settings{"root.ml.train.capacity": "50", "root.ml.serve.capacity": "50", "root.batch.capacity": "30", "root.adhoc.capacity": "10"}
)

func TestAScheduledDeployOutlivesATimetableForOtherQueues(t *testing.T) {
	o := startOffice(t)
	o.edit(moreTraining)
	scheduled := apptest.As[httpapi.Timetable](o.Do("PUT", cluster+"/timetables/release", JSON{"at": time.Now().Add(time.Hour), "scope": "queues"}))
	o.run("night", JSON{"patch": sharesPatch(nightShares)})
	o.run("release", JSON{"scope": "queues", "digest": scheduled.Rule.Digest}) // Only its time is brought forward.
	o.requireInForce(bothInForce)
}

func TestAnApprovalOutlivesATimetableForOtherQueues(t *testing.T) {
	for name, extent := range map[string]JSON{"the draft": {}, "a subtree": {"subtree": "root.ml"}} {
		t.Run(name, func(t *testing.T) {
			o := startOffice(t)
			o.edit(moreTraining)
			o.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
			waiting := o.Await(o.Do("POST", cluster+"/deploy", extent))
			o.Do("PUT", "policy", JSON{}).OK()
			o.run("night", JSON{"patch": sharesPatch(nightShares)})
			done := o.Succeed(o.Person("approver", operator).Do("POST", lamptest.DeploymentPath(waiting)+"/approve", nil))
			require.Equal(t, o.Get(cluster).Revision, done.Revision)
			o.requireInForce(bothInForce)
		})
	}
}

func TestOnlyARelatedChangeVoidsAPlan(t *testing.T) {
	o := startOffice(t)
	start := o.Get(cluster).Spec
	weights := settings{"root.batch.capacity": "1w", "root.adhoc.capacity": "1w", "root.ml.capacity": "2w", "root.web.capacity": "1w"}
	innerWeights := settings{"root.ml.train.capacity": "1w", "root.ml.serve.capacity": "1w"}
	swap := settings{"root.batch.capacity": "30", "root.adhoc.capacity": "10"}
	for _, c := range []struct {
		why             string
		before          []settings
		planned, landed settings
		voids           bool
	}{
		{why: "the parent's siblings trade percentages", planned: moreTraining, landed: swap},
		{why: "another setting of the same queue", planned: settings{"root.batch.max-parallel-apps": "5"}, landed: swap},
		{why: "a maximum does not rest on siblings", planned: settings{"root.web.maximum-capacity": "90"}, landed: swap},
		{why: "another queue's access", planned: settings{"root.web.acl_submit_applications": "ana"}, landed: settings{"root.ml.acl_submit_applications": "cy"}},
		{why: "the same key", planned: moreTraining, landed: settings{"root.ml.train.capacity": "45", "root.ml.serve.capacity": "55"}, voids: true},
		{why: "siblings in the same sum", planned: settings{"root.ml.capacity": "35", "root.web.capacity": "25"}, landed: swap, voids: true},
		{why: "the parent's share", planned: moreTraining, landed: settings{"root.ml.capacity": "30", "root.web.capacity": "30"}, voids: true},
		{why: "the queue's own share, for a maximum", planned: settings{"root.batch.maximum-capacity": "90"}, landed: swap, voids: true},
		{why: "inherited access", planned: settings{"root.web.acl_submit_applications": "ana"}, landed: settings{"root.acl_submit_applications": "cy"}, voids: true},
		{why: "the weight of the parent's sibling", before: []settings{weights, innerWeights},
			planned: settings{"root.ml.train.capacity": "2w"}, landed: settings{"root.batch.capacity": "9w"}, voids: true},
	} {
		deploy := func() { o.Deploy(cluster, JSON{"confirm": o.Get(cluster).Name}) }
		o.Save(cluster, "rm", start)
		for _, edits := range c.before {
			o.edit(edits)
		}
		deploy()
		seen := o.Plan(cluster, JSON{"spec": o.with(c.planned)})
		o.edit(c.landed)
		deploy()
		o.edit(c.planned)
		reply := o.Do("POST", cluster+"/deploy", JSON{"digest": seen.Digest})
		if c.voids {
			require.Equal(t, 409, reply.Status, c.why)
			reply.Refused(409, "planStale")
			continue
		}
		require.Equal(t, 202, reply.Status, c.why)
		o.Succeed(reply)
		o.requireInForce(c.landed)
	}
}
