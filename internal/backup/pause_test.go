package backup_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/restoreapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

func backUp(t *testing.T, storage app.Config) (file string) {
	file = filepath.Join(t.TempDir(), "backup.zip")
	_, err := app.Backup(t.Context(), storage, file, true)
	require.NoError(t, err)
	return file
}

// restore starts a server on a new database that is filled from the file.
func restore(t *testing.T, file string, options ...func(*app.Config)) *apptest.Server {
	storage, database := managed(t)
	_, err := app.Restore(t.Context(), storage, file)
	require.NoError(t, err)
	server := apptest.Start(t, append(options, at(storage))...)
	server.Database = database
	return server
}

// restoreLamp restores a backup of a server, beside a provider whose lamp has this glow by now.
func restoreLamp(t *testing.T, before *apptest.Server, glow int, options ...func(*app.Config)) (*apptest.Server, *gadgets.Kind) {
	provider := &gadgets.Kind{}
	after := restore(t, backUp(t, before.App.Config), append(options, provider.Install)...)
	provider.Turn("lamp", "glow", &glow)
	return after, provider
}

func paused(client *apptest.Client) bool {
	return apptest.As[restoreapi.RestoreStatus](client.Do("GET", "restore", nil)).Paused
}

func review(client *apptest.Client) restoreapi.RestoreReview {
	return apptest.As[restoreapi.RestoreReview](client.Do("POST", "restore/review", nil))
}

func resume(client *apptest.Client, keepTokens ...string) {
	client.Do("POST", "restore/resume", JSON{"digest": review(client).Digest, "keepTokens": append([]string{}, keepTokens...)}).OK()
}

// awaitWatchRounds returns once a whole round has begun and ended.
func awaitWatchRounds(t *testing.T, server *apptest.Server) {
	now := pgtest.Ask(t, server.Database.OwnerURL, "SELECT now()")
	lamptest.Eventually(t, func() bool {
		return pgtest.Ask(t, server.Database.OwnerURL, "SELECT bool_and(watched_at > '"+now+"') FROM connections") == "t"
	})
}

func TestRepairWaitsAfterARestoreUntilAnAdminHasSeenWhatDiffers(t *testing.T) {
	before := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1})
	before.NewTenant("other")
	before.Do("PUT", lamp+"/drift/settings", JSON{"repair": true}).OK()
	require.False(t, paused(before.Client))

	after, provider := restoreLamp(t, before, 2, lamptest.Watching)
	review(after.Client)
	awaitWatchRounds(t, after)
	require.Len(t, apptest.As[httpapi.Page[JSON]](after.Do("GET", "deployments", nil)).Items, 1, "no repair was asked for")
	apptest.Find(t, after.Get(lamp).Status.RepairPaused, "pausedByRestore")
	seen := review(after.Client)
	glow := engine.DriftedField{Path: "dials[glow]", Applied: 1.0, Draft: 1.0, Live: 2.0, Digest: after.Refresh(lamp).Drift[0].Digest}
	require.Equal(t, []engine.RestoredResource{{
		Kind: "gadgets", Name: "lamp", Repair: true, Drift: []engine.DriftedField{glow},
	}}, seen.Resources)

	provider.Turn("lamp", "glow", new(3))
	after.Do("POST", "restore/resume", JSON{"digest": seen.Digest}).Refused(409, "restoreReviewStale")
	require.True(t, paused(after.Client))

	resume(after.Client)
	lamptest.Eventually(t, func() bool { return provider.Dials("lamp")["glow"] == 1 })
	require.False(t, paused(after.Client))
	require.True(t, paused(after.NewTenant("other")), "each tenant is resumed by its own admin")
	after.Do("POST", "restore/review", nil).Refused(409, "notPaused")
}

func TestResumingSwitchesRepairOffWhereNothingCouldBeCompared(t *testing.T) {
	before := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1})
	before.Do("PUT", lamp+"/drift/settings", JSON{"repair": true}).OK()
	away := &gadgets.Kind{BeforeRead: func(context.Context, string) error { return gadgets.Refusal.Err(problem.Unavailable) }}
	after := restore(t, backUp(t, before.App.Config), away.Install)

	require.NotNil(t, review(after.Client).Resources[0].ReadError)
	resume(after.Client)
	require.False(t, apptest.As[engine.Snapshot](after.Do("GET", lamp+"/snapshot", nil)).DriftSettings.Repair)
}

func TestATimetableIsSkippedAfterARestoreUntilAnAdminResumes(t *testing.T) {
	before := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1})
	rule := JSON{"cron": "0 0 29 2 *", "timeZone": "UTC", "patch": []JSON{{"path": "dials[glow]", "value": 5}}}
	before.Do("PUT", lamp+"/timetables/night", rule).OK()
	after, provider := restoreLamp(t, before, 1)
	makeDue := func() { pgtest.Ask(t, after.Database.OwnerURL, "UPDATE timetables SET next_run_at = now()") }

	makeDue()
	lamptest.Eventually(t, func() bool { return review(after.Client).Timetables[0].LastRun != nil })
	skipped := review(after.Client).Timetables[0].LastRun.Skipped
	require.NotNil(t, skipped)
	require.Equal(t, "pausedByRestore", skipped.Code)
	require.Equal(t, 1, provider.Dials("lamp")["glow"])

	resume(after.Client)
	makeDue()
	lamptest.Eventually(t, func() bool { return provider.Dials("lamp")["glow"] == 5 })
}

