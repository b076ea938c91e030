package cli_test

import (
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func TestFromAWaitingJobToItsFixAndOnToAnotherQueue(t *testing.T) {
	t.Parallel()
	manager := httptest.NewServer(yarnsim.New(yarnsim.Config{
		Nodes:   yarnsim.Nodes("core", 2, 8, 32),
		Queues:  yarntest.Keys(yarntest.TwoQueues + "maximum-am-resource-percent=1 root.a.max-parallel-apps=2"),
		Streams: []yarnsim.Stream{{Queue: "root.a", User: "bo", Name: "\x1b[2Jload", Jobs: 3, Cores: 1, MemoryMB: 2048}},
	}))
	t.Cleanup(manager.Close)
	server := packageServer.NewTenant(t)
	server.Connect("rm", "yarn", JSON{"urls": []string{manager.URL}, "user": "yarn"})
	const cluster = " yarn-clusters/prod "
	server.Pull("yarn-clusters/prod", JSON{"connection": "rm"})
	u := as(t, server.Client)
	jobs := func(flags string) []api.ClusterJob {
		return decoded[struct{ Items []api.ClusterJob }](t, u.run(0, "jobs -o json"+cluster+flags)).Items
	}

	assert.Regexp(t, `bo +root\.a +ACCEPTED +\d+s +- +1c/2GiB .* max-parallel-apps lets root\.a run 2`, u.run(0, "jobs"+cluster).out)
	assert.Contains(t, u.run(0, "explain"+cluster+"--user cy --queue a").out, "it would wait")
	waiting := jobs("--state waiting --user bo")
	require.Len(t, waiting, 1)
	id := waiting[0].ID
	assert.Contains(t, u.run(0, "explain"+cluster+"--job", id).out, "which --fix saves")
	assert.Contains(t, u.run(0, "explain"+cluster+"--fix --job", id).out, "clusterdeck deploy yarn-clusters/prod")
	u.run(0, "deploy"+cluster)
	assert.Empty(t, jobs("--state waiting"))

	u.run(0, "move"+cluster+id+" --to b")
	assert.Len(t, jobs("--queue b"), 1)
	u.run(0, "kill"+cluster+id, "--reason", "done with it")
	assert.Contains(t, u.run(1, "kill"+cluster+id).err, "has ended already")

	server.Do("DELETE", "yarn-clusters/prod/queues/root.a", JSON{"siblings": JSON{"root.b": JSON{"DEFAULT_PARTITION": JSON{"capacity": 100}}}}).OK()
	assert.Contains(t, u.run(0, "plan"+cluster).out, jobs("--queue a")[0].ID)
	u.run(0, "deploy"+cluster+"--move-jobs-to b --confirm prod")
	assert.Len(t, jobs("--queue b"), 3)

	u.run(2, "jobs tensorboards/x")
	u.run(2, "explain"+cluster+"--fix")
}
