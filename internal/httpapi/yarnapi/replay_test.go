package yarnapi_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/yarnapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/usage"
)

// recorded is a deployed cluster of two nodes with 500 MB each, and a history.
type recorded struct {
	*apptest.Server
	history usage.History
	span    usage.Span
	sim     *httptest.Server
}

func deployedCluster(t testing.TB, s *apptest.Server, spec JSON) recorded {
	sim := httptest.NewServer(yarnsim.New(yarnsim.Config{Nodes: []yarnsim.Node{{Host: "core-1", Cores: 4, MemoryMB: 500}, {Host: "core-2", Cores: 4, MemoryMB: 500}}}))
	t.Cleanup(sim.Close)
	s.Connect("rm", "yarn", JSON{"urls": []string{sim.URL}, "user": "yarn"})
	s.Pull(cluster, JSON{"connection": "rm"})
	saved := s.Save(cluster, "rm", spec)
	s.Deploy(cluster, JSON{"confirm": saved.Name})
	tenant := apptest.As[teamsapi.Tenant](s.Do("GET", "/tenants/"+s.Tenant, nil))
	return recorded{Server: s, history: s.App.Usage.History(tenant.ID, saved.ID), sim: sim}
}

func teamsWith(x, y string) JSON {
	return JSON{"labelScheduling": true, "labels": []JSON{}, "queues": []JSON{
		{"path": "root"},
		{"path": "root.a", "shares": share("50")},
		{"path": "root.a.x", "shares": share(x)},
		{"path": "root.a.y", "shares": JSON{capacity.DefaultPartition: JSON{"capacity": y, "maximum": "90"}}},
		{"path": "root.b", "shares": share("50")},
	}}
}

func leafUse(path string, used, pending float64) resource.Use {
	return resource.Use{
		UseKey: resource.UseKey{Queue: path, Partition: capacity.DefaultPartition}, Leaf: true,
		Used: resource.Amount{MemoryMB: used}, Pending: resource.Amount{MemoryMB: pending},
	}
}

// withStarvedQueue has an hour of history, without every sixth minute. In it the only user of root.a.x wants 400 MB, and is held to its 250.
func withStarvedQueue(t *testing.T) recorded {
	t.Parallel()
	c := deployedCluster(t, packageServer.NewTenant(t), teamsWith("50", "50"))
	start := time.Now().Truncate(time.Hour).Add(-3 * time.Hour)
	c.span = usage.Span{Since: start, Until: start.Add(time.Hour)}
	root := resource.Use{UseKey: resource.UseKey{Queue: "root", Partition: capacity.DefaultPartition}, Guaranteed: resource.Amount{Cores: 8, MemoryMB: 1000}}
	require.NoError(t, c.history.Simulate(t.Context(), c.span, func(at time.Time) []resource.Use {
		if at.UTC().Minute()%6 == 0 {
			return nil
		}
		return []resource.Use{root, leafUse("root.a.x", 250, 150), leafUse("root.a.y", 20, 0), leafUse("root.b", 100, 0)}
	}))
	return c
}

func (c recorded) over(body JSON) JSON {
	body["since"], body["until"] = c.span.Since, c.span.Until
	return body
}

func (c recorded) replay(body JSON) yarnapi.Replay {
	return apptest.As[yarnapi.Replay](c.Do("POST", cluster+"/replay", c.over(body)))
}

// outcomeOfX is the memory that root.a.x gets before and after, and the minutes that it is short.
func outcomeOfX(r yarnapi.Replay) []float64 {
	x := r.Items[0]
	return []float64{x.Before.MemoryMB, x.After.MemoryMB, float64(x.ShortMinutesBefore), float64(x.ShortMinutesAfter)}
}

func TestAReplayTakesTheDraftOrASpecAndSkipsTheGaps(t *testing.T) {
	c := withStarvedQueue(t)
	unchanged := c.replay(JSON{})
	assert.Equal(t, []any{50, 10, true}, []any{unchanged.Minutes, unchanged.GapMinutes, unchanged.Simulated})
	assert.Equal(t, 400.0, unchanged.Items[0].Demand.MemoryMB)
	assert.Equal(t, []float64{250, 250, 50, 50}, outcomeOfX(unchanged))
	assert.Contains(t, unchanged.Assumptions[1].Message, "preemption")

	revision := c.Save(cluster, "rm", teamsWith("70", "30")).Revision
	digest := c.Plan(cluster, nil).Digest
	assert.Equal(t, []float64{250, 350, 50, 50}, outcomeOfX(c.replay(JSON{})))
	assert.Equal(t, []float64{250, 400, 50, 0}, outcomeOfX(c.replay(JSON{"spec": teamsWith("80", "20")})))
	assert.Equal(t, []float64{250, 250, 50, 50}, outcomeOfX(c.replay(JSON{"scope": "labels"})))
	assert.Equal(t, []float64{250, 250, 50, 50}, outcomeOfX(c.replay(JSON{"subtree": "root.b"})))
	assert.Equal(t, "replayOfInvalidSpec", c.replay(JSON{"spec": teamsWith("80", "50")}).Notes[0].Code)
	assert.Equal(t, revision, c.Get(cluster).Revision)
	assert.Equal(t, digest, c.Plan(cluster, nil).Digest)

	c.sim.Close()
	lastWeek := apptest.As[yarnapi.Replay](c.WithRole("viewer").Do("POST", cluster+"/replay", nil))
	assert.InDelta(t, 7*24*60, lastWeek.Minutes+lastWeek.GapMinutes, 1, "a viewer may ask, and the cluster need not answer")
}

