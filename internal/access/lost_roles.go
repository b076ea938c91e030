package access

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/store"
)

// MayDeploy reports whether the person in whose name a timetable or a repair runs is still an operator
// in the tenant. Like a script, such work outlasts their session and an outage of the identity provider.
func (s *Service) MayDeploy(ctx context.Context, tenantID uuid.UUID, personID *uuid.UUID) (bool, error) {
	if personID == nil {
		return true, nil // It is in nobody's name.
	}
	owner, err := s.rechecked(ctx, func() (*store.Caller, error) { return s.db.CallerByID(ctx, *personID, tenantID) })
	if err != nil || owner == nil || owner.Check.ScriptsStopped {
		return false, err
	}
	// Nothing runs by itself while roles are suspended, and the work must still have its owner if their role is kept.
	standing := store.Standing{Roles: slices.Concat(owner.Standing.Roles, owner.Standing.SuspendedRoles)}
	return roleOf(standing, s.isPlatformAdmin(owner.Person)).Includes(Operator), nil
}

// endOrphanedTokens ends for good the tokens whose maker lacks the role that they need: those of one maker
// or, with none, those of the transaction's tenant. It is called after anything that can take a role away,
// and before anything that can give one, so that no token comes back with a new role.
func (s *Service) endOrphanedTokens(ctx context.Context, tx store.Tx, makerID *uuid.UUID) error {
	tokens, err := s.OrphanedTokens(ctx, tx, makerID)
	if err != nil {
		return err
	}
	for _, token := range tokens {
		if err := endToken(ctx, tx.For(*token.TenantID), token.Token); err != nil {
			return err
		}
	}
	return nil
}

// OrphanedTokens lists the tokens that are yet to be ended for want of their maker's role.
func (s *Service) OrphanedTokens(ctx context.Context, tx store.Tx, makerID *uuid.UUID) ([]store.LiveToken, error) {
	tokens, err := tx.LiveTokens(ctx, makerID)
	return slices.DeleteFunc(tokens, func(token store.LiveToken) bool {
		maker := store.Person{Groups: token.MakersGroups, PlatformAdmin: token.MakerIsFirstAdmin}
		return tokenRole(Role(token.Role), roleOf(token.Standing, s.isPlatformAdmin(maker))) != ""
	}), err
}

func endToken(ctx context.Context, tx store.Tx, token store.Token) error {
	ended, err := tx.EndToken(ctx, token.ID)
	if err != nil || !ended {
		return err
	}
	return auditToken(ctx, tx, System(tx.TenantID, "maker's role lost"), "token.end", token)
}

// changeRoles makes a change that can give or take roles, of one person or in the transaction's tenant.
func (s *Service) changeRoles(ctx context.Context, tx store.Tx, personID *uuid.UUID, change func() error) error {
	if err := s.endOrphanedTokens(ctx, tx, personID); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return s.endOrphanedTokens(ctx, tx, personID)
}
