//go:build integration

package yarn_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

func TestRepairLabelsANodeThatJoinsARealCluster(t *testing.T) {
	t.Parallel()
	cluster := hadoop.Start(t, hadoop.Options{})
	nodes, err := cluster.StartDemand(t.Context())
	require.NoError(t, err)
	t.Cleanup(nodes.Stop)
	require.NoError(t, nodes.AddNode("core-1", 4096, 4))
	require.NoError(t, nodes.AddNode("task-1", 4096, 4))
	labelsInYARN := func() map[string]string {
		reported, err := cluster.Client.Nodes(t.Context())
		assert.NoError(t, err)
		labels := map[string]string{}
		for _, node := range reported {
			labels[node.Host] = node.Label
		}
		return labels
	}

	f := fixture{apptest.Start(t, product.Install, func(config *app.Config) { config.Timing.WatchInterval = 500 * time.Millisecond })}
	f.Connect("rm", "yarn", JSON{"urls": []string{cluster.URL}, "user": hadoop.Admin})
	f.Pull(ref, JSON{"connection": "rm"})
	f.put("/labels/cores", byPattern("core-*"))
	f.Deploy(ref, nil)
	require.Equal(t, map[string]string{"core-1": "cores", "task-1": ""}, labelsInYARN())

	f.Do("PUT", ref+"/drift/settings", JSON{"repair": true}).OK()
	require.NoError(t, nodes.AddNode("core-2", 4096, 4))
	testenv.Await(t, func() bool { return labelsInYARN()["core-2"] == "cores" }, 2*time.Minute, 200*time.Millisecond)
	assert.Empty(t, labelsInYARN()["task-1"])
	assert.Empty(t, f.draft().Labels[0].Nodes)
}
