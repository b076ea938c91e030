package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestTheDemosTwoWeeksAreShownAndGiveAProposalSomethingToMend(t *testing.T) {
	t.Parallel()
	u := as(t, apptest.Start(t, demo.Install).Client)

	tree := u.run(0, "queues yarn-clusters/analytics").out
	assert.Regexp(t, `(?m)^root +DEFAULT_PARTITION +RUNNING +192/768GiB\+12gpu `, tree)
	assert.Regexp(t, `(?m)^  root\.etl .*\n    root\.etl\.nightly `, tree)
	assert.Regexp(t, `(?m)^  root\.bi +highmem +RUNNING +38/307\.2GiB +\d+/\d+GiB `, tree)
	assert.Contains(t, tree, "Starved: root.ml.training had work waiting")
	assert.Contains(t, tree, "Idle: root.bi used")
	assert.Contains(t, tree, "history is simulated")
	assert.NotContains(t, u.run(0, "queues yarn-clusters/analytics --partition highmem").out, "DEFAULT_PARTITION")
	assert.Contains(t, u.run(1, "queues yarn-clusters/analytics --partition gpu").err, "It has: DEFAULT_PARTITION, highmem.")
	u.run(2, "queues tensorboards/a")

	settings := u.run(0, "settings yarn-clusters/analytics --queue root.bi").out
	assert.Regexp(t, `(?m)^max-parallel-apps +default +2147483647$`, settings)
	assert.Contains(t, settings, "Preemption is off")
	assert.Contains(t, u.run(0, "settings yarn-clusters/analytics --live").out, "yarn.scheduler.capacity.node-locality-delay")

	chart := decoded[api.UsageChart](t, u.run(0, "usage yarn-clusters/analytics --since 20d --step 1m -o json"))
	require.GreaterOrEqual(t, len(chart.Items), 14*24)
	assert.True(t, chart.Simulated)
	for _, point := range chart.Items {
		require.LessOrEqual(t, point.Used.MemoryMB, point.Guaranteed.MemoryMB, "the cluster cannot give more than it has")
	}
	assert.Regexp(t, `root\.ml\.training +DEFAULT_PARTITION +trainer `, u.run(0, "usage yarn-clusters/analytics --queue root.ml --users").out)
	assert.Contains(t, u.run(0, "usage yarn-clusters/warehouse --since 7d --csv").out, "\nwarehouse,root.hive,DEFAULT_PARTITION,hive,")
	assert.Contains(t, u.run(0, "usage yarn-clusters/analytics --since 2020-01-01 --until 2020-02-01").out, "Nothing is on record")
	u.run(2, "usage yarn-clusters/analytics --since soon")
	u.run(2, "usage yarn-clusters/analytics --csv --step 1h")

	proposal := decoded[api.Proposal](t, u.run(0, "propose yarn-clusters/analytics --dry-run -o json"))
	assert.NotEmpty(t, proposal.Shares)
	assert.Less(t, proposal.Replay.ShortMinutesAfter, proposal.Replay.ShortMinutesBefore/2)
}
