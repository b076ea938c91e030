package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// A provider's reads can lag behind its writes, so a disagreement gets this long to clear.
	readBackPatience  = 3 * time.Second
	readBackPause     = 500 * time.Millisecond
	longestShownValue = 200
)

var (
	notAgreeing = problem.Define("readBackWaiting", "The target does not agree yet.", "目标尚未与期望一致。")
	mismatch    = problem.Define("readBackMismatch",
		"The change was accepted but is not in force: {path} should be {wanted}, but is {found}.",
		"变更已被接受但未生效：{path} 应为 {wanted}，实际为 {found}。")
	workLeft = problem.Define("readBackWorkLeft",
		"The change was accepted, but a new plan still has the step {step}. Plan again to see what is left.",
		"变更已被接受，但重新生成的计划仍包含步骤 {step}。请重新生成计划以查看剩余内容。")
	stillThere = problem.Define("stillThere", "The target is still there.", "目标仍然存在。")
)

// readBack is every deployment's last step: planning again must find nothing left to do.
func (x *execution) readBack(ctx context.Context, step *change.StepRecord) (resource.Outcome, error) {
	live, remaining, err := x.compare(ctx)
	if err != nil {
		return resource.Done, err
	}
	problems := x.disagreements(remaining)
	if len(problems) == 0 {
		x.verified = &live
		return resource.Done, nil
	}
	if time.Since(*step.StartedAt) < readBackPatience {
		return resource.WaitFor(readBackPause, notAgreeing.With()), nil
	}
	return resource.Done, problem.Refuse(problem.Rejected, problems...)
}

// disagreements says how the target differs from what the deployment was to bring about.
func (x *execution) disagreements(remaining resource.Plan) (problems []problem.Problem) {
	request := x.deployment.Request
	switch {
	case change.Destroys(request) && len(remaining.Steps) > 0:
		return []problem.Problem{stillThere.ErrorAt("")}
	case change.Destroys(request):
		return nil
	case !change.DeploysSpec(request), len(remaining.Unmet) > 0:
		return remaining.Unmet
	case len(remaining.Cause) > 0:
		return remaining.Cause
	case len(remaining.Changes) == 0 && len(remaining.Steps) > 0:
		return []problem.Problem{workLeft.ErrorAt("", "step", remaining.Steps[0].Action)}
	}
	for _, change := range x.kind.Schema.RedactChanges(remaining.Changes) {
		if !x.kind.Schema.Covers(remaining.Unverifiable, change.Path) {
			problems = append(problems, mismatch.ErrorAt(change.Path,
				"path", cmp.Or(change.Path, x.Row.Name), "wanted", shownValue(change.To), "found", shownValue(change.From)))
		}
	}
	return problems
}

// compare reads the target and plans from there to the goal.
func (x *execution) compare(ctx context.Context) (resource.Live, resource.Plan, error) {
	d := x.deployment
	live, err := x.observeForRequest(ctx, d.Goal.Spec)
	if err != nil {
		return live, resource.Plan{}, err
	}
	input := x.planInput(d.Request, d.Goal, live)
	for _, record := range d.Progress.Steps {
		input.ReadBackOf = append(input.ReadBackOf, record.Step)
	}
	return live, x.kind.Plan(input), nil
}

func shownValue(value any) string {
	if value == nil {
		return "—"
	}
	text, isText := value.(string)
	if !isText {
		text = string(resource.MustAs[json.RawMessage](value))
	}
	return fmt.Sprintf("%.*s", longestShownValue, text)
}

// finish stores the deployment's end and what it means for the resource, together.
func (x *execution) finish(ctx context.Context) error {
	d := &x.deployment
	if x.actsOnJobs(d.Request) {
		return x.finishOnJobs(ctx)
	}
	applied, live := d.Goal.Result, x.verified
	succeeded := d.Progress.Result() == change.Succeeded
	if !succeeded {
		applied, live = x.partlyApplied(ctx)
	}
	err := x.journal(ctx, func(tx store.Tx) error {
		r, err := lock(ctx, tx, x.Ref())
		if err != nil {
			return err
		}
		destroyed := succeeded && change.Destroys(d.Request)
		if live != nil {
			handover := resource.Handover{After: applied, Destroyed: destroyed, Live: *live}
			if destroyed {
				handover.After = nil
			}
			if err := x.engine.handOver(ctx, tx, x.actor(), r, handover); err != nil {
				return err
			}
		}
		if err := x.letGo(ctx, tx, change.Ended{}, "deployment.finish"); err != nil {
			return err
		}
		if destroyed {
			return x.engine.remove(ctx, tx, x.actor(), r, resourceDestroyed)
		}
		before := r
		r.Applied, r.Generation = applied, r.Generation+1
		r.Windows = x.windowsAfter(r.Windows, succeeded, live)
		r.DeployedRevision, err = x.deployedRevision(ctx, tx, before, applied)
		if err != nil {
			return err
		}
		if err := x.followPatch(ctx, tx, before, &r); err != nil {
			return err
		}
		if err := x.kind.put(ctx, tx, r); err != nil || live == nil {
			return err
		}
		if !succeeded {
			return x.putReadAfterFailure(ctx, tx, r, *live)
		}
		return x.putRead(ctx, tx, r, *live)
	})
	if err == nil {
		x.engine.finished.WithLabelValues(d.Kind, string(d.State())).Inc()
	}
	return err
}

// partlyApplied returns applied after a deployment that did not succeed: it advances by each planned
// change that the target is now seen to have, so that those show as neither pending nor drift.
func (x *execution) partlyApplied(ctx context.Context) (resource.Document, *resource.Live) {
	d, schema, applied := x.deployment, x.kind.Schema, x.Row.Applied
	if d.Progress.Checked == 0 || !change.DeploysSpec(d.Request) {
		return applied, nil
	}
	live, remaining, err := x.compare(ctx)
	if err != nil {
		return applied, nil
	}
	if len(remaining.Unmet) > 0 { // Then a change that is not listed may be missing all the same.
		return applied, &live
	}
	for _, planned := range d.Plan.Changes {
		// A target that was made is applied as a whole; what it still lacks shows as drift.
		made := planned.Path == "" && live.Exists && x.Row.ExternalID != ""
		unreadable := schema.Covers(remaining.Unverifiable, planned.Path)
		if made || (!unreadable && !change.Touches(remaining.Changes, planned.Path)) {
			if advanced, err := schema.Put(applied, planned.Path, schema.Get(d.Goal.Result, planned.Path)); err == nil {
				applied = advanced
			}
		}
	}
	if x.kind.Reconcile != nil {
		applied = x.kind.Reconcile(applied, live)
	}
	return applied, &live
}
