package access

import (
	"context"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/store"
)

// entry starts an audit entry in the actor's name. Detail must hold no secret.
func (a Actor) entry(action, subject string, detail map[string]any) store.AuditEntry {
	return store.AuditEntry{
		Actor: a.Name, PersonID: a.PersonID, TokenID: a.TokenID, Address: a.Address, RequestID: a.RequestID,
		Action: action, Subject: subject, Detail: detail,
	}
}

// Audit records, in the transaction that makes a change, that the actor made it.
func (a Actor) Audit(ctx context.Context, tx store.Tx, action, subject string, detail map[string]any) error {
	return tx.Audit(ctx, a.entry(action, subject, detail))
}

// auditIn records one action in several logs. The nil ID stands for the platform's.
func (a Actor) auditIn(ctx context.Context, tx store.Tx, tenantIDs []uuid.UUID, action, subject string, detail map[string]any) error {
	for _, tenantID := range tenantIDs {
		if err := a.Audit(ctx, tx.For(tenantID), action, subject, detail); err != nil {
			return err
		}
	}
	return nil
}

// Record audits an action that changes no row, such as sharing a link.
func (s *Service) Record(ctx context.Context, actor Actor, action, subject string, detail map[string]any) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return actor.Audit(ctx, tx, action, subject, detail) })
}

// TenantLog lists the audit entries of the actor's tenant, newest first.
// Only those who may list the members are given people's e-mail addresses.
func (s *Service) TenantLog(ctx context.Context, actor Actor, filter store.AuditFilter, paging store.Paging) (store.Page[store.AuditEntry], error) {
	return store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (store.Page[store.AuditEntry], error) {
		return tx.AuditEntries(ctx, filter, paging, actor.Role.Includes(Admin))
	})
}

// PlatformLog lists the audit entries that belong to no one tenant, newest first. Given a tenant's ID, it lists
// that tenant's instead, which is how the log of a deleted one is read.
func (s *Service) PlatformLog(ctx context.Context, actor Actor, tenantID uuid.UUID, filter store.AuditFilter, paging store.Paging) (store.Page[store.AuditEntry], error) {
	if err := actor.RequirePlatformAdmin(); err != nil {
		return store.Page[store.AuditEntry]{}, err
	}
	return store.GetAcross(ctx, s.db, func(tx store.Tx) (store.Page[store.AuditEntry], error) {
		return tx.For(tenantID).AuditEntries(ctx, filter, paging, true)
	})
}
