package teamsapi_test

import (
	"encoding/csv"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

func actions(entries []teamsapi.AuditEntry) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Action)
	}
	return names
}

func TestTheLogHasWritesSignInsAndRefusals(t *testing.T) {
	s := sitetest.Start(t)
	s.NewTenant("other")
	s.Do("PUT", "groups/analysts", JSON{"role": "editor"}).OK()
	b := s.SignedIn("analyst")
	b.Do("PUT", lamp, JSON{"connection": "shop", "spec": JSON{"dials": JSON{"light": 2}}}).OK()
	refusal := b.Do("POST", lamp+"/deploy", JSON{})
	b.Do("GET", "/tenants/other/gadgets", nil).Refused(http.StatusNotFound, "notFound")

	entries := s.Audit("audit?actor=analy")
	require.Equal(t, []string{"request.refuse", "resource.save", "session.start"}, actions(entries))
	refused := entries[0]
	assert.Equal(t, []any{sitetest.Me(b).PersonID, "127.0.0.1", refusal.Header.Get("X-Request-Id"), lamp, true, JSON{"code": "roleNeeded", "operation": "deployResource"}},
		[]any{refused.PersonID.String(), refused.Address, refused.RequestID, refused.Subject, refused.Refused, refused.Detail})
	assert.Equal(t, "tenants/other/gadgets", s.Audit("/audit?refused=true")[0].Subject)
	assert.Equal(t, []string{"tenant.save"}, actions(s.Audit("/tenants/other/audit")), "another tenant learns nothing of it")

	saved := url.QueryEscape(entries[1].At.Format(time.RFC3339Nano))
	for filter, want := range map[string][]string{
		"refused=true":                 {"request.refuse"},
		"action=group":                 {"group.save"},
		"action=resource.save":         {"resource.save", "resource.save"},
		"subject=" + lamp:              {"request.refuse", "resource.save", "resource.save"},
		"since=" + saved:               {"request.refuse", "resource.save"},
		"actor=Analyst&until=" + saved: {"session.start"},
		"actor=%25":                    nil,
	} {
		assert.Equal(t, want, actions(s.Audit("audit?"+filter)), filter)
	}
}

func TestARefusedWriteIsAuditedAndARefusedQuestionIsNot(t *testing.T) {
	s := sitetest.Start(t)
	draft := JSON{"spec": JSON{"dials": JSON{"light": 2}}}
	s.Do("PUT", lamp, draft, "If-Match", `"7"`).Refused(http.StatusPreconditionFailed, "staleRevision")
	s.Do("POST", lamp+"/deploy", JSON{"digest": "old"}).Refused(http.StatusConflict, "planStale")
	s.Do("DELETE", lamp, nil).Refused(http.StatusUnprocessableEntity, "fieldMissing")

	s.Do("PUT", lamp+"?dryRun=true", draft, "If-Match", `"7"`).Refused(http.StatusPreconditionFailed, "staleRevision")
	s.Do("POST", lamp+"/plan", JSON{"scope": "absent"}).Refused(http.StatusUnprocessableEntity, "unknownScope")
	s.Do("GET", "people", nil).Refused(http.StatusUnprocessableEntity, "fieldMissing")

	var details []JSON
	for _, entry := range s.Audit("audit?refused=true") {
		details = append(details, entry.Detail)
	}
	assert.Equal(t, []JSON{
		{"operation": "deleteResource", "code": "fieldMissing"},
		{"operation": "deployResource", "code": "planStale"},
		{"operation": "saveResource", "code": "staleRevision"},
	}, details)
}

func TestStrangersCannotFillTheLog(t *testing.T) {
	s := sitetest.Start(t)
	const attempts = 100
	for range attempts {
		s.Holding("guess").Do("GET", "gadgets/"+strings.Repeat("长", 500)+"%00%ff", nil).Refused(http.StatusUnauthorized, "unauthenticated")
	}
	entries := s.Audit("/audit?refused=true&limit=500")
	assert.InDelta(t, 20, len(entries), 3)
	assert.Equal(t, "anonymous", entries[0].Actor)
	assert.LessOrEqual(t, len(entries[0].Subject), 300)
}

func TestExportsAreWholeAndTextStaysText(t *testing.T) {
	s := sitetest.Start(t)
	names := []string{`=HYPERLINK("http://example.com")`, "+1", "-1", "@SUM(A1)", " =1", "＝1", "\t1"}
	for _, name := range append(names, "运维, \"组\"\n第二行") {
		s.Person(name, "editor").Do("GET", "members", nil).Refused(http.StatusForbidden, "roleNeeded")
	}
	reply := s.Do("GET", "audit/export?format=csv&refused=true", nil).OK()
	assert.Equal(t, `attachment; filename="audit-acme.csv"`, reply.Header.Get("Content-Disposition"))
	text, marked := strings.CutPrefix(string(reply.Body), "\ufeff")
	assert.True(t, marked)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	want, got := []string{"actor", "运维, \"组\"\n第二行"}, []string{}
	for _, name := range names {
		want = append(want, "'"+name)
	}
	for _, row := range rows {
		got = append(got, row[2])
	}
	assert.ElementsMatch(t, want, got)

	s.SQL(`INSERT INTO audit_entries (tenant_id, actor, address, request_id, action, subject, refused, detail)
		SELECT id, '=bulk', '', '', 'bulk.add', n::text, false, '{}' FROM tenants, generate_series(1, 1201) n`)
	subjects := map[string]bool{}
	for line := range strings.Lines(string(s.Do("GET", "audit/export?action=bulk", nil).OK().Body)) {
		var entry teamsapi.AuditEntry
		require.NoError(t, json.Unmarshal([]byte(line), &entry))
		require.Equal(t, "=bulk", entry.Actor)
		subjects[entry.Subject] = true
	}
	assert.Len(t, subjects, 1201)
	assert.Equal(t, 1202, strings.Count(string(s.Do("GET", "audit/export?action=bulk&format=csv", nil).OK().Body), "\n"))
}

