package yarn_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func driftPaths(snapshot engine.Snapshot) (paths []string) {
	for _, field := range snapshot.Drift {
		paths = append(paths, field.Path)
	}
	return paths
}

// exported returns the keys of the scheduler file that a resource exports.
func (f fixture) exported(source string) map[string]string {
	f.T.Helper()
	read, err := hadoopconf.ReadXML(f.Do("GET", ref+"/export?format=capacity-scheduler&source="+source, nil).OK().Body)
	require.NoError(f.T, err)
	return read.Values
}

// saveKeys replaces the draft's queues.
func (f fixture) saveKeys(written map[string]string) engine.Resource {
	f.T.Helper()
	spec, queues := f.draft(), capacity.FromKeys(written)
	spec.Queues, spec.Properties = queues.Queues, queues.Properties
	return f.Save(ref, "rm", spec)
}

func TestEveryKeyAddedOnTheClusterIsDriftThatCanBeKeptOrPutBack(t *testing.T) {
	for key, path := range map[string]string{
		"root.a.maximum-applications=0":                "queues[root.a].properties[maximum-applications]",
		"root.a.disable_preemption=true":               "queues[root.a].properties[disable_preemption]",
		"root.a.maximum-capacity=60":                   "queues[root.a].shares[DEFAULT_PARTITION].maximum",
		"root.a.state=STOPPED":                         "queues[root.a].state",
		"root.acl_submit_applications=ops":             "queues[root].submit",
		"maximum-applications=1":                       "properties[yarn.scheduler.capacity.maximum-applications]",
		"root.gone.acl_submit_applications=everywhere": "properties[yarn.scheduler.capacity.root.gone.acl_submit_applications]",
	} {
		t.Run(key, func(t *testing.T) {
			f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
			require.NoError(t, sim.EditQueues(yarntest.Keys(key), nil))
			assert.Equal(t, []string{path}, driftPaths(f.Refresh(ref)))
			plan := f.Plan(ref, nil)
			assert.Empty(t, plan.Steps)
			require.Len(t, plan.Unmanaged, 1)
			assert.Equal(t, path, plan.Unmanaged[0].Path)

			f.Deploy(ref, JSON{"restore": []string{path}})
			f.requireSettled()

			require.NoError(t, sim.EditQueues(yarntest.Keys(key), nil))
			f.Do("POST", ref+"/drift/keep", JSON{"paths": []string{path}}).OK()
			f.requireSettled()
			assert.Equal(t, yarntest.Keys(yarntest.TwoQueues+key), f.exported("applied"))
		})
	}
}

func TestOneOfTwoDriftedSharesIsKeptOnlyWithTheOther(t *testing.T) {
	const a, b = "queues[root.a].shares[DEFAULT_PARTITION].capacity", "queues[root.b].shares[DEFAULT_PARTITION].capacity"
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys("root.queues=a,b root.a.capacity=50 root.b.capacity=50")})
	require.NoError(t, sim.EditQueues(yarntest.Keys("root.a.capacity=80 root.b.capacity=20 root.a.state=STOPPED root.b.maximum-applications=5"), nil))
	require.Len(t, f.Refresh(ref).Drift, 4)

	refusal := f.Do("POST", ref+"/drift/keep", JSON{"paths": []string{a}})
	assert.Equal(t, b, refusal.Refused(422, "keepTogether").Path)
	assert.Equal(t, 1, strings.Count(string(refusal.Body), "keepTogether"), "unrelated drift is not named")

	f.Do("POST", ref+"/drift/keep", JSON{"paths": []string{"queues[root.a].state"}}).OK()
	f.Do("POST", ref+"/drift/keep", JSON{"paths": []string{a, b}}).OK()
	assert.Equal(t, []string{"queues[root.b].properties[maximum-applications]"}, driftPaths(f.Refresh(ref)))
}

func TestTheKeysThatADeployAddsAreWatchedAndExportedButStayOutOfTheDraft(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys("root.queues=default root.default.capacity=100")})
	f.addGPU()
	f.put("/queues/root/shares", JSON{"shares": shares("root.default", "100", "root.ml", "0")})
	written := f.Get(ref)
	f.Deploy(ref, nil)
	f.requireSettled()
	after := f.Get(ref)
	assert.Equal(t, []any{written.Revision, written.Spec}, []any{after.Revision, after.Spec})
	assert.Empty(t, after.Status.Pending)
	assert.Empty(t, f.queue("root.ml").Pending)
	onCluster := capacity.SpecOf(f.Refresh(ref).Live.Spec).Keys()
	assert.Subset(t, onCluster, yarntest.Keys("root"+yarntest.OnGPU+"100 root.ml.maximum-applications=10000"))
	assert.Equal(t, onCluster, f.exported("applied"))
	assert.Equal(t, onCluster, f.exported("draft"))

	require.NoError(t, sim.EditQueues(nil, []string{capacity.KeyPrefix + "root.ml.maximum-applications"}))
	assert.Equal(t, []string{"queues[root.ml].properties[maximum-applications]"}, driftPaths(f.Refresh(ref)))
	f.Deploy(ref, JSON{"digest": f.Plan(ref, nil).Digest})
	f.requireSettled()

	f.put("/queues/root/shares", JSON{"shares": shares("root.default", "60", "root.ml", "40")})
	f.Deploy(ref, nil)
	f.requireSettled()
	assert.NotContains(t, capacity.SpecOf(f.Refresh(ref).Live.Spec).Keys(), capacity.KeyPrefix+"root.ml.maximum-applications", "it goes with its reason")
}

