package backup_test

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/secrets"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type JSON = apptest.JSON

const (
	lamp       = "gadgets/lamp"
	awkward    = "tab\there\nline \\N \\. 中文"
	rowCounter = `SELECT string_agg(tablename || ':' || (xpath('//c/text()', query_to_xml(format('SELECT count(*) c FROM %I', tablename), false, true, '')))[1], ' ' ORDER BY tablename)
		FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'river%' AND tablename <> 'restored_backup'`
	safeguards = `SELECT (SELECT string_agg(conname || pg_get_constraintdef(oid), ' ' ORDER BY conname) FROM pg_constraint WHERE contype = 'f')
		|| (SELECT string_agg(relname, ' ' ORDER BY relname) FROM pg_class WHERE relforcerowsecurity)`
)

// managed is an empty database as a hosted Postgres gives one: its owner is no superuser, so forced
// row-level security binds it.
func managed(t *testing.T) (app.Config, pgtest.Database) {
	database := pgtest.Empty(t)
	pgtest.Ask(t, database.OwnerURL, "GRANT ALL ON SCHEMA public TO clusterdeck")
	return app.Config{DataDir: t.TempDir(), DatabaseURL: database.URL}, database
}

func at(storage app.Config) func(*app.Config) {
	return func(config *app.Config) {
		config.DataDir, config.DatabaseURL, config.DatabaseOwnerURL = storage.DataDir, storage.DatabaseURL, storage.DatabaseOwnerURL
	}
}

// backedUp makes a backup of a running server with two tenants, a secret and a deployment.
func backedUp(t *testing.T, provider *gadgets.Kind, withKey bool) (file string, server *apptest.Server, source pgtest.Database) {
	t.Parallel()
	storage, source := managed(t)
	server = apptest.Start(t, provider.Install, at(storage))
	for _, tenant := range []*apptest.Client{server.NewTenant("other"), server.Client} {
		tenant.Connect("shop", "gadget", JSON{"account": "a", "key": "the key"})
		tenant.Do("PUT", lamp, JSON{"connection": "shop", "note": awkward, "spec": JSON{"dials": JSON{"glow": 1}, "password": "hunter2"}}).OK()
	}
	server.Deploy(lamp, nil)
	server.Do("PUT", "freezes/fans", JSON{"until": time.Now().Add(time.Hour), "reason": awkward, "resources": []string{"gadgets/fan"}}).OK()
	file = filepath.Join(t.TempDir(), "backup.zip")
	_, err := app.Backup(t.Context(), storage, file, withKey)
	require.NoError(t, err)
	return file, server, source
}

func TestARestoredServerHasEverythingAndGoesOn(t *testing.T) {
	provider := &gadgets.Kind{}
	file, before, source := backedUp(t, provider, true)
	info, err := os.Stat(file)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())

	storage, restored := managed(t)
	_, err = app.Restore(t.Context(), storage, file)
	require.NoError(t, err)
	require.Equal(t, pgtest.Ask(t, source.OwnerURL, rowCounter), pgtest.Ask(t, restored.OwnerURL, rowCounter))
	require.Equal(t, pgtest.Ask(t, source.OwnerURL, safeguards), pgtest.Ask(t, restored.OwnerURL, safeguards))
	require.Equal(t, awkward, pgtest.Ask(t, restored.OwnerURL, "SELECT note FROM revisions"))

	var password any
	second := &gadgets.Kind{BeforeWrite: func(run resource.Run, _ string) (resource.Outcome, error) {
		password = run.Goal["password"]
		return resource.Done, nil
	}}
	after := apptest.Start(t, second.Install, at(storage))
	second.Turn("lamp", "glow", new(1))
	require.Equal(t, before.Get(lamp), after.Get(lamp))
	after.Save(lamp, "shop", JSON{"dials": JSON{"glow": 2}})
	after.Deploy(lamp, nil)
	require.Equal(t, "hunter2", password)
	after.Save("gadgets/fan", "shop", JSON{"dials": JSON{"speed": 1}})
	require.Equal(t, awkward, after.Do("POST", "gadgets/fan/deploy", nil).Refused(409, "frozen").Args["reason"])

	_, err = app.Restore(t.Context(), storage, file)
	require.ErrorContains(t, err, "a server has used this database")
	require.Equal(t, 2, after.Get(lamp).Revision)
}

