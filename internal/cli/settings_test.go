package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

// settings has a manifest of each kind, with the route that saves it and the one that reads it.
var settings = []struct{ kind, saveRoute, readPath, text string }{
	{"connections", "saveConnection", "connections/cloud", `name: cloud
secretsFromEnv: {alibaba.accessKeySecret: TEST_CLOUD_SECRET}
spec: {type: alibaba, alibaba: {region: cn-hangzhou, accessKeyId: LTAIexample, endpoint: SERVER}}`},
	{"policy", "savePolicy", "policy", `spec:
  approval: {aboveHourlyCost: 0050}
  approvalFor: [{resources: [tensorboards/*], all: true, approvers: [leads]}]`},
	{"freezes", "saveFreeze", "freezes/launch", `name: launch
spec: {reason: Launch, from: 2099-03-01 00:00:00+08:00, until: 2099-03-02T00:00:00+0800}`},
	{"channels", "saveChannel", "channels/ops", `name: ops
secretsFromEnv: {url: TEST_HOOK}
spec: {type: slack, events: [queueIdle]}`},
	{"delegations", "createDelegation", "delegations", `spec: {group: 007, resource: yarn-clusters/analytics, subtree: root.ml}`},
	{"timetables", "saveTimetable", "yarn-clusters/analytics/timetables/new-year", `name: new-year
spec:
  resource: yarn-clusters/analytics
  cron: 0 0 1 1 *
  timeZone: UTC
  patch: [{path: "queues[root.bi].shares[DEFAULT_PARTITION].maximum", value: 75}]`},
}

func withSettings(t *testing.T) (*apptest.Server, string) {
	server, dir := apptest.Start(t, demo.InstallWithoutHistory), t.TempDir()
	t.Setenv("TEST_CLOUD_SECRET", "hush-cloud")
	t.Setenv("TEST_HOOK", server.URL+"/hush-hook")
	for _, s := range settings {
		write(t, dir, s.kind+".yaml", "kind: "+s.kind+"\n"+strings.ReplaceAll(s.text, "SERVER", server.URL))
	}
	return server, dir
}

func effectsOf(t *testing.T, p printed) map[string]string {
	effects := map[string]string{}
	for _, r := range decoded[outcome](t, p).Resources {
		effects[r.Kind] = r.Effect
	}
	return effects
}

