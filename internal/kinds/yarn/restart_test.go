package yarn_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const (
	async     = "schedule-asynchronously.enable=true"
	asyncPath = "properties[yarn.scheduler.capacity.schedule-asynchronously.enable]"
)

// asRelease serves a simulated cluster that says it is of this Hadoop release.
func asRelease(t *testing.T, version string, config yarnsim.Config) fixture {
	return pulled(t, inFront(t, config, func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case strings.HasSuffix(r.URL.Path, "/info"):
			fmt.Fprintf(w, "<clusterInfo><haState>ACTIVE</haState><hadoopVersion>%s</hadoopVersion></clusterInfo>", version)
		case version == "3.1.1" && r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, "/scheduler-conf"):
			w.WriteHeader(http.StatusNotFound)
		default:
			return false
		}
		return true
	}).URL)
}

func TestAKeyReadAtStartIsDeployedOnlyByARestartAfterItsWrite(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	f.saveKeys(yarntest.Keys(yarntest.TwoQueues + async))
	plan := f.Plan(ref, nil)
	apptest.Find(t, plan.Problems, "keyReadAtStart")
	require.Equal(t, []string{"updateQueues", "restartManager"}, actions(plan))

	sim.Restart(nil) // Too early to count.
	started := f.Do("POST", ref+"/deploy", JSON{"digest": plan.Digest})
	waiting := f.Await(started)
	require.Equal(t, change.WaitingForOperator, waiting.State)
	assert.Contains(t, waiting.Steps[1].Instructions.Command, "start resourcemanager")

	f.Do("POST", deploymentPath(started)+"/cancel", nil).OK()
	testenv.Await(t, func() bool { return f.Await(started).State == change.Canceled }, time.Minute, 50*time.Millisecond)
	assert.Equal(t, []string{asyncPath}, driftPaths(f.Refresh(ref)), "it is stored, and not applied")
	plan = f.Plan(ref, nil)
	require.Equal(t, []string{"restartManager"}, actions(plan), "the restart is still owed")

	started = f.Do("POST", ref+"/deploy", JSON{"digest": plan.Digest})
	require.Equal(t, change.WaitingForOperator, f.Await(started).State)
	sim.Restart(nil)
	f.awaitSuccess(started)
	f.requireSettled()
}

func TestSomeoneElsesKeyReadAtStartIsNeverTakenToBeInForce(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	require.NoError(t, sim.EditQueues(yarntest.Keys(async), nil))
	assert.Equal(t, []string{asyncPath}, driftPaths(f.Refresh(ref)))
	assert.Equal(t, []string{"updateQueues", "restartManager"}, actions(f.Plan(ref, JSON{"restore": []string{asyncPath}})), "they may have restarted")

	f.Do("POST", ref+"/drift/keep", JSON{"paths": []string{asyncPath}}).OK()
	assert.Equal(t, []string{asyncPath}, f.Refresh(ref).Resource.Status.Unverifiable)
}

func TestOnlyAChangeThatTheReleaseReadsAtStartNeedsARestart(t *testing.T) {
	for _, c := range []struct {
		why, version, key string
		restarts          bool
	}{
		{"the default calculator, written out", "3.4.2", "resource-calculator=org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator", false},
		{"another calculator", "2.10.2", yarntest.Dominant, true},
		{"the default until 3.4", "3.4.2", "schedule-asynchronously.enable=false", false},
		{"no longer the default", "3.5.0", "schedule-asynchronously.enable=false", true},
		{"a switch that came with 3.2", "3.2.1", "multi-node-placement-enabled=true", true},
		{"a switch that 2.10 never reads", "2.10.2", "multi-node-placement-enabled=true", false},
		{"the stock policy, which needs no class", "3.4.2", "multi-node-sorting.policy.names=default", true},
		{"a choice that each refresh reads", "3.4.2", "multi-node-sorting.policy=default", false},
	} {
		t.Run(c.why, func(t *testing.T) {
			t.Parallel()
			f := asRelease(t, c.version, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
			f.saveKeys(yarntest.Keys(yarntest.TwoQueues + c.key))
			assert.Equal(t, c.restarts, len(f.Plan(ref, nil).Steps) == 2)
		})
	}
}

func TestARestartThatWouldDoHarmIsRefused(t *testing.T) {
	for _, c := range []struct{ store, key, code string }{
		{"memory", async, "restartEmptiesStore"},
		{"zk", "resource-calculator=org.example.Typo", "managerMayNotStart"},
		{"zk", "schedule-asynchronously.maximum-threads=many", "managerMayNotStart"},
		{"zk", "multi-node-sorting.policy.names=classless", "managerMayNotStart"},
		{"zk", "multi-node-sorting.policy.names=default multi-node-sorting.policy.default.class=org.example.Typo", "managerMayNotStart"},
		{"zk", "multi-node-sorting.policy.names=default multi-node-sorting.policy.default.sorting-interval.ms=-1", "managerMayNotStart"},
	} {
		t.Run(c.key, func(t *testing.T) {
			f, _ := onSim(t, yarnsim.Config{Store: c.store, Queues: yarntest.Keys(yarntest.TwoQueues)})
			f.saveKeys(yarntest.Keys(yarntest.TwoQueues + c.key))
			assert.Contains(t, yarntest.Codes(f.Plan(ref, nil).Problems, problem.SeverityError), c.code)
		})
	}
}

func TestWhatAReleaseCannotShowIsUnverifiable(t *testing.T) {
	afterRefusal := []string{"queues[*].submit", "queues[*].administer", "queues[*].properties"}
	for version, want := range map[string][]string{"3.1.1": append([]string{"properties"}, afterRefusal...), "3.3.6": afterRefusal, "3.4.2": nil} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			f := asRelease(t, version, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
			assert.ElementsMatch(t, want, f.Refresh(ref).Resource.Status.Unverifiable)
			assert.ElementsMatch(t, want, f.Plan(ref, nil).Unverifiable)
		})
	}
}

func TestADelegateCannotHaveAnAgentRestartTheResourceManager(t *testing.T) {
	const tree = yarntest.TwoQueues + "root.a.queues=x,y root.a.x.capacity=100 root.a.y.capacity=0"
	t.Parallel()
	f := asRelease(t, "2.8.5", yarnsim.Config{Store: "file", Queues: yarntest.Keys(tree)})
	agent := *f.Client
	agent.Token = apptest.As[struct{ Token string }](f.Do("POST", "tokens", JSON{"name": "agents", "role": "agent", "resource": ref})).Token
	agent.Do("PUT", ref+"/agent/v1/reports/rm", JSON{"version": "1", "canRestart": true, "hashes": JSON{}}).OK()

	member := f.Delegate("team-a", ref, "root.a")
	member.Do("DELETE", ref+"/queues/root.a.y", nil).OK()
	request := JSON{"subtree": "root.a", "confirm": name}
	member.Do("POST", ref+"/deploy", request).Refused(http.StatusUnprocessableEntity, "restartNeedsOperator")
	assert.Empty(t, yarntest.Codes(f.Plan(ref, JSON{"subtree": "root.a"}).Problems, problem.SeverityError))
}
