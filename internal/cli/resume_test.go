package cli_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

func TestARestoreIsReviewedAndResumedOnTheCommandLine(t *testing.T) {
	provider := &gadgets.Kind{}
	before := lamptest.Start(t, provider)
	lamptest.Save(before.Client, lamptest.Dials{"glow": 1})
	before.Deploy(lamp, nil)
	before.Do("PUT", lamp+"/drift/settings", JSON{"repair": true}).OK()
	before.Do("PUT", "groups/analysts", JSON{"role": "viewer"}).OK()
	before.Do("PUT", "channels/pager", JSON{"type": "slack", "url": before.URL + "/hook", "events": []string{"queueIdle"}}).OK()
	kept, revoked := before.WithRole("viewer").Token, before.WithRole("editor").Token
	before.App.Close()
	pgtest.Ask(t, before.Database.OwnerURL, "CREATE TABLE restored_backup AS SELECT now() AS made_at")
	provider.Turn("lamp", "glow", new(2))
	after := apptest.Start(t, func(config *app.Config) { *config = before.App.Config })
	admin := as(t, after.Client)

	shown := admin.run(0, "review").out
	review := decoded[api.RestoreReview](t, admin.run(0, "review -o json"))
	for _, text := range []string{"dials[glow]: 1 -> 2", "Repair will put the backup's values back", "analysts", "pager", "shop", review.Tokens[0].ID, review.Digest} {
		require.Contains(t, shown, text)
	}
	require.Contains(t, admin.run(2, "resume --keep-tokens all --digest", review.Digest).err, "--keep-roles")
	require.Contains(t, admin.run(2, "resume --keep-roles all --keep-tokens all --digest", review.Digest).err, "--keep-channels")
	require.Contains(t, admin.run(1, "resume --keep-roles all --keep-channels= --keep-tokens= --digest stale").err, "Review again")

	admin.run(0, "resume --keep-roles all --keep-channels all --keep-tokens", review.Tokens[0].ID, "--digest", review.Digest)
	after.Do("GET", "groups/analysts", nil).OK()
	after.Do("GET", "channels/pager", nil).OK()
	after.Do("GET", "policy", nil, "Authorization", "Bearer "+kept).OK()
	after.Do("GET", "policy", nil, "Authorization", "Bearer "+revoked).Refused(401, "unauthenticated")
	require.Contains(t, admin.run(1, "review").err, "not paused")
}
