package product_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

const cluster = "yarn-clusters/main"

// gateway stands before a provider, and can keep one write back while it answers in the provider's place.
type gateway struct {
	provider http.Handler
	isWrite  func(r *http.Request, body string) bool
	answer   atomic.Pointer[http.HandlerFunc]
	kept     chan *http.Request
	writes   atomic.Int32
	url      string
}

func startGateway(t *testing.T, provider http.Handler, isWrite func(*http.Request, string) bool) *gateway {
	g := &gateway{provider: provider, isWrite: isWrite, kept: make(chan *http.Request, 1)}
	server := httptest.NewServer(g)
	t.Cleanup(server.Close)
	g.url = server.URL
	return g
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	if g.isWrite(r, string(body)) {
		g.writes.Add(1)
		answer := g.answer.Swap(nil)
		if answer != nil {
			g.kept <- r.Clone(context.WithoutCancel(r.Context()))
			(*answer)(w, r)
			return
		}
	}
	g.provider.ServeHTTP(w, r)
}

func (g *gateway) keepNextWrite(answer http.HandlerFunc) {
	g.writes.Store(0)
	g.answer.Store(&answer)
}

func (g *gateway) deliver() { g.provider.ServeHTTP(httptest.NewRecorder(), <-g.kept) }

func withStatus(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

func breakOff(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func neverAnswer(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func settlingIn(settleTime time.Duration) func(*app.Config) {
	return func(config *app.Config) { config.Timing.SettleTime = settleTime }
}

var withSpareQueue = map[string]string{
	capacity.KeyPrefix + "root.queues": "default,spare", capacity.KeyPrefix + "root.default.capacity": "100", capacity.KeyPrefix + "root.spare.capacity": "0",
}

func simulatedYarn() *yarnsim.Sim {
	return yarnsim.New(yarnsim.Config{
		Queues: withSpareQueue, Nodes: []yarnsim.Node{{Host: "core-1", Cores: 4, MemoryMB: 8192}}, Labels: []yarnsim.Label{{Name: "ssd"}},
	})
}

// patientServer waits for an unanswered write for longer than any test runs.
var patientServer = apptest.Share(product.Install, settlingIn(time.Hour))

// behindGateway adopts a cluster through a gateway.
func behindGateway(t *testing.T, server *apptest.Server, manager http.Handler) (*apptest.Server, *gateway) {
	g := startGateway(t, manager, func(r *http.Request, _ string) bool { return r.Method != http.MethodGet })
	server.Connect("rm", "yarn", JSON{"urls": []string{g.url}, "user": "yarn"})
	server.Pull(cluster, JSON{"connection": "rm"})
	return server, g
}

func deployEdit(server *apptest.Server, edit func(*capacity.Spec)) apptest.Reply {
	spec := capacity.SpecOf(server.Get(cluster).Spec)
	edit(&spec)
	server.Save(cluster, "rm", spec)
	return server.Do("POST", cluster+"/deploy", JSON{"confirm": "main"})
}

func removeSpare(spec *capacity.Spec) { spec.Queues = spec.Queues[:2] }

func addLabel(spec *capacity.Spec) { spec.Labels = append(spec.Labels, capacity.Label{Name: "gpu"}) }

// awaitingWrite returns the deployment's path once it says that it waits for a write.
func awaitingWrite(t *testing.T, server *apptest.Server, started apptest.Reply) string {
	path := lamptest.DeploymentPath(apptest.As[httpapi.Deployment](started))
	lamptest.Eventually(t, func() bool {
		reply := server.Do("GET", path, nil)
		require.False(t, apptest.As[httpapi.Deployment](reply).State.Finished(), "it ended while a write was on its way: %s", reply.Body)
		return strings.Contains(string(reply.Body), "awaitingWrite")
	})
	return path
}

func TestAWriteThatLandsLateIsWaitedForAndNotSentAgain(t *testing.T) {
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		edit   func(*capacity.Spec)
	}{
		"a label, after a 502":               {withStatus(http.StatusBadGateway), addLabel},
		"a node, after a 504":                {withStatus(http.StatusGatewayTimeout), func(spec *capacity.Spec) { spec.Labels[0].Nodes = []string{"core-1"} }},
		"a queue, after a broken connection": {breakOff, func(spec *capacity.Spec) { spec.Queues[1].Properties = map[string]string{"user-limit-factor": "2"} }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, g := behindGateway(t, patientServer.NewTenant(t), simulatedYarn())
			g.keepNextWrite(c.answer)
			started := deployEdit(server, c.edit)
			awaitingWrite(t, server, started)
			server.Do("POST", cluster+"/deploy", nil).Refused(409, "deploymentActive")

			g.deliver()
			server.Succeed(started)
			require.EqualValues(t, 1, g.writes.Load())
			require.Empty(t, server.Plan(cluster, nil).Changes)
		})
	}
}

func TestAnAlibabaWriteThatLandsLateIsWaitedFor(t *testing.T) {
	t.Parallel()
	cloud := alibabasim.New(alibabasim.Options{})
	account := cloud.AddAccount("key", "secret")
	id := account.AddLegacyCluster(alibabasim.LegacyCluster{})
	g := startGateway(t, cloud, func(r *http.Request, body string) bool {
		return strings.Contains(r.URL.RawQuery+body, "SetAutoScaleConfig")
	})
	server := patientServer.NewTenant(t)
	server.Connect("cloud", "alibaba", JSON{"region": alibabasim.Region, "accessKeyId": "key", "accessKeySecret": "secret", "endpoint": g.url})
	server.Save("autoscale-configs/old", "cloud", JSON{"ClusterId": id, "EnableAutoGrow": true, "MaxNodesInCluster": 7})

	g.keepNextWrite(withStatus(http.StatusGatewayTimeout))
	started := server.Do("POST", "autoscale-configs/old/deploy", nil)
	awaitingWrite(t, server, started)
	g.deliver()
	server.Succeed(started)
	require.EqualValues(t, 1, g.writes.Load())
	require.Equal(t, 7, *account.Snapshot().LegacyCluster(id).AutoScale.MaxNodesInCluster)
}

// requireUndoneAfter cancels a queue's removal while the write that stops it is on its way.
func requireUndoneAfter(t *testing.T, server *apptest.Server, g *gateway, delay time.Duration) {
	g.keepNextWrite(neverAnswer)
	started := deployEdit(server, removeSpare)
	lamptest.Eventually(t, func() bool { return g.writes.Load() > 0 })
	lands := time.Now().Add(delay)
	server.Do("POST", lamptest.DeploymentPath(apptest.As[httpapi.Deployment](started))+"/cancel", nil).OK()
	awaitingWrite(t, server, started)

	time.Sleep(time.Until(lands))
	g.deliver()
	d := server.Await(started)
	require.Equal(t, change.Canceled, d.State)
	require.Empty(t, d.Problems)
	require.Contains(t, apptest.StepStates(d), "restartQueues succeeded")
	require.EqualValues(t, 2, g.writes.Load(), "the queue was stopped, and started again")
	live := capacity.SpecOf(server.Refresh(cluster).Live.Spec)
	require.Len(t, live.Queues, 3)
	require.NotEqual(t, "STOPPED", live.Queues[2].State)
}

func TestACancelUndoesAWriteThatLandsAfterItsTimeout(t *testing.T) {
	t.Parallel()
	server, g := behindGateway(t, apptest.Start(t, product.Install, settlingIn(time.Hour), func(config *app.Config) { config.Timing.LeaseTerm = 4 * time.Second }), simulatedYarn())
	requireUndoneAfter(t, server, g, 0)
}

func TestALargeClustersWriteIsWaitedForWhileTheLeaseIsRenewed(t *testing.T) {
	t.Parallel()
	const term = 2 * time.Second
	keys, names := maps.Clone(withSpareQueue), "default,spare"
	for i := range 1000 {
		names += fmt.Sprint(",team", i)
		keys[capacity.KeyOf(fmt.Sprint("root.team", i), capacity.CapacitySetting)] = "0"
	}
	keys[capacity.KeyPrefix+"root.queues"] = names
	server := apptest.Start(t, product.Install, settlingIn(time.Hour), func(config *app.Config) { config.Timing.LeaseTerm = term })
	server, g := behindGateway(t, server, yarnsim.New(yarnsim.Config{Queues: keys}))
	// A refusal shows nowhere but in its answer.
	g.keepNextWrite(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(term)
		w.WriteHeader(http.StatusBadRequest)
	})
	d := server.Await(deployEdit(server, func(spec *capacity.Spec) { spec.Queues[1].Properties = map[string]string{"user-limit-factor": "2"} }))
	require.Equal(t, change.Failed, d.State)
	require.Equal(t, "rmRefused", d.Problems[0].Code)
}

