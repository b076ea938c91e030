package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	errDryRun = errors.New("dry run")

	staleRevision = problem.Define("staleRevision",
		"Someone else has saved since you read this. It is now at revision {revision}.", "在您读取之后已有人保存过，当前为版本 {revision}。")
	unknownConnection = problem.Define("unknownConnection",
		"There is no connection named \"{connection}\".", "不存在名为“{connection}”的连接。")
	connectionNeeded = problem.Define("connectionNeeded",
		"{resource} does not exist yet, so its connection must be named.", "{resource} 尚不存在，必须指定其连接。")
	wrongConnectionType = problem.Define("wrongConnectionType",
		"{kind} needs a connection of type {types}, but {connection} is of type {type}.", "{kind} 需要 {types} 类型的连接，但 {connection} 的类型为 {type}。")
	alreadyBound = problem.Define("alreadyBound",
		"This resource is bound to {externalId}. To manage another target, forget it or use another name.",
		"此资源已绑定到 {externalId}。如需管理其他目标，请先取消纳管，或使用其他名称。")
)

// Draft is a spec to save.
type Draft struct {
	Ref
	Connection string // may be empty for a resource that exists
	ExternalID string
	Spec       resource.Document
	// FromFile refuses to move a resource to another connection, or to add one for a cluster that is managed already.
	FromFile bool
	// SecretsUncompared is for a try by someone who may not save, and must not learn whether a guess at a secret is right.
	// A secret that is set already counts as repeated, and any other as new.
	SecretsUncompared bool
	SaveOptions
	// earlier is the stored revision that a rollback returns to. It has the secret entries that have been removed since.
	earlier resource.Document
}

// SaveOptions is what goes with any change to a draft.
type SaveOptions struct {
	Note   string
	Source string // the revision's source; empty is "save"
	// IfRevision, unless nil, is the revision that the change was made from. Zero is none yet.
	IfRevision *int
	// Carry, unless nil, is the subtree that an Edit renames or copies.
	Carry *Carry
}

// Save stores a draft as a new revision, unless nothing has changed. It deploys nothing.
func (e *Engine) Save(ctx context.Context, actor access.Actor, draft Draft, dryRun bool) (Resource, error) {
	saved, err := e.SaveAll(ctx, actor, []Draft{draft}, dryRun)
	if err != nil {
		return Resource{}, err
	}
	return saved[0], nil
}

// SaveAll stores all of the drafts or none. A dry run returns what would be stored.
func (e *Engine) SaveAll(ctx context.Context, actor access.Actor, drafts []Draft, dryRun bool) ([]Resource, error) {
	if err := e.CheckTargetsOfFiles(ctx, actor, drafts); err != nil {
		return nil, err
	}
	saved := make([]Resource, len(drafts))
	err := e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) (err error) {
		if err := LockAll(ctx, tx, drafts); err != nil {
			return err
		}
		for i, draft := range drafts {
			if saved[i], err = e.save(ctx, tx, actor, draft); err != nil {
				return err
			}
		}
		if dryRun {
			return errDryRun
		}
		return nil
	})
	if errors.Is(err, errDryRun) {
		err = nil
	}
	return saved, err
}

// LockAll locks the drafts' names in one order, so that two who save several cannot deadlock.
func LockAll(ctx context.Context, tx store.Tx, drafts []Draft) error {
	byName := func(a, b Draft) int { return cmp.Compare(a.String(), b.String()) }
	for _, draft := range slices.SortedFunc(slices.Values(drafts), byName) {
		if err := tx.LockName(ctx, draft.Kind, draft.Name); err != nil {
			return err
		}
	}
	return nil
}

// SaveLocked is Save within store.Together, for a caller who has called CheckTargetsOfFiles before that and LockAll within it.
func (e *Engine) SaveLocked(ctx context.Context, actor access.Actor, draft Draft) error {
	return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		_, err := e.save(ctx, tx, actor, draft)
		return err
	})
}

// Edit changes the current draft in one transaction, so that two small edits never lose each other.
// The draft that edit receives has no secrets; leaving them out keeps them.
func (e *Engine) Edit(ctx context.Context, actor access.Actor, ref Ref, options SaveOptions, edit func(Snapshot) (resource.Document, error)) (Resource, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (Resource, error) {
		if err := tx.LockName(ctx, ref.Kind, ref.Name); err != nil {
			return Resource{}, err
		}
		snapshot, err := e.snapshot(ctx, tx, ref)
		if err != nil {
			return Resource{}, err
		}
		if err := options.holdsAt(snapshot.Resource.Revision); err != nil {
			return Resource{}, err
		}
		spec, err := edit(snapshot)
		if err != nil {
			return Resource{}, err
		}
		if err := e.checkCarry(ctx, tx, actor, snapshot, options.Carry); err != nil {
			return Resource{}, err
		}
		return e.save(ctx, tx, actor, Draft{Ref: ref, Spec: spec, SaveOptions: options})
	})
}

