package product_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/store"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

var etl = JSON{"subtree": "root.etl"}

// divided is a cluster whose root.etl has one sub-queue and a delegate.
type divided struct {
	*apptest.Server
	sim      *yarnsim.Sim
	delegate *apptest.Client
}

func startDivided(t *testing.T) divided {
	t.Parallel()
	sim := yarnsim.New(yarnsim.Config{Queues: map[string]string{
		capacity.KeyPrefix + "root.queues": "etl,web", capacity.KeyPrefix + "root.etl.capacity": "40", capacity.KeyPrefix + "root.web.capacity": "60",
		capacity.KeyPrefix + "root.etl.queues": "night", capacity.KeyPrefix + "root.etl.night.capacity": "100",
	}})
	manager := httptest.NewServer(sim)
	t.Cleanup(manager.Close)
	server := packageServer.NewTenant(t)
	server.Connect("rm", "yarn", JSON{"urls": []string{manager.URL}, "user": "yarn"})
	server.Pull(cluster, JSON{"connection": "rm"})
	return divided{server, sim, server.Delegate("etl-team", cluster, "root.etl")}
}

// edit saves a change of one queue.
func (d divided) edit(who *apptest.Client, path string, change func(*capacity.Queue)) {
	spec := capacity.SpecOf(d.Get(cluster).Spec)
	for i := range spec.Queues {
		if spec.Queues[i].Path == path {
			change(&spec.Queues[i])
		}
	}
	who.Save(cluster, "rm", spec)
}

func shareOf(share, maximum string) func(*capacity.Queue) {
	return func(q *capacity.Queue) {
		q.Shares[capacity.DefaultPartition] = capacity.Share{Capacity: share, Maximum: maximum}
	}
}

func parallelApps(most string) func(*capacity.Queue) {
	return func(q *capacity.Queue) { q.Properties = map[string]string{"max-parallel-apps": most} }
}

func (d divided) live(key string) string {
	return capacity.SpecOf(d.Refresh(cluster).Live.Spec).Keys()[capacity.KeyPrefix+key]
}

func TestAnOperatorsSubtreeCarriesItsTopsOwnEditsAndNoOthers(t *testing.T) {
	d := startDivided(t)
	d.edit(d.Client, "root.etl", shareOf("40", "70"))
	d.edit(d.Client, "root.etl", parallelApps("5"))
	d.edit(d.Client, "root.web", parallelApps("9"))
	require.NoError(t, d.sim.EditQueues(map[string]string{"root.etl.capacity": "30", "root.web.capacity": "70"}, nil))

	d.Deploy(cluster, etl)
	require.Equal(t, "70", d.live("root.etl.maximum-capacity"))
	require.Equal(t, "5", d.live("root.etl.max-parallel-apps"))
	require.Equal(t, "30", d.live("root.etl.capacity"), "drift in a setting that was not edited stays")
	require.Empty(t, d.live("root.web.max-parallel-apps"))
	require.Len(t, d.Refresh(cluster).Pending, 1)
}

func TestASubtreeWhoseShareNeedsItsSiblingsIsRefused(t *testing.T) {
	d := startDivided(t)
	d.edit(d.Client, "root.etl", shareOf("50", ""))
	d.edit(d.Client, "root.web", shareOf("50", ""))

	refusal := d.Do("POST", cluster+"/deploy", etl)
	refusal.Refused(http.StatusUnprocessableEntity, "sharesAbove100")
	refusal.Refused(http.StatusUnprocessableEntity, "topEditsCarried")
	d.Deploy(cluster, JSON{"subtree": "root"})
	require.Equal(t, "50", d.live("root.etl.capacity"))
}

func TestADelegatesDeployLeavesTheTopsEditsPendingThroughApprovalAndRetry(t *testing.T) {
	d := startDivided(t)
	d.edit(d.Client, "root.etl", shareOf("40", "70"))
	d.edit(d.delegate, "root.etl.night", parallelApps("3"))
	d.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	approver, operator := d.Person("approver", "operator"), d.Person("operator", "operator")

	plan := d.delegate.Plan(cluster, etl)
	apptest.Find(t, plan.Problems, "topEditsLeft")
	request := func() httpapi.Deployment {
		return apptest.As[httpapi.Deployment](d.delegate.Do("POST", cluster+"/deploy", JSON{"subtree": "root.etl", "digest": plan.Digest}, "Idempotency-Key", "k"))
	}
	first := request()
	require.Equal(t, first.ID, request().ID)
	d.Do("POST", lamptest.DeploymentPath(first)+"/cancel", nil).OK()

	retried := d.Await(operator.Do("POST", lamptest.DeploymentPath(first)+"/retry", nil))
	require.Equal(t, change.PendingApproval, retried.State)
	done := d.Succeed(approver.Do("POST", lamptest.DeploymentPath(retried)+"/approve", nil))
	apptest.Find(t, done.Warnings, "topEditsLeft")
	require.Equal(t, "3", d.live("root.etl.night.max-parallel-apps"))
	require.Empty(t, d.live("root.etl.maximum-capacity"))
	require.Len(t, d.Refresh(cluster).Pending, 1)

	whole := d.Await(operator.Do("POST", lamptest.DeploymentPath(first)+"/retry", JSON{"digest": operator.Plan(cluster, etl).Digest}))
	d.Succeed(approver.Do("POST", lamptest.DeploymentPath(whole)+"/approve", nil))
	require.Equal(t, "70", d.live("root.etl.maximum-capacity"))
}

