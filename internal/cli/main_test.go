package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/cli"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

type JSON = apptest.JSON

const lamp = "gadgets/lamp"

var (
	accounts      gadgets.Accounts
	packageServer = apptest.Share(product.Install, accounts.Install)
)

func TestMain(m *testing.M) {
	// Neither the login nor the language of whoever runs the tests may reach them.
	home, err := os.MkdirTemp("", "cli-home-")
	if err != nil {
		panic(err)
	}
	testenv.AtExit(func() { os.RemoveAll(home) })
	for name, value := range map[string]string{"HOME": home, "XDG_CONFIG_HOME": home, "LC_ALL": "C", "CLUSTERDECK_TOKEN": ""} {
		_ = os.Setenv(name, value)
	}
	testenv.Main(m)
}

// user runs commands, each with the same trailing flags.
type user struct {
	t     *testing.T
	flags []string
}

func as(t *testing.T, client *apptest.Client) user {
	return user{t, []string{"--server", client.URL, "--tenant", client.Tenant, "--token-file", write(t, t.TempDir(), "token", client.Token+"\r\n")}}
}

type printed struct{ out, err string }

// run splits the line at spaces, and requires the exit status.
func (u user) run(status int, line string, more ...string) printed {
	u.t.Helper()
	var out, errs bytes.Buffer
	got := cli.Program{Register: new(gadgets.Kind).Register}.Run(u.t.Context(), slices.Concat(strings.Fields(line), more, u.flags), strings.NewReader(""), &out, &errs)
	require.Equal(u.t, status, got, "%s\n%s%s", line, &out, &errs)
	require.NotContains(u.t, out.String()+errs.String(), "\x1b", "no colour, and nobody's escape codes")
	return printed{out.String(), errs.String()}
}

func decoded[T any](t *testing.T, p printed) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(p.out), &value), p.out)
	return value
}

func write(t *testing.T, dir, name, content string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// withLamp returns a tenant with a saved gadget.
func withLamp(t *testing.T, provider *gadgets.Kind) (*apptest.Server, user) {
	server := packageServer.NewTenant(t)
	server.Connect("shop", "gadget", accounts.Open(provider))
	server.Save(lamp, "shop", JSON{"dials": JSON{"glow": 1}})
	return server, as(t, server.Client)
}
