package store

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Manifest is what a manifest last set: a revision of a resource, or the spec of a setting.
type Manifest struct {
	Kind      string
	Name      string
	SubjectID uuid.UUID
	ManifestOrigin
	Spec resource.Document
}

// ManifestOrigin says where a manifest is kept, and when applying it last changed something.
type ManifestOrigin struct {
	Repository string    `json:"repository"`
	File       string    `json:"file"`
	Revision   int       `json:"revision"`
	AppliedBy  string    `json:"appliedBy"`
	AppliedAt  time.Time `json:"appliedAt"`
}

const (
	selectManifests = "SELECT kind, name, subject_id, repository, file, revision, spec, applied_by, applied_at FROM manifests WHERE tenant_id = $1"

	manifestOfResource = `(
		SELECT jsonb_build_object('repository', m.repository, 'file', m.file, 'revision', m.revision, 'appliedBy', m.applied_by, 'appliedAt', m.applied_at)
		FROM manifests m WHERE m.tenant_id = r.tenant_id AND m.kind = r.kind AND m.name = r.name AND m.subject_id = r.id)`
)

// Manifest finds what a manifest last set.
func (tx Tx) Manifest(ctx context.Context, kind, name string) (Manifest, error) {
	return one[Manifest](ctx, tx, kind+"/"+name, selectManifests+" AND kind = $2 AND name = $3", tx.TenantID, kind, name)
}

// ManifestsUnder lists those of a repository whose file is one of the paths, or lies beneath one. The path "." has them all.
// It adds those of one kind that came from the further files.
func (tx Tx) ManifestsUnder(ctx context.Context, repository string, paths []string, kind string, furtherFiles []string) ([]Manifest, error) {
	return many[Manifest](ctx, tx, selectManifests+` AND repository = $2 AND file <> '' AND (
		EXISTS (SELECT FROM unnest($3::text[]) path WHERE path IN (file, '.') OR starts_with(file, path || '/'))
		OR (kind = $4 AND file = ANY ($5::text[]))) ORDER BY kind, name`, tx.TenantID, repository, paths, kind, furtherFiles)
}

// PutManifest records what a manifest has set just now.
func (tx Tx) PutManifest(ctx context.Context, m Manifest) error {
	return tx.exec(ctx, `
		INSERT INTO manifests (tenant_id, kind, name, subject_id, repository, file, revision, spec, applied_by) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (tenant_id, kind, name) DO UPDATE SET subject_id = $4, repository = $5, file = $6, revision = $7, spec = $8, applied_by = $9, applied_at = now()`,
		tx.TenantID, m.Kind, m.Name, m.SubjectID, m.Repository, m.File, m.Revision, m.Spec, m.AppliedBy)
}

// DeleteManifest forgets that something came from a manifest.
func (tx Tx) DeleteManifest(ctx context.Context, kind, name string) error {
	return tx.exec(ctx, "DELETE FROM manifests WHERE tenant_id = $1 AND kind = $2 AND name = $3", tx.TenantID, kind, name)
}

// AuditTrail picks out the entries about one thing.
type AuditTrail struct {
	Subject string
	Actions []string
	Detail  map[string]any // what each entry's detail contains; nil for anything
}

// LastAudited finds the newest entry of a trail that was neither refused nor made by this transaction, whose own all have the
// time at which it began. The entry has only its actor, action and time.
func (tx Tx) LastAudited(ctx context.Context, trail AuditTrail) (AuditEntry, error) {
	return one[AuditEntry](ctx, tx, trail.Subject, `
		SELECT at, actor, action FROM audit_entries
		WHERE tenant_id = $1 AND subject = $2 AND action = ANY ($3) AND detail @> coalesce($4::jsonb, '{}') AND NOT refused AND at <> now()
		ORDER BY id DESC LIMIT 1`, tx.TenantID, trail.Subject, trail.Actions, trail.Detail)
}
