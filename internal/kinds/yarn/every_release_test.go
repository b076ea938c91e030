//go:build integration

package yarn_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/cli"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/agentapi"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

// oldRelease is the one that Baidu's BMR 2.x ships. It runs beside the default release when not all do.
const oldRelease = "3.1.1"

func TestEveryReleaseRunsALabelledJobAndThenLosesItsQueue(t *testing.T) {
	t.Parallel()
	for _, release := range hadoop.Releases {
		if !testenv.Full() && release.Version != oldRelease && release.Version != hadoop.Version() {
			continue
		}
		t.Run(release.Version+"/agent", func(t *testing.T) {
			f, cluster := adoptTwoNodes(t, release.Version, "file")
			f.runRealAgent(cluster)
			f.Pull(ref, nil)
			f.runOnLabelThenRemoveQueue(cluster)
		})
		if release.MutableStore != "" {
			t.Run(release.Version+"/REST", func(t *testing.T) {
				f, cluster := adoptTwoNodes(t, release.Version, release.MutableStore)
				f.runOnLabelThenRemoveQueue(cluster)
			})
		}
	}
}

// adoptTwoNodes starts a cluster with core-1 and task-1, and pulls it.
func adoptTwoNodes(t *testing.T, version, queueStore string) (fixture, *hadoop.Cluster) {
	cluster := hadoop.Start(t, hadoop.Options{Version: version, Store: queueStore, Nodes: 1})
	require.NoError(t, cluster.StartNode(t.Context(), "task-1"))
	return pulled(t, cluster.URL), cluster
}

// runRealAgent runs clusterdeck agent beside the ResourceManager until the test ends, and returns after its first report.
func (f fixture) runRealAgent(cluster *hadoop.Cluster) {
	t := f.T
	supervisor := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		assert.NoError(t, cluster.Restart(r.Context(), nil))
	}))
	t.Cleanup(supervisor.Close)
	manager, err := url.Parse(cluster.URL)
	require.NoError(t, err)
	token := apptest.As[struct{ Token string }](f.Do("POST", "tokens", JSON{"name": "agents", "role": "agent", "resource": ref})).Token
	args := []string{
		"agent", "--server", f.URL, "--token", token, "--tenant", f.Tenant, "--cluster", name,
		"--host", manager.Hostname(), "--conf-dir", cluster.ConfDir(0), "--interval", "200ms",
		"--refresh-command", "'" + strings.Join(cluster.RMAdminCommand(0, "-refreshQueues"), "' '") + "'",
		"--restart-command", "curl -sS --noproxy '*' " + supervisor.URL,
	}
	status := make(chan int, 1)
	go func() { status <- cli.Program{}.Run(t.Context(), args, nil, io.Discard, t.Output()) }()
	t.Cleanup(func() { assert.Zero(t, <-status) })
	testenv.Await(t, func() bool {
		return len(apptest.As[agentapi.AgentList](f.Do("GET", ref+"/agents", nil)).Items) > 0
	}, time.Minute, 50*time.Millisecond)
}

// runOnLabelThenRemoveQueue needs no person at any step. Real submissions judge each state.
func (f fixture) runOnLabelThenRemoveQueue(cluster *hadoop.Cluster) {
	t := f.T
	run := func(queue string) hadoop.Placement {
		placed, err := cluster.Run(t.Context(), hadoop.Job{User: "ana", Queue: queue})
		require.NoError(t, err)
		return placed
	}
	f.requireSettled()

	f.addGPU()
	f.Deploy(ref, nil)
	f.requireSettled()
	labelled := run("ml")
	require.Equal(t, "task-1", labelled.Host, labelled.Reason)

	f.Do("DELETE", ref+"/queues/root.ml", JSON{"siblings": shares("root.default", "100")}).OK()
	removal := f.Do("POST", ref+"/deploy", confirmed)
	f.awaitOneJobToDrain(removal)
	assert.Contains(t, run("ml").Reason, "STOPPED", "a draining queue takes no new job")
	draining, err := cluster.Find(t.Context(), labelled.ID)
	require.NoError(t, err)
	assert.True(t, draining.Accepted, "the drain lets its job run: %s", draining.Reason)

	require.NoError(t, cluster.KillJobs(t.Context()))
	f.Succeed(removal)
	f.requireSettled()
	assert.Contains(t, run("ml").Reason, "unknown queue")
	assert.Equal(t, "core-1", run("default").Host, "the label still keeps other jobs off task-1")
}

func (f fixture) awaitOneJobToDrain(started apptest.Reply) {
	f.T.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		d := apptest.As[httpapi.Deployment](f.Do("GET", deploymentPath(started), nil))
		for _, step := range d.Steps {
			if step.Progress != nil && step.Progress.Message == "Jobs remaining: 1, in root.ml." {
				return
			}
		}
		require.False(f.T, d.State.Finished() || time.Now().After(deadline), "the removal did not wait for its job: %+v", d)
	}
}
