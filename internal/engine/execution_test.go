package engine_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

func TestAPlanThatHasChangedDoesNotRun(t *testing.T) {
	provider := &gadgets.Kind{}
	server := lamptest.Deployed(t, provider, lamptest.Dials{"a": 1})
	for _, change := range []func(){
		func() { lamptest.Save(server.Client, lamptest.Dials{"a": 3}) },
		func() { provider.Turn("lamp", "a", new(7)) },
		func() { server.Connect("shop", "gadget", JSON{"account": "a", "key": "another"}) },
		func() { server.Save(lamptest.Lamp, "shop", JSON{"dials": lamptest.Dials{"a": 2}, "password": "new"}) },
	} {
		lamptest.Save(server.Client, lamptest.Dials{"a": 2})
		seen := server.Plan(lamptest.Lamp, nil)
		change()
		server.Do("POST", lamptest.Lamp+"/deploy", JSON{"digest": seen.Digest}).Refused(409, "planStale")
	}
	require.Equal(t, lamptest.Dials{"a": 7}, provider.Dials("lamp"))
}

func TestTheWorkerChecksThePlanAgainBeforeItsFirstWrite(t *testing.T) {
	provider, reads := &gadgets.Kind{}, atomic.Int32{}
	provider.BeforeRead = func(context.Context, string) error {
		if reads.Add(1) == 2 { // The request reads first, and the worker second.
			provider.Turn("lamp", "a", new(9))
		}
		return nil
	}
	server := lamptest.Start(t, provider)
	lamptest.Save(server.Client, lamptest.Dials{"a": 1})

	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	apptest.Find(t, d.Problems, "planStale")
	require.Equal(t, lamptest.Dials{"a": 9}, provider.Dials("lamp"))
}

func TestAFailureHalfwayUndoesKeepsWhatIsDoneAndCanBeRetried(t *testing.T) {
	var refusing atomic.Bool
	provider := &gadgets.Kind{BeforeWrite: func(_ resource.Run, dial string) (resource.Outcome, error) {
		if dial == "m" && refusing.Load() {
			return resource.Done, gadgets.Refusal.Err(problem.Rejected).FromProvider("Denied", "req-1")
		}
		return resource.Done, nil
	}}
	server := lamptest.Deployed(t, provider, lamptest.Dials{"a": 1, "latch": 1, "m": 1, "z": 1})
	lamptest.Save(server.Client, lamptest.Dials{"a": 2, "latch": 2, "m": 2, "z": 2})
	refusing.Store(true)

	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	require.Equal(t, []string{"turn succeeded", "turn succeeded", "turn failed", "turn skipped", "readBack skipped", "turnBack succeeded"}, apptest.StepStates(d))
	require.Equal(t, []string{"Denied", "req-1"}, []string{d.Steps[2].Error.ProviderCode, d.Steps[2].Error.ProviderRequestID})
	require.Equal(t, lamptest.Dials{"a": 2, "latch": 1, "m": 1, "z": 1}, provider.Dials("lamp"))
	snapshot := server.Refresh(lamptest.Lamp)
	require.Empty(t, snapshot.Drift, "what was verified is applied")
	require.Len(t, snapshot.Pending, 3)

	refusing.Store(false)
	server.Succeed(server.Do("POST", lamptest.DeploymentPath(d)+"/retry", nil))
	require.Equal(t, lamptest.Dials{"a": 2, "latch": 2, "m": 2, "z": 2}, provider.Dials("lamp"))
}

func TestAnUnknownOutcomeIsTriedAgainAndAPanicIsNot(t *testing.T) {
	var tries atomic.Int32
	server := lamptest.Deployed(t, &gadgets.Kind{BeforeWrite: func(_ resource.Run, dial string) (resource.Outcome, error) {
		if dial == "bug" {
			panic("4711")
		}
		if tries.Add(1) < 3 {
			return resource.Done, context.DeadlineExceeded
		}
		return resource.Done, nil
	}}, lamptest.Dials{"a": 1})
	require.EqualValues(t, 3, tries.Load())

	lamptest.Save(server.Client, lamptest.Dials{"a": 1, "bug": 1})
	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	require.NotContains(t, apptest.Find(t, d.Problems, "internal").Message, "4711")
	require.Nil(t, server.Get(lamptest.Lamp).Status.ActiveDeployment)
}