func TestSettingsFromManifests(t *testing.T) {
	server, dir := withSettings(t)
	u, viewer := as(t, server.Client), as(t, server.WithRole("viewer"))
	read := func(path string) string {
		if reply := server.Do("GET", path, nil); reply.Status != 404 {
			return string(reply.OK().Body)
		}
		return "(absent)"
	}
	everything := func() (all string) {
		for _, s := range settings {
			all += read(s.readPath)
		}
		return all + read("audit?action=manifests") + read("audit?action=channel") + read("audit?action=timetable")
	}
	user{t: t}.run(0, "validate", dir)

	t.Log("Each needs the role that its own route declares, and a refusal saves none.")
	document := apptest.As[struct {
		Paths map[string]map[string]struct {
			OperationID string
			Role        string `json:"x-role"`
		}
	}](server.Do("GET", "/openapi.json", nil))
	roles := map[string]string{}
	for _, operations := range document.Paths {
		for _, operation := range operations {
			roles[operation.OperationID] = operation.Role
		}
	}
	before, editor := everything(), as(t, server.WithRole("editor"))
	for _, s := range settings {
		require.Contains(t, editor.run(1, "apply -f", filepath.Join(dir, s.kind+".yaml")).err, "needs the role "+roles[s.saveRoute]+".")
	}
	last := write(t, dir, "last.yaml", "kind: delegations\nspec: {group: g, resource: yarn-clusters/analytics, subtree: root.absent}")
	require.Contains(t, u.run(1, "apply -f", dir).err, "last.yaml")
	require.NoError(t, os.Remove(last))
	page := viewer.run(0, "plan -o markdown -f", dir).out
	require.Contains(t, page, "channels/ops: would be created")
	require.Equal(t, before, everything())

	applied := u.run(0, "apply -o json -f", dir)
	require.Equal(t, map[string]string{
		"connections": "create", "policy": "update", "freezes": "create", "channels": "create", "delegations": "create", "timetables": "create",
	}, effectsOf(t, applied))
	require.NotContains(t, page+applied.out+applied.err+everything()+read("audit"), "hush")
	for _, part := range []string{`"secrets":["accessKeySecret"]`, `"aboveHourlyCost":"0050"`, `"approvers":["leads"]`, `"from":"2099-03-01T00:00:00+08:00","until":"2099-03-02T00:00:00+08:00"`, `"secrets":["url"]`, `"group":"007"`, `"cron":"0 0 1 1 *"`} {
		require.Contains(t, everything(), part)
	}
	for _, action := range []string{"connection.save", "policy.save", "freeze.save", "channel.save", "delegation.create", "timetable.save"} {
		require.Contains(t, read("audit?actor="+nameOf(server.Client)[:4]+"&action="+action), action)
	}

	t.Log("Applying them again changes nothing, and a viewer cannot test a guess at a secret.")
	before = everything()
	u.run(0, "plan --exit-code -f", dir)
	u.run(0, "apply -f", dir)
	require.Equal(t, before, everything())
	right := viewer.run(0, "plan -o json -f", dir).out
	t.Setenv("TEST_CLOUD_SECRET", "another")
	require.Equal(t, right, viewer.run(0, "plan -o json -f", dir).out)
	require.Equal(t, "update", effectsOf(t, u.run(0, "apply -o json -f", dir))["connections"])
	t.Setenv("TEST_CLOUD_SECRET", "")
	viewer.run(0, "plan --exit-code -f", dir)
	require.Contains(t, u.run(1, "apply -f", dir).err, "connections/cloud:alibaba.accessKeySecret is not set")
	t.Setenv("TEST_CLOUD_SECRET", "another")

	t.Log("What another admin has changed or taken back is not undone unasked.")
	other := server.WithRole("admin")
	other.Do("PUT", "channels/ops", JSON{"type": "slack", "events": []string{"queueIdle"}, "url": server.URL + "/hush-rotated"}).OK()
	other.Do("PUT", "policy", JSON{"approval": JSON{"aboveHourlyCost": "5"}}).OK()
	other.Do("DELETE", "yarn-clusters/analytics/timetables/new-year", nil).OK()
	for _, d := range apptest.As[struct{ Items []struct{ ID, Group string } }](server.Do("GET", "delegations", nil)).Items {
		if d.Group == "007" {
			other.Do("DELETE", "delegations/"+d.ID, nil).OK()
		}
	}
	refused := u.run(1, "apply -f", dir).err
	for _, change := range []string{"changed url from", `changed approval.aboveHourlyCost from "0050" to "5"`, "removed timetables/", "removed delegations/"} {
		require.Contains(t, refused, nameOf(other)+" "+change)
	}
	require.NotContains(t, refused, "sealed:")
	u.run(0, "apply --overwrite -f", dir)

	t.Log("Pruning deletes them all, except the policy.")
	for _, s := range settings {
		require.NoError(t, os.Remove(filepath.Join(dir, s.kind+".yaml")))
	}
	require.Contains(t, u.run(0, "apply --prune -f", dir).out, "The policy stays as it is")
	require.Equal(t, 4, strings.Count(everything(), "(absent)"))
	require.NotContains(t, read("delegations"), `"007"`)
	require.Contains(t, read("policy"), "0050")
}

func TestOneApplyBringsAConnectionItsResourceAndItsTimetable(t *testing.T) {
	server, _, u := shop(t)
	provider := new(gadgets.Kind)
	at := time.Now().Add(24 * time.Hour).UTC().Format(time.RFC3339)
	file := write(t, t.TempDir(), "all.yaml", fmt.Sprintf(`kind: timetables
name: dusk
spec: {resource: gadgets/lamp, at: %s, patch: [{path: "dials[glow]", value: 9}]}
---
kind: gadgets
name: lamp
connection: new-shop
spec: {dials: {glow: 1}}
---
kind: connections
name: new-shop
spec: {type: gadget, gadget: {account: %s}}
`, at, accounts.Open(provider).Account))
	require.Contains(t, u.run(3, "plan --exit-code -f", file).out, "cannot be planned until the files are applied")
	require.Equal(t, "deferred", effectsOf(t, u.run(0, "apply -o json -f", file))["timetables"])
	require.Equal(t, "create", effectsOf(t, u.run(0, "apply --deploy -o json -f", file))["timetables"])
	require.Equal(t, map[string]int{"glow": 1}, provider.Dials("lamp"))
	server.Do("GET", lamp+"/timetables/dusk", nil).OK()
	u.run(0, "plan --exit-code -f", file)
	require.Contains(t, u.run(1, "import", file).out, "An import takes only resources")
}

