package yarn

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
)

// schedulerReading is the running scheduler and, where they can be had, its settings as written.
type schedulerReading struct {
	capacity.Running
	schedulerType string
	reported      resourcemanager.Scheduler
	info          resourcemanager.Info
	site          resourcemanager.Site
	store         Store
	standbys      []handover.StandbyFile
}

func (c cluster) readSite(ctx context.Context) (resourcemanager.Info, resourcemanager.Site, error) {
	info, err := c.Info(ctx)
	if err != nil {
		return info, nil, err
	}
	site, err := c.Site(ctx, info)
	return info, site, err
}

// readScheduler finds no stored keys on a file store without an agent, nor on the mutable store of Hadoop 3.1.1.
func (c cluster) readScheduler(ctx context.Context) (r schedulerReading, err error) {
	var scheduler resourcemanager.Scheduler
	var stored map[string]string
	var confErr error
	var group errgroup.Group
	group.Go(func() (err error) { scheduler, err = c.Scheduler(ctx); return err })
	group.Go(func() (err error) {
		r.info, r.site, err = c.readSite(ctx)
		if err == nil {
			stored, confErr = c.SchedulerConf(ctx)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return r, err
	}
	stored, err = c.target.Sealed(ctx, stored)
	if err != nil {
		return r, err
	}
	notServed := resourcemanager.NotServed.In(confErr)
	switch {
	case scheduler.Type != resourcemanager.Capacity:
		r.store, stored = StoreNone, nil
	case confErr == nil, notServed && r.siteNamesMutableStore():
		r.store = StoreMutable
	case !notServed && !resourcemanager.NotMutable.In(confErr):
		return r, confErr
	default:
		r.store = StoreFile
		agents := c.agents()
		if keys, reported := agents.SchedulerKeys(); reported {
			r.store, stored, r.standbys = StoreAgent, keys, agents.StandbyFiles()
		}
	}
	r.schedulerType, r.reported = scheduler.Type, scheduler
	r.Running = capacity.NewRunning(capacity.ReleaseOf(r.info.HadoopVersion), runningQueues(scheduler), stored)
	return r, nil
}

// shares counts each queue once for each partition that it is reported in. The scheduler's costs grow with that.
func (r schedulerReading) shares() (count int) {
	for _, q := range r.reported.Queues {
		count += len(q.Partitions)
	}
	return count
}

// runningQueues puts the ResourceManager's answer in the model's terms.
func runningQueues(scheduler resourcemanager.Scheduler) []capacity.RunningQueue {
	queues := make([]capacity.RunningQueue, len(scheduler.Queues))
	for i, q := range scheduler.Queues {
		partitions := make(map[string]capacity.RunningShare, len(q.Partitions))
		for label, p := range q.Partitions {
			partitions[cmp.Or(label, capacity.DefaultPartition)] = capacity.RunningShare{
				Capacity: p.Capacity, Maximum: p.Maximum, Absolute: p.Absolute, MaximumKnown: p.MaximumKnown,
				Vector: p.Vector, Weight: p.Weight, NormalizedWeight: p.NormalizedWeight, Guaranteed: resourcesOf(p.Guaranteed), Limit: resourcesOf(p.Limit),
				Configured: resourcesOf(p.Configured), ConfiguredMaximum: resourcesOf(p.ConfiguredMaximum),
				MasterLimit: resourcesOf(p.MasterLimit), MasterPercent: p.MasterPercent,
			}
		}
		queues[i] = capacity.RunningQueue{
			Path: q.Path, Leaf: q.Leaf, State: q.State, Dynamic: q.Dynamic, Jobs: q.Apps, Labels: q.Labels, DefaultLabel: q.DefaultLabel,
			SubmitACL: q.SubmitACL, AdministerACL: q.AdministerACL, Mode: q.Mode,
			UserLimit: q.UserLimit, UserLimitFactor: q.UserLimitFactor, MaxApps: q.MaxApps, ResourceTypes: q.ResourceTypes, Partitions: partitions,
		}
	}
	return queues
}

// siteNamesMutableStore is for a release that takes writes to its store, but cannot be asked about it.
func (r schedulerReading) siteNamesMutableStore() bool {
	store := strings.TrimSpace(r.site[resourcemanager.KeyStore])
	return store != "" && store != "file" && capacity.ReleaseOf(r.info.HadoopVersion).Has(capacity.MutableStore)
}
