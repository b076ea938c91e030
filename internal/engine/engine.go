// Package engine is change control, once for all kinds: drafts, plans, approval, deploys and their worker.
// Callers have checked the actor's role; the engine confines those who act by delegation.
package engine

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/secrets"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// DefaultLeaseTerm is how long a dead replica's deployment waits for another. A provider write
	// ends within three quarters of it after a renewal, so a takeover always waits the write out.
	DefaultLeaseTerm = 20 * time.Second
	// DefaultSettleTime is how long after it was sent an unanswered write may still land. It is twice
	// the half minute for which gateways commonly hold a request.
	DefaultSettleTime = time.Minute
)

// Config is what an engine is made from.
type Config struct {
	DB          *store.DB
	Vault       *secrets.Vault
	Log         *slog.Logger
	Jobs        *jobs.Runner
	Metrics     *prometheus.Registry
	Connections *connections.Service
	Notify      *notify.Service
	Kinds       []resource.Kind
	LeaseTerm   time.Duration // zero is DefaultLeaseTerm
	SettleTime  time.Duration // zero is DefaultSettleTime
}

// Engine carries out every operation on resources and deployments.
type Engine struct {
	Config
	Events store.Events
	// WakeChangeSet is called in the transaction in which one of a set's members is approved or ends.
	WakeChangeSet func(ctx context.Context, tx store.Tx, id uuid.UUID) error

	kinds    []kind
	finished *prometheus.CounterVec
}

// kind is a Kind with its description at hand.
type kind struct {
	resource.Kind
	resource.Description
}

func described(k resource.Kind) kind { return kind{k, k.Describe()} }

// Ref names a resource within a tenant.
type Ref struct{ Kind, Name string }

func (r Ref) String() string { return r.Kind + "/" + r.Name }

// New returns an engine, and adds its worker to the runner.
func New(config Config) *Engine {
	if config.LeaseTerm == 0 {
		config.LeaseTerm = DefaultLeaseTerm
	}
	if config.SettleTime == 0 {
		config.SettleTime = DefaultSettleTime
	}
	e := &Engine{Config: config}
	for _, k := range config.Kinds {
		e.kinds = append(e.kinds, described(k))
	}
	e.registerMetrics()
	jobs.Add(e.Jobs, deployLimits, e.workDeployment)
	e.Jobs.Every(e.LeaseTerm/10, "resume abandoned deployments", e.resumeAbandoned)
	jobs.Add(e.Jobs, checkLimits, e.workCheck)
	e.Jobs.Every(time.Second, "check the requests that await approval", e.queueChecks)
	e.Jobs.Go(func(ctx context.Context) { e.Events.Listen(ctx, e.DB, e.Log) })
	return e
}

// Describe returns the description of a kind.
func (e *Engine) Describe(name string) (resource.Description, error) {
	k, err := e.kind(name)
	return k.Description, err
}

func (e *Engine) kind(name string) (kind, error) {
	for _, k := range e.kinds {
		if k.Name == name {
			return k, nil
		}
	}
	return kind{}, store.NotFound.Err(problem.NotFound, "what", name)
}

// Alive answers the liveness probe for the database.
func (e *Engine) Alive() error { return e.DB.Alive() }

// Ready answers the readiness probe for the database.
func (e *Engine) Ready(ctx context.Context) error { return e.DB.Ready(ctx) }
