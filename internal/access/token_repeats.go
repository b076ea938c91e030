package access

import (
	"context"
	"crypto/rand"
	"encoding/base32"
	"encoding/json"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// A repeated request must get the first one's token, whose text is not stored. The text is therefore derived from the
// sealing key, the caller's key and a salt, and a ticket keeps the salt for a short time.
const (
	tokenRequestTicket = "tokenRequest"
	tokenSecretLength  = 26 // as long as rand.Text
)

var (
	tokenKeyReused = problem.Define("tokenKeyReused", "This Idempotency-Key was used for a different token.", "该 Idempotency-Key 已用于另一个不同的令牌。")
	tokenNotShown  = problem.Define("tokenNotShownAgain",
		"This request has made its token already. That has been used or revoked since, so it is not shown again.",
		"此请求已创建过令牌。该令牌此后已被使用或吊销，因此不再显示。")
)

type tokenRequest struct{ Salt, Asked string }

// issueOnce makes a token or, for a repeat of the same caller's request, returns the one that it made, while that is unused.
func (s *Service) issueOnce(ctx context.Context, tx store.Tx, maker Actor, token store.Token, in TokenInput) (NewToken, error) {
	key := maker.requestName(tokenRequestTicket, in.IdempotencyKey)
	if err := tx.LockName(ctx, "tokens", key); err != nil {
		return NewToken{}, err
	}
	asked, err := json.Marshal([]any{in.Name, in.Role, in.Resource, in.ExpiresAt})
	if err != nil {
		return NewToken{}, err
	}
	secretOf := func(request tokenRequest) string {
		return base32.StdEncoding.EncodeToString(s.vault.Derive(request.Salt + key))[:tokenSecretLength]
	}
	first, err := store.PeekTicket[tokenRequest](ctx, tx, tokenRequestTicket, hashOf(key))
	switch {
	case err != nil:
		return NewToken{}, err
	case first.Salt == "":
		first = tokenRequest{Salt: rand.Text(), Asked: string(asked)}
		if err := tx.PutTicket(ctx, tokenRequestTicket, hashOf(key), first, repeatLifetime); err != nil {
			return NewToken{}, err
		}
		return issue(ctx, tx, maker, token, secretOf(first))
	case first.Asked != string(asked):
		return NewToken{}, tokenKeyReused.Err(problem.Conflict)
	}
	text := TokenPrefix + secretOf(first)
	made, err := tx.UnusedToken(ctx, hashOf(text))
	if problem.Is(err, problem.NotFound) {
		return NewToken{}, tokenNotShown.Err(problem.Conflict)
	}
	return NewToken{Token: made, Tenant: maker.Tenant, Text: text}, err
}
