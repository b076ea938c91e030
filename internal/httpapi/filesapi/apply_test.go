package filesapi_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

func gadget(name string, dials JSON) JSON {
	return JSON{"kind": "gadgets", "name": name, "connection": "shop", "spec": JSON{"dials": dials}}
}

func TestAnEditThatRacesAnApplyIsNeverLostUnseen(t *testing.T) {
	server := lamptest.Start(t, &gadgets.Kind{}, product.Install)
	for round := range 20 {
		files := func(glow int) JSON {
			return JSON{"manifests": []JSON{gadget("fan", JSON{"speed": glow}), gadget("lamp", JSON{"glow": glow})}}
		}
		server.Do("POST", "apply", with(files(round), JSON{"overwrite": true})).OK()
		var racers sync.WaitGroup
		racers.Go(func() {
			reply, err := server.Try("PUT", lamptest.Lamp, JSON{"spec": JSON{"dials": JSON{"glow": 999}}})
			assert.NoError(t, err)
			assert.Equal(t, 200, reply.Status)
		})
		applied := server.Do("POST", "apply", files(round+100))
		racers.Wait()

		require.EqualValues(t, "999", server.Get(lamptest.Lamp).Spec["dials"].(map[string]any)["glow"])
		speed := round + 100
		if applied.Status != 200 {
			applied.Refused(409, "overwriteNeeded")
			speed = round
		}
		require.EqualValues(t, strconv.Itoa(speed), server.Get("gadgets/fan").Spec["dials"].(map[string]any)["speed"], "all or nothing")
	}
}

func TestAFirstApplyDoesNotUndoAColleaguesWorkUnseen(t *testing.T) {
	server := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1, "hue": 1, "tilt": 1}, product.Install)
	colleague := server.Person("ana", "admin")
	colleague.Save(lamptest.Lamp, "", JSON{"dials": JSON{"glow": 5, "hue": 1, "tilt": 1}})
	server.Save(lamptest.Lamp, "", JSON{"dials": JSON{"glow": 5, "hue": 2, "tilt": 1}})
	colleague.Save("gadgets/fan", "shop", JSON{"dials": JSON{"speed": 3}})
	colleague.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	colleague.Do("PUT", "channels/ops", JSON{"type": "slack", "url": server.URL + "/hush-first"}).OK()
	apply := func(manifest JSON) apptest.Reply {
		return server.Do("POST", "apply", JSON{"manifests": []JSON{manifest}})
	}

	for undone, manifest := range map[string]JSON{
		"ana changed dials[glow] from 1 to 5": gadget("lamp", JSON{"glow": 1, "hue": 1, "tilt": 1}),
		"ana set dials[speed] to 3":           gadget("fan", JSON{"speed": 1}),
		"ana set approval.all to true":        {"kind": "policy", "spec": JSON{"approval": JSON{"destructive": true}}},
		"ana set url to":                      {"kind": "channels", "name": "ops", "spec": JSON{"type": "slack", "url": server.URL + "/hush-second"}},
	} {
		reply := apply(manifest)
		reply.Refused(409, "overwriteNeeded")
		assert.Contains(t, string(reply.Body), undone)
		assert.NotRegexp(t, `hue|hush|sealed:`, string(reply.Body))
	}

	t.Log("The caller's own edits, what is deployed, and what a file only adds need no consent.")
	apply(gadget("lamp", JSON{"glow": 5, "hue": 1, "tilt": 9})).OK()
	apply(gadget("fan", JSON{"speed": 3, "swing": 1})).OK()
	apply(JSON{"kind": "policy", "spec": JSON{"approval": JSON{"all": true, "destructive": true}}}).OK()
}

func TestEditingADelegationsManifestEndsTheFormerDelegation(t *testing.T) {
	const cluster = "yarn-clusters/analytics"
	server := apptest.Start(t, demo.Install)
	apply := func(file, group string) string {
		spec := JSON{"group": group, "resource": cluster, "subtree": "root.bi"}
		server.Do("POST", "apply", JSON{"manifests": []JSON{{"kind": "delegations", "file": file, "spec": spec}}}).OK()
		return string(server.Do("GET", "delegations", nil).OK().Body)
	}
	server.Do("POST", "apply", JSON{"manifests": []JSON{{"kind": "policy", "file": "bi.yaml", "spec": JSON{}}}}).OK()
	apply("other.yaml", "auditors")
	require.Contains(t, apply("bi.yaml", "contractors"), `"contractors"`)

	inForce := apply("bi.yaml", "staff")
	assert.NotContains(t, inForce, `"contractors"`)
	assert.Contains(t, inForce, `"staff"`)
	assert.Contains(t, inForce, `"auditors"`, "it came from another file")
	assert.NotContains(t, string(server.Do("GET", "audit?action=manifests.apply", nil).OK().Body), "policy/", "nothing else is pruned")
}

func TestApplyRefusesBadManifestsByName(t *testing.T) {
	server := lamptest.Start(t, &gadgets.Kind{}, product.Install)
	lamp := gadget("lamp", JSON{"glow": 1})
	for code, bad := range map[string]JSON{
		"applyStatedTwice":  lamp,
		"notFound":          with(lamp, JSON{"kind": "gizmos"}),
		"unknownConnection": with(lamp, JSON{"name": "other", "connection": "absent"}),
		"wrongType":         {"kind": "connections", "name": "c", "spec": JSON{"type": "gadget", "gadget": "a"}},
		"required":          {"kind": "timetables", "name": "t", "spec": JSON{}},
		"manifestNotATime":  {"kind": "freezes", "name": "f", "spec": JSON{"reason": "r", "until": "tomorrow"}},
	} {
		refusal := server.Do("POST", "apply", JSON{"manifests": []JSON{lamp, bad}}).Refused(422, code)
		assert.True(t, strings.HasPrefix(refusal.Path, "manifests["+bad["kind"].(string)+"/"), refusal.Path)
	}
	assert.Equal(t, 404, server.Do("GET", lamptest.Lamp, nil).Status)
}

func TestADelegateAppliesOnlyTheirSubtree(t *testing.T) {
	const cluster = "yarn-clusters/analytics"
	site := sitetest.Start(t, demo.InstallWithoutHistory)
	delegate := site.Delegate("delegates", cluster, "root.ml")
	stopping := func(queue string) apptest.Reply {
		spec := site.Get(cluster).Spec
		for _, q := range spec["queues"].([]any) {
			if q := q.(map[string]any); q["path"] == queue {
				q["state"] = "STOPPED"
			}
		}
		return delegate.Do("POST", "apply", JSON{"manifests": []JSON{{"kind": "yarn-clusters", "name": "analytics", "spec": spec}}})
	}
	require.Equal(t, 403, stopping("root.bi").Status)
	require.Contains(t, string(stopping("root.ml.training").OK().Body), `"effect":"update"`)
	require.Equal(t, 403, delegate.Do("POST", "apply", JSON{"manifests": []JSON{{"kind": "policy", "spec": JSON{}}}}).Status)
}
