// Package watch reads every deployed resource in rounds, to find drift and act on what it finds.
// The same read gives a cluster's usage history its sample.
package watch

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
	"github.com/clusterdeck/clusterdeck/internal/usage"
)

// DefaultInterval is how often each deployed resource is read.
const DefaultInterval = time.Minute

const (
	// A connection is read a page at a time, and no faster than 20 resources a second.
	watchPage     = 100
	watchPagePace = 5 * time.Second
	// watchLease is how long a round that a dead replica began holds its connection.
	watchLease = 5 * time.Minute
	// After this many unanswered reads in a row, the rest of the page counts as unreachable too.
	mostSilences = 3
)

var limits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 32, FetchCooldown: 20 * time.Millisecond}, PerTenant: 8}

type watcher struct {
	db       *store.DB
	jobs     *jobs.Runner
	engine   *engine.Engine
	notify   *notify.Service
	access   *access.Service
	usage    *usage.Service
	interval time.Duration
}

// Add gives the runner the watch's worker. With an interval of zero, this replica starts no rounds.
func Add(db *store.DB, runner *jobs.Runner, eng *engine.Engine, notifier *notify.Service, people *access.Service, histories *usage.Service, interval time.Duration) {
	w := &watcher{db: db, jobs: runner, engine: eng, notify: notifier, access: people, usage: histories, interval: interval}
	jobs.Add(runner, limits, w.work)
	if interval > 0 {
		runner.Every(w.lookPeriod(), "start watching", w.dispatch)
	}
}

// lookPeriod is how often this replica looks for connections that are due.
func (w *watcher) lookPeriod() time.Duration { return min(time.Second, w.interval) }

// watchArgs is one page of one round over one connection.
type watchArgs struct {
	Tenant     uuid.UUID `json:"tenant"`
	Connection uuid.UUID `json:"connection"`
	Began      time.Time `json:"began"`
	After      uuid.UUID `json:"after"`
}

func (watchArgs) Kind() string { return "watch" }

func (a watchArgs) TenantID() uuid.UUID { return a.Tenant }

// A round that fails is not repeated: the next one is.
func (watchArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "watch", MaxAttempts: 1}
}

func (w *watcher) dispatch(ctx context.Context) error {
	claim := func(tx store.Tx) ([]store.Due, error) { return tx.ClaimWatches(ctx, watchLease, jobs.Batch) }
	return jobs.QueueDue(ctx, w.jobs, claim, func(c store.Due) watchArgs { return watchArgs{Tenant: c.TenantID, Connection: c.ID} })
}

// work reads one page of a round, and queues the next.
func (w *watcher) work(ctx context.Context, job *river.Job[watchArgs]) error {
	args, start := job.Args, time.Now()
	if args.Began.IsZero() {
		args.Began = start
	}
	page, err := store.Get(ctx, w.db, args.Tenant, func(tx store.Tx) ([]*engine.Managed, error) {
		rows, err := tx.WatchedResources(ctx, args.Connection, args.After, watchPage)
		if err != nil {
			return nil, err
		}
		return w.engine.LoadDeployed(ctx, tx, rows)
	})
	if err != nil {
		return err
	}
	read, readErr := w.readPage(ctx, args, page)
	if ctx.Err() != nil {
		return river.JobSnooze(0) // This replica is stopping.
	}
	err = w.db.InTenant(ctx, args.Tenant, func(tx store.Tx) error {
		if err := tx.PassOver(ctx, read.unread); err != nil {
			return err
		}
		if len(page) < watchPage {
			return tx.PutWatch(ctx, args.Connection, args.Began.Add(read.round), &args.Began)
		}
		args.After = page[len(page)-1].Row.ID
		if _, err := w.jobs.Client().InsertTx(ctx, tx.Tx, args, &river.InsertOpts{ScheduledAt: start.Add(watchPagePace)}); err != nil {
			return err
		}
		return tx.PutWatch(ctx, args.Connection, time.Now().Add(watchLease), nil)
	})
	return errors.Join(readErr, err)
}

// pageResult is what reading a page comes to.
type pageResult struct {
	unread []uuid.UUID   // the resources for which no read of this round is on record
	round  time.Duration // from the start of this round to that of the next
}

// readPage reads targets kind by kind. One that fails does not stop the others. One that is being deployed is read
// only for its sample, since a drain can take a day.
func (w *watcher) readPage(ctx context.Context, args watchArgs, page []*engine.Managed) (result pageResult, err error) {
	result.round = w.interval
	for _, kind := range w.engine.Kinds {
		description := kind.Describe()
		var resources []*engine.Managed
		for _, m := range page {
			switch {
			case m.Row.Kind != description.Name:
			case m.MidDeployment() && description.Sample == nil:
				result.unread = append(result.unread, m.Row.ID)
			default:
				resources = append(resources, m)
			}
		}
		for i, read := range readAll(ctx, description, resources) {
			if ctx.Err() != nil {
				return result, ctx.Err()
			}
			if description.Sample != nil {
				round, sampleErr := w.sample(ctx, args, resources[i], description, read)
				result.round = max(result.round, round)
				err = errors.Join(err, sampleErr)
			}
			recorded, recordErr := w.engine.Record(ctx, resources[i], read)
			if !recorded || recordErr != nil {
				result.unread = append(result.unread, resources[i].Row.ID)
			}
			err = errors.Join(err, recordErr)
			if recordErr == nil && read.Err == nil && !resources[i].MidDeployment() {
				err = errors.Join(err, w.attend(ctx, args.Tenant, resources[i], read))
			}
		}
	}
	return result, err
}

// readAll reads resources of one kind, together if the kind can.
func readAll(ctx context.Context, kind resource.Description, resources []*engine.Managed) []engine.Reading {
	if kind.ObserveAll == nil || len(resources) == 0 {
		return readInTurn(ctx, resources)
	}
	targets := make([]resource.Target, len(resources))
	for i, m := range resources {
		targets[i] = m.Target
	}
	ctx, cancel := context.WithTimeout(ctx, watchLease/2)
	defer cancel()
	readings := make([]engine.Reading, len(resources))
	for i, seen := range kind.ObserveAll(ctx, targets) {
		readings[i] = resources[i].ReadingOf(seen)
	}
	return readings
}

func readInTurn(ctx context.Context, resources []*engine.Managed) []engine.Reading {
	readings, silences := make([]engine.Reading, len(resources)), 0
	for i, m := range resources {
		if silences == mostSilences {
			readings[i] = readings[i-1]
			continue
		}
		readings[i] = m.Read(ctx)
		if problem.Is(readings[i].Err, problem.Unavailable) {
			silences++
		} else {
			silences = 0
		}
	}
	return readings
}
