// Package app wires the server together and runs it. It knows no kind: package product gives it those that are built in.
package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/postgres"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/secrets"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const shutdownGrace = 20 * time.Second

// Config is how to run.
type Config struct {
	Listen           string
	DataDir          string
	DatabaseURL      string // empty runs Postgres in DataDir
	DatabaseOwnerURL string
	PostgresBinDir   string
	AllowNetworks    []netip.Prefix
	Log              *slog.Logger
	Timing           Timing
	Teams            TeamsConfig
	Parts            []Part
	Demo             Demo // nil outside the demo
	// Extend changes the engine's configuration before it is made. It is for tests.
	Extend func(*engine.Config)
}

// Timing is the pace of background work.
type Timing struct {
	LeaseTerm     time.Duration // zero is engine.DefaultLeaseTerm
	SettleTime    time.Duration // zero is engine.DefaultSettleTime
	WatchInterval time.Duration // zero never watches
}

// App is a running clusterdeck.
type App struct {
	Config
	// URL is where it listens.
	URL   string
	DB    *store.DB
	Vault *secrets.Vault
	httpapi.Services
	Server *httpapi.Server
	Egress egress.Policy
	// Greetings are lines to show whoever started the server, such as a sign-in link.
	Greetings []string

	jobs    *jobs.Runner
	closers []func()
}

// Start returns once clusterdeck is serving.
func Start(ctx context.Context, config Config) (_ *App, err error) {
	if err := config.Teams.check(); err != nil {
		return nil, err
	}
	if err := checkTiming(config.Timing); err != nil {
		return nil, err
	}
	a := &App{Config: config}
	defer func() {
		if err != nil {
			a.Close()
		}
	}()
	listener, err := net.Listen("tcp", config.Listen)
	if err != nil {
		return nil, err
	}
	a.OnClose(func() { listener.Close() })
	address := listener.Addr().(*net.TCPAddr).AddrPort()
	a.URL = "http://" + address.String()
	onlyLocal := egress.OnlyLocal(address.Addr(), config.Teams.PublicURL, config.Teams.TrustedProxies)
	a.Egress = egress.Policy{Loopback: onlyLocal, Networks: config.AllowNetworks}
	if address.Addr().IsUnspecified() {
		a.URL = fmt.Sprint("http://localhost:", address.Port())
	}
	if err := a.openDatabase(ctx); err != nil {
		return nil, err
	}
	if a.Vault, err = a.openVault(ctx); err != nil {
		return nil, err
	}
	var seedDemo func(context.Context) error
	if config.Demo != nil {
		if seedDemo, err = config.Demo(a); err != nil {
			return nil, err
		}
	}
	closing, beginClosing := context.WithCancel(context.WithoutCancel(ctx))
	defer func() { a.OnClose(beginClosing) }()
	a.assemble(closing)
	if err := a.Engine.SealStored(ctx); err != nil {
		return nil, fmt.Errorf("seal the secrets that an earlier release stored: %w", err)
	}
	if err := a.startTeams(ctx); err != nil {
		return nil, err
	}
	if err := a.jobs.Start(ctx); err != nil {
		return nil, err
	}
	a.onCloseWithin(a.jobs.Stop)
	if seedDemo != nil {
		if err := seedDemo(ctx); err != nil {
			return nil, fmt.Errorf("set up the demo: %w", err)
		}
	}
	a.serve(listener, a.Server.Echo)
	return a, nil
}

func checkTiming(timing Timing) error {
	if timing.WatchInterval < 0 || timing.SettleTime < 0 || (timing.LeaseTerm != 0 && timing.LeaseTerm < time.Second) {
		return errors.New("--watch-interval and --settle-time cannot be negative, and --lease-term is at least 1s")
	}
	return nil
}

// Close finishes the requests and steps under way, then stops everything that Start started.
func (a *App) Close() {
	for _, closer := range slices.Backward(a.closers) {
		closer()
	}
	a.closers = nil
}

// OnClose has Close call a function. The last that was added is called first.
func (a *App) OnClose(closer func()) { a.closers = append(a.closers, closer) }

func (a *App) onCloseWithin(closer func(context.Context)) {
	a.OnClose(func() {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
		defer cancel()
		closer(ctx)
	})
}

// DataPath returns a path in the data directory, which is made on first use: a replica that is
// given its database and its key needs no disk.
func (a *App) DataPath(name string) (string, error) {
	// Others may pass through, but not list: under root, Postgres runs as another user.
	return filepath.Join(a.DataDir, name), os.MkdirAll(a.DataDir, 0o711)
}

func (a *App) openDatabase(ctx context.Context) error {
	if a.DatabaseURL != "" {
		return a.connect(ctx, a.DatabaseURL, a.DatabaseOwnerURL)
	}
	dir, err := a.DataPath("postgres")
	if err != nil {
		return err
	}
	server, err := postgres.Start(ctx, postgres.Config{Dir: dir, BinDir: a.PostgresBinDir, Log: a.Log})
	if err != nil {
		return err
	}
	a.OnClose(server.Stop)
	if err := a.connect(ctx, server.URL(postgres.App, postgres.Database), server.URL(postgres.Owner, postgres.Database)); err != nil {
		return err
	}
	a.DB.SetEmbedded(server)
	return nil
}

func (a *App) connect(ctx context.Context, url, ownerURL string) (err error) {
	a.DB, err = store.Open(ctx, url, ownerURL)
	if err == nil {
		a.OnClose(a.DB.Close)
	}
	return err
}
