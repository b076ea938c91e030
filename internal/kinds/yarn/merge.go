package yarn

import (
	"slices"
	"strings"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

// merge narrows toGoal, which would leave the cluster with exactly the goal's keys. It removes only what was
// applied and has been dropped, leaves all else on the cluster alone, and rewrites no equivalent value.
func merge(toGoal capacity.Edit, live *capacity.Tree, goal capacity.Spec, applied func() capacity.ParsedSpec) (edit capacity.Edit) {
	if toGoal.Empty() {
		return edit
	}
	m := newMerger(live, goal, applied)
	for _, key := range toGoal.Keys() {
		now, value := live.Keys[key], toGoal.Set[key]
		q, setting := live.Owner(key)
		switch {
		case setting == capacity.ChildrenSetting && m.listed[q.Path]:
			names := m.childrenOf(q)
			if !lists.SameSet(names, q.ChildNames()) {
				edit.Put(key, strings.Join(names, ","))
			}
		case value != "":
			if !capacity.Equivalent(key, now, value) {
				edit.Put(key, value)
			}
		case m.removed[q]:
			edit.Put(key, "")
		case setting == capacity.StateSetting && now == capacity.StateRunning: // RUNNING is how a dropped state is reset, so it stays.
		case m.wasApplied(key):
			edit.Put(key, "")
		}
	}
	return edit
}

// merger knows which of the cluster's queues a goal keeps.
type merger struct {
	listed   map[string]bool     // the goal's queues
	children map[string][]string // the goal's names under each parent
	removed  map[*capacity.TreeQueue]bool
	applied  func() capacity.ParsedSpec // keeps its result, and is called only if the cluster has something that the goal lacks
}

func newMerger(live *capacity.Tree, goal capacity.Spec, applied func() capacity.ParsedSpec) merger {
	m := merger{listed: capacity.QueuePaths(goal.Queues), children: goal.Children(), removed: map[*capacity.TreeQueue]bool{}, applied: applied}
	if goal.Queues == nil {
		m.applied = sync.OnceValue(func() capacity.ParsedSpec {
			spec := applied().Spec
			spec.Queues = nil
			return capacity.Parse(spec)
		})
		return m
	}
	appliedPaths := sync.OnceValue(func() map[string]bool { return capacity.QueuePaths(m.applied().Queues) })
	for _, q := range live.Queues[1:] {
		if !m.listed[q.Path] {
			m.removed[q] = appliedPaths()[q.Path] || m.removed[q.Parent] || m.crowdsOut(q)
		}
	}
	return m
}

// crowdsOut is for a cluster that was never pulled. A goal that gives all of a parent away leaves no room for its other children.
func (m merger) crowdsOut(q *capacity.TreeQueue) bool {
	share := q.Capacity(capacity.DefaultPartition)
	return m.applied().Queues == nil && m.children[q.Parent.Path] != nil && share.Mode == capacity.ModePercent && share.Number > 0
}

// childrenOf lists the goal's children of a queue, and then those of the cluster's that are left alone.
func (m merger) childrenOf(q *capacity.TreeQueue) []string {
	names := slices.Clone(m.children[q.Path])
	for _, child := range q.Children {
		if !m.listed[child.Path] && !m.removed[child] {
			names = append(names, child.Name())
		}
	}
	return names
}

func (m merger) wasApplied(key string) bool {
	_, found := m.applied().Keys()[key]
	return found
}
