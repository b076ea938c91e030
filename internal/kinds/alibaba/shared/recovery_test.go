package shared_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

// creatable is a kind whose create has no idempotency token.
type creatable struct {
	ref, create, list string
	spec              func() resource.Document
	// twin makes, outside, something that cannot be told from the spec's target.
	twin func(*alibabasim.Account) string
}

var creatables = []creatable{
	{cluster, "CreateCluster", "ListClusters", examples.MinimalCluster, func(a *alibabasim.Account) string {
		var twin alibabasim.Cluster
		twin.ClusterName, twin.VpcID, twin.VSwitchID = "minimal", "vpc-example", "vsw-example-a"
		twin.SharedStorages = resource.MustAs[[]alibabasim.SharedStorage](examples.MinimalCluster()["SharedStorages"])
		return a.AddCluster(twin)
	}},
	{board, "CreateTensorboard", "ListTensorboards", examples.MinimalTensorboard, func(a *alibabasim.Account) string {
		var twin alibabasim.Tensorboard
		twin.DisplayName, twin.WorkspaceID, twin.DataSourceID = "minimal", "40001", "d-example"
		return a.AddTensorboard(twin)
	}},
}

func forCreatables(t *testing.T, test func(*testing.T, alibabatest.World, creatable)) {
	t.Parallel()
	for _, kind := range creatables {
		t.Run(kind.create, func(t *testing.T) { test(t, alibabatest.Start(t), kind) })
	}
}

func countMade(w alibabatest.World) int {
	now := w.Account.Snapshot()
	return len(now.Clusters) + len(now.Tensorboards)
}

func TestDroppedReplyLeavesExactlyOne(t *testing.T) {
	forCreatables(t, func(t *testing.T, w alibabatest.World, kind creatable) {
		older := kind.twin(w.Account)
		w.Account.Inject(alibabasim.Fault{Effect: alibabasim.DropReply, Action: kind.create})
		require.NotEqual(t, older, w.Create(kind.ref, kind.spec()))
		require.Equal(t, 1, w.Account.Calls(kind.create))
		require.Equal(t, 2, countMade(w))
	})
}

func TestResultThatIsListedLateIsNotMadeAgain(t *testing.T) {
	forCreatables(t, func(t *testing.T, w alibabatest.World, kind creatable) {
		w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: kind.create})
		w.Save(kind.ref, connection, kind.spec())
		late := make(chan string, 1)
		// The first list comes before the create, and the second finds nothing.
		w.Cloud.SetHooks(alibabasim.Hooks{BeforeRead: func(call alibabasim.Call) {
			if call.Action == kind.list && w.Account.Calls(kind.list) == 3 {
				late <- kind.twin(w.Account)
			}
		}})
		w.Deploy(kind.ref, nil)
		require.Equal(t, <-late, w.Get(kind.ref).ExternalID)
		require.Equal(t, 1, w.Account.Calls(kind.create))
	})
}

func TestCreateThatMadeNothingIsSentAgain(t *testing.T) {
	w := alibabatest.Start(t)
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: "CreateCluster", Times: 1})
	w.Create(cluster, examples.MinimalCluster())
	require.Equal(t, 2, w.Account.Calls("CreateCluster"))
	require.Equal(t, 1, countMade(w))
}

func TestRefusedCreateLeavesNothingToSettle(t *testing.T) {
	forCreatables(t, func(t *testing.T, w alibabatest.World, kind creatable) {
		w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: kind.create, Code: "InvalidParams"})
		w.Save(kind.ref, connection, kind.spec())
		w.Fail(kind.ref)
		require.Empty(t, w.Plan(kind.ref, JSON{"destroy": true}).Steps)
	})
}

// ambiguous deploys so that the reply is dropped while a twin appears, and returns the waiting deployment.
func ambiguous(w alibabatest.World, kind creatable) (waiting httpapi.Deployment, twin, ours string) {
	twins := make(chan string, 1)
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.DropReply, Action: kind.create, Times: 1})
	w.Cloud.SetHooks(alibabasim.Hooks{AfterWrite: func(alibabasim.Call) { twins <- kind.twin(w.Account) }})
	w.Save(kind.ref, connection, kind.spec())
	waiting = w.Await(w.Do("POST", kind.ref+"/deploy", nil))
	w.Cloud.SetHooks(alibabasim.Hooks{})
	require.Equal(w.T, change.WaitingForOperator, waiting.State)
	twin, choices := <-twins, waiting.Steps[0].Instructions.Choices
	require.Len(w.T, choices, 3)
	if ours = choices[0]; ours == twin {
		ours = choices[1]
	}
	return waiting, twin, ours
}

