package agent_test

import (
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/cli"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/agentapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const ref = "yarn-clusters/stock"

var packageServer = apptest.Share(product.Install)

// deck is a tenant with one cluster, and a token for its agents.
type deck struct {
	*apptest.Server
	agentToken string
}

func startDeck(t *testing.T, urls ...string) deck {
	d := deck{Server: packageServer.NewTenant(t)}
	d.Connect("rm", "yarn", apptest.JSON{"urls": urls, "user": hadoop.Admin})
	d.Pull(ref, apptest.JSON{"connection": "rm"})
	d.agentToken = apptest.As[struct{ Token string }](d.Do("POST", "tokens", apptest.JSON{"name": "agents", "role": "agent", "resource": ref})).Token
	return d
}

func (d deck) runAgent(ctx context.Context, managerURL, dir string, flags ...string) int {
	manager, _ := url.Parse(managerURL)
	return cli.Program{}.Run(ctx, append([]string{
		"agent", "--server", d.URL, "--token", d.agentToken, "--tenant", d.Tenant, "--cluster", "stock",
		"--host", manager.Hostname(), "--conf-dir", dir, "--interval", "200ms",
	}, flags...), nil, io.Discard, d.T.Output())
}

// startAgent runs the command until the test ends, and returns after its first report.
func (d deck) startAgent(managerURL, dir string, flags ...string) {
	count := func() int { return len(apptest.As[agentapi.AgentList](d.Do("GET", ref+"/agents", nil)).Items) }
	before, status := count(), make(chan int, 1)
	go func() { status <- d.runAgent(d.T.Context(), managerURL, dir, flags...) }()
	d.T.Cleanup(func() { assert.Zero(d.T, <-status) })
	testenv.Await(d.T, func() bool { return count() > before }, time.Minute, 50*time.Millisecond)
}

func (d deck) begin(change func(*capacity.Spec)) apptest.Reply {
	spec := capacity.SpecOf(d.Get(ref).Spec)
	change(&spec)
	d.Save(ref, "rm", spec)
	return d.Do("POST", ref+"/deploy", apptest.JSON{"confirm": "stock"})
}

// deploy requires success with no rest for a person on the way, and nothing left to do.
func (d deck) deploy(edit func(*capacity.Spec)) {
	d.T.Helper()
	d.Succeed(d.begin(edit))
	require.Empty(d.T, d.Plan(ref, apptest.JSON{}).Changes)
}

func (d deck) fail(edit func(*capacity.Spec), code string) string {
	d.T.Helper()
	failed := d.Await(d.begin(edit))
	require.Equal(d.T, change.Failed, failed.State)
	return apptest.Find(d.T, failed.Problems, code).Message
}

func schedulerFile(t *testing.T, dir string) string {
	text, err := os.ReadFile(filepath.Join(dir, wire.SchedulerFile))
	require.NoError(t, err)
	return string(text)
}

// editByHand replaces the file in one step, so that an agent never reports half of it.
func editByHand(t *testing.T, dir, old, edited string) {
	path := filepath.Join(dir, wire.SchedulerFile)
	require.NoError(t, os.WriteFile(path+"~", []byte(strings.Replace(schedulerFile(t, dir), old, edited, 1)), 0o644))
	require.NoError(t, os.Rename(path+"~", path))
}

func setProperty(key, value string) func(*capacity.Spec) {
	return func(spec *capacity.Spec) { spec.Queues[1].Properties = map[string]string{key: value} }
}
