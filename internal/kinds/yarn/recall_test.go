package yarn_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// firstLeaf is one of every largeCluster's.
const firstLeaf = "root.team0.q0-0"

// saveFirstLeaf edits one queue of the draft.
func (f fixture) saveFirstLeaf(edit func(*capacity.Queue)) {
	f.T.Helper()
	spec := f.draft()
	require.Equal(f.T, firstLeaf, spec.Queues[2].Path)
	edit(&spec.Queues[2])
	f.Save(ref, "rm", spec)
}

func raiseUserLimit(q *capacity.Queue) { q.Properties[capacity.UserFactorSetting] += "1" }

// schedulerReads counts the reads of the running scheduler that some work makes.
func schedulerReads(sim *yarnsim.Sim, work func()) int {
	count := func() int { return sim.Requests("GET /scheduler") - sim.Requests("GET /scheduler-conf") }
	before := count()
	work()
	return count() - before
}

func TestALargeSchedulerIsReadOnlyWhenADecisionNeedsIt(t *testing.T) {
	f, sim := onSim(t, largeCluster(100, 2, 3))
	plan := func() { f.Plan(ref, nil) }
	assert.Equal(t, 1, schedulerReads(sim, plan), "to say that it is in sync")

	for range 2 {
		f.saveFirstLeaf(raiseUserLimit)
		var digest string
		assert.Zero(t, schedulerReads(sim, func() { digest = f.Plan(ref, nil).Digest }))
		assert.Equal(t, 2, schedulerReads(sim, func() { f.Deploy(ref, JSON{"digest": digest}) }), "before the write and after it")
	}

	f.saveFirstLeaf(raiseUserLimit)
	assert.Equal(t, 1, schedulerReads(sim, func() { f.Refresh(ref) }))
	for what, disturb := range map[string]func(){
		"the store": func() { require.NoError(t, sim.EditQueues(yarntest.Keys("root.team1.maximum-applications=5"), nil)) },
		"a restart": func() { sim.Restart(nil) },
		"a node":    func() { sim.SetNode(yarnsim.Node{Host: "new", Cores: 4, MemoryMB: 4096}) },
	} {
		disturb()
		assert.Equal(t, 1, schedulerReads(sim, plan), what)
		assert.Zero(t, schedulerReads(sim, plan), what)
	}
	sim.LoseLabels()
	assert.Equal(t, 1, schedulerReads(sim, plan), "the labels")
}

func TestAPlanThatStopsAQueueOfALargeClusterListsItsJobsOfNow(t *testing.T) {
	f, sim := onSim(t, largeCluster(100, 2, 3))
	f.saveFirstLeaf(func(q *capacity.Queue) { q.State = capacity.StateStopped })
	sim.SetLoad(firstLeaf, yarnsim.Load{Running: 2, Cores: 1, MemoryMB: 1024})
	stopped := apptest.As[struct{ Impact yarn.Impact }](f.Do("POST", ref+"/plan", JSON{})).Impact.Stopped
	require.Len(t, stopped, 1)
	assert.Len(t, stopped[0].Jobs, 2)
}

func TestAWriteThatALargeClusterOnlyStoresIsNoSuccess(t *testing.T) {
	f, sim := onSim(t, largeCluster(100, 2, 3))
	f.saveFirstLeaf(raiseUserLimit)
	sim.IgnoreWrites(true)
	d := f.Await(f.Do("POST", ref+"/deploy", JSON{}))
	assert.Equal(t, change.Failed, d.State)
	apptest.Find(t, d.Problems, "readBackMismatch")
	assert.Equal(t, 1, schedulerReads(sim, func() { apptest.Find(t, f.Plan(ref, nil).Problems, "schedulerDiffersFromStore") }))
}

func TestAnUnreachableLargeClusterIsNotPlannedFromMemory(t *testing.T) {
	f, sim := onSim(t, largeCluster(100, 2, 3))
	f.saveFirstLeaf(raiseUserLimit)
	sim.Fail(yarnsim.Fault{Call: "GET /scheduler-conf", Status: http.StatusServiceUnavailable})
	assert.Contains(t, string(f.Do("POST", ref+"/plan", JSON{}).Body), "rmFailing")
}
