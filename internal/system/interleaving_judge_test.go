//go:build integration

package system_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

const busyCluster = "yarn-clusters/busy"

var busyQueues = []string{"root.default", "root.etl", "root.bi", "root.ml"}

// factors is each queue's user-limit-factor, which a save, a manifest and a window can all set.
type factors map[string]string

func factorKey(queue string) string  { return "yarn.scheduler.capacity." + queue + ".user-limit-factor" }
func factorPath(queue string) string { return "queues[" + queue + "].properties[user-limit-factor]" }

func queueOf(path string) string {
	queue, _, _ := strings.Cut(strings.TrimPrefix(path, "queues["), "]")
	return queue
}

func (f factors) differingFrom(others factors) factors {
	differing := maps.Clone(f)
	maps.DeleteFunc(differing, func(queue, value string) bool { return others[queue] == value })
	return differing
}

// eachFactor calls visit with the properties of each busy queue of a spec.
func eachFactor(spec JSON, visit func(queue string, properties JSON)) {
	for _, item := range spec["queues"].([]any) {
		if queue := item.(JSON)["path"].(string); slices.Contains(busyQueues, queue) {
			visit(queue, item.(JSON)["properties"].(JSON))
		}
	}
}

func factorsOf(spec JSON) factors {
	found := factors{}
	eachFactor(spec, func(queue string, properties JSON) { found[queue] = properties["user-limit-factor"].(string) })
	return found
}

func withFactors(spec JSON, values factors) JSON {
	eachFactor(spec, func(queue string, properties JSON) { properties["user-limit-factor"] = values[queue] })
	return spec
}

// move is one queue's factor going from one value to another.
type move struct{ queue, from, to string }

func changesOf(changes []resource.Change) (moves []move) {
	for _, c := range changes {
		moves = append(moves, move{queueOf(c.Path), fmt.Sprint(c.From), fmt.Sprint(c.To)})
	}
	return moves
}

// ticket is a deployment as people were shown it.
type ticket struct {
	shown    []move
	edits    factors // the draft's values that were pending, which may lie beneath a window
	approved bool
	written  []move
}

type window struct {
	queue, value string
	approved     bool
}

// write is one that the server has sent, and that has not yet reached the ResourceManager.
type write struct {
	body          string
	deliver, drop func()
	// knowable counts the changes from outside that came before the server's last read of the keys.
	knowable int
}

func (w write) untouchedQueues() []string {
	return slices.DeleteFunc(slices.Clone(busyQueues), func(queue string) bool { return strings.Contains(w.body, factorKey(queue)) })
}

// judge reads the real ResourceManager around each write, and asks who had agreed to what changed.
type judge struct {
	t       *testing.T
	server  *replica
	cluster *hadoop.Cluster
	// fromOutside lists the changes behind the server's back. Its lock is held while one is made.
	fromOutside struct {
		sync.Mutex
		moves []move
	}
	writes chan write

	strict, frozen bool
	deployed       factors // what a window gives way to
	tickets        map[uuid.UUID]*ticket
	window         *window
	windowValues   map[string]bool
	met            map[string]int
	story          []string
}

func startTeam(t *testing.T) *team {
	keys := map[string]string{"root.queues": "default,etl,bi,ml"}
	for _, queue := range busyQueues {
		keys[queue+".capacity"], keys[factorKey(queue)] = "25", "1"
	}
	// Only a server in the test's own process can make people without an identity provider. It ends before the one that is killed begins.
	maker := apptest.Start(t, func(config *app.Config) { config.Teams.SealingKey = sealingKey })
	asker, approver := maker.Person("asker", "operator"), maker.Person("approver", "operator")
	maker.App.Close()
	server := newReplica(t, maker.Database, quickLease...)
	require.NoError(t, server.start())
	asker.URL, approver.URL = server.URL, server.URL

	j := &judge{
		t: t, server: server, cluster: hadoop.Start(t, hadoop.Options{Queues: keys}), writes: make(chan write),
		tickets: map[uuid.UUID]*ticket{}, windowValues: map[string]bool{}, met: map[string]int{},
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(j.story[max(0, len(j.story)-40):], "\n"))
		}
	})
	j.server.Connect("rm", "yarn", JSON{"urls": []string{j.startGateway()}, "user": hadoop.Admin})
	spec := j.server.Pull(busyCluster, JSON{"connection": "rm"}).Spec
	j.deployed = factorsOf(spec)
	return &team{
		judge: j, Rand: rand.New(rand.NewPCG(18, 1)), spec: spec, draft: factorsOf(spec), file: factorsOf(spec),
		asker: asker, approver: approver,
	}
}

// startGateway passes reads on, and holds each write until the test takes it.
func (j *judge) startGateway() string {
	target, err := url.Parse(j.cluster.URL)
	require.NoError(j.t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	var knowable atomic.Int64
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if writeName(r) == "" {
			if strings.HasSuffix(r.URL.Path, "/scheduler-conf") {
				j.fromOutside.Lock()
				knowable.Store(int64(len(j.fromOutside.moves)))
				j.fromOutside.Unlock()
			}
			proxy.ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		r = r.WithContext(j.t.Context()) // It arrives even if its sender has died.
		r.Body = io.NopCloser(bytes.NewReader(body))
		held, release := context.WithCancel(j.t.Context())
		defer release()
		deliver := func() {
			proxy.ServeHTTP(w, r)
			release()
		}
		select {
		case j.writes <- write{string(body), deliver, release, int(knowable.Load())}:
			<-held.Done()
		case <-held.Done():
		}
	}))
	j.t.Cleanup(gateway.Close)
	return gateway.URL
}

