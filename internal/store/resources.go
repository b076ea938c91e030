package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// TargetTaken is the answer to binding a second resource to one target.
var TargetTaken = conflictOn("resource_target", problem.Define("targetTaken",
	"{holder} already manages the same target.", "{holder} 已在管理同一目标。").Wording("holder", problem.Words{"": {"Another resource", "另一个资源"}}))

// ResourceSummary is the part of a resource that lists and pages show. It cannot be saved.
type ResourceSummary struct {
	ID             uuid.UUID
	Kind           string
	Name           string
	ConnectionID   uuid.UUID
	ConnectionName string
	ExternalID     string
	Origin         string
	ParentName     string
	Revision       int
	Draft          resource.Document
	Problems       []problem.Problem
	Pending        []string
	Health         change.Health
	ObservedAt     *time.Time
	CreatedBy      string
	CreatedAt      time.Time
	UpdatedAt      time.Time
	LastDeployment *change.DeploymentRef
	// ActiveDeployment is the one that is queued, running or waiting for the operator.
	ActiveDeployment *change.DeploymentRef
	// RepairPaused is why drift repair, which is switched on, holds back.
	RepairPaused []problem.Problem
	// Manifest is set if it was applied from a file.
	Manifest *ManifestOrigin
	// Windows are those whose values are on the target, and WindowsWaiting is why one has not opened or closed.
	Windows        change.Windows
	WindowsWaiting []problem.Problem
	// DeployedRevision is the latest revision that is applied as a whole, or zero.
	DeployedRevision int
}

// Resource is a whole stored resource.
type Resource struct {
	ResourceSummary
	Applied       resource.Document
	Generation    int64
	Intent        json.RawMessage
	DriftSettings change.DriftSettings
}

const (
	// A read that finds nothing new is not written. It counts through the time of its connection's last round.
	lastReadAt = `CASE WHEN r.health ?| '{error,passedOver}' OR r.applied IS NULL THEN r.observed_at ELSE greatest(r.observed_at, c.watched_at) END`

	// Someone's deploy that failed or awaits approval is hidden neither by a timetable's run nor by a request that never ran.
	// Those that ran go by when they ended, since a request can wait while later ones run.
	lastDeployment = `(
		SELECT jsonb_build_object('id', id, 'state', state) FROM (
			(SELECT d.id, d.state, d.state = 'failed' AS needs_a_person, d.finished_at AS at FROM deployments d
			 WHERE ` + deploysResource + ` AND NOT d.abandoned AND NOT d.selection ?| '{patch,window}'
			   AND (d.state IN ('succeeded', 'failed') OR d.state IN ` + activeStates + ` OR d.progress ? 'checked')
			 ORDER BY d.finished_at DESC LIMIT 1)
			UNION ALL
			(SELECT d.id, d.state, true, d.created_at FROM deployments d
			 WHERE ` + deploysResource + ` AND d.state = 'pendingApproval' AND NOT d.selection ?| '{patch,window}')
			UNION ALL
			(SELECT d.id, d.state, false, d.finished_at FROM deployments d
			 WHERE ` + deploysResource + ` AND NOT d.abandoned ORDER BY d.finished_at DESC LIMIT 1)
		) latest ORDER BY needs_a_person DESC, at DESC, id DESC LIMIT 1)`

	resourceColumns = `
		SELECT r.id, r.kind, r.name, r.connection_id, c.name AS connection_name, r.external_id, r.origin, r.parent_name,
		       r.revision, v.spec AS draft, r.problems, r.pending, r.health, r.created_by, r.created_at, r.updated_at,
		       ` + lastReadAt + ` AS observed_at, ` + manifestOfResource + ` AS manifest,
		       CASE WHEN r.drift_settings @> '{"repair": true}' THEN r.repair_paused END AS repair_paused,
		       r.windows, r.windows_waiting, r.deployed_revision, ` + lastDeployment + ` AS last_deployment,
		       (SELECT jsonb_build_object('id', d.id, 'state', d.state) FROM deployments d
		        WHERE ` + deploysResource + ` AND d.state IN ` + activeStates + `) AS active_deployment`
	resourceTables = `
		FROM resources r
		JOIN connections c ON c.id = r.connection_id
		JOIN revisions v ON v.resource_id = r.id AND v.number = r.revision`
	selectSummaries   = resourceColumns + resourceTables
	selectResources   = resourceColumns + ", r.applied, r.generation, r.intent, r.drift_settings" + resourceTables
	whereResourceName = " WHERE r.tenant_id = $1 AND r.kind = $2 AND r.name = $3 AND r.deleted_at IS NULL"
)

