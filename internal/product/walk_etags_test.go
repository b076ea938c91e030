package product_test

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

// contest is something that two people save at once.
type contest struct {
	path string
	// readAt is set for an edit of a draft, whose ETag is its resource's.
	readAt       string
	first, other JSON
	// alwaysThere is set for what a PUT cannot create.
	alwaysThere bool
}

func contests(person string) map[string]contest {
	const cluster, unlabelled = "yarn-clusters/analytics", "yarn-clusters/warehouse"
	connection := func(key string) JSON { return JSON{"type": "gadget", "gadget": JSON{"account": "a", "key": key}} }
	channel := func(secret string) JSON {
		return JSON{"type": "dingtalk", "url": "http://127.0.0.1:1/never-called", "secret": secret, "events": []string{"endingSoon"}}
	}
	timetable := func(light int) JSON {
		return JSON{"cron": "0 0 29 2 *", "timeZone": "UTC", "patch": []JSON{{"path": "dials[light]", "value": light}}}
	}
	freeze := func(reason string) JSON { return JSON{"reason": reason, "until": "2020-01-01T00:00:00Z"} }
	fan := func(speed int) JSON { return JSON{"connection": "shop", "spec": JSON{"dials": JSON{"speed": speed}}} }
	share := func(capacity string) JSON { return JSON{"DEFAULT_PARTITION": JSON{"capacity": capacity}} }
	shares := func(training, notebooks string) JSON {
		return JSON{"shares": JSON{"root.ml.training": share(training), "root.ml.notebooks": share(notebooks)}}
	}
	rules := func(user string) JSON {
		return JSON{"items": []JSON{{"type": "user", "matches": user, "policy": "defaultQueue"}}}
	}
	asAdmin, asViewer := JSON{"role": admin}, JSON{"role": viewer}
	return map[string]contest{
		// These two differ in nothing but a secret.
		"saveConnection": {path: "connections/contested", first: connection("one"), other: connection("two")},
		"saveChannel":    {path: "channels/contested", first: channel("one"), other: channel("two")},

		"savePolicy":        {path: "policy", first: JSON{"approval": JSON{"destructive": true}}, other: JSON{}, alwaysThere: true},
		"saveDriftSettings": {path: lamp + "/drift/settings", first: JSON{"ignore": []string{"dials[a]"}}, other: JSON{"repair": true}, alwaysThere: true},
		"saveTimetable":     {path: lamp + "/timetables/contested", first: timetable(2), other: timetable(3)},
		"saveFreeze":        {path: "freezes/contested", first: freeze("one"), other: freeze("two")},
		"saveMember":        {path: "members/" + person, first: asAdmin, other: asViewer},
		"saveGroup":         {path: "groups/contested", first: asAdmin, other: asViewer},
		"saveTenant":        {path: "/tenants/contested", first: JSON{"contact": "one"}, other: JSON{"contact": "two"}},
		"saveResource":      {path: "gadgets/fan", first: fan(1), other: fan(2)},

		"saveLabel":          {path: cluster + "/labels/contested", readAt: cluster, first: JSON{"exclusive": true}, other: JSON{"exclusive": false}},
		"saveQueue":          {path: cluster + "/queues/root.contested", readAt: cluster, first: JSON{"state": "STOPPED"}, other: JSON{"state": "RUNNING"}},
		"setQueueShares":     {path: cluster + "/queues/root.ml/shares", readAt: cluster, first: shares("60", "40"), other: shares("50", "50"), alwaysThere: true},
		"setLabelScheduling": {path: unlabelled + "/label-scheduling", readAt: unlabelled, first: JSON{"enabled": false}, other: JSON{"enabled": true}, alwaysThere: true},
		"setPreemption":      {path: cluster + "/preemption", readAt: cluster, first: JSON{"enabled": true}, other: JSON{"enabled": false}, alwaysThere: true},
		"saveSettings":       {path: cluster + "/settings", readAt: cluster, first: JSON{"properties": JSON{"owner": "one"}}, other: JSON{"properties": JSON{"owner": "two"}}, alwaysThere: true},
		"savePlacementRules": {path: cluster + "/placement-rules", readAt: cluster, first: rules("one"), other: rules("two"), alwaysThere: true},
		"saveTemplates":      {path: cluster + "/queues/root.ml/templates", readAt: cluster, first: JSON{"creation": "flexible"}, other: JSON{"creation": "none"}, alwaysThere: true},
		"setScheduler":       {path: unlabelled + "/scheduler", readAt: unlabelled, first: JSON{"scheduler": "capacity"}, other: JSON{"scheduler": "fair"}, alwaysThere: true},
	}
}

func TestNoPutReplacesAnEditThatItsCallerHasNotSeen(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory)
	s.Deploy(lamp, nil)
	s.Person("standing-admin", admin)
	s.Do("PUT", "yarn-clusters/warehouse/label-scheduling", JSON{"enabled": false}).OK() // The Fair Scheduler has no labels.
	all := contests(sitetest.Me(s.SignedIn("namesake")).PersonID)
	for _, o := range operations(s) {
		// An agent's report is what its host says now, and nobody's edit.
		if o.method != http.MethodPut || o.id == "reportAsAgent" {
			continue
		}
		require.Contains(t, all, o.id, "add it to the contests")
		t.Run(o.id, func(t *testing.T) { all[o.id].run(t, s.For(t)) })
	}
}

