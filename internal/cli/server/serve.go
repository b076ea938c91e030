package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/watch"
)

func serveCommand() *cobra.Command {
	return serverCommand("serve", "Run the API, the console and the workers", product.Install)
}

func demoCommand() *cobra.Command {
	return serverCommand("demo", "Run serve with simulated providers and sample resources", demo.Install)
}

func serverCommand(name, summary string, install func(*app.Config)) *cobra.Command {
	var config app.Config
	install(&config)
	var level slog.Level
	command := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs}
	flags := command.Flags()
	flags.StringVar(&config.Listen, "listen", "127.0.0.1:8080", "address to listen on")
	storageFlags(flags, &config)
	flags.Var((*networkList)(&config.AllowNetworks), "allow-network", "connect only to these networks, as 10.0.0.0/8; by default, to any but link-local and metadata addresses")
	flags.DurationVar(&config.Timing.WatchInterval, "watch-interval", watch.DefaultInterval, "how often to read each deployed resource for drift; 0 never does")
	flags.DurationVar(&config.Timing.SettleTime, "settle-time", engine.DefaultSettleTime, "how long after it was sent a write that got no answer may still take effect; its deployment waits that long")
	flags.DurationVar(&config.Timing.LeaseTerm, "lease-term", engine.DefaultLeaseTerm, "how long a dead replica's deployment waits for another; most provider writes may take three quarters of it")
	flags.TextVar(&level, "log-level", slog.LevelInfo, "debug, info, warn or error")
	teamsFlags(flags, &config.Teams)
	command.RunE = func(command *cobra.Command, _ []string) error {
		config.Log = slog.New(slog.NewJSONHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
		limitHeap()
		running, err := app.Start(command.Context(), config)
		if err != nil {
			return err
		}
		defer running.Close()
		fmt.Fprintln(command.OutOrStdout(), "clusterdeck is listening on", running.URL)
		for _, line := range running.Greetings {
			fmt.Fprintln(command.OutOrStdout(), line)
		}
		<-command.Context().Done()
		return nil
	}
	return command
}

// limitHeap has Go collect garbage sooner as the heap nears 400 MiB. Left alone, the heap grows to twice what is in use.
func limitHeap() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(400 << 20)
	}
}

// storageFlags are shared by every command that opens the server's data.
func storageFlags(flags *pflag.FlagSet, config *app.Config) {
	flags.StringVar(&config.DataDir, "data-dir", defaultDataDir(config.Demo != nil), "where to keep the sealing key and, without --database-url, the database")
	flags.StringVar(&config.DatabaseURL, "database-url", "", "Postgres to use; by default, clusterdeck runs its own")
	flags.StringVar(&config.DatabaseOwnerURL, "database-owner-url", "", "the same database as the role that owns and migrates its tables, if that is another")
	flags.StringVar(&config.PostgresBinDir, "postgres-bin-dir", "", "folder with initdb and postgres, for clusterdeck's own database")
}

func defaultDataDir(forDemo bool) string {
	base := "/var/lib"
	if home, err := os.UserHomeDir(); err == nil && os.Geteuid() != 0 {
		base = cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	}
	if forDemo {
		return filepath.Join(base, "clusterdeck-demo")
	}
	return filepath.Join(base, "clusterdeck")
}
