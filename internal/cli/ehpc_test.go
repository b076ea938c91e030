package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
)

func TestAnEHPCClustersUsersNodesAndJobs(t *testing.T) {
	t.Parallel()
	w := alibabatest.Connect(t, packageServer.NewTenant(t).Client)
	w.Account.AddSamples()
	long := strings.Repeat("一行\n", 20_000)
	w.Account.ChangeCluster(alibabasim.SampleGenomics, func(c *alibabasim.Cluster) { c.Job("3").Stdout = []byte(long + "\x1b[2Jend\n") })
	genomics := func() *alibabasim.Cluster { return w.Cluster(alibabasim.SampleGenomics) }
	u := as(t, w.Client)
	u.run(0, "pull ehpc-clusters/hpc --connection cloud --external-id", alibabasim.SampleGenomics)

	dir := t.TempDir()
	manifest := write(t, dir, "users.yaml", "kind: ehpc-users\nname: hpc\nconnection: cloud\nspec: {ClusterId: ehpc-clusters/hpc, Users: [{UserName: new.user}]}\n")
	secret := "ehpc-users/hpc:Users[new.user].Password=" + write(t, dir, "password", "First-pass1\n")
	applied := u.run(0, "apply --deploy -f", manifest, "--secret-file", secret)
	require.NotContains(t, applied.out+applied.err, "First-pass1")
	require.True(t, genomics().User("new.user").HasPassword("First-pass1"))

	require.Regexp(t, `running +drain .* Low disk space on /tmp`, u.run(0, "nodes ehpc-clusters/hpc").out)
	u.run(0, "deploy ehpc-clusters/hpc --action addNodes --arg queue=gpu --arg count=2 --arg protect=true")
	require.Len(t, genomics().Queue("gpu").KeepAliveNodes, 2)
	require.Contains(t, u.run(1, "plan ehpc-clusters/hpc --action addNodes --arg queue=gpu --arg count=two").err, "count")
	u.run(2, "plan ehpc-clusters/hpc --action addNodes --arg queue")
	require.Contains(t, u.run(0, "plan ehpc-clusters/hpc --action removeNode --arg node=cpu-000").out, "This ends job 3 (align-batch-41) of pipeline.")

	require.Equal(t, long+`\x1b[2Jend`+"\n", u.run(0, "log ehpc-clusters/hpc 3").out)
	require.Equal(t, "end\n", u.run(0, "log ehpc-clusters/hpc 3 --tail 4").out)
	u.run(0, "deploy ehpc-clusters/hpc --action stopJob --arg job=3 --confirm hpc")
	u.run(0, "kill ehpc-clusters/hpc 4 --reason stuck")
	require.Regexp(t, `(?s)\n4 +assemble-wheat .*\n3 +align-batch-41 [^\n]*\n$`, u.run(0, "jobs ehpc-clusters/hpc --state canceled").out)
}
