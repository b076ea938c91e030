package capacity_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// accept returns the spec as it would be saved, or nil if it is malformed, and its problems.
func accept(spec capacity.Spec) (resource.Document, []problem.Problem) {
	saved, found := capacity.Schema.Validate(spec.Document())
	if len(found) > 0 {
		return nil, found
	}
	found = capacity.Check(capacity.SpecOf(saved))
	if slices.ContainsFunc(found, func(p problem.Problem) bool { return p.Malformed }) {
		return nil, found
	}
	return saved, found
}

func find(t *testing.T, problems []problem.Problem, code string) problem.Problem {
	t.Helper()
	at := slices.IndexFunc(problems, func(p problem.Problem) bool { return p.Code == code })
	require.GreaterOrEqual(t, at, 0, "no %s in %+v", code, problems)
	return problems[at]
}

func TestCheckFindsEachBrokenRule(t *testing.T) {
	for _, c := range []struct{ why, keys, errors, warnings, mentions string }{
		{why: "access without a share leaves jobs waiting", keys: yarntest.TwoQueues + "root.a.accessible-node-labels=gpu root.a.default-node-label-expression=gpu",
			warnings: "noShareOfLabel", mentions: "root.a may use gpu but has 0% of it, so its jobs there will wait in ACCEPTED"},
		{why: "an ancestor without a share is named", keys: yarntest.TwoQueues + "root.b" + yarntest.OnGPU + "100 root.a.queues=x root.a.x.capacity=100 root.a.x" + yarntest.OnGPU + "100",
			warnings: "ancestorHasNoShare", mentions: "because root.a has no share"},
		{why: "a default label must be accessible, by inheritance too",
			keys:   yarntest.TwoQueues + "root.a.accessible-node-labels=ssd root.a.queues=x root.a.x.capacity=100 root.a.x.default-node-label-expression=worker",
			errors: "defaultLabelNotAccessible", warnings: "ancestorHasNoShare", mentions: "root.a.x is worker, but it may use only: DEFAULT_PARTITION, ssd"},
		{why: "shares must total 100", keys: yarntest.TwoQueues + "root.b.capacity=30", errors: "sharesBelow100", mentions: "In DEFAULT_PARTITION, the shares under root total 90%: 10% is missing"},
		{why: "shares must total 100 on each label too", keys: yarntest.TwoQueues + "root.a" + yarntest.OnGPU + "50 root.b" + yarntest.OnGPU + "40", errors: "sharesBelow100", mentions: "In gpu"},
		{why: "thirds pass", keys: "root.queues=a,b,c root.a.capacity=33.333 root.b.capacity=33.333 root.c.capacity=33.334"},
		{why: "YARN's tolerance is kept", keys: yarntest.TwoQueues + "root.b.capacity=40.04"},
		{why: "and not exceeded", keys: yarntest.TwoQueues + "root.b.capacity=40.06", errors: "sharesAbove100", mentions: "0.06% too much"},
		{why: "a parent with nothing has nothing to divide", keys: "root.queues=a,b root.a.capacity=100 root.b.queues=x root.b.x.capacity=100", errors: "sharesUnderZeroParent", warnings: "queueRunsNothing"},
		{why: "a leftover -1 is flagged", keys: yarntest.TwoQueues + "root.accessible-node-labels.default.capacity=-1", errors: "shareOutOfRange labelShareLeftOver"},
		{why: "a plain maximum of -1 is no limit", keys: yarntest.TwoQueues + "root.a.maximum-capacity=-1"},
		{why: "a parent's maximum in amounts does not hide a maximum below the share", errors: "maximumBelowShare",
			keys: yarntest.TwoQueues + "root.a.maximum-capacity=[memory=4096,vcores=2] root.a.queues=x root.a.x.capacity=100 root.a.x.maximum-capacity=59"},
		{why: "and counts as 100% beside it",
			keys: yarntest.TwoQueues + "root.a.maximum-capacity=[memory=4096,vcores=2] root.a.queues=x root.a.x.capacity=100 root.a.x.maximum-capacity=60"},
		{why: "weights and vectors are not summed",
			keys: "legacy-queue-mode.enabled=false root.queues=a,b root.a.capacity=2w root.b.capacity=[memory=16384,vcores=100%,yarn.io/gpu=2]"},
		{why: "modes mix only outside legacy mode", keys: yarntest.TwoQueues + "root.b.capacity=2w", errors: "mixedShareModes"},
		{why: "amounts must fit their parent", keys: "root.queues=a root.a.capacity=[memory=1Gi] root.a.queues=x root.a.x.capacity=[memory=1025]", errors: "resourcesBeyondParent"},
		{why: "root's own amount counts too", keys: "root.queues=a root.capacity=[memory=1Gi] root.a.capacity=[memory=1025]", errors: "resourcesBeyondParent"},
		{why: "an amount beside a weight is held to the maximum", errors: "maximumBelowShare",
			keys: yarntest.TwoQueues + yarntest.MixedMode + "root.a.capacity=[memory=3Gi,vcores=1w] root.a.maximum-capacity=[memory=512,vcores=1]"},
		{why: "one beside a percentage is not", keys: yarntest.TwoQueues + yarntest.MixedMode + "root.a.capacity=[memory=3Gi,vcores=10%] root.a.maximum-capacity=[memory=512,vcores=1]"},
		{why: "an amount without a maximum has its parent's", errors: "maximumBelowShare",
			keys: yarntest.TwoQueues + yarntest.MixedMode + "root.a.maximum-capacity=[memory=512,vcores=1] root.a.queues=x root.a.x.capacity=[memory=513,vcores=1]"},
		{why: "a maximum in amounts must fit its parent's among percentages too", errors: "resourcesBeyondParent",
			keys: yarntest.TwoQueues + "root.a.maximum-capacity=[memory=512,vcores=1] root.a.queues=x root.a.x.capacity=100 root.a.x.maximum-capacity=[memory=513,vcores=1]"},
		{why: "amounts are whole numbers", keys: "root.queues=a,b root.a.capacity=[memory=1Gi] root.b.capacity=[memory=1Gi] root.a.maximum-capacity=[memory=1.5Gi]", errors: "badShare"},
		{why: "a maximum has no weight", keys: yarntest.TwoQueues + yarntest.MixedMode + "root.a.maximum-capacity=[memory=50%,vcores=1w]", errors: "badShare"},
		{why: "a queue with amounts has them in each of its partitions", keys: "root.queues=a root.a.capacity=[memory=1Gi] root.a" + yarntest.OnGPU + "0",
			errors: "shareMustBeAnAmount", warnings: "noShareOfLabel"},
		{why: "amounts need amounts below them", keys: "root.queues=a root.a.capacity=[memory=1Gi] root.a.queues=x", errors: "amountsOnOneLevel", warnings: "queueRunsNothing"},
		{why: "a flexible parent without sub-queues has no amounts", keys: "root.queues=a root.a.capacity=[memory=1Gi] root.a.auto-queue-creation-v2.enabled=true",
			errors: "flexibleParentHasAmounts"},
		{why: "a template's amounts need the parent's in mixed mode too",
			keys: yarntest.TwoQueues + yarntest.MixedMode + "root.a.auto-create-child-queue.enabled=true root.a.leaf-queue-template.capacity=[memory=512]", errors: "templateModeDiffers"},
		{why: "and there a parent without memory has none", errors: "templateModeDiffers",
			keys: yarntest.TwoQueues + yarntest.MixedMode + "root.a.capacity=[memory=0,vcores=0] root.a.auto-create-child-queue.enabled=true root.a.leaf-queue-template.capacity=[memory=512]"},
		{why: "a reservable queue is a parent to YARN", keys: yarntest.TwoQueues + "root.a.reservable=true root.a.ordering-policy=fair queue-mappings=u:ana:a",
			errors: "wrongOrderingPolicy queueMappingTarget"},
		{why: "a blank ordering is not an unset one", keys: yarntest.TwoQueues + "root.a.ordering-policy=_", errors: "wrongOrderingPolicy"},
		{why: "root lets everyone in", keys: yarntest.TwoQueues + "root.a.acl_submit_applications=etl", warnings: "aclRestrictsNobody", mentions: "because root lets everyone in"},
		{why: "both of root's lists must close", keys: yarntest.TwoQueues + "root.a.acl_submit_applications=etl root.acl_submit_applications=_", warnings: "aclRestrictsNobody"},
		{why: "10 typed for 10% is questioned", keys: yarntest.TwoQueues + "maximum-am-resource-percent=10", warnings: "amPercentIsAFraction", mentions: "write 0.1"},
		{why: "a variable that names another key is read", keys: yarntest.TwoQueues + "root.b.capacity=${yarn.scheduler.capacity.root.a.capacity}", errors: "sharesAbove100"},
		{why: "a variable that names itself ends", keys: yarntest.TwoQueues + "root.b.capacity=${yarn.scheduler.capacity.root.b.capacity}"},
		{why: "a flexible parent makes queues two levels down", keys: "root.queues=a root.a.capacity=1w root.a.auto-queue-creation-v2.enabled=true queue-mappings=u:ana:root.a.x.y"},
		{why: "but not three", keys: "root.queues=a root.a.capacity=1w root.a.auto-queue-creation-v2.enabled=true queue-mappings=u:ana:root.a.x.y.z", errors: "queueMappingTarget"},
		{why: "a name that a parent and a leaf share is no target", keys: yarntest.TwoQueues + "root.a.queues=a root.a.a.capacity=100 queue-mappings=u:ana:a", errors: "queueMappingTarget"},
		{why: "a mapping must outlive its queue", keys: yarntest.TwoQueues + "queue-mappings=u:ana:gone", errors: "queueMappingTarget"},
		{why: "a name listed twice is counted twice by YARN", keys: yarntest.TwoQueues + "root.queues=a,b,a", errors: "queueListDiffers"},
	} {
		t.Run(c.why, func(t *testing.T) {
			spec, found := accept(capacity.FromKeys(yarntest.Keys(c.keys)))
			require.NotNil(t, spec, "a draft that breaks a rule is still saved")
			assert.ElementsMatch(t, strings.Fields(c.errors), yarntest.Codes(found, problem.SeverityError))
			assert.ElementsMatch(t, strings.Fields(c.warnings), yarntest.Codes(found, problem.SeverityWarning))
			assert.Contains(t, problem.Refuse(problem.Invalid, found...).Error(), c.mentions)
		})
	}
}

