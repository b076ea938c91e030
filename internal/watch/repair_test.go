package watch_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

func repairing(t *testing.T, provider *gadgets.Kind) *apptest.Server {
	server := lamptest.Deployed(t, provider, lamptest.Dials{"a": 1}, lamptest.Watching)
	server.Do("PUT", lamptest.Lamp+"/drift/settings", JSON{"repair": true}).OK()
	return server
}

func awaitPause(t *testing.T, server *apptest.Server, code string) {
	t.Helper()
	lamptest.Eventually(t, func() bool {
		paused := server.Get(lamptest.Lamp).Status.RepairPaused
		return len(paused) > 0 && paused[0].Code == code
	})
}

func awaitRepair(t *testing.T, server *apptest.Server, provider *gadgets.Kind) {
	t.Helper()
	lamptest.Eventually(t, func() bool {
		return provider.Dials("lamp")["a"] == 1 && server.Get(lamptest.Lamp).Status.RepairPaused == nil
	})
}

func TestRepairGoesOnAfterARequestThatNeverRan(t *testing.T) {
	provider := &gadgets.Kind{}
	server := repairing(t, provider)
	server.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	lamptest.Save(server.Client, lamptest.Dials{"a": 1, "b": 1})
	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	require.Equal(t, change.PendingApproval, d.State)
	server.Do("POST", lamptest.DeploymentPath(d)+"/cancel", nil).OK()
	server.Do("PUT", "policy", JSON{"approval": JSON{"all": false}}).OK()

	provider.Turn("lamp", "a", new(2))
	awaitRepair(t, server, provider)
}

func TestARejectedRepairSaysSoAndIsNotAskedForAgainUntilThereIsNewDrift(t *testing.T) {
	provider := &gadgets.Kind{}
	server := repairing(t, provider)
	server.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	provider.Turn("lamp", "a", new(2))
	awaitPause(t, server, "repairAwaitsApproval")

	asked := server.Get(lamptest.Lamp).Status.LastDeployment.ID
	server.Do("POST", "deployments/"+asked.String()+"/cancel", nil).OK()
	awaitPause(t, server, "repairTurnedDown")
	require.Equal(t, asked, server.Get(lamptest.Lamp).Status.LastDeployment.ID)

	server.Do("PUT", "policy", JSON{"approval": JSON{"all": false}}).OK()
	provider.Turn("lamp", "a", new(3))
	awaitRepair(t, server, provider)
}

func TestRepairSaysThatItIsPausedAfterAFailureUntilASuccess(t *testing.T) {
	provider := &gadgets.Kind{BeforeWrite: func(_ resource.Run, dial string) (resource.Outcome, error) {
		if dial == "bad" {
			return resource.Done, gadgets.Refusal.Err(problem.Rejected)
		}
		return resource.Done, nil
	}}
	server := repairing(t, provider)
	lamptest.Save(server.Client, lamptest.Dials{"a": 1, "bad": 1})
	require.Equal(t, change.Failed, server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil)).State)
	awaitPause(t, server, "repairAfterFailure")
	provider.Turn("lamp", "a", new(2))
	awaitRound(t, server, lamptest.Lamp)
	require.Equal(t, 2, provider.Dials("lamp")["a"])

	server.Deploy(lamptest.Lamp, JSON{"restore": []string{"dials[a]"}})
	awaitRepair(t, server, provider)
}

func TestRepairGoesOnAfterItsOwnDeploymentFailedInAnOutage(t *testing.T) {
	var inOutage atomic.Pointer[string]
	provider := &gadgets.Kind{}
	provider.BeforeWrite = func(run resource.Run, _ string) (resource.Outcome, error) {
		if provider.Dials("lamp")["a"] == 2 {
			inOutage.CompareAndSwap(nil, &run.ID)
		}
		if step := inOutage.Load(); step != nil && *step == run.ID {
			return resource.Done, gadgets.Refusal.Err(problem.Unavailable)
		}
		return resource.Done, nil
	}
	server := repairing(t, provider)
	provider.Turn("lamp", "a", new(2))
	lamptest.Eventually(t, func() bool { return inOutage.Load() != nil })

	id, _, _ := strings.Cut(*inOutage.Load(), "/")
	lamptest.Eventually(t, func() bool {
		// Its tries are spent at once, in place of the minutes that they would take.
		server.SQL(`UPDATE deployments SET progress = jsonb_set(progress, '{steps,0,failures}', '99') WHERE state = 'running' AND id = '` + id + `'`)
		return apptest.As[struct{ State change.State }](server.Do("GET", "deployments/"+id, nil)).State == change.Failed
	})
	awaitRepair(t, server, provider)
}

func TestEachNewDriftIsAnnouncedOnceWhileAnEarlierOneStands(t *testing.T) {
	provider := &gadgets.Kind{}
	server := lamptest.Deployed(t, provider, lamptest.Dials{"a": 1, "b": 1}, lamptest.Watching)
	heard := lamptest.Listen(t, server, 0)
	for i, dial := range []string{"a", "b", "new", "a"} {
		provider.Turn("lamp", dial, new(2+i))
		require.Equal(t, "gadgets/lamp was changed outside clusterdeck. Changed: dials["+dial+"]", lamptest.Next(t, heard).Text)
	}

	provider.Turn("lamp", "b", new(1))
	awaitRound(t, server, lamptest.Lamp)
	provider.Turn("lamp", "last", new(1))
	require.Contains(t, lamptest.Next(t, heard).Text, "dials[last]", "drift that goes away is no news")
}

func TestDriftThatADeploymentIsFirstToReadIsAnnounced(t *testing.T) {
	provider := &gadgets.Kind{}
	server := lamptest.Deployed(t, provider, lamptest.Dials{"a": 1})
	heard := lamptest.Listen(t, server, 0)
	provider.Turn("lamp", "new", new(1))
	lamptest.Save(server.Client, lamptest.Dials{"a": 2})
	server.Deploy(lamptest.Lamp, nil)
	require.Contains(t, lamptest.Next(t, heard).Text, "Changed: dials[new]")
}