func TestAWriteThatNeverLandsIsSentAgainWhenItsTimeHasPassed(t *testing.T) {
	t.Parallel()
	const settleTime = time.Second
	server, g := behindGateway(t, apptest.Start(t, product.Install, settlingIn(settleTime)), simulatedYarn())
	g.keepNextWrite(withStatus(http.StatusBadGateway))
	d := server.Succeed(deployEdit(server, addLabel))
	require.EqualValues(t, 2, g.writes.Load())
	require.GreaterOrEqual(t, d.FinishedAt.Sub(d.CreatedAt), settleTime)
}

func TestAWriteThatWasTurnedAwayIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	server, g := behindGateway(t, patientServer.NewTenant(t), simulatedYarn())
	g.keepNextWrite(withStatus(http.StatusServiceUnavailable))
	server.Succeed(deployEdit(server, addLabel))
	require.EqualValues(t, 2, g.writes.Load())
}

func TestAStepOfTwoWritesGoesOnOnceItReadsThatTheFirstHasLanded(t *testing.T) {
	t.Parallel()
	server, g := behindGateway(t, patientServer.NewTenant(t), simulatedYarn())
	g.keepNextWrite(breakOff)
	started := deployEdit(server, func(spec *capacity.Spec) { spec.Labels[0].Exclusive = true })
	awaitingWrite(t, server, started)

	g.deliver()
	server.Succeed(started)
	require.EqualValues(t, 2, g.writes.Load(), "the label was removed, and added again")
}