func TestASpecThatContradictsItself(t *testing.T) {
	for code, change := range map[string]func(*capacity.Spec){
		"schedulerKeySetTwice":        func(s *capacity.Spec) { s.Properties = yarntest.Keys("root.a.capacity=60") },
		"parentQueueMissing":          func(s *capacity.Spec) { s.Queues = append(s.Queues, capacity.Queue{Path: "root.x.y"}) },
		"badQueuePath":                func(s *capacity.Spec) { s.Queues[1].Path = "ml" },
		"badQueueName":                func(s *capacity.Spec) { s.Queues[1].Path = "root.a*" },
		"badACLName":                  func(s *capacity.Spec) { s.Queues[1].Submit = &capacity.ACL{Users: []string{"ana ops"}} },
		"badSchedulerValue":           func(s *capacity.Spec) { s.Properties = map[string]string{"note": "\x01"} },
		"defaultPartitionReserved":    func(s *capacity.Spec) { s.Labels = []capacity.Label{{Name: capacity.DefaultPartition}} },
		"unknownLabel":                func(s *capacity.Spec) { s.Labels, s.Queues[1].DefaultLabel = []capacity.Label{}, new("gpu") },
		"labelsNeedCapacityScheduler": func(s *capacity.Spec) { s.Scheduler, s.LabelScheduling = capacity.FairScheduler, new(true) },
		"nodeInTwoLabels": func(s *capacity.Spec) {
			s.Labels = []capacity.Label{{Name: "gpu", Nodes: []string{"n"}}, {Name: "ssd", Nodes: []string{"n"}}}
		},
	} {
		spec := capacity.FromKeys(yarntest.Keys(yarntest.TwoQueues))
		change(&spec)
		find(t, capacity.Check(spec), code)
	}
}

