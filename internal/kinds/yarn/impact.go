package yarn

import (
	"cmp"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

// Impact is what a plan does to the resources of partitions and queues.
type Impact struct {
	Partitions []PartitionImpact `json:"partitions"`
	Queues     []QueueImpact     `json:"queues"`
	Stopped    []StoppedQueue    `json:"stopped,omitempty" doc:"The leaves that the plan stops, with their jobs when it was made."`

	Affected     []capacity.Affected `json:"affected,omitempty" doc:"Those named in access lists and rules whose jobs would go to another queue, be refused, or be refused no longer."`
	MoreAffected bool                `json:"moreAffected,omitempty" doc:"There were too many to list them all."`
}

// PartitionImpact is a partition whose size changes.
type PartitionImpact struct {
	Name   string             `json:"name"`
	Before capacity.Resources `json:"before"`
	After  capacity.Resources `json:"after"`
}

// QueueImpact is a queue whose guaranteed resources in one partition change.
type QueueImpact struct {
	Path      string             `json:"path"`
	Partition string             `json:"partition"`
	Before    capacity.Resources `json:"before"`
	After     capacity.Resources `json:"after"`
}

// noteImpact gives the plan its impact, and what queues lose through their own settings, their relatives' or the nodes that move.
func (p *planner) noteImpact() {
	impact := Impact{Partitions: []PartitionImpact{}, Queues: []QueueImpact{}, Stopped: p.stoppedLeaves()}
	before := capacity.NewAllotter(p.facts.totalsAfter(nil), p.facts.Release())
	after := capacity.NewAllotter(p.facts.totalsAfter(p.moved), p.facts.Release())
	for _, name := range lists.Union(lists.SortedKeys(before.Totals), lists.SortedKeys(after.Totals)) {
		if !before.Totals[name].Same(after.Totals[name]) {
			impact.Partitions = append(impact.Partitions, PartitionImpact{name, before.Totals[name], after.Totals[name]})
		}
	}
	if p.wanted != nil && (len(p.moved) > 0 || !p.refreshTo(p.wanted).OnlyTunes(p.edit)) {
		p.compareQueues(&impact, before, after)
		if p.toDeploy && p.facts.tree != nil {
			p.plan.Losses = capacity.Losses(p.facts.tree, p.wanted, before, after)
		}
	}
	p.plan.Impact = impact
}

func (p *planner) compareQueues(impact *Impact, before, after *capacity.Allotter) {
	if p.toDeploy && p.wanted != p.facts.tree {
		affected, complete := capacity.WhoIsAffected(p.facts.gateWith(p.facts.tree, before), p.facts.gateWith(p.wanted, after), p.edit)
		impact.Affected, impact.MoreAffected = affected, !complete
	}
	compare := func(now, wanted *capacity.TreeQueue) {
		first, second := cmp.Or(wanted, now), cmp.Or(now, wanted)
		for _, partition := range first.PartitionsWith(second) {
			from, to := before.Of(now, partition), after.Of(wanted, partition)
			if from.Known && to.Known && from.Guaranteed != to.Guaranteed && !from.Guaranteed.Rounded().Same(to.Guaranteed.Rounded()) {
				impact.Queues = append(impact.Queues, QueueImpact{first.Path, partition, from.Guaranteed.Rounded(), to.Guaranteed.Rounded()})
			}
		}
	}
	for _, q := range p.wanted.Queues[1:] {
		compare(p.facts.tree.Queue(q.Path), q)
	}
	for _, q := range p.facts.tree.Queues {
		if p.wanted.Queue(q.Path) == nil {
			compare(q, nil)
		}
	}
}
