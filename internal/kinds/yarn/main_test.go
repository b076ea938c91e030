package yarn_test

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type JSON = apptest.JSON

const (
	name = "analytics"
	ref  = yarn.KindName + "/" + name
)

var confirmed = JSON{"confirm": name}

var packageServer = apptest.Share(product.Install)

// fixture is a tenant with one cluster.
type fixture struct{ *apptest.Server }

func connected(t testing.TB, url string) fixture {
	t.Helper()
	f := fixture{packageServer.NewTenant(t)}
	f.Connect("rm", "yarn", JSON{"urls": []string{url}, "user": hadoop.Admin})
	return f
}

func pulled(t testing.TB, url string) fixture {
	t.Helper()
	f := connected(t, url)
	f.Pull(ref, JSON{"connection": "rm"})
	return f
}

// serveSim gives the simulated cluster the real one's nodes, unless it has its own.
func serveSim(t testing.TB, config yarnsim.Config) (*yarnsim.Sim, string) {
	if config.Nodes == nil {
		config.Nodes = []yarnsim.Node{{Host: "core-1", Cores: 4, MemoryMB: 8192}, {Host: "core-2", Cores: 4, MemoryMB: 8192}, {Host: "task-1", Cores: 8, MemoryMB: 16384}}
	}
	sim := yarnsim.New(config)
	server := httptest.NewServer(sim)
	t.Cleanup(server.Close)
	return sim, server.URL
}

// largeCluster has parents of 49 leaves each. Every parent has a label, which its leaves divide.
func largeCluster(queues, labels, nodes int) yarnsim.Config {
	const leaves = 49
	config, parents := yarnsim.Config{Queues: map[string]string{}}, queues/(leaves+1)
	for i := range labels {
		config.Labels = append(config.Labels, yarnsim.Label{Name: fmt.Sprint("label", i), Exclusive: true})
	}
	for i := range nodes {
		config.Nodes = append(config.Nodes, yarnsim.Node{Host: fmt.Sprint("node-", i), Cores: 32, MemoryMB: 131072})
		if label := i % (labels + 1); label < labels {
			config.Labels[label].Nodes = append(config.Labels[label].Nodes, config.Nodes[i].Host)
		}
	}
	add := func(parent, name, label string, siblings, sharers int) string {
		path := parent + "." + name
		config.Queues[parent+".queues"] = strings.TrimPrefix(config.Queues[parent+".queues"]+","+name, ",")
		config.Queues[path+".capacity"] = fmt.Sprintf("%.4f", 100/float64(siblings))
		config.Queues[path+".accessible-node-labels"] = label
		config.Queues[path+".accessible-node-labels."+label+".capacity"] = fmt.Sprintf("%.4f", 100/float64(sharers))
		config.Queues[path+".acl_submit_applications"] = name + " ops"
		config.Queues[path+".user-limit-factor"] = "2"
		return path
	}
	for p := range parents {
		label := config.Labels[p%labels].Name
		config.Queues["root.accessible-node-labels."+label+".capacity"] = "100"
		parent := add("root", fmt.Sprint("team", p), label, parents, parents/labels)
		for leaf := range leaves {
			add(parent, fmt.Sprint("q", p, "-", leaf), label, leaves, leaves)
		}
	}
	return config
}

func onSim(t *testing.T, config yarnsim.Config) (fixture, *yarnsim.Sim) {
	t.Helper()
	t.Parallel()
	sim, url := serveSim(t, config)
	return pulled(t, url), sim
}

func (f fixture) put(path string, body any) engine.Resource {
	f.T.Helper()
	return apptest.As[engine.Resource](f.Do("PUT", ref+path, body))
}

func (f fixture) draft() capacity.Spec { return capacity.SpecOf(f.Get(ref).Spec) }

func (f fixture) labels() draft.LabelList {
	return apptest.As[draft.LabelList](f.Do("GET", ref+"/labels", nil))
}

func (f fixture) queue(path string) draft.QueueView {
	return apptest.As[draft.QueueView](f.Do("GET", ref+"/queues/"+path, nil))
}

func (f fixture) explain(query string) draft.Explanation {
	return apptest.As[draft.Explanation](f.Do("GET", ref+"/explain?"+query, nil))
}

// requireSettled checks that nothing is left to deploy and nothing has drifted.
func (f fixture) requireSettled() {
	f.T.Helper()
	plan := f.Plan(ref, nil)
	require.Empty(f.T, plan.Changes)
	require.Empty(f.T, plan.Steps)
	snapshot := f.Refresh(ref)
	require.Empty(f.T, snapshot.Drift)
	require.Empty(f.T, snapshot.Pending)
}

// addGPU saves the label gpu on task-1, and root.ml with all of it.
func (f fixture) addGPU() {
	f.T.Helper()
	f.put("/labels/gpu", JSON{"exclusive": true, "nodes": []string{"task-1"}})
	f.put("/queues/root.ml", JSON{
		"shares": JSON{capacity.DefaultPartition: JSON{"capacity": 40}, "gpu": JSON{"capacity": "100"}}, "labels": []string{"gpu"}, "defaultLabel": "gpu",
		"siblings": shares("root.default", "60"),
	})
}

// shares takes paths and their shares of the default partition in turn.
func shares(pairs ...string) JSON {
	result := JSON{}
	for i := 0; i < len(pairs); i += 2 {
		result[pairs[i]] = share(pairs[i+1])
	}
	return result
}

func share(written string) JSON { return JSON{capacity.DefaultPartition: JSON{"capacity": written}} }

func actions(plan engine.Plan) (list []string) {
	for _, step := range plan.Steps {
		list = append(list, step.Action)
	}
	return list
}

// awaitProgress returns what the deployment's first step says that it is waiting for.
func (f fixture) awaitProgress(started apptest.Reply) string {
	f.T.Helper()
	var d httpapi.Deployment
	testenv.Await(f.T, func() bool {
		d = apptest.As[httpapi.Deployment](f.Do("GET", deploymentPath(started), nil))
		return d.Steps[0].Progress != nil
	}, time.Minute, 50*time.Millisecond)
	return d.Steps[0].Progress.Message
}

func deploymentPath(started apptest.Reply) string {
	return "deployments/" + apptest.As[httpapi.Deployment](started).ID.String()
}
