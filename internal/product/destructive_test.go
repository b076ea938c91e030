package product_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestTakingAccessOrMuchOfAShareAwayIsDestructive(t *testing.T) {
	o := startOffice(t)
	o.Do("PUT", "policy", JSON{"approval": JSON{"destructive": true}}).OK()
	aQuarter := settings{"root.ml.train.capacity": "30", "root.ml.serve.capacity": "70"}
	for _, c := range []struct {
		why   string
		edits settings
		code  string
	}{
		{"exactly a quarter", aQuarter, ""},
		{"over a quarter", settings{"root.ml.train.capacity": "29.9", "root.ml.serve.capacity": "70.1"}, "losesGuarantee"},
		{"a fifth of a fifth less adds up", settings{"root.ml.capacity": "32", "root.web.capacity": "28", "root.ml.train.capacity": "32", "root.ml.serve.capacity": "68"}, "losesGuarantee"},
		{"a first maximum", settings{"root.batch.maximum-capacity": "50"}, "losesLimit"},
		{"a small cut of the maximum", settings{"root.batch.maximum-capacity": "80"}, ""},
		{"an emptied submit list", settings{"root.web.acl_submit_applications": " "}, "losesSubmit"},
		{"a group leaves", settings{"root.web.acl_submit_applications": "ana,bo"}, "losesSubmit"},
		{"root is closed", settings{"root.acl_administer_queue": "yarn"}, "losesAdminister"},
		{"a user joins", settings{"root.web.acl_submit_applications": "ana,bo,cy web"}, ""},
		{"everyone joins", settings{"root.web.acl_submit_applications": "*"}, ""},
	} {
		plan := o.Plan(cluster, JSON{"spec": o.with(c.edits)})
		require.NotEmpty(t, plan.Steps, c.why)
		require.False(t, plan.NeedsConfirm, c.why)
		require.Equal(t, c.code != "", plan.NeedsApproval, c.why)
		if c.code != "" {
			apptest.Find(t, plan.Problems, c.code)
		}
	}

	night := JSON{"at": time.Now().Add(time.Hour), "patch": sharesPatch(nightShares)}
	require.Equal(t, change.PendingApproval, apptest.As[httpapi.Timetable](o.Do("PUT", cluster+"/timetables/night", night)).State, "it halves adhoc")

	o.Do("PUT", "policy", JSON{"approval": JSON{"destructive": true, "aboveLossPercent": 10}}).OK()
	o.edit(aQuarter)
	waiting := o.Await(o.Do("POST", cluster+"/deploy", nil))
	require.Equal(t, change.PendingApproval, waiting.State)
	require.Equal(t, "root.ml.train loses 25% of its guarantee in DEFAULT_PARTITION.", apptest.Find(t, waiting.Warnings, "losesGuarantee").Message)
}

func TestTakingNodesFromALabelOrAnAutoscalingQueueIsDestructive(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	server.Do("PUT", "policy", JSON{"approval": JSON{"destructive": true}}).OK()
	requireLoss := func(plan engine.Plan, code string) {
		apptest.Find(t, plan.Problems, code)
		require.True(t, plan.NeedsApproval)
	}

	spec := capacity.SpecOf(server.Get("yarn-clusters/analytics").Spec)
	for i := range spec.Labels {
		spec.Labels[i].Nodes = []string{}
	}
	requireLoss(server.Plan("yarn-clusters/analytics", JSON{"spec": spec}), "losesGuarantee")

	config := "autoscale-configs/" + apptest.As[struct{ Items []resource.Document }](server.Do("GET", "autoscale-configs", nil)).Items[0]["name"].(string)
	scaling := server.Get(config).Spec
	for _, queue := range scaling["Queues"].([]any) {
		queue.(map[string]any)["MaxNodesInQueue"] = 1
	}
	requireLoss(server.Plan(config, JSON{"spec": scaling}), "allowanceCut")
}
