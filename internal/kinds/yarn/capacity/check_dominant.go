package capacity

import (
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var dominantShareBeyond = problem.Define("dominantAmountTooLarge",
	"In {partition}, {amount} of {queue} is more than {limit} of {other}, since this cluster's calculator counts cores too.",
	"在分区 {partition} 中，{queue} 的 {amount} 超过了 {other} 的 {limit}，因为此集群的资源计算器同时计算核数。")

// CheckDominantAmounts compares absolute shares as the dominant calculator does, by the part of the cluster that each
// type comes to. Check has compared their memory, which is all that the default calculator looks at.
func (f *Findings) CheckDominantAmounts(c Refresh, totals map[string]Resources) {
	var cluster Resources
	for _, total := range totals {
		cluster = cluster.Plus(total)
	}
	// A new calculator takes a restart, so the refresh is judged by the former one.
	if !calculatorOn(c.From, cluster).dominant {
		return
	}
	f.besideRunning(c, func(f *Findings, t *Tree) {
		for _, q := range t.Queues[1:] {
			for _, partition := range q.AllPartitions() {
				f.checkDominantAmounts(q, partition, cluster, totals[partition], c.Release)
			}
		}
	})
}

func (f *Findings) checkDominantAmounts(q *TreeQueue, partition string, cluster, ofPartition Resources, r Release) {
	compare := func(amount, limit, total Resources, other *TreeQueue) {
		if !r.Has(OtherTypesInShares) {
			amount.Other, limit.Other = "", ""
		}
		if !limit.IsZero() && exceeds(amount, limit, total) {
			f.Fail(dominantShareBeyond, q.shareAt(partition),
				"partition", partition, "queue", q.Path, "amount", absoluteShare(amount), "limit", absoluteShare(limit), "other", other.Path)
		}
	}
	own, limit := q.Capacity(partition).compared(), q.maximum(partition).compared()
	above := q.Parent.absoluteLimit(partition)
	compare(limit, above, cluster, q.Parent)
	if limit.IsZero() {
		compare(own, above, cluster, q.Parent)
	} else {
		compare(own, limit, cluster, q)
	}
	if q.tree.legacy() {
		compare(q.childAmounts(partition), own, ofPartition, q)
	}
}

// absoluteLimit is the queue's maximum in amounts. One that has amounts and no maximum takes its parent's.
func (q *TreeQueue) absoluteLimit(partition string) Resources {
	limit := q.maximum(partition).compared()
	if limit.IsZero() && q.Parent != nil && !q.Capacity(partition).compared().IsZero() {
		return q.Parent.absoluteLimit(partition)
	}
	return limit
}

// exceeds follows DominantResourceCalculator.compare. Without nodes, an amount is larger only if it is smaller in no type.
func exceeds(amount, limit, total Resources) bool {
	if !total.IsZero() {
		return calculator{dominant: true}.less(limit, amount, total)
	}
	return amount != limit && limit.AtMost(amount) == limit
}

// besideRunning makes a check of the wanted queues, and excuses what it finds in the running ones too.
func (f *Findings) besideRunning(c Refresh, check func(*Findings, *Tree)) {
	excused := f.Excused
	f.Excused = sync.OnceValue(func() map[string]bool {
		running := Findings{seen: map[string]bool{}}
		check(&running, c.From)
		return running.seen
	})
	check(f, c.To)
	f.Excused = excused
}
