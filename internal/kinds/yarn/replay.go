package yarn

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/replay"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var replayNeedsCapacity = problem.Define("replayNeedsCapacityScheduler",
	"Replay needs a cluster that has been read, and that uses the Capacity Scheduler before and after the change.",
	"回放要求集群已被读取过，且变更前后都使用 Capacity Scheduler。")

// ChangeToReplay works out from a stored read what deploying one scope of a goal would leave on the cluster.
// As in a plan, what is in neither the goal nor its base stays. Renamed has the draft's new paths, by those on the cluster.
func ChangeToReplay(live resource.Live, goal, base resource.Document, scope string, renamed map[string]string) (replay.Change, error) {
	now, wanted, facts := capacity.SpecOf(live.Spec), capacity.Parse(capacity.SpecOf(goal)), FactsOf(live)
	if now.Queues == nil || now.Scheduler == capacity.FairScheduler || wanted.Scheduler == capacity.FairScheduler {
		return replay.Change{}, replayNeedsCapacity.Err(problem.Conflict)
	}
	before := replay.Setup{Tree: capacity.NewTree(now.Keys()), Labels: capacity.LabelsByName(now.Labels)}
	after := before
	if scope != ScopeLabels && wanted.ManagesKeys() {
		applied := sync.OnceValue(func() capacity.ParsedSpec { return capacity.Parse(capacity.SpecOf(base)) })
		edit := merge(capacity.EditBetween(before.Tree.Keys, wanted.Keys()), before.Tree, wanted.Spec, applied)
		after.Tree = capacity.NewTree(edit.Onto(before.Tree.Keys))
		// A goal may leave a rename out, as that of another subtree does.
		after.Renamed = maps.Clone(renamed)
		maps.DeleteFunc(after.Renamed, func(_, to string) bool { return !after.Tree.Has(to) || before.Tree.Has(to) })
	}
	if scope != ScopeQueues && (wanted.Labels != nil || wanted.LabelsOff()) {
		labels := labelsAfter(now, wanted.Spec, capacity.SpecOf(base))
		after.Labels, after.Moves = capacity.LabelsByName(labels), facts.movesBetween(now.Labels, labels)
	}
	invalid := problem.HasErrors(wanted.Check(capacity.ErrorsIn(live.Spec)))
	return replay.Change{Before: before, After: after, Release: facts.Release(), Invalid: invalid}, nil
}

// labelsAfter lists the goal's labels last, so that they win a host that another label has today.
func labelsAfter(now, goal, base capacity.Spec) []capacity.Label {
	if goal.LabelsOff() {
		return nil
	}
	managed := capacity.LabelsByName(slices.Concat(goal.Labels, base.Labels))
	leftAlone := slices.DeleteFunc(slices.Clone(now.Labels), func(label capacity.Label) bool {
		_, isManaged := managed[label.Name]
		return isManaged
	})
	return append(leftAlone, goal.Labels...)
}

func (f Facts) movesBetween(before, after []capacity.Label) (moves []replay.Move) {
	was, is := f.Place(f.InForce(before)), f.Place(after)
	totals, moved := f.TotalsWith(was), map[[2]string]capacity.Resources{}
	for _, node := range f.Nodes {
		way := [2]string{was.Partition(node.Host), is.Partition(node.Host)}
		if node.Active && way[0] != way[1] {
			moved[way] = moved[way].Plus(node.Total)
		}
	}
	for way, amount := range moved {
		total := totals[way[0]]
		part := capacity.Resources{Cores: amount.Cores / max(total.Cores, 1), MemoryMB: amount.MemoryMB / max(total.MemoryMB, 1)}
		if gpus := total.Other.Get(capacity.GPUType); gpus > 0 {
			part.Other = part.Other.With(capacity.GPUType, amount.Other.Get(capacity.GPUType)/gpus)
		}
		moves = append(moves, replay.Move{From: way[0], To: way[1], Part: part})
	}
	slices.SortFunc(moves, func(a, b replay.Move) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return moves
}
