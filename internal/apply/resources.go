package apply

import (
	"context"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// resources handles the manifests of one kind of resource.
type resources struct {
	engine *engine.Engine
	kind   resource.Description
}

func (h resources) stage() stage {
	if h.kind.ParentKind != "" {
		return childStage
	}
	return parentStage
}

func (h resources) schema() *resource.Schema { return h.kind.Schema }

func (resources) accept(m *api.Manifest) (string, error) { return m.Name, resource.CheckName(m.Name) }

func (resources) comparesSecrets(actor access.Actor) bool { return actor.Role.Includes(access.Editor) }

func (resources) read(ctx context.Context, tx store.Tx, i item) (stored, error) {
	r, err := tx.ResourceSummary(ctx, i.Kind, i.key)
	return stored{exists: true, id: r.ID, spec: r.Draft, revision: r.Revision, connection: r.ConnectionName, problems: r.Problems}, err
}

func draftOf(i item) engine.Draft {
	return engine.Draft{Ref: engine.Ref{Kind: i.Kind, Name: i.key}, Connection: i.Connection, ExternalID: i.ExternalID, Spec: i.Spec, FromFile: true}
}

func draftsOf(items []item) (drafts []engine.Draft) {
	for _, i := range items {
		if _, isResource := i.handler.(resources); isResource {
			drafts = append(drafts, draftOf(i))
		}
	}
	return drafts
}

// save leaves the role to the engine, which also lets a delegate change their subtree.
func (h resources) save(ctx context.Context, r *run, i item, _ stored) error {
	draft := draftOf(i)
	draft.SaveOptions = engine.SaveOptions{Note: r.Note, Source: "apply"}
	draft.SecretsUncompared = r.DryRun && !h.comparesSecrets(r.caller)
	return h.engine.SaveLocked(ctx, r.actor, draft)
}

func (h resources) remove(ctx context.Context, actor access.Actor, i item, _ stored) error {
	if err := actor.Require(access.Operator); err != nil {
		return err
	}
	return h.engine.Forget(ctx, actor, draftOf(i).Ref, engine.SaveOptions{})
}

func (resources) lastSet(ctx context.Context, tx store.Tx, last store.Manifest) (resource.Document, error) {
	revision, err := tx.Revision(ctx, last.SubjectID, last.Revision)
	return revision.Spec, err
}

// undoneUnseen returns edits that are not deployed yet. Undoing any other takes a deploy, whose plan shows it.
func (h resources) undoneUnseen(ctx context.Context, tx store.Tx, i item, now stored, changes []resource.Change) ([]resource.Change, error) {
	r, err := tx.Resource(ctx, i.Kind, i.key)
	if err != nil {
		return nil, err
	}
	if r.Applied == nil {
		return valuesReplacedBy(changes), nil
	}
	specs := change.Specs{Kind: h.kind, Draft: now.spec, Applied: r.Applied}
	return touchedBy(changes, specs.Pending()), nil
}

// authors goes back through the revisions until it has met every path.
func (h resources) authors(ctx context.Context, tx store.Tx, _ item, last store.Manifest, now stored, paths []string) (map[string]author, error) {
	found := map[string]author{}
	newer, err := tx.Revision(ctx, now.id, now.revision)
	for err == nil && len(found) < len(paths) && newer.Number > last.Revision {
		var older store.Revision
		older, err = orNone(tx.Revision(ctx, now.id, newer.Number-1))
		edits := h.kind.Schema.Diff(older.Spec, newer.Spec)
		for _, path := range paths {
			if _, known := found[path]; !known && (older.Number == 0 || change.Touches(edits, path)) {
				found[path] = author{newer.Author, newer.CreatedAt}
			}
		}
		newer = older
	}
	return found, err
}

func (resources) deletions(i item) store.AuditTrail {
	// The last deployment that was asked for before a resource went is the one that destroyed it.
	return store.AuditTrail{Subject: i.ref(), Actions: []string{"resource.forget", "deployment.request"}}
}
