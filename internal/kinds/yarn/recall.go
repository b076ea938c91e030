package yarn

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// On a large cluster, /scheduler costs the ResourceManager many times what all other reads do together. Its answer
// follows from the stored keys and the partitions' sizes, except for jobs and for what a refused write left in force.
// So where the engine allows it, an answer that agreed with the store stands in for a new one while those are unchanged.

const (
	// Below this many shares, each of one queue in one partition, a new answer costs too little to be worth saving.
	fewestRecalledShares = 100
	// This is for a share with its keys, or for a node.
	weightOfRecalledItem = 1 << 10
)

// recollection is one cluster's last answer.
type recollection struct {
	reading
	client *resourcemanager.Client
	writes int64 // the client's count before the read
	at     time.Time
}

func (r *recollection) weight() int64 {
	return int64(r.scheduler.shares()+len(r.nodes)) * weightOfRecalledItem
}

// recollections are by recallKey. They are shared, and never changed once they are kept.
type recollections struct {
	answers *otter.Cache[string, *recollection]
	lives   *otter.Cache[string, keptLive]
}

func newRecollections() recollections {
	expiry := otter.ExpiryWriting[string, *recollection](resource.RecallForPreview)
	return recollections{budget.NewCache(budget.LargeCache, (*recollection).weight, expiry), newKeptLives()}
}

func (all recollections) get(target resource.Target, within time.Duration) *recollection {
	last, found := all.answers.GetIfPresent(recallKey(target))
	if !found || time.Since(last.at) >= within {
		return nil
	}
	return last
}

// Recall is resource.Description.Recall. It reads all but /scheduler.
func (k *Kind) Recall(ctx context.Context, target resource.Target, within time.Duration, use func(resource.Live)) (holds bool, err error) {
	if k.recollections.get(target, within) == nil {
		return false, nil // Connecting can itself take calls.
	}
	c, err := k.connect(ctx, target)
	if err != nil {
		return false, err
	}
	last := c.recollection(within)
	if last == nil {
		return false, nil
	}
	var sameStore bool
	wait := c.startReading(ctx, func(ctx context.Context) (_ schedulerReading, err error) {
		sameStore, err = c.storeUnchangedSince(ctx, last)
		return last.scheduler, err
	})
	live, unusable := c.liveFrom(last)
	if unusable == nil {
		use(live)
	}
	now, err := wait()
	return err == nil && unusable == nil && sameStore && now.hasSameNodesAndLabels(last.reading), err
}

// hasSameNodesAndLabels passes over what the nodes have in use, which no plan depends on.
func (r reading) hasSameNodesAndLabels(other reading) bool {
	sameNode := func(a, b resourcemanager.Node) bool {
		a.Used = b.Used
		return reflect.DeepEqual(a, b)
	}
	return slices.EqualFunc(r.nodes, other.nodes, sameNode) && slices.Equal(r.labels, other.labels) && maps.Equal(r.mappings, other.mappings)
}

func recallKey(target resource.Target) string {
	return fmt.Sprint(target.ResourceID, "/", target.Connection.ID, "/", target.Connection.Version)
}

// remember keeps a new read, or forgets the last if the new one could not stand in for another. It returns the read.
func (c cluster) remember(live resource.Live, writes int64) resource.Live {
	facts := resource.DetailsOf[details](live)
	scheduler := facts.answers.scheduler
	if scheduler.shares() < fewestRecalledShares || scheduler.store != StoreMutable || scheduler.Stored == nil || len(scheduler.Departures(facts.tree, nil)) > 0 {
		c.recollections.answers.Invalidate(recallKey(c.target))
		return live
	}
	last := &recollection{reading: facts.answers, client: c.Client, writes: writes, at: time.Now()}
	c.recollections.answers.Set(recallKey(c.target), last)
	return c.keepLive(last, live)
}

// recollection returns the last answer if it is young enough, and this replica has sent the cluster no write since.
func (c cluster) recollection(within time.Duration) *recollection {
	last := c.recollections.get(c.target, within)
	if last == nil || last.client != c.Client || last.writes != c.Writes() {
		return nil
	}
	return last
}

// storeUnchangedSince reports whether the same run of the same ResourceManager has the same stored keys.
func (c cluster) storeUnchangedSince(ctx context.Context, last *recollection) (bool, error) {
	stored, err := c.SchedulerConf(ctx)
	if problem.Is(err, problem.Rejected) {
		return false, nil // It may have been restarted with another store.
	}
	if err != nil {
		return false, err
	}
	info, err := c.Info(ctx)
	if err != nil || info != last.scheduler.info {
		return false, err
	}
	stored, err = c.target.Sealed(ctx, stored)
	return maps.Equal(stored, last.scheduler.Stored), err
}

// readBeforeUpdate takes the read that the deployment was planned from, if that was a moment ago and the update destroys nothing.
func (a attempt) readBeforeUpdate(ctx context.Context) (schedulerReading, error) {
	last := a.recollection(resource.RecallForFirstWrite)
	if last != nil && !a.run.Step.Destructive && !a.run.Undoing && last.scheduler.WritesToFinish() == nil {
		unchanged, err := a.storeUnchangedSince(ctx, last)
		if unchanged || err != nil {
			return last.scheduler, err
		}
	}
	return a.readWithoutTemporaryKeys(ctx)
}
