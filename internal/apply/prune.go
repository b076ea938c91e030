package apply

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/formats/manifest"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	errStays = errors.New("it cannot be removed")

	pruneNeedsAdmin = problem.Define("applyPruneNeedsAdmin",
		"Only an admin can prune this. Anyone else's apply will be refused, and will save nothing.", "只有管理员可以清理此项。其他人的应用会被拒绝，且不会保存任何内容。")
	policyStays = problem.Define("applyPolicyStays",
		"The policy stays as it is, and no longer comes from a file. To lift it, apply one whose spec is {}.", "策略保持不变，只是不再来自文件。如需取消，请应用 spec 为 {} 的策略。")
)

// prunable returns what goes unless the items still state it: all that was last applied from the paths to prune, and the
// delegations of each file that states one. A delegation has no name, so an edit makes another, which must not leave the first in force.
func (r *run) prunable(ctx context.Context, tx store.Tx, items []item) ([]store.Manifest, error) {
	var delegating []string
	for _, i := range items {
		if i.Kind == manifest.Delegations && i.File != "" {
			delegating = append(delegating, i.File)
		}
	}
	if len(r.Prune)+len(delegating) == 0 {
		return nil, nil
	}
	return tx.ManifestsUnder(ctx, r.Repository, r.Prune, manifest.Delegations, delegating)
}

// missing returns what is prunable and is not among the items, dependents first.
func (r *run) missing(ctx context.Context, tx store.Tx, items []item) ([]item, error) {
	records, err := r.prunable(ctx, tx, items)
	if err != nil {
		return nil, err
	}
	stated := map[string]bool{}
	for _, i := range items {
		stated[i.ref()] = true
	}
	var missing []item
	for _, last := range records {
		gone := item{Manifest: api.Manifest{Kind: last.Kind, File: last.File, Spec: last.Spec}, key: last.Name}
		if stated[gone.ref()] {
			continue
		}
		if gone.handler, err = r.handlerOf(last.Kind); err != nil {
			return nil, blame(gone.ref(), err)
		}
		missing = append(missing, gone)
	}
	slices.SortStableFunc(missing, func(a, b item) int { return cmp.Compare(b.stage(), a.stage()) })
	return missing, nil
}

// prune removes what a manifest once set. A namesake that someone has made since is not that, and stays.
func (r *run) prune(ctx context.Context, tx store.Tx, i item) error {
	last, err := tx.Manifest(ctx, i.Kind, i.key)
	if err != nil {
		return err
	}
	now, err := orNone(i.read(ctx, tx, i))
	if err != nil {
		return err
	}
	if now.exists && now.id == last.SubjectID {
		applied := Applied{Kind: i.Kind, Name: i.key, File: i.File, Effect: Prune}
		everything := []resource.Change{{Effect: resource.Delete}}
		if applied.Overwrites, err = undoneEdits(ctx, tx, i, last, now, everything); err != nil {
			return err
		}
		applied.Problems, err = r.remove(ctx, i, now)
		if errors.Is(err, errStays) {
			applied.Overwrites, applied.Problems = nil, append(applied.Problems, policyStays.WarningAt(""))
		} else if err != nil {
			return err
		}
		r.done = append(r.done, applied)
	}
	return tx.DeleteManifest(ctx, i.Kind, i.key)
}

// remove removes an item. A dry run acts as an admin, so it warns any other caller if an operator would be refused, and says why.
func (r *run) remove(ctx context.Context, i item, now stored) (warnings []problem.Problem, _ error) {
	if r.DryRun && !r.caller.Role.Includes(access.Admin) {
		operator := r.actor
		operator.Role = access.Operator
		err := i.remove(ctx, operator, i, now)
		if !problem.Is(err, problem.Forbidden) {
			return nil, err
		}
		reason := problem.Problem{Severity: problem.SeverityWarning, Text: problem.Of(err).Problems[0].Text}
		warnings = []problem.Problem{pruneNeedsAdmin.WarningAt(""), reason}
	}
	return warnings, i.remove(ctx, r.actor, i, now)
}
