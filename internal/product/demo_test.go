package product_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/bmrapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

func TestTheDemoHasALabelledUserForEachRole(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory, func(config *app.Config) { config.Teams.OIDC = access.OIDCConfig{} })
	assert.Equal(t, teamsapi.SignInMethods{SingleSignOn: true, Simulated: true, Demo: true}, apptest.As[teamsapi.SignInMethods](s.Nobody().Do("GET", "/auth/methods", nil)))
	as := func(user string) []teamsapi.Membership {
		b := s.Browser()
		page := b.Visit(s.URL + "/api/v1/auth/oidc/start")
		require.True(t, strings.HasPrefix(page, "/"), "the provider's page is on the console's origin")
		b.Visit(b.Visit(s.URL + page + "&login_hint=" + user))
		return sitetest.Me(b).Tenants
	}
	for _, role := range []access.Role{access.Viewer, access.Editor, access.Operator, access.Admin} {
		assert.Equal(t, role, as(string(role))[0].Role)
	}
	assert.Equal(t, "root.ml", as("delegate")[0].Delegations[0].Subtree)
	assert.Empty(t, as("newcomer"))
}

func TestTheDemoAccountSurvivesARestart(t *testing.T) {
	t.Parallel()
	first := apptest.Start(t, demo.InstallWithoutHistory)
	first.Deploy("autoscale-configs/weather", nil)
	first.App.Close()

	second := apptest.Start(t, demo.InstallWithoutHistory, func(config *app.Config) {
		config.DataDir, config.DatabaseURL, config.DatabaseOwnerURL = first.App.DataDir, first.Database.URL, first.Database.OwnerURL
	})
	samples := apptest.As[httpapi.Page[engine.Resource]](second.Do("GET", "resources?connection=sandbox-alibaba", nil)).Items
	require.Len(t, samples, 8)
	for _, sample := range samples {
		ref := sample.Kind + "/" + sample.Name
		assert.Empty(t, sample.Problems, ref)
		assert.Equal(t, "none", second.Refresh(ref).Resource.Status.Drift, ref)
		assert.Empty(t, second.Plan(ref, nil).Changes, ref)
	}
}

func TestEveryAddressThatTheDemosBMRProposesAnswers(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, demo.InstallWithoutHistory)
	const clusters = "connections/sandbox-bmr/bmr/clusters"
	listed := apptest.As[bmrapi.BmrClusterList](s.Do("GET", clusters, nil)).Items
	require.Len(t, listed, 3)
	for _, cluster := range listed {
		urls := apptest.As[bmrapi.BmrClusterDetail](s.Do("GET", clusters+"/"+cluster.ID, nil)).ProposedURLs
		require.Len(t, urls, 1)
		require.Contains(t, urls[0], "//127.0.0.1:")
		s.Connect(cluster.Name, "yarn", apptest.JSON{"urls": urls, "user": "yarn"})
		s.Do("POST", "connections/"+cluster.Name+"/test", nil).OK()
	}
}

func TestTheDemosOperatorServesASecondTenant(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, demo.InstallWithoutHistory)
	const cluster = "yarn-clusters/borrowed"
	bmr := apptest.As[struct {
		Settings apptest.JSON `json:"bmr"`
	}](s.Do("GET", "connections/sandbox-bmr", nil))
	second := s.NewTenant("second")
	second.Connect("own", "yarn", bmr.Settings["resourceManager"])
	second.Pull(cluster, apptest.JSON{"connection": "own"})
	second.Do("PUT", cluster+"/label-scheduling", apptest.JSON{"enabled": false}).OK()
	started := second.Do("POST", cluster+"/deploy", apptest.JSON{"confirm": "borrowed"})
	testenv.Await(t, func() bool { return second.Await(started).State == change.Succeeded }, time.Minute, 200*time.Millisecond)
	assert.Equal(t, false, second.Refresh(cluster).Live.Spec["labelScheduling"])
	assert.Equal(t, true, s.Refresh("yarn-clusters/analytics").Live.Spec["labelScheduling"], "no other cluster is restarted")
}

func TestTheDemosOperatorCarriesOutTheLabelSwitch(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, demo.InstallWithoutHistory)
	const cluster = "yarn-clusters/warehouse"
	s.Do("PUT", cluster+"/label-scheduling", apptest.JSON{"enabled": false}).OK()
	started := s.Do("POST", cluster+"/deploy", apptest.JSON{"confirm": "warehouse"})
	testenv.Await(t, func() bool { return s.Await(started).State == change.Succeeded }, time.Minute, 200*time.Millisecond)
	assert.Equal(t, false, s.Refresh(cluster).Live.Spec["labelScheduling"])
}
