package engine

import (
	"context"
	"reflect"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// drift is the plan that would bring live back to applied, with the values of any open windows. Defining it so keeps every rule about
// defaults, secrets and order in one place: the kind's Plan.
func (m *Managed) drift(applied resource.Document, live resource.Live) resource.Plan {
	if applied == nil {
		return resource.Plan{}
	}
	return m.kind.Plan(m.planInput(change.DeployDraft{}, change.Goal{Spec: applied, Base: applied}, live))
}

// assess summarises a read for storing. Ignored paths are left out.
func (m *Managed) assess(applied resource.Document, live resource.Live, drift resource.Plan) (change.Health, change.Observation) {
	specs := m.Specs()
	observation := change.Observation{Live: live, Drift: specs.Reported(drift.Changes), Unmanaged: specs.Reported(drift.Unmanaged)}
	extras := live.Extras
	if !live.Exists {
		extras = m.Row.Health.Extras
	}
	besideSpec := observation
	besideSpec.Live.Spec = nil
	return change.Health{
		Exists: live.Exists, Compared: applied != nil, Drifted: len(observation.Drift)+len(observation.Unmanaged) > 0,
		Unverifiable: drift.Unverifiable, State: live.State, Outputs: live.Outputs, Summary: live.Summary, CreatedAt: live.CreatedAt, EndsAt: live.EndsAt,
		ExternalID: live.ExternalID, Extras: extras, Hash: resource.Digest(live.SpecDigest(), besideSpec, drift.Unverifiable, applied != nil),
	}, observation
}

// putRead stores a read against the resource as it is in r, which has just been changed, and announces the drift
// that came about since the last read. No later read would find that drift new.
func (m *Managed) putRead(ctx context.Context, tx store.Tx, r store.Resource, live resource.Live) error {
	earlier, err := tx.Observation(ctx, r.ID)
	if err != nil {
		return err
	}
	health, observation := m.assess(r.Applied, live, m.drift(m.kind.specs(r).Running(), live))
	stored, err := tx.PutHealth(ctx, r, health, &observation)
	if err != nil || !stored || !r.Health.Compared {
		return err
	}
	// What only counts as drift now, because applied has changed, was not changed by anyone.
	then, now := m.kind.Schema.Reader(earlier.Live.Spec), m.kind.Schema.Reader(live.Spec)
	changed := slices.DeleteFunc(observation.DriftSince(earlier), func(path string) bool { return change.SameValue(then(path), now(path)) })
	return m.announceDrift(ctx, tx, changed)
}

// putReadAfterFailure is putRead without the notice: what differs may be the deployment's own unfinished work.
func (m *Managed) putReadAfterFailure(ctx context.Context, tx store.Tx, r store.Resource, live resource.Live) error {
	health, observation := m.assess(r.Applied, live, m.drift(m.kind.specs(r).Running(), live))
	_, err := tx.PutHealth(ctx, r, health, &observation)
	return err
}

// Reading is the result of reading a target outside a deployment.
type Reading struct {
	Live resource.Live
	// Drift is the plan from live to applied.
	Drift resource.Plan
	Err   error
}

// Read reads the target, and compares it with applied.
func (m *Managed) Read(ctx context.Context) Reading {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	live, err := m.observeAnywhere(ctx, m.running())
	return m.ReadingOf(resource.Observation{Live: live, Err: err})
}

// ReadingOf compares a read that has been made with applied.
func (m *Managed) ReadingOf(seen resource.Observation) Reading {
	if seen.Err != nil {
		return Reading{Err: connections.AsTimeout(seen.Err)}
	}
	if err := m.sameOrigin(seen.Live); err != nil {
		return Reading{Err: err}
	}
	return Reading{Live: seen.Live, Drift: m.drift(m.running(), seen.Live)}
}

// Record stores a reading if it differs from the last. It reports whether what is stored now says the same as the reading.
func (e *Engine) Record(ctx context.Context, m *Managed, read Reading) (bool, error) {
	return e.record(ctx, m, read, false)
}

// record is Record, and with always stores even a reading that has nothing new, for the sake of its time.
func (e *Engine) record(ctx context.Context, m *Managed, read Reading, always bool) (bool, error) {
	// Halfway through a deployment, live differs from applied without having drifted.
	// And until its parent is deployed, a target is not read at all.
	if m.MidDeployment() || m.awaitsParent() {
		return false, nil
	}
	health, observation := m.Row.Health, (*change.Observation)(nil)
	if read.Err != nil {
		health.Error, health.PassedOver = &problem.Of(read.Err).Problems[0], false
	} else {
		observation = new(change.Observation)
		health, *observation = m.assess(m.Row.Applied, read.Live, read.Drift)
	}
	unchanged := health.Hash == m.Row.Health.Hash && reflect.DeepEqual(health.Error, m.Row.Health.Error)
	if unchanged && !always && !m.Row.Health.PassedOver {
		return true, nil
	}
	return store.Get(ctx, e.DB, m.tenantID, func(tx store.Tx) (bool, error) {
		newDrift, err := m.newDrift(ctx, tx, observation)
		if err != nil {
			return false, err
		}
		stored, err := tx.PutHealth(ctx, m.Row, health, observation)
		if err != nil || !stored {
			return false, err
		}
		before := m.Row.Health
		m.Row.Health = health
		if health.Hash == before.Hash && (health.Error == nil) == (before.Error == nil) {
			return true, nil
		}
		if err := m.announceDrift(ctx, tx, newDrift); err != nil {
			return false, err
		}
		return true, Announce(ctx, tx, m.Ref())
	})
}
