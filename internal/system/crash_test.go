//go:build integration

package system_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

// quickLease shortens the wait for a takeover. BenchmarkTakeover measures the default.
var quickLease = []string{"--lease-term", "2s"}

// pair is two replicas on one database.
type pair struct {
	t        testing.TB
	replicas [2]*replica
	// bothUp is held by whoever needs both replicas running, or may kill one.
	bothUp sync.Mutex
	// inHand holds reads back until a write has been dealt with. A crash and restart can outlast the
	// quick lease, and the survivor would otherwise act on what it read meanwhile.
	inHand sync.RWMutex
	// onWrite stands between the replicas and a provider. It calls send to let the write through.
	onWrite func(name string, send func())
}

func startPair(t testing.TB, flags ...string) *pair {
	database := pgtest.New(t)
	return &pair{t: t, replicas: [2]*replica{startReplica(t, database, flags...), startReplica(t, database, flags...)}}
}

func (p *pair) intercept(provider http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := writeName(r)
		if name == "" {
			p.inHand.RLock()
			defer p.inHand.RUnlock()
			provider.ServeHTTP(w, r)
			return
		}
		// The write must arrive whole even though its sender dies. Under a context that can never end,
		// a ReverseProxy would watch the sender's connection instead.
		body, _ := io.ReadAll(r.Body)
		outliving, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		defer cancel()
		r = r.WithContext(outliving)
		r.Body = io.NopCloser(bytes.NewReader(body))
		p.bothUp.Lock()
		defer p.bothUp.Unlock()
		p.inHand.Lock()
		defer p.inHand.Unlock()
		p.onWrite(name, func() { provider.ServeHTTP(w, r) })
	})
}

// working is the replica that is making the write in hand, and idle the other.
func (p *pair) working() (working, idle *replica) {
	if a, b := p.replicas[0], p.replicas[1]; a.lastWrite().After(b.lastWrite()) {
		return a, b
	}
	return p.replicas[1], p.replicas[0]
}

// crashAroundEveryWrite kills the sender of each write before it arrives, and the sender of its repeat
// once it has arrived but before the answer has. It returns the names of the writes that arrived.
func (p *pair) crashAroundEveryWrite() *[]string {
	arrived, deliver := &[]string{}, false
	p.onWrite = func(name string, send func()) {
		victim, _ := p.working()
		victim.process.Stop()
		if deliver {
			send()
			*arrived = append(*arrived, name)
		}
		deliver = !deliver
		if err := victim.start(); err != nil {
			p.t.Error(err)
		}
	}
	return arrived
}

// call makes a request at a moment when both replicas are up.
func (p *pair) call(method, path string, body any) apptest.Reply {
	p.bothUp.Lock()
	defer p.bothUp.Unlock()
	return p.replicas[0].Do(method, path, body)
}

func (p *pair) succeed(started apptest.Reply) {
	p.t.Helper()
	d := apptest.As[httpapi.Deployment](started)
	eventually(p.t, 10*time.Minute, func() bool {
		d = apptest.As[httpapi.Deployment](p.call("GET", "deployments/"+d.ID.String(), nil))
		return d.State.Resting()
	})
	require.Equal(p.t, change.Succeeded, d.State, "%+v", d)
}

// deploy takes a resource to a spec, and checks that nothing is then left to do.
func (p *pair) deploy(ref, connection string, spec any) {
	p.t.Helper()
	p.call("PUT", ref, JSON{"connection": connection, "spec": spec}).OK()
	seen := apptest.As[engine.Plan](p.call("POST", ref+"/plan", nil))
	p.succeed(p.call("POST", ref+"/deploy", JSON{"confirm": nameOf(ref), "digest": seen.Digest}))
	require.Empty(p.t, apptest.As[engine.Plan](p.call("POST", ref+"/plan", nil)).Changes)
	require.Equal(p.t, "none", apptest.As[engine.Resource](p.call("GET", ref, nil)).Status.Drift)
}

func (p *pair) destroy(ref string) {
	p.t.Helper()
	p.succeed(p.call("DELETE", ref+"?mode=destroy&confirm="+nameOf(ref), nil))
}

func crashingCloud(t *testing.T) (*pair, *alibabasim.Account, *[]string) {
	t.Parallel()
	p := startPair(t, quickLease...)
	return p, startProviders(t, p.intercept).connectCloud(p.replicas[0].Client), p.crashAroundEveryWrite()
}

