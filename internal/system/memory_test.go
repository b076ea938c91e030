//go:build integration

package system_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/testenv/large"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

const (
	atOnce = 32

	// The targets for peak resident memory, in MiB.
	exportCap   = 128
	validateCap = 128
	serverCap   = 512

	// untouched is how many MiB a Go program maps and never uses: its runtime's tables, and its threads' stacks.
	untouched = 96
)

// capped is the start of a command line under which the kernel refuses a program more memory, so that it crashes.
// It needs no privilege. It counts what is mapped, so the benchmarks also hold the resident peak to the cap itself.
func capped(mib int) []string {
	return []string{"sh", "-c", fmt.Sprintf(`ulimit -s 1024 && ulimit -d %d && exec "$0" "$@"`, (mib+untouched)<<10)}
}

// load is a request, which each of the tenants can send.
type load struct {
	name         string
	method, path string
	body         string
	status       int
}

// loadedTenant sends loads. Its large deployment's ID takes the place of {deployment} in their paths.
type loadedTenant struct{ name, deployment string }

// BenchmarkMemory measures the server's peak memory for one request of each sort, and for 32 at once from two tenants,
// which is what fills the budget. Each figure is from a new process. Meanwhile a third tenant reads a small resource.
func BenchmarkMemory(b *testing.B) {
	r := startReplica(b, pgtest.New(b))
	tenants := saveLargeClusters(b, r)
	const wide, deployed = "yarn-clusters/wide", "yarn-clusters/deployed"
	loads := []load{
		{"export", "GET", "export?" + fiftyClusters(), "", 200},
		{"queues", "GET", wide + "/queues", "", 200},
		{"queues-of-a-partition", "GET", wide + "/queues?partition=label1", "", 200},
		{"refused-save", "PUT", wide, large.EmptyQueues(5_000_000), 413},
		{"refused-save-within-the-limit", "PUT", wide, large.EmptyQueues(499_000), 422},
		{"list", "GET", "yarn-clusters", "", 200},
		{"snapshot", "GET", wide + "/snapshot", "", 200},
		{"plan", "POST", wide + "/plan", "{}", 200},
		{"compare", "GET", wide + "/compare?from=1&to=2", "", 200},
		{"tried-edit", "PUT", wide + "/queues/root.department0.new?dryRun=true", "{}", 200},
		{"tried-save", "PUT", "yarn-clusters/new?dryRun=true", asJSON(b, JSON{"connection": "rm", "spec": large.Cluster(10_000, 1)}), 200},
		{"tried-import", "POST", "import?dryRun=true", importOf(b, string(r.Do("GET", "export?"+fiftyClusters(), nil).OK().Body)), 200},
		{"audit-export", "GET", "audit/export", "", 200},
		{"deployment", "GET", "deployments/{deployment}", "", 200},
		{"drift", "POST", deployed + "/refresh", "", 200},
		{"explain", "GET", deployed + "/explain?source=live&user=etl1&queue=team1", "", 200},
		{"refused-import-within-the-limit", "POST", "import", importOf(b, large.Files(249_000)["manifest"]), 422},
	}
	files := large.Files(600_000)
	for _, format := range slices.Sorted(maps.Keys(files)) {
		loads = append(loads, load{"refused-import-" + format, "POST", "import", importOf(b, files[format]), 422})
	}
	measureMemory(b, r, tenants, loads)
}

// The requests whose providers' answers fill the turns for large reads.
var (
	endlessAnswers = load{"endless", "POST", "yarn-clusters/endless/refresh", "", 502}
	largestAnswers = load{"largest", "POST", "yarn-clusters/largest/refresh", "", 200}
)

// BenchmarkMemoryOfAnswers is BenchmarkMemory for clusters that were small when they were deployed, so that only their answers are large.
func BenchmarkMemoryOfAnswers(b *testing.B) {
	r := startReplica(b, pgtest.New(b))
	measureMemory(b, r, deployAndGrowClusters(b, r, "acme", "other"), []load{endlessAnswers, largestAnswers})
}

