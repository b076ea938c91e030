package apptest

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Person returns a client for a distinct person with this role in the server's tenant, signed in on the
// command line.
func (s *Server) Person(name, role string, groups ...string) *Client {
	s.T.Helper()
	person := s.putPerson(name, groups...)
	s.Do("PUT", "members/"+person.ID.String(), JSON{"role": role}).OK()
	return s.signIn(person, access.Role(role))
}

// Delegate returns a client for a distinct person whose only part in the tenant is one subtree of a
// resource, named as kind/name.
func (s *Server) Delegate(name, ref, subtree string) *Client {
	s.T.Helper()
	s.Do("POST", "delegations", JSON{"group": name, "resource": ref, "subtree": subtree}).OK()
	return s.signIn(s.putPerson(name, name), access.Viewer)
}

func (s *Server) putPerson(name string, groups ...string) store.Person {
	person, err := store.GetAcross(s.T.Context(), s.App.DB, func(tx store.Tx) (store.Person, error) {
		return tx.PutPerson(s.T.Context(), store.Person{Issuer: s.App.Access.Issuer(), Subject: "test/" + name, Name: name, Groups: groups})
	})
	require.NoError(s.T, err)
	return person
}

func (s *Server) signIn(person store.Person, role access.Role) *Client {
	tenant := As[teamsapi.Tenant](s.Do("GET", "/tenants/"+s.Tenant, nil))
	actor := access.Actor{Name: person.Name, PersonID: &person.ID, Personal: true, TenantID: tenant.ID, Tenant: tenant.Name, Role: role}
	verifier := rand.Text()
	challenge := sha256.Sum256([]byte(verifier))
	require.NoError(s.T, s.App.Access.ApproveCommandLine(s.T.Context(), actor, hex.EncodeToString(challenge[:]), person.Name))
	collected := As[teamsapi.CommandLineToken](s.Do("POST", "/auth/cli-token", JSON{"verifier": verifier}))
	return &Client{T: s.T, URL: s.URL, Token: collected.Token, Tenant: s.Tenant}
}
