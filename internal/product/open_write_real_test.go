//go:build integration

package product_test

import (
	"net/http/httputil"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

func TestARealQueueRunsAfterItsRemovalIsCanceledBehindASlowProxy(t *testing.T) {
	t.Parallel()
	manager, err := url.Parse(hadoop.Start(t, hadoop.Options{}).URL)
	require.NoError(t, err)
	server, g := behindGateway(t, apptest.Start(t, product.Install, settlingIn(engine.DefaultSettleTime)), httputil.NewSingleHostReverseProxy(manager))
	server.Succeed(deployEdit(server, func(spec *capacity.Spec) {
		spec.Queues = append(spec.Queues, capacity.Queue{Path: "root.spare", Shares: map[string]capacity.Share{capacity.DefaultPartition: {Capacity: "0"}}})
	}))
	requireUndoneAfter(t, server, g, 25*time.Second)
}
