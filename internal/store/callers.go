package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Caller is all that is needed to let a request in.
type Caller struct {
	Person   Person
	Check    ProviderCheck
	Token    *Token     // nil for a session from single sign-on
	TenantID *uuid.UUID // the tenant asked for, if it exists, or else the token's
	Tenant   string
	Standing Standing
	// LastUsedAt is of the token or session that was presented.
	LastUsedAt *time.Time
}

const (
	selectCaller = `
		SELECT p.id, p.issuer, p.name, p.email, p.groups, p.platform_admin, ` + providerCheckColumns + `, t.id, coalesce(t.name, ''),
		       k.id, k.tenant_id, coalesce(k.name, ''), coalesce(k.role, ''), k.resource_id, coalesce(k.personal, false), coalesce(k.suspended, false),
		       k.expires_at, k.ended_at,` + standingColumn
	tokenNotExpired = " WHERE (k.expires_at IS NULL OR k.expires_at > now())"

	// The join on false leaves the token's columns empty.
	callerByID = selectCaller + `, NULL::timestamptz
		FROM people p LEFT JOIN tokens k ON false JOIN tenants t ON t.id = $2 WHERE p.id = $1`
)

// joinCallersTenant joins the tenant that is named in $2 or, if none is, that of the token k.
func joinCallersTenant(tenant string) string {
	if tenant == "" {
		return " LEFT JOIN tenants t ON t.id = k.tenant_id AND $2::text = ''"
	}
	return " LEFT JOIN tenants t ON t.name = $2"
}

// CallerByID finds a person as if they were calling in a tenant, for work that is done in their name.
func (db *DB) CallerByID(ctx context.Context, personID, tenantID uuid.UUID) (*Caller, error) {
	return db.caller(ctx, callerByID, personID, tenantID)
}

// CallerByToken finds the holder of a token that has not expired. It is nil if there is none.
func (db *DB) CallerByToken(ctx context.Context, hash []byte, tenant string) (*Caller, error) {
	return db.caller(ctx, selectCaller+`, k.last_used_at
		FROM tokens k JOIN people p ON p.id = k.person_id`+joinCallersTenant(tenant)+tokenNotExpired+" AND k.hash = $1", hash, tenant)
}

// CallerBySession finds the holder of a session that has neither expired nor been idle too long.
func (db *DB) CallerBySession(ctx context.Context, hash []byte, tenant string, idle time.Duration) (*Caller, error) {
	return db.caller(ctx, selectCaller+`, s.last_used_at
		FROM sessions s JOIN people p ON p.id = s.person_id LEFT JOIN tokens k ON k.id = s.token_id`+joinCallersTenant(tenant)+tokenNotExpired+`
		AND s.hash = $1 AND s.expires_at > now() AND s.last_used_at > now() - $3::interval`, hash, tenant, idle)
}

func (db *DB) caller(ctx context.Context, sql string, args ...any) (*Caller, error) {
	found, err := readAcross(ctx, db, func(tx Tx) ([]*Caller, error) {
		rows, _ := tx.Query(ctx, sql, args...)
		return pgx.CollectRows(rows, scanCaller)
	})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func scanCaller(row pgx.CollectableRow) (*Caller, error) {
	var c Caller
	var k Token
	var tokenID *uuid.UUID
	err := row.Scan(&c.Person.ID, &c.Person.Issuer, &c.Person.Name, &c.Person.Email, &c.Person.Groups, &c.Person.PlatformAdmin,
		&c.Check.SinceConfirmed, &c.Check.SinceAsked, &c.Check.UnderWay, &c.Check.ScriptsStopped, &c.TenantID, &c.Tenant,
		&tokenID, &k.TenantID, &k.Name, &k.Role, &k.ResourceID, &k.Personal, &k.Suspended, &k.ExpiresAt, &k.EndedAt,
		&c.Standing, &c.LastUsedAt)
	if tokenID != nil {
		k.ID, c.Token = *tokenID, &k
	}
	return &c, err
}