// TryEdit returns what Edit would save, and stores nothing. Unless from is zero, it edits that revision in place of
// the draft, and judges the edit against it: a delegate is not refused for what others have saved since.
func (e *Engine) TryEdit(ctx context.Context, actor access.Actor, ref Ref, options SaveOptions, from int, edit func(Snapshot) (resource.Document, error)) (Resource, error) {
	k, err := e.kind(ref.Kind)
	if err != nil {
		return Resource{}, err
	}
	var tried Resource
	err = e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		snapshot, err := e.snapshot(ctx, tx, ref)
		if err != nil {
			return err
		}
		before, err := tx.Resource(ctx, ref.Kind, ref.Name)
		if err != nil {
			return err
		}
		if err := options.holdsAt(before.Revision); err != nil {
			return err
		}
		if from != 0 && from != before.Revision {
			revision, err := tx.Revision(ctx, before.ID, from)
			if err != nil {
				return err
			}
			before.Draft = revision.Spec
		}
		snapshot.Resource = e.show(before.ResourceSummary)
		spec, err := edit(snapshot)
		if err != nil {
			return err
		}
		if err := e.checkCarry(ctx, tx, actor, snapshot, options.Carry); err != nil {
			return err
		}
		r, err := e.withDraft(ctx, tx, actor, k, before, Draft{Ref: ref, Spec: spec})
		if err != nil {
			return err
		}
		r.Pending = k.Schema.Pending(r.Applied, k.specs(r).CompletedDraft())
		tried = e.show(r.ResourceSummary)
		return errDryRun // Sealing may have stored a secret.
	})
	if errors.Is(err, errDryRun) {
		return tried, nil
	}
	return Resource{}, err
}

func (o SaveOptions) holdsAt(revision int) error {
	if o.IfRevision != nil && *o.IfRevision != revision {
		return staleRevision.Err(problem.Stale, "revision", revision)
	}
	return nil
}

// save needs the caller to hold the name's lock.
func (e *Engine) save(ctx context.Context, tx store.Tx, actor access.Actor, draft Draft) (Resource, error) {
	k, err := e.kind(draft.Kind)
	if err != nil {
		return Resource{}, err
	}
	before, err := findOrNew(ctx, tx, actor, draft.Ref)
	if err != nil {
		return Resource{}, err
	}
	r, err := e.withDraft(ctx, tx, actor, k, before, draft)
	if err != nil {
		return Resource{}, err
	}
	if r.Draft.Equal(before.Draft) && sameTarget(before, r) {
		return e.show(before.ResourceSummary), nil
	}
	if err := k.revise(ctx, tx, actor, before, &r, draft.SaveOptions); err != nil {
		return Resource{}, err
	}
	return e.read(ctx, tx, draft.Ref)
}

// withDraft makes every check of a save, and returns the resource with the new draft and its problems.
func (e *Engine) withDraft(ctx context.Context, tx store.Tx, actor access.Actor, k kind, before store.Resource, draft Draft) (r store.Resource, err error) {
	spec, problems := resource.AcceptBeside(k.Kind, draft.Spec, before.Applied)
	if spec == nil {
		return store.Resource{}, problem.Refuse(problem.Invalid, problems...)
	}
	if err := draft.holdsAt(before.Revision); err != nil {
		return store.Resource{}, err
	}
	r = before
	if err := k.point(ctx, tx, actor, &r, draft.Connection, draft.ExternalID); err != nil {
		return store.Resource{}, err
	}
	if draft.FromFile {
		if err := k.checkFromFile(ctx, tx, before, r); err != nil {
			return store.Resource{}, err
		}
	}
	r.Draft, err = e.sealDraft(ctx, tx, k, before, spec, draft)
	if err != nil {
		return store.Resource{}, err
	}
	if err := k.confineEdit(actor, before, r); err != nil {
		return store.Resource{}, err
	}
	r.Problems = k.excuse(problems, k.Schema.HideEntries(spec), k.Schema.HideEntries(before.Applied))
	return r, nil
}

func sameTarget(a, b store.Resource) bool {
	return a.ConnectionID == b.ConnectionID && a.ExternalID == b.ExternalID
}

// sameObject is true of two connections that lead to one thing at the provider.
func sameObject(a, b store.Resource) bool {
	return a.Origin == b.Origin && a.ExternalID == b.ExternalID
}

