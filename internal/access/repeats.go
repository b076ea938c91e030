package access

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/store"
)

// A ticket remembers a request that had an Idempotency-Key, for as long as its caller is likely to repeat it.
const (
	doneWriteTicket = "doneWrite"
	repeatLifetime  = time.Hour
)

// doneWrite names its tenant, so that it is deleted with it.
type doneWrite struct {
	Tenant uuid.UUID
	Done   bool
}

// requestName keeps one caller's requests apart from another's, whatever keys they choose.
func (a Actor) requestName(purpose, key string) string {
	return fmt.Sprint(purpose, "/", a.TenantID, "/", a.PersonID, "/", a.TokenID, "/", key)
}

// writeHash is keyed, since a request may hold a password that a plain hash would open to guessing.
func (s *Service) writeHash(actor Actor, request string) []byte {
	return s.vault.Derive(actor.requestName(doneWriteTicket, request))
}

// RememberWrite records that the actor's request was carried out. The request is any text that only its repeats share.
func (s *Service) RememberWrite(ctx context.Context, actor Actor, request string) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		return tx.PutTicket(ctx, doneWriteTicket, s.writeHash(actor, request), doneWrite{Tenant: actor.TenantID, Done: true}, repeatLifetime)
	})
}

// RemembersWrite reports whether the actor's request was carried out within the last hour.
func (s *Service) RemembersWrite(ctx context.Context, actor Actor, request string) (bool, error) {
	return store.Read(ctx, s.db, actor.TenantID, func(tx store.Tx) (bool, error) {
		write, err := store.PeekTicket[doneWrite](ctx, tx, doneWriteTicket, s.writeHash(actor, request))
		return write.Done, err
	})
}