// ResourceSummary finds a resource, for showing.
func (tx Tx) ResourceSummary(ctx context.Context, kind, name string) (ResourceSummary, error) {
	return one[ResourceSummary](ctx, tx, kind+"/"+name, selectSummaries+whereResourceName, tx.TenantID, kind, name)
}

// SummarySmallerThan is ResourceSummary, except that a resource of which so many bytes are stored is not found.
func (tx Tx) SummarySmallerThan(ctx context.Context, kind, name string, bytes int) (ResourceSummary, error) {
	return one[ResourceSummary](ctx, tx, kind+"/"+name,
		selectSummaries+whereResourceName+" AND r.stored_bytes + "+draftBytes+" < $4", tx.TenantID, kind, name, bytes)
}

// Resource finds a resource, for changing.
func (tx Tx) Resource(ctx context.Context, kind, name string) (Resource, error) {
	return one[Resource](ctx, tx, kind+"/"+name, selectResources+whereResourceName, tx.TenantID, kind, name)
}

// LockName serialises, until the transaction ends, all changes to one named thing, which need not exist yet.
func (tx Tx) LockName(ctx context.Context, kind, name string) error {
	return tx.exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", tx.TenantID.String()+"/"+kind+"/"+name)
}

// ResourceFilter narrows a list of resources.
type ResourceFilter struct {
	Search     string
	Connection string
	Pending    bool
	Drifted    bool
	Attention  bool
}

// Resources lists resources of one kind by name or, with no kind, all of them by ID.
func (tx Tx) Resources(ctx context.Context, kind string, filter ResourceFilter, paging Paging) (Page[ResourceSummary], error) {
	q := tx.selectFrom(selectSummaries, "r.tenant_id").where("r.deleted_at IS NULL").
		whereIf(filter.Search != "", "strpos(lower(r.name || ' ' || r.external_id), lower(?)) > 0", filter.Search).
		whereIf(filter.Connection != "", "c.name = ?", filter.Connection).
		whereIf(filter.Pending, "r.pending <> '{}'").
		whereIf(filter.Drifted, `r.health @> '{"drifted": true}'`).
		whereIf(filter.Attention, `(r.pending <> '{}' OR r.health @> '{"drifted": true}' OR r.health -> 'error' IS NOT NULL
			OR (r.health ->> 'endsAt')::timestamptz BETWEEN now() AND now() + ?
			OR jsonb_typeof(r.windows_waiting) = 'array' OR `+lastDeployment+` ->> 'state' = 'failed')`, change.EndingSoon)
	if kind == "" {
		return pageOf(ctx, tx, q.after(paging, "r.id > ?", uuidKey), "r.id", paging, func(r ResourceSummary) any { return r.ID })
	}
	q.where("r.kind = ?", kind).after(paging, "r.name > ?", textKey)
	return pageOf(ctx, tx, q, "r.name", paging, func(r ResourceSummary) any { return r.Name })
}

// ResourceName is what a resource is found by.
type ResourceName struct{ Kind, Name string }

// NamesOfKinds names the oldest resources of the kinds, up to most.
func (tx Tx) NamesOfKinds(ctx context.Context, kinds []string, most int) ([]ResourceName, error) {
	return many[ResourceName](ctx, tx, "SELECT kind, name FROM resources WHERE tenant_id = $1 AND deleted_at IS NULL AND kind = ANY ($2) ORDER BY id LIMIT $3",
		tx.TenantID, kinds, most)
}

