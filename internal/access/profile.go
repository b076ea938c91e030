package access

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Profile is what a caller may know about themselves. A script's has no Email or Groups.
type Profile struct {
	Email  string
	Groups []string
	// GroupsProblem says why the identity provider's answer gave no groups, if it did not.
	GroupsProblem *problem.Problem
	Memberships   []Membership
	// Suspensions name the tenants in which the caller has no role until a restore is reviewed.
	Suspensions []problem.Text
	// Contacts are given only to someone with no role anywhere.
	Contacts []Contact
}

// Membership is the caller's part in one tenant.
type Membership struct {
	Tenant      store.Tenant
	Role        Role
	Delegations []store.DelegatedSubtree
}

// Contact is whom to ask for a role. Tenant is empty for the platform's own.
type Contact struct{ Tenant, Contact string }

// Profile describes the actor and their tenants.
func (s *Service) Profile(ctx context.Context, actor Actor) (Profile, error) {
	return store.GetAcross(ctx, s.db, func(tx store.Tx) (Profile, error) {
		standings, err := tx.Standings(ctx, *actor.PersonID)
		if err != nil {
			return Profile{}, err
		}
		profile := Profile{Memberships: actor.memberships(standings)}
		if len(profile.Memberships) == 0 {
			profile.Contacts = s.contacts(standings)
		}
		if !actor.Personal {
			return profile, nil
		}
		for _, in := range standings {
			if roleOf(in.Standing, actor.PlatformAdmin) == "" && len(in.Standing.SuspendedRoles) > 0 {
				profile.Suspensions = append(profile.Suspensions, roleSuspended.With("tenant", in.Name))
			}
		}
		person, err := tx.Person(ctx, *actor.PersonID)
		profile.Email, profile.Groups, profile.GroupsProblem = person.Email, person.Groups, person.GroupsProblem
		return profile, err
	})
}

// memberships shows an actor who is confined to one tenant only that tenant, and only their token's role in it.
func (a Actor) memberships(standings []store.TenantStanding) (memberships []Membership) {
	for _, in := range standings {
		role := roleOf(in.Standing, a.PlatformAdmin)
		switch {
		case in.ID == a.TenantID:
			memberships = append(memberships, Membership{in.Tenant, a.Role, a.Delegations})
		case a.TenantID == uuid.Nil && role != "":
			memberships = append(memberships, Membership{in.Tenant, role, in.Standing.Delegations})
		}
	}
	return memberships
}

// contacts names only the tenants that have chosen to be found, by giving a contact.
func (s *Service) contacts(tenants []store.TenantStanding) (contacts []Contact) {
	if s.config.Contact != "" {
		contacts = append(contacts, Contact{Contact: s.config.Contact})
	}
	for _, tenant := range tenants {
		if tenant.Contact != "" {
			contacts = append(contacts, Contact{Tenant: cmp.Or(tenant.DisplayName, tenant.Name), Contact: tenant.Contact})
		}
	}
	return contacts
}
