package yarn_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

func TestPreparingAReplayGrowsWithTheQueuesAndNoFaster(t *testing.T) {
	allocations := func(queues int) float64 {
		keys := map[string]string{}
		for key, value := range largeCluster(queues, 1, 0).Queues {
			keys[capacity.KeyPrefix+key] = value
		}
		live := resource.Live{Spec: capacity.FromKeys(keys).Document()}
		// The cluster has keys that the goal lacks, so each is looked up in what was applied.
		goal := capacity.SpecOf(live.Spec)
		for i := range goal.Queues {
			goal.Queues[i].Properties = nil
		}
		return testing.AllocsPerRun(1, func() {
			_, err := yarn.ChangeToReplay(live, goal.Document(), goal.Document(), resource.ScopeAll, nil)
			require.NoError(t, err)
		})
	}
	assert.Less(t, allocations(800)/allocations(100), 16.0)
}