func TestAClassThatAnOperatorGaveTheTopDoesNotBlockItsDelegate(t *testing.T) {
	d := startDivided(t)
	d.edit(d.Client, "root.etl", func(q *capacity.Queue) { q.Properties = map[string]string{"ordering-policy": "com.example.Ours"} })
	d.edit(d.delegate, "root.etl.night", parallelApps("3"))

	d.delegate.Deploy(cluster, etl)
	require.Empty(t, d.live("root.etl.ordering-policy"))
	require.NotEmpty(t, d.Refresh(cluster).Pending)
}

func TestADelegateDividesAndDeploysOnlyTheirSubtree(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory)
	const cluster = "yarn-clusters/analytics"
	s.Do("POST", "delegations", JSON{"group": "analysts", "resource": lamp, "subtree": "light"}).Refused(http.StatusUnprocessableEntity, "notDelegable")
	absent := s.Do("POST", "delegations", JSON{"group": "analysts", "resource": cluster, "subtree": "root.absent"})
	assert.Equal(t, http.StatusUnprocessableEntity, absent.Status)
	input := JSON{"group": "analysts", "resource": cluster, "subtree": "root.ml"}
	delegation := apptest.As[teamsapi.Delegation](s.Do("POST", "delegations", input))
	s.Do("POST", "delegations", input).Refused(http.StatusConflict, "alreadyDelegated")

	b := s.SignedIn("analyst")
	assert.Equal(t, []teamsapi.Membership{{Name: "demo", DisplayName: "Demo", Role: access.Viewer, Delegations: []store.DelegatedSubtree{delegation.DelegatedSubtree}}}, sitetest.Me(b).Tenants)
	// set saves the draft with one more key in a queue.
	set := func(who sitetest.Caller, path, key string) apptest.Reply {
		r := s.Get(cluster)
		for _, queue := range r.Spec["queues"].([]any) {
			if queue := queue.(JSON); queue["path"] == path {
				properties, _ := queue["properties"].(JSON)
				if properties == nil {
					properties = JSON{}
				}
				properties[key], queue["properties"] = "77", properties
			}
		}
		return who.Do("PUT", cluster, JSON{"connection": r.Connection, "spec": r.Spec})
	}
	assert.Equal(t, http.StatusForbidden, set(b, "root.default", "max-parallel-apps").Status)
	set(b, "root.ml.training", "max-parallel-apps").OK()
	set(s, "root.default", "max-parallel-apps").OK()
	b.Do("PUT", lamp, JSON{"connection": "shop", "spec": JSON{"dials": JSON{}}}).Refused(http.StatusForbidden, "roleNeeded")
	b.Do("POST", cluster+"/deploy", JSON{}).Refused(http.StatusForbidden, "notDelegated")
	s.Succeed(b.Do("POST", cluster+"/deploy", JSON{"subtree": "root.ml"}))
	left := jsonText(t, s.Plan(cluster, nil).Changes)
	assert.Contains(t, left, "root.default", "someone else's pending edit stays pending")
	assert.NotContains(t, left, "root.ml")
	assert.NotEmpty(t, s.Audit("audit?refused=true&actor=analyst&subject="+cluster))

	// What they may not save, they may not deploy either, whoever saved it.
	set(b, "root.ml.training", "priority").Refused(http.StatusForbidden, "outsideDelegatedQueues")
	set(s, "root.ml.training", "priority").OK()
	b.Do("POST", cluster+"/deploy", JSON{"subtree": "root.ml"}).Refused(http.StatusForbidden, "outsideDelegatedQueues")

	s.Do("DELETE", "delegations/"+delegation.ID.String(), nil).OK()
	b.Do("GET", cluster, nil).Refused(http.StatusNotFound, "notFound")
}