func TestADeploymentUnderWayWaitsAfterARestoreAndIsThenCancelled(t *testing.T) {
	t.Parallel()
	provider := &gadgets.Kind{BeforeWrite: func(resource.Run, string) (resource.Outcome, error) {
		return resource.Outcome{Wait: time.Second, Instructions: &resource.Instructions{Summary: gadgets.Refusal.With()}}, nil
	}}
	before := apptest.Start(t, provider.Install)
	before.Connect("shop", "gadget", JSON{"account": "a"})
	before.Save(lamp, "shop", JSON{"dials": JSON{"glow": 1}})
	id := before.Await(before.Do("POST", lamp+"/deploy", nil)).ID.String()
	before.App.Close()

	second := &gadgets.Kind{}
	after := restore(t, backUp(t, before.App.Config), second.Install)
	lamptest.Eventually(t, func() bool {
		return pgtest.Ask(t, after.Database.OwnerURL, "SELECT bool_or(scheduled_at > now() + '30m') FROM river_job WHERE kind = 'deploy'") == "t"
	})
	held := review(after.Client).Deployments
	require.Len(t, held, 1)
	require.Equal(t, change.WaitingForOperator, held[0].State)

	resume(after.Client)
	testenv.Await(t, func() bool {
		return apptest.As[httpapi.Deployment](after.Do("GET", "deployments/"+id, nil)).State == change.Canceled
	}, 2*time.Minute, 100*time.Millisecond)
	require.Nil(t, second.Dials("lamp"))
}

func TestTheKeyMustBeTheRightOne(t *testing.T) {
	file, server, _ := backedUp(t, &gadgets.Kind{}, false)
	wrong := server.App.Config
	wrong.Teams.SealingKey = secrets.NewKeyText()
	_, err := app.Backup(t.Context(), wrong, file, true)
	require.ErrorContains(t, err, "the secrets are sealed with key")

	storage, _ := managed(t)
	_, err = app.Restore(t.Context(), storage, file)
	require.ErrorContains(t, err, "has no sealing key", "and the failed backup left the earlier one alone")
	storage.Teams.SealingKey = wrong.Teams.SealingKey
	_, err = app.Restore(t.Context(), storage, file)
	require.ErrorContains(t, err, "another sealing key")
	storage.Teams = app.TeamsConfig{SealingKeyFile: filepath.Join(server.App.DataDir, "sealing.key")}
	_, err = app.Restore(t.Context(), storage, file)
	require.NoError(t, err)
}

// altered copies a backup with one entry changed.
func altered(t *testing.T, file, name string, change func(*zip.FileHeader, []byte) []byte) string {
	original, err := zip.OpenReader(file)
	require.NoError(t, err)
	defer original.Close()
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	for _, entry := range original.File {
		if entry.Name != name {
			require.NoError(t, writer.Copy(entry))
			continue
		}
		text, err := fs.ReadFile(original, name)
		require.NoError(t, err)
		header := &zip.FileHeader{Name: name, CRC32: entry.CRC32}
		text = change(header, text)
		header.CompressedSize64, header.UncompressedSize64 = uint64(len(text)), uint64(len(text))
		raw, err := writer.CreateRaw(header)
		require.NoError(t, err)
		_, err = raw.Write(text)
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	path := filepath.Join(t.TempDir(), "altered.zip")
	require.NoError(t, os.WriteFile(path, content.Bytes(), 0o600))
	return path
}

func TestADamagedOrNewerBackupRestoresNothing(t *testing.T) {
	file, _, _ := backedUp(t, &gadgets.Kind{}, true)
	storage, database := managed(t)
	_, err := app.Restore(t.Context(), storage, altered(t, file, "manifest.json", func(header *zip.FileHeader, text []byte) []byte {
		text = bytes.Replace(text, []byte(`"schemaVersion": `), []byte(`"schemaVersion": 99`), 1)
		header.CRC32 = crc32.ChecksumIEEE(text)
		return text
	}))
	require.ErrorContains(t, err, "from a newer clusterdeck")
	_, err = app.Restore(t.Context(), storage, altered(t, file, "tables/revisions", func(_ *zip.FileHeader, text []byte) []byte {
		return bytes.Replace(text, []byte("glow"), []byte("grow"), 1)
	}))
	require.ErrorContains(t, err, "checksum")
	require.Equal(t, "0", pgtest.Ask(t, database.OwnerURL, "SELECT count(*) FROM tenants"))

	_, err = app.Restore(t.Context(), storage, file)
	require.NoError(t, err, "a whole backup still restores there")
}

func TestAWrongDataDirectoryIsNotBackedUpAsEmpty(t *testing.T) {
	_, err := app.Backup(t.Context(), app.Config{DataDir: t.TempDir()}, filepath.Join(t.TempDir(), "backup.zip"), false)
	require.ErrorContains(t, err, "found no database")
}
