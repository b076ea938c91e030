package product_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

const (
	// planted begins every secret of these tests.
	planted     = "planted-"
	ossKey      = "fs.oss.accessKeySecret"
	ossPath     = "properties[" + ossKey + "]"
	queueKey    = capacity.KeyPrefix + "root.etl.hook.PASSWORD"
	queuePath   = "queues[root.etl].properties[hook.PASSWORD]"
	twoQueueXML = `<configuration>
		<property><name>yarn.scheduler.capacity.root.queues</name><value>etl,web</value></property>
		<property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>40</value></property>
		<property><name>yarn.scheduler.capacity.root.web.capacity</name><value>60</value></property>`
)

// guarded is a pulled cluster that has a secret among a queue's keys.
type guarded struct {
	*apptest.Server
	t   *testing.T
	sim *yarnsim.Sim
	url string
}

func startGuarded(t *testing.T, server *apptest.Server, store string) guarded {
	sim := yarnsim.New(yarnsim.Config{Store: store, Queues: map[string]string{
		"root.queues": "etl,web", "root.etl.capacity": "40", "root.web.capacity": "60", queueKey: planted + "pulled",
	}})
	manager := httptest.NewServer(sim)
	t.Cleanup(manager.Close)
	server.Connect("rm", "yarn", JSON{"urls": []string{manager.URL}, "user": "yarn"})
	server.Pull(cluster, JSON{"connection": "rm"})
	return guarded{server, t, sim, manager.URL}
}

// onCluster returns the settings as the ResourceManager itself gives them.
func (g guarded) onCluster() string {
	reply, err := http.Get(g.url + "/ws/v1/cluster/scheduler-conf?user.name=yarn")
	require.NoError(g.t, err)
	defer reply.Body.Close()
	settings, err := io.ReadAll(reply.Body)
	require.NoError(g.t, err)
	return string(settings)
}

// with returns the draft as it is shown, with one more value. Nil removes one.
func (g guarded) with(path string, value any) resource.Document {
	spec, err := capacity.Schema.Put(g.Get(cluster).Spec, path, value)
	require.NoError(g.t, err)
	return spec
}

func (g guarded) importFile(content string) apptest.Reply {
	return g.Do("POST", "import", JSON{"content": content, "name": strings.TrimPrefix(cluster, "yarn-clusters/")})
}

func (g guarded) requireSettled() {
	g.t.Helper()
	snapshot := g.Refresh(cluster)
	require.Empty(g.t, snapshot.Drift)
	require.Empty(g.t, snapshot.Pending)
}

// requireNoLeak looks for the secrets in the database, and for them and their references in what can be read.
func (g guarded) requireNoLeak() {
	g.t.Helper()
	require.NotContains(g.t, string(pgtest.Dump(g.t, g.Database)), planted)
	shown := string(g.Do("POST", cluster+"/plan", nil).Body) + string(g.Do("GET", "audit", nil).OK().Body)
	for _, rest := range []string{
		"", "/snapshot", "/queues", "/queues?source=live", "/queues/root.etl", "/revisions/1", "/compare?from=1&to=2", "/agents",
		"/export", "/export?source=applied", "/export?format=capacity-scheduler",
	} {
		shown += string(g.Do("GET", cluster+rest, nil).OK().Body)
	}
	if last := g.Get(cluster).Status.LastDeployment; last != nil {
		shown += string(g.Do("GET", "deployments/"+last.ID.String(), nil).OK().Body)
	}
	require.NotContains(g.t, shown, planted)
	require.NotContains(g.t, shown, "sealed:")
}