func TestApplyDoesNotUndoWhatATimetableSet(t *testing.T) {
	server, provider, u := shop(t)
	dir := t.TempDir()
	gadget(t, dir, "lamp", JSON{"glow": 1})
	u.run(0, "apply --deploy -f", dir)
	dusk := JSON{"resource": lamp, "patch": []JSON{{"path": "dials[glow]", "value": 9}}}
	// On a busy machine the time can pass before it is saved.
	testenv.Await(t, func() bool {
		dusk["at"] = time.Now().Add(time.Second)
		request := JSON{"manifests": []JSON{{"kind": "timetables", "name": "dusk", "spec": dusk}}}
		reply, err := server.Try("POST", "apply", request)
		return err == nil && reply.Status == 200
	}, time.Minute, 10*time.Millisecond)
	testenv.Await(t, func() bool {
		reply, err := server.Try("GET", lamp, nil)
		return err == nil && strings.Contains(string(reply.Body), `"revision":2,"spec"`)
	}, time.Minute, 50*time.Millisecond)
	require.Contains(t, u.run(1, "apply --deploy -f", dir).err, "timetable dusk changed dials[glow] from 1 to 9")
	require.Equal(t, map[string]int{"glow": 9}, provider.Dials("lamp"))

	text, err := json.Marshal(JSON{"kind": "timetables", "name": "dusk", "spec": dusk})
	require.NoError(t, err)
	require.Contains(t, u.run(0, "apply -f", write(t, t.TempDir(), "dusk.yaml", string(text))).out, "unchanged", "its time has passed")
}

func TestAWindowAndAnEmailChannelAreAppliedOnce(t *testing.T) {
	server, _, u := shop(t)
	dir := t.TempDir()
	gadget(t, dir, "lamp", JSON{"glow": 1})
	write(t, dir, "more.yaml", `kind: channels
name: mail
spec: {type: email, url: "smtp://127.0.0.1:1", from: deck@example.com, to: [ops@example.com], events: [queueIdle]}
---
kind: timetables
name: later
spec: {resource: gadgets/lamp, from: 2099-01-01T00:00:00Z, until: 2099-01-02T00:00:00Z, patch: [{path: "dials[glow]", value: 9}]}
`)
	u.run(0, "apply --deploy -f", dir)
	require.Contains(t, string(server.Do("GET", "channels/mail", nil).OK().Body), `"to":["ops@example.com"]`)
	require.Contains(t, string(server.Do("GET", lamp+"/timetables/later", nil).OK().Body), `"until":"2099-01-02T00:00:00Z"`)
	u.run(0, "plan --exit-code -f", dir)
}

func TestAMalformedSettingIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	for text, cause := range map[string]string{
		"kind: freezes\nname: a\nspec:\n  reason: r\n  until: 2099-03-01":                        `:5: error: "2099-03-01" is not a time with its offset`,
		"kind: freezes\nspec: {reason: r}":                                                       "name is required",
		"kind: freezes\nname: a\nconnection: c\nspec: {reason: r}":                               "are for resources",
		"kind: policy\nspec: {aproval: {}}":                                                      "Did you mean approval?",
		"kind: policy\nspec: {}\n---\nkind: policy\nname: b\nspec: {}":                           "stated twice",
		"kind: channels\nname: a\nspec: {type: pigeon}":                                          "pigeon",
		"kind: channels\nname: a\nsecretsFromEnv: {type: A}\nspec: {type: slack}":                "not a secret field",
		"kind: channels\nname: a\nsecretsFromEnv: {url: CLUSTERDECK_TOKEN}\nspec: {type: slack}": "does not begin with CLUSTERDECK_",
		"kind: channels\nname: a\nsecretsFromEnv: {url: 'https://hush'}\nspec: {type: slack}":    "name of an environment variable",
		"kind: connections\nname: a\nspec: {type: yarn}":                                         "has its settings under yarn",
		"kind: delegations\nspec: {group: g, resource: analytics, subtree: root.a}":              "KIND/NAME",
		"kind: timetables\nname: a\nspec: {resource: a/b, at: 2099-01-01T00:00:00Z}":             "patch is required",
	} {
		out := user{t: t}.run(1, "validate", write(t, t.TempDir(), "a.yaml", text)).out
		require.Contains(t, out, cause)
		require.NotContains(t, out, "hush")
	}
}
