package capacity_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func TestEverySettingIsDeclaredWholeAndOnce(t *testing.T) {
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	for _, s := range capacity.Catalogue {
		assert.Contains(t, capacity.Groups, s.Group, s.Name)
		for _, words := range []capacity.Words{s.Title, s.Help} {
			assert.NotEmpty(t, words.In(problem.English), s.Name)
			assert.True(t, strings.ContainsFunc(words.In(problem.Chinese), isHan), s.Name)
		}
		for _, place := range []capacity.Place{capacity.OnLeaves, capacity.OnParents, capacity.OnScheduler} {
			if s.On&place != 0 {
				assert.Same(t, s, capacity.FindSetting(s.Filled("x"), place), "%s is declared twice", s.Name)
			}
		}
	}
}

func TestEveryDefaultPassesTheChecks(t *testing.T) {
	keys := yarntest.Keys(yarntest.TwoQueues + "root.a.queues=x root.a.x.capacity=100")
	for _, s := range capacity.Catalogue {
		for place, key := range map[capacity.Place]string{
			capacity.OnLeaves: capacity.KeyOf("root.b", s.Name), capacity.OnParents: capacity.KeyOf("root.a", s.Name), capacity.OnScheduler: s.Key(),
		} {
			if s.On&place != 0 && !s.OwnEditor && !s.IsPattern() {
				keys[key] = s.Default
			}
		}
	}
	assert.Empty(t, capacity.Check(capacity.FromKeys(keys)))
}

func TestAnUnknownKeyIsAWarningThatNamesTheNearest(t *testing.T) {
	const v2 = "auto-queue-creation-v2."
	for wrong, right := range map[string]string{
		"root.a.user-limit-factr":                                  "user-limit-factor",
		"root.a.max-capacity":                                      "maximum-capacity",
		"root.a.maximum-parallel-applications":                     "max-parallel-apps",
		"root.a.disable-preemption":                                "disable_preemption",
		"root.a.acl_administer_jobs":                               "acl_administer_queue",
		"root.a.user-settings.ana.wieght":                          "user-settings.ana.weight",
		"root.a.leaf-queue-template.user-limit-facter":             "leaf-queue-template.user-limit-factor",
		"root.a.leaf-queue-templat.user-limit-factor":              "leaf-queue-template.user-limit-factor",
		"root.a." + v2 + "enable":                                  v2 + "enabled",
		"root.a." + v2 + "leaftemplate.capacity":                   v2 + "leaf-template.capacity",
		"root.*." + v2 + "template.capcity":                        v2 + "template.capacity",
		"node-locality-dely":                                       capacity.KeyPrefix + "node-locality-delay",
		"user.ana.max-paralel-apps":                                capacity.KeyPrefix + "user.ana.max-parallel-apps",
		"root.accessible-node-labels.gpu.maximum-am-resource-prct": "accessible-node-labels.gpu.maximum-am-resource-percent",
	} {
		found := capacity.Check(capacity.FromKeys(yarntest.Keys(yarntest.TwoQueues + wrong + "=2")))
		unknown := find(t, found, "unknownSetting")
		assert.Equal(t, problem.SeverityWarning, unknown.Severity, wrong)
		assert.Equal(t, right, unknown.Args["nearest"], wrong)
	}
}

func TestValuesAreHeldToTheCatalogue(t *testing.T) {
	for _, c := range []struct{ keys, errors, warnings string }{
		{keys: "root.a.user-limit-factor=twice", errors: "settingNotANumber"},
		{keys: "root.a.user-limit-factor=_", errors: "settingNotANumber"},
		{keys: "root.a.maximum-applications=2147483648", errors: "settingTooLarge"},
		{keys: "root.a.maximum-application-lifetime=2147483648"},
		{keys: "root.a.maximum-applications=_5"},
		{keys: "root.a.max-parallel-apps=_5", errors: "settingNotAWholeNumber"},
		{keys: "user.ana.max-parallel-apps=1.5", errors: "settingNotAWholeNumber"},
		{keys: "root.a.minimum-user-limit-percent=150", warnings: "settingOutOfRange"},
		{keys: "root.a.disable_preemption=yes", warnings: "settingNotTrueOrFalse"},
		{keys: "root.a.disable_preemption=TRUE"},
		{keys: "resource-calculator=dominant", errors: "settingNotAClass"},
		{keys: "root.a.maximum-allocation=[memory=1024]", errors: "settingNotResources"},
		{keys: "root.a.maximum-allocation=memory=2Gi,vcores=1"},
		{keys: "root.a.acl_application_max_priority=[user=ana]", errors: "settingNotAPriorityList"},
		{keys: "workflow-priority-mappings=nightly:root.a:high", errors: "settingNotWorkflows"},
		{keys: "root.user-settings.ana.weight=3 root.a.minimum-user-limit-percent=50 root.b.user-settings.ana.weight=1", errors: "userWeightOutOfRange"},
		{keys: "root.a.user-settings.jo.lee.weight=2 root.a.minimum-user-limit-percent=50"},
		{keys: "root.maximum-application-lifetime=10 root.a.maximum-application-lifetime=-1 root.a.default-application-lifetime=20", errors: "lifetimeAboveMaximum"},
		{keys: "root.a.multi-node-sorting.policy=mine", errors: "nodePolicyNeedsClass"},
		{keys: "multi-node-sorting.policy=_", errors: "nodePolicyNeedsClass"},
		{keys: "root.acl_application_max_priority=[max_priority=3]", errors: "settingNotAPriorityList"},
		{keys: "root.reservable=true", errors: "reservableParent"},
		{keys: "root.b.reservable=true root.b.auto-create-child-queue.enabled=true root.b.leaf-queue-template.capacity=10", errors: "reservableParent"},
		{keys: "root.*.auto-queue-creation-v2.leaf-template.priority=high", errors: "settingNotAWholeNumber"},
		{keys: "root.gone.priority=1", warnings: "strayQueueKey"},
		{keys: "priority=1", warnings: "queueSettingAsGlobal"},
		{keys: "application.fail-fast=true", warnings: "keyBelongsElsewhere"},
		{keys: "factor=2 root.a.user-limit-factor=${yarn.scheduler.capacity.factor}"},
	} {
		spec := capacity.FromKeys(yarntest.Keys(yarntest.TwoQueues + c.keys))
		found := capacity.Check(spec)
		assert.ElementsMatch(t, strings.Fields(c.errors), yarntest.Codes(found, problem.SeverityError), c.keys)
		assert.ElementsMatch(t, strings.Fields(c.warnings), yarntest.Codes(found, problem.SeverityWarning), c.keys)
		assert.False(t, problem.HasErrors(capacity.Parse(spec).Check(capacity.ErrorsIn(spec.Document()))), "%s blocks a cluster that runs with it", c.keys)
	}
}

func TestAnAgentWritesEverySetting(t *testing.T) {
	for _, s := range capacity.SettingsOn(capacity.OnScheduler) {
		assert.Empty(t, wire.AgentTask{File: wire.SchedulerFile, Set: map[string]string{s.Key(): "1"}}.Forbidden())
	}
}

func TestEditorsAreOfferedTheSettings(t *testing.T) {
	offered := func(path string) map[string]any {
		entries, ok := capacity.Schema.At(path).EditorSchema()["properties"].(map[string]any)
		require.True(t, ok)
		return entries
	}
	assert.Subset(t, offered("queues[].properties")["user-limit-factor"], map[string]any{"default": "1"})
	assert.Contains(t, offered("properties"), "yarn.scheduler.capacity.node-locality-delay")
	assert.NotContains(t, offered("queues[].properties"), "node-locality-delay")
}