func TestAnAdditionNeverReplacesTheClustersOwnValue(t *testing.T) {
	t.Parallel()
	labelOnly := "root.queues=a,ml root.a.capacity=100 root.ml.capacity=0 root.ml" + yarntest.OnGPU + "100 root" + yarntest.OnGPU + "100 "
	_, url := serveSim(t, yarnsim.Config{Labels: []yarnsim.Label{{Name: "gpu"}}, Queues: yarntest.Keys(labelOnly + "root.ml.maximum-applications=50")})
	f := connected(t, url)
	f.Save(ref, "rm", capacity.FromKeys(yarntest.Keys(labelOnly)))
	assert.Empty(t, f.Plan(ref, nil).Changes)
	f.Deploy(ref, nil)
	assert.Empty(t, f.Get(ref).Status.Pending)
}

func TestADelegateMayMakeAQueueThatNeedsAnAddition(t *testing.T) {
	f, _ := onSim(t, yarnsim.Config{Labels: []yarnsim.Label{{Name: "gpu"}}, Queues: yarntest.Keys(
		yarntest.TwoQueues + "root.a.queues=x root.a.x.capacity=100 root" + yarntest.OnGPU + "100 root.a" + yarntest.OnGPU + "100 root.a.x" + yarntest.OnGPU + "100")})
	member := f.Delegate("team-a", ref, "root.a")
	member.Do("PUT", ref+"/queues/root.a.y", JSON{
		"shares": JSON{"gpu": JSON{"capacity": "50"}}, "siblings": JSON{"root.a.x": JSON{"gpu": JSON{"capacity": "50"}}},
	}).OK()
	member.Deploy(ref, JSON{"subtree": "root.a"})
	f.requireSettled()
	member.Do("PUT", ref+"/queues/root.a/shares", JSON{"shares": shares("root.a.x", "50", "root.a.y", "50")}).OK()
	member.Deploy(ref, JSON{"subtree": "root.a"})
	f.requireSettled()
}

func TestAnErrorThatTheClusterRunsWithBlocksNothingElse(t *testing.T) {
	running := yarntest.TwoQueues + "root.a.maximum-capacity=50 root.b.priority=high "
	f, _ := onSim(t, yarnsim.Config{Queues: yarntest.Keys(running + "root.a.node-locality-delay=1")})
	found := f.Get(ref).Problems
	assert.Empty(t, yarntest.Codes(found, problem.SeverityError))
	assert.ElementsMatch(t, []string{"maximumBelowShare", "settingNotAWholeNumber", "globalKeyInQueue"}, yarntest.Codes(found, problem.SeverityWarning))

	saved := f.put("/queues/root.b", JSON{"shares": share("40"), "properties": JSON{"priority": "high", "user-limit-factor": "2"}})
	assert.Empty(t, yarntest.Codes(saved.Problems, problem.SeverityError))
	f.Deploy(ref, nil)
	f.Do("PUT", ref+"/timetables/night", JSON{"cron": "0 22 * * *", "timeZone": "UTC", "patch": []JSON{
		{"path": "queues[root.b].shares[DEFAULT_PARTITION].maximum", "value": "90"},
	}}).OK()

	saved = f.put("/queues/root.b", JSON{"shares": share("40"), "properties": JSON{"priority": "higher"}})
	assert.Equal(t, []string{"settingNotAWholeNumber"}, yarntest.Codes(saved.Problems, problem.SeverityError), "another value is judged afresh")
	f.Do("POST", ref+"/deploy", JSON{}).Refused(422, "settingNotAWholeNumber")
}

func TestAStoreThatWasNeverLoadedIsDrift(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	sim.IgnoreWrites(true)
	f.saveKeys(yarntest.Keys(yarntest.TwoQueues + "root.a.capacity=30 root.b.capacity=70"))
	f.Await(f.Do("POST", ref+"/deploy", JSON{}))
	sim.IgnoreWrites(false)
	f.saveKeys(yarntest.Keys(yarntest.TwoQueues))

	drift := f.Refresh(ref).Drift
	require.Len(t, drift, 2, "the scheduler runs what is applied, but a restart would change it")
	assert.Equal(t, []any{"60", "30"}, []any{drift[0].Applied, drift[0].Live})
	// Any write would put the stored values in force, so nothing deploys without a look at the plan.
	f.Do("POST", ref+"/deploy", JSON{"subtree": "root.a"}).Refused(409, "digestNeeded")
	plan := f.Plan(ref, nil)
	apptest.Find(t, plan.Problems, "schedulerDiffersFromStore")
	f.Deploy(ref, JSON{"digest": plan.Digest})
	f.requireSettled()
}

