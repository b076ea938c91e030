package product_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestQueuesDoNotReadBackFromAnotherScheduler(t *testing.T) {
	t.Parallel()
	sim := simulatedYarn()
	server, _ := behindGateway(t, packageServer.NewTenant(t), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sim.ServeHTTP(w, r)
		if r.Method == http.MethodPut {
			sim.Restart(map[string]string{resourcemanager.KeyScheduler: resourcemanager.FairSchedulerClass})
		}
	}))
	d := server.Await(deployEdit(server, func(spec *capacity.Spec) {
		spec.Scheduler, spec.Queues[1].Properties = "", map[string]string{"user-limit-factor": "2"}
	}))
	require.Equal(t, []string{"updateQueues succeeded", "readBack failed"}, apptest.StepStates(d))
	require.NotEmpty(t, server.Get(cluster).Status.Pending)
}