func TestAKeyThatTheSchedulerDoesNotReadSaysWhereItBelongs(t *testing.T) {
	for _, c := range []struct {
		queue, key, code, mentions string
		severity                   problem.Severity
	}{
		{"", "yarn.resourcemanager.scheduler.monitor.enable", "keyBelongsInYarnSite", "yarn-site.xml", problem.SeverityError},
		{"", "yarn.acl.enable", "keyBelongsInYarnSite", "yarn-site.xml", problem.SeverityError},
		{"root.a", "yarn.resourcemanager.scheduler.monitor.enable", "keyBelongsInYarnSite", "yarn-site.xml", problem.SeverityError},
		{"", "maximum-applications", "keyNeedsPrefix", "yarn.scheduler.capacity.maximum-applications", problem.SeverityError},
		{"", "root.a.priority", "keyNeedsPrefix", "yarn.scheduler.capacity.root.a.priority", problem.SeverityError},
		{"root.a", "yarn.scheduler.capacity.root.a.priority", "fullKeyInQueue", "without the prefix", problem.SeverityError},
		{"root.a", "node-locality-delay", "globalKeyInQueue", "yarn.scheduler.capacity.node-locality-delay", problem.SeverityError},
		{"", "mapreduce.job.queuename", "keyBelongsElsewhere", "mapred-site.xml", problem.SeverityWarning},
		{"", "site.owner", "keyNotRead", "no effect", problem.SeverityWarning},
	} {
		spec := capacity.FromKeys(yarntest.Keys(yarntest.TwoQueues))
		if c.queue == "" {
			spec.Properties = map[string]string{c.key: "1"}
		} else {
			spec.Queues[1].Properties = map[string]string{c.key: "1"}
		}
		found := find(t, capacity.Check(spec), c.code)
		assert.Equal(t, c.severity, found.Severity, c.key)
		assert.Contains(t, found.Message, c.mentions)
	}

	spec := capacity.FromKeys(yarntest.Keys(yarntest.TwoQueues + "root.a.user-limit-factor=${factor}"))
	spec.Properties = map[string]string{"factor": "2", "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill": "1000"}
	assert.Empty(t, capacity.Check(spec), "a variable and the preemption policy's settings are read")
}

