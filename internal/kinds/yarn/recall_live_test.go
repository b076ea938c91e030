package yarn_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

// recallable is a large simulated cluster that has been read once. The judge of what it recalls is a new kind's own read.
type recallable struct {
	*testing.T
	url       string
	inventory *yarn.Inventory
	kind      *yarn.Kind
	target    resource.Target
}

func newRecallable(t *testing.T, inventory *yarn.Inventory) *recallable {
	t.Parallel()
	r := &recallable{T: t, inventory: inventory, target: resource.Target{Connection: resource.Connection{Type: yarn.ConnectionName}}}
	_, r.url = serveSim(t, largeCluster(100, 2, 3))
	r.kind = r.newKind()
	r.target.Applied = r.readBy(r.newKind()).Spec
	r.readBy(r.kind)
	return r
}

func (r *recallable) newKind() *yarn.Kind {
	kind := yarn.New(egress.Policy{Loopback: true})
	kind.Locators[yarn.ConnectionName] = func(context.Context, resource.Target) (yarn.Location, error) {
		return yarn.Location{Settings: resourcemanager.Settings{URLs: []string{r.url}, User: hadoop.Admin}, Inventory: r.inventory}, nil
	}
	return kind
}

func (r *recallable) readBy(kind *yarn.Kind) resource.Live {
	live, err := kind.Observe(r.Context(), r.target)
	require.NoError(r, err)
	return live
}

func (r *recallable) recall() (recalled resource.Live) {
	holds, err := r.kind.Recall(r.Context(), r.target, resource.RecallForPreview, func(live resource.Live) { recalled = live })
	assert.NoError(r, err)
	assert.True(r, holds)
	return recalled
}

func (r *recallable) plan(goal resource.Document, live resource.Live) []any {
	completed := r.kind.Complete(goal, r.target.Applied, live)
	problems, plan := r.kind.CheckAndPlan(resource.PlanInput{Target: r.target, Goal: completed, Live: live})
	return []any{completed, problems, plan}
}

func (r *recallable) edited(edit func(*capacity.Spec)) resource.Document {
	spec := capacity.SpecOf(r.target.Applied)
	edit(&spec)
	return spec.Document()
}

func TestPlansThatShareARecalledReadAreThoseOfAFreshOne(t *testing.T) {
	r := newRecallable(t, nil)
	assert.True(t, r.recall().Spec.Is(r.recall().Spec), "it is worked out once")
	var plans sync.WaitGroup
	for what, edit := range map[string]func(*capacity.Spec){
		"nothing":      func(*capacity.Spec) {},
		"a setting":    func(s *capacity.Spec) { raiseUserLimit(&s.Queues[2]) },
		"a stop":       func(s *capacity.Spec) { s.Queues[1].State = capacity.StateStopped },
		"a removal":    func(s *capacity.Spec) { s.Queues = slices.Delete(s.Queues, 2, 3) },
		"a new queue":  func(s *capacity.Spec) { s.Queues = append(s.Queues, capacity.Queue{Path: "root.team1.new"}) },
		"a moved node": func(s *capacity.Spec) { s.Labels[0].Nodes, s.Labels[1].Nodes = s.Labels[1].Nodes, s.Labels[0].Nodes },
		"a lost label": func(s *capacity.Spec) { s.Labels = s.Labels[1:] },
		"a short name": func(s *capacity.Spec) {
			s.Properties = map[string]string{capacity.KeyPrefix + "queue-mappings": "u:ann:q0-1"}
		},
		"an access cut": func(s *capacity.Spec) { s.Queues[0].Submit, s.Queues[0].Administer = &capacity.ACL{}, &capacity.ACL{} },
	} {
		goal := r.edited(edit)
		expected := r.plan(goal, r.readBy(r.newKind()))
		for range 2 {
			plans.Go(func() { assert.Equal(t, expected, r.plan(goal, r.recall()), what) })
		}
	}
	plans.Wait()
}

func TestARecalledReadFollowsWhatIsApplied(t *testing.T) {
	r := newRecallable(t, nil)
	before := r.recall()
	r.target.Applied = r.edited(func(s *capacity.Spec) { s.Labels[0].NodePatterns = []string{"gpu-*"} })
	recalled := r.recall()
	assert.Equal(t, r.readBy(r.newKind()).Spec, recalled.Spec)
	assert.NotEqual(t, before.SpecDigest(), recalled.SpecDigest())
}

func TestARecalledReadHasTheVendorsRecordOfNow(t *testing.T) {
	inventory := &yarn.Inventory{
		Prerequisites: []yarn.Prerequisite{{Met: true}},
		Instance:      func(string) (yarn.Instance, bool) { return yarn.Instance{Labelable: true}, true },
	}
	r := newRecallable(t, inventory)
	assert.True(t, yarn.AllMet(yarn.FactsOf(r.recall()).Prerequisites))
	inventory.Prerequisites = []yarn.Prerequisite{{Met: false}}
	assert.False(t, yarn.AllMet(yarn.FactsOf(r.recall()).Prerequisites))
}
