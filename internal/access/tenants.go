package access

import (
	"context"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var tenantConfirmNeeded = problem.Define("tenantConfirmNeeded", "To delete the tenant, confirm with its name: {name}.", "如需删除该租户，请输入其名称进行确认：{name}。")

var tenantDeleted = problem.Define("tenantDeleted", "The tenant {name} was deleted while this request was under way.", "处理此请求期间，租户 {name} 已被删除。")

// Tenant returns the actor's tenant.
func (s *Service) Tenant(ctx context.Context, actor Actor) (store.Tenant, error) {
	return store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (store.Tenant, error) { return tx.Tenant(ctx) })
}

// Tenants lists all tenants by name.
func (s *Service) Tenants(ctx context.Context, actor Actor, paging store.Paging) (store.Page[store.Tenant], error) {
	if err := actor.RequirePlatformAdmin(); err != nil {
		return store.Page[store.Tenant]{}, err
	}
	return store.GetAcross(ctx, s.db, func(tx store.Tx) (store.Page[store.Tenant], error) { return tx.Tenants(ctx, paging) })
}

// PutTenant creates a tenant, or changes the details that are not nil.
func (s *Service) PutTenant(ctx context.Context, actor Actor, name string, displayName, contact *string, condition store.Condition) (store.Tenant, error) {
	return store.GetAcross(ctx, s.db, func(tx store.Tx) (store.Tenant, error) {
		if err := tx.LockName(ctx, "tenants", name); err != nil {
			return store.Tenant{}, err
		}
		before, err := tx.TenantByName(ctx, name)
		if err != nil && !problem.Is(err, problem.NotFound) {
			return before, err
		}
		if err := condition.Check(before.ETag()); err != nil {
			return before, err
		}
		tenant, err := tx.PutTenant(ctx, name, displayName, contact)
		if err != nil || tenant == before {
			return tenant, err
		}
		detail := map[string]any{"displayName": tenant.DisplayName, "contact": tenant.Contact}
		return tenant, actor.auditIn(ctx, tx, []uuid.UUID{uuid.Nil, tenant.ID}, "tenant.save", "tenants/"+name, detail)
	})
}

// BlameDeletion replaces an unexpected failure with its cause if the actor's tenant has been deleted since they were let in.
// A write that races a deletion fails in many ways: on any foreign key, on a missing row, or in a deadlock.
func (s *Service) BlameDeletion(ctx context.Context, actor Actor, failure error) error {
	if actor.TenantID == uuid.Nil || problem.Of(failure).Class != problem.Internal {
		return failure
	}
	err := s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return tx.RequireTenant(ctx) })
	if problem.Is(err, problem.NotFound) {
		return tenantDeleted.Err(problem.NotFound, "name", actor.Tenant)
	}
	return failure
}

// DeleteTenant forgets a tenant with all that it has, and touches no target. Its audit log stays, under its ID.
func (s *Service) DeleteTenant(ctx context.Context, actor Actor, name, confirm string, condition store.Condition) error {
	if err := actor.RequirePlatformAdmin(); err != nil {
		return err
	}
	return s.db.AcrossTenants(ctx, func(tx store.Tx) error {
		if err := tx.LockName(ctx, "tenants", name); err != nil {
			return err
		}
		tenant, err := tx.TenantByName(ctx, name)
		if err != nil {
			return err
		}
		if err := condition.Check(tenant.ETag()); err != nil {
			return err
		}
		if confirm != name {
			return problem.Refuse(problem.Conflict, tenantConfirmNeeded.ErrorAt("confirm", "name", name))
		}
		resources, err := tx.For(tenant.ID).DeleteTenant(ctx)
		if err != nil {
			return err
		}
		detail := map[string]any{"id": tenant.ID, "displayName": tenant.DisplayName, "resources": resources}
		return actor.auditIn(ctx, tx, []uuid.UUID{uuid.Nil, tenant.ID}, "tenant.delete", "tenants/"+name, detail)
	})
}
