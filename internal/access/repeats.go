package access

import (
	"context"
	"encoding/hex"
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

// Write is how far a request has come. It names its tenant, so that it is deleted with it.
type Write struct {
	Tenant   uuid.UUID
	UnderWay bool
	Done     bool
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
		return tx.PutTicket(ctx, doneWriteTicket, s.writeHash(actor, request), Write{Tenant: actor.TenantID, Done: true}, repeatLifetime)
	})
}

// RemembersWrite reports whether the actor's request was carried out within the last hour.
func (s *Service) RemembersWrite(ctx context.Context, actor Actor, request string) (bool, error) {
	return store.Read(ctx, s.db, actor.TenantID, func(tx store.Tx) (bool, error) {
		write, err := store.PeekTicket[Write](ctx, tx, doneWriteTicket, s.writeHash(actor, request))
		return write.Done, err
	})
}

// BeginWrite returns what is known of earlier tries of the actor's request. If there is none, it records that this one is under way.
// That record lapses after the term, in case the server stops before it knows the outcome.
func (s *Service) BeginWrite(ctx context.Context, actor Actor, request string, term time.Duration) (earlier Write, err error) {
	hash := s.writeHash(actor, request)
	return store.Get(ctx, s.db, actor.TenantID, func(tx store.Tx) (Write, error) {
		if err := tx.LockName(ctx, "writes", hex.EncodeToString(hash)); err != nil {
			return Write{}, err
		}
		known, err := store.PeekTicket[Write](ctx, tx, doneWriteTicket, hash)
		if err != nil || known.Done || known.UnderWay {
			return known, err
		}
		return Write{}, tx.PutTicket(ctx, doneWriteTicket, hash, Write{Tenant: actor.TenantID, UnderWay: true}, term)
	})
}

// ForgetWrite lets a request that was begun, and failed, be tried again.
func (s *Service) ForgetWrite(ctx context.Context, actor Actor, request string) error {
	return s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		_, err := store.TakeTicket[Write](ctx, tx, doneWriteTicket, s.writeHash(actor, request))
		return err
	})
}
