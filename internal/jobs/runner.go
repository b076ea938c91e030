// Package jobs runs a replica's background work on River. Each sort of work has a queue of its own, so
// that none waits for another, and a limit for each tenant, so that no tenant can fill one.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Batch is the most due things that one look for work takes.
const Batch = 500

const (
	jobTimeout = 10 * time.Minute
	// A job whose tenant is at its limit waits between one and five times this.
	busyPause = 250 * time.Millisecond

	// A deployment's record is in its own table, so its job is of no use for long.
	completedJobRetention = 15 * time.Minute
	failedJobRetention    = 7 * 24 * time.Hour
)

// Args is a job's arguments. Its InsertOpts name the queue that new jobs go to.
type Args interface {
	river.JobArgs
	river.JobArgsWithInsertOpts
	TenantID() uuid.UUID
}

// Limits is how much of one replica a sort of work may use.
type Limits struct {
	river.QueueConfig
	// PerTenant is how many of the queue's workers one tenant can occupy.
	PerTenant int
}

// Runner holds the workers and loops that are added to it before Start.
type Runner struct {
	db      *store.DB
	log     *slog.Logger
	workers *river.Workers
	queues  map[string]river.QueueConfig
	loops   []func(context.Context)

	client   *river.Client[pgx.Tx]
	stopping chan struct{}
	cancel   context.CancelFunc
	running  sync.WaitGroup
}

// New returns a runner with no work.
func New(db *store.DB, log *slog.Logger) *Runner {
	return &Runner{db: db, log: log, workers: river.NewWorkers(), queues: map[string]river.QueueConfig{}, stopping: make(chan struct{})}
}

// Add gives a sort of job its worker and its queue. The limit for each tenant goes with the worker, so it
// holds too for jobs that an earlier release put on another queue.
func Add[A Args](r *Runner, limits Limits, work func(context.Context, *river.Job[A]) error) {
	var args A
	r.queues[args.InsertOpts().Queue] = limits.QueueConfig
	slots := &tenantSlots{limit: limits.PerTenant, used: map[uuid.UUID]int{}}
	river.AddWorker(r.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[A]) error {
		if !slots.take(job.Args.TenantID()) {
			return river.JobSnooze(busyPause + rand.N(4*busyPause))
		}
		defer slots.release(job.Args.TenantID())
		return work(budget.ForTenant(ctx, job.Args.TenantID().String()), job)
	}))
}

// Go runs a loop from Start until its context ends.
func (r *Runner) Go(loop func(context.Context)) { r.loops = append(r.loops, loop) }

// Every has each replica look for due work. River's periodic jobs and its rescue would wait for a leader.
func (r *Runner) Every(period time.Duration, what string, work func(context.Context) error) {
	r.Go(func(ctx context.Context) {
		ticks := time.Tick(period)
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			if err := work(ctx); err != nil && ctx.Err() == nil {
				r.log.WarnContext(ctx, "could not "+what, "error", err)
			}
		}
	})
}

// QueueDue gives a job to each row that claim finds due, in any tenant. The claim and the jobs commit together,
// so one replica queues each, once.
func QueueDue[Row any, A Args](ctx context.Context, r *Runner, claim func(store.Tx) ([]Row, error), jobFor func(Row) A) error {
	return r.db.AcrossTenants(ctx, func(tx store.Tx) error {
		due, err := claim(tx)
		if err != nil || len(due) == 0 {
			return err
		}
		batch := make([]river.InsertManyParams, len(due))
		for i, row := range due {
			batch[i].Args = jobFor(row)
		}
		_, err = r.client.InsertManyTx(ctx, tx.Tx, batch)
		return err
	})
}

// Client inserts jobs. It is nil before Start.
func (r *Runner) Client() *river.Client[pgx.Tx] { return r.client }

// Stopping is closed when long jobs should come to a point from which another replica can go on.
func (r *Runner) Stopping() <-chan struct{} { return r.stopping }

// Start runs the workers and loops until Stop.
func (r *Runner) Start(ctx context.Context) (err error) {
	r.client, err = river.NewClient(riverpgxv5.New(r.db.Pool()), &river.Config{
		Logger:                      slog.New(warningsOnly{r.log.Handler()}),
		Workers:                     r.workers,
		Queues:                      r.queues,
		FetchCooldown:               2 * time.Millisecond,
		JobTimeout:                  jobTimeout,
		RescueStuckJobsAfter:        jobTimeout + time.Minute,
		CompletedJobRetentionPeriod: completedJobRetention,
		CancelledJobRetentionPeriod: failedJobRetention,
		DiscardedJobRetentionPeriod: failedJobRetention,
	})
	if err != nil {
		return fmt.Errorf("set up the job queue: %w", err)
	}
	ctx, r.cancel = context.WithCancel(context.WithoutCancel(ctx))
	for _, loop := range r.loops {
		r.running.Go(func() { loop(ctx) })
	}
	return r.client.Start(ctx)
}

// Stop waits for the jobs in hand until ctx ends, and leaves the rest to any other replica.
func (r *Runner) Stop(ctx context.Context) {
	close(r.stopping)
	if err := r.client.Stop(ctx); err != nil {
		r.log.WarnContext(ctx, "interrupting jobs that did not stop in time")
	}
	r.cancel()
	<-r.client.Stopped()
	r.running.Wait()
}

// warningsOnly keeps River's running commentary out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
