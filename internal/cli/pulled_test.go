package cli_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestAnAdoptedClustersExportAppliesThoughROSWouldRefuseIt(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	cloud := alibabasim.New(alibabasim.Options{})
	listening := httptest.NewServer(cloud)
	t.Cleanup(listening.Close)
	id := cloud.AddAccount("key", "secret").AddCluster(alibabasim.Cluster{
		Queues: []*alibabasim.Queue{{QueueSettings: alibabasim.QueueSettings{QueueName: "high_mem"}}},
	})
	server.Connect("cloud", "alibaba", JSON{"region": "cn-hangzhou", "accessKeyId": "key", "accessKeySecret": "secret", "endpoint": listening.URL})
	server.Pull("ehpc-clusters/old", JSON{"connection": "cloud", "externalId": id})

	u, dir := as(t, server.Client), t.TempDir()
	exported := u.run(0, "export ehpc-clusters/old").out
	file := write(t, dir, "old.yaml", exported)
	require.Contains(t, u.run(0, "apply -f", file).out, "unchanged")
	u.run(0, "import", file)

	write(t, dir, "old.yaml", strings.ReplaceAll(exported, "high_mem", "low_mem"))
	require.Contains(t, u.run(1, "apply -f", file).err, "QueueName")
}
