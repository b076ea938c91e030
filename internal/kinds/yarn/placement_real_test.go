//go:build integration

package yarn_test

import (
	"fmt"
	"maps"
	"math"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const jobsPerSite = 15

// uselessRules are refused here, though older releases take them and then cannot follow them.
var uselessRules = []string{"placementPlaceholderUnfilled", "placementTargetSpelling", "placementTargetNeedsCreation", "queueMappingTarget", "queueMappingUnderLeaf"}

func TestExplainFollowsRulesAndTemplatesAsYARNDoes(t *testing.T) {
	version := hadoop.Version()
	sites, groups := make([]yarntest.Site, testenv.Size(3, 35)), map[string][]string{}
	for i := range sites {
		sites[i] = yarntest.Site{Generator: yarntest.NewGenerator(uint64(i)), Number: i, Modern: version >= "3.4", Paths: version >= "3.3"}
		sites[i].JSON = sites[i].Modern && i%3 > 0
		maps.Copy(groups, sites[i].Groups())
	}
	p := startPlacing(t, version, groups)
	for _, site := range sites {
		p.load(site)
		for range jobsPerSite {
			p.compare(site.Job())
		}
	}
	assert.Positive(t, p.counts["jobs refused"])
	assert.Positive(t, p.counts["jobs placed by a rule"])
	assert.Positive(t, p.counts["jobs in dynamic queues"])
	t.Logf("Hadoop %s: %v", version, p.counts)
}

// placing loads keys straight into a ResourceManager, and the same into a draft.
type placing struct {
	fixture
	cluster *hadoop.Cluster
	keys    map[string]string
	history []string // of the present site, for the message of a failure
	counts  map[string]int
}

func startPlacing(t *testing.T, version string, groups map[string][]string) *placing {
	keys := yarntest.Keys("root.queues=spare root.spare.capacity=100")
	// A node that sends no heartbeats counts towards the amounts, and is given no container to launch.
	quiet := map[string]string{"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": "3000000", "yarn.nm.liveness-monitor.expiry-interval-ms": "6000000"}
	cluster := hadoop.Start(t, hadoop.Options{Version: version, Nodes: 1, Store: "memory", Queues: keys, Groups: groups, Site: quiet})
	require.NoError(t, cluster.Client.AddLabels(t.Context(), []resourcemanager.Label{{Name: "gpu", Exclusive: true}}))
	// With a mutable store, Hadoop 3.1 looks for the rules' source of groups among the scheduler's keys, and not in core-site.xml.
	var memberships []string
	for user, own := range groups {
		memberships = append(memberships, user+"="+strings.Join(own, ","))
	}
	inStore := resourcemanager.Params{"hadoop.user.group.static.mapping.overrides": new(strings.Join(memberships, ";"))}
	require.NoError(t, cluster.Client.UpdateScheduler(t.Context(), inStore))
	return &placing{fixture: pulled(t, cluster.URL), cluster: cluster, keys: keys, counts: map[string]int{}}
}

// write makes these the cluster's keys, unless YARN refuses them.
func (p *placing) write(keys map[string]string) (refusal error) {
	params := resourcemanager.Params{}
	for key := range p.keys {
		params[key] = nil
	}
	for key, value := range keys {
		if value != "" {
			params[key] = &value
		}
	}
	refusal = p.cluster.Client.UpdateScheduler(p.T.Context(), params)
	require.True(p.T, refusal == nil || resourcemanager.Refused.In(refusal), refusal)
	if refusal == nil {
		p.keys = keys
	}
	return refusal
}

func (p *placing) clear() {
	require.NoError(p.T, p.cluster.KillJobs(p.T.Context()))
	stopped := maps.Clone(p.keys)
	for _, q := range capacity.NewTree(p.keys).Queues[1:] {
		stopped[capacity.KeyOf(q.Path, "state")] = "STOPPED"
	}
	maps.DeleteFunc(stopped, func(key, _ string) bool {
		return strings.Contains(key, "mapping") || strings.Contains(key, "fail-on-exceeding")
	})
	require.NoError(p.T, p.write(stopped), listed(stopped))
	require.NoError(p.T, p.write(yarntest.Keys("root.queues=spare root.spare.capacity=100 root.spare.state=STOPPED")))
}

func withPrefix(all ...map[string]string) map[string]string {
	full := map[string]string{}
	for _, keys := range all {
		for key, value := range keys {
			full[capacity.KeyPrefix+key] = value
		}
	}
	return full
}

// errorsIn is what a plan from the cluster's keys to these would refuse.
func (p *placing) errorsIn(keys map[string]string) []string {
	version := p.cluster.Release.Version
	f := capacity.Findings{Problems: capacity.Check(capacity.FromKeys(keys))}
	f.CheckRulesOn(capacity.Refresh{From: capacity.NewTree(nil), To: capacity.NewTree(keys), Release: capacity.ReleaseOf(version)}, version)
	return yarntest.Codes(f.Problems, problem.SeverityError)
}

// load also compares the verdict on each rule, and keeps those that YARN takes.
func (p *placing) load(site yarntest.Site) {
	p.clear()
	queues := site.Queues()
	for len(p.errorsIn(withPrefix(queues))) > 0 {
		queues = site.Queues()
	}
	require.NoError(p.T, p.write(withPrefix(queues)), listed(queues))
	var rules []string
	for wanted := 2 + site.IntN(4); len(rules) < wanted; {
		rule := site.Rule()
		keys := withPrefix(queues, site.RuleKeys([]string{rule}))
		ours, refusal := p.errorsIn(keys), p.write(keys)
		switch {
		case refusal != nil:
			assert.NotEmpty(p.T, ours, "we pass %s, which YARN refuses: %v\n%s", rule, refusal, listed(queues))
			p.counts["rules refused"]++
			continue
		case site.Modern:
			assert.Empty(p.T, ours, "we refuse %s\n%s", rule, listed(queues))
		case ours != nil:
			assert.Subset(p.T, uselessRules, ours, rule)
			p.counts["rules refused only here"]++
		}
		p.counts["rules accepted"]++
		rules = append(rules, rule)
	}
	keys := withPrefix(queues, site.RuleKeys(rules), map[string]string{"queue-mappings-override.enable": fmt.Sprint(site.Chance(35))})
	require.NoError(p.T, p.write(keys))
	p.Save(ref, "rm", capacity.FromKeys(keys))
	p.history = nil
}

func (p *placing) compare(job yarntest.Submitted) {
	query := url.Values{"user": {job.User}, "groups": {strings.Join(job.Groups, ",")}, "application": {job.Name}, "label": {job.Label}}
	if job.Queue != "default" {
		query.Set("queue", job.Queue)
	}
	said, before := p.explain(query.Encode()), readSchedulerPage(p.T, p.cluster)
	got, err := p.cluster.Submit(p.T.Context(), hadoop.Job{User: job.User, Queue: job.Queue, Name: job.Name, Label: job.Label})
	require.NoError(p.T, err, "%+v\n%s", job, listed(p.keys))
	var path string
	var after schedulerPage
	require.Empty(p.T, settled(func() (found differences) { // A queue counts a job a moment after it has accepted it.
		after = readSchedulerPage(p.T, p.cluster)
		for _, leaf := range after.paths() {
			if after[leaf].Children == nil && after[leaf].Jobs > before[leaf].Jobs {
				path = leaf
			}
		}
		if got.Accepted { // Hadoop 3.3 accepts some jobs, and fails them at once.
			got, err = p.cluster.Find(p.T.Context(), got.ID)
			require.NoError(p.T, err)
		}
		if got.Accepted && path == "" {
			found.add("no queue counts %+v\n%s", job, listed(p.keys))
		}
		return found
	}))
	p.history = append(p.history, fmt.Sprintf("%+v: %s %.250s", job, path, got.Reason))
	p.count(said)
	if found := disagreement(said, got.Accepted, path, after[path].in(said.Partition)); found != "" {
		p.counts["disagreements"]++
		p.T.Errorf("%s\nwe said: %v\njobs so far:\n%s\nkeys:\n%s", found, messagesOf(said), strings.Join(p.history, "\n"), listed(p.keys))
	}
}

func (p *placing) count(said draft.Explanation) {
	for outcome, happened := range map[string]bool{
		"jobs": true, "jobs refused": !said.Accepted, "jobs placed by a rule": said.Accepted && said.Rule != nil, "jobs in dynamic queues": said.Accepted && said.Dynamic != "",
	} {
		if happened {
			p.counts[outcome]++
		}
	}
}

func disagreement(said draft.Explanation, accepted bool, path string, reported reportedPartition) string {
	// YARN cuts memory down to whole megabytes at each level, and cores to whole ones.
	near := func(ours *capacity.Resources, theirs reportedAmount) bool {
		return ours != nil && math.Abs(theirs.MemoryMB-ours.MemoryMB) <= 2 && math.Abs(theirs.Cores-ours.Cores) <= 1
	}
	switch {
	case said.Accepted != accepted:
		return fmt.Sprintf("YARN accepts the job: %t", accepted)
	case !accepted:
		return ""
	case said.Queue != path:
		return fmt.Sprintf("the job went to %s, not %s", path, said.Queue)
	case !near(said.Guaranteed, reported.Guaranteed) || !near(said.Limit, reported.Limit):
		return fmt.Sprintf("%s has %v up to %v, not %v up to %v", path, reported.Guaranteed, reported.Limit, said.Guaranteed, said.Limit)
	}
	return ""
}

func messagesOf(said draft.Explanation) (messages []string) {
	for _, reason := range said.Reasons {
		messages = append(messages, reason.Message)
	}
	return messages
}
