package store_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/store"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

// Both tenants have the same two clusters. One config links to its cluster by name, and one is bound to its cluster's ID.
const twoFamiliesInTwoTenants = `
	INSERT INTO tenants (id, name) VALUES (md5('acme')::uuid, 'acme'), (md5('other')::uuid, 'other');
	INSERT INTO connections (id, tenant_id, name, type, settings, version) SELECT id, id, 'cloud', 'cloud', '{}', 1 FROM tenants;
	INSERT INTO resources (id, tenant_id, connection_id, kind, name, parent_name, external_id, revision, pending, created_by)
	SELECT gen_random_uuid(), t.id, t.id, r.*, 1, '{}', '' FROM tenants t, (VALUES
		('clusters', 'east', '', 'id-east'), ('clusters', 'west', '', 'id-west'), ('users', 'linked', 'east', ''),
		('configs', 'linked', 'east', ''), ('configs', 'bound', '', 'id-west'), ('configs', 'alone', '', '')) r;
	INSERT INTO revisions (tenant_id, resource_id, number, spec, source, author, note) SELECT tenant_id, id, 1, '{}', 'save', '', '' FROM resources;
	SELECT id FROM tenants WHERE name = 'acme'`

func TestEachSearchForRelativesGetsItsOwnResult(t *testing.T) {
	t.Parallel()
	database := pgtest.New(t)
	tenantID := uuid.MustParse(pgtest.Ask(t, database.OwnerURL, twoFamiliesInTwoTenants))
	db, err := store.Open(t.Context(), database.URL, database.OwnerURL)
	require.NoError(t, err)
	defer db.Close()

	parents, children := []string{"clusters"}, []string{"users", "configs"}
	found, err := store.Get(t.Context(), db, tenantID, func(tx store.Tx) ([][]store.Resource, error) {
		return tx.SearchRelatives(t.Context(), []store.RelativeSearch{
			{Kinds: children, LinkedTo: "west", ExternalID: "id-west"},
			{Name: "east"},
			{Kinds: children, LinkedTo: "east", ExternalID: "id-east"},
			{Kinds: parents, Name: "west", ExternalID: "id-east"},
			{Kinds: children},
		})
	})
	require.NoError(t, err)
	names := make([][]string, len(found))
	for i, rows := range found {
		for _, row := range rows {
			names[i] = append(names[i], row.Kind+"/"+row.Name)
		}
	}
	assert.Equal(t, [][]string{{"configs/bound"}, nil, {"configs/linked", "users/linked"}, {"clusters/east", "clusters/west"}, nil}, names)
}