// findOrNew returns a stored resource, or one at revision zero that is not stored yet.
func findOrNew(ctx context.Context, tx store.Tx, actor access.Actor, ref Ref) (store.Resource, error) {
	r, err := tx.Resource(ctx, ref.Kind, ref.Name)
	if !problem.Is(err, problem.NotFound) {
		return r, err
	}
	summary := store.ResourceSummary{ID: store.NewID(), Kind: ref.Kind, Name: ref.Name, CreatedBy: actor.Name}
	return store.Resource{ResourceSummary: summary}, resource.CheckName(ref.Name)
}

// point sets a resource's connection and target. Empty leaves each as it is.
func (k kind) point(ctx context.Context, tx store.Tx, actor access.Actor, r *store.Resource, connectionName, externalID string) error {
	before := *r
	if r.ConnectionName+connectionName == "" {
		return problem.Refuse(problem.Invalid, connectionNeeded.ErrorAt("connection", "resource", Ref{r.Kind, r.Name}))
	}
	if connectionName != "" && connectionName != r.ConnectionName {
		c, err := tx.Connection(ctx, connectionName)
		if problem.Is(err, problem.NotFound) {
			return problem.Refuse(problem.Invalid, unknownConnection.ErrorAt("connection", "connection", connectionName))
		} else if err != nil {
			return err
		}
		if !slices.Contains(k.ConnectionTypes, c.Type) {
			return problem.Refuse(problem.Invalid, wrongConnectionType.ErrorAt("connection",
				"kind", k.Name, "types", strings.Join(k.ConnectionTypes, ", "), "connection", c.Name, "type", c.Type))
		}
		if err := k.checkMayShedNames(ctx, tx, actor, before); err != nil {
			return err
		}
		r.ConnectionID, r.ConnectionName = c.ID, c.Name
	}
	r.ExternalID = cmp.Or(r.ExternalID, externalID)
	if externalID != "" && externalID != r.ExternalID {
		return alreadyBound.Err(problem.Conflict, "externalId", r.ExternalID)
	}
	switch {
	case sameTarget(before, *r):
	case r.ActiveDeployment != nil:
		return store.DeploymentActive.Err(problem.Conflict)
	case r.Applied != nil:
		// Timetables, repair and delegations move with the resource, and deploy without an operator.
		return actor.Require(access.Operator)
	}
	return nil
}

// confineEdit lets someone who is no editor change only the subtrees that are delegated to them.
func (k kind) confineEdit(actor access.Actor, before, after store.Resource) error {
	refusal, subtrees := actor.Require(access.Editor), actor.Subtrees(before.ID)
	if refusal == nil || subtrees == nil || !sameTarget(before, after) {
		return refusal
	}
	return k.confine(subtrees, before.Draft, after.Draft)
}

// confine refuses each difference that the owners of the subtrees may not make.
func (k kind) confine(subtrees []string, before, after resource.Document) error {
	if k.Subtrees == nil {
		return notDelegated.Err(problem.Forbidden)
	}
	if forbidden := k.Subtrees.ForbiddenChanges(before, after, subtrees); len(forbidden) > 0 {
		return problem.Refuse(problem.Forbidden, forbidden...)
	}
	return nil
}

// lastRevision lets a new resource number on from a deleted one of its name. A revision is also an ETag,
// and one that was read from the deleted resource must not fit the new one.
func lastRevision(ctx context.Context, tx store.Tx, r store.Resource) (int, error) {
	if r.Revision > 0 {
		return r.Revision, nil
	}
	return tx.LastRevisionOfDeleted(ctx, r.Kind, r.Name)
}

// revise stores r with its draft as the next revision.
func (k kind) revise(ctx context.Context, tx store.Tx, actor access.Actor, before store.Resource, r *store.Resource, options SaveOptions) error {
	last, err := lastRevision(ctx, tx, before)
	if err != nil {
		return err
	}
	r.Revision = last + 1
	revision := store.Revision{Number: r.Revision, Spec: r.Draft, Source: cmp.Or(options.Source, "save"), Author: actor.Name, Note: options.Note}
	if err := k.carry(ctx, tx, actor, *r, options.Carry); err != nil {
		return err
	}
	if err := k.put(ctx, tx, *r); err != nil {
		return err
	}
	if err := tx.InsertRevision(ctx, r.ID, revision); err != nil {
		return err
	}
	if before.Applied != nil && !sameObject(before, *r) {
		if err := tx.WithdrawTimetableApprovals(ctx, r.ID); err != nil {
			return err
		}
	}
	if err := k.abandonFailures(ctx, tx, before, *r); err != nil {
		return err
	}
	detail := k.Schema.BriefDiff(before.Draft, r.Draft)
	detail["revision"], detail["connection"] = r.Revision, r.ConnectionName
	return actor.Audit(ctx, tx, "resource."+revision.Source, Ref{r.Kind, r.Name}.String(), detail)
}
