package ehpc_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/ehpc"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

// adoptScaling adopts a cluster with a key pair, and with every setting that a spec has no field for.
func adoptScaling(w alibabatest.World) string {
	made := alibabasim.Cluster{Credential: "keypair"}
	made.EnableScaleOut, made.EnableScaleIn, made.GrowInterval, made.IdleInterval = true, true, 4, 20
	made.MonitorSpec.EnableComputeLoadMonitor, made.SchedulerSpec.EnableTopologyAwareness = true, true
	return adopt(w, made)
}

func clusterNow(w alibabatest.World) *alibabasim.Cluster { return w.Cluster(w.Get(cluster).ExternalID) }

func TestReplacingAnAdoptedClusterKeepsItsScalingAndAsksForALogin(t *testing.T) {
	w := alibabatest.Start(t)
	old := w.Cluster(adoptScaling(w))
	w.Edit(cluster, "VSwitchId", `"vsw-other"`)
	require.Equal(t, "ClusterCredentials", w.Refused(cluster, "clusterLoginNeeded").Path)

	w.Change(cluster, "ClusterCredentials.KeyPairName", `"ours"`)
	require.NotEqual(t, old.ID, clusterNow(w).ID)
	require.Equal(t, old.ClusterSettings, clusterNow(w).ClusterSettings)
	require.Equal(t, "keypair", clusterNow(w).Credential)
}

func TestAReplacementThatFailsHalfwayForgetsNothing(t *testing.T) {
	w := alibabatest.Start(t)
	old := w.Cluster(adoptScaling(w))
	w.Edit(cluster, "VSwitchId", `"vsw-other"`, "ClusterCredentials.KeyPairName", `"ours"`)
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: "CreateCluster", Code: "QuotaExceeded", Times: 1})
	w.Fail(cluster)
	require.Empty(t, w.Account.Snapshot().Clusters)

	w.Edit(cluster, "ClusterCredentials", "null")
	w.Refused(cluster, "clusterLoginNeeded")
	w.Change(cluster, "ClusterCredentials.KeyPairName", `"ours"`)
	require.Equal(t, old.ClusterSettings, clusterNow(w).ClusterSettings)
}

func TestAReplacementThatIsCancelledWhileItStartsStillGetsTheOldSettings(t *testing.T) {
	w := alibabatest.Start(t)
	old := w.Cluster(adoptScaling(w))
	w.Edit(cluster, "VSwitchId", `"vsw-other"`, "ClusterCredentials.KeyPairName", `"ours"`, "ClusterName", alibabatest.Text(alibabasim.NameSlow))
	started := w.Do("POST", cluster+"/deploy", alibabatest.Confirmed)
	path := "deployments/" + apptest.As[httpapi.Deployment](started).ID.String()
	waitsIn := func(action string) func() bool {
		return func() bool {
			return slices.ContainsFunc(apptest.As[httpapi.Deployment](w.Do("GET", path, nil)).Steps, func(step httpapi.DeploymentStep) bool {
				return step.Action == action && step.State == change.Waiting
			})
		}
	}
	testenv.Await(t, waitsIn("awaitCluster"), time.Minute, 20*time.Millisecond)
	w.Do("POST", path+"/cancel", nil).OK()
	testenv.Await(t, waitsIn("rescueSettings"), time.Minute, 20*time.Millisecond)

	w.Account.ChangeCluster(clusterNow(w).ID, func(c *alibabasim.Cluster) { c.Lifecycle = alibabasim.Lifecycle{Status: "running"} })
	require.Equal(t, change.Canceled, w.Await(started).State)
	old.ClusterName = alibabasim.NameSlow
	require.Equal(t, old.ClusterSettings, clusterNow(w).ClusterSettings)
}

