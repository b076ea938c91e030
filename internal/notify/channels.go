package notify

import (
	"cmp"
	"context"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/notices"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/secrets"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const mostChannels = 20

var (
	channelSchema = resource.SchemaOf[channelSettings]()

	tooManyChannels = problem.Define("tooManyChannels", "A tenant can have at most {limit} channels.", "一个租户最多只能有 {limit} 个通知渠道。")
	unsignedWebhook = problem.Define("unsignedWebhook", "A webhook needs a secret to sign with.", "Webhook 需要用于签名的密钥。")
	testNotice      = problem.Define("noticeTest", "This is a test of the channel {channel}.", "这是通知渠道 {channel} 的测试消息。")
	brokenSecret    = problem.Define("brokenWebhookSecret",
		"A secret that starts with whsec_ must go on in base64. Copy it again, whole.", "以 whsec_ 开头的密钥，其后必须是 base64 内容。请重新完整复制。")
)

// A chat robot's address holds its token, so the address is a secret too.
type channelSettings struct {
	URL    string `json:"url" rule:"required,secret"`
	Secret string `json:"secret,omitzero" rule:"secret"`

	From     string   `json:"from,omitzero"`
	To       []string `json:"to,omitzero"`
	Username string   `json:"username,omitzero"`
}

// ChannelInput is declared where the command line can read it too, to check manifests.
type ChannelInput = change.ChannelInput

// SecretsSet lists the secret fields that a channel has.
func SecretsSet(c store.Channel) []string { return channelSchema.SecretsSet(c.Settings) }

// Channels lists the tenant's channels.
func (s *Service) Channels(ctx context.Context, actor access.Actor) ([]store.Channel, error) {
	return store.Get(ctx, s.DB, actor.TenantID, func(tx store.Tx) ([]store.Channel, error) { return tx.Channels(ctx) })
}

// Channel returns one channel.
func (s *Service) Channel(ctx context.Context, actor access.Actor, name string) (store.Channel, error) {
	return store.Get(ctx, s.DB, actor.TenantID, func(tx store.Tx) (store.Channel, error) { return tx.Channel(ctx, name) })
}

// SaveChannel creates or replaces a channel.
func (s *Service) SaveChannel(ctx context.Context, actor access.Actor, name string, input ChannelInput, condition store.Condition) (store.Channel, error) {
	settings, problems := addressingOf(input)
	if problems != nil {
		return store.Channel{}, problem.Refuse(problem.Invalid, problems...)
	}
	if input.Secret != nil {
		if input.Type == notices.Webhook && notices.IsBrokenStandardSecret(*input.Secret) {
			return store.Channel{}, problem.Refuse(problem.Invalid, brokenSecret.ErrorAt("secret"))
		}
		settings["secret"] = *input.Secret
		if *input.Secret == "" {
			settings["secret"] = nil
		}
	}
	return store.Get(ctx, s.DB, actor.TenantID, func(tx store.Tx) (store.Channel, error) {
		c, err := channelToSave(ctx, tx, name)
		if err != nil {
			return store.Channel{}, err
		}
		if err := condition.Check(c.ETag()); err != nil {
			return store.Channel{}, err
		}
		kept := secretsToKeep(input, c)
		c.Suspended = false
		c.Type, c.Events, c.Language = input.Type, append([]string{}, input.Events...), cmp.Or(input.Language, "en")
		if c.Settings, err = s.Vault.Seal(ctx, tx, c.ID, channelSchema, settings, kept); err != nil {
			return store.Channel{}, err
		}
		problems := channelSchema.MissingSecrets(c.Settings)
		if needsSecret(c.Type) && c.Settings["secret"] == nil {
			problems = append(problems, unsignedWebhook.ErrorAt("secret"))
		}
		if c.Type == notices.Email && (input.Username == "") != (c.Settings["secret"] == nil) {
			problems = append(problems, halfASignIn.ErrorAt("secret"))
		}
		if problems != nil {
			return store.Channel{}, problem.Refuse(problem.Invalid, problems...)
		}
		if err := tx.PutChannel(ctx, c); err != nil {
			return store.Channel{}, err
		}
		if err := secrets.Prune(ctx, tx, c.ID, channelSchema, c.Settings); err != nil {
			return store.Channel{}, err
		}
		if err := tx.PruneRobotTurns(ctx); err != nil {
			return store.Channel{}, err
		}
		detail := map[string]any{"type": c.Type, "events": c.Events, "secretsGiven": channelSchema.SecretsSet(settings)}
		if c.Type == notices.Email {
			detail["to"] = input.To
		}
		return c, actor.Audit(ctx, tx, "channel.save", "channels/"+name, detail)
	})
}

// channelToSave returns the stored channel of that name, or a new one if there is room.
func channelToSave(ctx context.Context, tx store.Tx, name string) (store.Channel, error) {
	if err := resource.CheckName(name); err != nil {
		return store.Channel{}, err
	}
	if err := tx.LockName(ctx, "channels", ""); err != nil {
		return store.Channel{}, err
	}
	channels, err := tx.Channels(ctx)
	if i := slices.IndexFunc(channels, func(c store.Channel) bool { return c.Name == name }); i >= 0 {
		return channels[i], nil
	}
	if len(channels) >= mostChannels {
		err = tooManyChannels.Err(problem.Conflict, "limit", mostChannels)
	}
	return store.Channel{ID: store.NewID(), Name: name}, err
}

// DeleteChannel removes a channel.
func (s *Service) DeleteChannel(ctx context.Context, actor access.Actor, name string, condition store.Condition) error {
	return s.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		if err := tx.LockName(ctx, "channels", ""); err != nil {
			return err
		}
		c, err := tx.Channel(ctx, name)
		if err != nil {
			return err
		}
		if err := condition.Check(c.ETag()); err != nil {
			return err
		}
		if err := tx.DeleteChannel(ctx, c.ID); err != nil {
			return err
		}
		if err := tx.PruneRobotTurns(ctx); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, "channel.delete", "channels/"+name, nil)
	})
}

// TestChannel sends one message, as soon as the chat service's limit allows.
func (s *Service) TestChannel(ctx context.Context, actor access.Actor, name string) error {
	c, err := s.open(ctx, actor.TenantID, name)
	if err != nil {
		return err
	}
	if err := s.awaitTurn(ctx, c); err != nil {
		return err
	}
	return s.send(ctx, c, s.message(c, About("test", "", "", testNotice.With("channel", name))))
}
