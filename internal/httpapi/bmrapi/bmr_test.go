package bmrapi_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/bmrapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/bmrsim"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

var packageServer = apptest.Share(product.Install)

func TestMain(m *testing.M) { testenv.Main(m) }

const (
	warehouse = "yarn-clusters/warehouse"
	clusters  = "connections/baidu/bmr/clusters"
)

type baidu struct {
	*apptest.Server
	api      *bmrsim.Sim
	manager  *yarnsim.Sim
	settings apptest.JSON
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// startBaidu connects the account, with no cluster picked.
func startBaidu(t *testing.T) baidu {
	b := baidu{Server: packageServer.NewTenant(t), api: bmrsim.New(bmrsim.Samples()...), manager: yarnsim.New(yarnsim.Warehouse())}
	b.settings = apptest.JSON{"region": "bj", "endpoint": serve(t, b.api), "accessKeyId": bmrsim.AccessKeyID, "secretAccessKey": bmrsim.SecretAccessKey}
	b.Connect("baidu", "bmr", b.settings)
	return b
}

func (b baidu) pick(t *testing.T) {
	delete(b.settings, "secretAccessKey") // It goes nowhere new, so it need not be typed again.
	b.settings["clusterId"], b.settings["resourceManager"] = bmrsim.WarehouseID, apptest.JSON{"urls": []string{serve(t, b.manager)}}
	b.Connect("baidu", "bmr", b.settings)
	b.Pull(warehouse, apptest.JSON{"connection": "baidu"})
}

func (b baidu) label(nodes ...string) {
	b.Save(warehouse, "baidu", capacity.Spec{LabelScheduling: new(true), Labels: []capacity.Label{{Name: "gpu", Exclusive: true, Nodes: nodes}}})
}

// await reads the cluster until BMR's news has arrived.
func (b baidu) await(t *testing.T, arrived func(yarn.Facts) bool) {
	testenv.Await(t, func() bool {
		return arrived(yarn.FactsOf(b.For(t).Refresh(warehouse).Live))
	}, time.Minute, 200*time.Millisecond)
}

func met(prerequisites []yarn.Prerequisite) (all []bool) {
	for _, prerequisite := range prerequisites {
		all = append(all, prerequisite.Met)
	}
	return all
}

func TestPickingACluster(t *testing.T) {
	t.Parallel()
	b := startBaidu(t)
	assert.Contains(t, string(b.Do("POST", "connections/baidu/test", nil).OK().Body), "Clusters in bj: 3")
	assert.NotContains(t, string(b.Do("GET", "connections/baidu", nil).OK().Body), bmrsim.SecretAccessKey)
	assert.Contains(t, string(b.Do("POST", warehouse+"/pull", apptest.JSON{"connection": "baidu"}).Body), "bmrNoClusterPicked")

	var checklists [][]bool
	for _, cluster := range apptest.As[bmrapi.BmrClusterList](b.Do("GET", clusters, nil)).Items {
		checklists = append(checklists, met(apptest.As[bmrapi.BmrClusterDetail](b.Do("GET", clusters+"/"+cluster.ID, nil)).Prerequisites))
	}
	assert.Equal(t, [][]bool{{true, true, true, true}, {true, false, true, true}, {false, true, true, false}}, checklists)

	one := clusters + "/" + bmrsim.WarehouseID
	detail := apptest.As[bmrapi.BmrClusterDetail](b.Do("GET", one, nil))
	assert.Equal(t, []string{"http://192.0.2.1:8088", "http://192.0.2.2:8088", "http://192.0.2.3:8088"}, detail.ProposedURLs)
	assert.Len(t, detail.InstanceGroups, 4)
	for query, want := range map[string][]string{
		"group=task-gpu": {"task-gpu-1", "task-gpu-2"}, "pattern=TASK-*-2": {"task-gpu-2", "task-spot-2"}, "group=core&pattern=*-3": {"core-3"}, "group=none": nil,
	} {
		var hosts []string
		for _, instance := range apptest.As[bmrapi.BmrInstanceList](b.Do("GET", one+"/instances?"+query, nil)).Items {
			hosts = append(hosts, instance.Host)
		}
		assert.Equal(t, want, hosts, query)
	}
	b.Do("GET", one+"/instances?pattern=%5B", nil).Refused(http.StatusUnprocessableEntity, "badNodePattern")
	b.NewTenant("other").Do("GET", clusters, nil).Refused(http.StatusNotFound, "notFound")

	b.settings["secretAccessKey"] = "mistyped"
	b.Connect("baidu", "bmr", b.settings)
	assert.Contains(t, string(b.Do("GET", clusters, nil).Body), "SignatureDoesNotMatch")
}

func TestPrerequisitesAndRolesAreEnforced(t *testing.T) {
	t.Parallel()
	b := startBaidu(t)
	b.manager.SetNode(yarnsim.Node{Host: "master-1", Cores: 2, MemoryMB: 2048})
	b.pick(t)
	for _, host := range []string{"master-1", "mistyped"} {
		b.label(host)
		b.Do("POST", warehouse+"/deploy", apptest.JSON{}).Refused(http.StatusUnprocessableEntity, "nodeNotLabelable")
	}
	b.label("task-gpu-1")
	b.api.Change(bmrsim.WarehouseID, func(c *bmrsim.Cluster) { c.ImageVersion = "3.7.3" })
	b.await(t, func(facts yarn.Facts) bool { return slices.Contains(met(facts.Prerequisites), false) })
	b.Do("POST", warehouse+"/deploy", apptest.JSON{}).Refused(http.StatusUnprocessableEntity, "prerequisiteUnmet")
	assert.Zero(t, b.manager.Requests("POST"))
}

func TestANodeKeepsItsLabelUntilItIsReleased(t *testing.T) {
	t.Parallel()
	b := startBaidu(t)
	b.pick(t)
	b.label("task-gpu-1", "task-gpu-2")
	b.Deploy(warehouse, apptest.JSON{"scope": "labels"})
	labelled := func() []string { return capacity.SpecOf(b.Get(warehouse).Spec).Labels[0].Nodes }
	const gpus = 2 // the group's place in the sample

	b.manager.SetNode(yarnsim.Node{Host: "task-gpu-2", State: "LOST"})
	b.manager.SetNode(yarnsim.Node{Host: "task-gpu-3", Cores: 24, MemoryMB: 1024})
	b.api.Change(bmrsim.WarehouseID, func(c *bmrsim.Cluster) {
		c.Groups[gpus].Instances[1].State = "Stopped"
		c.Groups[gpus].Instances = append(c.Groups[gpus].Instances, bmrsim.Instance{Host: "task-gpu-3", IP: "192.0.2.99", State: "Running"})
	})
	b.await(t, func(facts yarn.Facts) bool {
		return slices.ContainsFunc(facts.Nodes, func(n yarn.Node) bool {
			return n.Host == "task-gpu-3" && n.Group == "task-gpu" && n.Label == capacity.DefaultPartition
		})
	})
	assert.Equal(t, []string{"task-gpu-1", "task-gpu-2"}, labelled(), "a node that is merely down")

	b.api.Change(bmrsim.WarehouseID, func(c *bmrsim.Cluster) {
		c.State, c.Groups[gpus].Instances = "Resizing", slices.Delete(c.Groups[gpus].Instances, 1, 2)
	})
	b.await(t, func(facts yarn.Facts) bool { return !facts.Prerequisites[0].Met })
	assert.Len(t, labelled(), 2, "the list of a cluster that is not running is not trusted")

	b.api.Change(bmrsim.WarehouseID, func(c *bmrsim.Cluster) { c.State = "Waiting" })
	b.await(t, func(facts yarn.Facts) bool { return facts.Released != nil })
	assert.Equal(t, []string{"task-gpu-1"}, labelled())
	assert.Contains(t, string(b.Do("GET", warehouse+"/revisions?limit=1", nil).OK().Body), "released: task-gpu-2")
	assert.NotContains(t, b.Get(warehouse).Status.Pending, "labels")
	assert.Empty(t, b.Plan(warehouse, apptest.JSON{"scope": "labels"}).Changes)
}

func TestTheDemoClustersArePulledAndInOrder(t *testing.T) {
	t.Parallel()
	sample := apptest.Start(t, demo.InstallWithoutHistory)
	for _, ref := range []string{"yarn-clusters/analytics", warehouse} {
		assert.NotEmpty(t, capacity.SpecOf(sample.Get(ref).Spec).Queues)
		plan := sample.Plan(ref, apptest.JSON{})
		assert.Empty(t, plan.Changes)
		assert.Empty(t, plan.Problems)
	}
}

func TestAFrozenClusterIsNotAdoptedAgainThroughAnotherTypeOfConnection(t *testing.T) {
	t.Parallel()
	b := startBaidu(t)
	b.pick(t)
	b.Connect("direct", "yarn", b.settings["resourceManager"].(apptest.JSON))
	b.Do("PUT", "freezes/close", apptest.JSON{"until": time.Now().Add(time.Hour), "reason": "year end", "resources": []string{warehouse}}).OK()
	operator := b.WithRole("operator")
	requireTaken := func(connection string) {
		const second = "yarn-clusters/second"
		operator.Do("POST", second+"/pull", apptest.JSON{"connection": connection}).Refused(409, "targetTaken")
		operator.Save(second, connection, capacity.Spec{LabelScheduling: new(true)})
		operator.Do("POST", second+"/deploy", nil).Refused(409, "targetTaken")
	}
	requireTaken("direct")

	b.Pull(warehouse, apptest.JSON{"connection": "direct"})
	requireTaken("baidu")
}
