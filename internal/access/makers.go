package access

import (
	"context"
	"errors"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// OAuth has no way to say that an account is gone, so a refusal that does not say it in words starts a clock.
// What runs in the person's name stops when that runs out, unless they have signed in again.
const (
	// withdrawnGrace is for a grant that was meant to last. A changed password can cause that too.
	withdrawnGrace = 3 * day
	// lapsedGrace is for one that ends with the person's session, and so says nothing about them.
	lapsedGrace = 30 * day

	makerRecheck = time.Hour
)

var makerUnconfirmed = problem.Define("tokenMakerUnconfirmed",
	"This token is stopped, because the identity provider no longer vouches for {maker}, who made it. It works again once they sign in. If they have left, make a new one.",
	"身份提供方已不再确认此令牌的创建者 {maker} 的身份，令牌已停用。其重新登录后即可恢复；如果其已离职，请创建新令牌。")

func graceAfter(refusal error) time.Duration {
	if errors.Is(refusal, errWithdrawn) {
		return withdrawnGrace
	}
	return lapsedGrace
}

// CheckMakers asks the provider about the makers of tokens that are not in use just now. Their clock then starts
// when they leave, and not at the token's next use, and a grant that is meant to last never expires for being idle.
func (s *Service) CheckMakers(ctx context.Context) error {
	issuer := s.Issuer()
	makers, err := store.GetAcross(ctx, s.db, func(tx store.Tx) ([]store.Maker, error) {
		if err := tx.LimitScriptsOfOtherIssuers(ctx, issuer, lapsedGrace); err != nil {
			return nil, err
		}
		return tx.MakersToAskAbout(ctx, issuer, makerRecheck)
	})
	for _, maker := range makers {
		_, checkErr := s.rechecked(ctx, func() (*store.Caller, error) { return s.db.CallerByID(ctx, maker.PersonID, maker.TenantID) })
		err = errors.Join(err, checkErr)
	}
	return err
}