func TestCrashesAroundEveryWriteOfYarn(t *testing.T) {
	t.Parallel()
	cluster, p := hadoop.Start(t, hadoop.Options{Nodes: 3}), startPair(t, quickLease...)
	target, err := url.Parse(cluster.URL)
	require.NoError(t, err)
	proxy := httptest.NewServer(p.intercept(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
			w.WriteHeader(http.StatusBadGateway)
			if name := writeName(r); name != "" {
				t.Errorf("%s did not arrive: %v", name, err)
			}
		},
	}))
	t.Cleanup(proxy.Close)
	p.replicas[0].Connect("rm", "yarn", JSON{"urls": []string{proxy.URL}, "user": hadoop.Admin})
	arrived := p.crashAroundEveryWrite()

	// The cluster starts with this key, which would be drift if the spec did not have it.
	own := JSON{"properties": JSON{"yarn.scheduler.capacity.maximum-am-resource-percent": "1.0"}}
	p.deploy("yarn-clusters/main", "rm", with(gpuSpec(40), own))
	require.Equal(t, []string{"/add-node-labels", "/replace-node-to-labels", "/scheduler-conf"}, *arrived)
	p.deploy("yarn-clusters/main", "rm", with(gpuSpec(30), own))
	p.deploy("yarn-clusters/main", "rm", with(plainSpec(), own))
	require.Contains(t, *arrived, "/remove-node-labels")
}

func TestCrashesAroundEveryWriteOfACluster(t *testing.T) {
	p, account, arrived := crashingCloud(t)
	const ref = "ehpc-clusters/hpc"
	spec := examples.FullCluster()
	p.deploy(ref, "cloud", spec)
	require.Len(t, account.Snapshot().Clusters, 1)

	spec["MaxCount"] = 90
	want := []string{"CreateCluster", "UpdateCluster", "DeleteCluster"}
	if testenv.Full() {
		queues, storages := spec["Queues"].([]any), spec["SharedStorages"].([]any)
		queues[0].(JSON)["MaxCount"], queues[1].(JSON)["QueueName"], storages[2].(JSON)["MountDirectory"] = 15, "big", "/data"
		spec["AdditionalPackages"] = []JSON{{"Name": "openmpi", "Version": "4.1.5"}}
		spec["Addons"].([]any)[0].(JSON)["Version"] = "2.0"
		account.ChangeCluster(account.Snapshot().Clusters[0].ID, func(c *alibabasim.Cluster) { c.AddNodes("gpu", 2) })
		want = append(want, "CreateQueue", "UpdateQueue", "DeleteNodes", "DeleteQueues", "InstallAddon", "UnInstallAddon",
			"AttachSharedStorages", "DetachSharedStorages", "InstallSoftwares", "UninstallSoftwares")
	}
	p.deploy(ref, "cloud", spec)
	require.Equal(t, 90, *account.Snapshot().Clusters[0].MaxCount)
	p.destroy(ref)
	require.Empty(t, account.Snapshot().Clusters)
	require.ElementsMatch(t, want, *arrived, "each write arrives exactly once")
}

func TestCrashesAroundEveryWriteOfAutoscaling(t *testing.T) {
	p, account, arrived := crashingCloud(t)
	legacy := account.AddLegacyCluster(alibabasim.LegacyCluster{})
	for _, most := range []int{10, 20} {
		p.deploy("autoscale-configs/old", "cloud", JSON{"ClusterId": legacy, "EnableAutoGrow": true, "MaxNodesInCluster": most})
		require.Equal(t, most, *account.Snapshot().LegacyCluster(legacy).AutoScale.MaxNodesInCluster)
	}
	p.destroy("autoscale-configs/old")
	require.False(t, account.Snapshot().LegacyCluster(legacy).AutoScale.EnableAutoGrow)
	require.Equal(t, slices.Repeat([]string{"SetAutoScaleConfig"}, 3), *arrived)
	if !testenv.Full() {
		return
	}
	v2 := account.AddCluster(alibabasim.Cluster{Queues: []*alibabasim.Queue{{QueueSettings: alibabasim.QueueSettings{QueueName: "compute"}}}})
	for _, most := range []int{40, 50} {
		p.deploy("autoscale-configs/new", "cloud", with(examples.TranslatableAutoscale(), JSON{"ClusterId": v2, "MaxNodesInCluster": most}))
	}
	p.destroy("autoscale-configs/new")
	require.False(t, account.Snapshot().Cluster(v2).EnableScaleOut)
	require.Subset(t, *arrived, []string{"UpdateCluster", "UpdateQueue"})
}