// BenchmarkMemoryOfBoth fills the budget for requests and the turns for answers at once. Two tenants send 16 of the requests
// that take the most memory. Until those are answered, two others keep 16 reads of the largest answers going.
// The caches of trees and of jobs are filled beforehand.
func BenchmarkMemoryOfBoth(b *testing.B) {
	r := startReplica(b, pgtest.New(b))
	readers := deployAndGrowClusters(b, r, "reader", "other-reader")
	senders, providers := []loadedTenant{{name: "acme"}, {name: "other"}}, startProviders(b, nil)
	for _, tenant := range senders {
		c := r.NewTenant(tenant.name)
		providers.connectYarn(c, "rm")
		c.Save("yarn-clusters/wide", "rm", large.Cluster(2000, 200))
	}
	fillCaches := prepareToFillCaches(r, providers, readers)
	imports := load{"import", "POST", "import", importOf(b, large.Files(249_000)["manifest"]), 422}
	plans := load{"plan", "POST", "yarn-clusters/wide/plan", "{}", 200}
	for _, requests := range [][]load{{imports, imports}, {imports, plans}, {plans, plans}} {
		for _, answers := range []load{endlessAnswers, largestAnswers} {
			b.Run(requests[0].name+"-"+requests[1].name+"-"+answers.name, func(b *testing.B) {
				r.restartUnder(b, serverCap)
				fillCaches(b)
				b.ReportMetric(r.memory("VmRSS"), "MiB-with-caches")
				stopReading := readMeanwhile(b, r)
				var answered atomic.Bool
				var reading sync.WaitGroup
				for i := range atOnce / 2 {
					reading.Go(func() {
						for !answered.Load() && !b.Failed() {
							answers.send(b, r, readers[i%len(readers)])
						}
					})
				}
				inParallel(atOnce/2, atOnce/2, func(i int) { requests[i%2].send(b, r, senders[i%2]) })
				answered.Store(true)
				reading.Wait()
				b.ReportMetric(milliseconds(stopReading()), "ms-slowest-bystander")
				b.ReportMetric(r.peakUnder(b, serverCap), "MiB-32-at-once")
			})
		}
	}
}

// prepareToFillCaches returns a function that asks for more trees, and more reads of jobs, than a replica keeps.
func prepareToFillCaches(r *replica, providers *providers, readers []loadedTenant) func(*testing.B) {
	const clusters = 8
	c := r.NewTenant("cached")
	for i := range clusters {
		providers.connectYarn(c, fmt.Sprint("rm", i))
		c.Save(fmt.Sprint("yarn-clusters/c", i), fmt.Sprint("rm", i), manyMoreQueues(4000))
	}
	return func(b *testing.B) {
		for i := range clusters {
			load{method: "GET", path: fmt.Sprint("yarn-clusters/c", i, "/queues/root.team1"), status: 200}.send(b, r, loadedTenant{name: "cached"})
		}
		for _, reader := range readers {
			load{method: "GET", path: "yarn-clusters/largest/jobs", status: 200}.send(b, r, reader)
		}
	}
}

// deployAndGrowClusters gives each tenant the clusters of withLargeAnswers.
func deployAndGrowClusters(b *testing.B, r *replica, names ...string) (tenants []loadedTenant) {
	var grown atomic.Bool
	providers := startProviders(b, withLargeAnswers(&grown))
	for _, tenant := range names {
		c := r.NewTenant(tenant)
		for _, name := range []string{"largest", "endless"} {
			providers.connectYarn(c, name)
			c.Save("yarn-clusters/"+name, name, plainSpec())
			c.Deploy("yarn-clusters/"+name, JSON{"confirm": name})
		}
		tenants = append(tenants, loadedTenant{name: tenant})
	}
	addBystander(r, providers)
	grown.Store(true)
	return tenants
}

