package shared_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

// severalPolls is a lag that outlasts a step's first few polls.
const severalPolls = 400 * time.Millisecond

func TestEachWriteIsSentOnceWhileReadsLag(t *testing.T) {
	t.Parallel()
	editCluster := func(edits ...string) func(alibabatest.World) {
		return func(w alibabatest.World) { w.Change(cluster, edits...) }
	}
	for title, c := range map[string]struct {
		ref    string
		act    func(alibabatest.World)
		writes []string
	}{
		"settings and a new queue": {cluster, editCluster("MaxCount", "99", "Queues[extra]", alibabatest.SmallQueue), []string{"UpdateCluster", "CreateQueue"}},
		"a queue that has nodes":   {cluster, editCluster("Queues[compute]", "null"), []string{"UpdateQueue", "DeleteNodes", "DeleteQueues"}},
		"a mount":                  {cluster, editCluster("SharedStorages[/opt].MountOptions", `"-t nfs"`), []string{"DetachSharedStorages", "AttachSharedStorages"}},
		"software":                 {cluster, editCluster("AdditionalPackages", `[{"Name": "gcc", "Version": "12"}]`), []string{"UninstallSoftwares", "InstallSoftwares"}},
		"an addon":                 {cluster, editCluster("Addons[Login].Version", `"2.0"`), []string{"UnInstallAddon", "InstallAddon"}},
		"a new cluster":            {cluster, editCluster("VSwitchId", `"vsw-other"`), []string{"DeleteCluster", "CreateCluster"}},
		"a new Tensorboard":        {board, func(w alibabatest.World) { w.Change(board, "Cpu", "8") }, []string{"StopTensorboard", "DeleteTensorboard", "CreateTensorboard"}},
		"a restart": {board, func(w alibabatest.World) {
			w.Succeed(w.Do("POST", board+"/extend", JSON{"minutes": 1}))
			w.Succeed(w.Do("POST", board+"/actions/stop", alibabatest.Confirmed))
			w.Succeed(w.Do("POST", board+"/actions/start", nil))
		}, []string{"UpdateTensorboard", "StopTensorboard", "StartTensorboard"}},
	} {
		t.Run(title, func(t *testing.T) {
			w := alibabatest.Start(t)
			if c.ref == cluster {
				id := w.Create(cluster, examples.FullCluster())
				w.Account.ChangeCluster(id, func(c *alibabasim.Cluster) { c.AddNodes("compute", 1) })
			} else {
				w.Create(board, examples.FullTensorboard())
			}
			w.Account.ResetCalls()
			w.Cloud.SetLag(severalPolls)
			c.act(w)
			for _, action := range c.writes {
				require.Equal(t, 1, w.Account.Calls(action), action)
			}
			require.Equal(t, len(c.writes), w.Account.Writes())
		})
	}
}

func TestCreateThatActsAndThenFailsWith406IsFound(t *testing.T) {
	forCreatables(t, func(t *testing.T, w alibabatest.World, kind creatable) {
		w.Cloud.SetLag(severalPolls)
		w.Account.Inject(alibabasim.Fault{Effect: alibabasim.FailAfter, Action: kind.create, Code: "DbError", Status: http.StatusNotAcceptable})
		w.Create(kind.ref, kind.spec())
		require.Equal(t, 1, w.Account.Calls(kind.create))
		require.Equal(t, 1, countMade(w))
	})
}

func TestCreateGetsMoreTriesInAnOutage(t *testing.T) {
	w := alibabatest.Start(t)
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: "CreateCluster", Code: "ServiceUnavailable", Status: http.StatusServiceUnavailable})
	w.Save(cluster, connection, examples.MinimalCluster())
	require.Equal(t, "ServiceUnavailable", apptest.Find(t, w.Fail(cluster).Problems, "alibabaFailed").ProviderCode)
	require.Equal(t, 10, w.Account.Calls("CreateCluster"))
}

func TestCreateThatKeepsFailingEndsWithAlibabasReason(t *testing.T) {
	w := alibabatest.Start(t)
	w.Account.Inject(alibabasim.Fault{Effect: alibabasim.Fail, Action: "CreateCluster", Code: "AliyunError", Status: http.StatusNotAcceptable})
	w.Save(cluster, connection, examples.MinimalCluster())
	require.Equal(t, "AliyunError", apptest.Find(t, w.Fail(cluster).Problems, "alibabaFailed").ProviderCode)
	require.Equal(t, 3, w.Account.Calls("CreateCluster"))
	require.Empty(t, w.Plan(cluster, JSON{"destroy": true}).Steps, "each try was ruled out")
}
