//go:build integration

package yarn_test

import (
	"encoding/xml"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// twinRun deploys to one real cluster, and loads a second one, the twin, from the export of what is applied.
type twinRun struct {
	fixture
	cluster *hadoop.Cluster
	twin    judge
	g       *yarntest.Generator
	style   string // of the shares in the next spec
	counts  map[string]int

	twinStartedMixed bool
}

func TestAClusterLoadedFromTheExportIsATwinOfTheDeployedOne(t *testing.T) {
	requireGeneratedSpecsFit(t)
	cluster := hadoop.Start(t, hadoop.Options{Nodes: len(hadoop.Hosts)})
	run := &twinRun{fixture: pulled(t, cluster.URL), cluster: cluster, twin: startJudge(t, nil), counts: map[string]int{}}
	deployments := []func() httpapi.Deployment{
		run.deployValid, run.deployRefused, run.deployValid, run.cancelDuringDrain, run.deployValid, run.deployRefused, run.cancelAtAnyMoment,
	}
	rounds, restartEvery, unfinished := testenv.Size(15, 210), testenv.Size(15, 30), 0
	for round := range rounds {
		run.g = yarntest.NewGenerator(uint64(round))
		if round == 0 || run.g.Chance(40) {
			run.style = yarntest.Pick(run.g, shareStyles()...)
		}
		d := deployments[round%len(deployments)]()
		t.Logf("round %d, %s: %s %v", round, run.style, d.State, yarntest.Codes(d.Problems, problem.SeverityError))
		run.counts[string(d.State)]++
		if d.State != change.Succeeded {
			unfinished++
		}
		run.requireTwins(d, (round+1)%restartEvery == 0)
	}
	assert.GreaterOrEqual(t, 3*unfinished, rounds, "a third of the deployments are refused or cancelled")
	for _, outcome := range slices.Sorted(maps.Keys(run.counts)) {
		t.Logf("Hadoop %s: %s: %d", hadoop.Version(), outcome, run.counts[outcome])
	}
}

// start deploys the first spec that passes our own checks, and that the round has a use for.
func (r *twinRun) start(prepare func(*capacity.Spec) (usable bool)) apptest.Reply {
	for range 200 {
		r.g.Labels = capacity.SpecOf(r.snapshot().Applied).Labels // A label keeps its type.
		spec := r.g.SpecIn(r.style)
		if !prepare(&spec) {
			continue
		}
		r.Save(ref, "rm", spec)
		started := r.Do("POST", ref+"/deploy", confirmed)
		if started.Status != http.StatusUnprocessableEntity {
			return started.OK()
		}
		started.Status = http.StatusOK // so that As decodes the refusal
		r.counts["not deployed, for "+yarntest.Codes(apptest.As[httpapi.Failure](started).Problems, problem.SeverityError)[0]]++
	}
	require.FailNow(r.T, "no spec could be deployed")
	return apptest.Reply{}
}

func (r *twinRun) snapshot() engine.Snapshot { return r.Refresh(ref) }

func anySpec(*capacity.Spec) bool { return true }

func (r *twinRun) deployValid() httpapi.Deployment {
	d := r.awaitRestarting(r.cluster, r.start(anySpec))
	require.Equal(r.T, change.Succeeded, d.State, "%+v\n%s\n%s", d.Problems, stepsOf(d), listed(r.draft().Keys()))
	return d
}

func (r *twinRun) deployRefused() httpapi.Deployment {
	var flaw string
	d := r.Await(r.start(func(spec *capacity.Spec) bool {
		flaw = addFlaw(r.g, spec)
		return true
	}))
	require.Equal(r.T, change.Failed, d.State, flaw)
	assert.NotContains(r.T, fmt.Sprint(d.Problems), "cannot be deleted", "YARN's real reason is given for %s", flaw)
	r.counts["refused by YARN, for "+flaw]++
	return d
}

// cancelDuringDrain removes or splits a queue that has a job, and cancels while the deployment waits for it.
func (r *twinRun) cancelDuringDrain() httpapi.Deployment {
	busy := r.submitJob()
	if busy == "" {
		return r.deployRefused()
	}
	started := r.start(func(spec *capacity.Spec) bool {
		stays := slices.ContainsFunc(spec.Queues, func(q capacity.Queue) bool { return q.Path == busy })
		splits := slices.ContainsFunc(spec.Queues[1:], func(q capacity.Queue) bool { return yarntest.ParentOf(q.Path) == busy })
		return !stays || splits
	})
	require.Empty(r.T, settled(func() (found differences) {
		if state := readSchedulerPage(r.T, r.cluster)[busy].State; state != "DRAINING" {
			found.add("%s is %s", busy, state)
		}
		return found
	}))
	r.Do("POST", deploymentPath(started)+"/cancel", nil).OK()
	d := r.Await(started)
	require.Equal(r.T, change.Canceled, d.State, "%+v", d.Problems)
	require.Equal(r.T, "RUNNING", readSchedulerPage(r.T, r.cluster)[busy].State, busy)
	require.NoError(r.T, r.cluster.KillJobs(r.T.Context()))
	r.counts["cancelled during a drain"]++
	return d
}

// submitJob returns the leaf that took a job, or nothing if none does. Every spec has root.default, so that is passed over.
func (r *twinRun) submitJob() (path string) {
	page := readSchedulerPage(r.T, r.cluster)
	for _, path := range page.paths() {
		if path == "root.default" || len(page[path].Children) > 0 || page[path].State != "RUNNING" {
			continue
		}
		placed, err := r.cluster.Submit(r.T.Context(), hadoop.Job{User: hadoop.Admin, Queue: path})
		require.NoError(r.T, err)
		if placed.Accepted {
			return path
		}
	}
	return ""
}

// cancelAtAnyMoment races the deployment. Whichever wins, the clusters must be twins afterwards.
func (r *twinRun) cancelAtAnyMoment() httpapi.Deployment {
	started := r.start(func(spec *capacity.Spec) bool {
		r.Save(ref, "rm", *spec)
		return !slices.Contains(actions(r.Plan(ref, nil)), "restartManager") // A cancel before the restart rightly leaves drift.
	})
	time.Sleep(time.Duration(r.g.IntN(200)) * time.Millisecond)
	reply := r.Do("POST", deploymentPath(started)+"/cancel", nil)
	if reply.Status != http.StatusConflict {
		reply.OK()
	}
	d := r.Await(started)
	require.Contains(r.T, []change.State{change.Canceled, change.Succeeded}, d.State, "%+v", d.Problems)
	return d
}

func (r *twinRun) requireTwins(d httpapi.Deployment, afresh bool) {
	snapshot := r.Refresh(ref)
	if d.State != change.Succeeded && len(snapshot.Drift) > 0 && hadoop.Version() < "3.4" {
		snapshot = r.restartToDropFormerShares(snapshot)
	}
	file := r.Do("GET", ref+"/export?format=capacity-scheduler&source=applied", nil).OK().Body
	exported, labels := keysInFile(r.T, file), capacity.SpecOf(snapshot.Applied).Labels
	about := fmt.Sprintf("after %s, with the labels %+v and the export\n%s", stepsOf(d), labels, listed(exported))
	require.Empty(r.T, snapshot.Drift, about)
	if d.State == change.Succeeded {
		r.requireSettled()
	}

	// Only a ResourceManager that started in mixed mode works out that mode's percentages.
	inMixedMode := exported[yarntest.LegacyModeKey] == "false"
	if afresh || (inMixedMode && !r.twinStartedMixed) {
		r.twin.restart(file, labels)
		r.twinStartedMixed = inMixedMode
		r.counts["twin started afresh"]++
	} else {
		require.NoError(r.T, r.twin.load(exported, labels), about)
	}
	ours := apptest.As[draft.QueueList](r.Do("GET", ref+"/queues?source=live", nil))
	require.Empty(r.T, settled(func() differences {
		twin := readSchedulerPage(r.T, r.twin.Cluster)
		return append(twinDifferences(readSchedulerPage(r.T, r.cluster), twin), figuresAgainst(ours, twin, toMemory)...)
	}), about)
}

// restartToDropFormerShares is for releases in which no write clears a former share of a label that no queue has now.
// A deployment that ends before it has given that label out leaves such a share in force, and that must be all of the drift.
func (r *twinRun) restartToDropFormerShares(drifted engine.Snapshot) engine.Snapshot {
	for _, field := range drifted.Drift {
		_, label, isShare := strings.Cut(strings.TrimSuffix(field.Path, "]"), ".shares[")
		require.True(r.T, isShare, field.Path)
		require.Empty(r.T, capacity.NewTree(capacity.SpecOf(drifted.Applied).Keys()).Root().ChildShares()[label], field.Path)
		require.NotEqual(r.T, capacity.DefaultPartition, label)
	}
	require.NoError(r.T, r.cluster.Restart(r.T.Context(), nil))
	r.counts["restarted to drop a former share"]++
	return r.Refresh(ref)
}

func stepsOf(d httpapi.Deployment) (steps []string) {
	for _, step := range d.Steps {
		steps = append(steps, fmt.Sprintf("%s %s;", step.Action, step.State))
	}
	return steps
}

func keysInFile(t testing.TB, file []byte) map[string]string {
	t.Helper()
	var configuration struct {
		Properties []struct {
			Name  string `xml:"name"`
			Value string `xml:"value"`
		} `xml:"property"`
	}
	require.NoError(t, xml.Unmarshal(file, &configuration))
	keys := map[string]string{}
	for _, property := range configuration.Properties {
		keys[property.Name] = property.Value
	}
	return keys
}
