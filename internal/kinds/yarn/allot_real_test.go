//go:build integration

package yarn_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/draft"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// shareStyles are the ways of writing shares that the release under test has.
func shareStyles() []string {
	if hadoop.Version() < "3.4" {
		return []string{yarntest.InPercent, yarntest.InAbsolute}
	}
	return []string{yarntest.InPercent, yarntest.InWeights, yarntest.InAbsolute, yarntest.InMixedModes}
}

// requireGeneratedSpecsFit skips the releases that refuse two leaves with one name.
func requireGeneratedSpecsFit(t *testing.T) {
	if hadoop.Version() < "3.3" {
		t.Skip("generated specs repeat the names of leaves")
	}
}

func TestOurFiguresEqualYARNs(t *testing.T) {
	requireGeneratedSpecsFit(t)
	// A ResourceManager chooses its calculator as it starts, and how it reports percentages in mixed mode.
	for _, calculator := range []string{"", yarntest.Dominant} {
		atStart := yarntest.Keys(calculator + yarntest.MixedMode + "root.queues=default root.default.capacity=100")
		t.Run(fmt.Sprint("dominant=", calculator == yarntest.Dominant), func(t *testing.T) {
			cluster := startJudge(t, atStart)
			confirmAllotmentCases(t, cluster, calculator)
			compareRandomQueues(t, cluster, calculator)
		})
	}
}

// Releases differ over which of root's own shares and maximums they heed.
func TestRootsOwnSharesCountAsTheyDoInYARN(t *testing.T) {
	written := yarntest.Keys(`root.queues=default,b root.capacity=50 root.default.capacity=25 root.b.capacity=75
		root.accessible-node-labels.half.capacity=50
		root.default.accessible-node-labels.half.capacity=25 root.b.accessible-node-labels.half.capacity=75
		root.accessible-node-labels.capped.capacity=40 root.accessible-node-labels.capped.maximum-capacity=80
		root.default.accessible-node-labels.capped.capacity=25 root.b.accessible-node-labels.capped.capacity=75`)
	labels := []capacity.Label{{Name: "half", Exclusive: true, Nodes: []string{"core-2"}}, {Name: "capped", Exclusive: true, Nodes: []string{"task-1"}}}
	cluster := judge{hadoop.Start(t, hadoop.Options{Nodes: len(hadoop.Hosts), Queues: written}), t}
	cluster.setLabels(labels)

	ours := figuresOf(written, labels)
	require.Len(t, ours.Partitions, 3)
	assert.Empty(t, settled(func() (found differences) {
		page := readSchedulerPage(t, cluster.Cluster)
		for _, view := range ours.Items[1:] {
			for _, partition := range ours.Partitions {
				share, reported := view.Partitions[partition.Name], page[view.Path].in(partition.Name)
				found.comparePercentages(view.Path, "our share of "+partition.Name, *share.Absolute, reported.Absolute, 0.05)
				found.comparePercentages(view.Path, "our maximum of "+partition.Name, *share.AbsoluteMaximum, reported.AbsoluteMaximum, 0.05)
			}
		}
		return found
	}))
}

func confirmAllotmentCases(t *testing.T, cluster judge, calculator string) {
	for _, c := range yarntest.AllotmentCases {
		needs34 := strings.Contains(c.Keys, yarntest.MixedMode) || strings.Contains(c.Keys, "=1w") || strings.Contains(c.Keys, "root.maximum-capacity")
		if strings.Contains(c.Keys, yarntest.Dominant) != (calculator == yarntest.Dominant) || (needs34 && hadoop.Version() < "3.4") {
			continue
		}
		require.NoError(t, cluster.load(yarntest.Keys(c.Keys), c.Labels()), c.Name)
		assert.Empty(t, settled(func() (found differences) {
			page := readSchedulerPage(t, cluster.Cluster)
			for path, want := range c.Want {
				r := page[path].in(c.Partition())
				got := fmt.Sprintf("%v/%v, %v/%v", r.Guaranteed.MemoryMB, r.Guaranteed.Cores, r.Limit.MemoryMB, r.Limit.Cores)
				if got != want {
					found.add("%s has %s, not %s", path, got, want)
				}
			}
			return found
		}), c.Name)
	}
}

func compareRandomQueues(t *testing.T, cluster judge, calculator string) {
	styles, compared := shareStyles(), map[string]int{}
	for seed := range testenv.Size(16, 200) {
		style := styles[seed%len(styles)]
		spec := yarntest.NewGenerator(uint64(seed)).SpecIn(style)
		written := withRootsShares(spec)
		maps.Copy(written, yarntest.Keys(calculator))
		refusal := cluster.load(written, spec.Labels)
		if refusal != nil {
			require.True(t, resourcemanager.Refused.In(refusal), "seed %d: %v", seed, refusal)
			t.Logf("seed %d is refused: %v", seed, refusal)
			continue
		}
		ours := figuresOf(written, spec.Labels)
		found := settled(func() differences {
			return figuresAgainst(ours, readSchedulerPage(t, cluster.Cluster), percentagesOf(style, calculator))
		})
		assert.Empty(t, found, "seed %d, %+v\n%s", seed, spec.Labels, listed(written))
		compared[style]++
	}
	assert.Len(t, compared, len(styles))
	t.Logf("Hadoop %s: %v", hadoop.Version(), compared)
}

// percentagesOf says how closely percentages must agree. In mixed mode, which sibling gets a core that is left by
// rounding depends on YARN's order of them, and the dominant calculator counts that core in the percentage.
func percentagesOf(style, calculator string) percentages {
	if style == yarntest.InMixedModes && calculator == yarntest.Dominant {
		return toOneCore
	}
	return toMemory
}

// withRootsShares returns the spec's keys, and root's share of each label in use, which a plan would add.
func withRootsShares(spec capacity.Spec) map[string]string {
	written := spec.Keys()
	for _, q := range spec.Queues {
		for partition := range q.Shares {
			if partition != capacity.DefaultPartition {
				written[capacity.KeyPrefix+"root.accessible-node-labels."+partition+".capacity"] = "100"
			}
		}
	}
	return written
}

// listed writes keys one to a line, for the message of a failure.
func listed(keys map[string]string) string {
	var lines []string
	for key, value := range keys {
		lines = append(lines, strings.TrimPrefix(key, capacity.KeyPrefix)+"="+value)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// figuresOf is the queue view of these keys and labels on the real test cluster.
func figuresOf(keys map[string]string, labels []capacity.Label) draft.QueueList {
	spec := capacity.FromKeys(keys)
	spec.Labels = labels
	facts := yarn.Facts{HadoopVersion: hadoop.Version()}
	for host, total := range yarntest.Nodes {
		facts.Nodes = append(facts.Nodes, yarn.Node{Host: host, State: "RUNNING", Active: true, Total: total})
	}
	return draft.LiveView(resource.Live{Spec: spec.Document(), Facts: resource.EncodeFacts(facts)}).Queues()
}