func (j *judge) note(what ...any) {
	j.story = append(j.story, strings.TrimSpace(fmt.Sprintln(what...)))
}

func (j *judge) live() factors {
	keys, err := j.cluster.Client.SchedulerConf(j.t.Context())
	require.NoError(j.t, err)
	found := factors{}
	for _, queue := range busyQueues {
		found[queue] = keys[factorKey(queue)]
	}
	return found
}

func (j *judge) changeFromOutside(queue, value string) {
	j.note("drift", queue, value)
	j.fromOutside.Lock()
	defer j.fromOutside.Unlock()
	j.fromOutside.moves = append(j.fromOutside.moves, move{queue, j.live()[queue], value})
	require.NoError(j.t, j.cluster.Client.UpdateScheduler(j.t.Context(), resourcemanager.Params{factorKey(queue): &value}))
}

// judgeWrite delivers a write of the deployment with this ticket. Only a window's deployment has none.
func (j *judge) judgeWrite(w write, asked *ticket) {
	before := j.live()
	w.deliver()
	for queue, value := range j.live().differingFrom(before) {
		m := move{queue, before[queue], value}
		j.note("written", m)
		if asked == nil {
			m = j.asItWasSent(w, m)
		}
		require.False(j.t, j.frozen, "%v was written during a freeze", m)
		require.True(j.t, j.wasAskedFor(asked, m) || asked == nil && j.isTheWindows(m), "nobody who had the right agreed to %v", m)
	}
}

// asItWasSent takes out the changes from outside that came after the last read before a write. YARN has no conditional
// write, so nobody could have spared those. Only a window meets them, since it alone starts at a moment of its own.
func (j *judge) asItWasSent(w write, m move) move {
	for _, late := range slices.Backward(j.fromOutside.moves[w.knowable:]) {
		if late.queue == m.queue && late.to == m.from {
			m.from = late.from
		}
	}
	return m
}

// wasAskedFor reports whether a request that may run showed exactly this move.
func (j *judge) wasAskedFor(d *ticket, m move) bool {
	if !slices.Contains(j.mayRun(), d) || !slices.Contains(d.shown, m) {
		return false
	}
	d.written = append(d.written, m)
	if m.from != j.deployed[m.queue] && !j.windowValues[m.from] {
		j.met["overwrote drift that was shown"]++
	}
	if d.edits[m.queue] == m.to {
		j.deployed[m.queue] = m.to
	}
	return true
}

func (j *judge) mayRun() []*ticket {
	return slices.DeleteFunc(slices.Collect(maps.Values(j.tickets)), func(d *ticket) bool { return j.strict && !d.approved })
}

// isTheWindows reports whether a move opens the window or closes one. Neither may overwrite a value from outside.
func (j *judge) isTheWindows(m move) bool {
	// A deployment can end, and a window move, before the team has heard of it.
	isDeployed := func(value string) bool {
		return j.deployed[m.queue] == value || slices.ContainsFunc(j.mayRun(), func(d *ticket) bool { return d.edits[m.queue] == value })
	}
	switch w := j.window; {
	case w != nil && w.queue == m.queue && w.value == m.to:
		j.met["window opened"]++
		return (w.approved || !j.strict) && (isDeployed(m.from) || j.windowValues[m.from])
	case j.windowValues[m.from]:
		j.met["window closed"]++
		return isDeployed(m.to)
	}
	return false
}

// closeTickets judges the deployments that have ended. Their plans then excuse no further write.
func (j *judge) closeTickets() {
	for id, asked := range j.tickets {
		d := j.deployment(id)
		if !d.State.Finished() {
			continue
		}
		delete(j.tickets, id)
		j.note("ended", asked.shown, d.State, d.Problems)
		if d.Lapsed {
			j.met["request lapsed"]++
		}
		if d.State == change.Succeeded {
			j.judgeSuccess(asked)
		}
	}
}

func (j *judge) judgeSuccess(asked *ticket) {
	require.True(j.t, asked.approved || !j.strict || len(asked.shown)+len(asked.edits) == 0, "%+v succeeded without approval", asked)
	require.ElementsMatch(j.t, asked.shown, asked.written, "what ran is what was shown")
	j.met["deployed"]++
	if asked.approved {
		j.met["deployed with approval"]++
	}
	live := j.live()
	for queue, value := range asked.edits {
		j.deployed[queue] = value
		if j.windowValues[live[queue]] {
			j.met["edit beneath a window"]++
		}
	}
}

func (j *judge) deployment(id uuid.UUID) httpapi.Deployment {
	return apptest.As[httpapi.Deployment](j.server.Do("GET", "deployments/"+id.String(), nil))
}

func (j *judge) deploymentsIn(states ...change.State) []httpapi.Deployment {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = string(state)
	}
	return apptest.As[httpapi.Page[httpapi.Deployment]](j.server.Do("GET", "deployments?state="+strings.Join(names, ","), nil)).Items
}
