package httpapi

import (
	"context"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Channel is a channel as it is shown.
type Channel struct {
	Name         string          `json:"name"`
	Type         string          `json:"type"`
	Events       []string        `json:"events" doc:"Empty is all."`
	Language     string          `json:"language"`
	Secrets      []string        `json:"secrets" doc:"The secret fields that are set."`
	LastDelivery *store.Delivery `json:"lastDelivery,omitempty"`
	Suspended    bool            `json:"suspended,omitempty" doc:"It came from a backup, and its notices wait until it is saved again, or kept on resuming."`
	ETag         store.ETag      `json:"etag" doc:"For If-Match."`

	From     string   `json:"from,omitempty"`
	To       []string `json:"to,omitempty"`
	Username string   `json:"username,omitempty"`
}

func showChannel(c store.Channel) Channel {
	envelope := notify.Envelope(c)
	return Channel{
		Name: c.Name, Type: c.Type, Events: c.Events, Language: c.Language, Secrets: notify.SecretsSet(c), LastDelivery: c.LastDelivery, ETag: c.ETag(),
		From: envelope.From, To: envelope.To, Username: envelope.Username, Suspended: c.Suspended,
	}
}

func (c Channel) etag() store.ETag { return c.ETag }

func (s *Server) channelRoutes() {
	const one = T + "/channels/{name}"
	handleAll(s, Route{ID: "listChannels", Pattern: "GET " + T + "/channels", Summary: "List where notices are sent", Tag: controlTag, Needs: access.Viewer},
		s.Notify.Channels, showChannel)
	handleGetNamed(s, Route{ID: "getChannel", Pattern: "GET " + one, Summary: "Get a channel, without its secrets", Tag: controlTag, Needs: access.Viewer},
		s.Notify.Channel, showChannel)
	handleSaveNamed(s, Route{ID: "saveChannel", Pattern: "PUT " + one, Summary: "Create or replace a channel", Tag: controlTag, Needs: access.Admin},
		s.Notify.SaveChannel, showChannel)
	handleDeleteNamed(s, Route{ID: "deleteChannel", Pattern: "DELETE " + one, Summary: "Delete a channel", Tag: controlTag, Needs: access.Admin},
		s.Notify.DeleteChannel)
	HandleEmpty(s, Route{ID: "testChannel", Pattern: "POST " + one + "/test", Summary: "Send a test message now", Tag: controlTag, Needs: access.Admin, Once: true},
		func(ctx context.Context, actor access.Actor, in *Named) error {
			return s.Notify.TestChannel(ctx, actor, in.Name)
		})
}
