package access

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// DefaultRecheck is how long the identity provider's word about a person is taken, by default and at most.
const DefaultRecheck = 15 * time.Minute

const (
	// While the provider is down, it is tried again after outagePause, and people are let in for outageGrace since its last word.
	outagePause = time.Minute
	outageGrace = time.Hour

	recheckTimeout = 10 * time.Second
	recheckLease   = 2 * recheckTimeout
	recheckPoll    = 100 * time.Millisecond
)

var signInAgain = problem.Define("signInAgain",
	"The identity provider no longer confirms your last sign-in. Sign in to the console again, or run clusterdeck login.",
	"身份提供方已不再确认您上次的登录。请重新登录控制台，或运行 clusterdeck login。")

// Issuer names the present identity provider. It is empty without single sign-on.
func (s *Service) Issuer() string { return s.config.OIDC.Issuer }

// fromProvider is false for the first administrator, whom no provider knows.
func (s *Service) fromProvider(person store.Person) bool {
	return s.provider != nil && person.Issuer == s.provider.Issuer
}

// requireConfirmed holds a person to the provider's recent word, and a script of theirs only to the clock that a refusal starts.
func (s *Service) requireConfirmed(caller *store.Caller) error {
	token := caller.Token
	isScript := token != nil && !token.Personal
	switch {
	case token != nil && token.EndedAt != nil:
		return nil // It is refused for having ended.
	case isScript && caller.Check.ScriptsStopped:
		return makerUnconfirmed.Err(problem.Unauthenticated, "maker", caller.Person.Name)
	case isScript || caller.Person.PlatformAdmin:
		return nil
	case caller.Person.Issuer != s.Issuer(): // They came from a former provider, which is no longer asked about them.
		return signInAgain.Err(problem.Unauthenticated)
	case !s.fromProvider(caller.Person):
		return nil
	case caller.Check.SinceConfirmed == nil:
		return signInAgain.Err(problem.Unauthenticated)
	case *caller.Check.SinceConfirmed > outageGrace:
		return providerDown.Err(problem.Down)
	}
	return nil
}

// lastCheckFailed reports whether the provider was asked after it last answered.
func lastCheckFailed(check store.ProviderCheck) bool {
	return check.SinceAsked != nil && *check.SinceAsked < *check.SinceConfirmed
}

// rechecked finds a caller, having first asked the provider about them if that is due. Only one request
// asks, since a refresh token may be good only once, and the others wait for its answer.
func (s *Service) rechecked(ctx context.Context, find func() (*store.Caller, error)) (*store.Caller, error) {
	for {
		caller, err := find()
		if err != nil || caller == nil || !s.fromProvider(caller.Person) || caller.Check.SinceConfirmed == nil {
			return caller, err
		}
		check, pause := caller.Check, s.provider.Recheck
		if lastCheckFailed(check) {
			pause = min(pause, outagePause)
		}
		due := check.SinceAsked == nil || *check.SinceAsked >= pause
		// In an outage, waiting for each new try would only slow everyone down.
		if !due || (check.UnderWay && lastCheckFailed(check)) {
			return caller, nil
		}
		lease, err := store.GetAcross(ctx, s.db, func(tx store.Tx) (*time.Time, error) {
			return tx.ClaimProviderCheck(ctx, caller.Person.ID, pause, recheckLease)
		})
		if err != nil {
			return nil, err
		}
		if lease != nil {
			// A renewed refresh token must be stored even if the caller hangs up.
			if err := s.recheck(context.WithoutCancel(ctx), caller.Person.ID, *lease); err != nil {
				return nil, err
			}
			return find()
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(recheckPoll):
		}
	}
}

// recheck asks the provider about a person, and stores what follows from its answer.
func (s *Service) recheck(ctx context.Context, personID uuid.UUID, lease time.Time) error {
	var held grant
	before, err := store.GetAcross(ctx, s.db, func(tx store.Tx) (store.Person, error) {
		if err := s.openGrant(ctx, tx, personID, &held); err != nil {
			return store.Person{}, err
		}
		return tx.Person(ctx, personID)
	})
	if err != nil {
		return err
	}
	asking, cancel := context.WithTimeout(ctx, recheckTimeout)
	defer cancel()
	now, refusal := s.provider.askAgain(asking, before, &held)
	if refusal != nil {
		s.log.WarnContext(ctx, "the identity provider did not confirm a person", "person", personID, "reason", refusal)
	}
	return s.db.AcrossTenants(ctx, func(tx store.Tx) error {
		current, err := tx.FinishProviderCheck(ctx, personID, lease)
		if err != nil || !current {
			return err
		}
		if errors.Is(refusal, errGone) || errors.Is(refusal, errLapsed) {
			return s.shutOut(ctx, tx, before, refusal)
		}
		if err := s.sealGrant(ctx, tx, personID, held); err != nil {
			return err
		}
		if refusal == nil {
			return s.confirm(ctx, tx, before, now)
		}
		return nil // An outage says nothing about the person.
	})
}

func (s *Service) confirm(ctx context.Context, tx store.Tx, before, now store.Person) error {
	sameGroups := slices.Equal(slices.Sorted(slices.Values(before.Groups)), slices.Sorted(slices.Values(now.Groups)))
	if sameGroups {
		return tx.ConfirmPerson(ctx, now)
	}
	if now.GroupsProblem != nil {
		s.log.WarnContext(ctx, "a person no longer has groups", "person", now.ID, "reason", now.GroupsProblem.Message)
	}
	detail := map[string]any{"name": now.Name, "from": before.Groups, "to": now.Groups}
	if err := System(uuid.Nil, "identity provider").Audit(ctx, tx, "person.groups", "people/"+now.ID.String(), detail); err != nil {
		return err
	}
	return s.changeRoles(ctx, tx, &now.ID, func() error { return tx.ConfirmPerson(ctx, now) })
}

// shutOut ends a person's sessions. If they are gone, it ends their roles too, and with those their tokens.
func (s *Service) shutOut(ctx context.Context, tx store.Tx, person store.Person, refusal error) error {
	if err := tx.UnconfirmPerson(ctx, person.ID, graceAfter(refusal)); err != nil {
		return err
	}
	if err := tx.DeletePersonalSecret(ctx, person.ID); err != nil {
		return err
	}
	if _, err := tx.DeleteProviderSessions(ctx, &person.ID, ""); err != nil {
		return err
	}
	actor := Actor{Name: person.Name, PersonID: &person.ID}
	if !errors.Is(refusal, errGone) {
		return auditSession(ctx, tx, actor, "session.end", map[string]any{"reason": "notConfirmed"})
	}
	// This comes first, since it goes to the log of each tenant in which they have a role.
	if err := auditSession(ctx, tx, actor, "person.gone", nil); err != nil {
		return err
	}
	if err := tx.MarkPersonGone(ctx, person.ID); err != nil {
		return err
	}
	return s.endOrphanedTokens(ctx, tx, &person.ID)
}

func (s *Service) sealGrant(ctx context.Context, tx store.Tx, personID uuid.UUID, held grant) error {
	plain, err := json.Marshal(held)
	if err != nil {
		return err
	}
	return s.vault.SealPersonal(ctx, tx, personID, plain)
}

func (s *Service) openGrant(ctx context.Context, tx store.Tx, personID uuid.UUID, into *grant) error {
	plain, err := s.vault.OpenPersonal(ctx, tx, personID)
	if err != nil || len(plain) == 0 {
		return err
	}
	return json.Unmarshal(plain, into)
}