func TestTreesBeyondTheLimitsAreMalformed(t *testing.T) {
	chain := func(levels int) map[string]string {
		written := map[string]string{}
		for level := range levels - 1 {
			written[capacity.KeyPrefix+"root"+strings.Repeat(".q", level)+".queues"] = "q"
		}
		return written
	}
	row := func(queues int) map[string]string {
		names := make([]string, queues-1)
		for i := range names {
			names[i] = fmt.Sprint("q", i)
		}
		return yarntest.Keys("root.queues=" + strings.Join(names, ","))
	}
	for _, within := range []map[string]string{chain(capacity.MaxDepth), row(capacity.MaxQueues)} {
		spec, _ := accept(capacity.FromKeys(within))
		assert.NotNil(t, spec)
	}
	for code, beyond := range map[string]map[string]string{"queueTreeTooDeep": chain(capacity.MaxDepth + 1), "tooManyItems": row(capacity.MaxQueues + 1)} {
		spec, found := accept(capacity.FromKeys(beyond))
		assert.Nil(t, spec)
		find(t, found, code)
	}
}

func TestSamplesGetTheVerdictsOfRealResourceManagers(t *testing.T) {
	for file, wanted := range map[string]struct{ errors, warning string }{
		"cs-acls-mappings.xml":           {warning: "strayQueueKey"},
		"cs-many-queues-zero-shares.xml": {warning: "queueRunsNothing"},
		"cs-nested-acls.xml":             {errors: "wrongOrderingPolicy"},
		"cs-weights-mixed-mode.xml":      {errors: "wrongOrderingPolicy"},
		"cs-hdp22-minus-one.xml":         {errors: "labelShareLeftOver shareOutOfRange"},
		"cs-fragment-no-root-queues.xml": {errors: "rootNeedsChildren"},
		"cs-absolute-resources.xml":      {},
		"cs-labels-two-partitions.xml":   {},
	} {
		data, err := os.ReadFile(testenv.Shared(t, "samples", "yarn", file))
		require.NoError(t, err)
		read, err := hadoopconf.ReadXML(data)
		require.NoError(t, err)
		found := capacity.Check(capacity.FromKeys(read.Values))
		assert.ElementsMatch(t, strings.Fields(wanted.errors), slices.Compact(yarntest.Codes(found, problem.SeverityError)), file)
		if wanted.warning != "" {
			find(t, found, wanted.warning)
		}
	}
}
