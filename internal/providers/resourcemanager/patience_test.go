package resourcemanager_test

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
)

func withLimits(timeout, longestCall time.Duration, urls ...string) *rm.Client {
	pool := rm.NewPool(egress.Policy{Loopback: true})
	pool.Timeout, pool.LongestCall = timeout, longestCall
	return must(pool.Client("", rm.Settings{URLs: urls}))
}

// busy serves /info as the simulator does, and leaves every other call to the handler.
func busy(t *testing.T, sim *yarnsim.Sim, handler http.HandlerFunc) string {
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/info") {
			sim.ServeHTTP(w, r)
		} else {
			handler(w, r)
		}
	}))
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestASlowCallIsWaitedForWhileItsResourceManagerIsActive(t *testing.T) {
	t.Parallel()
	const timeout = time.Second
	for name, call := range map[string]func(*rm.Client) error{
		"read": func(c *rm.Client) error { return errorOf(c.Scheduler(t.Context())) },
		"write": func(c *rm.Client) error {
			return c.Mutate(t.Context(), settings("root.default.user-limit-factor", "2"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sim := yarnsim.New(yarnsim.Config{})
			url := busy(t, sim, func(w http.ResponseWriter, r *http.Request) {
				time.Sleep(timeout * 3 / 2)
				sim.ServeHTTP(w, r)
			})
			require.NoError(t, call(withLimits(timeout, time.Hour, url)))
			assert.Equal(t, 1, sim.Requests("")-sim.Requests("GET /info"), "it was sent once")
		})
	}
}

func TestACallGetsNoMoreTimeFromAStandbyOrForAnAnswerThatHasStopped(t *testing.T) {
	t.Parallel()
	const short = 200 * time.Millisecond
	active, standby := yarnsim.New(yarnsim.Config{}), yarnsim.New(yarnsim.Config{})
	standby.SetStandby(true)
	stopped := func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "<scheduler>")
		w.(http.Flusher).Flush()
		hang(w, r)
	}
	for _, client := range []*rm.Client{
		withLimits(short, time.Hour, busy(t, standby, hang)),
		withLimits(short, time.Hour, busy(t, active, stopped)),
		withLimits(short, 2*short, busy(t, active, hang)),
	} {
		failed(t, errorOf(client.Scheduler(t.Context())), problem.Unavailable, "rmTimeout")
	}
}

func TestAHostThatHangsIsLeftForTheOtherAfterTheUsualTime(t *testing.T) {
	t.Parallel()
	first, second := yarnsim.New(yarnsim.Config{}), yarnsim.New(yarnsim.Config{})
	var dead atomic.Bool
	urls := []string{serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if dead.Load() {
			hang(w, r)
		} else {
			first.ServeHTTP(w, r)
		}
	})), serve(t, second)}
	client := withLimits(time.Second, time.Hour, urls...)
	second.SetStandby(true)
	require.NoError(t, errorOf(client.Scheduler(t.Context())))

	dead.Store(true)
	second.SetStandby(false)
	failed(t, errorOf(client.Scheduler(t.Context())), problem.Unavailable, "rmTimeout")
	require.NoError(t, errorOf(client.Scheduler(t.Context())))
	assert.Equal(t, urls[1], client.LastActive())
}