func measureMemory(b *testing.B, r *replica, tenants []loadedTenant, loads []load) {
	for _, l := range loads {
		b.Run(l.name, func(b *testing.B) {
			aloneCap := serverCap
			if l.name == "export" {
				aloneCap = exportCap
			}
			r.restartUnder(b, aloneCap)
			b.ReportMetric(float64(l.send(b, r, tenants[0]))/1e6, "MB-reply")
			b.ReportMetric(r.peakUnder(b, aloneCap), "MiB-alone")

			r.restartUnder(b, serverCap)
			stopReading := readMeanwhile(b, r)
			inParallel(atOnce, atOnce, func(i int) { l.send(b, r, tenants[i%len(tenants)]) })
			b.ReportMetric(milliseconds(stopReading()), "ms-slowest-bystander")
			b.ReportMetric(r.peakUnder(b, serverCap), "MiB-32-at-once")
		})
	}
}

// saveLargeClusters gives each of two tenants 50 clusters of 200 queues, one of 2,000 queues that inherit 200 labels,
// and one of 2,000 queues that is deployed.
func saveLargeClusters(b *testing.B, r *replica) (tenants []loadedTenant) {
	providers := startProviders(b, nil)
	for _, tenant := range []string{"acme", "other"} {
		c := r.NewTenant(tenant)
		providers.connectYarn(c, "rm")
		for i := range 50 {
			c.Save(fmt.Sprint("yarn-clusters/c", i), "rm", large.Cluster(200, 2))
		}
		c.Save("yarn-clusters/wide", "rm", large.Cluster(2000, 1))
		c.Save("yarn-clusters/wide", "rm", large.Cluster(2000, 200))
		providers.connectYarn(c, "second")
		c.Save("yarn-clusters/deployed", "second", manyMoreQueues(2000))
		deployment := c.Deploy("yarn-clusters/deployed", JSON{"confirm": "deployed"})
		tenants = append(tenants, loadedTenant{tenant, fmt.Sprint(deployment.ID)})
	}
	addBystander(r, providers)
	return tenants
}

func addBystander(r *replica, providers *providers) {
	bystander := r.NewTenant("bystander")
	providers.connectYarn(bystander, "rm")
	bystander.Save("yarn-clusters/small", "rm", large.Cluster(5, 1))
}

// withLargeAnswers has the clusters named largest grow to 10,000 nodes and 2,000 queues with a share of 20 labels.
// Those named endless list nodes and queues without end.
func withLargeAnswers(grown *atomic.Bool) func(http.Handler) http.Handler {
	scheduler, nodes := large.Scheduler(2000, 20), large.Nodes(10_000)
	return func(simulated http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, call, _ := strings.Cut(r.URL.Path, ".")
			if !grown.Load() {
				call = ""
			}
			switch call {
			case "largest/ws/v1/cluster/scheduler":
				_, _ = io.WriteString(w, scheduler)
			case "largest/ws/v1/cluster/nodes":
				_, _ = io.WriteString(w, nodes)
			case "endless/ws/v1/cluster/scheduler":
				large.WriteEndlessly(w, "<scheduler><schedulerInfo><queues>", "<queue/>")
			case "endless/ws/v1/cluster/nodes":
				large.WriteEndlessly(w, "<nodes>", "<node/>")
			default:
				simulated.ServeHTTP(w, r)
			}
		})
	}
}

// manyMoreQueues is the simulated cluster's own spec with so many more queues, which have no guarantee.
func manyMoreQueues(queues int) JSON {
	spec := plainSpec()
	for i := range queues {
		queue := JSON{"path": fmt.Sprint("root.team", i), "shares": JSON{"DEFAULT_PARTITION": JSON{"capacity": 0}}, "submit": JSON{"users": []string{fmt.Sprint("etl", i)}}}
		spec["queues"] = append(spec["queues"].([]JSON), queue)
	}
	return spec
}

func fiftyClusters() string {
	var query []string
	for i := range 50 {
		query = append(query, fmt.Sprint("resource=yarn-clusters/c", i))
	}
	return strings.Join(query, "&")
}