func acknowledge(w alibabatest.World, d httpapi.Deployment, answer string) {
	w.T.Helper()
	path := "deployments/" + d.ID.String()
	w.Do("POST", path+"/acknowledge", JSON{"answer": answer}).OK()
	reaches(w, d, change.Succeeded)
}

func reaches(w alibabatest.World, d httpapi.Deployment, state change.State) {
	w.T.Helper()
	testenv.Await(w.T, func() bool {
		return apptest.As[httpapi.Deployment](w.Do("GET", "deployments/"+d.ID.String(), nil)).State == state
	}, time.Minute, 20*time.Millisecond)
}

func TestSeveralCandidatesAskAPerson(t *testing.T) {
	forCreatables(t, func(t *testing.T, w alibabatest.World, kind creatable) {
		waiting, _, ours := ambiguous(w, kind)
		acknowledge(w, waiting, ours)
		require.Equal(t, ours, w.Get(kind.ref).ExternalID)
		require.Equal(t, 1, w.Account.Calls(kind.create))
	})
}

func TestPersonMaySayThatNoneIsOurs(t *testing.T) {
	w := alibabatest.Start(t)
	waiting, twin, other := ambiguous(w, creatables[0])
	acknowledge(w, waiting, "none")
	require.NotContains(t, []string{twin, other}, w.Get(cluster).ExternalID)
	require.Equal(t, 3, countMade(w))
}

func TestDestroySettlesAnOpenCreate(t *testing.T) {
	forCreatables(t, func(t *testing.T, w alibabatest.World, kind creatable) {
		waiting, twin, _ := ambiguous(w, kind)
		w.Do("POST", "deployments/"+waiting.ID.String()+"/cancel", nil).OK()
		reaches(w, waiting, change.Canceled)
		w.Account.Remove(twin)
		w.Destroy(kind.ref)
		require.Zero(t, countMade(w))
	})
}

func TestEveryWriteSurvivesADroppedReply(t *testing.T) {
	w := alibabatest.Start(t)
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.DropReply, WritesOnly: true})
	id := w.Create(cluster, examples.FullCluster())
	w.Change(cluster, "MaxCount", "9", "Queues[extra]", alibabatest.SmallQueue, "Queues[gpu].MaxCount", "1", "SharedStorages[/opt].MountOptions", `"-t nfs"`,
		"AdditionalPackages", `[{"Name": "gcc", "Version": "12"}]`, "Addons[Login].Version", `"2.0"`)
	w.Change(cluster, "Queues[extra]", "null")
	require.Len(t, w.Cluster(id).Queues, 2)
	require.Equal(t, 1, w.Account.Calls("InstallAddon"))
	w.Destroy(cluster)

	w.Create(config, examples.FullAutoscale(w.Account.AddLegacyCluster(alibabasim.LegacyCluster{})))
	w.Create(board, examples.FullTensorboard())
	w.Change(board, "MaxRunningTimeMinutes", "5")
	w.Destroy(board)
	require.Zero(t, countMade(w))
}

func TestAddonIsGivenTimeToShowBeforeItIsInstalledAgain(t *testing.T) {
	const sandboxLag = 5 * time.Second
	w := alibabatest.Start(t)
	w.Create(cluster, examples.MinimalCluster())
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: "InstallAddon", Times: 1})
	began, again := time.Now(), make(chan time.Time, 1)
	w.Cloud.SetHooks(alibabasim.Hooks{BeforeWrite: func(alibabasim.Call) { again <- time.Now() }})
	w.Change(cluster, "Addons", alibabatest.Text(examples.FullCluster()["Addons"]))
	require.GreaterOrEqual(t, (<-again).Sub(began), sandboxLag)
	require.Equal(t, 2, w.Account.Calls("InstallAddon"))
}
