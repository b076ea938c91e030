package agent_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

// startStalledAgent leaves a host with an agent that has reported lately, and takes no task.
func (d deck) startStalledAgent(managerURL, dir string, flags ...string) {
	ctx, stop := context.WithCancel(d.T.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	before := d.Do("GET", ref+"/agents", nil).Body
	running.Go(func() { d.runAgent(ctx, managerURL, dir, flags...) })
	testenv.Await(d.T, func() bool { return len(d.Do("GET", ref+"/agents", nil).Body) > len(before) }, time.Minute, 20*time.Millisecond)
}

// awaitTurnOf returns when the deployment waits for the agent of the host at this URL.
func (d deck) awaitTurnOf(started apptest.Reply, managerURL string) {
	testenv.Await(d.T, func() bool {
		progress := apptest.As[httpapi.Deployment](d.Do("GET", d.deploymentPath(started), nil)).Steps[0].Progress
		return progress != nil && progress.Code == "agentWriting" && strings.Contains(managerURL, "//"+progress.Args["host"]+":")
	}, time.Minute, 20*time.Millisecond)
}

func (d deck) cancel(started apptest.Reply) httpapi.Deployment {
	ended := d.Await(d.Do("POST", d.deploymentPath(started)+"/cancel", apptest.JSON{}))
	require.Equal(d.T, change.Canceled, ended.State)
	return ended
}

func stepStates(d httpapi.Deployment) (states []string) {
	for _, step := range d.Steps {
		states = append(states, step.Action+" "+string(step.State))
	}
	return states
}

func fileIn(t *testing.T, dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(text)
}

// betweenTwoHosts begins a deployment that edits the standby, and then waits for the active one's agent.
func betweenTwoHosts(t *testing.T, change func(*capacity.Spec)) (d deck, started apptest.Reply, active, standby simulatedHost) {
	t.Parallel()
	active, standby = simulateHost(t), simulateHost(t)
	standby.SetStandby(true)
	standby.url = strings.Replace(standby.url, "127.0.0.1", "localhost", 1)
	d = startDeck(t, active.url, standby.url)
	d.startStalledAgent(active.url, active.dir, "--restart-command", "true")
	d.startAgent(standby.url, standby.dir, "--refresh-command", standby.refresh, "--restart-command", "echo >> '"+standby.dir+"/restarts'")
	d.Pull(ref, apptest.JSON{})
	started = d.begin(change)
	d.awaitTurnOf(started, active.url)
	return d, started, active, standby
}

func TestACancelBetweenTwoHostsRestoresTheStandbysQueues(t *testing.T) {
	d, started, active, standby := betweenTwoHosts(t, setProperty("user-limit-factor", "2"))
	require.Contains(t, schedulerFile(t, standby.dir), "user-limit-factor")

	ended := d.cancel(started)
	assert.Empty(t, ended.Problems)
	assert.Contains(t, stepStates(ended), "restoreFiles succeeded")
	assert.Equal(t, schedulerFile(t, active.dir), schedulerFile(t, standby.dir))
}

func TestACancelBetweenTwoHostsRestoresAndRestartsTheStandbysSite(t *testing.T) {
	d, started, active, standby := betweenTwoHosts(t, func(spec *capacity.Spec) { spec.LabelScheduling = new(false) })
	require.Contains(t, fileIn(t, standby.dir, wire.SiteFile), "node-labels.enabled")

	assert.Empty(t, d.cancel(started).Problems)
	assert.Equal(t, fileIn(t, active.dir, wire.SiteFile), fileIn(t, standby.dir, wire.SiteFile))
	assert.Equal(t, "\n\n", fileIn(t, standby.dir, "restarts"))
}

func TestAFailureBetweenTwoHostsRestoresTheStandby(t *testing.T) {
	d, started, active, standby := betweenTwoHosts(t, setProperty("user-limit-factor", "2"))
	active.Fail(yarnsim.Fault{Call: "GET /scheduler", Status: http.StatusForbidden})

	ended := d.Await(started)
	assert.Equal(t, change.Failed, ended.State)
	assert.Contains(t, stepStates(ended), "restoreFiles succeeded")
	assert.Equal(t, schedulerFile(t, active.dir), schedulerFile(t, standby.dir))
}

func TestAHostThatCannotBeRestoredIsNamed(t *testing.T) {
	d, started, _, standby := betweenTwoHosts(t, setProperty("user-limit-factor", "2"))
	editByHand(t, standby.dir, "<configuration>", "<configuration><!-- theirs -->")

	ended := d.cancel(started)
	apptest.Find(t, ended.Problems, "undoFailed")
	assert.Equal(t, "localhost", apptest.Find(t, ended.Problems, "agentNotRestored").Args["host"])
	assert.Contains(t, schedulerFile(t, standby.dir), "theirs")
}

func TestAStandbyWhoseFileDiffersIsDriftThatADeployMends(t *testing.T) {
	t.Parallel()
	active, standby := simulateHost(t), simulateHost(t)
	standby.SetStandby(true)
	standby.url = strings.Replace(standby.url, "127.0.0.1", "localhost", 1)
	d := startDeck(t, active.url, standby.url)
	d.startAgent(active.url, active.dir, "--refresh-command", active.refresh)
	d.startAgent(standby.url, standby.dir, "--refresh-command", standby.refresh)
	d.Pull(ref, apptest.JSON{})
	drift := func() string { return d.Refresh(ref).Resource.Status.Drift }
	require.Equal(t, "none", drift())

	editByHand(t, standby.dir, "RUNNING", "STOPPED")
	testenv.Await(t, func() bool { return drift() == "drifted" }, time.Minute, 100*time.Millisecond)
	plan := d.Plan(ref, apptest.JSON{})
	assert.Equal(t, "localhost", apptest.Find(t, plan.Problems, "agentFilesDiffer").Args["host"])
	d.Deploy(ref, apptest.JSON{"restore": []string{"queues[root.spare].state"}})
	assert.Equal(t, schedulerFile(t, active.dir), schedulerFile(t, standby.dir))
	assert.Equal(t, "none", drift())

	editByHand(t, standby.dir, "100", "99")
	testenv.Await(t, func() bool { return drift() == "drifted" }, time.Minute, 100*time.Millisecond)
	spec := capacity.SpecOf(d.Get(ref).Spec)
	setProperty("user-limit-factor", "2")(&spec)
	d.Save(ref, "rm", spec)
	d.Do("POST", ref+"/deploy", nil).Refused(http.StatusConflict, "confirmNeeded") // Nobody has asked to overwrite this edit.
	d.deploy(func(*capacity.Spec) {})
	assert.Equal(t, schedulerFile(t, active.dir), schedulerFile(t, standby.dir))
	assert.NotContains(t, schedulerFile(t, active.dir), "99")
	assert.Equal(t, "none", drift())
}
