//go:build integration

package system_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/secrets"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/daemon"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type JSON = apptest.JSON

var sealingKey = secrets.NewKeyText()

var binary = sync.OnceValues(func() (string, error) {
	dir, err := os.MkdirTemp("", "clusterdeck-system-")
	if err != nil {
		return "", err
	}
	testenv.AtExit(func() { os.RemoveAll(dir) })
	path := filepath.Join(dir, "clusterdeck")
	if output, err := exec.Command("go", "build", "-o", path, filepath.Join(testenv.Root(), "cmd", "clusterdeck")).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// replica is clusterdeck serve, as a process. Its client is the administrator, in the tenant acme.
type replica struct {
	*apptest.Client
	launcher []string // what comes before the program on its command line
	args     []string
	log      string
	command  *exec.Cmd
	process  *daemon.Process
}

// newReplica returns one that has not started. With no database it runs its own. Later flags win.
func newReplica(t testing.TB, database pgtest.Database, flags ...string) *replica {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	dir, address := t.TempDir(), listener.Addr().String()
	r := &replica{
		Client: &apptest.Client{T: t, URL: "http://" + address, Token: apptest.AdminToken, Tenant: "acme"},
		log:    filepath.Join(dir, "log"),
		args: append([]string{
			"serve", "--listen", address, "--data-dir", filepath.Join(dir, "data"), "--admin-token", apptest.AdminToken, "--sealing-key", sealingKey,
			"--database-url", database.URL, "--database-owner-url", database.OwnerURL, "--rate-limit", "0", "--watch-interval", "0",
			"--settle-time", "1s",
		}, flags...),
	}
	t.Cleanup(r.stop)
	return r
}

func startReplica(t testing.TB, database pgtest.Database, flags ...string) *replica {
	r := newReplica(t, database, flags...)
	require.NoError(t, r.start())
	r.NewTenant("acme")
	return r
}

// start returns once the replica is ready.
func (r *replica) start(flags ...string) error {
	path, err := binary()
	if err != nil {
		return err
	}
	line := slices.Concat(r.launcher, []string{path}, r.args, flags)
	r.command = exec.Command(line[0], line[1:]...)
	if r.process, err = daemon.Start(r.command, r.log); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return r.process.Await(ctx, func() error {
		_, err := r.page("/readyz")
		return err
	})
}

// stop ends the replica gracefully, so that a Postgres of its own is stopped too.
func (r *replica) stop() {
	if r.process != nil && errors.Join(r.signal(syscall.SIGCONT), r.signal(syscall.SIGTERM)) == nil {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_ = r.process.Await(ctx, func() error { return io.EOF }) // It returns when the process has gone.
	}
	r.process.Stop()
}

func (r *replica) signal(signal syscall.Signal) error { return r.command.Process.Signal(signal) }

func (r *replica) page(path string) (string, error) {
	response, err := http.Get(r.URL + path)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", errors.New(response.Status)
	}
	return string(body), err
}

var writeLine = regexp.MustCompile(`"time":"([^"]+)"[^\n]*"writing to the provider"`)

// lastWrite is when the replica last logged that it was about to write to a provider.
func (r *replica) lastWrite() (at time.Time) {
	log, _ := os.ReadFile(r.log)
	if lines := writeLine.FindAllSubmatch(log, -1); lines != nil {
		at, _ = time.Parse(time.RFC3339Nano, string(lines[len(lines)-1][1]))
	}
	return at
}

// memory returns a figure of /proc/PID/status, such as VmRSS, in MiB.
func (r *replica) memory(field string) float64 {
	mib, running := memoryOf(r.command.Process.Pid, field)
	require.True(r.T, running, "the replica has exited")
	return mib
}

func memoryOf(pid int, field string) (mib float64, running bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // A process that has exited has no such figure, or no file.
	_, rest, _ := strings.Cut(string(status), field+":")
	var kib float64
	_, err := fmt.Sscan(rest, &kib)
	return kib / 1024, err == nil
}

// cpuOf is the CPU time that a process has used so far. Other work on the machine stretches it less than the time that passes.
func cpuOf(t testing.TB, pid int) time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	require.NoError(t, err)
	afterName := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	var user, system time.Duration
	_, err = fmt.Sscan(afterName[11]+" "+afterName[12], &user, &system)
	require.NoError(t, err)
	return (user + system) * 10 * time.Millisecond
}

// cpuOfPostgres adds up cpuOf for the sessions that a database has now.
func cpuOfPostgres(t testing.TB, conn *pgx.Conn) (total time.Duration) {
	var pids []int
	err := conn.QueryRow(t.Context(), "SELECT array_agg(pid) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'").Scan(&pids)
	require.NoError(t, err)
	for _, pid := range pids {
		total += cpuOf(t, pid)
	}
	return total
}

// owner connects to a database as its superuser, to set a scene or to look behind the API.
func owner(t testing.TB, database pgtest.Database) *pgx.Conn {
	conn, err := pgx.Connect(t.Context(), database.OwnerURL)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close(context.Background()) })
	return conn
}

func count(t testing.TB, conn *pgx.Conn, sql string, args ...any) (n int) {
	require.NoError(t, conn.QueryRow(t.Context(), sql, args...).Scan(&n))
	return n
}

func eventually(t testing.TB, patience time.Duration, condition func() bool) {
	t.Helper()
	testenv.Await(t, condition, patience, 50*time.Millisecond)
}

// inParallel calls work for 0 to n-1, a few at a time.
func inParallel(n, atOnce int, work func(i int)) {
	var workers sync.WaitGroup
	var next atomic.Int64
	for range atOnce {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