func TestWaitingHoldsTheResourceUntilCancelUndoesWhatWasBegun(t *testing.T) {
	provider := lamptest.AskingAt("m", resource.Instructions{})
	server := lamptest.Deployed(t, provider, lamptest.Dials{"latch": 1})
	lamptest.Save(server.Client, lamptest.Dials{"latch": 2, "m": 1})

	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	require.Equal(t, change.WaitingForOperator, d.State)
	server.Do("POST", lamptest.Lamp+"/deploy", nil).Refused(409, "deploymentActive")
	server.Do("DELETE", lamptest.Lamp+"?mode=forget", nil).Refused(409, "deploymentActive")
	server.Do("POST", lamptest.DeploymentPath(d)+"/acknowledge", nil).Refused(409, "endsByReadBack")

	d = server.Await(server.Do("POST", lamptest.DeploymentPath(d)+"/cancel", nil))
	require.Equal(t, []string{"turn succeeded", "turn canceled", "readBack skipped", "turnBack succeeded"}, apptest.StepStates(d))
	require.Equal(t, change.Canceled, d.State)
	require.Equal(t, lamptest.Dials{"latch": 1}, provider.Dials("lamp"))
}

func TestACancelDuringATryDoesNotComeToRestWaitingForTheOperator(t *testing.T) {
	trying := newGate()
	server := lamptest.Start(t, &gadgets.Kind{BeforeWrite: func(resource.Run, string) (resource.Outcome, error) {
		trying.pass()
		return resource.Outcome{Wait: time.Hour, Instructions: &resource.Instructions{}}, nil
	}})
	lamptest.Save(server.Client, lamptest.Dials{"a": 1})
	release := trying.shut(t)
	d := apptest.As[httpapi.Deployment](server.Do("POST", lamptest.Lamp+"/deploy", nil))
	<-trying.reached

	canceled := server.Do("POST", lamptest.DeploymentPath(d)+"/cancel", nil)
	release()
	require.Equal(t, change.Canceled, server.Await(canceled).State)
}

func TestAPersonsWordDoesNotOutweighTheReadBack(t *testing.T) {
	server := lamptest.Deployed(t, lamptest.AskingAt("m", resource.Instructions{Choices: []string{"yes"}}), lamptest.Dials{"a": 1})
	lamptest.Save(server.Client, lamptest.Dials{"a": 1, "m": 40})
	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))

	server.Do("POST", lamptest.DeploymentPath(d)+"/acknowledge", JSON{"answer": "no"}).Refused(422, "answerNeeded")
	d = server.Await(server.Do("POST", lamptest.DeploymentPath(d)+"/acknowledge", JSON{"answer": "yes"}))
	require.True(t, d.Steps[0].Unverified)
	require.Equal(t, change.Failed, d.State)
	require.Equal(t, "40", apptest.Find(t, d.Problems, "readBackMismatch").Args["wanted"])
}

func TestARepeatedKeyAnswersWithTheFirstDeployment(t *testing.T) {
	server := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"a": 1})
	lamptest.Save(server.Client, lamptest.Dials{"a": 2})
	first := server.Succeed(server.Do("POST", lamptest.Lamp+"/deploy", nil, "Idempotency-Key", "k"))
	lamptest.Save(server.Client, lamptest.Dials{"a": 3})

	require.Equal(t, first.ID, server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil, "Idempotency-Key", "k")).ID)
	require.Equal(t, []string{"all"}, server.Get(lamptest.Lamp).Status.Pending)
	server.Do("DELETE", lamptest.Lamp+"?mode=destroy&confirm=lamp", nil, "Idempotency-Key", "k").Refused(422, "idempotencyKeyReused")
}

func TestARepeatedRetryRunsOnce(t *testing.T) {
	var writes atomic.Int32
	server := lamptest.Deployed(t, &gadgets.Kind{BeforeWrite: func(_ resource.Run, dial string) (resource.Outcome, error) {
		if dial != "m" {
			return resource.Done, nil
		}
		writes.Add(1)
		return resource.Done, gadgets.Refusal.Err(problem.Rejected)
	}}, lamptest.Dials{"a": 1})
	lamptest.Save(server.Client, lamptest.Dials{"a": 1, "m": 1})
	failed := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	retry := func(key string) string {
		return server.Await(server.Do("POST", lamptest.DeploymentPath(failed)+"/retry", nil, "Idempotency-Key", key)).ID.String()
	}

	// Each retry fails too, so only its key keeps a repeat from writing again.
	first := retry("once")
	require.Equal(t, first, retry("once"))
	require.EqualValues(t, 2, writes.Load())
	require.NotEqual(t, first, retry("again"))
	require.EqualValues(t, 3, writes.Load())
}

func TestAConnectionPointedElsewhereNeedsAFreshPull(t *testing.T) {
	server := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"a": 1})
	server.Connect("shop", "gadget", JSON{"account": "a", "key": "k"})
	server.Do("PUT", "connections/shop", JSON{"type": "gadget", "gadget": JSON{"account": "b"}}).Refused(422, "secretNeededAgain")
	server.Connect("shop", "gadget", JSON{"account": "b", "key": "k"})

	server.Do("POST", lamptest.Lamp+"/deploy", nil).Refused(409, "targetChanged")
	server.Pull(lamptest.Lamp, nil)
	server.Deploy(lamptest.Lamp, nil)
}