func TestASensitiveKeyIsDeployedAndWatchedWithoutBeingShown(t *testing.T) {
	t.Parallel()
	g := startGuarded(t, packageServer.NewTenant(t), "")
	require.Equal(t, resource.Hidden, capacity.Schema.Get(g.Get(cluster).Spec, queuePath))
	require.Equal(t, 1, g.Save(cluster, "", g.Get(cluster).Spec).Revision, "the mask keeps the value")
	require.Equal(t, 1, g.Save(cluster, "", g.with(queuePath, planted+"pulled")).Revision, "so does the value itself")

	g.Save(cluster, "", g.with(ossPath, planted+"saved"))
	require.Equal(t, []resource.Change{{Path: ossPath, To: resource.Hidden, Effect: resource.Create}}, g.Plan(cluster, nil).Changes)
	g.Deploy(cluster, nil)
	require.Contains(t, g.onCluster(), planted+"saved")
	g.requireSettled()

	require.NoError(t, g.sim.EditQueues(map[string]string{queueKey: planted + "drifted"}, nil))
	drift := g.Refresh(cluster).Drift
	require.Equal(t, []engine.DriftedField{{Path: queuePath, Applied: resource.Hidden, Draft: resource.Hidden, Live: resource.Hidden, Digest: drift[0].Digest}}, drift)
	g.requireNoLeak()
	g.Deploy(cluster, JSON{"restore": []string{queuePath}})
	require.Contains(t, g.onCluster(), planted+"pulled")

	require.NoError(t, g.sim.EditQueues(map[string]string{queueKey: planted + "kept"}, nil))
	keep := JSON{"paths": []string{queuePath}, "shown": JSON{queuePath: drift[0].Digest}}
	g.Do("POST", cluster+"/drift/keep", keep).Refused(http.StatusConflict, "driftChanged")
	g.Refresh(cluster)
	g.Do("POST", cluster+"/drift/keep", JSON{"paths": []string{queuePath}}).OK()
	g.requireSettled()

	g.Save(cluster, "", g.with(ossPath, nil))
	g.Deploy(cluster, nil)
	require.NotContains(t, g.onCluster(), ossKey)
	g.Do("POST", cluster+"/rollback", JSON{"revision": 2}).OK()
	g.Deploy(cluster, nil)
	require.Contains(t, g.onCluster(), planted+"saved", "a rollback brings back a secret that was removed")
	require.Contains(t, g.onCluster(), planted+"kept", "and keeps today's value of another")
	g.requireNoLeak()
}

func TestAnExportNeverCarriesAMaskToAClusterNorLosesTheSecret(t *testing.T) {
	t.Parallel()
	g := startGuarded(t, packageServer.NewTenant(t), "")
	withValue := func(value string) string {
		return twoQueueXML + "<property><name>" + ossKey + "</name><value>" + value + "</value></property></configuration>"
	}
	require.NotContains(t, string(g.importFile(withValue(planted+"imported")).OK().Body), planted)
	g.Deploy(cluster, nil)
	require.Contains(t, g.onCluster(), planted+"imported")
	require.Contains(t, g.onCluster(), planted+"pulled", "a file that lacks a secret keeps it")

	file := string(g.Do("GET", cluster+"/export?format=capacity-scheduler", nil).OK().Body)
	require.NotContains(t, file, resource.Hidden)
	require.NotContains(t, file, "<name>"+ossKey)
	require.Contains(t, file, "the secret "+ossKey+" is left out")
	g.importFile(file).OK()
	manifest := string(g.Do("GET", cluster+"/export", nil).OK().Body)
	g.importFile(manifest).OK()
	g.requireSettled()
	g.requireNoLeak()

	g.Do("PUT", "yarn-clusters/copy", JSON{"connection": "rm", "spec": g.Get(cluster).Spec}).Refused(http.StatusUnprocessableEntity, "noSecretToKeep")
	g.importFile(withValue("")).OK()
	g.Deploy(cluster, nil)
	require.NotContains(t, g.onCluster(), ossKey, "an empty value removes it")
}

func TestASecretIsNotFilledIntoASettingThatYARNShows(t *testing.T) {
	t.Parallel()
	g := startGuarded(t, packageServer.NewTenant(t), "")
	g.Save(cluster, "", g.with("properties", JSON{ossKey: planted + "saved", "by.way.of": "${" + ossKey + "}"}))
	saved := g.Save(cluster, "", g.with("queues[root.web].properties[user-limit-factor]", "${by.way.of}"))
	apptest.Find(t, saved.Problems, "secretAsVariable")
	g.requireNoLeak()
}

func TestAnOperatorIsToldASecretsNameAndNothingToPaste(t *testing.T) {
	t.Parallel()
	g := startGuarded(t, packageServer.NewTenant(t), "file")
	g.Save(cluster, "", g.with(queuePath, planted+"saved"))
	d := g.Await(g.Do("POST", cluster+"/deploy", JSON{}))
	require.Equal(t, change.WaitingForOperator, d.State)
	require.Equal(t, []string{queueKey}, d.Steps[0].Instructions.Secrets)
	require.Empty(t, d.Steps[0].Instructions.Set)
	g.requireNoLeak()
	g.Do("POST", lamptest.DeploymentPath(d)+"/cancel", nil).OK()
}

func TestAPullThatMakesNoResourceLeavesNoSecret(t *testing.T) {
	t.Parallel()
	g := startGuarded(t, packageServer.NewTenant(t), "")
	taken := g.Do("POST", "yarn-clusters/second/pull", JSON{"connection": "rm"}).Refused(http.StatusConflict, "targetTaken")
	require.Equal(t, cluster+" already manages the same target.", taken.Message)
	const unowned = "SELECT count(*) FROM secrets s JOIN tenants t ON t.id = tenant_id WHERE owner_id NOT IN (SELECT id FROM resources) AND t.name = "
	require.Equal(t, "0", pgtest.Ask(t, g.Database.OwnerURL, unowned+"'"+g.Tenant+"'"))
}
