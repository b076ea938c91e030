package engine

import (
	"context"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Snapshot is a resource's draft, applied and live side by side, as last read. It holds no secret.
type Snapshot struct {
	Resource          Resource             `json:"resource"`
	Applied           resource.Document    `json:"applied,omitzero" doc:"What was last verified on the target. Absent before the first deploy or pull."`
	Live              resource.Live        `json:"live" doc:"The last good read; status.observedAt says when."`
	Pending           []resource.Change    `json:"pending" doc:"From applied to the draft."`
	Drift             []DriftedField       `json:"drift"`
	DriftSettings     change.DriftSettings `json:"driftSettings"`
	DriftSettingsETag store.ETag           `json:"driftSettingsEtag" doc:"For If-Match, when saving the drift settings."`
}

// DriftedField is one place where live differs from applied.
type DriftedField struct {
	Path      string `json:"path"`
	Applied   any    `json:"applied"`
	Draft     any    `json:"draft"`
	Live      any    `json:"live"`
	Digest    string `json:"digest" doc:"Stands for the live value, when keeping it."`
	Unmanaged bool   `json:"unmanaged,omitempty" doc:"It appeared on the target, and a deploy leaves it alone."`
	Group     string `json:"group,omitempty" doc:"Fields with the same group, such as siblings' shares, are best kept or put back together."`
}

// Snapshot returns what is stored. It calls no provider.
func (e *Engine) Snapshot(ctx context.Context, actor access.Actor, ref Ref) (Snapshot, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (Snapshot, error) { return e.snapshot(ctx, tx, ref) })
}

// Stamp tells whether what was worked out from a snapshot still holds.
func (e *Engine) Stamp(ctx context.Context, actor access.Actor, ref Ref) (store.Stamp, error) {
	return store.Read(ctx, e.DB, actor.TenantID, func(tx store.Tx) (store.Stamp, error) { return tx.Stamp(ctx, ref.Kind, ref.Name) })
}

func (e *Engine) snapshot(ctx context.Context, tx store.Tx, ref Ref) (Snapshot, error) {
	k, err := e.kind(ref.Kind)
	if err != nil {
		return Snapshot{}, err
	}
	r, err := tx.Resource(ctx, ref.Kind, ref.Name)
	if err != nil {
		return Snapshot{}, err
	}
	observation, err := tx.Observation(ctx, r.ID)
	snapshot := Snapshot{
		Resource: e.show(r.ResourceSummary), Applied: k.Schema.Redact(r.Applied), Live: observation.Live,
		Pending: k.Schema.RedactChanges(k.specs(r).Pending()), DriftSettings: r.DriftSettings, DriftSettingsETag: r.DriftSettingsETag(),
	}
	snapshot.Live.Spec = k.Schema.Redact(observation.Live.Spec)
	snapshot.Drift = k.driftedFields(r.Draft, observation)
	return snapshot, err
}

func (k kind) driftedFields(draft resource.Document, observation change.Observation) (fields []DriftedField) {
	drift := slices.Concat(observation.Drift, observation.Unmanaged)
	inDraft := k.Schema.Reader(draft)
	var groups map[string]string
	if k.DriftGroups != nil {
		groups = k.DriftGroups(drift)
	}
	for i, change := range k.Schema.RedactChanges(drift) {
		fields = append(fields, DriftedField{
			Path: change.Path, Applied: change.To, Live: change.From, Digest: liveDigest(drift[i]), Unmanaged: i >= len(observation.Drift),
			Draft: k.Schema.RedactAt(change.Path, inDraft(change.Path)), Group: groups[change.Path],
		})
	}
	return fields
}

// Refresh reads the target now and stores what it finds.
func (e *Engine) Refresh(ctx context.Context, actor access.Actor, ref Ref) (Snapshot, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	m, err := e.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return Snapshot{}, err
	}
	read := m.Read(ctx)
	if _, err := e.record(ctx, m, read, true); err != nil {
		return Snapshot{}, err
	}
	if read.Err != nil {
		return Snapshot{}, read.Err
	}
	if err := e.DropReleased(ctx, m, read.Live); err != nil {
		return Snapshot{}, err
	}
	return e.Snapshot(ctx, actor, ref)
}

// Read returns the target as it is now, even halfway through a deployment. It stores nothing.
func (e *Engine) Read(ctx context.Context, actor access.Actor, ref Ref) (resource.Live, error) {
	m, err := e.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return resource.Live{}, err
	}
	live, err := m.observe(ctx, m.running())
	if err != nil {
		return resource.Live{}, err
	}
	live.Spec = m.kind.Schema.Redact(live.Spec)
	return live, nil
}

// Target returns a resource as its kind sees it, for the kind's own routes that read a provider.
// Its connection's secrets are in the clear.
func (e *Engine) Target(ctx context.Context, actor access.Actor, ref Ref) (resource.Target, error) {
	m, err := e.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return resource.Target{}, err
	}
	return m.Target, nil
}
