package engine

import (
	"context"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	resourceForgotten = problem.Define("resourceForgotten",
		"The resource was forgotten before this could start. Nothing was sent.", "该资源在此部署开始之前已被取消纳管。未下发任何内容。")
	resourceDestroyed = problem.Define("resourceDestroyed",
		"The resource was destroyed before this could start. Nothing was sent.", "该资源在此部署开始之前已被销毁。未下发任何内容。")
)

// Forget drops a resource's record and leaves its target alone.
func (e *Engine) Forget(ctx context.Context, actor access.Actor, ref Ref, options SaveOptions) error {
	return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		r, err := lock(ctx, tx, ref)
		if err != nil {
			return err
		}
		if err := options.holdsAt(r.Revision); err != nil {
			return err
		}
		k, err := e.kind(r.Kind)
		if err != nil {
			return err
		}
		if err := k.checkMayShedNames(ctx, tx, actor, r); err != nil {
			return err
		}
		active, err := tx.AnyActive(ctx, r.ID)
		if err != nil {
			return err
		}
		children, err := e.children(ctx, tx, r)
		switch {
		case err != nil:
			return err
		case len(children) > 0:
			return problem.Refuse(problem.Conflict, dependents(relatives(children))...)
		case active:
			return store.DeploymentActive.Err(problem.Conflict)
		}
		last, err := tx.Observation(ctx, r.ID)
		if err != nil {
			return err
		}
		if err := e.handOver(ctx, tx, actor, r, resource.Handover{Live: last.Live}); err != nil {
			return err
		}
		if err := e.remove(ctx, tx, actor, r, resourceForgotten); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, "resource.forget", ref.String(), map[string]any{"id": r.ID, "externalId": r.ExternalID})
	})
}

// remove deletes a locked resource. Its requests that have yet to be queued lapse, and say why.
func (e *Engine) remove(ctx context.Context, tx store.Tx, actor access.Actor, r store.Resource, why problem.Message) error {
	waiting, err := tx.NotYetQueued(ctx, r.ID)
	if err != nil {
		return err
	}
	for _, id := range waiting {
		_, err := e.applyDecision(ctx, tx, actor, id, "deployment.lapse", change.Lapsed{Why: why.ErrorAt("")})
		if err != nil {
			return err
		}
	}
	if err := tx.DeleteResource(ctx, r.ID); err != nil {
		return err
	}
	return Announce(ctx, tx, Ref{r.Kind, r.Name})
}
