package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Restore is a tenant's pause after its data came from a backup.
type Restore struct {
	BackupMadeAt time.Time
	RestoredAt   time.Time
	// Deployments were open in the backup. They do not run until the pause ends.
	Deployments []uuid.UUID
}

// markRestored is how Load, whose schema may be older than any table for the purpose, tells the next Open
// that the rows came from a backup. docs/backup.md has operators make the same table after restoring a disk's snapshot.
func markRestored(ctx context.Context, tx pgx.Tx, backupMadeAt time.Time) error {
	if _, err := tx.Exec(ctx, "CREATE TABLE restored_backup (made_at timestamptz NOT NULL)"); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, "INSERT INTO restored_backup VALUES ($1)", backupMadeAt)
	return err
}

// The clusters have moved on since the backup, so what was under way then is cancelled. Nothing says which roles and
// credentials were taken away later, so all of them stop, except the platform administrators', which each start sets anew.
// The same goes for channels and connections. Notices that were yet to be sent are dropped, since the server that was backed up went on to send them.
const pauseTenants = `
	SET LOCAL app.all_tenants = 'on';
	DELETE FROM restores;
	INSERT INTO restores (tenant_id, backup_made_at, deployments)
	SELECT t.id, (SELECT min(made_at) FROM restored_backup), ARRAY(SELECT id FROM deployments WHERE tenant_id = t.id AND finished_at IS NULL)
	FROM tenants t;
	INSERT INTO audit_entries (tenant_id, actor, address, request_id, action, subject, refused, detail)
	SELECT tenant_id, 'clusterdeck: restore', '', '', 'restore.pause', 'restore', false, jsonb_build_object('backupMadeAt', backup_made_at)
	FROM restores;
	UPDATE deployments SET canceled_by = 'clusterdeck: restore' WHERE canceled_by = '' AND (state = 'held' OR state IN ` + activeStates + `);
	UPDATE tokens SET suspended = true WHERE tenant_id IS NOT NULL;
	UPDATE grants SET suspended = true;
	UPDATE delegations SET suspended = true;
	UPDATE channels SET suspended = true;
	UPDATE connections SET watch_due = 'infinity';
	DELETE FROM river_job WHERE kind IN ('notice', 'watch');
	DELETE FROM waiting_notices;
	DELETE FROM sessions;
	DELETE FROM tickets;
	DROP TABLE restored_backup`

// markIfCopied notices a database that pg_restore or psql made from a dump. That gives the tables new OIDs, and keeps
// the comment in which the last start wrote the old ones. A failover and pg_upgrade keep both.
// The copy is at least as new as its last audit entry.
func markIfCopied(ctx context.Context, tx pgx.Tx) error {
	var noted, found string
	err := tx.QueryRow(ctx, `
		SELECT coalesce(obj_description('restores'::regclass, 'pg_class'), ''),
		       format('The last start found the tables at OIDs %s and %s.', 'tenants'::regclass::oid, 'restores'::regclass::oid)`).Scan(&noted, &found)
	if err != nil || noted == found {
		return err
	}
	if _, err := tx.Exec(ctx, "COMMENT ON TABLE restores IS '"+found+"'"); err != nil || noted == "" {
		return err
	}
	_, err = tx.Exec(ctx, `
		SET LOCAL app.all_tenants = 'on';
		CREATE TABLE IF NOT EXISTS restored_backup AS SELECT coalesce(max(at), now()) AS made_at FROM audit_entries`)
	return err
}

// pauseIfRestored pauses every tenant of a database that has the mark, and removes the mark, all or nothing.
func pauseIfRestored(ctx context.Context, owner *pgx.Conn) error {
	return pgx.BeginFunc(ctx, owner, func(tx pgx.Tx) error {
		if err := markIfCopied(ctx, tx); err != nil {
			return err
		}
		var marked bool
		err := tx.QueryRow(ctx, "SELECT to_regclass('restored_backup') IS NOT NULL").Scan(&marked)
		if err != nil || !marked {
			return err
		}
		_, err = tx.Exec(ctx, pauseTenants)
		return err
	})
}

