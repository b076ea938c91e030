package yarn

import (
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Complete adds the keys that YARN needs and a person would leave out.
func (*Kind) Complete(document, applied resource.Document, live resource.Live) resource.Document {
	facts := resource.DetailsOf[details](live)
	parsed := facts.parseGoal(document)
	if parsed.Queues == nil || parsed.Scheduler == capacity.FairScheduler {
		return document
	}
	spec, before, changed := parsed.Spec, facts.parseApplied(applied), false
	if spec.MayNeedAdditions() {
		spec, changed = parsed.Completed(before, facts.tree, facts.Release())
	}
	var unreadable *capacity.Tree
	if facts.storeIsWriteOnly() {
		unreadable = facts.tree
	}
	if unreadable != nil || before.SaysNoLimit() {
		changed = spec.SayNoLimit(before.Spec, unreadable) || changed
	}
	if !changed {
		return document
	}
	return spec.Document()
}

// dropMovedNodes takes a node that has joined another label out of the one that was yet to be removed.
func dropMovedNodes(applied resource.Document, live resource.Live) resource.Document {
	spec, now := capacity.SpecOf(applied), capacity.HostLabelsOf(resource.DetailsOf[details](live).labels)
	arrived := capacity.HostLabels{}
	for _, label := range spec.Labels {
		for _, host := range label.Nodes {
			if now[host] == label.Name {
				arrived[host] = label.Name
			}
		}
	}
	before := capacity.HostCount(spec.Labels)
	for i, label := range spec.Labels {
		spec.Labels[i].Nodes = slices.DeleteFunc(label.Nodes, func(host string) bool { return arrived[host] != "" && arrived[host] != label.Name })
	}
	if capacity.HostCount(spec.Labels) == before {
		return applied
	}
	return spec.Document()
}

// dropReleased takes each released node out of its label.
func dropReleased(document resource.Document, live resource.Live) (resource.Document, []string) {
	gone := resource.DetailsOf[details](live).Released
	if len(gone) == 0 {
		return document, nil
	}
	spec, released := capacity.SpecOf(document), []string(nil)
	for i, label := range spec.Labels {
		spec.Labels[i].Nodes = lists.Without(label.Nodes, gone)
		released = append(released, lists.Without(label.Nodes, spec.Labels[i].Nodes)...)
	}
	if released == nil {
		return document, nil
	}
	return spec.Document(), released
}