func TestEveryChangeOfAccessIsAudited(t *testing.T) {
	s := sitetest.Start(t)
	person := s.Person("someone", "viewer")
	id := sitetest.Me(person).PersonID
	person.Do("DELETE", "personal-tokens/"+sitetest.Me(person).TokenID.String(), nil).OK()
	s.Do("DELETE", "members/"+id, nil).OK()
	s.Do("PUT", "groups/g", JSON{"role": "viewer"}).OK()
	s.Do("PUT", "groups/g", JSON{"role": "editor"}).OK()
	s.Do("DELETE", "groups/g", nil).OK()
	entries := apptest.As[httpapi.Page[teamsapi.AuditEntry]](s.Do("GET", "audit?limit=8", nil)).Items
	assert.Equal(t, []string{"group.remove", "group.save", "group.save", "member.remove", "token.revoke", "token.create", "token.approve", "member.save"}, actions(entries))
	assert.Equal(t, JSON{"name": "g", "from": "viewer", "to": "editor"}, entries[1].Detail)
}

func TestASearchFindsResourcesFieldsAndPeople(t *testing.T) {
	s := sitetest.Start(t)
	s.Do("PUT", "groups/leads", JSON{"role": "admin"}).OK()
	lead := s.SignedIn("lead")
	script := s.Holding(sitetest.MakeToken(lead, JSON{"role": "operator"}).Text)
	s.Deploy(lamp, nil)
	script.Save(lamp, "shop", JSON{"dials": JSON{"light": 1, "root.ml": 2}})
	script.Deploy(lamp, nil)
	s.Do("PUT", "members/"+sitetest.Me(lead).PersonID, JSON{"role": "viewer"}).OK()

	for search, want := range map[string][]string{
		"LAMP resource.": {"resource.save", "resource.save"},
		"root.ml":        {"deployment.request", "resource.save"},
		"team lead":      {"member.save", "deployment.request", "resource.save", "token.create", "session.start"},
		"lead root.ml":   {"deployment.request", "resource.save"},
		"%":              nil,
		"l_mp":           nil,
	} {
		query := "search=" + url.QueryEscape(search)
		found := s.Audit("audit?" + query)
		assert.Equal(t, want, actions(found), search)
		assert.Equal(t, len(want), strings.Count(string(s.Do("GET", "audit/export?"+query, nil).OK().Body), "\n"), search)
	}
	byToken := s.Audit("audit?search=root.ml")[0]
	assert.Equal(t, []string{"token script", "Team lead"}, []string{byToken.Actor, byToken.PersonName})
	assert.Contains(t, string(s.Do("GET", "audit/export?format=csv&search=root.ml", nil).OK().Body), ",Team lead,")
	assert.Equal(t, "Team lead", s.Audit("audit?action=member.save")[0].SubjectName)
}

func TestNamesakesAreToldApart(t *testing.T) {
	s := sitetest.Start(t)
	first, second := sitetest.Me(s.SignedIn("analyst")), sitetest.Me(s.SignedIn("namesake"))
	require.Len(t, s.Audit("/audit?search=shared@example.com"), 2)
	for _, person := range []teamsapi.Me{first, second} {
		entries := s.Audit("/audit?personId=" + person.PersonID)
		require.Len(t, entries, 1)
		assert.Equal(t, []string{person.PersonID, "Analyst", "shared@example.com"}, []string{entries[0].PersonID.String(), entries[0].PersonName, entries[0].PersonEmail})
	}
	s.Do("GET", "audit?personId=analyst", nil).Refused(http.StatusUnprocessableEntity, "invalidField")

	for _, id := range []string{first.PersonID, "mistyped"} {
		s.WithRole("viewer").Do("GET", "members/"+id, nil).Refused(http.StatusForbidden, "roleNeeded")
	}
	assert.Empty(t, s.Audit("audit?search=Analyst"), "asking for an ID does not reveal whose it is")
}

func TestOnlyAnAdminFindsEmailAddressesInTheLog(t *testing.T) {
	s := sitetest.Start(t)
	var namesakes []string
	for _, user := range []string{"analyst", "namesake"} {
		person := s.SignedIn(user)
		id := sitetest.Me(person).PersonID
		s.Do("PUT", "members/"+id, JSON{"role": "viewer"}).OK()
		person.Do("GET", "members", nil).Refused(http.StatusForbidden, "roleNeeded")
		namesakes = append(namesakes, id)
	}
	operator := s.WithRole("operator")
	for _, path := range []string{"audit", "audit/export", "audit/export?format=csv"} {
		assert.Contains(t, string(s.Do("GET", path, nil).OK().Body), "shared@example.com", path)
		shown := string(operator.Do("GET", path, nil).OK().Body)
		assert.NotContains(t, shown, "shared@", path)
		for _, id := range namesakes {
			assert.Contains(t, shown, id, "their IDs still tell them apart")
		}
	}
	assert.Len(t, s.Audit("audit?search=shared@"), 2)
	assert.Empty(t, operator.Do("GET", "audit/export?search=shared@", nil).OK().Body, "a search must not spell an address out")
}
