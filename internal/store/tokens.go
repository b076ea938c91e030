package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// Token is a script's credential, or a person's on the command line. Only its hash is stored.
type Token struct {
	ID         uuid.UUID
	Name       string
	Role       string
	Resource   string    // as kind/name, for an agent's token
	Personal   bool      // it stands for its maker on the command line
	Suspended  bool      // it came from a backup, and no admin has kept it yet
	PersonID   uuid.UUID // its maker
	CreatedBy  string
	CreatedAt  time.Time
	ExpiresAt  *time.Time
	LastUsedAt *time.Time
	EndedAt    *time.Time // when its maker lost the role that it needs
	StopsAt    *time.Time // when it stops working, unless its maker has signed in again
	ParentID   *uuid.UUID // the script's token that made it

	TenantID   *uuid.UUID // nil for the first administrator's
	ResourceID *uuid.UUID
}

const selectTokens = `
	SELECT k.id, k.name, k.role, coalesce(r.kind || '/' || r.name, '') AS resource, k.personal, k.suspended, k.person_id, p.name AS created_by,
	       k.created_at, k.expires_at, k.last_used_at, k.ended_at, k.parent_id,
	       CASE WHEN NOT k.personal AND k.ended_at IS NULL THEN p.scripts_until END AS stops_at
	FROM tokens k JOIN people p ON p.id = k.person_id LEFT JOIN resources r ON r.id = k.resource_id`

// InsertToken stores a token in the transaction's tenant.
func (tx Tx) InsertToken(ctx context.Context, token Token, hash []byte) error {
	return tx.exec(ctx, `
		INSERT INTO tokens (id, tenant_id, person_id, name, role, resource_id, personal, expires_at, hash, parent_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		token.ID, tx.TenantID, token.PersonID, token.Name, token.Role, token.ResourceID, token.Personal, token.ExpiresAt, hash, token.ParentID)
}

// Token finds one of the tenant's tokens.
func (tx Tx) Token(ctx context.Context, id uuid.UUID) (Token, error) {
	return one[Token](ctx, tx, "tokens/"+id.String(), selectTokens+" WHERE k.tenant_id = $1 AND k.id = $2", tx.TenantID, id)
}

// UnusedToken finds a live token of the tenant's that nobody has called with yet.
func (tx Tx) UnusedToken(ctx context.Context, hash []byte) (Token, error) {
	return one[Token](ctx, tx, "token", selectTokens+" WHERE k.tenant_id = $1 AND k.hash = $2 AND k.last_used_at IS NULL AND "+isLive, tx.TenantID, hash)
}

// Tokens lists the tenant's tokens, newest first: all of them, or the personal ones of one holder.
func (tx Tx) Tokens(ctx context.Context, holder *uuid.UUID, paging Paging) (Page[Token], error) {
	q := tx.selectFrom(selectTokens, "k.tenant_id").whereIf(holder != nil, "k.personal AND k.person_id = ?", holder).after(paging, "k.id < ?", uuidKey)
	return pageOf(ctx, tx, q, "k.id DESC", paging, func(token Token) any { return token.ID })
}

// TouchToken records that a token is in use.
func (tx Tx) TouchToken(ctx context.Context, id uuid.UUID) error {
	return tx.exec(ctx, "UPDATE tokens SET last_used_at = now() WHERE id = $1", id)
}

// TokensMadeBy lists the tokens that a token made, and those that they made in turn, oldest first.
func (tx Tx) TokensMadeBy(ctx context.Context, id uuid.UUID, paging Paging) (Page[Token], error) {
	const descendants = `k.id IN (
		WITH RECURSIVE made AS (SELECT id FROM tokens WHERE parent_id = ? UNION SELECT c.id FROM tokens c JOIN made ON c.parent_id = made.id)
		SELECT id FROM made)`
	q := tx.selectFrom(selectTokens, "k.tenant_id").where(descendants, id).after(paging, "k.id > ?", uuidKey)
	return pageOf(ctx, tx, q, "k.id", paging, func(token Token) any { return token.ID })
}

// isLive leaves out a suspended token k, which is not to be judged by its maker's role while that may be suspended too.
const isLive = "k.ended_at IS NULL AND NOT k.suspended AND (k.expires_at IS NULL OR k.expires_at > now())"

// LiveToken is a token that works, with what its maker has been given in its tenant.
type LiveToken struct {
	Token
	Standing          Standing
	MakersGroups      []string
	MakerIsFirstAdmin bool
}

// LiveTokens returns the live tokens of one maker in every tenant or, with no maker, all of those in the transaction's tenant.
func (tx Tx) LiveTokens(ctx context.Context, maker *uuid.UUID) ([]LiveToken, error) {
	whose, id := "k.tenant_id", tx.TenantID
	if maker != nil {
		whose, id = "k.person_id", *maker
	}
	return many[LiveToken](ctx, tx, `
		SELECT k.id, k.tenant_id, k.name, k.role, k.personal, k.expires_at,
		       p.groups AS makers_groups, p.platform_admin AS maker_is_first_admin,`+standingColumn+`
		FROM tokens k JOIN people p ON p.id = k.person_id JOIN tenants t ON t.id = k.tenant_id
		WHERE `+whose+` = $1 AND `+isLive+` ORDER BY k.id`, id)
}

// EndToken stops a token for good, and keeps it in the list. It reports whether the token was live until now.
func (tx Tx) EndToken(ctx context.Context, id uuid.UUID) (bool, error) {
	return tx.changed(ctx, "UPDATE tokens SET ended_at = now() WHERE tenant_id = $1 AND id = $2 AND ended_at IS NULL", tx.TenantID, id)
}

// DeleteToken revokes a token and those that it made, and ends the sessions that they signed in to.
func (tx Tx) DeleteToken(ctx context.Context, id uuid.UUID) error {
	return tx.exec(ctx, "DELETE FROM tokens WHERE tenant_id = $1 AND id = $2", tx.TenantID, id)
}

// ReplaceAdminToken makes hash the first administrator's token, and returns the ID that the two share.
// Sessions from an earlier token end.
func (tx Tx) ReplaceAdminToken(ctx context.Context, hash []byte) (uuid.UUID, error) {
	id, err := value[uuid.UUID](ctx, tx, `
		INSERT INTO people (id, issuer, subject, name, platform_admin) VALUES ($1, 'clusterdeck', 'admin', 'admin', true)
		ON CONFLICT (issuer, subject) DO UPDATE SET platform_admin = true RETURNING id`, NewID())
	if err != nil {
		return id, err
	}
	if err := tx.exec(ctx, "DELETE FROM tokens WHERE id = $1 AND hash <> $2", id, hash); err != nil {
		return id, err
	}
	return id, tx.exec(ctx, `
		INSERT INTO tokens (id, person_id, name, role, personal, hash) VALUES ($1, $1, 'admin', 'admin', true, $2)
		ON CONFLICT (id) DO UPDATE SET personal = true`, id, hash)
}
