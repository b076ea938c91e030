package store

import "context"

// RelativeSearch asks for the resources of the kinds that are named Name, link to LinkedTo, or are bound to ExternalID.
type RelativeSearch struct {
	Kinds                      []string
	Name, LinkedTo, ExternalID string
}

// Relatives makes one RelativeSearch.
func (tx Tx) Relatives(ctx context.Context, kinds []string, name, linkedTo, externalID string) ([]Resource, error) {
	found, err := tx.SearchRelatives(ctx, []RelativeSearch{{Kinds: kinds, Name: name, LinkedTo: linkedTo, ExternalID: externalID}})
	return found[0], err
}

// SearchRelatives makes many searches in one query, and returns what each found, by kind and name.
func (tx Tx) SearchRelatives(ctx context.Context, searches []RelativeSearch) ([][]Resource, error) {
	type ofOneKind struct {
		RelativeSearch
		Search int
		Kind   string
	}
	var wanted []ofOneKind
	for i, search := range searches {
		for _, kind := range search.Kinds {
			wanted = append(wanted, ofOneKind{search, i, kind})
		}
	}
	found := make([][]Resource, len(searches))
	if wanted == nil {
		return found, nil
	}
	// Given arrays in place of JSON, Postgres would plan again for each length. OFFSET has it use the indexes for each search.
	rows, err := many[struct {
		Resource
		Search int
	}](ctx, tx, `
		SELECT s."Search", found.*
		FROM json_to_recordset($2) AS s("Search" int, "Kind" text, "Name" text, "LinkedTo" text, "ExternalID" text),
		LATERAL (`+selectResources+`
			WHERE r.tenant_id = $1 AND r.deleted_at IS NULL AND r.kind = s."Kind"
			  AND (r.name = s."Name" OR (r.parent_name <> '' AND r.parent_name = s."LinkedTo") OR (r.external_id <> '' AND r.external_id = s."ExternalID"))
			OFFSET 0) found
		ORDER BY found.kind, found.name`, tx.TenantID, wanted)
	for _, row := range rows {
		found[row.Search] = append(found[row.Search], row.Resource)
	}
	return found, err
}
