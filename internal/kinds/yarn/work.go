package yarn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

const (
	// A read costs the ResourceManager more for each job and queue, so it is reused for longer: half a minute with 10,000.
	reusePerItem = 3 * time.Millisecond
	// Below this many, a read is cheap, and nobody should have to wonder whether an answer is fresh.
	fewItems = 500
	// longestReuse is also how long the later pages of a list come from the same read as its first.
	longestReuse = time.Minute

	weightOfAnyWork = 16 << 10
)

// Work is a cluster's jobs at one moment, with the limits that bear on them. Nothing changes it, so callers share it.
type Work struct {
	ReadAt time.Time

	apps   []resourcemanager.App // oldest first, each with its queue's path
	queues queueIndex
	// load is empty unless the scheduler is the Capacity Scheduler.
	load capacity.Workload
	// answerBytes is the memory that the answers took, which stands for its own.
	answerBytes int
}

// readWork reads the unfinished jobs and, if asked, the ended ones that YARN remembers.
func (c cluster) readWork(ctx context.Context, withEnded bool) (*Work, error) {
	w := &Work{ReadAt: time.Now().UTC()}
	var scheduler schedulerReading
	var nodes []resourcemanager.Node
	// Callers share this read, so it may outlast that of the one who began it.
	ctx, end := budget.BeginRead(ctx)
	defer end()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) { w.apps, err = c.Apps(ctx, withEnded); return err })
	group.Go(func() (err error) { nodes, err = c.Nodes(ctx); return err })
	group.Go(func() (err error) { scheduler, err = c.readScheduler(ctx); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	w.answerBytes = budget.Kept(ctx)
	w.queues = indexQueues(scheduler.reported)
	w.queues.placeInOrder(w.apps)
	if scheduler.schedulerType == resourcemanager.Capacity {
		w.load = scheduler.workload(capacity.SpecOf(c.target.Applied), nodes, w.apps)
	}
	return w, nil
}

// reuse is how long the read may stand in for a new one.
func (w *Work) reuse() time.Duration {
	return time.Duration(max(0, len(w.apps)+len(w.queues.byPath)-fewItems)) * reusePerItem
}

// recentWork keeps each cluster's last read for a minute, so that paging and many open consoles do not load the ResourceManager.
type recentWork struct {
	reads   *otter.Cache[string, *Work] // by workKey
	reading singleflight.Group
}

func newRecentWork() *recentWork {
	// Even the largest read is kept, since it is the one whose pages need it most.
	weigh := func(w *Work) int64 { return int64(min(weightOfAnyWork+w.answerBytes, budget.LargeCache)) }
	return &recentWork{reads: budget.NewCache(budget.LargeCache, weigh, otter.ExpiryWriting[string, *Work](longestReuse))}
}

func workKey(target resource.Target, withEnded bool) string {
	return fmt.Sprint(target.ResourceID, "/", target.Connection.ID, "/", target.Connection.Version, "/", withEnded)
}

// Work reads a cluster's unfinished jobs. On a large cluster it may answer with a recent read.
func (k *Kind) Work(ctx context.Context, target resource.Target) (*Work, error) {
	return k.work(ctx, target, false, 0)
}

// RecentWork is the read that Work would reuse, or nil. It needs no more of the connection than its ID and version.
func (k *Kind) RecentWork(resourceID string, connection resource.Connection) *Work {
	return k.recent.reusable(workKey(resource.Target{ResourceID: resourceID, Connection: connection}, false), 0)
}

func (r *recentWork) reusable(key string, tolerated time.Duration) *Work {
	if last, found := r.reads.GetIfPresent(key); found && time.Since(last.ReadAt) < max(tolerated, last.reuse()) {
		return last
	}
	return nil
}

// work answers with the last read if that is within its own time of reuse, or younger than tolerated.
func (k *Kind) work(ctx context.Context, target resource.Target, withEnded bool, tolerated time.Duration) (*Work, error) {
	key := workKey(target, withEnded)
	if last := k.recent.reusable(key, tolerated); last != nil {
		return last, nil
	}
	answer := k.recent.reading.DoChan(key, func() (any, error) {
		// Others may be waiting for this read, so it does not end when its first caller leaves.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), resource.ReadTimeout)
		defer cancel()
		return k.readAndKeep(ctx, target, withEnded)
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case read := <-answer:
		return read.Val.(*Work), read.Err
	}
}

func (k *Kind) readAndKeep(ctx context.Context, target resource.Target, withEnded bool) (*Work, error) {
	c, err := k.connect(ctx, target)
	if err != nil {
		return nil, err
	}
	w, err := c.readWork(ctx, withEnded)
	if err != nil {
		return nil, err
	}
	k.recent.reads.Set(workKey(target, withEnded), w)
	return w, nil
}

// ForgetWork makes the next read of a cluster's jobs a fresh one.
func (k *Kind) ForgetWork(target resource.Target) {
	for _, withEnded := range []bool{false, true} {
		k.recent.reads.Invalidate(workKey(target, withEnded))
		k.recent.reading.Forget(workKey(target, withEnded))
	}
}

// compareIDs orders jobs as they were submitted. An ID is the ResourceManager's start time and a counter of four digits or more.
func compareIDs(a, b string) int {
	startOfA, startOfB := a[:strings.LastIndex(a, "_")+1], b[:strings.LastIndex(b, "_")+1]
	return cmp.Or(strings.Compare(startOfA, startOfB), cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// queueIndex finds the running queues of either scheduler.
type queueIndex struct {
	byPath map[string]resourcemanager.Queue
	byName map[string][]string // paths, by their last part
}

func indexQueues(scheduler resourcemanager.Scheduler) queueIndex {
	index := queueIndex{byPath: map[string]resourcemanager.Queue{}, byName: map[string][]string{}}
	queues := slices.Clone(scheduler.Queues)
	for _, q := range scheduler.FairQueues {
		queues = append(queues, resourcemanager.Queue{Path: q.Path, Leaf: q.Leaf, State: capacity.StateRunning, Labels: []string{capacity.Wildcard}})
	}
	for _, q := range queues {
		_, name := capacity.SplitPath(q.Path)
		index.byPath[q.Path], index.byName[name] = q, append(index.byName[name], q.Path)
	}
	return index
}

// pathOf takes a path, or a short name that only one queue or only one leaf has. It returns anything else as it is.
func (index queueIndex) pathOf(name string) string {
	paths := index.byName[name]
	if len(paths) > 1 {
		paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !index.byPath[path].Leaf })
	}
	if len(paths) == 1 && name != capacity.Root {
		return paths[0]
	}
	return name
}

// placeInOrder gives each job its queue's path, and sorts them oldest first.
func (index queueIndex) placeInOrder(apps []resourcemanager.App) {
	for i := range apps {
		apps[i].Queue = index.pathOf(apps[i].Queue)
	}
	slices.SortFunc(apps, func(a, b resourcemanager.App) int { return compareIDs(a.ID, b.ID) })
}
