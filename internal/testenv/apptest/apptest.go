// Package apptest runs the server in a test, and talks to it over HTTP as a script would.
package apptest

import (
	"encoding/base64"
	"io"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

// AdminToken is the first administrator's token.
const AdminToken = "test-admin-token-0123456789"

// Server is a running clusterdeck. Its Client is the platform administrator, in a tenant that exists.
type Server struct {
	*Client
	App      *app.App
	Database pgtest.Database
}

// Start runs clusterdeck on a database of its own until the test ends. It does not watch for drift
// unless an option sets an interval.
//
// It has only the kinds that the options install: the Install of a gadgets.Kind, alibabatest.Install, product.Install for
// every kind, or demo.Install, which also makes the client's tenant "demo". Go reruns a package's tests after an edit to
// anything that they link, so ask for no more than the test needs.
func Start(t testing.TB, options ...func(*app.Config)) *Server {
	t.Helper()
	database := pgtest.New(t)
	config := configure(database, t.TempDir(), t.Output(), options)
	running, err := app.Start(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(running.Close)
	client := &Client{T: t, URL: running.URL, Token: AdminToken, Tenant: app.DemoTenant}
	if config.Demo == nil {
		client = client.NewTenant("acme")
	}
	return &Server{Client: client, App: running, Database: database}
}

// SQL changes the database behind the server's back, to let time pass.
func (s *Server) SQL(statement string) {
	conn, err := pgx.Connect(s.T.Context(), s.Database.OwnerURL)
	require.NoError(s.T, err)
	defer conn.Close(s.T.Context())
	_, err = conn.Exec(s.T.Context(), statement)
	require.NoError(s.T, err)
}

func configure(database pgtest.Database, dataDir string, log io.Writer, options []func(*app.Config)) app.Config {
	config := app.Config{
		Listen: "127.0.0.1:0", DataDir: dataDir, DatabaseURL: database.URL, DatabaseOwnerURL: database.OwnerURL,
		Log:   slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelError})),
		Teams: app.TeamsConfig{AdminToken: AdminToken},
		// A simulator holds no write back, so there is little to wait for.
		Timing: app.Timing{SettleTime: 200 * time.Millisecond},
	}
	for _, option := range options {
		option(&config)
	}
	return config
}

// WithSampleKey is an option that sets the key which seals the secrets in the dumps of released schemas.
func WithSampleKey(config *app.Config) {
	config.Teams.SealingKey = base64.StdEncoding.EncodeToString([]byte(strings.Repeat("sample key", 4)[:32]))
}
