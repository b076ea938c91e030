package agent_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/agent"
	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/agentapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

// simulatedHost is a ResourceManager on the file store, its folder, and a command that refreshes it.
type simulatedHost struct {
	*yarnsim.Sim
	url, dir, refresh string
}

func simulateHost(t *testing.T) simulatedHost {
	queues := map[string]string{capacity.KeyPrefix + "root.queues": "default,spare", capacity.KeyPrefix + "root.default.capacity": "100", capacity.KeyPrefix + "root.spare.state": "RUNNING"}
	h := simulatedHost{Sim: yarnsim.New(yarnsim.Config{Store: "file", Queues: queues}), dir: t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(h.dir, wire.SchedulerFile), hadoopconf.WriteXML(queues), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(h.dir, wire.SiteFile), hadoopconf.WriteXML(nil), 0o644))
	mux := http.NewServeMux()
	mux.Handle("/", h)
	mux.HandleFunc("/refresh", func(http.ResponseWriter, *http.Request) {
		if file, err := hadoopconf.ReadXML([]byte(schedulerFile(t, h.dir))); assert.NoError(t, err) {
			assert.NoError(t, h.EditQueues(file.Values, nil))
		}
	})
	mux.HandleFunc("/restart", func(http.ResponseWriter, *http.Request) { h.Restart(nil) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	h.url, h.refresh = server.URL, "curl -sS --noproxy '*' "+server.URL+"/refresh"
	return h
}

func TestRunningOnceFinishesADeploymentThatWaits(t *testing.T) {
	t.Parallel()
	host := simulateHost(t)
	d := startDeck(t, host.url)
	started := d.begin(setProperty("user-limit-factor", "2"))
	require.Equal(t, change.WaitingForOperator, d.Await(started).State)
	// A run ends after some seconds without a task, so the task must be there before it starts.
	server := agent.Server{URL: d.URL, Token: d.agentToken, Tenant: d.Tenant, Cluster: "stock"}
	file := []byte(schedulerFile(t, host.dir))
	settings, err := hadoopconf.ReadXML(file)
	require.NoError(t, err)
	report := wire.AgentReport{Hashes: map[string]string{wire.SchedulerFile: fmt.Sprintf("%x", sha256.Sum256(file))}, Scheduler: settings.Values}
	testenv.Await(t, func() bool {
		orders, err := server.Send(t.Context(), "127.0.0.1", report)
		return assert.NoError(t, err) && orders.Task != nil
	}, time.Minute, 100*time.Millisecond)

	require.Zero(t, d.runAgent(t.Context(), host.url, host.dir, "--once", "--refresh-command", host.refresh))
	testenv.Await(t, func() bool { return d.Await(started).State == change.Succeeded }, time.Minute, 100*time.Millisecond)
	assert.Contains(t, schedulerFile(t, host.dir), "user-limit-factor")
}

func removeSpare(spec *capacity.Spec) { spec.Queues = spec.Queues[:2] }

func (d deck) deploymentPath(started apptest.Reply) string {
	return "deployments/" + apptest.As[httpapi.Deployment](started).ID.String()
}

func TestACancelWhileTheAgentWorksStillRestartsTheQueue(t *testing.T) {
	t.Parallel()
	host := simulateHost(t)
	gate := filepath.Join(host.dir, "gate")
	d := startDeck(t, host.url)
	d.startAgent(host.url, host.dir, "--refresh-command", "until [ -e '"+gate+"' ]; do sleep 0.05; done; "+host.refresh)
	open := func() { require.NoError(t, os.WriteFile(gate, nil, 0o644)) }
	t.Cleanup(open)
	d.Pull(ref, apptest.JSON{})
	started := d.begin(removeSpare)
	testenv.Await(t, func() bool { return strings.Contains(schedulerFile(t, host.dir), "STOPPED") }, time.Minute, 20*time.Millisecond)

	d.Do("POST", d.deploymentPath(started)+"/cancel", apptest.JSON{}).OK()
	testenv.Await(t, func() bool {
		return strings.Contains(string(d.Do("GET", d.deploymentPath(started), nil).Body), "agentFinishing")
	}, time.Minute, 50*time.Millisecond)
	open()
	ended := d.Await(started)
	assert.Equal(t, change.Canceled, ended.State)
	assert.Empty(t, ended.Problems)
	assert.NotContains(t, schedulerFile(t, host.dir), "STOPPED")
	assert.Empty(t, d.Refresh(ref).Drift)
}

func TestAHandEditOfTheFileDuringADrainIsKept(t *testing.T) {
	t.Parallel()
	host := simulateHost(t)
	host.SetLoad("root.spare", yarnsim.Load{Running: 1})
	d := startDeck(t, host.url)
	d.startAgent(host.url, host.dir, "--refresh-command", host.refresh)
	d.Pull(ref, apptest.JSON{})
	started := d.begin(removeSpare)
	testenv.Await(t, func() bool {
		return strings.Contains(string(d.Do("GET", d.deploymentPath(started), nil).Body), "queuesDraining")
	}, time.Minute, 50*time.Millisecond)

	editByHand(t, host.dir, "default,spare", "default,spare,theirs")
	host.SetLoad("root.spare", yarnsim.Load{})
	ended := d.Await(started)
	require.Equal(t, change.Failed, ended.State)
	// The server refuses if the edit has been reported by then, and otherwise the agent does.
	assert.Contains(t, []string{"schedulerKeyEdited", "agentFileEdited"}, ended.Problems[0].Code)
	assert.Contains(t, schedulerFile(t, host.dir), "theirs")
}

func TestEveryResourceManagerNeedsAnAgentAndTheSameFile(t *testing.T) {
	t.Parallel()
	active, standby := simulateHost(t), simulateHost(t)
	standby.SetStandby(true)
	standby.url = strings.Replace(standby.url, "127.0.0.1", "localhost", 1)
	d := startDeck(t, active.url, standby.url)
	d.startAgent(active.url, active.dir, "--refresh-command", active.refresh)
	started := d.begin(setProperty("user-limit-factor", "2"))
	require.Equal(t, change.WaitingForOperator, d.Await(started).State)

	editByHand(t, standby.dir, "100", "99")
	d.startAgent(standby.url, standby.dir, "--refresh-command", "false")
	testenv.Await(t, func() bool { return d.Await(started).State == change.Failed }, time.Minute, 100*time.Millisecond)
	apptest.Find(t, d.Await(started).Problems, "agentFilesDiffer")
	assert.NotContains(t, schedulerFile(t, active.dir)+schedulerFile(t, standby.dir), "user-limit-factor")
}

func TestAClustersReportsAreLimitedInSizeTogether(t *testing.T) {
	t.Parallel()
	d := startDeck(t, simulateHost(t).url)
	asAgent := *d.Client
	asAgent.Token = d.agentToken
	report := apptest.JSON{"version": "9", "canRestart": false, "hashes": apptest.JSON{}, "scheduler": apptest.JSON{"key": strings.Repeat("x", 11<<20)}}
	asAgent.Do("PUT", ref+wire.ReportPath+"rm1", report).OK()
	asAgent.Do("PUT", ref+wire.ReportPath+"rm2", report).OK()
	asAgent.Do("PUT", ref+wire.ReportPath+"rm3", report).Refused(http.StatusConflict, "agentReportsTooLarge")
}

func TestATokenIsGoodForOneClustersReports(t *testing.T) {
	t.Parallel()
	host := simulateHost(t)
	d := startDeck(t, host.url)
	d.Connect("other", "yarn", apptest.JSON{"urls": []string{simulateHost(t).url}})
	d.Pull("yarn-clusters/other", apptest.JSON{"connection": "other"})
	asAgent := *d.Client
	asAgent.Token = d.agentToken
	report := apptest.JSON{"version": "9", "canRestart": false, "hashes": apptest.JSON{}, "fromALaterRelease": true}

	asAgent.Do("PUT", ref+wire.ReportPath+"rm1", report).OK()
	assert.Equal(t, http.StatusNotFound, asAgent.Do("PUT", "yarn-clusters/other"+wire.ReportPath+"rm1", report).Status)
	assert.Equal(t, http.StatusForbidden, asAgent.Do("GET", ref, nil).Status)
	assert.Equal(t, http.StatusForbidden, d.Do("PUT", ref+wire.ReportPath+"rm1", report).Status)

	listed := func() []agentapi.Agent { return apptest.As[agentapi.AgentList](d.Do("GET", ref+"/agents", nil)).Items }
	assert.True(t, listed()[0].Online)
	d.Do("DELETE", ref+"/agents/rm1", nil).OK()
	assert.Empty(t, listed())

	d.agentToken = "revoked"
	assert.Equal(t, 1, d.runAgent(t.Context(), host.url, host.dir), "a service with a bad token stops, so that it is noticed")
}

func TestAnAgentWritesASecretThatTheServerNeverStoresInTheClear(t *testing.T) {
	t.Parallel()
	host := simulateHost(t)
	d := startDeck(t, host.url)
	d.startAgent(host.url, host.dir, "--refresh-command", host.refresh)
	d.deploy(setProperty("hook.password", "planted-by-a-deploy"))
	require.Contains(t, schedulerFile(t, host.dir), "<value>planted-by-a-deploy</value>")

	editByHand(t, host.dir, "planted-by-a-deploy", "planted-by-hand")
	testenv.Await(t, func() bool { return len(d.Refresh(ref).Drift) == 1 }, time.Minute, 100*time.Millisecond)
	require.NotContains(t, string(pgtest.Dump(t, d.Database)), "planted-")
}
