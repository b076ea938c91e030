package budget_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// hold begins a read of so many MiB, which lasts until it or the test is ended. Its code is empty if it got its turn.
func hold(t *testing.T, tenant string, mib int) (code string, end func()) {
	ctx, cancel := context.WithTimeout(budget.ForTenant(t.Context(), tenant), time.Minute)
	defer cancel()
	ctx, end = budget.BeginRead(ctx)
	t.Cleanup(end)
	if err := budget.Keep(ctx, mib<<20); err != nil {
		end()
		return problem.Of(err).Problems[0].Code, end
	}
	return "", end
}

func TestLargeReadsTakeTurnsAndSmallOnesNeverWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const waited = "providerAnswerWaited"
		code, endFirst := hold(t, "a", 64)
		require.Empty(t, code)
		for i, read := range []struct {
			tenant string
			mib    int
			want   string
		}{
			{"a", 13, waited}, {"b", 65, "providerAnswerTooLarge"}, {"b", 13, ""}, {"c", 13, waited},
			{"a", 12, ""}, {"a", 3, ""}, {"a", 3, ""}, {"a", 3, waited},
			{"c", 3, ""}, {"c", 3, ""}, {"c", 3, ""}, {"d", 3, waited},
			{"a", 2, ""}, {"d", 2, ""},
		} {
			code, _ := hold(t, read.tenant, read.mib)
			assert.Equal(t, read.want, code, "read %d", i)
		}
		endFirst()
		code, _ = hold(t, "d", 64)
		assert.Empty(t, code)
	})
}

func TestTheAnswersOfOneReadCountTogether(t *testing.T) {
	ctx, end := budget.BeginRead(t.Context())
	defer end()
	page := func() error {
		ctx, end := budget.JoinRead(ctx)
		defer end()
		_, err := budget.ReadJSON(ctx, strings.NewReader("["+strings.Repeat("null,", 150_000)+"{}]"))
		return err
	}
	require.NoError(t, page())
	assert.ErrorContains(t, page(), "more than 64 MiB")
}

func TestWorkThatTakesATenantsTurnsLeavesTheOtherHalf(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		take := func() (func(), error) {
			ctx, cancel := context.WithTimeout(budget.ForTenant(t.Context(), "a"), time.Minute)
			defer cancel()
			return budget.TakeTenantsTurns(ctx)
		}
		_, endOwn := hold(t, "a", 3)
		_, err := take()
		require.ErrorIs(t, err, context.DeadlineExceeded, "it waits for its tenant's read")
		endOwn()

		release, err := take()
		require.NoError(t, err)
		const waited = "providerAnswerWaited"
		for i, read := range []struct {
			tenant string
			mib    int
			want   string
		}{
			{"a", 2, ""}, {"a", 3, waited}, {"b", 64, ""}, {"c", 13, waited}, {"c", 12, ""}, {"c", 12, ""}, {"c", 12, ""}, {"d", 3, waited},
		} {
			code, _ := hold(t, read.tenant, read.mib)
			assert.Equal(t, read.want, code, "read %d", i)
		}
		release()
		release() // A second call gives nothing back twice.
		code, _ := hold(t, "a", 64)
		assert.Empty(t, code)
	})
}
