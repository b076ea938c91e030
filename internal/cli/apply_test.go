package cli_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

func manifest(t *testing.T, kind, name, connection string, spec any) string {
	text, err := json.Marshal(JSON{"kind": kind, "name": name, "connection": connection, "spec": spec})
	require.NoError(t, err)
	return string(text)
}

func TestAFolderIsAppliedOnceAndDeployedInDependencyOrder(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	u, dir := as(t, server.Client), t.TempDir()
	cluster, scaling := examples.FullCluster(), examples.TranslatableAutoscale()
	cluster["ClusterCredentials"], scaling["ClusterId"] = JSON{}, "ehpc-clusters/new"
	write(t, dir, "a.yaml", manifest(t, "autoscale-configs", "new", "sandbox-alibaba", scaling))
	write(t, dir, "b.yaml", manifest(t, "ehpc-clusters", "new", "misspelt", cluster))
	secret := "--secret-file=ehpc-clusters/new:ClusterCredentials.Password=" + write(t, t.TempDir(), "password", examples.Password+"\n")

	require.Contains(t, u.run(1, "apply -f", dir, secret).err, "b.yaml: ehpc-clusters/new: There is no connection")
	write(t, dir, "b.yaml", manifest(t, "ehpc-clusters", "new", "sandbox-alibaba", cluster))
	u.run(2, "apply --secret-env ehpc-clusters/new:ClusterName=PATH -f", dir)
	require.Contains(t, u.run(0, "apply --dry-run -f", dir, secret).out, "ehpc-clusters/new: would be created")
	require.Contains(t, u.run(2, "apply --scope labels -f", dir).err, "--scope has no effect without --deploy")
	u.run(2, "apply --deploy --no-wait -f", dir)
	require.Contains(t, u.run(1, "deploy -f", dir).err, "Run 'clusterdeck apply' first")
	u.run(1, "get autoscale-configs/new")

	require.Contains(t, u.run(0, "apply -f", dir, secret).out, "ehpc-clusters/new: created")
	require.Equal(t, []string{"ClusterCredentials.Password"}, server.Get("ehpc-clusters/new").Secrets)
	require.Nil(t, server.Get("ehpc-clusters/new").Status.LastDeployment)
	require.Contains(t, u.run(3, "plan --exit-code -f", dir).out, "Change from today: +")

	deployed := u.run(0, "apply --deploy -o json -f", dir, secret)
	require.NotContains(t, deployed.out+deployed.err, examples.Password)
	done := decoded[outcome](t, deployed)
	for _, r := range done.Resources {
		require.Equal(t, []any{"unchanged", 1}, []any{r.Effect, r.Revision})
	}
	require.Equal(t, []string{"ehpc-clusters", "autoscale-configs"}, []string{done.Deployments[0].Kind, done.Deployments[1].Kind})
	u.run(0, "plan --exit-code -f", dir)

	cluster["ClusterDescription"] = "edited"
	write(t, dir, "b.yaml", manifest(t, "ehpc-clusters", "new", "sandbox-alibaba", cluster))
	require.Contains(t, u.run(1, "deploy -f", dir).err, "Run 'clusterdeck apply' first")
	u.run(0, "delete ehpc-clusters/new autoscale-configs/new --mode forget")
}