func TestAReplayMovesNodesToTheirLabels(t *testing.T) {
	c := withStarvedQueue(t)
	c.Do("PUT", cluster+"/labels/gpu", JSON{"exclusive": true, "nodes": []string{"core-2"}}).OK()
	assert.Equal(t, []float64{250, 125, 50, 50}, outcomeOfX(c.replay(JSON{})))
	assert.Equal(t, []float64{250, 250, 50, 50}, outcomeOfX(c.replay(JSON{"scope": "queues"})))

	c.Do("PUT", cluster+"/queues/root.b", JSON{
		"defaultLabel": "gpu", "shares": JSON{capacity.DefaultPartition: JSON{"capacity": 50}, "gpu": JSON{"capacity": 100}},
	}).OK()
	b := c.replay(JSON{}).Items[2]
	assert.Equal(t, []any{"root.b", "gpu", 100.0}, []any{b.Queue, b.MovesTo, b.After.MemoryMB})
}

func TestAnApproverIsShownWhatWasRequestedAndNotTheDraft(t *testing.T) {
	c := withStarvedQueue(t)
	c.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	c.Save(cluster, "rm", teamsWith("80", "20"))
	requested := apptest.As[httpapi.Deployment](c.Do("POST", cluster+"/deploy", nil))
	require.EqualValues(t, "pendingApproval", requested.State)
	c.Save(cluster, "rm", teamsWith("20", "80"))
	assert.Equal(t, []float64{250, 400, 50, 0}, outcomeOfX(c.replay(JSON{"deployment": requested.ID})))

	other := deployedCluster(t, packageServer.NewTenant(t), teamsWith("50", "50"))
	assert.Equal(t, http.StatusNotFound, other.Do("POST", cluster+"/replay", JSON{"deployment": requested.ID}).Status)
}

func TestDemandFollowsARenamedQueue(t *testing.T) {
	c := withStarvedQueue(t)
	c.Do("POST", cluster+"/queues/root.a/rename", JSON{"name": "c"}).OK()
	renamed := c.replay(JSON{})
	assert.Equal(t, []float64{250, 250, 50, 50}, outcomeOfX(renamed))
	require.Len(t, renamed.Items, 3)
	assert.Equal(t, []string{"root.a.x", "root.c.x", ""}, []string{renamed.Items[0].Queue, renamed.Items[0].RenamedTo, renamed.Items[0].Fate})
	assert.Empty(t, c.replay(JSON{"subtree": "root.b"}).Items[0].RenamedTo)

	proposal := apptest.As[yarnapi.Proposal](c.Do("POST", cluster+"/propose-shares", c.over(JSON{})))
	assert.Zero(t, proposal.Replay.ShortMinutesAfter)
	assert.Equal(t, c.replay(JSON{}), proposal.Replay)
}

func TestAnOpenWindowNeitherHidesAnEditNorEntersAProposal(t *testing.T) {
	c := withStarvedQueue(t)
	withoutWindow := apptest.As[yarnapi.Proposal](c.Do("POST", cluster+"/propose-shares?dryRun=true", c.over(JSON{})))
	awaitWindows := func(count int) {
		testenv.Await(t, func() bool {
			status := c.Get(cluster).Status
			return len(status.Windows) == count && status.ActiveDeployment == nil
		}, time.Minute, 20*time.Millisecond)
	}
	c.Do("PUT", cluster+"/timetables/night", JSON{"from": time.Now().Add(-time.Minute), "until": time.Now().Add(time.Hour), "patch": []JSON{
		{"path": "queues[root.a.x].shares[DEFAULT_PARTITION].capacity", "value": "20"},
		{"path": "queues[root.a.y].shares[DEFAULT_PARTITION].capacity", "value": "80"},
	}}).OK()
	awaitWindows(1)
	assert.Equal(t, []float64{250, 250, 50, 50}, outcomeOfX(c.replay(JSON{})))
	assert.Equal(t, withoutWindow.Shares, apptest.As[yarnapi.Proposal](c.Do("POST", cluster+"/propose-shares?dryRun=true", c.over(JSON{}))).Shares)

	c.Save(cluster, "rm", teamsWith("80", "20"))
	assert.Equal(t, []float64{250, 400, 50, 0}, outcomeOfX(c.replay(JSON{})))
	c.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	requested := JSON{"deployment": apptest.As[httpapi.Deployment](c.Do("POST", cluster+"/deploy", nil)).ID}
	assert.Equal(t, []float64{250, 400, 50, 0}, outcomeOfX(c.replay(requested)))
	c.Do("DELETE", cluster+"/timetables/night", nil).OK()
	awaitWindows(0)
	assert.Equal(t, []float64{250, 400, 50, 0}, outcomeOfX(c.replay(requested)), "the window has closed since the request")
}

