package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const deadlockCode = "40P01"

var (
	tenantDeploying = problem.Define("tenantDeploying",
		"A deployment of {resources} has not ended. Wait for it, or cancel it, and then delete the tenant.",
		"{resources} 的部署尚未结束。请等待其结束或将其取消，然后再删除租户。")
	tenantBusy = problem.Define("tenantBusy",
		"Something in this tenant was being changed at the same moment, so nothing was deleted. Try again.",
		"此租户中恰有内容正在修改，因此未删除任何内容。请重试。")
	tenantHasOpenWindow = problem.Define("tenantHasOpenWindow",
		"A window is open on {resources}, and nothing would close it. Suspend its timetable, or forget the resource, and then delete the tenant.",
		"{resources} 上有已开启的时间窗，删除后将无法关闭。请先暂停其定时任务或取消纳管该资源，然后再删除租户。")
)

// RequireTenant fails if the transaction's tenant is gone. It waits for a deletion that is under way.
func (tx Tx) RequireTenant(ctx context.Context) error {
	return tx.execOne(ctx, "tenant", "SELECT FROM tenants WHERE id = $1 FOR KEY SHARE", tx.TenantID)
}

// DeleteTenant removes the transaction's tenant and all that it has, except its audit log. It refuses while that would leave
// a target half changed. It returns how many resources were forgotten.
func (tx Tx) DeleteTenant(ctx context.Context) (int, error) {
	resources, err := tx.deleteTenant(ctx)
	// A write locks its own rows and then the tenant's, and a deletion does the opposite.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == deadlockCode {
		return 0, tenantBusy.Err(problem.Conflict)
	}
	return resources, err
}

func (tx Tx) deleteTenant(ctx context.Context) (resources int, err error) {
	// Every new row refers to the tenant's, so this waits for the writes under way and keeps later ones out.
	if err := tx.execOne(ctx, "tenant", "SELECT FROM tenants WHERE id = $1 FOR UPDATE", tx.TenantID); err != nil {
		return 0, err
	}
	if err := tx.requireAtRest(ctx); err != nil {
		return 0, err
	}
	resources, err = value[int](ctx, tx, "SELECT count(*) FROM resources WHERE tenant_id = $1 AND deleted_at IS NULL", tx.TenantID)
	if err != nil {
		return 0, err
	}
	if err := tx.deleteTenantsRows(ctx); err != nil {
		return 0, err
	}
	// An event makes each open stream check its caller again, and end.
	return resources, tx.Publish(ctx, Event{Type: EventResync})
}

func (tx Tx) requireAtRest(ctx context.Context) error {
	// Those that await approval are locked too, so that none can start meanwhile.
	deploying, err := values[string](ctx, tx, `
		WITH open AS MATERIALIZED (SELECT kind, name, state FROM deployments WHERE tenant_id = $1 AND finished_at IS NULL ORDER BY id FOR UPDATE)
		SELECT DISTINCT kind || '/' || name FROM open WHERE state <> 'pendingApproval' ORDER BY 1`, tx.TenantID)
	if err != nil {
		return err
	}
	if len(deploying) > 0 {
		return tenantDeploying.Err(problem.Conflict, "resources", someOf(deploying))
	}
	open, err := values[string](ctx, tx, `
		SELECT kind || '/' || name FROM resources WHERE tenant_id = $1 AND deleted_at IS NULL AND windows -> 0 IS NOT NULL ORDER BY 1`, tx.TenantID)
	if len(open) > 0 {
		return tenantHasOpenWindow.Err(problem.Conflict, "resources", someOf(open))
	}
	return err
}

// deleteTenantsRows asks Postgres which tables have a tenant, so that a new one cannot be forgotten.
// Foreign keys are checked when a statement ends, so within one the order does not matter.
func (tx Tx) deleteTenantsRows(ctx context.Context) error {
	tables, err := values[string](ctx, tx, `
		SELECT c.relname::text FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'tenant_id'
		WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND c.relname <> 'audit_entries'
		  AND c.oid IN (SELECT polrelid FROM pg_policy WHERE polname = 'tenant_isolation')
		  AND c.relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'tenants'::regclass) ORDER BY 1`)
	if err != nil {
		return err
	}
	deletes := []string{
		"jobs AS (DELETE FROM river_job WHERE args ->> 'tenant' = $1::uuid::text)",
		"approvals AS (DELETE FROM tickets WHERE strpos(content::text, $1::uuid::text) > 0)",
	}
	for i, table := range tables {
		deletes = append(deletes, fmt.Sprintf("t%d AS (DELETE FROM %s WHERE tenant_id = $1)", i, quote(table)))
	}
	return tx.exec(ctx, "WITH "+strings.Join(deletes, ", ")+" DELETE FROM tenants WHERE id = $1", tx.TenantID)
}