func TestImportExportExplainAndConnect(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	u, dir := as(t, server.Client), t.TempDir()
	template := write(t, dir, "board.yaml", `ROSTemplateFormatVersion: 2015-09-01
Parameters: {Title: {Type: String}, Workspace: {Type: String}}
Resources:
  Network: {Type: "ALIYUN::ECS::VPC"}
  board:
    Type: ALIYUN::PAIDLC::Tensorboard
    Properties: {DisplayName: !Ref Title, WorkspaceId: !Ref Workspace, DataSourceId: d-example}
`)
	missing := u.run(1, "import --connection sandbox-alibaba", template).out
	require.Contains(t, missing, "Title")
	require.Contains(t, missing, "Workspace")
	require.Contains(t, u.run(1, "apply -f", template).err, "clusterdeck import")
	values := write(t, dir, "values.json", "\ufeff"+`{"Workspace": "40001"}`)
	require.Contains(t, u.run(0, "import --connection sandbox-alibaba --parameter Title=a=b --parameters", values, template).out, "ALIYUN::ECS::VPC")
	require.Equal(t, "a=b", server.Get("tensorboards/board").Spec["DisplayName"])
	require.Contains(t, u.run(0, "export tensorboards/board --format ros").out, "ALIYUN::PAIDLC::Tensorboard")

	everything := write(t, dir, "all.yaml", u.run(0, "export").out)
	for _, r := range decoded[outcome](t, u.run(0, "apply -o json -f", everything)).Resources {
		require.Equal(t, "unchanged", r.Effect, r.Key())
	}
	typo := write(t, dir, "typo.yaml", "kind: yarn-clusters\nname: analytics\nspec:\n  lables: []\n")
	require.Contains(t, u.run(1, "apply -f", typo).err, "typo.yaml:4")

	verdict := decoded[api.Explanation](t, u.run(0, "explain yarn-clusters/analytics --user ana --groups analysts --queue bi -o json"))
	require.Equal(t, []any{true, "highmem"}, []any{verdict.Accepted, verdict.Partition})
	require.Contains(t, u.run(0, "explain yarn-clusters/analytics --user ana --queue bi").out, "Refused")

	require.Contains(t, u.run(1, "connect cloud --type alibaba --settings", write(t, dir, "broken.yaml", "a: 1\nb: c: d")).err, "broken.yaml:2")
	settings := write(t, dir, "cloud.yaml", "region: cn-hangzhou\naccessKeyId: LTAIexample\nendpoint: "+server.URL)
	saved := u.run(0, "connect cloud --type alibaba -o json --settings", settings, "--secret-file", "accessKeySecret="+write(t, dir, "key", "hush"))
	require.Equal(t, []any{"accessKeySecret"}, decoded[api.Connection](t, saved)["secrets"])
	require.Contains(t, u.run(0, "get connections").out, "cloud")
}

func TestImportReadsXMLInTheEncodingThatItDeclares(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	file := write(t, t.TempDir(), "analytics.xml", `<?xml version="1.0" encoding="GBK"?><configuration>
		<property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
		<property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property>
		<property><name>yarn.scheduler.capacity.root.acl_submit_applications</name><value>`+"\xd5\xc5\xc8\xfd"+`</value></property></configuration>`)
	u := as(t, server.Client)
	u.run(0, "import", file)
	require.Contains(t, u.run(0, "export yarn-clusters/analytics").out, "- 张三")
}

func TestApplyNeverReachesAResourceOfAnotherConnection(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	u, dir := as(t, server.Client), t.TempDir()
	before := server.Get("yarn-clusters/analytics")
	file := func(name, connection string) string {
		return write(t, dir, "cluster.yaml", manifest(t, "yarn-clusters", name, connection, before.Spec))
	}
	const differs = "exists already on the connection sandbox-yarn"
	require.Contains(t, u.run(1, "apply -f", file("analytics", "sandbox-bmr")).err, differs)
	require.Contains(t, u.run(1, "apply --connection sandbox-bmr -f", file("analytics", "")).err, differs)
	require.Contains(t, u.run(1, "apply --connection sandbox-bmr -f", file("analytics", "sandbox-yarn")).err, "the file says sandbox-yarn")
	require.Contains(t, u.run(1, "apply -f", file("second", "sandbox-yarn")).err, "already managed as yarn-clusters/analytics")
	require.Contains(t, u.run(1, "import --connection sandbox-bmr", file("analytics", "")).out, differs)
	require.Equal(t, before.Revision, server.Get("yarn-clusters/analytics").Revision)
}
