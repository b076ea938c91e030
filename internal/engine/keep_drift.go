package engine

import (
	"context"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var keepTogether = problem.Define("keepTogether",
	"{path} has drifted too, and belongs with what you chose. Keep them together, or put them back.",
	"{path} 也发生了漂移，且与您所选的内容相互关联。请一并保留，或将其还原。")

// KeepDrift accepts the live values at the paths into applied and, as a new revision, the draft. They must be the values
// that were shown. If shown is nil, those are the ones that the actor was last given.
func (e *Engine) KeepDrift(ctx context.Context, actor access.Actor, ref Ref, paths []string, shown ShownDrift, options SaveOptions) (Resource, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	m, err := e.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return Resource{}, err
	}
	if shown == nil {
		shown, err = e.lastShown(ctx, actor, m, paths)
		if err != nil {
			return Resource{}, err
		}
	} else {
		shown = shown.within(paths)
	}
	read := m.Read(ctx)
	if read.Err != nil {
		return Resource{}, read.Err
	}
	if !read.Live.Exists {
		return Resource{}, nothingToPull.Err(problem.Conflict)
	}
	if err := options.holdsAt(m.Row.Revision); err != nil {
		return Resource{}, err
	}
	kept, err := m.keepable(read.Drift, paths, shown)
	if err != nil {
		// Whoever is refused looks at the snapshot next, and must find there what this read found.
		if _, err := e.Record(ctx, m, read); err != nil {
			return Resource{}, err
		}
		return Resource{}, err
	}
	draft, err := m.Specs().WithDrift(m.Row.Draft, kept)
	if err != nil {
		return Resource{}, err
	}
	applied, err := m.Specs().WithDrift(m.Row.Applied, kept)
	if err != nil {
		return Resource{}, err
	}
	options.Source = "drift"
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (Resource, error) {
		if err := m.accept(ctx, tx, actor, draft, applied, read.Live, options); err != nil {
			return Resource{}, err
		}
		if err := forgetShown(ctx, tx, actor, m.Row.ID, kept); err != nil {
			return Resource{}, err
		}
		return e.read(ctx, tx, ref)
	})
}

// keepable returns the drift within the paths, if it is as it was shown and can stand without the rest.
func (m *Managed) keepable(drift resource.Plan, paths []string, shown ShownDrift) ([]resource.Change, error) {
	kept, err := change.DriftAt(drift, paths)
	if err != nil {
		return nil, err
	}
	if err := shown.check(shownAs(kept), paths); err != nil {
		return nil, err
	}
	if err := m.checkNotHeld(kept); err != nil {
		return nil, err
	}
	rest := change.Outside(slices.Concat(drift.Changes, drift.Unmanaged), paths)
	return kept, m.checkStandsAlone(kept, rest)
}

// checkStandsAlone refuses to keep a part of the drift that breaks a rule which neither applied nor the target breaks,
// as one of two shares does. Applied would then be something that never ran, and could not be put back.
func (m *Managed) checkStandsAlone(kept, rest []resource.Change) error {
	if len(rest) == 0 {
		return nil
	}
	running, err := m.Specs().WithDrift(m.Row.Applied, slices.Concat(kept, rest))
	if err != nil {
		return err
	}
	type finding struct{ path, message string }
	known := map[finding]bool{}
	for _, p := range slices.Concat(m.kind.check(m.Row.Applied, running), m.kind.check(running, running)) {
		known[finding{p.Path, p.Message}] = true
	}
	newErrors := func(drift []resource.Change) []problem.Problem {
		applied, err := m.Specs().WithDrift(m.Row.Applied, drift)
		if err != nil {
			return problem.Of(err).Problems
		}
		return slices.DeleteFunc(m.kind.check(applied, running), func(p problem.Problem) bool {
			return known[finding{p.Path, p.Message}] || !problem.HasErrors([]problem.Problem{p})
		})
	}
	broken := newErrors(kept)
	if len(broken) == 0 {
		return nil
	}
	var problems []problem.Problem
	for _, piece := range change.Companions(kept, rest, func(drift []resource.Change) bool { return len(newErrors(drift)) == 0 }) {
		problems = append(problems, keepTogether.ErrorAt(piece.Path, "path", piece.Path))
	}
	return problem.Refuse(problem.Invalid, append(problems, broken...)...)
}
