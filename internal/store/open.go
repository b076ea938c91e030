package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/golang-migrate/migrate/v4/source"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/clusterdeck/clusterdeck/migrations"
)

const (
	migrationLock   = 0x636c7573746572 // any constant shared by all replicas
	defaultPoolSize = 16
)

// Open migrates the database and connects to it. With an ownerURL, that role owns the tables and the
// role of url only uses them; without one, url does both.
func Open(ctx context.Context, url, ownerURL string) (*DB, error) {
	if ownerURL == "" {
		ownerURL = url
	}
	config, err := poolConfig(url)
	if err != nil {
		return nil, err
	}
	login, err := checkSession(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	role, err := prepare(ctx, ownerURL, login)
	if err != nil {
		return nil, err
	}
	documents := newDocuments()
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		documents.decodeFor(conn.TypeMap())
		return assumeRole(ctx, conn, role)
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return &DB{pool: pool, role: role}, nil
}

func poolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(strings.TrimSpace(url)) // One that comes from a file ends in a line break.
	if err != nil {
		// The parser's own error repeats the URL, and cannot always find the password in it to hide.
		return nil, errors.New("the database URL is not of the form postgres://user:password@host:5432/database")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultPoolSize
	}
	return config, nil
}

// connectAsOwner is for work on the schema, whose locks last as long as a session.
func connectAsOwner(ctx context.Context, ownerURL string) (*pgxpool.Pool, error) {
	config, err := poolConfig(ownerURL)
	if err != nil {
		return nil, err
	}
	if _, err := checkSession(ctx, config.ConnConfig); err != nil {
		return nil, err
	}
	return pgxpool.NewWithConfig(ctx, config)
}

// prepare brings the schema up to date and returns the role that the application should act as.
func prepare(ctx context.Context, ownerURL, login string) (string, error) {
	owner, err := connectAsOwner(ctx, ownerURL)
	if err != nil {
		return "", err
	}
	defer owner.Close()
	locker, err := pgx.ConnectConfig(ctx, owner.Config().ConnConfig)
	if err != nil {
		return "", fmt.Errorf("connect to the database: %w", err)
	}
	defer locker.Close(ctx) // Ending the session releases the lock.
	if _, err := locker.Exec(ctx, "SELECT pg_advisory_lock($1)", migrationLock); err != nil {
		return "", fmt.Errorf("wait for other replicas to migrate: %w", err)
	}
	if err := migrateSchema(owner); err != nil {
		return "", fmt.Errorf("migrate the database: %w", err)
	}
	if err := migrateRiver(ctx, owner, 0); err != nil {
		return "", fmt.Errorf("migrate the job tables: %w", err)
	}
	if err := pauseIfRestored(ctx, locker); err != nil {
		return "", fmt.Errorf("pause the restored tenants: %w", err)
	}
	role, err := grant(ctx, locker, login)
	if err != nil {
		return "", fmt.Errorf("grant the application's privileges: %w", err)
	}
	return role, nil
}

// newMigrator keeps a connection until it is closed.
func newMigrator(owner *pgxpool.Pool) (*migrate.Migrate, source.Driver, error) {
	files, err := iofs.New(migrations.Files, ".")
	if err != nil {
		return nil, nil, err
	}
	driver, err := migratepgx.WithInstance(stdlib.OpenDBFromPool(owner), &migratepgx.Config{})
	if err != nil {
		return nil, nil, err
	}
	migrator, err := migrate.NewWithInstance("iofs", files, "pgx", driver)
	return migrator, files, err
}

func migrateSchema(owner *pgxpool.Pool) error {
	migrator, files, err := newMigrator(owner)
	if err != nil {
		return err
	}
	defer migrator.Close()
	if version, _, err := migrator.Version(); err == nil && !knows(files, version) {
		return fmt.Errorf("its schema version %d is from a newer clusterdeck, so it was left untouched: upgrade this binary", version)
	}
	if err := migrator.Up(); !errors.Is(err, migrate.ErrNoChange) {
		return err
	}
	return nil
}

func knows(files source.Driver, version uint) bool {
	file, _, err := files.ReadUp(version)
	if err == nil {
		file.Close()
	}
	return !errors.Is(err, fs.ErrNotExist)
}

// migrateRiver brings the job tables up to a version or, with zero, to the latest.
func migrateRiver(ctx context.Context, owner *pgxpool.Pool, version int) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(owner), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: version})
	}
	return err
}
