package engine

import (
	"context"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Export is what a file can be written from. All of it is from one read, and it holds no secret.
type Export struct {
	Ref
	Connection string
	Secrets    []string // the secret fields that are set
	Specs      change.Specs
	// Unverifiable are the places in which the target could differ from the specs unseen.
	Unverifiable []string
}

func (e *Engine) export(r store.Resource) (Export, error) {
	k, err := e.kind(r.Kind)
	if err != nil {
		return Export{}, err
	}
	specs := change.Specs{Kind: k.Description, Draft: k.Schema.Redact(r.Draft), Applied: k.Schema.Redact(r.Applied)}
	return Export{
		Ref: Ref{r.Kind, r.Name}, Connection: r.ConnectionName, Secrets: k.Schema.SecretsSet(r.Draft), Specs: specs, Unverifiable: r.Health.Unverifiable,
	}, nil
}

// Export returns one resource, for writing to a file.
func (e *Engine) Export(ctx context.Context, actor access.Actor, ref Ref) (Export, error) {
	r, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (store.Resource, error) { return tx.Resource(ctx, ref.Kind, ref.Name) })
	if err != nil {
		return Export{}, err
	}
	return e.export(r)
}

// Exportable names the oldest resources, up to most, that a format can hold.
func (e *Engine) Exportable(ctx context.Context, actor access.Actor, format string, most int) ([]Ref, error) {
	var kinds []string
	for _, k := range e.kinds {
		if slices.Contains(k.ExportFormats(), format) {
			kinds = append(kinds, k.Name)
		}
	}
	rows, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) ([]store.ResourceName, error) { return tx.NamesOfKinds(ctx, kinds, most) })
	refs := make([]Ref, len(rows))
	for i, row := range rows {
		refs[i] = Ref(row)
	}
	return refs, err
}
