package httpapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

func TestAWaitGoesOnWithoutMemoryWhenItsDeploymentLeavesItsRest(t *testing.T) {
	t.Parallel()
	undoMayEnd := make(chan struct{})
	endUndo := sync.OnceFunc(func() { close(undoMayEnd) })
	defer endUndo()
	provider := &gadgets.Kind{BeforeWrite: func(run resource.Run, dial string) (resource.Outcome, error) {
		if run.Step.Action == "turnBack" {
			<-undoMayEnd
		}
		if dial == "manual" {
			return resource.Outcome{Wait: time.Hour, Instructions: &resource.Instructions{}}, nil
		}
		return resource.Done, nil
	}}
	server := apptest.Start(t, provider.Install, func(config *app.Config) {
		config.Parts = append(config.Parts, func(*resource.Registry, egress.Policy) app.Routes {
			return func(s *httpapi.Server) { s.Patience.Queue, s.Patience.Stall = time.Minute, time.Hour }
		})
	})
	server.Connect("shop", "gadget", JSON{"account": "shop"})
	server.Save("gadgets/big", "shop", JSON{"dials": JSON{strings.Repeat("d", 300<<10): 1, "latch": 1, "manual": 1}})
	d := server.Await(server.Do("POST", "gadgets/big/deploy", nil))
	require.Equal(t, change.WaitingForOperator, d.State)
	path := fmt.Sprint("deployments/", d.ID)

	// The wait finds the deployment at rest, and then queues behind an upload for the memory to read it.
	upload := stallUpload(t, server.Client)
	answer := make(chan apptest.Reply, 1)
	go func() {
		reply, err := server.Try("GET", path+"?wait=3m", nil)
		assert.NoError(t, err)
		answer <- reply
	}()
	lamptest.Eventually(t, func() bool { return requestsWaitingForMemory(t, server) == 1 })

	require.Equal(t, change.Running, apptest.As[httpapi.Deployment](server.Do("POST", path+"/cancel", nil)).State)
	upload.Close()
	// This request is next in the queue and needs all of the tenant's memory, so it is served only if the wait has given its part back.
	server.Do("PUT", "gadgets/other?dryRun=true", gadgetOf(3<<20)).OK()

	endUndo()
	assert.Equal(t, change.Canceled, apptest.As[httpapi.Deployment](<-answer).State)
}

func TestACallerCanHoldOnlySoManyStreamsAndWaits(t *testing.T) {
	c, other := newShop(t, impatient), newShop(t, impatient)
	c.Do("PUT", "gadgets/small", gadgetOf(1)).OK()
	id := c.Deploy("gadgets/small", nil).ID.String()
	wait := "deployments/" + id + "?wait=1m"
	for range 3 {
		c.Do("GET", wait, nil).OK()
	}

	first := startSlowly(t, c, "GET", "events", "", http.StatusOK)
	startSlowly(t, c.WithRole("viewer"), "GET", "events", "", http.StatusOK)
	for _, path := range []string{"events", wait, "change-sets/" + id + "?wait=1m"} {
		c.Do("GET", path, nil).Refused(http.StatusTooManyRequests, "tooManyWaits")
	}
	c.Do("GET", "deployments/"+id, nil).OK()
	startSlowly(t, other, "GET", "events", "", http.StatusOK)

	first.Close()
	lamptest.Eventually(t, func() bool { return c.Do("GET", wait, nil).Status == http.StatusOK })
}

func requestsWaitingForMemory(t *testing.T, server *apptest.Server) float64 {
	families, err := server.App.Engine.Metrics.Gather()
	require.NoError(t, err)
	for _, family := range families {
		if family.GetName() == "clusterdeck_http_requests_waiting" {
			return family.GetMetric()[0].GetGauge().GetValue()
		}
	}
	return 0
}