func TestAReplayRefusesWhatItCannotAnswer(t *testing.T) {
	c := withStarvedQueue(t)
	for code, body := range map[string]JSON{
		"replayPeriodEmpty":     {"since": time.Now().Add(time.Hour)},
		"replayDeploymentAlone": {"deployment": c.Get(cluster).Status.LastDeployment.ID, "scope": "labels"},
		"unknownScope":          {"scope": "shares"},
	} {
		c.Do("POST", cluster+"/replay", body).Refused(http.StatusUnprocessableEntity, code)
	}
	assert.Equal(t, http.StatusUnprocessableEntity, c.Do("POST", cluster+"/replay", JSON{"spec": JSON{"queues": 1}}).Status)
	c.Do("POST", cluster+"/replay", JSON{"spec": JSON{"scheduler": "fair"}}).Refused(http.StatusConflict, "replayNeedsCapacityScheduler")

	longAgo := JSON{"until": time.Now().AddDate(0, -1, 0)}
	empty := apptest.As[yarnapi.Replay](c.Do("POST", cluster+"/replay", longAgo))
	assert.Empty(t, empty.Items)
	assert.Equal(t, "replayPeriodShortened", empty.Notes[0].Code)
	c.Do("POST", cluster+"/propose-shares", longAgo).Refused(http.StatusConflict, "proposalNeedsHistory")
	c.Do("POST", cluster+"/propose-shares", JSON{"subtree": "root.z"}).Refused(http.StatusUnprocessableEntity, capacity.NoSuchQueue.Code())
	c.Do("POST", cluster+"/propose-shares", nil, "If-Match", `"1"`).Refused(http.StatusPreconditionFailed, "staleRevision")
	c.Save(cluster, "rm", teamsWith("80", "50"))
	c.Do("POST", cluster+"/propose-shares", nil).Refused(http.StatusConflict, "proposalNeedsValidDraft")
}

func TestAProposalIsAnOrdinaryDraftWithItsReplay(t *testing.T) {
	c := withStarvedQueue(t)
	before := c.Get(cluster)
	tried := apptest.As[yarnapi.Proposal](c.Do("POST", cluster+"/propose-shares?dryRun=true", c.over(JSON{})))
	assert.Equal(t, before.Revision, c.Get(cluster).Revision)

	saved := apptest.As[yarnapi.Proposal](c.Do("POST", cluster+"/propose-shares", c.over(JSON{})))
	assert.Equal(t, tried.Shares, saved.Shares)
	assert.Equal(t, tried.Resource.Spec, c.Get(cluster).Spec)
	assert.Equal(t, c.replay(JSON{}), saved.Replay)
	assert.Equal(t, []int{50, 0}, []int{saved.Replay.ShortMinutesBefore, saved.Replay.ShortMinutesAfter})
	assert.Equal(t, "90", capacity.SpecOf(saved.Resource.Spec).Queues[3].Shares[capacity.DefaultPartition].Maximum)

	c.Deploy(cluster, nil)
	again := apptest.As[yarnapi.Proposal](c.Do("POST", cluster+"/propose-shares", c.over(JSON{})))
	assert.Empty(t, again.Shares)
	assert.Equal(t, saved.Resource.Revision, again.Resource.Revision)
}

func TestADelegatesProposalStaysInTheirSubtree(t *testing.T) {
	c := withStarvedQueue(t)
	proposal := apptest.As[yarnapi.Proposal](c.Delegate("ann", cluster, "root.a").Do("POST", cluster+"/propose-shares", c.over(JSON{})))
	require.Len(t, proposal.Shares, 2)
	assert.Equal(t, []string{"root.a.x", "root.a.y"}, []string{proposal.Shares[0].Queue, proposal.Shares[1].Queue})
}
