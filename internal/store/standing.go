package store

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
)

// Standing is what a person has been given in one tenant, directly or through their groups.
type Standing struct {
	Roles       []string
	Delegations []DelegatedSubtree
	// SuspendedRoles came from a backup, and do not count until an admin keeps them. A delegation is there as viewer.
	SuspendedRoles []string
}

// DelegatedSubtree is one subtree of one resource, which its holders may edit and deploy whatever their role.
type DelegatedSubtree struct {
	ResourceID uuid.UUID `json:"resourceId"`
	Kind       string    `json:"kind"`
	Name       string    `json:"name"`
	Subtree    string    `json:"subtree"`
}

// standingColumn lists the grants and delegations of a person p in a tenant t, for Standing.ScanBytes.
// Every request reads it. Postgres spends more on setting up a table's scan than on running it, so each table is named once.
const standingColumn = `
	array_to_json(ARRAY(
		SELECT json_build_object('role', g.role, 'suspended', g.suspended) FROM grants g
		WHERE p.gone_at IS NULL AND g.tenant_id = t.id AND (g.person_id = p.id OR g.group_name = ANY (p.groups))
		UNION ALL
		SELECT json_build_object('resourceId', r.id, 'kind', r.kind, 'name', r.name,
		                         'subtree', d.subtree, 'formerSubtree', d.former_subtree, 'suspended', d.suspended)
		FROM delegations d JOIN resources r ON r.id = d.resource_id AND r.deleted_at IS NULL
		WHERE p.groups <> '{}' AND d.tenant_id = t.id AND d.group_name = ANY (p.groups))) AS standing`

// ScanBytes reads standingColumn.
func (s *Standing) ScanBytes(column []byte) error {
	var entries []struct {
		Role string // empty for a delegation
		DelegatedSubtree
		FormerSubtree string
		Suspended     bool
	}
	if err := json.Unmarshal(column, &entries); err != nil {
		return err
	}
	*s = Standing{}
	for _, entry := range entries {
		switch {
		case entry.Role != "" && entry.Suspended:
			s.SuspendedRoles = append(s.SuspendedRoles, entry.Role)
		case entry.Role != "":
			s.Roles = append(s.Roles, entry.Role)
		case entry.Suspended:
			s.SuspendedRoles = append(s.SuspendedRoles, "viewer")
		default:
			s.delegate(entry.DelegatedSubtree, entry.Subtree)
			s.delegate(entry.DelegatedSubtree, entry.FormerSubtree)
		}
	}
	return nil
}

// delegate adds a subtree under one of its names. One that is not being renamed has no former name.
func (s *Standing) delegate(delegated DelegatedSubtree, name string) {
	if name != "" {
		delegated.Subtree = name
		s.Delegations = append(s.Delegations, delegated)
	}
}

// TenantStanding is a person's standing in one tenant.
type TenantStanding struct {
	Tenant
	Standing Standing
}

// Standings returns a person's standing in every tenant, empty ones included.
func (tx Tx) Standings(ctx context.Context, personID uuid.UUID) ([]TenantStanding, error) {
	return many[TenantStanding](ctx, tx,
		"SELECT t.id, t.name, t.display_name, t.contact,"+standingColumn+" FROM tenants t, people p WHERE p.id = $1 ORDER BY t.name", personID)
}