func TestAWindowThatEndedAfterTheBackupIsNotPutBack(t *testing.T) {
	before := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1})
	before.Do("PUT", lamp+"/drift/settings", JSON{"repair": true}).OK()
	rule := JSON{"from": time.Now(), "until": time.Now().Add(time.Hour), "patch": []JSON{{"path": "dials[glow]", "value": 5}}}
	before.Do("PUT", lamp+"/timetables/night", rule).OK()
	lamptest.Eventually(t, func() bool { return before.Get(lamp).Status.Windows != nil })
	after, _ := restoreLamp(t, before, 1, lamptest.Watching)
	require.Equal(t, before.Get(lamp).Status.Windows, after.Get(lamp).Status.Windows)
	ask := func(sql string) string { return pgtest.Ask(t, after.Database.OwnerURL, sql) }
	ask(`UPDATE timetables SET rule = jsonb_set(rule, '{until}', to_jsonb(now()));
		UPDATE resources SET windows = jsonb_set(windows, '{0,until}', to_jsonb(now())), windows_due_at = now()`)
	lamptest.Eventually(t, func() bool { return after.Get(lamp).Status.WindowsWaiting != nil })

	resume(after.Client)
	awaitWatchRounds(t, after)
	awaitWatchRounds(t, after)
	ask("UPDATE resources SET windows_due_at = now()")
	lamptest.Eventually(t, func() bool { return after.Get(lamp).Status.Windows == nil })
	require.Empty(t, after.Refresh(lamp).Drift)
	require.Equal(t, "2", ask("SELECT count(*) FROM deployments"), "the first deploy and the opening")
}

func TestAPersonCanDeployWhileATenantIsPaused(t *testing.T) {
	before := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1})
	after, _ := restoreLamp(t, before, 1)
	lamptest.Save(after.Client, lamptest.Dials{"glow": 2})
	after.Deploy(lamp, nil)
	require.True(t, paused(after.Client))
}

func TestCredentialsFromABackupWorkOnlyIfAnAdminKeepsThem(t *testing.T) {
	before := lamptest.Start(t, &gadgets.Kind{})
	lamptest.Save(before.Client, lamptest.Dials{"glow": 1})
	leaked := apptest.As[teamsapi.NewToken](before.Do("POST", "tokens", JSON{"name": "leaked", "role": "admin"}))
	pipeline := apptest.As[teamsapi.NewToken](before.Do("POST", "tokens", JSON{"name": "pipeline", "role": "viewer"}))
	personal := before.Person("lin", "operator").Token
	pgtest.Ask(t, before.Database.OwnerURL, `
		INSERT INTO sessions (hash, person_id, expires_at) SELECT sha256(id::text::bytea), id, now() + '1h' FROM people;
		INSERT INTO delegations SELECT id, tenant_id, 'analysts', id, 'dials' FROM resources;
		INSERT INTO tickets VALUES ('a link', 'link', '{}', now() + '1h')`)
	file := backUp(t, before.App.Config)
	before.Do("DELETE", "tokens/"+leaked.ID.String(), nil).OK()

	after := restore(t, file)
	with := func(token string) apptest.Reply {
		return after.Do("GET", "policy", nil, "Authorization", "Bearer "+token)
	}
	for _, token := range []string{leaked.Text, pipeline.Text, personal} {
		with(token).Refused(401, "tokenSuspended")
	}
	require.Equal(t, "0", pgtest.Ask(t, after.Database.OwnerURL, "SELECT (SELECT count(*) FROM sessions) + (SELECT count(*) FROM tickets)"))
	for _, listed := range apptest.As[httpapi.Page[teamsapi.Token]](after.Do("GET", "tokens", nil)).Items {
		require.True(t, listed.Suspended, listed.Name)
	}
	made := after.WithRole("viewer").Token
	with(made).OK()
	seen := review(after.Client)
	require.Len(t, seen.Tokens, 3)
	require.Equal(t, []restoreapi.RestoredRole{
		{ID: seen.Roles[0].ID, Holder: "lin", Role: "operator"}, {ID: seen.Roles[1].ID, Holder: "analysts", Group: true, Resource: lamp, Subtree: "dials"},
	}, seen.Roles)

	after.Do("POST", "restore/resume", JSON{"digest": seen.Digest, "keepTokens": []any{store.NewID()}}).Refused(422, "tokenNotSuspended")
	resume(after.Client, pipeline.ID.String())
	with(pipeline.Text).OK()
	with(made).OK()
	with(leaked.Text).Refused(401, "unauthenticated")
	with(personal).Refused(401, "unauthenticated")
	require.Contains(t, string(after.Do("GET", "audit?action=restore.resume", nil).OK().Body), `"keptTokens":["pipeline"]`)
}

