package apply

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// mostNamed is how many of one manifest's overwritten changes are named.
	mostNamed    = 20
	longestValue = 80
)

var (
	changedSince = problem.Define("changedSinceApply", "{author} changed {path} from {from} to {to} at {when}.", "{author} 于 {when} 将 {path} 从 {from} 改为 {to}。")
	addedSince   = problem.Define("addedSinceApply", "{author} set {path} to {to} at {when}.", "{author} 于 {when} 将 {path} 设为 {to}。")
	removedSince = problem.Define("removedSinceApply", "{author} removed {path} at {when}.", "{author} 于 {when} 删除了 {path}。")
	moreSince    = problem.Define("moreSinceApply", "More changes like these were made: {count}.", "另有 {count} 处此类修改。")
	setElsewhere = problem.Define("appliedFromElsewhere", "{author} applied this from {file} at {when}.", "{author} 于 {when} 从 {file} 应用了此项。")
)

func (r *run) isElsewhere(last store.Manifest) bool {
	return last.Kind != "" && last.Repository != r.Repository
}

// overwritten names what was done since a manifest last set the item, and is undone by the changes.
func (r *run) overwritten(ctx context.Context, tx store.Tx, i item, last store.Manifest, now stored, changes []resource.Change) ([]problem.Problem, error) {
	switch {
	case last.Kind == "" && !now.exists:
		return nil, nil
	case last.Kind == "":
		return r.undoneByFirstApply(ctx, tx, i, now, changes)
	case !now.exists:
		return r.deletion(ctx, tx, i, last)
	}
	undone, err := undoneEdits(ctx, tx, i, last, now, changes)
	if r.isElsewhere(last) {
		by := author{last.AppliedBy, last.AppliedAt}
		undone = append(undone, setElsewhere.WarningAt("", "author", by.name, "when", by.when(), "file", cmp.Or(path.Join(last.Repository, last.File), "-")))
	}
	return undone, err
}

// deletion names whoever deleted the item. Those who did so themselves mean to have it made anew.
func (r *run) deletion(ctx context.Context, tx store.Tx, i item, last store.Manifest) ([]problem.Problem, error) {
	entry, err := orNone(tx.LastAudited(ctx, i.deletions(i)))
	if err != nil || entry.At.Before(last.AppliedAt) || entry.Actor == r.actor.Name {
		return nil, err
	}
	by := author{entry.Actor, entry.At}
	return []problem.Problem{removedSince.WarningAt("", "author", by.name, "when", by.when(), "path", i.ref())}, nil
}

func undoneEdits(ctx context.Context, tx store.Tx, i item, last store.Manifest, now stored, changes []resource.Change) ([]problem.Problem, error) {
	lastSet, err := i.lastSet(ctx, tx, last)
	if err != nil {
		return nil, err
	}
	undone := touchedBy(changes, i.schema().Diff(lastSet, now.spec))
	if len(undone) == 0 {
		return nil, nil
	}
	authors, err := i.authors(ctx, tx, i, last, now, change.Paths(firstFew(undone)))
	if err != nil {
		return nil, err
	}
	return describeAll(i, undone, authors), nil
}

// undoneByFirstApply names the work of other people that would vanish unseen when a file takes the item over.
func (r *run) undoneByFirstApply(ctx context.Context, tx store.Tx, i item, now stored, changes []resource.Change) ([]problem.Problem, error) {
	undone, err := i.undoneUnseen(ctx, tx, i, now, changes)
	if err != nil || len(undone) == 0 {
		return nil, err
	}
	authors, err := i.authors(ctx, tx, i, store.Manifest{}, now, change.Paths(undone))
	if err != nil {
		return nil, err
	}
	undone = slices.DeleteFunc(undone, func(edit resource.Change) bool {
		by := authors[edit.Path].name
		return by == "" || by == r.actor.Name
	})
	return describeAll(i, undone, authors), nil
}

func touchedBy(changes, edits []resource.Change) []resource.Change {
	return slices.DeleteFunc(edits, func(edit resource.Change) bool { return !change.Touches(changes, edit.Path) })
}

// valuesReplacedBy returns the values that the changes replace or remove, each as the edit that set it.
func valuesReplacedBy(changes []resource.Change) (edits []resource.Change) {
	for _, c := range changes {
		if c.Effect != resource.Create {
			edits = append(edits, resource.Change{Path: c.Path, Effect: resource.Create, To: c.From})
		}
	}
	return edits
}

func firstFew(edits []resource.Change) []resource.Change { return edits[:min(len(edits), mostNamed)] }

func describeAll(i item, undone []resource.Change, authors map[string]author) []problem.Problem {
	named := i.schema().RedactChanges(firstFew(undone))
	var problems []problem.Problem
	for _, edit := range named {
		problems = append(problems, describe(edit, authors[edit.Path]))
	}
	if len(undone) > len(named) {
		problems = append(problems, moreSince.WarningAt("", "count", len(undone)-len(named)))
	}
	return problems
}

func describe(edit resource.Change, by author) problem.Problem {
	args := []any{"author", by.name, "when", by.when(), "path", edit.Path}
	switch edit.Effect {
	case resource.Create:
		return addedSince.WarningAt(edit.Path, append(args, "to", brief(edit.To))...)
	case resource.Delete:
		return removedSince.WarningAt(edit.Path, args...)
	default:
		return changedSince.WarningAt(edit.Path, append(args, "from", brief(edit.From), "to", brief(edit.To))...)
	}
}

func brief(value any) string {
	text := []rune(string(resource.MustAs[json.RawMessage](value)))
	if len(text) > longestValue {
		return string(text[:longestValue]) + "…"
	}
	return string(text)
}
