package capacity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const (
	withNewLeaves = yarntest.TwoQueues + "root.a.queues=x,y root.a.x.capacity=50 root.a.y.capacity=50 root.a.y.maximum-allocation-mb=2048 "
	noLimitsSaid  = "root.a.x.maximum-allocation-mb=-1 root.a.x.maximum-allocation-vcores=-1 root.a.y.maximum-allocation-vcores=-1"
)

func TestOnlyANewLeafIsSaidToHaveNoLimitAndItStaysOutOfTheDraft(t *testing.T) {
	written := func() capacity.Spec { return capacity.FromKeys(yarntest.Keys(withNewLeaves)) }
	applied := written()
	assert.False(t, applied.SayNoLimit(capacity.Spec{}, nil), "the cluster's keys can be read")
	assert.False(t, applied.SaysNoLimit())

	assert.True(t, applied.SayNoLimit(capacity.Spec{}, capacity.NewTree(yarntest.Keys(yarntest.TwoQueues))))
	assert.Equal(t, yarntest.Keys(withNewLeaves+noLimitsSaid), applied.Keys())
	assert.True(t, applied.SaysNoLimit())

	next := written()
	assert.True(t, next.SayNoLimit(applied, nil))
	assert.Equal(t, applied.Keys(), next.Keys())
	assert.Equal(t, written().Keys(), capacity.WithoutAdditions(applied, written()).Keys())

	key := capacity.KeyOf("root.a.x", "maximum-allocation-mb")
	mistyped := capacity.FromKeys(capacity.Edit{Set: map[string]string{key: " "}}.Onto(written().Keys()))
	mistyped.SayNoLimit(applied, nil)
	assert.Equal(t, " ", mistyped.Keys()[key], "it is left for the check to report")
}

func TestADelegateSaysNoLimitOnlyOfANewQueue(t *testing.T) {
	beyond := func(from, to string) []string {
		return capacity.BeyondSubtrees(capacity.NewTree(yarntest.Keys(from)), capacity.NewTree(yarntest.Keys(to)), []string{"root.a"})
	}
	const leaf = yarntest.TwoQueues + "root.a.queues=x root.a.x.capacity=100 "
	const said = leaf + "root.a.x.maximum-allocation-mb=-1"
	assert.Empty(t, beyond(yarntest.TwoQueues, said))
	assert.Empty(t, beyond(said, leaf))
	assert.Len(t, beyond(leaf, said), 1)
	assert.Len(t, beyond(leaf+"root.a.x.maximum-allocation-mb=2048", said), 1)
}