func TestNothingFromABackupIsSentOrWatchedUntilAnAdminHasSeenIt(t *testing.T) {
	before := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"glow": 1})
	heard := make(chan string, 16)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Event string }
		_ = json.NewDecoder(r.Body).Decode(&message)
		heard <- r.URL.Path + " " + message.Event
	}))
	t.Cleanup(receiver.Close)
	for _, name := range []string{"deleted", "kept"} {
		before.Do("PUT", "channels/"+name, JSON{"type": "webhook", "url": receiver.URL + "/" + name, "secret": "hush", "events": []string{"deploymentSucceeded"}}).OK()
	}
	pgtest.Ask(t, before.Database.OwnerURL, `
		INSERT INTO river_job (kind, queue, max_attempts, state, scheduled_at, args)
		SELECT 'notice', 'notice', 10, 'retryable', now() + '1h', jsonb_build_object('tenant', tenant_id, 'channel', name, 'notice', '{"event": "old"}'::jsonb)
		FROM channels`)
	after, _ := restoreLamp(t, before, 1, lamptest.Watching)
	ask := func(sql string) string { return pgtest.Ask(t, after.Database.OwnerURL, sql) }

	lamptest.Save(after.Client, lamptest.Dials{"glow": 2})
	after.Deploy(lamp, nil)
	lamptest.Eventually(t, func() bool {
		return len(heard) > 0 || ask("SELECT count(*) FROM river_job WHERE kind = 'notice' AND metadata ? 'snoozes'") == "2"
	})
	require.Empty(t, heard)
	require.Equal(t, "0", ask("SELECT count(*) FROM river_job WHERE kind = 'watch'"))
	require.True(t, apptest.As[httpapi.Channel](after.Do("GET", "channels/kept", nil)).Suspended)

	seen := review(after.Client)
	require.Equal(t, []restoreapi.RestoredConnection{{Name: "shop", Type: "gadget"}}, seen.Connections)
	require.Equal(t, []restoreapi.RestoredChannel{
		{ID: seen.Channels[0].ID, Name: "deleted", Type: "webhook"}, {ID: seen.Channels[1].ID, Name: "kept", Type: "webhook"},
	}, seen.Channels)
	awaitWatchRounds(t, after)
	after.Do("POST", "restore/resume", JSON{"digest": seen.Digest, "keepChannels": []any{store.NewID()}}).Refused(422, "channelNotSuspended")
	after.Do("POST", "restore/resume", JSON{"digest": seen.Digest, "keepChannels": []any{seen.Channels[1].ID}}).OK()

	ask("UPDATE river_job SET scheduled_at = now(), state = 'available' WHERE kind = 'notice'")
	lamptest.Eventually(t, func() bool {
		return ask("SELECT count(*) FROM river_job WHERE kind = 'notice' AND finalized_at IS NULL") == "0"
	})
	require.Len(t, heard, 1)
	require.Equal(t, "/kept deploymentSucceeded", <-heard)
	require.Equal(t, "kept", ask("SELECT string_agg(name, ' ') FROM channels"))
}

func TestABackupOfEachReleasedSchemaIsPausedToo(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/schema-*.sql")
	require.NotEmpty(t, files)
	for _, file := range files {
		sql, err := os.ReadFile(file)
		require.NoError(t, err)
		released := pgtest.Empty(t)
		pgtest.Ask(t, released.OwnerURL, string(sql))
		source := app.Config{DatabaseURL: released.OwnerURL}
		apptest.WithSampleKey(&source)

		after := restore(t, backUp(t, source), apptest.WithSampleKey)
		status := apptest.As[restoreapi.RestoreStatus](after.NewTenant(app.DemoTenant).Do("GET", "restore", nil))
		require.True(t, status.Paused, file)
		require.WithinDuration(t, time.Now(), *status.BackupMadeAt, time.Hour)
		require.Equal(t, "t", pgtest.Ask(t, after.Database.OwnerURL, "SELECT bool_and(suspended) FROM tokens WHERE tenant_id IS NOT NULL"), file)
	}
}

func TestADatabaseThatIsMarkedAsDocumentedIsPausedOnce(t *testing.T) {
	before := lamptest.Start(t, &gadgets.Kind{})
	before.App.Close()
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "backup.md"))
	require.NoError(t, err)
	pgtest.Ask(t, before.Database.OwnerURL, string(regexp.MustCompile("(?s)```sql\n(.*?)```").FindSubmatch(manual)[1]))

	first := apptest.Start(t, at(before.App.Config))
	require.True(t, paused(first.Client))
	first.App.Close()
	second := apptest.Start(t, at(before.App.Config))
	require.True(t, paused(second.Client), "a restart does not end the pause")
	resume(second.Client)
	second.App.Close()
	require.False(t, paused(apptest.Start(t, at(before.App.Config)).Client))
}
