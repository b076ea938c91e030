package engine

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/resource"
)

func TestAWriteEndsBeforeItsLeaseAndItsSettleTimeDo(t *testing.T) {
	const second = time.Second
	for name, c := range map[string]struct {
		slow       bool
		settleTime time.Duration
		renewals   int           // one every five seconds
		delay      time.Duration // of the database's answer to each
		want       time.Duration
	}{
		"an ordinary write":                  {false, time.Minute, 2, 0, 15 * second},
		"a slow one":                         {true, time.Minute, 8, 0, 45 * second},
		"the lease is never renewed":         {true, time.Minute, 0, 0, 15 * second},
		"the database goes away":             {true, time.Minute, 3, 0, 30 * second},
		"a renewal is answered late":         {true, time.Minute, 1, 4 * second, 20 * second},
		"the settle time is the shorter one": {true, second, 2, 0, 15 * second},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, f, began := t.Context(), &fence{term: 20 * second}, time.Now()
			if c.slow {
				ctx = resource.AsSlow(ctx)
			}
			writing, cancel := f.limitWrite(ctx, c.settleTime)
			defer cancel()
			for range c.renewals {
				time.Sleep(5 * second)
				asked := time.Now()
				time.Sleep(c.delay)
				f.leaseRenewed(asked)
			}
			assert.NoError(t, writing.Err(), name)
			<-writing.Done()
			assert.Equal(t, c.want, time.Since(began), name)
			assert.ErrorIs(t, context.Cause(writing), context.DeadlineExceeded, name)
		})
	}
}