// Restore returns the tenant's pause, or nil if it is not paused.
func (tx Tx) Restore(ctx context.Context) (*Restore, error) {
	found, err := many[Restore](ctx, tx, "SELECT backup_made_at, restored_at, deployments FROM restores WHERE tenant_id = $1", tx.TenantID)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// EndRestore ends the tenant's pause, and reports whether there was one.
func (tx Tx) EndRestore(ctx context.Context) (bool, error) {
	return tx.changed(ctx, "DELETE FROM restores WHERE tenant_id = $1", tx.TenantID)
}

// WatchRestoredConnections lets the watch read the connections that came from a backup.
func (tx Tx) WatchRestoredConnections(ctx context.Context) error {
	return tx.exec(ctx, "UPDATE connections SET watch_due = now() WHERE tenant_id = $1 AND watch_due = 'infinity'", tx.TenantID)
}

// SuspendedChannels lists the channels from a backup, by name.
func (tx Tx) SuspendedChannels(ctx context.Context) ([]Channel, error) {
	return many[Channel](ctx, tx, selectChannels+" AND suspended ORDER BY name", tx.TenantID)
}

// KeepChannel lets a channel from a backup send again.
func (tx Tx) KeepChannel(ctx context.Context, id uuid.UUID) error {
	return tx.exec(ctx, "UPDATE channels SET suspended = false WHERE tenant_id = $1 AND id = $2", tx.TenantID, id)
}

// DeployedResource names a resource that has something applied, and so can differ from its target.
type DeployedResource struct{ Kind, Name string }

// DeployedResources lists all of them, by kind and name.
func (tx Tx) DeployedResources(ctx context.Context) ([]DeployedResource, error) {
	return many[DeployedResource](ctx, tx,
		"SELECT kind, name FROM resources WHERE tenant_id = $1 AND deleted_at IS NULL AND applied IS NOT NULL ORDER BY kind, name", tx.TenantID)
}

// SuspendedTokens lists the tokens from a backup that have neither ended nor expired.
func (tx Tx) SuspendedTokens(ctx context.Context) ([]Token, error) {
	return many[Token](ctx, tx, selectTokens+`
		WHERE k.tenant_id = $1 AND k.suspended AND k.ended_at IS NULL AND (k.expires_at IS NULL OR k.expires_at > now()) ORDER BY k.id`, tx.TenantID)
}

// SettleSuspendedTokens lets some of the tokens from a backup work again, and revokes the others, whose names it returns.
func (tx Tx) SettleSuspendedTokens(ctx context.Context, keep []uuid.UUID) (revoked []string, err error) {
	if err := tx.exec(ctx, "UPDATE tokens SET suspended = false WHERE tenant_id = $1 AND id = ANY ($2)", tx.TenantID, keep); err != nil {
		return nil, err
	}
	// A token that the admin keeps must not go with the one that made it.
	err = tx.exec(ctx, `
		UPDATE tokens child SET parent_id = NULL FROM tokens parent
		WHERE child.tenant_id = $1 AND NOT child.suspended AND parent.id = child.parent_id AND parent.suspended`, tx.TenantID)
	if err != nil {
		return nil, err
	}
	return values[string](ctx, tx, "DELETE FROM tokens WHERE tenant_id = $1 AND suspended RETURNING name", tx.TenantID)
}

// SuspendedRole is a role of a person or a group, or a delegation, that came from a backup.
type SuspendedRole struct {
	ID       uuid.UUID
	Holder   string
	Group    bool
	Role     string // empty for a delegation
	Resource string // of a delegation, as kind/name
	Subtree  string
}

// SuspendedRoles lists them: people's, then groups', then the delegations.
func (tx Tx) SuspendedRoles(ctx context.Context) ([]SuspendedRole, error) {
	return many[SuspendedRole](ctx, tx, `
		SELECT g.id, coalesce(g.group_name, p.name) AS holder, g.person_id IS NULL AS "group", g.role, '' AS resource, '' AS subtree
		FROM grants g LEFT JOIN people p ON p.id = g.person_id WHERE g.tenant_id = $1 AND g.suspended
		UNION ALL
		SELECT d.id, d.group_name, true, '', r.kind || '/' || r.name, d.subtree
		FROM delegations d JOIN resources r ON r.id = d.resource_id AND r.deleted_at IS NULL WHERE d.tenant_id = $1 AND d.suspended
		ORDER BY resource, "group", holder, id`, tx.TenantID)
}

// SettleSuspendedRoles lets some of the roles and delegations from a backup count again, and removes the others.
func (tx Tx) SettleSuspendedRoles(ctx context.Context, keep []uuid.UUID) error {
	for _, table := range []string{"grants", "delegations"} {
		if err := tx.exec(ctx, "UPDATE "+table+" SET suspended = false WHERE tenant_id = $1 AND id = ANY ($2)", tx.TenantID, keep); err != nil {
			return err
		}
		if err := tx.exec(ctx, "DELETE FROM "+table+" WHERE tenant_id = $1 AND suspended", tx.TenantID); err != nil {
			return err
		}
	}
	return nil
}
