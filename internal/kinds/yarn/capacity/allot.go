package capacity

// Allotment is what a queue's share of one partition comes to: YARN's effective minimum and maximum.
type Allotment struct {
	Known bool // false where it rests on a ${variable}, or on a share that YARN would refuse
	// As fractions of the partition.
	Share, Most       float64
	Guaranteed, Limit Resources
	// writtenLimit is the queue's absolute maximum, or the one that it inherits. Only legacy mode needs it.
	writtenLimit Resources
	// heldShare and heldMost are Share and Most as legacy mode holds them, which decides where whole units go.
	heldShare, heldMost float32
}

// Allotter works out the allotments of one tree's queues, each once.
type Allotter struct {
	Totals  map[string]Resources
	cluster Resources // all partitions together
	release Release

	divided  map[*TreeQueue]bool        // the parents whose children are in done
	families map[queuePartition]family  // by parent
	done     map[*TreeQueue][]Allotment // in the order of the queue's shares
}

type queuePartition struct {
	queue     *TreeQueue
	partition string
}

// family is what decides how a parent's part of one partition is divided among its children.
type family struct {
	parent         Allotment
	shares         []*readShare // of the children that have settings for the partition, in configured order
	total, cluster Resources    // the partition, and all partitions together
	calculator     calculator
	// mixedModes is whether the release heeds legacy-queue-mode.enabled=false. The releases that do not
	// also differ over an absolute queue that asks for nothing in a partition.
	mixedModes bool
}

// NewAllotter divides partitions of these sizes as the release does.
func NewAllotter(totals map[string]Resources, r Release) *Allotter {
	a := &Allotter{
		Totals: totals, release: r,
		divided: map[*TreeQueue]bool{}, families: map[queuePartition]family{}, done: map[*TreeQueue][]Allotment{},
	}
	for _, total := range totals {
		a.cluster = a.cluster.Plus(total)
	}
	return a
}

// Of returns a queue's allotment. A queue that does not exist has nothing.
func (a *Allotter) Of(q *TreeQueue, partition string) Allotment {
	result := a.allotmentOf(q, partition)
	if a.cluster.Other != "" || result.Guaranteed.Other != "" || result.Limit.Other != "" {
		result.Guaranteed, result.Limit = result.Guaranteed.inTypesOf(a.cluster), result.Limit.inTypesOf(a.cluster)
	}
	return result
}

func (a *Allotter) allotmentOf(q *TreeQueue, partition string) Allotment {
	if q == nil {
		return Allotment{Known: true}
	}
	if q.Parent == nil {
		return a.ofRoot(q, partition)
	}
	done, at := a.done[q], q.shareIndex(partition)
	if done == nil && !a.divided[q.Parent] {
		a.divide(q.Parent)
		done = a.done[q]
	}
	if at < 0 || at >= len(done) {
		return a.withoutSettings(q, partition)
	}
	return done[at]
}

// withoutSettings is for a queue that has no settings for a label. Its maximum there is 0, even if it may use
// the label. Older releases let an absolute queue borrow wherever its siblings have shares.
func (a *Allotter) withoutSettings(q *TreeQueue, partition string) Allotment {
	siblings, shared := a.families[queuePartition{q.Parent, partition}]
	if a.release.Has(MixedModes) || !shared || q.Capacity(DefaultPartition).absolute() == (Resources{}) {
		return Allotment{Known: true}
	}
	result := siblings.absoluteAmount(Amount{}, Amount{}, Resources{})
	result.Known = siblings.parent.Known
	return result
}

func (a *Allotter) legacy(t *Tree) bool { return !a.release.Has(MixedModes) || t.legacy() }

// ofRoot gives root the whole partition. In legacy mode its maximum still holds for the queues below it.
// Older releases give it only the share and the maximum of a label that are written for it.
func (a *Allotter) ofRoot(root *TreeQueue, partition string) Allotment {
	total := a.Totals[partition]
	result := Allotment{Known: true, Share: 1, Most: 1, Guaranteed: total, Limit: total, heldShare: 1, heldMost: 1}
	if !a.legacy(root.tree) {
		return result
	}
	maximum := root.maximum(partition)
	result.writtenLimit = maximum.absolute()
	if own := root.shareIn(partition); partition != DefaultPartition && !a.release.Has(WholeRoot) {
		if own.hasCapacity && own.capacity.Mode == ModePercent {
			result.Share = own.capacity.Number / whole
		}
		result.Most = maximum.fractionOfParent()
		result.Guaranteed, result.Limit = total.Times(result.Share), total.Times(result.Most)
		result.heldShare, result.heldMost = heldRatio(result.Share*whole, whole), heldRatio(result.Most*whole, whole)
	}
	if partition == DefaultPartition {
		result.Known, result.Most = maximum.readable(), maximum.fractionOfParent()
		result.heldMost = heldRatio(result.Most*whole, whole)
	}
	return result
}

// divide works out the allotments of a parent's children, in every partition that they have settings for.
func (a *Allotter) divide(parent *TreeQueue) {
	a.divided[parent] = true
	results := map[string][]*Allotment{}
	for _, child := range parent.Children {
		done := make([]Allotment, len(child.shares))
		a.done[child] = done
		for i := range child.shares {
			partition := child.shares[i].partition
			results[partition] = append(results[partition], &done[i])
		}
	}
	divideAmong := family.divideByType
	if a.legacy(parent.tree) {
		divideAmong = family.divideInLegacyMode
	}
	for partition, into := range results {
		shares := make([]*readShare, 0, len(into))
		for _, child := range parent.Children {
			if at := child.shareIndex(partition); at >= 0 {
				shares = append(shares, &child.shares[at])
			}
		}
		siblings := family{
			parent: a.Of(parent, partition), shares: shares, total: a.Totals[partition], cluster: a.cluster,
			calculator: calculatorOn(parent.tree, a.cluster), mixedModes: a.release.Has(MixedModes),
		}
		a.families[queuePartition{parent, partition}] = siblings
		for i, allotment := range divideAmong(siblings) {
			*into[i] = allotment
		}
	}
}

// capacitiesKnown reports whether every child's capacity can be read.
func (f family) capacitiesKnown() bool {
	for _, share := range f.shares {
		if !share.capacity.readable() {
			return false
		}
	}
	return true
}
