package shared_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/autoscale"
	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/ehpc"
	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/shared"
	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/tensorboard"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

// startWatched has a server to itself, since the watcher's calls would upset other tests' counts.
func startWatched(t *testing.T) alibabatest.World {
	t.Parallel()
	return alibabatest.Connect(t, apptest.Start(t, alibabatest.Install, func(config *app.Config) { config.Timing.WatchInterval = 200 * time.Millisecond }).Client)
}

func TestTheWatcherSeesDriftInEachKind(t *testing.T) {
	w := startWatched(t)
	clusterID, boardID := w.Create(cluster, examples.FullCluster()), w.Create(board, examples.FullTensorboard())
	w.Create(config, examples.TranslatableAutoscale())
	drifted := func(ref string) bool { return w.Get(ref).Status.Drift == "drifted" }
	rounds := w.Account.Calls("ListSharedStorages")
	testenv.Await(t, func() bool { return w.Account.Calls("ListSharedStorages") > rounds+1 }, time.Minute, 50*time.Millisecond)
	require.False(t, drifted(cluster) || drifted(config) || drifted(board), "reading less is no reason to differ")

	// ListQueues has neither of these fields.
	w.Account.ChangeCluster(clusterID, func(c *alibabasim.Cluster) {
		c.Queue("compute").InterConnect, c.Queue("compute").HostnamePrefix = "vpc", "other"
	})
	w.Account.ChangeTensorboard(boardID, func(b *alibabasim.Tensorboard) { b.MaxRunningTimeMinutes = 500 })
	testenv.Await(t, func() bool { return drifted(cluster) && drifted(config) && drifted(board) }, time.Minute, 50*time.Millisecond)
}

func TestARoundSeesTheDriftThatNoListOfClustersShows(t *testing.T) {
	w, kind := alibabatest.Start(t), ehpc.New(shared.NewClients(egress.Policy{Loopback: true}), autoscale.Claims)
	queue := func(name string) *alibabasim.Queue {
		return &alibabasim.Queue{QueueSettings: alibabasim.QueueSettings{QueueName: name}}
	}
	for path, change := range map[string]func(*alibabasim.Cluster){
		"ClientVersion":                    func(c *alibabasim.Cluster) { c.ClientVersion = "2.0.9" },
		"Manager.ManagerNode.InstanceType": func(c *alibabasim.Cluster) { c.Manager.ManagerNode.InstanceType = "ecs.other" },
		"Queues[added]":                    func(c *alibabasim.Cluster) { c.Queues = append(c.Queues, queue("added")) },
		"Queues[compute].InterConnect":     func(c *alibabasim.Cluster) { c.Queue("compute").InterConnect = "erdma" },
		"SharedStorages":                   func(c *alibabasim.Cluster) { c.SharedStorages[0].MountOptions = "-o ro" },
	} {
		id := w.Account.AddCluster(alibabasim.Cluster{Queues: []*alibabasim.Queue{queue("compute")}})
		target := resource.Target{ExternalID: id, Connection: resource.Connection{Type: "alibaba", Settings: w.Settings()}}
		adopted, err := kind.Observe(t.Context(), target)
		require.NoError(t, err)
		target.Applied = adopted.Spec

		w.Account.ChangeCluster(id, change)
		seen := kind.Describe().ObserveAll(t.Context(), []resource.Target{target})[0]
		require.NoError(t, seen.Err)
		require.NotEmpty(t, shared.Under(ehpc.Schema.Diff(adopted.Spec, seen.Live.Spec), path), path)
	}
}

func TestATensorboardAboutToEndIsAnnouncedOnce(t *testing.T) {
	w, heard := startWatched(t), make(chan []byte, 100)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		heard <- body
	}))
	defer hook.Close()
	w.Do("PUT", "channels/ops", JSON{"type": "webhook", "url": hook.URL, "secret": "signing", "events": []string{"endingSoon"}}).OK()
	w.Create(board, alibabatest.With(tensorboard.Schema, examples.MinimalTensorboard(), "MaxRunningTimeMinutes", "20"))
	testenv.Await(t, func() bool { return len(heard) > 0 }, time.Minute, 50*time.Millisecond)
	reads := w.Account.Calls("GetTensorboard")
	testenv.Await(t, func() bool { return w.Account.Calls("GetTensorboard") > reads+1 }, time.Minute, 50*time.Millisecond)
	require.Len(t, heard, 1)
	require.Contains(t, string(<-heard), name)
}

func TestTheWatchAsksOnceWhetherAClusterIsOfTheOlderEHPC(t *testing.T) {
	w, kind := alibabatest.Start(t), autoscale.New(shared.NewClients(egress.Policy{Loopback: true}))
	id := w.Account.AddLegacyCluster(alibabasim.LegacyCluster{})
	targets := []resource.Target{{ExternalID: id, Connection: resource.Connection{Type: "alibaba", Settings: w.Settings()}}}
	watch := func() resource.Live {
		seen := kind.Describe().ObserveAll(t.Context(), targets)[0]
		require.NoError(t, seen.Err)
		return seen.Live
	}
	watch()
	w.Account.ResetCalls()
	w.Account.ChangeAutoScale(id, func(config *alibabasim.AutoScale) { config.GrowRatio = 7 })
	require.EqualValues(t, "7", watch().Spec["GrowRatio"])
	require.Equal(t, 1, w.Account.Calls())

	w.Account.Remove(id)
	require.False(t, watch().Exists)
}

func TestABatchSharesItsListCalls(t *testing.T) {
	const count = 25
	w, clients := alibabatest.Start(t), shared.NewClients(egress.Policy{Loopback: true})
	for _, c := range []struct {
		kind  resource.Kind
		add   func() string
		spec  resource.Document
		calls int
	}{
		{ehpc.New(clients, autoscale.Claims), func() string { return w.Account.AddCluster(alibabasim.Cluster{}) }, examples.MinimalCluster(), 2 + 2*count},
		{autoscale.New(clients), func() string { return w.Account.AddCluster(alibabasim.Cluster{}) }, examples.MinimalAutoscale(), 2 * count},
		{tensorboard.New(clients), func() string { return w.Account.AddTensorboard(alibabasim.Tensorboard{}) }, resource.Document{"WorkspaceId": alibabasim.WorkspaceID}, 1},
	} {
		targets := make([]resource.Target, count)
		for i := range targets {
			targets[i] = resource.Target{ExternalID: c.add(), Applied: c.spec, Connection: resource.Connection{Type: "alibaba", Settings: w.Settings()}}
		}
		w.Account.ResetCalls()
		for _, observation := range c.kind.Describe().ObserveAll(t.Context(), targets) {
			require.NoError(t, observation.Err)
			require.True(t, observation.Live.Exists)
		}
		require.Equal(t, c.calls, w.Account.Calls()-w.Account.Calls("GetCallerIdentity"))

		w.Account.Remove(targets[0].ExternalID)
		gone := c.kind.Describe().ObserveAll(t.Context(), targets)[0]
		require.NoError(t, gone.Err)
		require.False(t, gone.Live.Exists)
	}
	require.Zero(t, w.Account.Calls("GetCallerIdentity"), "the account is asked for once")
}
