package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	nothingToPull = problem.Define("nothingToPull",
		"The provider has no such target, so there is nothing to pull. To adopt one, give the ID that the provider knows it by.",
		"服务方不存在该目标，无法同步。如需纳管已有目标，请提供它在服务方的资源 ID。")
	pullLosesEdit = problem.Define("pullLosesEdit", "The edit to {path} is not deployed, and would be lost.", "对 {path} 的修改尚未部署，同步后将丢失。")
	pullErases    = problem.Define("pullErases", "{path} was deployed but is gone from the target, and would be erased here too.", "{path} 曾已部署，但目标上已不存在，同步后此处也将删除。")
	confirmNeeded = problem.Define("confirmNeeded", "To go ahead, confirm with the resource's name: {name}.", "如需继续，请输入资源名称进行确认：{name}。")
	// ChangedMeanwhile is the answer when a resource is no longer the one that a read was made for.
	ChangedMeanwhile = problem.Define("changedMeanwhile", "The resource changed while the target was being read. Try again.", "读取目标期间资源已被修改，请重试。")
)

// Pull reads the target into a resource, which it creates if there is none.
func (e *Engine) Pull(ctx context.Context, actor access.Actor, ref Ref, request api.PullRequest) (Resource, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	k, err := e.kind(ref.Kind)
	if err != nil {
		return Resource{}, err
	}
	if err := change.CheckScope(k.Description, request.Scope); err != nil {
		return Resource{}, err
	}
	var before store.Resource
	m, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (_ *Managed, err error) {
		if before, err = findOrNew(ctx, tx, actor, ref); err != nil {
			return nil, err
		}
		r := before
		if err := k.point(ctx, tx, actor, &r, request.Connection, request.ExternalID); err != nil {
			return nil, err
		}
		return e.gather(ctx, tx, r, r.Draft)
	})
	if err != nil {
		return Resource{}, err
	}
	if before.Revision == 0 && k.SecretName != nil {
		defer e.dropUnowned(ctx, actor.TenantID, before.ID)
	}
	live, err := m.observeAnywhere(ctx, m.running())
	if err != nil {
		return Resource{}, err
	}
	if !live.Exists {
		return Resource{}, nothingToPull.Err(problem.NotFound)
	}
	r := m.pulled(live, cmp.Or(request.Scope, resource.ScopeAll))
	if losses := k.losses(before, r); len(losses) > 0 && request.Confirm != ref.Name {
		return Resource{}, problem.Refuse(problem.Conflict, slices.Insert(losses, 0, confirmNeeded.ErrorAt("confirm", "name", ref.Name))...)
	}
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (Resource, error) {
		if err := m.checkNoSecondNames(ctx, tx, live); err != nil {
			return Resource{}, err
		}
		if err := m.storePull(ctx, tx, actor, before, r, live); err != nil {
			return Resource{}, err
		}
		return e.read(ctx, tx, ref)
	})
}

// pulled returns the resource as a pull leaves it.
func (m *Managed) pulled(live resource.Live, scope string) store.Resource {
	r, schema := m.Row, m.kind.Schema
	if m.sameOrigin(live) != nil {
		r.Applied, r.Windows = nil, nil // What was applied to another target says nothing about this one.
	}
	found := m.kind.specs(r).WithoutWindows(live.Spec)
	r.Applied, r.Draft = schema.Overlay(r.Applied, found, scope), schema.Overlay(r.Draft, found, scope)
	if !r.Applied.Equal(m.Row.Applied) {
		r.DeployedRevision = 0
	}
	r.ExternalID, r.Origin, r.Intent = cmp.Or(live.ExternalID, m.Target.ExternalID), live.Origin, nil
	r.Generation, r.Problems = r.Generation+1, m.kind.check(r.Draft, r.Applied)
	return r
}

// losses lists the pending edits and the deployed items that a pull would drop.
func (k kind) losses(before, after store.Resource) []problem.Problem {
	var losses []problem.Problem
	edited := change.PlacesOf(k.specs(before).Pending())
	for _, diff := range k.Schema.Diff(before.Draft, after.Draft) {
		at := k.Schema.At(diff.Path)
		switch {
		case edited.Overlaps(diff.Path):
			losses = append(losses, pullLosesEdit.WarningAt(diff.Path, "path", diff.Path))
		case diff.Effect == resource.Delete && (at.Key != "" || (at.Type == resource.Object && strings.HasSuffix(diff.Path, "]"))):
			losses = append(losses, pullErases.WarningAt(diff.Path, "path", diff.Path))
		}
	}
	return losses
}

func (m *Managed) storePull(ctx context.Context, tx store.Tx, actor access.Actor, before, r store.Resource, live resource.Live) error {
	now, err := lock(ctx, tx, m.Ref())
	stillNew := before.Revision == 0 && problem.Is(err, problem.NotFound)
	if !stillNew {
		if err != nil {
			return err
		}
		if err := stillAsRead(before, now); err != nil {
			return err
		}
		r.DriftSettings = now.DriftSettings
	}
	if r.Draft.Equal(before.Draft) && sameTarget(before, r) && sameObject(before, r) {
		if err := m.kind.put(ctx, tx, r); err != nil {
			return err
		}
		err = actor.Audit(ctx, tx, "resource.pull", m.Ref().String(), m.kind.Schema.BriefDiff(before.Applied, r.Applied))
	} else {
		err = m.kind.revise(ctx, tx, actor, before, &r, SaveOptions{Source: "pull"})
	}
	if err != nil {
		return err
	}
	return m.putRead(ctx, tx, r, live)
}