func TestANewQueueDoesNotTakeOnTheKeysOfAnOldOne(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Queues: yarntest.Keys(yarntest.TwoQueues)})
	require.NoError(t, sim.EditQueues(yarntest.Keys("root.c.state=STOPPED root.c.acl_submit_applications=former"), nil))
	f.put("/queues/root.c", JSON{"shares": share("0")})
	f.Deploy(ref, nil)
	assert.Equal(t, yarntest.Keys(yarntest.TwoQueues+"root.queues=a,b,c root.c.capacity=0"), capacity.SpecOf(f.Refresh(ref).Live.Spec).Keys())
}

func TestAFileStoreShowsLimitsAddedByHand(t *testing.T) {
	f, sim := onSim(t, yarnsim.Config{Store: "file", Queues: yarntest.Keys(yarntest.TwoQueues)})
	f.requireSettled()
	require.NoError(t, sim.EditQueues(yarntest.Keys("root.a.maximum-applications=0 root.b.user-limit-factor=3"), nil))
	assert.Equal(t, []string{"queues[root.a].properties[maximum-applications]", "queues[root.b].properties[user-limit-factor]"}, driftPaths(f.Refresh(ref)))
}

func TestAnExportSaysWhenTheClusterMayHaveKeysThatItLacks(t *testing.T) {
	for store, mayLackKeys := range map[string]bool{"file": true, "fs": false} {
		t.Run(store, func(t *testing.T) {
			f, _ := onSim(t, yarnsim.Config{Store: store, Queues: yarntest.Keys(yarntest.TwoQueues + "root.a.ordering-policy=fair")})
			file := string(f.Do("GET", ref+"/export?format=capacity-scheduler", nil).OK().Body)
			assert.Equal(t, mayLackKeys, !strings.Contains(file, "ordering-policy"))
			assert.Equal(t, mayLackKeys, strings.Contains(file, "<!-- This file may be incomplete"))
		})
	}
}

func TestAPlanIsHeldToTheClustersRelease(t *testing.T) {
	nested := yarntest.TwoQueues + "root.a.queues=x root.a.x.capacity=100 "
	for _, c := range []struct{ why, change, refusedOn, takenOn, code string }{
		{"a fractional user share", "root.b.minimum-user-limit-percent=12.5", "3.3.6", "3.4.2", "settingNeedsLaterHadoop"},
		{"no user limit", "root.b.user-limit-factor=-1", "3.3.6", "3.4.2", "settingNeedsLaterHadoop"},
		{"a limit that would be ignored", "root.b.max-parallel-apps=5", "3.1.1", "3.3.6", "settingNeedsLaterHadoop"},
		{"JSON rules", `mapping-rule-json={"rules":[]}`, "3.2.1", "3.5.0", "settingNeedsLaterHadoop"},
		{"weights", "root.a.x.capacity=2w", "3.3.6", "3.4.2", "weightsNeedHadoop34"},
		{
			"an empty amount beside amounts", "root.a.capacity=[memory=2048] root.b.capacity=[memory=1024] root.a.queues=x,y root.a.x.capacity=[memory=0] root.a.y.capacity=[memory=1]",
			"3.3.6", "3.4.2", "emptyAmountNeedsLaterHadoop",
		},
		{"a default lifetime alone", "root.b.default-application-lifetime=60", "3.1.1", "3.3.6", "lifetimeNeedsMaximum"},
		{"a reservable queue without a share", "root.queues=a,b,c root.c.capacity=0 root.c.reservable=true", "3.3.6", "3.4.2", "reservableQueueShares"},
		{"two leaves with one name", "root.a.queues=x,b root.a.b.capacity=0", "3.2.1", "3.3.6", "queueNameTaken"},
		{"a queue that moves", "root.queues=a,b,x root.x.capacity=0 root.a.queues=y root.a.y.capacity=100 root.a.x.capacity=", "3.1.1", "3.3.6", "queueCannotMove"},
	} {
		t.Run(c.why, func(t *testing.T) {
			t.Parallel()
			var version atomic.Value
			server := inFront(t, yarnsim.Config{Queues: yarntest.Keys(nested)}, func(w http.ResponseWriter, r *http.Request) bool {
				asked := strings.HasSuffix(r.URL.Path, "/info")
				if asked {
					fmt.Fprintf(w, "<clusterInfo><haState>ACTIVE</haState><hadoopVersion>%s</hadoopVersion></clusterInfo>", version.Load())
				}
				return asked
			})
			version.Store(c.takenOn)
			f := pulled(t, server.URL)
			changed := yarntest.Keys(nested + c.change)
			maps.DeleteFunc(changed, func(_, value string) bool { return value == "" })
			f.saveKeys(changed)
			errorsOn := func(release string) []string {
				version.Store(release)
				return yarntest.Codes(f.Plan(ref, nil).Problems, problem.SeverityError)
			}
			assert.Equal(t, []string{c.code}, errorsOn(c.refusedOn))
			assert.Empty(t, errorsOn(c.takenOn))
		})
	}
}