func TestAReplacementKeepsWhatWasSetOutside(t *testing.T) {
	w := alibabatest.Start(t)
	id := w.Create(cluster, alibabatest.With(ehpc.Schema, examples.FullCluster(), "MaxCoreCount", "null", "Addons", "null"))
	w.Account.ChangeCluster(id, func(c *alibabasim.Cluster) {
		c.MaxCoreCount = new(640)
		c.Queue("gpu").ComputeNodes[0].SpotStrategy = "SpotAsPriceGo"
		c.Queue("compute").ComputeNodes[0].DataDisks[0].SnapshotID = "s-datasets"
		c.Queues = append(c.Queues, &alibabasim.Queue{QueueSettings: alibabasim.QueueSettings{QueueName: "theirs", MaxCount: new(3), KeepAliveNodes: []string{"old-000"}}})
		c.Packages = append(c.Packages, &alibabasim.Package{Software: alibabasim.Software{Name: "gcc", Version: "12"}, Lifecycle: alibabasim.Lifecycle{Status: "Installed"}})
		c.Addons = []*alibabasim.Addon{{AddonSettings: alibabasim.AddonSettings{Software: alibabasim.Software{Name: "Login", Version: "1.0"}}}}
	})
	w.Edit(cluster, "VSwitchId", `"vsw-other"`, "ClusterDescription", "null")
	plan := w.Plan(cluster, nil)
	require.Contains(t, apptest.Find(t, plan.Problems, "carriedOver").Message, "Queues[theirs]")
	require.Equal(t, "Addons[Login]", apptest.Find(t, plan.Problems, "notCarriedOver").Path)
	w.Deploy(cluster, JSON{"digest": plan.Digest, "confirm": alibabatest.Name})

	now := clusterNow(w)
	require.Equal(t, 640, *now.MaxCoreCount)
	require.Equal(t, "SpotAsPriceGo", now.Queue("gpu").ComputeNodes[0].SpotStrategy)
	require.Equal(t, "s-datasets", now.Queue("compute").ComputeNodes[0].DataDisks[0].SnapshotID)
	require.Equal(t, 3, *now.Queue("theirs").MaxCount)
	require.Empty(t, now.Queue("theirs").KeepAliveNodes, "those nodes are gone")
	require.Equal(t, "gcc", now.Packages[len(now.Packages)-1].Name)
	require.Empty(t, now.ClusterDescription, "what the spec dropped stays dropped")
}

func TestAReplacementThatCouldNotBeCreatedDeletesNothing(t *testing.T) {
	w := alibabatest.Start(t)
	id := w.Create(cluster, alibabatest.With(ehpc.Schema, examples.MinimalCluster(), "Queues", `[{"QueueName": "q", "MaxCount": 9}]`))
	w.Edit(cluster, "VpcId", `"vpc-other"`)
	require.Equal(t, "VSwitchId", w.Refused(cluster, "leftInOldVpc").Path)

	w.Account.ChangeCluster(id, func(c *alibabasim.Cluster) { c.Queue("q").MinCount = 5 })
	w.Edit(cluster, "VSwitchId", `"vsw-other"`, "Queues[q].MaxCount", "2")
	require.Equal(t, 422, w.Do("POST", cluster+"/deploy", alibabatest.Confirmed).Status, "the minimum that it inherits is above the maximum")
	w.Change(cluster, "Queues[q].MaxCount", "6")
	require.Equal(t, 5, clusterNow(w).Queue("q").MinCount)
}

func TestAChangedPasswordCanBePutBack(t *testing.T) {
	w := alibabatest.Start(t)
	w.Create(cluster, examples.FullCluster())
	for _, putBack := range []func(){
		func() { w.Edit(cluster, "ClusterCredentials.Password", alibabatest.Text(examples.Password)) },
		func() { w.Do("POST", cluster+"/rollback", JSON{"revision": 1}).OK() },
	} {
		w.Edit(cluster, "ClusterCredentials.Password", `"Another-pass1"`)
		w.Refused(cluster, "setOnlyAtCreation")
		putBack()
		w.InSync(cluster)
	}
}

func TestARollbackTakesAwayAPasswordThatWasNeverDeployed(t *testing.T) {
	w := alibabatest.Start(t)
	adoptScaling(w)
	w.Edit(cluster, "ClusterCredentials.Password", `"Another-pass1"`)
	w.Do("POST", cluster+"/rollback", JSON{"revision": 1}).OK()
	w.InSync(cluster)
}

func TestThePlanSaysHowOneLogsIn(t *testing.T) {
	w := alibabatest.Start(t)
	for _, c := range []struct{ credentials, summary, shown string }{
		{`{}`, "neither a root password nor a key pair", `"ClusterCredentials":{}`},
		{`{"KeyPairName": "ours"}`, "the key pair ours and no root password", `{"KeyPairName":"ours"}`},
		{`{"Password": "Another-pass1"}`, "the stored root password", `{"Password":"(secret)"}`},
	} {
		w.Save(cluster, connection, alibabatest.With(ehpc.Schema, examples.MinimalCluster(), "ClusterCredentials", c.credentials))
		plan := w.Plan(cluster, nil)
		require.Contains(t, plan.Steps[0].Summary.Message, c.summary)
		require.Contains(t, alibabatest.Text(plan.Changes), c.shown)
	}
}
