package store

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Channel is somewhere that notices are sent. Its settings refer to its secrets.
type Channel struct {
	ID           uuid.UUID
	Name         string
	Type         string
	Settings     resource.Document
	Events       []string
	Language     string
	LastDelivery *Delivery
	Suspended    bool // it came from a backup, and no admin has kept it yet
}

// Delivery is how an attempt to send a notice went.
type Delivery struct {
	At    time.Time        `json:"at"`
	Error *problem.Problem `json:"error,omitempty"`
}

const selectChannels = "SELECT id, name, type, settings, events, language, last_delivery, suspended FROM channels WHERE tenant_id = $1"

// Channels lists the tenant's channels by name.
func (tx Tx) Channels(ctx context.Context) ([]Channel, error) {
	return many[Channel](ctx, tx, selectChannels+" ORDER BY name", tx.TenantID)
}

// Channel finds a channel by name.
func (tx Tx) Channel(ctx context.Context, name string) (Channel, error) {
	return one[Channel](ctx, tx, "channels/"+name, selectChannels+" AND name = $2", tx.TenantID, name)
}

// PutChannel creates or replaces a channel, which is then not suspended.
func (tx Tx) PutChannel(ctx context.Context, c Channel) error {
	return tx.exec(ctx, `
		INSERT INTO channels (id, tenant_id, name, type, settings, events, language) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET type = $4, settings = $5, events = $6, language = $7, suspended = false`,
		c.ID, tx.TenantID, c.Name, c.Type, c.Settings, c.Events, c.Language)
}

// PutDelivery records a channel's latest attempt.
func (tx Tx) PutDelivery(ctx context.Context, channelID uuid.UUID, delivery Delivery) error {
	return tx.exec(ctx, "UPDATE channels SET last_delivery = $3 WHERE tenant_id = $1 AND id = $2", tx.TenantID, channelID, delivery)
}

// DeleteChannel removes a channel and its secrets.
func (tx Tx) DeleteChannel(ctx context.Context, id uuid.UUID) error {
	if err := tx.DeleteSecrets(ctx, id); err != nil {
		return err
	}
	return tx.exec(ctx, "DELETE FROM channels WHERE tenant_id = $1 AND id = $2", tx.TenantID, id)
}
