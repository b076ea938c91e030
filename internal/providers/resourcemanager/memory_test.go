package resourcemanager_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/testenv/large"
)

// patient is a client that a busy machine does not make fail.
func patient(t *testing.T, answer func(http.ResponseWriter)) *rm.Client {
	pool := rm.NewPool(egress.Policy{Loopback: true})
	pool.Timeout = 5 * time.Minute
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { answer(w) }))
	return must(pool.Client("", rm.Settings{URLs: []string{url}}))
}

func saying(t *testing.T, body string) *rm.Client {
	return patient(t, func(w http.ResponseWriter) { _, _ = strings.NewReader(body).WriteTo(w) })
}

func TestTheLargestRealClustersFitIntoOneRead(t *testing.T) {
	t.Parallel()
	for _, size := range []struct{ queues, labels, diagnostics int }{{10_000, 0, 7000}, {2000, 20, 600}} {
		ctx, end := budget.BeginRead(t.Context())
		scheduler, err := saying(t, large.Scheduler(size.queues, size.labels)).Scheduler(ctx)
		require.NoError(t, err)
		nodes, err := saying(t, large.Nodes(10_000)).Nodes(ctx)
		require.NoError(t, err)
		apps, err := saying(t, large.Apps(10_000, size.diagnostics)).Apps(ctx, true)
		require.NoError(t, err)
		assert.Equal(t, []int{size.queues + 1, 10_000, 10_000}, []int{len(scheduler.Queues), len(nodes), len(apps)})
		assert.NoError(t, budget.Keep(ctx, 8<<20), "there is room left for the configuration")
		end()
	}
}

func TestAnAnswerThatWouldFillTheMemoryIsRefusedWhileItIsRead(t *testing.T) {
	t.Parallel()
	endless := func(beginning, item string) *rm.Client {
		return patient(t, func(w http.ResponseWriter) { large.WriteEndlessly(w, beginning, item) })
	}
	const root = `<scheduler><schedulerInfo type="capacityScheduler"><queueName>root</queueName><queues>`
	longPaths := root + `<queue><queueName>` + strings.Repeat("q", 1<<20) + `</queueName><queues>` +
		strings.Repeat(`<queue/>`, 100) + `</queues></queue></queues></schedulerInfo></scheduler>`
	for _, err := range []error{
		errorOf(endless("<nodes>", "<node/>").Nodes(t.Context())),
		errorOf(endless("<apps>", "<app/>").Apps(t.Context(), false)),
		errorOf(endless(root, "<queue/>").Scheduler(t.Context())),
		errorOf(saying(t, longPaths).Scheduler(t.Context())),
	} {
		failed(t, err, problem.Unavailable, "providerAnswerTooLarge")
	}
	assert.ErrorContains(t, errorOf(endless("<nodes><node><id>", "x").Nodes(t.Context())), "longer than 8 MiB")

	labels := answering(t, http.StatusOK, "application/json", `{"nodeLabelInfo": [`+strings.Repeat("{},", 1<<20)+`{}]}`)
	failed(t, errorOf(labels.Labels(t.Context())), problem.Unavailable, "providerAnswerTooLarge")
	labels = answering(t, http.StatusOK, "application/json", `{"nodeLabelInfo": {"name": "`+strings.Repeat("x", 1<<20)+`"}}`)
	failed(t, errorOf(labels.Labels(t.Context())), problem.Unavailable, "rmAnswerTooLarge")
}
