package budget_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/budget"
)

// request asks for room in the background.
type request struct{ release func() }

func ask(t *testing.T, b *budget.Budget, tenant, route string, bytes int64) *request {
	r := &request{}
	go func() { r.release, _ = b.Take(t.Context(), tenant, route, bytes) }()
	synctest.Wait()
	return r
}

func (r *request) running() bool { return r.release != nil }

func (r *request) finish() {
	r.release()
	synctest.Wait()
}

func TestOneTenantLeavesHalfForTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := budget.New(100)
		first := ask(t, b, "greedy", "import", 1000)
		second := ask(t, b, "greedy", "export", 1)
		assert.True(t, first.running(), "a request that is larger than the budget still runs")
		assert.False(t, second.running())
		assert.True(t, ask(t, b, "other", "import", 1000).running())
		first.finish()
		assert.True(t, second.running())
	})
}

func TestOneRouteLeavesRoomForItsTenantsOtherRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := budget.New(100)
		assert.True(t, ask(t, b, "acme", "plan", 20).running())
		assert.False(t, ask(t, b, "acme", "plan", 20).running())
		assert.True(t, ask(t, b, "acme", "queues", 20).running())
	})
}

func TestANewcomerDoesNotWaitBehindOtherTenantsBacklogs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := budget.New(100)
		var backlog []*request
		for range 16 {
			backlog = append(backlog, ask(t, b, "a", "import", 50), ask(t, b, "b", "import", 50))
		}
		newcomer := ask(t, b, "c", "import", 50)
		require.False(t, newcomer.running(), "the budget is full")
		backlog[0].finish()
		assert.True(t, newcomer.running())
		assert.False(t, backlog[2].running())
	})
}

func TestARequestThatGivesUpKeepsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := budget.New(100)
		first := ask(t, b, "a", "import", 50)
		ask(t, b, "b", "import", 50)
		patience, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		_, err := b.Take(patience, "c", "import", 50)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		first.finish()
		assert.True(t, ask(t, b, "c", "import", 50).running())
	})
}
