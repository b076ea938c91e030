package engine

import (
	"context"
	"errors"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	specNotDeployed = problem.Define("specNotDeployed",
		"restore, action and destroy do not deploy a spec. Send them without one.", "restore、action 和 destroy 不会部署配置，请勿同时提供 spec。")
	// SecretsNotCompared tells someone who may not save why their secrets made no difference.
	SecretsNotCompared = problem.Define("secretsNotCompared",
		"Secrets that are set already count as unchanged here, because your role may not compare them. If one differs, plan again once it is saved.",
		"您的角色无权比对机密，因此已设置的机密在此视为未变化。如其中有变化，请在保存后重新生成计划。")
)

// Unsaved is a spec to plan as if it had been saved from a file.
type Unsaved struct {
	Draft
	// ParentSpec stands in for the parent that the spec links to, if that is not saved either.
	ParentSpec resource.Document
}

// PlanUnsaved is Plan for a spec that is not saved, of a resource that need not exist. It stores neither the spec nor the read.
// Once the spec is saved, a deploy accepts the digest.
func (e *Engine) PlanUnsaved(ctx context.Context, actor access.Actor, unsaved Unsaved, request change.Request) (Plan, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	switch request.(type) {
	case change.DeployDraft, change.DeploySubtree:
	default:
		return Plan{}, problem.Refuse(problem.Invalid, specNotDeployed.ErrorAt("spec"))
	}
	draft := unsaved.Draft
	draft.FromFile, draft.SecretsUncompared = true, !actor.Role.Includes(access.Editor)
	m, before, err := e.loadUnsaved(ctx, actor, draft)
	if err != nil {
		return Plan{}, err
	}
	if err := m.standInForParent(e, unsaved.ParentSpec); err != nil {
		return Plan{}, err
	}
	request = m.confined(actor, request)
	if err := m.Specs().CheckRequest(request); err != nil {
		return Plan{}, err
	}
	if before.Revision == 0 && m.kind.SecretName != nil {
		defer e.dropUnowned(ctx, actor.TenantID, before.ID)
	}
	read := m.Read(ctx)
	if m.kind.SecretName != nil && read.Err == nil {
		// The read may have sealed values that the spec repeats, and equal values must have one reference.
		if before.Applied == nil {
			draft.earlier = read.Live.Spec
		}
		if m.Row, err = e.trySave(ctx, actor, m.kind, before, draft); err != nil {
			return Plan{}, err
		}
	}
	p, err := e.proposeFrom(ctx, m, request, read)
	if err != nil {
		return Plan{}, err
	}
	plan := p.shown()
	plan.Digest = p.digestBeforeSave()
	if draft.SecretsUncompared && m.kind.Schema.RepeatsSecretPlaces(draft.Spec, before.Draft, read.Live.Spec) {
		plan.Problems = append(plan.Problems, SecretsNotCompared.WarningAt(""))
	}
	return plan, nil
}

// loadUnsaved returns the resource as the draft would leave it, and as it is.
func (e *Engine) loadUnsaved(ctx context.Context, actor access.Actor, draft Draft) (*Managed, store.Resource, error) {
	k, err := e.kind(draft.Kind)
	if err != nil {
		return nil, store.Resource{}, err
	}
	before, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (store.Resource, error) { return findOrNew(ctx, tx, actor, draft.Ref) })
	if err != nil {
		return nil, before, err
	}
	r, err := e.trySave(ctx, actor, k, before, draft)
	if err != nil {
		return nil, before, err
	}
	m, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (*Managed, error) { return e.gather(ctx, tx, r, r.Draft) })
	return m, before, err
}

// trySave makes the checks of an operator's save, whatever the actor's role, and stores nothing.
// The references to new secrets in what it returns lead nowhere.
func (e *Engine) trySave(ctx context.Context, actor access.Actor, k kind, before store.Resource, draft Draft) (store.Resource, error) {
	actor.Role = access.Operator
	var tried store.Resource
	err := e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) (err error) {
		if tried, err = e.withDraft(ctx, tx, actor, k, before, draft); err != nil {
			return err
		}
		return errDryRun
	})
	if errors.Is(err, errDryRun) {
		return tried, nil
	}
	return store.Resource{}, err
}

func (m *Managed) standInForParent(e *Engine, spec resource.Document) error {
	if spec == nil || m.parentName == "" || m.Target.Parent != nil {
		return nil
	}
	parentKind, err := e.kind(m.kind.ParentKind)
	if err != nil {
		return err
	}
	accepted, problems := resource.Accept(parentKind.Kind, spec)
	if accepted == nil {
		return problem.Refuse(problem.Invalid, problems...)
	}
	m.Target.Parent = &resource.Relative{Kind: parentKind.Name, Name: m.parentName, Draft: parentKind.Schema.Redact(accepted)}
	m.Policy = m.tenantPolicy.For(m.names())
	return nil
}

// identity stands for the resource in a digest. One that is not saved has no ID yet, so it goes by its name until it is deployed.
func (m *Managed) identity() any {
	if m.Row.Applied == nil {
		return m.Ref()
	}
	return m.Row.ID
}

// digestBeforeSave is the digest that the plan had before its draft was saved. A secret gets its reference when it is
// saved, so this covers which secrets change, and not what to. Without such a secret it is the plan's own digest.
func (p checkedPlan) digestBeforeSave() string {
	schema := p.kind.Schema
	spec, result := schema.HideNewSecrets(p.goal.Spec, p.Row.Applied), schema.HideNewSecrets(p.goal.Result, p.Row.Applied)
	if spec.Equal(p.goal.Spec) && result.Equal(p.goal.Result) {
		return p.Digest
	}
	p.goal.Spec, p.goal.Result, p.Changes = spec, result, schema.RedactChanges(p.Changes)
	return p.digest()
}

// hasDigest reports whether this is the plan that was seen with that digest.
func (p checkedPlan) hasDigest(digest string) bool {
	return digest == p.Digest || digest == p.digestBeforeSave() || digest == p.wholeGoalDigest()
}