func asJSON(b *testing.B, value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	require.NoError(b, encoder.Encode(value))
	return text.String()
}

func importOf(b *testing.B, file string) string {
	return asJSON(b, JSON{"content": file, "connection": "rm"})
}

// send returns the size of the reply, which it does not keep. It tries again after a 429, as the Go client does,
// and after a read whose time ran out.
func (l load) send(b *testing.B, r *replica, tenant loadedTenant) int64 {
	path := strings.Replace(l.path, "{deployment}", tenant.deployment, 1)
	request, err := http.NewRequest(l.method, r.URL+"/api/v1/tenants/"+tenant.name+"/"+path, strings.NewReader(l.body))
	if !assert.NoError(b, err) {
		return 0
	}
	request.Header.Set("Authorization", "Bearer "+r.Token)
	reply, err := http.DefaultClient.Do(request)
	if !assert.NoError(b, err, "the server may have met its cap") {
		return 0
	}
	defer reply.Body.Close()
	if reply.StatusCode == http.StatusTooManyRequests {
		return l.send(b, r, tenant)
	}
	if reply.StatusCode == http.StatusBadGateway && l.status != http.StatusBadGateway {
		refusal, _ := io.ReadAll(reply.Body)
		if assert.Regexp(b, "providerAnswerWaited|rmTimeout", string(refusal)) {
			return l.send(b, r, tenant)
		}
	}
	size, err := io.Copy(io.Discard, reply.Body)
	assert.NoError(b, err, "the server may have met its cap")
	assert.Equal(b, l.status, reply.StatusCode)
	return size
}

// readMeanwhile has a third tenant read until it is stopped, and then says how long the slowest read took.
func readMeanwhile(b *testing.B, r *replica) (stop func() time.Duration) {
	var stopped atomic.Bool
	result := make(chan time.Duration)
	go func() {
		var slowest time.Duration
		for ; !stopped.Load(); time.Sleep(100 * time.Millisecond) {
			start := time.Now()
			load{method: "GET", path: "yarn-clusters/small/queues", status: 200}.send(b, r, loadedTenant{name: "bystander"})
			slowest = max(slowest, time.Since(start))
		}
		result <- slowest
	}()
	return func() time.Duration {
		stopped.Store(true)
		return <-result
	}
}

func (r *replica) restartUnder(b *testing.B, mib int) {
	r.stop()
	r.launcher = capped(mib)
	require.NoError(b, r.start())
}

func (r *replica) peakUnder(b *testing.B, mib int) float64 {
	peak, running := memoryOf(r.command.Process.Pid, "VmHWM")
	require.True(b, running, "the server has met its cap of %d MiB", mib)
	assert.Less(b, peak, float64(mib), "MiB at the peak")
	return peak
}

// BenchmarkMemoryOfValidate measures the peak memory of refusing a flat YAML list of 15 MiB.
func BenchmarkMemoryOfValidate(b *testing.B) {
	program, err := binary()
	require.NoError(b, err)
	file := filepath.Join(b.TempDir(), "flat.yaml")
	require.NoError(b, os.WriteFile(file, []byte(large.FlatList(15<<20)), 0o600))
	line := append(capped(validateCap), program, "validate", file, "-o", "json")
	var output strings.Builder
	command := exec.Command(line[0], line[1:]...)
	command.Stdout, command.Stderr = &output, &output
	require.NoError(b, command.Start())
	// The figure that the kernel gives at the exit would include this process's own peak.
	var peak float64
	for running := true; running; time.Sleep(100 * time.Microsecond) {
		var now float64
		now, running = memoryOf(command.Process.Pid, "VmHWM")
		peak = max(peak, now)
	}
	require.Error(b, command.Wait())
	require.Contains(b, output.String(), "fileOverValueLimit")
	assert.Less(b, peak, float64(validateCap))
	b.ReportMetric(peak, "MiB")
}