func (c contest) run(t *testing.T, client *apptest.Client) {
	put := func(body JSON, headers ...string) apptest.Reply { return client.Do("PUT", c.path, body, headers...) }
	readAt := c.path
	if c.readAt != "" {
		readAt = c.readAt
	}
	read := func() string { return client.Do("GET", readAt, nil).OK().Header.Get("ETag") }

	if !c.alwaysThere {
		require.Equal(t, http.StatusPreconditionFailed, put(c.first, "If-Match", `"999"`).Status, "what was deleted is not brought back")
		put(c.first, "If-None-Match", "*").OK()
	}
	seen := put(c.first).OK().Header.Get("ETag")
	require.NotEmpty(t, seen)
	require.Equal(t, seen, read())
	if !c.alwaysThere || c.readAt == "" {
		require.Equal(t, http.StatusPreconditionFailed, put(c.other, "If-None-Match", "*").Status)
		require.Equal(t, seen, read())
	}

	var saved atomic.Int32
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() {
			reply, err := client.Try("PUT", c.path, c.other, "If-Match", seen)
			assert.NoError(t, err)
			if reply.Status != http.StatusPreconditionFailed {
				assert.Equal(t, http.StatusOK, reply.Status, "%s", reply.Body)
				saved.Add(1)
			}
		})
	}
	racers.Wait()
	require.EqualValues(t, 1, saved.Load(), "of those who saw one version, one saves")

	theirs := read()
	require.NotEqual(t, seen, theirs)
	require.Equal(t, http.StatusPreconditionFailed, put(c.first, "If-Match", seen).Status)
	require.Equal(t, theirs, read())
	put(c.first, "If-Match", "W/"+theirs).OK()
}

func TestNoDeleteRemovesAnEditThatItsCallerHasNotSeen(t *testing.T) {
	s := sitetest.Start(t, demo.InstallWithoutHistory)
	s.Deploy(lamp, nil)
	s.Person("standing-admin", admin)
	all := contests(sitetest.Me(s.SignedIn("namesake")).PersonID)
	deletable := map[string]bool{}
	for _, o := range operations(s) {
		if o.method == http.MethodDelete {
			deletable[o.path] = true
		}
	}
	for _, o := range operations(s) {
		if o.method != http.MethodPut || !deletable[o.path] {
			continue
		}
		t.Run(o.id, func(t *testing.T) {
			c, client := all[o.id], s.For(t)
			seen := client.Do("PUT", c.path, c.first).OK().Header.Get("ETag")
			theirs := client.Do("PUT", c.path, c.other).OK().Header.Get("ETag")
			path := c.path
			if o.id == "saveResource" {
				client.Do("DELETE", path+"?mode=destroy&confirm=fan", nil, "If-Match", seen).Refused(http.StatusPreconditionFailed, "staleRevision")
				path += "?mode=forget"
			}
			if o.id == "saveTenant" {
				path += "?confirm=contested"
			}
			require.Equal(t, http.StatusPreconditionFailed, client.Do("DELETE", path, nil, "If-Match", seen).Status)
			client.Do("DELETE", path, nil, "If-Match", theirs).OK()
		})
	}
}

func TestTheETagOfADeletedResourceDoesNotFitANewOneOfItsName(t *testing.T) {
	s := sitetest.Start(t)
	c := contests("")["saveResource"]
	var seen []string
	for range 3 {
		made := s.Do("PUT", c.path, c.first, "If-Match", `"0"`).OK().Header.Get("ETag")
		for _, stale := range seen {
			s.Do("PUT", c.path, c.other, "If-Match", stale).Refused(http.StatusPreconditionFailed, "staleRevision")
		}
		seen = append(seen, made, s.Do("PUT", c.path, c.other, "If-Match", made).OK().Header.Get("ETag"))
		require.Len(t, apptest.As[struct{ Items []JSON }](s.Do("GET", c.path+"/revisions", nil)).Items, 2, "its history is its own")
		s.Do("DELETE", c.path+"?mode=forget", nil).OK()
	}
}

func TestTheETagOfADeletedSettingDoesNotFitANewOneOfItsName(t *testing.T) {
	s := sitetest.Start(t)
	s.Deploy(lamp, nil)
	for _, id := range []string{"saveConnection", "saveChannel", "saveFreeze", "saveTimetable"} {
		c := contests("")[id]
		seen := s.Do("PUT", c.path, c.first).OK().Header.Get("ETag")
		s.Do("DELETE", c.path, nil).OK()
		s.Do("PUT", c.path, c.other).OK()
		s.Do("PUT", c.path, c.first, "If-Match", seen).Refused(http.StatusPreconditionFailed, "settingChanged")
	}
}