func TestCrashesAroundEveryWriteOfATensorboard(t *testing.T) {
	p, _, arrived := crashingCloud(t)
	for _, minutes := range []int{60, 120} {
		p.deploy("tensorboards/run", "cloud", with(examples.MinimalTensorboard(), JSON{"MaxRunningTimeMinutes": minutes}))
	}
	p.destroy("tensorboards/run")
	require.Equal(t, []string{"CreateTensorboard", "UpdateTensorboard", "StopTensorboard", "DeleteTensorboard"}, *arrived)
}

func TestCrashesAroundEveryWriteOfAChangeSet(t *testing.T) {
	p, _, arrived := crashingCloud(t)
	var stages [][]JSON
	for _, ref := range []string{"tensorboards/staging", "tensorboards/production"} {
		p.call("PUT", ref, JSON{"connection": "cloud", "spec": examples.MinimalTensorboard()}).OK()
		stages = append(stages, []JSON{{"resource": ref}})
	}
	set := apptest.As[httpapi.ChangeSet](p.call("POST", "change-sets", JSON{"stages": stages, "pause": "2s"}))
	await := func(condition func() bool) {
		eventually(t, 5*time.Minute, func() bool {
			set = apptest.As[httpapi.ChangeSet](p.call("GET", "change-sets/"+set.ID.String(), nil))
			return condition()
		})
	}
	// Between the stages no worker has anything in hand, so only what is stored can carry the set on.
	await(func() bool { return set.Deployments[0].State.Finished() })
	p.bothUp.Lock()
	for _, r := range p.replicas {
		r.process.Stop()
	}
	for _, r := range p.replicas {
		require.NoError(t, r.start())
	}
	p.bothUp.Unlock()

	await(func() bool { return set.State.Finished() })
	require.Equal(t, change.Succeeded, set.State, "%+v", set)
	require.Equal(t, []string{"CreateTensorboard", "CreateTensorboard"}, *arrived)
}

func TestAFrozenReplicaWritesNothingAfterATakeover(t *testing.T) {
	t.Parallel()
	p := startPair(t, quickLease...)
	startProviders(t, p.intercept).connectYarn(p.replicas[0].Client, "rm")
	frozen, writes := make(chan [2]*replica, 1), 0
	p.onWrite = func(_ string, send func()) {
		if writes++; writes == 1 {
			working, idle := p.working()
			if err := working.signal(syscall.SIGSTOP); err != nil {
				t.Error(err)
			}
			frozen <- [2]*replica{working, idle}
		}
		send()
	}
	const ref = "yarn-clusters/main"
	p.replicas[0].Save(ref, "rm", gpuSpec(40))
	started := p.call("POST", ref+"/deploy", nil)
	both := <-frozen
	sleeper, other := both[0], both[1]
	other.Succeed(started)
	// With everything removed again, each of the sleeper's remaining steps would find work to do.
	other.Save(ref, "rm", plainSpec())
	other.Deploy(ref, JSON{"confirm": "main"})
	asleepAt := sleeper.lastWrite()

	require.NoError(t, sleeper.signal(syscall.SIGCONT))
	sleeper.stop() // A graceful stop lets whatever it was doing run to its end.
	require.Equal(t, asleepAt, sleeper.lastWrite())
	require.Empty(t, other.Plan(ref, nil).Changes)
}

// BenchmarkTakeover measures, at the default lease, the time from kill -9 to the next write.
func BenchmarkTakeover(b *testing.B) {
	p := startPair(b, "--settle-time", engine.DefaultSettleTime.String())
	startProviders(b, p.intercept).connectYarn(p.replicas[0].Client, "rm")
	killed, resumed := make(chan *replica, 1), []time.Time{}
	p.onWrite = func(_ string, send func()) {
		if resumed = append(resumed, time.Now()); len(resumed) > 1 {
			send()
			return
		}
		victim, survivor := p.working()
		victim.process.Stop()
		killed <- survivor
	}
	p.replicas[0].Save("yarn-clusters/main", "rm", gpuSpec(40))
	started := p.call("POST", "yarn-clusters/main/deploy", nil)
	(<-killed).Succeed(started)
	b.ReportMetric(resumed[1].Sub(resumed[0]).Seconds(), "s-to-resume")
	b.ReportMetric(engine.DefaultLeaseTerm.Seconds(), "s-lease")
}
