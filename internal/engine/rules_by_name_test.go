package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

func TestOnlyAnAdminPartsATargetFromNamesThatARuleDependsOn(t *testing.T) {
	server := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"a": 1})
	server.Connect("again", "gadget", JSON{"account": "a"})
	operator := server.Person("operator", "operator")
	const forget = lamptest.Lamp + "?mode=forget"
	requireHeld := func(code string) {
		t.Helper()
		operator.Do("DELETE", forget, nil).Refused(403, code)
		operator.Do("PUT", lamptest.Lamp, JSON{"connection": "again", "spec": JSON{"dials": JSON{"a": 1}}}).Refused(403, code)
		operator.Do("POST", lamptest.Lamp+"/pull", JSON{"connection": "again"}).Refused(403, code)
	}
	requireFree := func() {
		t.Helper()
		operator.Do("POST", lamptest.Lamp+"/pull", JSON{"connection": "again"}).OK()
		operator.Do("DELETE", forget, nil).OK()
		operator.Do("POST", lamptest.Lamp+"/pull", JSON{"connection": "shop"}).OK()
	}
	exception := func(pattern string, rule JSON) []JSON {
		rule["resources"] = []string{pattern}
		return []JSON{rule}
	}

	for _, policy := range []JSON{
		{"approvalFor": exception(lamptest.Lamp, JSON{"all": true})},
		{"approvalFor": exception("connections/shop", JSON{"destructive": true})},
		{"approval": JSON{"all": true}, "approvalFor": exception("gadgets/test-*", JSON{})},
		{"approval": JSON{"all": true}, "approvalFor": exception(lamptest.Lamp, JSON{"all": true, "approvers": []string{"sre"}})},
		{"approval": JSON{"destructive": true}, "approvalFor": exception("gadgets/test-*", JSON{"destructive": true, "aboveLossPercent": 50})},
		{"approval": JSON{"aboveHourlyCost": "9"}, "approvalFor": exception("gadgets/test-*", JSON{"aboveHourlyCost": "10"})},
	} {
		server.Do("PUT", "policy", policy).OK()
		requireHeld("namedByPolicy")
	}
	for _, policy := range []JSON{
		{"approval": JSON{"all": true}},
		{"approval": JSON{"all": true}, "approvalFor": exception(lamptest.Lamp, JSON{})},
		{"approval": JSON{"destructive": true}, "approvalFor": exception("gadgets/prod-*", JSON{"all": true, "approvers": []string{"sre"}})},
		{"approval": JSON{"aboveHourlyCost": "10"}, "approvalFor": exception("gadgets/prod-*", JSON{"aboveHourlyCost": "9"})},
	} {
		server.Do("PUT", "policy", policy).OK()
		requireFree()
	}

	freeze(server, "everything")
	freeze(server, "elsewhere", "gadgets/fan")
	requireFree()
	for _, pattern := range []string{lamptest.Lamp, "connections/shop"} {
		rule := JSON{"from": time.Now().Add(time.Hour), "until": time.Now().Add(2 * time.Hour), "reason": "later", "resources": []string{pattern}}
		server.Do("PUT", "freezes/later", rule).OK()
		requireHeld("namedByFreeze")
	}
	require.Equal(t, "shop", server.Get(lamptest.Lamp).Connection)
	server.Do("DELETE", forget, nil).OK()
	lamptest.Save(operator, lamptest.Dials{"a": 2})
	operator.Do("DELETE", forget, nil).OK() // A draft that has no target yet takes no rule with it.
}
