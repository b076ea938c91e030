package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

const cluster = "yarn-clusters/small"

// withCluster returns a tenant that has adopted a simulated cluster of 12 cores and 24 GiB.
func withCluster(t *testing.T) (*apptest.Server, *yarnsim.Sim, user) {
	sim := yarnsim.New(yarnsim.Config{Nodes: []yarnsim.Node{{Host: "core-1", Cores: 4, MemoryMB: 8192}, {Host: "task-1", Cores: 8, MemoryMB: 16384}}})
	manager := httptest.NewServer(sim)
	t.Cleanup(manager.Close)
	server := packageServer.NewTenant(t)
	server.Connect("rm", "yarn", JSON{"urls": []string{manager.URL}, "user": "yarn"})
	server.Pull(cluster, JSON{"connection": "rm"})
	return server, sim, as(t, server.Client)
}

func TestAPlanShowsTheCoresAndMemoryGainedAndLost(t *testing.T) {
	t.Parallel()
	server, _, u := withCluster(t)
	server.Do("PUT", cluster+"/labels/gpu", JSON{"exclusive": true, "nodes": []string{"task-1"}}).OK()
	server.Do("PUT", cluster+"/queues/root.ml", JSON{
		"shares":   JSON{"DEFAULT_PARTITION": JSON{"capacity": 25}},
		"siblings": JSON{"root.default": JSON{"DEFAULT_PARTITION": JSON{"capacity": 75}}},
	}).OK()
	planned := u.run(0, "plan", cluster).out
	deployed := u.run(0, "deploy", cluster).out
	recorded := u.run(0, "get deployments", server.Get(cluster).Status.LastDeployment.ID.String()).out
	for _, out := range []string{planned, deployed, recorded} {
		require.Contains(t, out, "Partition DEFAULT_PARTITION: cores 12 -> 4 (-8), memory in MB 24576 -> 8192 (-16384)")
		require.Contains(t, out, "Partition gpu: cores 0 -> 8 (+8), memory in MB 0 -> 16384 (+16384)")
		require.Contains(t, out, "root.default in DEFAULT_PARTITION: cores 12 -> 3 (-9), memory in MB 24576 -> 6144 (-18432)")
		require.Contains(t, out, "root.ml in DEFAULT_PARTITION: cores 0 -> 1 (+1), memory in MB 0 -> 2048 (+2048)")
	}
}

func TestAPlanListsWhatItLeavesAlone(t *testing.T) {
	t.Parallel()
	provider := &gadgets.Kind{}
	server, u := withLamp(t, provider)
	u.run(0, "deploy", lamp)
	require.Equal(t, "gadgets/lamp: no changes.\n", u.run(0, "plan", lamp).out)

	for i := range 13 {
		provider.Turn("lamp", fmt.Sprintf("extra%02d", i), new(7))
	}
	for _, command := range []string{"plan --exit-code", "deploy"} {
		out := u.run(0, command, lamp).out
		require.NotContains(t, out, "no changes.")
		require.Contains(t, out, "left alone (13):\n  = dials[extra00]: 7\n")
		require.Equal(t, 10, strings.Count(out, "  = "))
		require.Contains(t, out, "and 3 more")
	}
	require.Len(t, decoded[outcome](t, u.run(0, "plan -o json", lamp)).Plans[0].Unmanaged, 13)

	server.Save(lamp, "", JSON{"dials": JSON{"glow": 2}})
	require.Contains(t, u.run(3, "plan --exit-code", lamp).out, "left alone (13)")
}

func TestAPlanWithNothingToDoAdmitsWhatItCannotCheck(t *testing.T) {
	t.Parallel()
	server, u := withLamp(t, &gadgets.Kind{})
	server.Save(lamp, "", JSON{"dials": JSON{"glow": 1}, "password": "a long secret"})
	u.run(0, "deploy", lamp)
	out := u.run(0, "plan --exit-code", lamp).out
	require.NotContains(t, out, "no changes.")
	require.Contains(t, out, "Cannot be read back: password")
}

func TestAnOldReadIsShownWithItsTime(t *testing.T) {
	t.Parallel()
	server, sim, u := withCluster(t)
	require.Contains(t, u.run(0, "explain --user ana --source live", cluster).out, "The cluster was read at ")

	sim.Fail(yarnsim.Fault{Status: http.StatusServiceUnavailable})
	server.Do("POST", cluster+"/refresh", nil)
	lastRead := server.Get(cluster).Status.ObservedAt.Local().Format(time.DateTime)
	require.Contains(t, u.run(0, "explain --user ana --source live", cluster).out, "could not be read, so this answer rests on the read at "+lastRead)
	require.Contains(t, u.run(0, "get").out, lastRead+" (unreachable)")
}
