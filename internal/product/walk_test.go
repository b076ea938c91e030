package product_test

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/store"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

type operation struct{ id, method, path string }

// operations reads the document that the server publishes.
func operations(s sitetest.Site) (all []operation) {
	document := apptest.As[struct {
		Paths map[string]map[string]struct{ OperationID string }
	}](s.Do("GET", "/openapi.json", nil))
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for method, described := range document.Paths[path] {
			all = append(all, operation{described.OperationID, strings.ToUpper(method), path})
		}
	}
	return all
}

var parameter = regexp.MustCompile(`\{\w+\}`)

// call fills the path's parameters from values, or else with a name that nothing has.
func (o operation) call(c sitetest.Caller, values map[string]string, body any) apptest.Reply {
	return c.Do(o.method, parameter.ReplaceAllStringFunc(o.path, func(name string) string {
		if value, ok := values[name]; ok {
			return value
		}
		return "absent"
	})+"?seconds=0", body)
}

// refusal is the status that a caller gets from a route that is not for them.
func refusal(who string, allowed audience) int {
	switch {
	case who == nobody, who == forger:
		return http.StatusUnauthorized
	case (who == roleless || who == foreignAdmin) && !slices.Equal(allowed, platformOnly):
		return http.StatusNotFound
	}
	return http.StatusForbidden
}

func TestEveryRouteLetsInExactlyItsAudience(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory)
	const cluster = "analytics"
	callers := map[string]sitetest.Caller{
		nobody: s.Nobody(), forger: s.Holding("cdk_MADEUP"), roleless: s.SignedIn("namesake"),
		foreignAdmin: s.NewTenant("other").WithRole("admin"), platformAdmin: s,
		agent:    s.Holding(sitetest.MakeToken(s, JSON{"role": "agent", "resource": "yarn-clusters/" + cluster}).Text),
		delegate: s.Delegate("delegates", "yarn-clusters/"+cluster, "root.ml"),
	}
	for _, role := range []string{viewer, editor, operator, admin} {
		callers[role] = s.Person(role, role)
	}
	audiences := map[string]audience{}
	for _, expected := range expectations {
		for _, id := range expected.operations {
			audiences[id] = expected.audience
		}
	}
	all := operations(s)
	for _, o := range all {
		require.NotEmpty(t, audiences[o.id], "add %s to the expectations", o.id)
	}
	require.Equal(t, len(all), len(audiences), "an expectation is for a route that is gone")

	// Those who are refused aim at what exists, and leave nothing behind but refusals.
	existing := map[string]string{"{tenant}": s.Tenant, "{kind}": "yarn-clusters", "{name}": cluster, "{id}": s.Deploy(lamp, nil).ID.String(), "{revision}": "1"}
	writes := func() int {
		return strings.Count(string(s.Do("GET", "audit/export", nil).OK().Body), `"refused":false`)
	}
	before := writes()
	for _, o := range all {
		for who, c := range callers {
			if !slices.Contains(audiences[o.id], who) {
				assert.Equal(t, refusal(who, audiences[o.id]), o.call(c, existing, JSON{}).Status, "%s as %s", o.id, who)
			}
		}
	}
	assert.Equal(t, before, writes())

	// Those who are let in aim at what does not, so that each leaves all as it was for the next.
	missing := map[string]string{"{tenant}": s.Tenant, "{kind}": "yarn-clusters", "{id}": store.NewID().String(), "{revision}": "1"}
	for _, o := range all {
		for _, who := range audiences[o.id] {
			c := callers[who]
			if o.id == "signOut" && who == roleless {
				c = s.SignedIn("namesake")
			}
			reply := o.call(c, missing, JSON{})
			assert.NotContains(t, []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusInternalServerError}, reply.Status, "%s as %s: %s", o.id, who, reply.Body)
			assert.NotContains(t, string(reply.Body), `"what":"`+s.Tenant+`"`, "%s as %s", o.id, who)
		}
	}
}

func TestNoRouteUnderTheAPIIsLeftOutOfTheDocument(t *testing.T) {
	s := sitetest.Start(t, product.Install)
	documented := []string{"GET /openapi.json", "GET /docs", "GET /docs.css"} // The document itself is public.
	for _, o := range operations(s) {
		documented = append(documented, o.method+" "+strings.NewReplacer("{", ":", "}", "").Replace(o.path))
	}
	for _, route := range s.App.Server.Echo.Routes() {
		if path, inAPI := strings.CutPrefix(route.Path, httpapi.Prefix); inAPI && route.Method != "echo_route_not_found" {
			assert.True(t, slices.Contains(documented, route.Method+" "+path), "%s %s", route.Method, path)
		}
	}
}

func TestAnotherTenantsIDsAreNotFoundInOnesOwn(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory)
	other := s.NewTenant("other")
	foreignIDs := []string{
		s.Deploy(lamp, nil).ID.String(),
		sitetest.MakeToken(s, JSON{"role": "viewer"}).ID.String(),
		apptest.As[teamsapi.Delegation](s.Do("POST", "delegations", JSON{"group": "g", "resource": "yarn-clusters/analytics", "subtree": "root.ml"})).ID.String(),
		sitetest.Me(s.Person("member", "viewer")).PersonID,
	}
	for _, o := range operations(s) {
		// A person belongs to no one tenant, so saveMember may name any.
		if strings.Contains(o.path, "{id}") && o.id != "saveMember" {
			for _, id := range foreignIDs {
				o.call(other, map[string]string{"{tenant}": "other", "{id}": id}, JSON{}).Refused(http.StatusNotFound, "notFound")
			}
		}
	}
}

func TestATenantWithEveryKindIsDeleted(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory)
	s.Delegate("delegates", "yarn-clusters/analytics", "root.ml")
	s.Do("DELETE", "/tenants/"+s.Tenant+"?confirm="+s.Tenant, nil).OK()
	s.Do("PUT", "/tenants/"+s.Tenant, JSON{}).OK()
	for _, list := range []string{"resources", "connections", "deployments", "delegations", "groups", "timetables", "tokens"} {
		assert.Empty(t, apptest.As[httpapi.Page[JSON]](s.Do("GET", list, nil)).Items, list)
	}
}