// BoundOn names a resource of the kind that is bound to a target through the connection, or is empty.
func (tx Tx) BoundOn(ctx context.Context, kind, connection string) (string, error) {
	return value[string](ctx, tx, `
		SELECT coalesce(min(r.name), '') FROM resources r JOIN connections c ON c.id = r.connection_id
		WHERE r.tenant_id = $1 AND r.kind = $2 AND c.name = $3 AND r.external_id <> ''`, tx.TenantID, kind, connection)
}

// BoundResource is a resource that has a target.
type BoundResource struct{ Name, Connection, ExternalID, Origin string }

// BoundResources lists those of one kind, by name.
func (tx Tx) BoundResources(ctx context.Context, kind string) ([]BoundResource, error) {
	return many[BoundResource](ctx, tx, `
		SELECT r.name, c.name AS connection, r.external_id, r.origin FROM resources r JOIN connections c ON c.id = r.connection_id
		WHERE r.tenant_id = $1 AND r.kind = $2 AND r.external_id <> '' ORDER BY r.name`, tx.TenantID, kind)
}

// RequireTargetFree names the other resource that is bound to r's target, which the unique index cannot do.
func (tx Tx) RequireTargetFree(ctx context.Context, r Resource) error {
	if r.ExternalID == "" {
		return nil
	}
	holders, err := values[string](ctx, tx, `
		SELECT kind || '/' || name FROM resources
		WHERE tenant_id = $1 AND kind = $2 AND external_id = $3 AND external_id <> '' AND deleted_at IS NULL AND id <> $4`, tx.TenantID, r.Kind, r.ExternalID, r.ID)
	if len(holders) > 0 {
		return TargetTaken.Err(problem.Conflict, "holder", holders[0])
	}
	return err
}

// PutResource creates a resource or stores its changes. The caller holds LockName.
// A new generation may be what a window was waiting for, so it wakes them.
func (tx Tx) PutResource(ctx context.Context, r Resource) error {
	return tx.exec(ctx, `
		INSERT INTO resources (id, tenant_id, kind, name, connection_id, external_id, origin, parent_name, revision,
		                       problems, pending, applied, generation, intent, drift_settings, created_by, windows, deployed_revision)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, coalesce($10::jsonb, '[]'), $11, $12, $13, $14, $15, $16, $17, $18)
		ON CONFLICT (id) DO UPDATE SET connection_id = $5, external_id = $6, origin = $7, parent_name = $8, revision = $9,
			problems = excluded.problems, pending = $11, applied = $12, generation = $13, intent = $14, drift_settings = $15, updated_at = now(),
			windows = $17, deployed_revision = $18,
			windows_due_at = CASE WHEN resources.generation = $13 OR resources.windows_due_at IS NULL THEN resources.windows_due_at ELSE now() END,
			health = CASE WHEN resources.connection_id = $5 THEN resources.health ELSE resources.health || `+passedOver+` END`,
		r.ID, tx.TenantID, r.Kind, r.Name, r.ConnectionID, r.ExternalID, r.Origin, r.ParentName, r.Revision,
		r.Problems, r.Pending, r.Applied, r.Generation, r.Intent, r.DriftSettings, r.CreatedBy, r.Windows, r.DeployedRevision)
}

// DeleteResource frees a resource's name, target and secrets. Its revisions and deployments stay.
func (tx Tx) DeleteResource(ctx context.Context, id uuid.UUID) error {
	err := tx.exec(ctx, `
		WITH secrets AS (DELETE FROM secrets WHERE tenant_id = $1 AND owner_id = $2),
		     tokens AS (DELETE FROM tokens WHERE tenant_id = $1 AND resource_id = $2),
		     timetables AS (DELETE FROM timetables WHERE tenant_id = $1 AND resource_id = $2),
		     reports AS (DELETE FROM agent_reports WHERE tenant_id = $1 AND resource_id = $2)
		UPDATE resources SET deleted_at = now(), connection_id = NULL, observation = NULL, windows_due_at = NULL WHERE tenant_id = $1 AND id = $2`, tx.TenantID, id)
	if err != nil {
		return err
	}
	// This comes second, to see a history that began while the statement above waited for the row.
	return tx.DeleteUsageHistory(ctx, id)
}
