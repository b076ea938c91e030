//go:build integration

package system_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
	"github.com/clusterdeck/clusterdeck/internal/watch"
)

// BenchmarkAuthenticatedRead compares a read of one resource with a bare Echo handler that makes a single plain query.
// A second bare handler only finds the caller, which no read can do without. All run in this process, with their client,
// in turns and under the same load.
func BenchmarkAuthenticatedRead(b *testing.B) {
	server := apptest.Start(b, demo.Install)
	client, db, database := server.WithRole("viewer"), server.App.DB, owner(b, server.Database)
	const ref = "yarn-clusters/analytics"
	id := client.Get(ref).ID
	bare := echo.New()
	bare.GET("/api/v1/plain", func(c echo.Context) error {
		var name string
		err := db.Pool().QueryRow(c.Request().Context(), "SELECT name FROM tenants WHERE name = $1", client.Tenant).Scan(&name)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, JSON{"id": id, "name": name})
	})
	bare.GET("/api/v1/caller", func(c echo.Context) error {
		actor, err := server.App.Access.Authenticate(c.Request(), client.Tenant)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, JSON{"id": id, "name": actor.Tenant})
	})
	baseline := httptest.NewServer(bare)
	defer baseline.Close()
	bareClient := &apptest.Client{T: b, URL: baseline.URL, Token: client.Token}

	const turns, requests = 7, 2000
	took, inGo, inPostgres := map[string][]time.Duration{}, map[string]time.Duration{}, map[string]time.Duration{}
	for range turns {
		for name, request := range map[string]func(int){
			"ours":   func(int) { client.Do("GET", ref, nil).OK() },
			"caller": func(int) { bareClient.Do("GET", "/caller", nil).OK() },
			"plain":  func(int) { bareClient.Do("GET", "/plain", nil).OK() },
		} {
			postgres, own, start := cpuOfPostgres(b, database), cpuOf(b, os.Getpid()), time.Now()
			inParallel(requests, 8, request)
			took[name] = append(took[name], time.Since(start))
			inGo[name] += cpuOf(b, os.Getpid()) - own
			inPostgres[name] += cpuOfPostgres(b, database) - postgres
		}
	}
	for name, samples := range took {
		b.ReportMetric(requests/median(samples).Seconds(), "req/s-"+name)
		b.ReportMetric(milliseconds(inGo[name])/(turns*requests), "cpu-ms-go-"+name)
		b.ReportMetric(milliseconds(inPostgres[name])/(turns*requests), "cpu-ms-postgres-"+name)
	}
	b.ReportMetric(100*median(took["plain"]).Seconds()/median(took["ours"]).Seconds(), "%-of-plain")
	b.ReportMetric(100*median(took["plain"]).Seconds()/median(took["caller"]).Seconds(), "%-of-plain-caller-alone")
	b.ReportMetric(100*(inGo["plain"]+inPostgres["plain"]).Seconds()/(inGo["ours"]+inPostgres["ours"]).Seconds(), "%-of-plain-by-cpu")
}

// BenchmarkGrowth times a list page and a save in a tenant with 5,000 resources and 50,000 audit entries,
// and in one with ten times as many, in turns.
func BenchmarkGrowth(b *testing.B) {
	servers := map[int]*replica{5000: filled(b, 5000), 50000: filled(b, 50000)}
	for name, request := range map[string]func(r *replica, i int){
		"list":  func(r *replica, _ int) { r.Do("GET", "tensorboards?limit=50", nil).OK() },
		"audit": func(r *replica, _ int) { r.Do("GET", "audit?limit=50", nil).OK() },
		"save": func(r *replica, i int) {
			r.Save(fmt.Sprint("tensorboards/r", i*7+1), "cloud", with(examples.MinimalTensorboard(), JSON{"Cpu": 2}))
		},
	} {
		took := map[int][]time.Duration{}
		for i := range 500 {
			for size, r := range servers {
				start := time.Now()
				request(r, i)
				took[size] = append(took[size], time.Since(start))
			}
		}
		for size, samples := range took {
			b.ReportMetric(milliseconds(median(samples)), fmt.Sprintf("ms-%s-%d", name, size))
		}
	}
}

// filled returns a server whose one saved resource and audit entry have been copied many times.
func filled(b *testing.B, resources int) *replica {
	database := pgtest.New(b)
	r := startReplica(b, database)
	startProviders(b, nil).connectCloud(r.Client)
	r.Save("tensorboards/first", "cloud", examples.MinimalTensorboard())
	conn := owner(b, database)
	for _, sql := range []string{
		`INSERT INTO resources (id, tenant_id, kind, name, connection_id, revision, pending, created_by)
		 SELECT gen_random_uuid(), tenant_id, kind, 'r' || i, connection_id, 1, pending, created_by FROM resources, generate_series(1, {n}) i`,
		`INSERT INTO revisions (tenant_id, resource_id, number, spec, source, author, note)
		 SELECT v.tenant_id, r.id, 1, spec, source, author, note FROM revisions v, resources r WHERE r.name <> 'first'`,
		`INSERT INTO audit_entries (tenant_id, actor, address, request_id, action, subject, refused, detail)
		 SELECT tenant_id, actor, address, request_id, action, 'tensorboards/r' || i / 10, refused, detail
		 FROM audit_entries, generate_series(1, 10 * {n}) i WHERE action = 'resource.save'`,
		"VACUUM ANALYZE",
	} {
		_, err := conn.Exec(b.Context(), strings.ReplaceAll(sql, "{n}", strconv.Itoa(resources)))
		require.NoError(b, err)
	}
	return r
}

// BenchmarkFirstWrite times a deploy from its request to the provider's first write, on an idle server with
// its own durable Postgres. The baseline is a plan, which makes the same reads once and queues nothing.
func BenchmarkFirstWrite(b *testing.B) {
	r, written := startReplica(b, pgtest.Database{}), make(chan time.Time, 16)
	startProviders(b, func(provider http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if writeName(r) != "" {
				written <- time.Now()
			}
			provider.ServeHTTP(w, r)
		})
	}).connectYarn(r.Client, "rm")
	var writes, plans []time.Duration
	for share := 1; share <= 51; share++ {
		r.Save("yarn-clusters/main", "rm", gpuSpec(share))
		start := time.Now()
		r.Plan("yarn-clusters/main", nil)
		plans = append(plans, time.Since(start))
		time.Sleep(50 * time.Millisecond)
		start = time.Now()
		r.Deploy("yarn-clusters/main", nil)
		writes = append(writes, (<-written).Sub(start))
		for range len(written) {
			<-written
		}
	}
	b.ReportMetric(milliseconds(median(writes)), "ms-to-first-write")
	b.ReportMetric(milliseconds(median(plans)), "ms-plan")
}

// BenchmarkIdle starts a server with its own Postgres twice, and reads its memory after ten idle seconds.
func BenchmarkIdle(b *testing.B) {
	_, err := binary()
	require.NoError(b, err)
	r := newReplica(b, pgtest.Database{}, "--watch-interval", watch.DefaultInterval.String())
	for _, which := range []string{"first", "second"} {
		r.stop()
		start := time.Now()
		require.NoError(b, r.start())
		b.ReportMetric(time.Since(start).Seconds(), "s-"+which+"-start")
	}
	time.Sleep(10 * time.Second)
	b.ReportMetric(r.memory("VmRSS"), "MiB-idle")
}
