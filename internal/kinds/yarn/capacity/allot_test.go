package capacity_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func TestSharesComeToWhatYARNPutsInForce(t *testing.T) {
	for _, c := range yarntest.AllotmentCases {
		t.Run(c.Name, func(t *testing.T) {
			assertFigures(t, c.Want, allot(yarntest.Keys(c.Keys), c.Labels(), "3.4.2", yarntest.Nodes, c.Partition()))
		})
	}
}

// The guarantees of memory here are those that Hadoop 3.4.2 gave on three nodes of 4 GB and 4 cores.
func TestOperatorsFilesGetTheirFigures(t *testing.T) {
	nodes := map[string]capacity.Resources{"n1": {MemoryMB: 4096, Cores: 4}, "n2": {MemoryMB: 4096, Cores: 4}, "n3": {MemoryMB: 4096, Cores: 4}}
	for _, c := range []yarntest.AllotmentCase{
		{
			Name: "mixed mode that fits the cluster",
			Keys: yarntest.MixedMode + "root.queues=default,fixed,batch root.default.capacity=1w root.fixed.capacity=[memory=4096,vcores=4] root.batch.capacity=75",
			Want: map[string]string{"root.fixed": "4096/4, 12288/12", "root.batch": "6144/6, 12288/12", "root.default": "2048/2, 12288/12"},
		},
		{
			Name: "vectors with GPUs",
			Keys: yarntest.MixedMode + yarntest.Dominant + `root.queues=default,train
				root.default.capacity=[memory=25%,vcores=1w,yarn.io/gpu=0] root.train.capacity=[memory=75%,vcores=2w,yarn.io/gpu=2]`,
			Want: map[string]string{"root.default": "3072/4, 12288/12", "root.train": "9216/8, 12288/12"},
		},
		{
			Name: "absolute shares with GPUs, far above the cluster",
			Keys: "root.queues=default,dev root.default.capacity=[memory=100Gi,vcores=20,gpu=1] root.dev.capacity=[memory=100Gi,vcores=20,gpu=1]",
			Want: map[string]string{"root.default": "6144/6, 12288/12"},
		},
	} {
		t.Run(c.Name, func(t *testing.T) {
			assertFigures(t, c.Want, allot(yarntest.Keys(c.Keys), nil, "3.4.2", nodes, capacity.DefaultPartition))
		})
	}
}

func TestAReleaseWithoutMixedModeIgnoresItsSwitch(t *testing.T) {
	written := yarntest.Keys(yarntest.MixedMode + "root.queues=a,b root.a.capacity=100 root.b.capacity=0 root.b.maximum-capacity=0")
	assertFigures(t, map[string]string{"root.b": "0/0, 0/0"}, allot(written, nil, "3.3.6", yarntest.Nodes, capacity.DefaultPartition))
}

func TestAnOlderReleaseLetsAnAbsoluteQueueBorrowALabelThatItHasNoSettingsFor(t *testing.T) {
	written := yarntest.Keys(`root.queues=a,b root.a.capacity=[memory=1Gi,vcores=1] root.b.capacity=[memory=1Gi,vcores=1]
		root.a.accessible-node-labels.gpu.capacity=[memory=1Gi,vcores=1] root.b.accessible-node-labels=gpu`)
	labels := yarntest.AllotmentCase{OnLabel: true}.Labels()
	for version, want := range map[string]string{"3.3.6": "0/0, 16384/8", "3.4.2": "0/0, 0/0"} {
		assertFigures(t, map[string]string{"root.b": want}, allot(written, labels, version, yarntest.Nodes, "gpu"))
	}
}

func TestAnOlderReleaseGivesRootOnlyItsWrittenShareOfALabel(t *testing.T) {
	written := yarntest.Keys(`root.queues=a root.a.capacity=100 root.a.accessible-node-labels.gpu.capacity=100
		root.accessible-node-labels.gpu.capacity=50 root.accessible-node-labels.gpu.maximum-capacity=75`)
	labels := yarntest.AllotmentCase{OnLabel: true}.Labels()
	for version, want := range map[string]string{"3.1.1": "8192/4, 12288/6", "3.3.6": "16384/8, 16384/8"} {
		assertFigures(t, map[string]string{"root.a": want}, allot(written, labels, version, yarntest.Nodes, "gpu"))
	}
}

func TestAShareThatOnlyTheClusterKnowsLeavesItsSiblingsWeightsWithoutFigures(t *testing.T) {
	for _, mode := range []string{"", yarntest.MixedMode} {
		written := yarntest.Keys(mode + "root.queues=a,b root.a.capacity=${share} root.b.capacity=1w root.b.queues=x root.b.x.capacity=100")
		shares := allot(written, nil, "3.4.2", yarntest.Nodes, capacity.DefaultPartition)
		for _, path := range []string{"root.a", "root.b", "root.b.x"} {
			assert.False(t, shares[path].Known, "%s%s", mode, path)
		}
	}
}

// allot divides one partition of a cluster with these nodes, and returns each queue's part by its path.
func allot(keys map[string]string, labels []capacity.Label, version string, nodes map[string]capacity.Resources, partition string) map[string]capacity.Allotment {
	labelled, totals := capacity.HostLabelsOf(labels), map[string]capacity.Resources{}
	for host, total := range nodes {
		totals[labelled.Partition(host)] = totals[labelled.Partition(host)].Plus(total)
	}
	allotter, byPath := capacity.NewAllotter(totals, capacity.ReleaseOf(version)), map[string]capacity.Allotment{}
	for _, q := range capacity.NewTree(keys).Queues {
		byPath[q.Path] = allotter.Of(q, partition)
	}
	return byPath
}

func assertFigures(t *testing.T, want map[string]string, allotted map[string]capacity.Allotment) {
	t.Helper()
	for path, figures := range want {
		require.True(t, allotted[path].Known, path)
		guaranteed, limit := allotted[path].Guaranteed.Rounded(), allotted[path].Limit.Rounded()
		assert.Equal(t, figures, fmt.Sprintf("%v/%v, %v/%v", guaranteed.MemoryMB, guaranteed.Cores, limit.MemoryMB, limit.Cores), path)
	}
}
