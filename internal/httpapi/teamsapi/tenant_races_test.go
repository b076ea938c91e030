package teamsapi_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

// race orders requests by holding a lock that they need.
type race struct {
	sitetest.Site
	t      *testing.T
	holder pgx.Tx
}

func raceHeldBy(t *testing.T, lock string) race {
	s := sitetest.Start(t)
	conn, err := pgx.Connect(t.Context(), s.Database.OwnerURL)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	holder, err := conn.Begin(t.Context())
	require.NoError(t, err)
	_, err = holder.Exec(t.Context(), "SET LOCAL app.all_tenants = 'on'; "+lock)
	require.NoError(t, err)
	return race{s, t, holder}
}

// block sends a request, and returns once some query waits for the lock that the condition on pg_locks describes.
func (r race) block(method, path string, body any, awaited string) <-chan apptest.Reply {
	answer := make(chan apptest.Reply, 1)
	go func() {
		reply, err := r.Try(method, path, body)
		assert.NoError(r.t, err)
		answer <- reply
	}()
	testenv.Await(r.t, func() bool {
		var waits bool
		err := r.holder.QueryRow(r.t.Context(), "SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND "+awaited+")").Scan(&waits)
		return err == nil && waits
	}, time.Minute, 10*time.Millisecond)
	return answer
}

const (
	waitsForHolder = "pg_backend_pid() = ANY (pg_blocking_pids(pid))"
	waitsBehindIt  = "EXISTS (SELECT FROM unnest(pg_blocking_pids(pid)) first WHERE pg_backend_pid() = ANY (pg_blocking_pids(first)))"
)

func TestAWriteThatLosesToItsTenantsDeletionIsNotFound(t *testing.T) {
	r := raceHeldBy(t, "SELECT FROM revisions FOR UPDATE")
	deletion := r.block("DELETE", deleteAcme, nil, waitsForHolder)
	write := r.block("PUT", "groups/late", JSON{"role": "viewer"}, waitsBehindIt)
	require.NoError(t, r.holder.Rollback(t.Context()))
	(<-deletion).OK()
	(<-write).Refused(http.StatusNotFound, "tenantDeleted")
}

func TestADeletionThatDeadlocksWithAWriteIsAConflict(t *testing.T) {
	// The holder stands for a save: it has its resource's row, and then needs the tenant's for a new row.
	// Postgres looks for a deadlock once in each wait, so the deletion first waits for a table, and only then for the row.
	r := raceHeldBy(t, "SELECT FROM revisions FOR UPDATE; SAVEPOINT stall; LOCK TABLE freezes")
	deletion := r.block("DELETE", deleteAcme, nil, "relation = 'freezes'::regclass AND "+waitsForHolder)
	_, err := r.holder.Exec(t.Context(), "ROLLBACK TO stall; SET LOCAL deadlock_timeout = '1min'; SELECT FROM tenants FOR KEY SHARE")
	require.NoError(t, err)
	(<-deletion).Refused(http.StatusConflict, "tenantBusy")
	require.NoError(t, r.holder.Rollback(t.Context()))
	r.Do("DELETE", deleteAcme, nil).OK()
}
